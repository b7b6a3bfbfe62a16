"""Reads the public history for what it says about each hand."""

from dataclasses import dataclass, replace
from typing import assert_never

from bot.computer.bits import Bits
from bot.engine import events
from bot.engine.cards import Card
from bot.engine.views import PublicView, SeatView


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


@dataclass(frozen=True, slots=True, repr=False)
class HandClues:
    """What one seat knows of the hand that another holds now."""

    clues: list[Clue]  # In order, about the cards that are not remembered.
    remembered: list[Card]  # Handed over by the reader, and not played since.


def read_clues(view: SeatView, bits: Bits) -> list[HandClues]:
    """Return what is known of each seat's hand. It goes with the hand in a swap or a rotate."""
    reader = _Reader(view, bits)
    for event in view.public.history:
        reader.read(event)
        reader.counts = events.counts_after(reader.counts, event)
    return [*map(HandClues, reader.clues, reader.remembered)]


def _counts_dealt(public: PublicView) -> list[int]:
    gained, dealt_to = [0] * len(public.counts), [*range(len(public.counts))]
    for event in public.history:
        gained = events.counts_after(gained, event)
        if isinstance(event, events.HandsMoved):
            dealt_to = event.moved(dealt_to)
    return [public.counts[now] - gained[now] for now in map(dealt_to.index, sorted(dealt_to))]


class _Reader:
    def __init__(self, view: SeatView, bits: Bits) -> None:
        public = view.public
        self.bits, self.rules, self.me = bits, public.rules, view.seat
        self.handed_over = iter(view.handed_over)
        self.counts = _counts_dealt(public)  # Before the event that is being read.
        self.clues: list[list[Clue]] = [[Took(count)] for count in self.counts]
        self.remembered: list[list[Card]] = [[] for _ in self.counts]
        self.facing = public.facing  # As the engine said when the last turn ended.
        self.levels = [self.rules.countdown or 0] * len(self.counts)
        self.top = self.discards = 0

    def read(self, event: events.Event) -> None:
        bits, rules, seat = self.bits, self.rules, event.seat
        match event:
            case events.TurnEnded():
                self.facing = event.facing
            case events.Turned():
                self.top = self.discards = bits.copies[event.cards[-1]]
            case events.Played():
                plays = [self.played(event), *(Played(bits.copies[it]) for it in event.cards[1:])]
                for card, clue in zip(event.cards, plays, strict=True):
                    if card in self.remembered[seat]:
                        self.remembered[seat].remove(card)
                    else:
                        self.clues[seat].append(clue)
                self.top = self.top if event.under else bits.copies[event.cards[-1]]
                self.discards |= bits.faces(event.cards)
            case events.HandsMoved():
                self.clues[self.me], self.remembered[self.me] = [], [*next(self.handed_over)]
                self.clues, self.remembered = event.moved(self.clues), event.moved(self.remembered)
            case events.Drew():
                stuck = self.goes(seat)
                self.lacked(seat, stuck, certain=not rules.free_draw)
                if event.count > 1:  # Drawing until a card is playable: only the last was.
                    self.take(seat, event.count - 1)
                    self.clues[seat].append(Lacked(stuck, certain=True))
                self.take(seat, min(event.count, 1))
            case events.Passed():
                self.lacked(seat, self.goes(seat), certain=not rules.after_draw.may_keep)
            case events.Skipped() if self.facing.threat:
                self.clues[seat].append(Lacked(self.goes(seat), certain=False))
            case events.PickedUp():
                answers = self.goes(seat) if self.facing.threat else 0
                self.clues[seat].append(Lacked(answers, certain=False))
                self.take(seat, event.count)
                self.facing = replace(self.facing, threat=None)
            case events.DroppedLevel():
                self.clues[seat], self.levels[seat] = [], event.level
                self.take(seat, event.count)
            case events.ForgotCall() | events.Challenged() | events.DrewForLastCard():
                self.take(seat, event.count)
            case events.Reshuffled():
                if bits.packs == 1 and not rules.jokers:  # Or a copy might be held all the same.
                    for clues in self.clues:
                        clues.append(Lacked(self.discards, certain=True))
                self.discards = self.top
            case events.Named() | events.OnLastCard() | events.Skipped() | events.Reversed():
                pass
            case events.Threatened() | events.Cancelled() | events.HandedLastCard():
                pass
            case events.PlaysAgain() | events.PlaysAfterPaying():
                pass
            case _:
                assert_never(event)

    def lacked(self, seat: int, cards: int, certain: bool) -> None:
        """It is no bluff to hold back a swap or a rotate, where the rules allow that."""
        self.clues[seat].append(Lacked(cards if certain else cards & ~self.bits.movers, certain))

    def goes(self, seat: int) -> int:
        bits, level = self.bits, self.levels[seat]
        goes = bits.goes(self.facing)[level]
        return goes if self.counts[seat] > 1 else goes & ~bits.cannot_finish[level]

    def played(self, event: events.Played) -> Played:
        bits, card, goes = self.bits, event.cards[0], self.goes(event.seat)
        place, copies = bits.place(card), bits.copies[card]
        wilds = bits.wilds[self.levels[event.seat]]
        threatened = any(self.counts[it] == 1 for it in self.rules.rivals(event.seat, bits.seats))
        if copies & bits.movers:
            return Played(copies)
        goes &= ~bits.movers
        if event.suit:
            passed_over = 0 if threatened else goes & ~wilds
            return Played(copies, goes, passed_over, named=bits.suits[event.suit])
        if self.facing.threat or len(event.cards) > 1:
            return Played(copies)
        passed_over = goes & (bits.suit[place] & bits.dearer[place] | wilds * threatened)
        suit = self.facing.suit
        left = bits.suits[suit] if suit and suit is not card.suit else 0
        return Played(copies, goes, passed_over, left, named=bits.suit[place] if left else 0)

    def take(self, seat: int, count: int) -> None:
        self.clues[seat].append(Took(count))
