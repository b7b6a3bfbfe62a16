"""What the table and the hand show at a glance."""

import re
import shutil

import pytest

from tests.camera import on_screen
from tests.scenes import plain

STOCK = "6C 9D 10D JD KD 3D 4H 5H"


def rows_of_cards(hand):
    cards = [button for _, button in hand.cards]
    counts = (sum(it in cards for it in row["components"]) for row in hand.parts(1))
    return [count for count in counts if count]


async def test_the_top_card_is_named_and_pictured_beside_the_headline(club, sit_down):
    alice, _ = await sit_down(["7C 4D 5D", "3S 4S"], STOCK)
    await alice.tap("7C")
    (section,) = club.table.parts(9)
    assert "Clubs to follow\n**Bob** to play" in section["components"][0]["content"]
    assert section["accessory"]["description"] == "7 of clubs"
    assert "7 of clubs on top" in club.table.text


async def test_the_top_card_is_named_in_text_when_the_last_turn_did_not_play_it(club, sit_down):
    alice, bob = await sit_down(["7C 4D 5D", "3S 4S"], "KC KD KH KS", rules="family")
    await alice.tap("7C")
    await bob.tap("Draw")
    assert "7 of clubs on top" in club.table.text


async def test_a_named_suit_is_pictured_in_place_of_the_eight(club, sit_down):
    alice, bob = await sit_down(["8S 4D 5D", "3H 4S"], STOCK)
    await alice.tap("8S")
    await alice.tap("Hearts (0)")

    def pictured():
        emoji_id = int(re.search(r"(\d+)\.png", club.table.parts(11)[0]["media"]["url"])[1])
        return club.env.backend.application_emojis[emoji_id].name

    assert pictured() == "hearts_named"
    await bob.tap("3H")
    assert pictured() == "3_of_hearts"


async def test_hands_are_rows_of_card_backs_and_a_last_card_stands_out(club, sit_down):
    alice, _ = await sit_down(["7C 4D", "3S 4S 5S 6S 7S 9S 10S"], STOCK)
    await alice.tap("7C")
    hers, his = club.table.parts(10)[1]["content"].splitlines()
    assert re.findall(r"<:(\w+):", his) == ["3_cards", "3_cards", "1_card"]
    assert re.findall(r"<:(\w+):", hers) == ["last_card"]
    assert "\n🔔 **Last card!**" in club.table.text


async def test_a_hand_off_turn_says_what_was_in_play_and_when(club, sit_down):
    alice, bob, carol = await sit_down(["2C 4D 5D", "2H 4S 5S", "3S 6S"], STOCK, "action")
    await alice.tap("2C")
    then = f"<t:{int(club.state.clock.since)}:R>"
    await club.wait(5)
    before = len(club.env.http_requests)
    await bob.tap("2H")

    assert len(club.env.http_requests) - before == 3
    assert plain(alice.hand).splitlines() == [
        "Your hand · 2 cards",
        f"-# As of {then}: Clubs to follow · 2 of clubs on top · Bob must pick up 2 cards",
    ]
    assert (
        "Hearts to follow · 2 of hearts on top · Carol must pick up 4"
        in (await alice.tap("4D")).text
    )
    assert "after that, hearts to follow · You\xa0(2), Alice\xa0(2), Bob\xa0(2)" in plain(
        carol.hand
    )


async def test_cards_are_shared_evenly_among_the_rows(sit_down):
    alice, bob = await sit_down(["2C 3C 4C 5C 7C", "2S 3S 4S 5S 6S 7S 9S 10S JS"], STOCK)
    assert (rows_of_cards(alice.hand), rows_of_cards(bob.hand)) == ([3, 2], [3, 3, 3])


def announced(club):
    return [plain(seen) for seen in club.public() if "chose" in (seen.stored.content or "")]


async def test_a_named_suit_has_a_message_only_while_it_is_in_play(club, sit_down):
    alice, bob = await sit_down(["8S 4D 5S 7S", "8H 4S 9H"], STOCK)
    await alice.tap("8S")
    await alice.tap("Diamonds (1)")
    await bob.tap("Draw")
    assert announced(club) == ["Alice chose diamonds."]
    await bob.tap("8H")
    await bob.tap("Spades (1)")
    assert announced(club) == ["Bob chose spades."]
    await club.restart()
    await alice.tap("5S")
    assert announced(club) == []
    assert "Bob drew 1 card, played 8 of hearts and chose spades." in plain(club.table)


async def test_a_named_suits_message_does_not_outlast_the_match(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["8S 4D", "5D"], STOCK)
    await club.start(alice, bob, length="1")
    await alice.tap("8S")
    await alice.tap("Diamonds (1)")
    await bob.tap("5D")
    assert "Bob wins the match" in club.public()[-1].text
    assert announced(club) == []


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
async def test_four_seats_seven_cards_and_a_named_suit_fit_a_phone_unwrapped(club, sit_down):
    hands = ["4C 10C QC 10D QD 10H QS KS", "5C 5D 6D", "7C 9D 9S", "8S 3C 4D"]
    alice, bob, carol, dev = await sit_down(hands, STOCK)
    for player, label in (
        (alice, "4C"),
        (bob, "5C"),
        (carol, "7C"),
        (dev, "8S"),
        (dev, "Hearts (0)"),
    ):
        await player.tap(label)
    async with on_screen(club, alice) as page:
        channel = await page.locator("#channel-timeline").bounding_box()
        headline = await page.get_by_text("Hearts to follow").first.bounding_box()
        card = await page.locator(".section-accessory").bounding_box()
        rows = [await row.bounding_box() for row in await page.locator(".component-row").all()]
        broken = await page.locator(".emoji-unavailable, .media-unavailable").count()
    assert channel["y"] <= card["y"] <= headline["y"]
    assert rows[-1]["y"] + rows[-1]["height"] <= channel["y"] + channel["height"]
    assert [row["height"] for row in rows] == [rows[0]["height"]] * 4
    assert not broken
