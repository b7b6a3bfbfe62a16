"""Cards as the bits of an integer, and the rules as masks over them."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.engine.cards import Card, Suit, pack
from bot.engine.rules import Role, Rules


class Bits:
    """A bit for each card of so many packs: wilds lowest, then the cheap, and the dear highest.

    The lists are indexed by a card's place, which is the `bit_length` of its bit. So the
    `bit_length` of a whole mask is the place of its dearest card. Place 0 stands for no card.
    """

    def __init__(self, rules: Rules, packs: int, jokers: bool) -> None:
        self.rules = rules
        self.packs = packs
        cards = sorted(
            pack(packs, jokers=jokers),
            key=lambda card: (not rules.is_wild(card), rules.value(card), card),
        )
        self.all = (1 << len(cards)) - 1
        self.copies = dict.fromkeys(Card, 0)
        for shift, card in enumerate(cards):
            self.copies[card] |= 1 << shift
        self.wilds = self.faces(filter(rules.is_wild, Card))
        plain = [card for card in Card if not rules.is_wild(card)]
        self.suits = {suit: self.faces(c for c in plain if c.suit is suit) for suit in Suit}

        self.bit = [0, *(1 << shift for shift in range(len(cards)))]
        self.value = [0, *map(rules.value, cards)]
        self.role = [Role.PLAIN, *map(rules.role, cards)]
        self.pickup = [0, *map(rules.pickup, cards)]
        self.suit = [0, *(self.suits[card.suit] if card.suit else 0 for card in cards)]
        self.rank = [0, *(self.faces(c for c in plain if c.rank is card.rank) for card in cards)]
        self.dearer = [
            self.faces(c for c in plain if rules.value(c) > value) for value in self.value
        ]
        passable = self.faces(filter(rules.pickup, plain)) if rules.pass_on_pickups else 0
        self.answers = [rank & passable for rank in self.rank]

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

    def goes(self, top: Card, suit: Suit | None) -> int:
        """Return the cards that go on `top`, wilds aside."""
        return self.suits[suit] | self.rank[self.place(top)] if suit else self.all ^ self.wilds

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
    jokers = rules.jokers or Card("JK") in copies
    one = Counter(pack(1, jokers=jokers))
    for packs in range(rules.packs(seats), MOST_PACKS + 1):
        room = packs * one.total() >= copies.total() + hidden
        if room and all(count <= packs * one[card] for card, count in copies.items()):
            return _bits(rules, packs, jokers)
    return None
