"""A server's past tournaments and their champions, and the table of a series."""

from collections.abc import Sequence

from bot.screens.kit.components import Component, Screen, beside, button, panel, row, rule, text
from bot.screens.kit.words import BRAND_COLOUR, MEDALS, Words, fitted, timestamp
from bot.tournaments.screens import lines
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.series import SeriesTable, Total
from bot.tournaments.state import Tournament

PAGE = 6
MOST_SERIES = 3  # On a page. Any night's standings lead to its own.
_LEADERS = 3
_TOTALS = 12  # On a page of a series' table.


@fitted
def history(
    w: Words, found: Sequence[Tournament], page: int, tables: Sequence[SeriesTable], reader: int
) -> Screen:
    """`found` begins with this page, and goes on if there is another."""
    none = w.say("None has ended yet. `/tournament create` opens one.")
    return panel(
        text(w.say("### 🏆 Past tournaments"), None if found else none),
        *(_leaders(w, table, reader) for table in tables),
        rule() if tables else None,
        *(_entry(w, tournament) for tournament in found[:PAGE]),
        row(*lines.paging(w, InTournament.HISTORY, page, more=len(found) > PAGE)),
        colour=BRAND_COLOUR,
    )


@fitted
def series_table(w: Words, table: SeriesTable, series_id: int, page: int, reader: int) -> Screen:
    w, last = _among(w, table, reader), max(len(table.totals) - 1, 0) // _TOTALS
    page = min(page, last)
    shown = table.totals[page * _TOTALS :][:_TOTALS]
    shown += (it for it in table.totals if it.who.user_id == reader and it not in shown)
    scoring = w.say(
        "-# A night scores 1 point, and 1 more for each player placed behind you. Titles (🏆) "
        "break ties."
    )
    repeats = None if table.latest.end else lines.repeats(w, table.latest)
    return panel(
        text(lines.heading(table.latest), _after(w, table), repeats),
        rule(),
        text(*(_total(w, it, reader) for it in shown), scoring),
        row(
            *lines.paging(w, InTournament.SERIES.id(series_id), page, more=page < last),
            button(w.say("History"), InTournament.HISTORY.id(0)),
        ),
        colour=BRAND_COLOUR,
    )


def _among(w: Words, table: SeriesTable, reader: int) -> Words:
    return w.among(lines.shown_as(w, it.who, reader) for it in table.totals)


def _after(w: Words, table: SeriesTable) -> str:
    if not table.nights:
        return w.say("No night has had a champion yet.")
    return w.count("After {n} night", "After {n} nights", table.nights)


def _leaders(w: Words, table: SeriesTable, reader: int) -> Component:
    w = _among(w, table, reader)
    said = text(
        f"**{lines.title(table.latest)}** · {_after(w, table)}",
        *(_score(w, it, reader) for it in table.totals[:_LEADERS]),
    )
    return beside(said, lines.series_button(w, table.latest))


def _score(w: Words, total: Total, reader: int) -> str:
    mark = MEDALS.get(total.place, f"**{total.place}.**")
    return f"{mark} {w.name(lines.shown_as(w, total.who, reader))} · {w.points(total.points)}"


def _total(w: Words, total: Total, reader: int) -> str:
    parts = [_score(w, total, reader), w.count("{n} night", "{n} nights", total.nights)]
    if total.titles:
        parts.append(f"🏆\N{NO-BREAK SPACE}{total.titles}")
    return " · ".join(parts) + " ◀" * (total.who.user_id == reader)


def _entry(w: Words, tournament: Tournament) -> Component:
    standings = button(w.say("Standings"), InTournament.STANDINGS.id(tournament.id, 0))
    said = text(
        f"**{lines.title(tournament)}** · {timestamp(tournament.since, 'D')}",
        lines.progress(lines.among_entrants(w, tournament), tournament),
    )
    return beside(said, standings if tournament.rounds else None)
