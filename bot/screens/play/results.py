"""The public message that ends a match."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.rules import Rules
from bot.scoring import history
from bot.scoring.results import WITHOUT_GAIN, Attendance, Withheld
from bot.screens.help.summary import short_title
from bot.screens.kit.actions import Opens
from bot.screens.kit.components import (
    Attachment,
    Component,
    Screen,
    Style,
    button,
    notice,
    panel,
    picture,
    row,
    text,
)
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import GOLD, MEDALS, Words, fitted
from bot.screens.pictures.captions import Captions
from bot.screens.play import teams
from bot.screens.play.notices import who
from bot.screens.play.without_app import commands_row
from bot.screens.scores.achievements import Earned, announcement, open_button
from bot.tables.state.end import Ending, PlayOut
from bot.tables.state.table import TableFacts

_WENT = (Attendance.LEFT, Attendance.TIMED_OUT, Attendance.KICKED)
_FEW_SEATS = 3  # The result of more is told briefly, to fit a phone.
_MARKS = {
    Attendance.LEFT: gettext_noop("left"),
    Attendance.TIMED_OUT: gettext_noop("timed out"),
    Attendance.KICKED: gettext_noop("kicked"),
    Attendance.FORFEITED: gettext_noop("absent, so placed last"),
}
_NO_WIN = {
    Withheld.ABSENT: gettext_noop("Absent, so no win on the leaderboard and no gain in rating"),
    Withheld.NO_MOVE: gettext_noop("Made no move, so no win and no gain in rating"),
    Withheld.STOPPED: gettext_noop(
        "Stopped the match or kicked a rival while not ahead, so no win and no gain in rating"
    ),
    Withheld.BEHIND: gettext_noop("Was behind when play stopped, so no win and no gain in rating"),
    Withheld.REPEATED: gettext_noop(
        "Many wins over the same people today, so this one is not on the leaderboard"
    ),
    Withheld.HINT: gettext_noop("Took a hint, so no win on the leaderboard"),
    Withheld.FEW_TURNS: gettext_noop("Played under half the turns, so no win on the leaderboard"),
}


@dataclass(frozen=True, slots=True)
class Sequel:
    """What an add-on puts on the result of one of its matches."""

    button: Component  # In place of `Rematch`.
    why_stopped: str  # If the add-on itself stopped the match.
    places: Sequence[int]  # By seat. They take the place of those that the totals give.
    outcome: Sequence[str]  # Lines that say what the places are worth.


def which_way_wins(w: Words, rules: Rules) -> str:
    return w.say("highest total wins") if rules.winner_collects else w.say("lowest total wins")


@fitted
def match_result(
    w: Words,
    table: TableFacts,
    match: history.Match | None,
    podium: bytes | None,
    earned: Earned,
    sequel: Sequel | None = None,
) -> Screen:
    if table.end.how is Ending.NO_RESULT:
        return notice(w.say("Everyone agreed to end the match with no result."))
    if match is None:
        return notice(w.say("The match ended before any hand was finished, so nothing was scored."))
    w, crowded = w.among(table.seats), len(table.seats) > _FEW_SEATS
    first = [it for it in match.ranked if it.first or (sequel and it.place == 1)]
    winners = [teams.name(w, it.number) for it in match.teams if it.place == 1] or [
        w.name(result.occupant) for result in first
    ]
    title = w.say("### The match ended early")
    if winners:
        title = w.count(
            "### 🏆 {names} wins the match",
            "### 🏆 {names} share the match",
            len(winners),
            names=w.all_of(winners),
        )
    drawn = Attachment("result.jpg", podium) if podium else None
    key = podium_captions(w, match).key() if drawn and not match.teams else None
    totals = w.commas(
        [f"{teams.label(w, team.number)} {team.total}" for team in match.teams]
        or [f"{w.label(result.occupant)} {result.total}" for result in match.ranked]
    )
    alt = w.say("The winners' podium. The totals, best first: {totals}.", totals=totals)
    if match.deals > 1:
        alt = w.say(
            "The winners' podium, above a chart of the totals after each hand. "
            "At the end, best first: {totals}.",
            totals=totals,
        )
    footer = [short_title(w, table.setup), which_way_wins(w, table.setup.rules)]
    rematch = button(w.say("Rematch"), Opens.REMATCH.id(match.id), Style.GREEN)
    if not match.counts:
        footer.append(w.say("does not count for the leaderboard"))
    return panel(
        text(
            title,
            *place_lines(w, match, crowded=crowded),
            "-# " + " · ".join(footer),
        ),
        text(*sequel.outcome) if sequel else None,
        text(*_played_out(w, table, table.end.play_out, sequel)) if table.end.play_out else None,
        picture(drawn, alt) if drawn else None,
        text(key) if key else None,
        announcement(w, table.seats, earned, crowded=crowded),
        row(sequel.button if sequel else rematch, open_button(w) if earned else None),
        commands_row(w, table),
        colour=GOLD,
        attachments=[drawn] if drawn else [],
    )


def podium_captions(w: Words, match: history.Match) -> Captions:
    """A podium has three players. After several hands its chart has them all."""
    return Captions(w, [it.occupant for it in match.ranked[: None if match.deals > 1 else 3]])


def _played_out(
    w: Words, table: TableFacts, stop: PlayOut, sequel: Sequel | None
) -> list[str | None]:
    if table.end.how is Ending.IDLE:
        why = w.say("Nobody moved for a week.")
    elif table.end.how is Ending.STOPPED and sequel and not table.end.by:
        why = sequel.why_stopped
    elif table.end.how is Ending.STOPPED:
        why = w.say("{name} ended the match.", name=who(w, table, table.end.by))
    else:
        why = w.say("No players were left.")
    where = w.say(
        "Computers took over at hand {hand}, move {move}.",
        hand=stop.deal,
        move=stop.moves + 1,
    )
    totals = teams.standing(w, table, stop.totals) or w.commas(
        f"{w.name(seat)} {total}" for seat, total in zip(table.seats, stop.totals, strict=True)
    )
    then = w.say("-# Totals at that point: {totals}", totals=totals)
    return [w.sentences(why, where), then if any(stop.totals) else None]


def why_no_win(w: Words, withheld: Withheld) -> str:
    return w.say(_NO_WIN[withheld])


def place_lines(w: Words, match: history.Match, *, crowded: bool = False) -> list[str]:
    """Return a line for each seat, best first, and each team's above those of its players.

    If `crowded`, the changes of rating share one line at the end.
    """

    def line(name: str, result: history.Result) -> str:
        return _line(w, name, result, match, with_rating=not crowded)

    def medal(place: int) -> str:
        return MEDALS.get(0 if match.ended_early else place, f"**{place}.**")

    lines = []
    for team in match.teams:
        name = teams.label(w, team.number)
        lines.append(f"{medal(team.place)} **{name}** · {w.points(team.total)}")
        mark = teams.MARKS[team.number]
        lines += (line(f"{mark} {w.name(it.occupant)}", it) for it in team.results)
    if not match.teams:
        lines = [line(f"{medal(it.place)} **{w.name(it.occupant)}**", it) for it in match.ranked]
    rated = [it for it in match.ranked if crowded and it.rating_change is not None]
    changes = w.commas(f"{w.name(it.occupant)}\xa0{it.rating_change:+}" for it in rated)
    return [*lines, f"-# **{w.say('Rating')}** · {changes}"] if rated else lines


def _line(
    w: Words, name: str, result: history.Result, match: history.Match, *, with_rating: bool
) -> str:
    parts = [name, w.points(result.total)]
    if result.attendance in _MARKS:
        parts.append(w.say(_MARKS[result.attendance]))
    notes = []
    if with_rating and result.rating_before is not None and result.rating_change is not None:
        rating = result.rating_before + result.rating_change
        change = f"{result.rating_change:+}"
        notes.append(w.say("Rating {rating} ({change})", rating=rating, change=change))
    held_back = result.withheld in WITHOUT_GAIN and result.rating_change == 0
    # Where nothing counts, only an absent winner needs a word: a daily streak rests on the win.
    explained = match.counts or result.withheld is Withheld.ABSENT
    if explained and result.withheld and (result.place == 1 or held_back):
        notes.append(why_no_win(w, result.withheld))
    elif result.protected and result.place > 1 and result.rating_change == 0:
        partners = (it for it in match.ranked if match.teams and it.team == result.team)
        notes.append(
            w.say("A partner left, so no rating is lost")
            if any(it.attendance in _WENT for it in partners if it is not result)
            else w.say("Was ahead when play stopped, so no rating is lost")
        )
    return " · ".join(parts) + ("\n-# " + " · ".join(notes) if notes else "")
