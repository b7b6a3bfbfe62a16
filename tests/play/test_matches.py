"""Whole matches by slash commands and taps alone, with a spectator looking on."""

import re
from collections import Counter
from functools import lru_cache

import pytest
from markdown_it import MarkdownIt

from bot.engine.cards import Card
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.screens.kit.words import Words
from bot.screens.pictures.names import emoji_name
from tests.scenes import plain

_NAMED = {emoji_name(card): card for card in Card} | {Words().card(card): card for card in Card}
_ANY_NAME = re.compile(r"(?<![\w])(" + "|".join(_NAMED) + ")", re.IGNORECASE)


def cards_in(seen):
    """Every card that a message holds: in words, as a picture, or inside a button's id."""
    ids = ":".join(button["custom_id"] for button in seen.buttons)
    return _cards_in(seen.text + str(seen.labels), ids)


@lru_cache(maxsize=256)
def _cards_in(words, ids):
    found = {_NAMED[name.lower()] for name in _ANY_NAME.findall(words)}
    return found | {part for part in re.split("[:,]", ids) if part in Card.__members__}


def check_secrecy(club, everyone, dealt_after):
    """Since the deal, a message holds only cards that were played, or its reader's own."""
    table = club.state
    deal = table.match.deal
    shown = {card for event in deal.history for card in getattr(event, "cards", ())}
    for member in everyone:
        seat = table.seat_of(member.id)
        own = set() if seat is None else set(deal.position.hands[seat])
        for seen in member.sees():
            if seen.private:
                assert cards_in(seen) <= shown | own, seen.text
            elif seen.id > dealt_after and member is everyone[0]:
                assert cards_in(seen) <= shown, seen.text


@pytest.mark.parametrize(
    ("preset", "crowded", "length", "cards"),
    [
        (Preset.CLASSIC, False, "1 hand", 3),
        (Preset.CLASSIC, True, "100 points", 4),
        (Preset.ACTION, False, "2 hands", 3),
        (Preset.ACTION, True, "1 hand", 3),
        (Preset.PARTY, False, "1 hand", 2),
        (Preset.PARTY, True, "1 hand", 3),
        (Preset.FAMILY, False, "1 hand", 3),
        (Preset.FAMILY, True, "1 hand", 3),
    ],
)
async def test_friends_play_a_whole_match_and_nobody_sees_anothers_cards(
    club, preset, crowded, length, cards
):
    seats = PRESETS[preset].most_seats if crowded else 2
    players = club.members(*(f"Player {number}" for number in range(seats)))
    spectator = club.member("Spectator")
    club.deal_few(cards)
    await club.start(*players, rules=preset, length=length)
    deals = {}

    async def look_around(mover):
        table = club.state
        if table.deal_number not in deals:
            deals[table.deal_number] = club.table.id - 1
            for number, player in enumerate(players):
                *_, above, last = player.sees()
                assert (above.id, last.id) == (club.table.id, player.hand.id)
                held = table.match.deal.position.hands[number]
                assert Counter(card for card, _ in last.cards) == Counter(held)
        check_secrecy(club, [*players, spectator], deals[table.deal_number])

        answer = await spectator.tap("My hand", club.table)
        assert answer.private
        assert "You can watch" in answer.text
        club.env.backend.delete_message(club.channel.id, answer.id)
        early = players[players.index(mover) - 1]
        answer = await early.press(early.hand, early.hand.cards[0][1])
        assert "not your turn" in answer.text
        assert club.state.match is table.match
        await club.wait(0.05)

    async def tap_twice(mover):
        await look_around(mover)
        hand = mover.hand
        if draw := next(
            (it for it in hand.buttons if it["style"] == 3 and "Draw" in it["label"]), None
        ):
            await mover.press(hand, draw)
            match = club.state.match
            await mover.send_id(hand, draw["custom_id"])
            assert club.state.match is match
        return draw

    await club.play_out(*players, each_step=tap_twice)

    assert (len(deals) == 1) == (length == "1 hand")
    *_, result, ending = club.public()
    assert re.search(f"(wins|share) (hand {len(deals)}|the hand)", result.text)
    assert re.search("(wins|share) the match", ending.text)
    assert ending.labels == ["Rematch", "Achievements"]
    assert not any(seen.is_table() for seen in club.public())
    assert not any(player.hand for player in players)


@pytest.mark.parametrize("level", ["easy", "normal"])
async def test_one_person_plays_a_match_against_the_computer_that_start_gives_them(club, level):
    alice = club.member("Alice")
    club.deal_few(3)
    await club.start(alice, rules="family", level=level)
    assert f"Maple ({level})" in club.table.text
    assert "<t:" not in club.table.text
    await club.play_out(alice)
    assert "hand 3" in club.public()[-2].text
    assert "the match" in club.public()[-1].text


