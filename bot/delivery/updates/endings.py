"""Gathers what the end of a deal or of a match shows."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.delivery.calls.drawing import or_else
from bot.delivery.calls.errors import Draw
from bot.delivery.context import Context
from bot.delivery.painter import paint
from bot.engine.match import side_totals
from bot.scoring.attempts import Ranked, compare
from bot.scoring.history import Match
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.screens.pictures.captions import Captions
from bot.screens.pictures.subjects import Placed, Totals, podium
from bot.screens.play import results, teams
from bot.screens.play.deal_result import deal_result
from bot.screens.scores.achievements import Earned
from bot.tables.state.end import Ending
from bot.tables.state.outbox import DealResult
from bot.tables.state.table import Table
from bot.tables.views import TableView
from storage.scores import achievements, history, shared_deals


@dataclass(frozen=True, slots=True)
class MatchEnding:
    """A `Draw` of a match's result, which is posted before its picture has been painted."""

    draw: Callable[[Words, bytes | None], Screen]
    paint: Callable[[], Awaitable[bytes | None]]

    def __call__(self, w: Words) -> Screen:
        return self.draw(w, None)

    async def illustrated(self) -> Draw | None:
        """The picture shows names too, so it is left out with them."""
        picture = await or_else(self.paint(), None)
        return (lambda w: self.draw(w, None if w.nameless else picture)) if picture else None


async def deal_ending(context: Context, table: Table, result: DealResult) -> Draw:
    compared: list[Ranked] = []
    if table.origin.chosen:
        attempts = await context.database.read(
            shared_deals.attempts, table.community, result.code, table.people
        )
        compared = compare(attempts, table.id, table.origin.chosen.host_seat, table.people)
    view = TableView.of(table)
    return lambda w: deal_result(w, view, result, compared)


async def match_ending(
    context: Context,
    table: Table,
    w: Words,
    sequel: Callable[[Words], results.Sequel] | None = None,
) -> Draw:
    match = await context.database.read(history.match, table.community, table.id)
    if match and sequel:
        placed = zip(match.scores, sequel(w).places, strict=True)
        match = replace(match, scores=tuple(replace(it, place=place) for it, place in placed))
    view, earned = TableView.of(table), await or_else(newly_earned(context, table), {})

    def draw(w: Words, picture: bytes | None = None) -> Screen:
        return results.match_result(w, view, match, picture, earned, sequel(w) if sequel else None)

    if match is None or table.end.how is Ending.NO_RESULT:
        return draw
    return MatchEnding(draw, partial(podium_of, table, match, w.among(table.seats)))


async def newly_earned(context: Context, table: Table) -> Earned:
    """The achievements that a table's match gave. A hidden person's are told only in private."""
    await context.awards.wait(table.community)
    where = table.community, table.id, table.people
    return await context.database.read(
        achievements.earned_in, *where, public=not table.mode.private
    )


async def podium_of(table: Table, match: Match, w: Words) -> bytes | None:
    rules, captions = table.setup.rules, results.podium_captions(w, match)
    placed = [
        Placed(
            result.place,
            captions.of(result.occupant),
            w.points(result.total),
            result.occupant.name if result.occupant.level else None,
        )
        for result in match.ranked[:3]
    ]
    by_team = [
        Placed(it.place, teams.label(w, it.number), w.points(it.total)) for it in match.teams
    ]
    title = f"{table.setup.rule_set or w.preset(rules.preset)} · {w.length(rules.length)}"
    chart = _chart(table, w, captions) if match.deals > 1 else None
    return await paint(podium, title, rules.wild, by_team or placed, chart)


def _chart(table: Table, w: Words, captions: Captions) -> Totals | None:
    if table.match is None:
        return None
    totals = table.match.running_totals()
    names = [captions.of(seat) for seat in table.seats[: len(totals[-1])]]
    length = table.setup.rules.length
    target = length.count if length.unit == "points" else None
    if table.teams:
        totals = [side_totals(table.setup.rules, row) for row in totals]
        names = [teams.colour(w, team) for team in range(len(table.teams))]
        target = target and target * len(table.teams[0])
    # Translators: under a chart's axis, which counts the hands played.
    return Totals(names, totals, target, w.say("Hand"))
