"""The public lobby, and what is said when a channel already has a table."""

from collections.abc import Sequence

from bot.engine.rules import MIN_SEATS
from bot.engine.shuffles import write_code
from bot.screens.help import rulebook, summary
from bot.screens.kit.actions import AtTable, Opens
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    button,
    notice,
    panel,
    row,
    rule,
    text,
)
from bot.screens.kit.refusals import explain
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted
from bot.screens.play import teams
from bot.screens.play.table import table_button
from bot.screens.setup.teams import note as teams_note
from bot.tables import duration
from bot.tables.opening.lobbies import LobbyRequest
from bot.tables.refusals import Why
from bot.tables.state.end import Ending
from bot.tables.state.seats import Seat
from bot.tables.state.setup import Setup
from bot.tables.steps import latecomers, stops
from bot.tables.steps.schedule import LOBBY_LIFE
from bot.tables.views import TableView

_SLOW_TURN = 15 * 60  # With turns this long, people come and go, and minutes would mislead.
_ROUND_NUMBERS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 45)


@fitted
def lobby_screen(w: Words, table: TableView, added: Sequence[Component | None] = ()) -> Screen:
    setup, w = table.setup, w.among((*table.seats, *(seat for seat, _ in table.origin.tally)))
    rules = setup.rules
    return panel(
        text(
            "### " + _heading(w, setup),
            f"**{summary.aim(w, rules)}**",
            *summary.lines(w, rules, _seats_expected(table), in_lobby=True),
            *("-# " + it for it in (*rulebook.surprises(w, rules), *rulebook.threes(w, rules))),
            "🏆 " + summary.how_to_win(w, rules),
            summary.house_rules_line(w, rules, setup.rule_set),
            summary.warning(w, rules, len(table.seats)),
            "⏱️ " + _how_long(w, table),
            *("-# " + line for line in _small_print(w, table)),
        ),
        rule(),
        text(
            w.say("**Seats** · {taken} of {most}", taken=len(table.seats), most=table.most_seats),
            *_seats(w, table),
            teams_note(w, table),
            *_invitation(w, table),
            _tally(w, table),
        ),
        row(
            table_button(table, AtTable.JOIN, w.say("Join"), Style.BLUE),
            table_button(table, AtTable.LEAVE, w.say("Leave")),
            table_button(table, AtTable.RULES, w.say("Rules")),
        ),
        row(
            table_button(table, AtTable.START, w.say("Start"), Style.GREEN),
            table_button(table, AtTable.ADD_COMPUTER, w.say("Add computer")),
        ),
        row(*added),
        colour=BRAND_COLOUR,
    )


def closed_lobby(w: Words, table: TableView) -> Screen:
    if table.end.how is Ending.IDLE and table.clock.since - table.origin.opened_at >= LOBBY_LIFE:
        return notice(w.say("This lobby closed after two hours. `/eights play` opens one."))
    if table.end.how is Ending.IDLE and not table.clock.searched_at:
        return notice(
            w.say("This lobby closed after 15 minutes without activity. `/eights play` opens one.")
        )
    return notice(w.say("This lobby has closed. `/eights play` opens one."))


def busy_channel(
    w: Words, table: TableView, user_id: int, now: float, request: LobbyRequest, *, threads: bool
) -> Screen:
    """Offer the table that is here, and the other ways to get the game that was asked for."""
    thread = button(w.say("Open a thread"), Opens.THREAD.id(request.written()))
    hold = button(w.say("Put it on hold"), Opens.PUT_ON_HOLD.id(table.id, request.written()))
    others = [thread] * threads + [hold] * stops.may_put_on_hold(table, now, user_id)
    join = table_button(table, AtTable.JOIN, w.say("Join"), Style.BLUE)
    if table.is_invited(user_id):
        return panel(text(w.say("A seat is kept for you in the lobby here.")), row(join, *others))
    if user_id in table.present or table.seat_of(user_id) is not None:
        mine = table_button(table, AtTable.MY_HAND, w.say("Back to my seat"), Style.BLUE)
        return panel(
            text(w.say("You have a seat here. Finish that game first, or play elsewhere.")),
            row(mine, *others),
        )
    deal = table.game.number if table.game else 0
    why = Why.BARRED if user_id in table.door.barred else latecomers.no_room(table, deal)
    return panel(
        text(
            w.say("This channel already has a table."),
            explain(w, why) if why in (Why.TEAMS_FIXED, Why.LAST_DEAL) else None,
            w.say("Wait for it to end, or try another channel.") if why and not others else None,
        ),
        row(None if why else join, *others),
    )


