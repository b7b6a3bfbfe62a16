"""Gathers what the end of a deal or of a match shows."""

from bot.delivery.context import Context
from bot.delivery.errors import Draw
from bot.delivery.painter import paint
from bot.scoring.history import Try
from bot.screens.kit.words import Words
from bot.screens.pictures.charts import totals_chart
from bot.screens.play import results
from bot.tables.state import DealResult, Table
from bot.tables.views import TableView
from storage import history


async def deal_ending(context: Context, table: Table, result: DealResult) -> Draw:
    tries: list[Try] = []
    if table.chosen:
        played = await context.database.read(history.tries, table.community, result.code)
        tries = [attempt for attempt in played if attempt.table_id != table.id]
    view = TableView.of(table)
    return lambda w: results.deal_result(w, view, result, tries)


async def match_ending(context: Context, table: Table, w: Words) -> Draw:
    match = await context.database.read(history.match, table.community, table.id)
    chart = await _chart(table, w) if match and match.deals > 1 else None
    view = TableView.of(table)
    # The chart shows names too, so it is left out with them.
    return lambda w: results.match_result(w, view, match, None if w.nameless else chart)


async def _chart(table: Table, w: Words) -> bytes | None:
    if table.match is None:
        return None
    totals = table.match.running_totals()
    names = [w.label(seat) for seat in table.seats[: len(totals[-1])]]
    length = table.setup.rules.length
    target = length.count if length.unit == "points" else None
    return await paint(totals_chart, names, totals, target, w.say("Hand"))
