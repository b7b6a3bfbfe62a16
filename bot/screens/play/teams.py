"""What the two teams are called, and how they stand."""

from collections.abc import Sequence

from bot.screens.kit.words import Words
from bot.tables.state.table import TableFacts

MARKS = ("🔵", "🔶")  # They differ in shape too.


def label(w: Words, team: int) -> str:
    return w.say("Orange team") if team else w.say("Blue team")


def colour(w: Words, team: int) -> str:
    """For where a label has no room."""
    # Translators: the names of the two teams, on a chart.
    return w.say("Orange") if team else w.say("Blue")


def name(w: Words, team: int) -> str:
    return f"{MARKS[team]} {label(w, team)}"


def mark(table: TableFacts, seat: int) -> str:
    """Return what goes before a seat's name, which is nothing without teams."""
    team = table.team_of(seat)
    return "" if team is None else MARKS[team] + "\xa0"


def standing(w: Words, table: TableFacts, totals: Sequence[int]) -> str | None:
    sums = (sum(totals[seat] for seat in seats) for seats in table.teams)
    scores = [f"{name(w, team)} **{total}**" for team, total in enumerate(sums)]
    return " · ".join(it.replace(" ", "\xa0") for it in scores) or None


def line_up(w: Words, table: TableFacts) -> list[str]:
    """Return a line for each team, with its players."""
    return [
        f"**{name(w, team)}** · {w.commas(w.name(table.seats[seat]) for seat in seats)}"
        for team, seats in enumerate(table.teams)
    ]
