"""A day's deal as one person sees it: on offer, as their result, shared, and once it is over."""

from datetime import date

from babel.dates import format_date

from bot.community import Community, is_server
from bot.daily import days
from bot.daily.results import Overview
from bot.scoring.daily import FINISHED, Attempt, Status
from bot.screens.kit.actions import Action, LooksBack
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    button,
    link,
    panel,
    row,
    rule,
    stack,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, GOLD, Named, Words, fitted, timestamp
from bot.screens.play.private import story
from bot.screens.scores.achievements import open_button, own_announcement
from bot.screens.settings.privacy import OwnData
from bot.tables.views import HandView

_SQUARES = {"+": "🟩", "=": "🟨", "-": "🟥"}
_ENDS = {Status.WON: "🏆", Status.LOST: "❌"}


class InDaily(Action):
    """Argument: the day, as `2026-03-18`, unless noted."""

    TODAY = "daily"  # None.
    PLAY = "daily-play"
    RULES = "daily-rules"
    SHARE = "daily-share"
    PAST = "daily-past"
    PRACTISE = "daily-practise"
    BOARD = "daily-board"  # The span, and the page from 0.
    SPAN = "daily-span"  # The span.
    OPEN_BOARD = "daily-open-board"  # None. In a new message, so that a result stays.


def day_screen(w: Words, it: Overview, *, has_bot: bool) -> Screen:
    """Away from the bot's servers, a player who came by a shared result has no `/privacy`."""
    attempt = it.attempt
    privacy = None if has_bot else button(w.say("Privacy"), OwnData.HOME.id())
    board = button(w.say("Leaderboard"), InDaily.OPEN_BOARD.id())
    if attempt is None and not it.deleted:
        return _offer(w, it, board, privacy)
    finished = attempt is not None and attempt.status in FINISHED
    share = button(w.say("Share"), InDaily.SHARE.id(it.day), Style.GREEN)
    below = _streaks(w, it), _next_deal(w, it.day) if it.day == it.today else None
    return panel(
        text(_heading(w, it.day), *_result(w, it)),
        text(*below) if any(below) else None,
        own_announcement(w, it.earned),
        row(share if finished else None, board, open_button(w) if it.earned else None),
        row(_past(w, it) if it.day == it.today else today_button(w), privacy),
        colour=GOLD if attempt and attempt.status is Status.WON else BRAND_COLOUR,
    )


def _offer(w: Words, it: Overview, board: Component, privacy: Component | None) -> Screen:
    return panel(
        text(_heading(w, it.day), w.about(days.game(it.day))),
        rule(),
        text(
            w.say(
                "One hand against a hard computer, with the same cards for everyone. "
                "You get one attempt, and no hints."
            ),
            w.say("Win, and you score the points that the computer still holds."),
            _streaks(w, it),
            _next_deal(w, it.day),
        ),
        row(
            button(w.say_as("start a game", "Play"), InDaily.PLAY.id(it.day), Style.GREEN),
            button(w.say("Rules"), InDaily.RULES.id(it.day)),
            board,
        ),
        row(_past(w, it), privacy),
        colour=BRAND_COLOUR,
    )


def past_screen(w: Words, it: Overview, replay_of: int | None) -> Screen:
    """`replay_of` is the reader's own attempt, if they made it in this community."""
    return panel(
        text(_heading(w, it.day), *_result(w, it) if it.attempt else [_par(w, it)]),
        row(
            button(w.say("Play this deal"), InDaily.PRACTISE.id(it.day), Style.GREEN),
            button(w.say("Replay"), LooksBack.REPLAY.id(replay_of, 1)) if replay_of else None,
            button(w.say("Review"), LooksBack.REVIEW.id(replay_of, 1)) if replay_of else None,
        ),
        row(today_button(w)),
        colour=BRAND_COLOUR,
    )


def shared(w: Words, who: Named, it: Overview, attempt: Attempt) -> Screen:
    title = [f"**{w.name(who)}**", w.say("Daily deal"), _date(w, it.day)]
    result = [w.say("{score} (par {par})", score=signed(attempt.score), par=signed(it.par))]
    result += [f"🔥 {it.streaks.current}"] * (it.streaks.current > 1)
    return stack(
        text(" · ".join(title), _symbols(attempt), " · ".join(result)), row(today_button(w))
    )


def shuffling(w: Words) -> Screen:
    """If the bot restarts meanwhile, the button lets the player continue."""
    return panel(text(w.say("I am choosing today's cards…")), row(today_button(w)))


def elsewhere(w: Words, community: Community) -> Screen:
    place = community if is_server(community) else f"@me/{-community}"
    return panel(
        text(w.say("You began this deal somewhere else. Type `/daily` there to continue.")),
        row(link(w.say("Open"), f"https://discord.com/channels/{place}")),
    )


def today_button(w: Words) -> Component:
    return button(w.say("Today's deal"), InDaily.TODAY.id())


def signed(score: int) -> str:
    return f"{score:+}".replace("-", "\N{MINUS SIGN}") if score else "0"


def _heading(w: Words, day: date) -> str:
    return f"### {w.say('Daily deal')} · {w.preset(days.game(day))}\n-# {_date(w, day)}"


def _date(w: Words, day: date) -> str:
    """A Discord timestamp would show the day before in some time zones."""
    return format_date(day, locale=w.locale)


def _result(w: Words, it: Overview) -> list[str]:
    attempt = it.attempt
    if attempt is None:
        return [w.say("You played this deal and deleted your data, so it has no result.")]
    if attempt.status not in FINISHED:
        return [
            w.say("You did not finish this deal, so it does not count as a win or for your streak.")
        ]
    score, won = signed(attempt.score), attempt.status is Status.WON
    return [
        w.say("**You won: {score}**", score=score)
        if won
        else w.say("**You lost: {score}**", score=score),
        _par(w, it),
        _symbols(attempt),
        w.say("-# 🟩 you had fewer cards · 🟨 as many · 🟥 more"),
    ]


def _par(w: Words, it: Overview) -> str:
    return w.say("Par is **{par}**: what a hard computer scored in your seat.", par=signed(it.par))


def _symbols(attempt: Attempt) -> str:
    return "".join(_SQUARES[it] for it in attempt.story) + _ENDS[attempt.status]


def _streaks(w: Words, it: Overview) -> str | None:
    if not it.streaks.best:
        return None
    return w.count(
        "🔥 Streak: **{n} day** (best: {best})",
        "🔥 Streak: **{n} days** (best: {best})",
        it.streaks.current,
        best=it.streaks.best,
    )


def _next_deal(w: Words, day: date) -> str:
    return w.say("-# The next deal comes {when}.", when=timestamp(days.ends_at(day)))


def _past(w: Words, it: Overview) -> Component | None:
    day = it.last_revealed
    return button(w.say("Previous deal"), InDaily.PAST.id(day)) if day else None


@fitted
def daily_result(w: Words, view: HandView, overview: Overview, *, has_bot: bool) -> Screen:
    """Only the last turns that the player saw for themselves: no hand, no code, no play-out."""
    table = view.table
    turns = None if table.end.play_out else text(*story(w, table, view.own.public, view.own.seat))
    return stack(turns, *day_screen(w, overview, has_bot=has_bot).components)