async def test_a_rematch_keeps_the_rules_the_computers_and_the_evenings_tally(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7C", "KS 9D", "4H 5H"], "6C 2D")
    await club.start(alice, bob, rules="party", computers=1, level="easy")
    for wins in (1, 2):
        await alice.tap("7C")
        await alice.tap("Rematch")
        await bob.tap("Rematch")
        lobby = club.public()[-1].text
        assert "Party rules" in lobby
        assert "Alice · host\nMaple · easy\n👤 Bob" in plain(club.public()[-1])
        assert f"Matches won so far: Alice {wins}" in lobby
        await alice.tap("Start")


async def test_the_end_of_a_hand_shows_every_card_the_sum_and_the_score_sheet(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7C", "KS 8D AH"], "6C 2D")
    await club.start(alice, bob, length="7 hands")
    for _ in range(6):
        await alice.tap("7C")
        result = club.public()[-1].text
        await club.wait(7)
        assert "The hand is over" in club.table.text
        await club.wait(1)
    assert "Alice wins hand 6" in result
    details = await alice.tap("Details")
    assert cards_in(details) == {"KS", "8D", "AH"}
    assert "50 + 1 + 10 = **61**" in details.text
    sheet = [line.split() for line in result.split("```")[1].strip().splitlines()]
    assert sheet == [
        ["1-4", "#5", "#6", "Total"],
        ["0", "0", "0", "0", "Alice"],
        ["244", "61", "61", "366", "Bob"],
    ]
    assert "lowest total wins" in result
    assert sum("wins hand" in seen.text for seen in club.public()) == 6


@pytest.mark.parametrize("seats", [2, 8])
async def test_a_plain_move_is_one_tap_and_three_calls(club, seats):
    players = club.members(*(f"Player {number}" for number in range(seats)))
    club.rig(["7C 9C 4D KD"] * seats, "6C 2D")
    await club.start(*players, rules="family")
    for player in [*players, players[0]]:
        before = len(club.env.http_requests)
        await player.tap("7C" if "7C" in dict(player.hand.cards) else "9C")
        calls = [(it.method, it.path.split("/")[1]) for it in club.env.http_requests[before:]]
        assert sorted(calls) == [
            ("PATCH", "channels"),
            ("PATCH", "webhooks"),
            ("POST", "interactions"),
        ]
    assert players[1].on_turn


async def test_a_restart_in_mid_turn_keeps_the_draws_used_and_the_old_buttons(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["KD 4D", "3S 4S"], "6C 5C 3D 2D 9H")
    await club.start(alice, bob)
    await alice.tap("Draw")
    await alice.tap("Draw (2 left)")
    before, table = club.state, club.table.id

    await club.restart()

    assert club.state.match == before.match
    assert club.state.seats == before.seats
    await alice.tap("Draw (1 left)")
    assert alice.hand.labels == ["5", "2", "3", "4", "K", "More"]
    await alice.tap("5C")
    assert club.table.id == table
    assert "Alice drew 3 cards and played" in club.table.text
    assert bob.last.stored.ping_user_ids == [bob.id]
    assert "Your turn" in (await bob.tap("My hand", bob.last)).text


async def test_a_lobby_outlives_a_restart(club):
    alice, bob, carol = club.members("Alice", "Bob", "Carol")
    await club.lobby(alice, bob, rules="action", length="to 200 points")
    before = club.state
    await club.restart()
    assert club.state == before
    await carol.tap("Join")
    await alice.tap("Start")
    assert "to 200 points" in club.table.text
    assert len((await bob.tap("My hand", club.table)).cards) >= 5


async def test_a_hostile_name_pings_nobody_links_nothing_and_breaks_no_layout(club):
    name = "@everyone [x](http://a.b) # **"
    mallory, bob = club.members(name, "Bob")
    club.rig(["8C 4D", "4H 9D KS"], "6C 2D")
    texts = set()

    def read_everything():
        for seen in bob.sees() + mallory.sees():
            assert not seen.stored.mention_everyone
            assert not seen.stored.ping_user_ids
            texts.update(line for line in seen.text.splitlines() if re.search("@.?everyone", line))

    await club.lobby(mallory, bob, length="2")
    for step in ("Start", "8C", "Diamonds (1)"):
        read_everything()
        await mallory.tap(step)
    read_everything()
    await bob.tap("9D")
    await mallory.tap("4D")
    read_everything()
    await club.wait(8)
    await mallory.slash("eights leave")
    await bob.slash("eights end")
    read_everything()

    assert len(texts) > 8
    markdown = MarkdownIt("gfm-like")
    for line in texts:
        assert "@everyone" not in line
        if line.startswith("Hand"):
            continue  # The score sheet keeps only letters and digits.
        (inline,) = markdown.parseInline(re.sub(r"<a?:\w+:\d+>", "", line))
        assert "link_open" not in [token.type for token in inline.children]
        shown = "".join(token.content for token in inline.children).replace("\u200b", "")
        assert name in shown
        assert "**" not in shown.replace(name, "")
