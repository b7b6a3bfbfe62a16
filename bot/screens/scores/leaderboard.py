"""A page of a leaderboard: posted for the channel, or private with the reader's own rank."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import assert_never

from bot.scoring.boards import PROVISIONAL_UNDER, Board, Line, Page, Period
from bot.scoring.results import Occupant
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Component,
    Option,
    Screen,
    button,
    panel,
    row,
    rule,
    select,
    tab,
    text,
)
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import BRAND_COLOUR, MEDALS, Words, fitted, timestamp

Added = Mapping[str, str]  # The untranslated titles of the add-ons' boards, by their keys.


class OnBoard(Action):
    PAGE = "board"  # The board, the period, and the page from 0.
    PERIOD = "board-period"  # The board, and the period.
    BOARD = "board-by"  # The period. A select of boards.
    MINE = "board-mine"  # The board, and the period.
    MODERATE = "board-moderate"  # As `PAGE`, then the page of those who are taken off.


TITLES = {
    Board.RATING: gettext_noop("Rating"),
    Board.WINS: gettext_noop("Match wins"),
    Board.POINTS: gettext_noop("Points won"),
    Board.SOLO: gettext_noop("Against computers"),
}
_MEANINGS = {
    Board.RATING: gettext_noop("From matches between two or more people"),
    Board.WINS: gettext_noop("Against people and computers"),
    Board.POINTS: gettext_noop("Points your opponents held in hands you won"),
    Board.SOLO: gettext_noop("Solo wins: hard first, then normal, then easy"),
}
_FINISH_A_HAND = gettext_noop(
    "To be listed, finish a hand, even against a computer: `/eights play`."
)
_TO_BE_LISTED = {
    Board.RATING: gettext_noop(
        "To be listed, finish a match against another person: `/eights play`."
    ),
    Board.WINS: _FINISH_A_HAND,
    Board.POINTS: _FINISH_A_HAND,
    Board.SOLO: gettext_noop(
        "To be listed, finish a match against computers only: `/eights play`."
    ),
}
_NOT_LISTED = {
    Period.WEEK: gettext_noop("You are not on this week's leaderboard."),
    Period.MONTH: gettext_noop("You are not on this month's leaderboard."),
    Period.ALL: gettext_noop("You are not on this leaderboard."),
}
PERIODS = {
    Period.WEEK: gettext_noop("This week"),
    Period.MONTH: gettext_noop("This month"),
    Period.ALL: gettext_noop("All time"),
}
_PERIOD_BUTTONS = PERIODS | {
    Period.WEEK: gettext_noop("Week"),
    Period.MONTH: gettext_noop("Month"),
}


class Unlisted(Enum):
    """Why somebody is on none of a server's boards, whatever they play."""

    HIDDEN = auto()
    TAKEN_OFF = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    """A page of a board, and where the person who asked for it stands."""

    board: Board
    period: Period
    page: Page
    own: Line | None
    unlisted: Unlisted | None = None
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class Listing:
    """What `Moderate` shows of the page that it was tapped on."""

    heading: Callable[[Words], str]
    people: Sequence[Occupant]
    back: str  # The id of a button that shows the page.


@fitted
def leaderboard(
    w: Words, standing: Standing, posted_at: float | None = None, added: Added | None = None
) -> Screen:
    """A posted board stays for everyone to read, so it has a date and never says "you"."""
    w, board, period, page = among(w, standing), standing.board, standing.period, standing.page
    periods = (
        tab(w.say(label), OnBoard.PERIOD.id(board, it), it is period)
        for it, label in _PERIOD_BUTTONS.items()
    )
    lines = page_lines(w, standing)
    if posted_at is None:
        below = [own_rank(w, standing) or _not_listed(w, standing), own_line(w, standing)]
    else:
        below = [
            own_line(w, standing) if page.lines else w.say(_TO_BE_LISTED[board]),
            as_of(w, posted_at),
        ]
    moderate = button(w.say("Moderate"), OnBoard.MODERATE.id(board, period, page.number, 0))
    return panel(
        text(title(w, board, period), *lines or [nobody(w)]),
        rule(),
        text(*below, *small_print(w, standing)),
        board_menu(w, period, board, added or {}),
        row(*periods),
        row(
            *paging(w, page.number, page.more, OnBoard.PAGE.id(board, period)),
            button(w.say("My rank"), OnBoard.MINE.id(board, period)),
            moderate if standing.moderator else None,
        ),
        colour=BRAND_COLOUR,
    )


def among(w: Words, standing: Standing) -> Words:
    return w.among(line.occupant for line in (*standing.page.lines, standing.own) if line)


