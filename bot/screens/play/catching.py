"""The `Catch!` buttons. They look the same whether or not the call was made."""

from collections.abc import Callable, Sequence

from bot.engine.views import PublicView
from bot.screens.kit.actions import AtTable, InHand
from bot.screens.kit.components import Component, Style, button, rows
from bot.screens.kit.words import Words
from bot.tables.state.table import Phase
from bot.tables.steps.catches import Chance
from bot.tables.views import HandView, TableView

MOST_BUTTONS = 7  # A message has room for no more.


def on_table(w: Words, table: TableView, game: PublicView) -> list[Component | None]:
    def custom_id(it: Chance) -> str:
        return AtTable.CATCH.id(table.id, table.posting_number, it.deal, it.seat, it.play)

    return _buttons(w, table, game, [it.seat for it in game.open], custom_id)


def in_hand(w: Words, view: HandView) -> list[Component | None]:
    """Off turn, only where there is no public table. Other hands are not redrawn for it."""

    def custom_id(it: Chance) -> str:
        return InHand.CATCH.on(view, it.seat, it.play)

    shown = view.on_turn or view.table.mode.private
    return _buttons(w, view.table, view.own.public, view.own.offer.can_catch * shown, custom_id)


def _buttons(
    w: Words,
    table: TableView,
    game: PublicView,
    seats: Sequence[int],
    custom_id: Callable[[Chance], str],
) -> list[Component | None]:
    if table.phase is not Phase.PLAYING or table.clock.pause:
        return []
    catch, buttons = w.say("Catch!"), []
    for seat in seats[:MOST_BUTTONS]:
        named = w.on_button(lambda name: f"{catch} {name}", table.seats[seat])
        chance = Chance.of(game.number, game.history, seat)
        buttons.append(button(named if game.open[1:] else catch, custom_id(chance), Style.RED))
    return rows(buttons, 4 if len(buttons) > 4 else 2)
