"""A page of a leaderboard, with the reader's own rank."""

from dataclasses import dataclass

from bot.scoring.boards import PROVISIONAL_UNDER, Board, Line, Page, Period
from bot.scoring.results import Occupant
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Component,
    Option,
    Screen,
    Style,
    button,
    panel,
    row,
    rule,
    select,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted, gettext_noop


class OnBoard(Action):
    PAGE = "board"  # The board, the period, and the page from 0.
    PERIOD = "board-period"  # The board, and the period.
    BOARD = "board-by"  # The period. A select of boards.
    MINE = "board-mine"  # The board, and the period.


_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TITLES = {
    Board.RATING: gettext_noop("Rating"),
    Board.WINS: gettext_noop("Match wins"),
    Board.POINTS: gettext_noop("Points won"),
    Board.SOLO: gettext_noop("Against computers"),
}
_MEANINGS = {
    Board.RATING: gettext_noop("From matches between two or more people"),
    Board.WINS: gettext_noop("Against people and computers alike"),
    Board.POINTS: gettext_noop("What the losers of your hands still held"),
    Board.SOLO: gettext_noop("Wins alone: hard first, then normal, then easy"),
}
_WAYS_ON = {
    Board.RATING: gettext_noop(
        "Finish a match against another person to get a rating: `/eights play`."
    ),
    Board.WINS: gettext_noop(
        "Finish a hand, even against a computer, to get on it: `/eights play`."
    ),
    Board.POINTS: gettext_noop(
        "Finish a hand, even against a computer, to get on it: `/eights play`."
    ),
    Board.SOLO: gettext_noop("Finish a match against computers only to get on it: `/eights play`."),
}
_PERIODS = {
    Period.WEEK: gettext_noop("This week"),
    Period.MONTH: gettext_noop("This month"),
    Period.ALL: gettext_noop("All time"),
}
_PERIOD_BUTTONS = _PERIODS | {
    Period.WEEK: gettext_noop("Week"),
    Period.MONTH: gettext_noop("Month"),
}


@dataclass(frozen=True, slots=True)
class Standing:
    """What one reader is shown of a board."""

    board: Board
    period: Period
    page: Page
    own: Line | None
    hidden: bool  # Whether to tell the reader that they are off the boards by their own choice.


@fitted
def leaderboard(w: Words, standing: Standing) -> Screen:
    w = w.among(map(_occupant, filter(None, (*standing.page.lines, standing.own))))
    board, period, page, own = standing.board, standing.period, standing.page, standing.own
    lines = [_line(w, standing, line) for line in page.lines]
    choices = (Option(w.say(_TITLES[it]), it, it is board, w.say(_MEANINGS[it])) for it in Board)
    periods = (
        button(
            w.say(label), OnBoard.PERIOD.id(board, it), Style.BLUE if it is period else Style.GREY
        )
        for it, label in _PERIOD_BUTTONS.items()
    )
    notes = []
    if any(line and line.provisional for line in (*page.lines, own)):
        notes.append(_provisional_note(w, board))
    if page.more or page.number:
        notes.append(w.say("Page {number}", number=page.number + 1))
    return panel(
        text(
            f"### {w.say(_TITLES[board])} · {w.say(_PERIODS[period])}",
            *lines or [w.say("Nobody is on this board yet."), w.say(_WAYS_ON[board])],
        ),
        rule() if lines else None,
        text(_own_rank(w, standing), *(f"-# {note}" for note in notes))
        if lines or standing.hidden
        else None,
        row(select(OnBoard.BOARD.id(period), w.say("Board"), choices)),
        row(*periods),
        _paging(w, standing) if lines else None,
        colour=BRAND_COLOUR,
    )


def _occupant(line: Line) -> Occupant:
    return Occupant(line.name, line.user_id, None)


def _provisional_note(w: Words, board: Board) -> str:
    if board is Board.RATING:
        return w.say("† provisional: under {n} rated matches", n=PROVISIONAL_UNDER)
    return w.say("† provisional: under {n} matches", n=PROVISIONAL_UNDER)


def _own_rank(w: Words, standing: Standing) -> str:
    own = standing.own
    if standing.hidden:
        return w.say("You are hidden from the boards. `/privacy` brings you back.")
    if own is None:
        return w.say("You are not on this board.") + " " + w.say(_WAYS_ON[standing.board])
    rank = w.say("Your rank: **{rank}**", rank=own.rank)
    listed = any(line.user_id == own.user_id for line in standing.page.lines)
    return rank if listed else f"{rank}\n{_line(w, standing, own)}"


def _line(w: Words, standing: Standing, line: Line) -> str:
    detail = w.say(
        "Won {matches}, {hands}, {points}",
        matches=w.count("{n} match", "{n} matches", line.wins),
        hands=w.count("{n} hand", "{n} hands", line.deals_won),
        points=w.count("{n} pt", "{n} pts", line.points),
    )
    match standing.board:
        case Board.RATING if standing.period is Period.ALL:
            score = str(line.rating)
        case Board.RATING:
            change = f"{line.rating_change:+}"
            score = w.say("{change}, now {rating}", change=change, rating=line.rating)
        case Board.WINS:
            score = w.count("{n} win", "{n} wins", line.wins)
        case Board.POINTS:
            score = w.count("{n} pt", "{n} pts", line.points)
        case Board.SOLO:
            won = sum(count for _, count in line.solo_wins)
            score = w.say("won {won} of {played}", won=won, played=line.solo_matches)
            detail = " · ".join(f"{w.level(level)} {count}" for level, count in line.solo_wins)
    place = _MEDALS.get(line.rank, f"**{line.rank}.**")
    name = w.name(_occupant(line))
    mark = " †" if line.provisional else ""
    return f"{place} **{name}** · {score}{mark}\n-# {detail}"


def _paging(w: Words, standing: Standing) -> Component | None:
    page, at = standing.page, (standing.board, standing.period)
    earlier = button(
        w.say("Previous"), OnBoard.PAGE.id(*at, max(page.number - 1, 0)), disabled=not page.number
    )
    further = button(w.say("Next"), OnBoard.PAGE.id(*at, page.number + 1), disabled=not page.more)
    mine = button(w.say("My rank"), OnBoard.MINE.id(*at))
    return row(earlier, further, mine) if page.more or page.number else row(mine)
