"""The buttons and sentences that several of a tournament's screens share."""

from collections.abc import Iterable
from typing import assert_never

from babel.dates import format_date, format_time

from bot.scoring.results import Occupant
from bot.screens.kit.actions import Action
from bot.screens.kit.components import Component, Style, button
from bot.screens.kit.escaping import escape
from bot.screens.kit.words import MEDALS, Words, timestamp
from bot.tournaments import schedule
from bot.tournaments.repeats import Repeat
from bot.tournaments.series import MOST_EMPTY_NIGHTS, has_died_out, next_slot
from bot.tournaments.standings import ABSENT, BETWEEN, FIRST, LAST, Standing
from bot.tournaments.state import FEWEST_PLAYERS, End, Entrant, Format, Status, Tournament

LONGEST_NAME = 60


class InTournament(Action):
    """Arguments: the tournament's id, then those noted."""

    SIGN_UP = "enter"
    WITHDRAW = "withdraw"  # Then 1, once its price has been shown.
    START = "begin"  # Likewise.
    SET_START = "set-start"  # Seconds since the epoch, and their zone. Without, it has no set time.
    ONLY_THIS_NIGHT = "move-one-night"
    REMOVE = "remove-entrant"  # The person's id.
    RULES = "entry-rules"
    STANDINGS = "standings"  # The page, from 0. Without one, the reader's own.
    RESUME = "next-round"
    CANCEL = "cancel-tournament"
    SKIP = "skip-night"
    LAST_NIGHT = "stop-repeating"
    SERIES = "series"  # The id is the series', and the page follows, from 0.
    HISTORY = "tournaments"  # No id: only the page, from 0.
    CREATE_ROLE = "create-champion-role"  # No arguments.
    GIVE_ROLE = "give-champion-role"  # No arguments.


def standings_button(w: Words, tournament_id: object) -> Component:
    return button(w.say("My place"), InTournament.STANDINGS.id(tournament_id), Style.BLUE)


def sign_up_button(w: Words, tournament: Tournament, style: Style = Style.BLUE) -> Component:
    return button(w.say("Sign up"), InTournament.SIGN_UP.id(tournament.id), style)


def withdraw_button(w: Words, tournament: Tournament) -> Component:
    return button(w.say("Withdraw"), InTournament.WITHDRAW.id(tournament.id))


def series_button(w: Words, tournament: Tournament) -> Component | None:
    """There is no table to lead to until a night has ended."""
    if not (series := tournament.series) or not (series.previous or tournament.champion):
        return None
    return button(w.say("Series table"), InTournament.SERIES.id(series.id, 0))


def create_role_button(w: Words) -> Component:
    return button(w.say("Create a role"), InTournament.CREATE_ROLE, Style.BLUE)


def paging(w: Words, action: str, page: int, *, more: bool) -> list[Component | None]:
    """`action` is an id that lacks only the page's number."""
    return [
        button(w.say("Previous"), f"{action}:{page - 1}") if page else None,
        button(w.say("Next"), f"{action}:{page + 1}") if more else None,
    ]


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def start(w: Words, tournament: Tournament) -> str:
    """Say when a tournament that has not begun will."""
    if (at := tournament.starts_at) is None:
        return w.say("Starts when an organiser taps **Start now**.")
    if tournament.held_up:
        return w.say(
            "Starts as soon as 4 have signed up, or is cancelled {soon}.",
            soon=timestamp(schedule.lapses_at(tournament)),
        )
    return w.say("Starts {time}, {soon}", time=timestamp(at, "F"), soon=timestamp(at))


def repeats(w: Words, tournament: Tournament) -> str | None:
    """Say when the nights of its series fall, in the zone whose clocks they keep to."""
    if not (series := tournament.series) or not series.repeat:
        return w.say("This is the last night of its series.") if series else None
    weekly = series.repeat is Repeat.WEEKLY
    if not series.slot:
        if weekly:
            return w.say("Repeats every week, at the time that it starts.")
        return w.say("Repeats every month, on the date and at the time that it starts.")
    local = series.slot.local
    zone = series.slot.zone.rpartition("/")[2].replace("_", " ")
    time = f"{format_time(local, 'short', locale=w.locale)} ({zone})"
    if weekly:
        day = format_date(local, "cccc", w.locale)
        return w.say("Repeats every week: {day}, {time}.", day=day, time=time)
    return w.sentences(
        w.say("Repeats every month: day {day}, {time}.", day=local.day, time=time),
        w.say("In a shorter month, it is on the last day.") if local.day > 28 else None,
    )


def what_follows(w: Words, ended: Tournament) -> str | None:
    if has_died_out(ended):
        return w.say(
            "The series has stopped, because nobody played on {n} nights in a row.",
            n=MOST_EMPTY_NIGHTS,
        )
    if ended.repeat and (slot := next_slot(ended, ended.since)):
        return w.say("The next night is {time}.", time=timestamp(slot.time(ended.repeat), "F"))
    return None


