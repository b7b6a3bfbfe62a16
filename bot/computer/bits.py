"""Cards as the bits of an integer, and what the engine says of them as masks."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from bot.engine.cards import JOKER, Card, Suit, pack
from bot.engine.effects import take_effect
from bot.engine.events import PickedUp
from bot.engine.facing import Facing, Threat
from bot.engine.legality import finish_fault, follow_fault
from bot.engine.rules import Rules


class Next(NamedTuple):
    """How play goes on, once each seat in `takes` has taken so many cards."""

    turn: int
    direction: int
    suit: Suit | None
    goes: int
    threat: Threat | None = None
    takes: tuple[tuple[int, int], ...] = ()


class Bits:
    """A bit for each card of so many packs: wilds lowest, then the cheap, and the dear highest.

    The lists are indexed by a card's place, which is the `bit_length` of its bit. So the
    `bit_length` of a whole mask is the place of its dearest card. Place 0 stands for no card.
    """

    def __init__(self, rules: Rules, seats: int, packs: int, jokers: bool) -> None:
        self.rules, self.seats, self.packs = rules, seats, packs
        self.goes, self.after = cache(self._goes), lru_cache(maxsize=4096)(self._after)
        cards = sorted(
            pack(packs, jokers=jokers),
            key=lambda card: (not rules.is_wild(card), rules.value(card), card),
        )
        self.all = (1 << len(cards)) - 1
        self.copies = dict.fromkeys(Card, 0)
        for shift, card in enumerate(cards):
            self.copies[card] |= 1 << shift
        self.wilds = self.faces(filter(rules.is_wild, Card))
        self.cannot_finish = self.faces(card for card in Card if finish_fault(rules, card))
        plain = [card for card in Card if not rules.is_wild(card)]
        self.suits = {suit: self.faces(c for c in plain if c.suit is suit) for suit in Suit}

        self.bit = [0, *(1 << shift for shift in range(len(cards)))]
        self.value = [0, *map(rules.value, cards)]
        self.card = [JOKER, *cards]
        self.effect = [rules.effects[card] for card in self.card]
        self.suit = [0, *(self.suits[card.suit] if card.suit else 0 for card in cards)]
        self.rank = [0, *(self.faces(c for c in plain if c.rank is card.rank) for card in cards)]
        self.dearer = [
            self.faces(c for c in plain if rules.value(c) > value) for value in self.value
        ]
        self.goes_on = [self.goes(self.place(card), card.suit, None) for card in self.card]

    def _goes(self, top: int, suit: Suit | None, threat: Threat | None) -> int:
        facing = Facing(self.card[top], suit, threat)
        return self.faces(card for card in Card if not follow_fault(self.rules, facing, card))

    def _after(
        self,
        places: tuple[int, ...],
        named: Suit | None,
        seat: int,
        direction: int,
        threat: Threat | None,
    ) -> Next:
        effects = [self.effect[place] for place in places]
        then = take_effect(effects, seat, self.seats, direction, threat)
        takes = tuple((it.seat, it.count) for it in then.events if isinstance(it, PickedUp))
        suit = named or self.card[places[-1]].suit
        goes = self.goes(places[-1], suit, then.threat)
        return Next(then.turn, then.direction, suit, goes, then.threat, takes)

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
    one = Counter(pack(1, jokers=jokers))
    for packs in range(rules.packs(seats), MOST_PACKS + 1):
        room = packs * one.total() >= copies.total() + hidden
        if room and all(count <= packs * one[card] for card, count in copies.items()):
            return _bits(rules, seats, packs, jokers)
    return None
