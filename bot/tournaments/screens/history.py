"""A server's past tournaments and their champions."""

from collections.abc import Sequence

from bot.screens.kit.components import Component, Screen, beside, button, panel, row, text
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted, timestamp
from bot.tournaments.screens import lines
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.state import Tournament

PAGE = 6


@fitted
def history(w: Words, found: Sequence[Tournament], page: int) -> Screen:
    """`found` begins with this page, and goes on if there is another."""
    none = w.say("None has ended yet. `/tournament create` opens one.")
    back = button(w.say("Previous"), InTournament.HISTORY.id(page - 1))
    on = button(w.say("Next"), InTournament.HISTORY.id(page + 1))
    return panel(
        text(w.say("### 🏆 Past tournaments"), None if found else none),
        *(_entry(w, tournament) for tournament in found[:PAGE]),
        row(back if page else None, on if len(found) > PAGE else None),
        colour=BRAND_COLOUR,
    )


def _entry(w: Words, tournament: Tournament) -> Component:
    standings = button(w.say("Standings"), InTournament.STANDINGS.id(tournament.id, 0))
    said = text(
        f"**{lines.title(tournament)}** · {timestamp(tournament.since, 'D')}",
        lines.progress(lines.among_entrants(w, tournament), tournament),
    )
    return beside(said, standings if tournament.rounds else None)
