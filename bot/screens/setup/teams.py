"""Teams in the lobby, and the page of the host's panel that arranges them."""

from bot.engine.rules import MIN_SEATS
from bot.screens.kit.actions import InPanel
from bot.screens.kit.components import Option, Screen, button, panel, row, select, text
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted
from bot.screens.play import teams
from bot.tables.views import TableView


def _one_short(table: TableView) -> bool:
    """Whether one more seat would make teams."""
    count, chosen = len(table.seats) + 1, table.origin.chosen
    fits = count == chosen.seats if chosen else count <= table.most_seats
    return fits and table.setup.rules.has_teams(count)


def note(w: Words, table: TableView) -> str | None:
    """Say what the list of seats does not: that there will be no teams, or who fills them."""
    rules, chosen = table.setup.rules, table.origin.chosen
    count = chosen.seats if chosen else max(len(table.seats), MIN_SEATS)
    if not rules.teams or (table.teams and not table.invited):
        return None
    if rules.has_teams(count):
        return w.say("-# To make up the teams, computers take the seats of any who do not join.")
    alone = w.say("**No teams** with {n} players: everyone plays alone.", n=count)
    if _one_short(table):
        return w.sentences(alone, w.say("**Add computer** makes two teams."))
    return alone if chosen else w.sentences(alone, w.say("Teams need 4, 6 or 8."))


@fitted
def teams_panel(w: Words, table: TableView, picked: int | None = None) -> Screen:
    """Let the host pick a player, and then the rival with whom they change teams."""
    w = w.among(table.seats)
    back = button(w.say("Back"), InPanel.HOME.id(table.id))
    if not table.teams:
        seats = button(w.say("Seats"), InPanel.SEATS.id(table.id))
        words = text(note(w, table) or w.say("Teams need 4, 6 or 8."))
        return panel(words, row(seats, back), colour=BRAND_COLOUR)
    options = [
        Option(w.label(table.seats[seat]), str(seat), seat == picked, mark=teams.MARKS[team])
        for team, seats in enumerate(table.teams)
        for seat in seats
    ]
    rivals = table.teams[picked in table.teams[0]] if picked in range(len(table.seats)) else ()
    changes = []
    for seat in rivals:
        label = w.on_button(lambda name: w.say("Change with {name}", name=name), table.seats[seat])
        changes.append(button(label, InPanel.CHANGE_TEAMS.id(table.id, picked, seat)))
    return panel(
        text(*teams.line_up(w, table)),
        row(select(InPanel.TEAMS.id(table.id), w.say("Move a player to the other team"), options)),
        row(*changes),
        row(button(w.say("Shuffle teams"), InPanel.SHUFFLE_TEAMS.id(table.id)), back),
        colour=BRAND_COLOUR,
    )
