"""A page of the daily deal's leaderboard."""

from bot.daily.screens.day import InDaily, signed, today_button
from bot.scoring.boards import Span
from bot.scoring.daily import Line, Page
from bot.screens.kit.components import Screen, button, panel, row, rule, tab, text
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import BRAND_COLOUR, MEDALS, Words, fitted
from bot.screens.scores import leaderboard
from bot.screens.scores.leaderboard import Added, OnBoard, Unlisted

KEY = gettext_noop("daily")
TITLE = gettext_noop("Daily deal")
_BUTTONS = (Span.TODAY, Span.MONTH)


@fitted
def daily_board(
    w: Words,
    span: Span,
    page: Page,
    unlisted: Unlisted | None,
    posted_at: float | None = None,
    *,
    moderator: bool = False,
    added: Added | None = None,
) -> Screen:
    """A posted board is read by everyone, so it has a date and never says "you"."""
    own = page.own
    w = w.among(line.occupant for line in (*page.lines, own) if line)
    lines = [_line(w, span, line) for line in page.lines]
    below = [_line(w, span, own) if own and own not in page.lines else None]
    if posted_at is None:
        below.insert(0, leaderboard.told_rank(w, own.rank if own else None, unlisted))
    if not (own or (unlisted and posted_at is None)):
        below.append(w.say("To be listed, play or share a daily deal here."))
    if posted_at is not None:
        below.append(leaderboard.as_of(w, posted_at))
    spans = (tab(_span_name(w, it), InDaily.SPAN.id(it), it is span) for it in _BUTTONS)
    moderate = button(w.say("Moderate"), OnBoard.MODERATE.id(KEY, span, page.number, 0))
    return panel(
        text(daily_title(w, span), *lines or [leaderboard.nobody(w)]),
        rule(),
        text(*below),
        leaderboard.board_menu(w, span.period, KEY, added or {}),
        row(*spans),
        row(*leaderboard.paging(w, page.number, page.more, InDaily.BOARD.id(span))),
        row(today_button(w), moderate if moderator else None),
        colour=BRAND_COLOUR,
    )


def daily_title(w: Words, span: Span) -> str:
    return f"### {w.say(TITLE)} · {_span_name(w, span)}"


def _span_name(w: Words, span: Span) -> str:
    return w.say("Today") if span is Span.TODAY else w.say(leaderboard.PERIODS[span.period])


def _line(w: Words, span: Span, line: Line) -> str:
    if span is Span.TODAY:
        score = signed(line.points) if line.finished else w.say("not finished")
    else:
        won = w.say("won {won} of {played}", won=line.wins, played=line.played)
        score = f"{won} · {w.points(line.points)}"
    place = MEDALS.get(line.rank if line.wins else 0, f"**{line.rank}.**")
    return f"{place} **{w.name(line.occupant)}** · {score}"