def title(w: Words, board: Board, period: Period) -> str:
    return f"### {w.say(TITLES[board])} · {w.say(PERIODS[period])}"


def nobody(w: Words) -> str:
    return w.say("Nobody is on this leaderboard.")


def as_of(w: Words, posted_at: float) -> str:
    return w.say("-# As of {date}", date=timestamp(int(posted_at), "f"))


def board_menu(w: Words, period: Period, shown: str, added: Added) -> Component | None:
    options = board_options(w, shown)
    options += [Option(w.say(title), key, key == shown) for key, title in added.items()]
    return row(select(OnBoard.BOARD.id(period), w.say("Leaderboard"), options))


def board_options(w: Words, shown: str) -> list[Option]:
    return [Option(w.say(TITLES[it]), it, it == shown, w.say(_MEANINGS[it])) for it in Board]


def page_lines(w: Words, standing: Standing) -> list[str]:
    return [_line(w, standing, line) for line in standing.page.lines]


def small_print(w: Words, standing: Standing) -> list[str]:
    page, notes = standing.page, []
    if any(line and line.provisional for line in (*page.lines, standing.own)):
        notes.append(
            w.say("† provisional: under {n} rated matches", n=PROVISIONAL_UNDER)
            if standing.board is Board.RATING
            else w.say("† provisional: under {n} matches", n=PROVISIONAL_UNDER)
        )
    if page.more or page.number:
        notes.append(w.say("Page {number}", number=page.number + 1))
    return [f"-# {note}" for note in notes]


def own_rank(w: Words, standing: Standing) -> str | None:
    return told_rank(w, standing.own.rank if standing.own else None, standing.unlisted)


def told_rank(w: Words, rank: int | None, unlisted: Unlisted | None) -> str | None:
    """Tell the reader their rank, or what keeps them off every board."""
    match unlisted:
        case Unlisted.HIDDEN:
            return w.say("You are hidden from the leaderboards. Change that in `/privacy`.")
        case Unlisted.TAKEN_OFF:
            return w.say("A moderator has removed you from this server's leaderboards.")
        case None:
            return w.say("Your rank: **{rank}**", rank=rank) if rank else None
        case _:
            assert_never(unlisted)


def own_line(w: Words, standing: Standing) -> str | None:
    """Return the line of the person who asked, unless it is on the page already."""
    own = standing.own
    return None if own is None or own in standing.page.lines else _line(w, standing, own)


def paging(w: Words, number: int, more: bool, action: str) -> list[Component]:
    """`action` is an id that lacks only the page's number."""
    if not more and not number:
        return []
    return [
        button(w.say("Previous"), f"{action}:{max(number - 1, 0)}", disabled=not number),
        button(w.say("Next"), f"{action}:{number + 1}", disabled=not more),
    ]


def short_score(w: Words, board: Board, earned: int) -> str:
    """Return what somebody has earned in a week or a month."""
    if board is Board.RATING:
        return f"{earned:+}"
    if board is Board.POINTS:
        return w.points(earned)
    return w.count("{n} win", "{n} wins", earned)


def _not_listed(w: Words, standing: Standing) -> str:
    return w.sentences(w.say(_NOT_LISTED[standing.period]), w.say(_TO_BE_LISTED[standing.board]))


def _line(w: Words, standing: Standing, line: Line) -> str:
    detail = w.say(
        "Won {matches}, {hands}, {points}",
        matches=w.count("{n} match", "{n} matches", line.wins),
        hands=w.count("{n} hand", "{n} hands", line.deals_won),
        points=w.points(line.points),
    )
    earned = line.score(standing.board)
    medal = earned > 0
    match standing.board:
        case Board.RATING if standing.period is Period.ALL:
            score, medal = str(line.rating), line.rank > 1 or line.wins > 0 or earned > 0
        case Board.RATING:
            score = w.say("{change}, now {rating}", change=f"{earned:+}", rating=line.rating)
        case Board.WINS:
            score = w.count("{n} win", "{n} wins", earned)
        case Board.POINTS:
            score = w.points(earned)
        case Board.SOLO:
            score = w.say("won {won} of {played}", won=earned, played=line.solo_matches)
            detail = " · ".join(f"{w.level(level)} {count}" for level, count in line.solo_wins)
    place = MEDALS.get(line.rank if medal else 0, f"**{line.rank}.**")
    name = w.name(line.occupant)
    mark = " †" if line.provisional else ""
    return f"{place} **{name}** · {score}{mark}\n-# {detail}"