def missing_players(w: Words, tournament: Tournament) -> str | None:
    if (missing := FEWEST_PLAYERS - len(tournament.entered)) <= 0:
        return None
    return w.count("-# It needs {n} more player.", "-# It needs {n} more players.", missing)


def next_round(w: Words, tournament: Tournament) -> str | None:
    if not tournament.resumes_at:
        return None
    return w.say("No round begins before {time}.", time=timestamp(tournament.resumes_at, "t"))


def title(tournament: Tournament) -> str:
    return escape(tournament.name, LONGEST_NAME)


def heading(tournament: Tournament) -> str:
    return f"### 🏆 {title(tournament)}"


def shown_as(w: Words, entrant: Entrant, reader: int | None = None) -> Occupant:
    if entrant.hidden and entrant.user_id != reader:
        return Occupant(w.say("A hidden player"), None, None)
    return Occupant(entrant.name, entrant.user_id, None)


def among_entrants(w: Words, tournament: Tournament) -> Words:
    return w.among(shown_as(w, entrant) for entrant in tournament.entrants)


def round_name(w: Words, tournament: Tournament) -> str:
    if tournament.format is Format.KNOCKOUT and tournament.rounds[-1].is_one_table:
        return w.say("Final")
    return w.say("Round {number}", number=len(tournament.rounds))


def progress(w: Words, tournament: Tournament) -> str:
    """Say how far a tournament that has begun or ended has got."""
    match tournament.end:
        case End.CANCELLED:
            return w.say("This tournament was cancelled.")
        case End.SKIPPED:
            return w.say("An organiser skipped this night.")
        case End.LAPSED if tournament.rounds:
            return w.say("This tournament closed after 30 days of being paused.")
        case End.LAPSED:
            return w.say("This tournament was cancelled because it did not start in time.")
        case End.NO_ROOM:
            return w.say("There is no champion, because the tables had nowhere to open.")
        case End.FINISHED if champion := tournament.champion:
            return w.say("**{name}** is the champion!", name=w.name(shown_as(w, champion)))
        case End.FINISHED:
            return w.say("There is no champion, because nobody won it by playing to the end.")
        case None:
            return _round_progress(w, tournament)
        case _:
            assert_never(tournament.end)


def _round_progress(w: Words, tournament: Tournament) -> str:
    name = round_name(w, tournament)
    if tournament.swiss_rounds:
        number, rounds = len(tournament.rounds), tournament.swiss_rounds
        name = w.say("Round {number} of {rounds}", number=number, rounds=rounds)
    if tournament.held_up:
        return w.say(
            "**{round}** is waiting for a thread, or for this channel to be free.", round=name
        )
    if tournament.unfinished:
        limit = timestamp(tournament.since + schedule.round_limit(tournament), "t")
        line = w.say("**{round}** · time is up at {time}", round=name, time=limit)
        return line + "\n" + w.say("Paused after this round.") if tournament.paused else line
    if tournament.paused:
        return w.say("**{round}** is over. Paused until an organiser taps **Resume**.", round=name)
    if later := next_round(w, tournament):
        return w.sentences(w.say("**{round}** is over.", round=name), later)
    return w.say("**{round}** is over. The next begins in a moment.", round=name)


def scoring(w: Words, tournament: Tournament) -> str:
    if tournament.format is Format.KNOCKOUT:
        return w.say(
            "-# Players are seeded by rating. The top half of each table advances, until one "
            "final table is left. The higher seed wins a tie. Anyone who does not show up is "
            "out."
        )
    return w.say(
        "-# {first} points for first place or a bye, {last} for last, {between} in between, "
        "{absent} for a no-show. Ties are broken by share of opponents beaten, then "
        "opponents' average points, then seeding by rating.",
        first=FIRST,
        between=BETWEEN,
        last=LAST,
        absent=ABSENT,
    )


def standing_line(
    w: Words, tournament: Tournament, place: int, line: Standing, reader: int | None = None
) -> str:
    entrant = tournament.entrants[line.player]
    mark = MEDALS.get(entrant.place or 0, f"**{place}.**") if tournament.has_results else "•"
    parts = [f"{mark} {w.name(shown_as(w, entrant, reader))}"]
    if tournament.format is Format.SWISS:
        parts.append(w.points(line.points))
    if entrant.status is Status.REMOVED:
        parts.append(w.say("removed"))
    elif not entrant.entered:
        parts.append(w.say("withdrawn"))
    elif line.no_show:
        parts.append(w.say("no-show"))
    elif not line.playing_on and line.reached < len(tournament.rounds) + (not tournament.end):
        parts.append(w.say("out in round {number}", number=line.reached))
    elif not tournament.end and line.player in tournament.rounds[-1].byes:
        parts.append(w.say("bye"))
    return " · ".join(parts)
