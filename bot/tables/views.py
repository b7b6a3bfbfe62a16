"""What screens are given of a table. Neither view leads to a hidden card or the secret."""

from dataclasses import dataclass

from bot.engine.cards import Cards
from bot.engine.events import Events, HandsMoved, Played, Took, TurnEnded
from bot.engine.views import PublicView, SeatView
from bot.tables.state.table import Table, TableFacts
from bot.tables.steps.forced import automatic_move
from bot.tables.steps.schedule import on_the_clock
from bot.tables.steps.turns import Stamp

_FACTS = {*TableFacts.__dataclass_fields__}


@dataclass(frozen=True, kw_only=True)
class TableView(TableFacts):
    game: PublicView | None
    posting_number: int
    deadline: float | None  # Of the turn, while a clock runs.

    @classmethod
    def of(cls, table: Table) -> "TableView":
        return cls(
            **{name: getattr(table, name) for name in _FACTS},
            game=PublicView.of(table.match) if table.match else None,
            posting_number=table.posting.number,
            deadline=table.clock.since + table.turn_seconds if on_the_clock(table) else None,
        )


@dataclass(frozen=True, slots=True, repr=False)
class HandView:
    table: TableView
    own: SeatView
    drawn: Cards  # What this seat last drew, if it has not played since.
    on_turn: bool
    stamp: Stamp
    automatic: bool = False  # Whether this turn is about to be taken for them.

    @classmethod
    def of(cls, table: Table, seat: int) -> "HandView":
        view = TableView.of(table)
        if table.match is None or view.game is None:
            raise ValueError("no cards have been dealt")
        position = table.match.deal.position
        hand = position.hands[seat]  # In the order that the cards arrived.
        drawn = hand[len(hand) - _last_drawn(view.game.history, seat) :]
        on_turn = table.to_move == seat and table.seats[seat].present and not table.clock.pause
        automatic = on_turn and automatic_move(table) is not None
        stamp = Stamp(seat, table.match.number, table.seats[seat].moves)
        return cls(view, SeatView.at(position, view.game, seat), drawn, on_turn, stamp, automatic)


def _last_drawn(history: Events, seat: int) -> int:
    count = 0
    for event in reversed(history):
        if isinstance(event, HandsMoved) and seat in event.receivers:
            break
        if event.seat != seat:
            if count and not isinstance(event, TurnEnded):
                break
        elif isinstance(event, Played):
            break
        elif isinstance(event, Took):
            count += event.count
    return count
