"""Cards as the bits of an integer, and what the engine says of them as masks."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from bot.engine import events
from bot.engine.cards import JOKER, Card, Cards, Rank, Suit, pack
from bot.engine.effects import Handover, MovesHands, give_in, seats_named, take_effect
from bot.engine.facing import Facing, Threat
from bot.engine.legality import finish_fault, follow_fault, join_fault
from bot.engine.moves import Choice, Play, Target
from bot.engine.order import others_after, seat_after
from bot.engine.rules import Rules

ByLevel = list[int]
"""A mask for a seat on each level. Without a countdown, every seat is on level 0."""


class Next(NamedTuple):
    """How play goes on, once each seat in `takes` has taken so many cards and hands have moved."""

    turn: int
    direction: int
    facing: Facing
    goes: ByLevel
    threat: Threat | None
    takes: tuple[tuple[int, int], ...]
    moved: events.HandsMoved | None


class Bits:
    """A bit for each card of so many packs: wilds lowest, and highest those best shed first.

    The lists are indexed by a card's place, which is the `bit_length` of its bit. So the
    `bit_length` of a whole mask is the place of its highest card. Place 0 stands for no card.
    """

    def __init__(self, rules: Rules, seats: int, packs: int, jokers: bool) -> None:
        self.rules, self.seats, self.packs = rules, seats, packs
        # Who is next, by direction and then by seat.
        self.following = {
            way: [seat_after(it, seats, way) for it in range(seats)] for way in (1, -1)
        }
        self.goes, self.takings = cache(self._goes), cache(self._takings)
        self.after, self.give_in = lru_cache(4096)(self._after), lru_cache(4096)(self._give_in)
        cards = sorted(
            pack(packs, jokers=jokers, size=rules.pack),
            key=lambda it: (
                not rules.is_wild(it),
                bool(finish_fault(rules, it, wild=False)),
                rules.value(it),
                it,
            ),
        )
        self.all = (1 << len(cards)) - 1
        self.copies = dict.fromkeys(Card, 0)
        for shift, card in enumerate(cards):
            self.copies[card] |= 1 << shift
        levels = range((rules.countdown or 0) + 1)
        self.wilds = [self.faces(c for c in Card if rules.is_wild(c, level)) for level in levels]
        self.cannot_finish = self._by_level(partial(finish_fault, rules), wanted=True)
        plain = [card for card in Card if not rules.is_wild(card)]
        self.suits = {suit: self.faces(c for c in plain if c.suit is suit) for suit in Suit}
        self.movers = self.faces(c for c in Card if isinstance(rules.effects[c], MovesHands))
        kinds = dict.fromkeys(it for it in rules.effects.values() if isinstance(it, MovesHands))
        self.mover_kinds = [self.faces(c for c in Card if rules.effects[c] == it) for it in kinds]
        self.under = self.faces(filter(rules.goes_under, Card))
        self.naming = self.faces(filter(rules.suits_named_by, plain))  # Other than wilds.
        self.threes = self.faces(c for c in Card if c.rank is Rank.THREE) * rules.pairs_threes
        self.rivals = [sum(1 << it for it in rules.rivals(seat, seats)) for seat in range(seats)]

        self.bit = [0, *(1 << shift for shift in range(len(cards)))]
        self.value = [0, *map(rules.value, cards)]
        self.card = [JOKER, *cards]
        self.effect = [rules.effects[card] for card in self.card]
        self.suit = [self.faces(c for c in plain if c.suit is card.suit) for card in self.card]
        self.rank = [self.faces(c for c in plain if c.rank is card.rank) for card in self.card]
        self.nameable = [
            [(suit, self.suits[suit]) for suit in rules.suits_named_by(card) or Suit]
            for card in self.card
        ]
        self.dearer = [
            self.faces(c for c in plain if rules.value(c) > value) for value in self.value
        ]
        self.goes_on = [self.goes(Facing(card, card.suit)) for card in self.card]
        self.joins, self.joins_answer = (
            [
                self.faces(c for c in plain if not join_fault(rules, it, c, answer))
                for it in self.card
            ]
            for answer in (False, True)
        )

    def _by_level(self, fault: Callable[[Card, bool], object], wanted: bool) -> ByLevel:
        """Return the cards that have a fault, or those that have none."""
        as_plain, as_wild = (
            self.faces(card for card in Card if bool(fault(card, wild)) is wanted)
            for wild in (False, True)
        )
        return [as_plain & ~wilds | as_wild & wilds for wilds in self.wilds]

    def _goes(self, facing: Facing) -> ByLevel:
        return self._by_level(partial(follow_fault, self.rules, facing), wanted=False)

    def _after(
        self,
        cards: Cards,
        choice: Choice | None,
        seat: int,
        direction: int,
        threat: Threat | None,
        emptied: bool = False,
    ) -> Next:
        """For a card that goes `under`, the caller keeps what was to be followed before."""
        play, top, effects = Play(cards, choice), cards[-1], self.rules.acting(cards)
        then = take_effect(effects, seat, self.seats, direction, threat, play.target, emptied)
        wild = bool(play.suit) and not self.copies[top] & self.naming
        return self.next(then, Facing(top, play.suit or top.suit, wild=wild))

    def _takings(self, place: int, seat: int, direction: int) -> dict[int, Target | None]:
        """Return the hands that a card can bring a seat, and what it must name for each.

        Where it has a choice, only rivals' are listed.
        """
        effect, others = self.effect[place], others_after(seat, self.seats, direction)
        brings = partial(take_effect, [effect], seat, self.seats, direction, None)
        named = seats_named(effect, others)
        if len(named) > 1:
            named = [it for it in named if self.rivals[seat] >> it & 1]
        takings: dict[int, Target | None] = {brings(it).giver(seat): Target(it) for it in named}
        return takings or {brings().giver(seat): None}

    def _give_in(self, threat: Threat, facing: Facing, seat: int, direction: int) -> Next:
        plays_after = self.rules.play_after_paying
        return self.next(give_in(threat, seat, self.seats, direction, plays_after), facing)

    def next(self, then: Handover, facing: Facing) -> Next:
        facing = replace(facing, threat=then.threat)
        takes, moved = [], None
        for event in then.events:
            match event:
                case events.Took():
                    takes.append((event.seat, event.count))
                case events.HandsMoved():
                    moved = event
                case events.Skipped() | events.Threatened() | events.Reversed():
                    pass  # The turn, the direction and the threat say it all.
                case events.PlaysAgain() | events.PlaysAfterPaying() | events.Cancelled():
                    pass
                case _:
                    raise NotImplementedError(f"a playout cannot follow {event}")
        goes = self.goes(facing)
        return Next(then.turn, then.direction, facing, goes, then.threat, tuple(takes), moved)

    def faces(self, cards: Iterable[Card]) -> int:
        """Return every copy of these cards."""
        return sum(self.copies[card] for card in set(cards))

    def pick(self, cards: Iterable[Card], among: int) -> int:
        """Return one copy for each of these cards, from those in `among`."""
        left = among
        for card in cards:
            left ^= self.bit[(self.copies[card] & left).bit_length()]
        return among ^ left

    def place(self, card: Card) -> int:
        return self.copies[card].bit_length()

    def split(self, mask: int) -> list[int]:
        return [bit for bit in self.bit if bit & mask]

    def penalty(self, hand: int) -> int:
        if hand & self.threes:
            return self.rules.penalty(self.card[bit.bit_length()] for bit in self.split(hand))
        total = 0
        while hand:
            place = hand.bit_length()
            total += self.value[place]
            hand ^= self.bit[place]
        return total


MOST_PACKS = 4

_bits = lru_cache(maxsize=64)(Bits)


def bits_for(rules: Rules, seats: int, seen: Iterable[Card], hidden: int) -> Bits | None:
    """Lay out the table's packs, or more if a hand record needs them. None if it needs too many."""
    copies = Counter(seen)
    jokers = rules.jokers or JOKER in copies
    one = Counter(pack(1, jokers=jokers, size=rules.pack))
    for packs in range(rules.packs(seats), max(rules.packs(seats), MOST_PACKS) + 1):
        room = packs * one.total() >= copies.total() + hidden
        if room and all(count <= packs * one[card] for card, count in copies.items()):
            return _bits(rules, seats, packs, jokers)
    return None
