"""Guesses at the hidden cards that agree with what the table has seen."""

from collections.abc import Iterator
from enum import Enum
from random import Random
from typing import assert_never

from bot.computer.bits import Bits
from bot.computer.clues import Clue, Lacked, Played, Took, read_clues
from bot.engine.views import SeatView


class Habit(Enum):
    """How an opponent might play. The value is how likely that is before any move."""

    CAREFUL = 0.6  # Sheds high-value cards, holds wilds, and turns to a long suit.
    CARELESS = 0.39  # Plays any playable card.
    BLUFFING = 0.01  # As careless, but may draw or pass with a playable card.


READINGS = (Habit.CAREFUL,) * 8 + (Habit.CARELESS,) * 3 + (Habit.BLUFFING,)
BLUFF_RATE = 0.3
LEAST_WEIGHT = 1e-300  # Any less could round to zero.

Slots = list[int]
"""For each card of a hidden hand, the mask of what it might be."""


def guesses(
    view: SeatView, bits: Bits, unseen: int, chance: Random
) -> Iterator[tuple[list[int], list[int]]]:
    """Yield hands by seat and a stock, without end. The viewer's own hand is left empty."""
    public, random = view.public, chance.random
    read, known = read_clues(view, bits), [0] * len(public.counts)
    for seat in public.others(view.seat):
        known[seat] = bits.pick(read[seat].remembered, unseen)
        unseen ^= known[seat]
    cards = bits.split(unseen)
    lists: dict[int, list[int]] = {}
    beliefs = []
    for seat, hand in enumerate(read):
        if seat == view.seat:
            continue
        readings, weights = [], []
        count = public.counts[seat] - len(hand.remembered)
        for slots, weight in _readings(hand.clues, unseen, count, chance):
            masks = sorted((slot & unseen or unseen for slot in slots), key=int.bit_count)
            for mask in masks:
                if mask not in lists:
                    lists[mask] = [card for card in cards if card & mask]
            readings.append([lists[mask] for mask in masks])
            weights.append(weight)
        beliefs.append((seat, chance.choices(readings, weights, k=64)))

    while True:
        hands, free = [0] * len(public.counts), unseen
        for seat, likely in beliefs:
            before = free
            for options in likely[int(random() * len(likely))]:
                card = options[int(random() * len(options))]
                if not card & free:
                    card = chance.choice([c for c in options if c & free] or bits.split(free))
                free ^= card
            hands[seat] = before ^ free | known[seat]
        stock = [card for card in cards if card & free]
        stock.sort(key=lambda _: random())  # Twice as fast as `shuffle`.
        yield hands, stock[: public.stock]


def _readings(
    clues: list[Clue], unseen: int, count: int, chance: Random
) -> list[tuple[Slots, float]]:
    """Read the clues several ways, each with a weight for how well it explains them."""
    # At each clue, the seat could have held what is still unseen, and what it played later.
    pools, pool = [], unseen
    for clue in reversed(clues):
        if isinstance(clue, Played):
            pool |= clue.card
        pools.append(pool)
    steps = list(zip(clues, reversed(pools), strict=True))
    found = []
    for habit in READINGS:
        reading = _Reading(habit, chance)
        if all(reading.follow(clue, pool) for clue, pool in steps):
            found.append((reading.slots, reading.weight * habit.value / READINGS.count(habit)))
    return found or [([unseen] * count, 1.0)]


class _Reading:
    """One account of a hand, for one habit. Where the clues leave a choice, chance makes it."""

    def __init__(self, habit: Habit, chance: Random) -> None:
        self.habit = habit
        self.random = chance.random
        self.slots: Slots = []
        self.weight = 1.0

    def follow(self, clue: Clue, pool: int) -> bool:
        """Take in a clue, and say whether this account can still be true."""
        match clue:
            case Took(count):
                self.slots += [-1] * count
            case Lacked(cards, certain):
                if certain or self.habit is not Habit.BLUFFING:
                    self.rule_out(cards, pool)
                else:
                    self.weight *= BLUFF_RATE
            case Played():
                self.play(clue, pool)
            case _:
                assert_never(clue)
        return self.weight > LEAST_WEIGHT

    def play(self, clue: Played, pool: int) -> None:
        index, odds = self.find(clue.card, pool)
        self.weight *= odds
        if not odds:
            return
        del self.slots[index]
        if self.habit is not Habit.CAREFUL:
            self.weight /= 1 + 0.8 * sum(self.odds(clue.goes & ~clue.card, pool))
            return
        self.rule_out(clue.passed_over, pool)
        if clue.left:
            # Either it had none of the suit that it left, or it has more of the new one.
            none = 1.0
            for odds in self.odds(clue.left, pool):
                none *= 1 - odds
            either = none + (1 - none) * 0.35
            self.weight *= either
            if self.random() * either < none:
                self.slots = [slot & ~clue.left for slot in self.slots]
                return
        if clue.named:
            index, odds = self.find(clue.named, pool)
            if odds:
                self.slots[index] &= clue.named

    def odds(self, cards: int, pool: int) -> list[float]:
        """Return the chance that each slot holds one of `cards`."""
        cards &= pool
        return [
            (slot & cards).bit_count() / ((slot & pool).bit_count() or 1) for slot in self.slots
        ]

    def find(self, cards: int, pool: int) -> tuple[int, float]:
        """Pick a slot to hold one of `cards`. Return it, and how many are expected to."""
        odds = self.odds(cards, pool)
        total = sum(odds)
        point = self.random() * total
        for index, share in enumerate(odds):
            point -= share
            if point < 0:
                return index, total
        return 0, 0.0

    def rule_out(self, cards: int, pool: int) -> None:
        if cards:
            for odds in self.odds(cards, pool):
                self.weight *= 1 - odds
            self.slots = [slot & ~cards for slot in self.slots]
