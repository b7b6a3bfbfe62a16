"""Play a hand record through the engine."""

from collections import Counter
from dataclasses import dataclass

from bot.engine import play
from bot.engine.cards import Cards
from bot.engine.events import Events
from bot.engine.legality import Fault, IllegalMove
from bot.engine.moves import Move, read_move
from bot.engine.position import Position
from bot.engine.records import Record, RecordError
from bot.engine.views import PublicView, SeatView


@dataclass(frozen=True, slots=True)
class Replay:
    """`positions[n]` is the position after n moves, and `events[n]` what led to it."""

    positions: tuple[Position, ...]
    events: tuple[Events, ...]
    refused: Fault | None  # Why the move after the last position is illegal.

    def view(self, moves: int, seat: int | None = None) -> SeatView:
        """Return what a seat could see after so many moves: by default, the one on turn."""
        position = self.positions[moves]
        history = tuple(event for events in self.events[: moves + 1] for event in events)
        seat = position.turn if seat is None else seat
        return SeatView.at(position, PublicView.at(position, history), seat)


def replay(record: Record, reshuffle: play.Reshuffle | None = None) -> Replay:
    """Play up to the first illegal move. Raises `RecordError` if the cards make no deal.

    New stocks come from the record, unless `reshuffle` is given.
    """

    def as_recorded(discards: Cards, number: int) -> Cards:
        if number >= len(record.reshuffles):
            raise RecordError(f'reshuffle {number + 1} is needed but missing from "reshuffles"')
        if Counter(record.reshuffles[number]) != Counter(discards):
            raise RecordError(
                f"reshuffle {number + 1} must be exactly the discards under the top card: "
                + " ".join(discards)
            )
        return record.reshuffles[number]

    reshuffle, limit = reshuffle or as_recorded, record.reshuffle_limit
    try:
        steps = [
            play.start(record.rules, record.dealer, record.hands, record.stock, reshuffle, limit)
        ]
    except play.NoStarter as error:
        raise RecordError(str(error)) from None
    refused = None
    try:
        for written in record.moves:
            steps.append(play.apply(steps[-1][0], _move(written), reshuffle))
    except IllegalMove as illegal:
        refused = illegal.fault
    positions, events = zip(*steps, strict=True)
    return Replay(positions, events, refused)


def _move(written: str) -> Move:
    try:
        return read_move(written)
    except ValueError:
        raise IllegalMove(Fault.UNREADABLE) from None