def _heading(w: Words, setup: Setup) -> str:
    game = summary.game_name(w, setup.rules.preset)
    title = summary.title(w, setup.rules.preset, setup.rule_set)
    return game if game == title else f"{game} · {title}"


def _seats_expected(table: TableView) -> int:
    return max(len(table.seats), table.origin.chosen.seats if table.origin.chosen else MIN_SEATS)


def _how_long(w: Words, table: TableView) -> str:
    rules, seats = table.setup.rules, _seats_expected(table)
    if table.setup.turn_seconds >= _SLOW_TURN:
        turns = _roughly(duration.turns_each(rules, seats))
        return w.count("About {n} turn each.", "About {n} turns each.", turns)
    people = sum(not seat.level for seat in table.seats)
    minutes = duration.seconds(rules, people, seats - people) / 60
    rounded = _roughly(minutes) * 60 if minutes < 52 else round(minutes / 60) * 3600
    return w.say("About {time} in all, with {n} players.", time=w.duration(rounded), n=seats)


def _roughly(amount: float) -> int:
    """Round so that no more is claimed than the estimate knows."""
    if amount > _ROUND_NUMBERS[-1]:
        return 10 * _roughly(amount / 10)
    return min(_ROUND_NUMBERS, key=lambda it: abs(it - amount))


def _small_print(w: Words, table: TableView) -> list[str]:
    setup = table.setup
    lines = []
    if table.origin.chosen:
        code = write_code(table.origin.chosen.code)
        lines.append(w.say("Deal `{code}`, which does not count for the leaderboard.", code=code))
        lines.append(w.say("The host plays from seat {n}.", n=table.origin.chosen.host_seat + 1))
    pace = [w.say("{time} a turn", time=w.duration(setup.turn_seconds))]
    if setup.commentary:
        pace.append(w.say("every turn is announced"))
    return [*lines, " · ".join(pace)]


def _seats(w: Words, table: TableView) -> list[str]:
    lines = [_seat(w, table, seat) for seat in table.seats]
    by_team = [
        line
        for team, seats in enumerate(table.teams)
        for line in (f"**{teams.name(w, team)}**", *(lines[seat] for seat in seats))
    ]
    return by_team or lines


def _seat(w: Words, table: TableView, seat: Seat) -> str:
    if seat.level:
        return f"{w.name(seat)} · {w.level(seat.level)}"
    if seat in table.invited:
        return "⏳ " + w.say("{name} · invited", name=w.name(seat))
    if seat.user_id == table.host:
        return "👑 " + w.say("{name} · host", name=w.name(seat))
    return f"👤 {w.name(seat)}"


def _invitation(w: Words, table: TableView) -> list[str]:
    if not table.invited:
        return []
    lines = [w.say("-# Waiting for invited players: **Join** takes your seat, **Leave** frees it.")]
    if not table.host:
        lines.append(
            w.say("-# The first to join is the host. After 5 minutes, anyone seated can start.")
        )
    return lines


def _tally(w: Words, table: TableView) -> str | None:
    wins = w.commas(f"{w.name(seat)} {wins}" for seat, wins in table.origin.tally)
    return w.say("-# Matches won so far: {wins}", wins=wins) if wins else None
