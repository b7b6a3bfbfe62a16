"""Whole matches of the party games by taps, in which nobody is shown another's card."""

import re
from collections import defaultdict

import pytest

from bot.engine.cards import Card
from bot.screens.kit.words import Words
from bot.tables.live.tables import Listener
from bot.tables.state.table import Phase

NAMES = {Words().card(card): card for card in Card}
NAMED = re.compile(
    r"\w+ of (?:clubs|diamonds|hearts|spades)|(?<!\ba )joker"
)  # "A joker" is a rule.


class Witness(Listener):
    """Notes each card that a person has held in the deal, and each that was laid face up."""

    def __init__(self):
        self.held = defaultdict(set)

    def changed(self, before, after):
        if after.match is None:
            return
        if before.deal_number != after.deal_number:
            self.held.clear()
        position = after.match.deal.position
        self.held[None].update(position.discards)
        for seat, hand in zip(after.seats, position.hands, strict=True):
            if seat.user_id:
                self.held[seat.user_id].update(hand)

    def check(self, member, since):
        for seen in member.sees():
            if seen.id > since:
                shown = {NAMES[name] for name in NAMED.findall(seen.text.lower())}
                shown |= {card for card, _ in seen.cards}
                known = self.held[None] | (self.held[member.id] if seen.private else set())
                assert shown <= known, seen.text


@pytest.mark.parametrize(("people", "computers"), [(2, 0), (2, 2), (1, 7)])
@pytest.mark.parametrize("preset", ["swap", "mayhem", "crates"])
async def test_a_match_is_played_to_its_end_and_keeps_its_secrets(club, preset, people, computers):
    players = club.members("Alice", "Bob")[:people]
    club.deal_few(4)
    witness = Witness()
    club.bot.services.tables.listeners.append(witness)
    await club.lobby(*players, rules=preset, length="1", computers=computers, level="easy")
    lobby_panels = max(it.last.id for it in players)
    await players[0].tap("Start")

    async def look_and_catch(mover):
        assert "💡" not in mover.hand.text, "a blue or main button was refused"
        assert club.state.phase is Phase.PLAYING
        for member in players:
            witness.check(member, lobby_panels)
        if "Catch!" in mover.hand.labels:
            await mover.tap("Catch!", mover.hand)

    await club.play_out(*players, each_step=look_and_catch)

    result = club.public()[-1]
    assert "Rematch" in result.labels
    assert ("team wins the match" in result.text) == (preset == "crates" and people + computers > 2)


async def test_a_replay_and_a_review_follow_a_swap_and_a_catch(sit_down):
    alice, bob = await sit_down(["7H 4H 5H", "5C KH"], "3H 3D 4D 5D", "mayhem")
    await alice.tap("7H")
    await bob.tap("4H")
    await alice.tap("Catch!", alice.hand)
    for member, label in ((alice, "KH"), (bob, "5H"), (alice, "5C")):
        await member.tap(label)
    await alice.tap("Replay")
    assert "Alice swapped hands with Bob." in (await alice.tap("Next")).text
    await alice.tap("Next")
    assert "Alice caught Bob" in (await alice.tap("Next")).text
    assert "Review of hand 1" in (await alice.tap("Review")).text
