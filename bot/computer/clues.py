"""Reads the public history for what it says about each hand."""

from dataclasses import dataclass

from bot.computer.bits import Bits
from bot.engine.events import Event, Happened
from bot.engine.rules import AfterDraw
from bot.engine.views import PublicView


@dataclass(frozen=True, slots=True)
class Took:
    count: int


@dataclass(frozen=True, slots=True)
class Lacked:
    """The seat acted as if it held none of `cards`. Unless `certain`, that may be a bluff."""

    cards: int
    certain: bool


@dataclass(frozen=True, slots=True)
class Played:
    """The seat played `card` when any of `goes` would have done."""

    card: int
    goes: int = 0
    passed_over: int = 0  # What a careful player would have played instead.
    left: int = 0  # The suit that it turned away from, by matching a rank.
    named: int = 0


Clue = Took | Lacked | Played

_TAKES = (Happened.DREW, Happened.PICKED_UP, Happened.FORGOT_CALL)


def read_clues(public: PublicView, bits: Bits) -> list[list[Clue]]:
    """Return each seat's clues in order, from the cards that it was dealt."""
    reader = _Reader(public, bits)
    for event in public.history:
        reader.read(event)
    return reader.clues


class _Reader:
    def __init__(self, public: PublicView, bits: Bits) -> None:
        self.bits, self.rules = bits, public.rules
        self.counts = list(public.counts)
        for event in public.history:
            if event.what is Happened.PLAYED:
                self.counts[event.seat] += len(event.cards)
            elif event.what in _TAKES:
                self.counts[event.seat] -= event.count
        self.clues: list[list[Clue]] = [[Took(count)] for count in self.counts]
        self.top, self.suit = public.top, public.suit
        self.owing = False
        self.discards = 0

    def read(self, event: Event) -> None:
        bits, rules, seat = self.bits, self.rules, event.seat
        match event.what:
            case Happened.TURNED:
                self.lay(event)
                if rules.is_wild(self.top) and rules.wild_starter == "anything":
                    self.suit = None
            case Happened.NAMED:
                self.suit = event.suit
            case Happened.PLAYED:
                self.clues[seat].append(self.played(event))
                self.clues[seat] += (Played(bits.copies[card]) for card in event.cards[1:])
                self.counts[seat] -= len(event.cards)
                self.lay(event)
            case Happened.DREW:
                stuck = self.goes(seat)
                self.clues[seat].append(Lacked(stuck, certain=not rules.free_draw))
                if event.count > 1:  # Drawing until a card goes: all but the last did not.
                    self.clues[seat] += (Took(event.count - 1), Lacked(stuck, certain=True))
                self.take(seat, min(event.count, 1))
            case Happened.PASSED:
                certain = rules.after_draw is not AfterDraw.MAY_PLAY
                self.clues[seat].append(Lacked(self.goes(seat), certain))
            case Happened.PICKED_UP:
                self.clues[seat].append(Lacked(bits.answers[bits.place(self.top)], certain=False))
                self.take(seat, event.count)
                self.owing = False
            case Happened.FORGOT_CALL:
                self.take(seat, event.count)
            case Happened.RESHUFFLED:
                if bits.packs == 1 and not rules.jokers:  # Or a copy might be held all the same.
                    for clues in self.clues:
                        clues.append(Lacked(self.discards, certain=True))
                self.discards = bits.copies[self.top]

    def goes(self, seat: int) -> int:
        bits = self.bits
        if self.owing:
            return bits.answers[bits.place(self.top)]
        wilds_go = self.rules.finish_on_wild or self.counts[seat] > 1
        return bits.goes(self.top, self.suit) | bits.wilds * wilds_go

    def played(self, event: Event) -> Played:
        bits, card, goes = self.bits, event.cards[0], self.goes(event.seat)
        place, copies = bits.place(card), bits.copies[card]
        threatened = any(n == 1 for seat, n in enumerate(self.counts) if seat != event.seat)
        if event.suit:
            passed_over = 0 if threatened else goes & ~bits.wilds
            return Played(copies, goes, passed_over, named=bits.suits[event.suit])
        if self.owing or len(event.cards) > 1:
            return Played(copies)
        passed_over = goes & (bits.suit[place] & bits.dearer[place] | bits.wilds * threatened)
        left = bits.suits[self.suit] if self.suit and self.suit is not card.suit else 0
        return Played(copies, goes, passed_over, left, named=bits.suit[place] if left else 0)

    def lay(self, event: Event) -> None:
        self.top = event.cards[-1]
        self.suit = event.suit or self.top.suit
        self.owing = self.rules.pickup(self.top) > 0
        self.discards |= self.bits.faces(
            event.cards if event.what is Happened.PLAYED else (self.top,)
        )

    def take(self, seat: int, count: int) -> None:
        self.clues[seat].append(Took(count))
        self.counts[seat] += count
