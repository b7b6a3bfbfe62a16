"""Past months: their champions, their boards, and the announcement at a month's end."""

from dataclasses import replace
from datetime import UTC, datetime

from babel.dates import format_skeleton

from bot.scoring.boards import Board, Period
from bot.scoring.champions import Champion, Page, Season, end_of_season, start_of
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Attachment,
    Screen,
    Style,
    beside,
    button,
    panel,
    picture,
    row,
    rule,
    select,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted, timestamp
from bot.screens.pictures.captions import Captions
from bot.screens.pictures.subjects import Placed
from bot.screens.scores import leaderboard
from bot.screens.scores.history import few
from bot.screens.scores.leaderboard import TITLES, OnBoard, Standing


class InSeasons(Action):
    PAGE = "seasons"  # The page, from 0.
    BOARD = "season"  # The month, the page of seasons to go back to, the board, and its page.
    PICK = "season-by"  # The month, and the page to go back to. A select of boards.
    ROLE = "season-role"


@fitted
def season_list(w: Words, page: Page, now: float, *, offer_role: bool = False) -> Screen:
    entries = [
        part
        for season in page.seasons
        for part in (
            beside(
                text(f"**{_month(w, season.month)}**"),
                button(w.say("Open"), open_id(season, page.number)),
            ),
            text(*_champions(w, season)),
            rule(),
        )
    ]
    ends = timestamp(int(end_of_season(now)))
    return panel(
        text(w.say("### Seasons")),
        *entries or [text(w.say("No season has ended here yet."))],
        text(
            w.say(
                "-# Each month is a season, and this one ends {when}. "
                "`/leaderboard` shows who leads.",
                when=ends,
            )
        ),
        row(
            *leaderboard.paging(w, page.number, page.more, InSeasons.PAGE),
            button(w.say("Give champions a role"), InSeasons.ROLE) if offer_role else None,
        ),
        colour=BRAND_COLOUR,
    )


@fitted
def season_board(w: Words, month: str, standing: Standing, back: int) -> Screen:
    w, board, page = leaderboard.among(w, standing), standing.board, standing.page
    own_rank = leaderboard.own_rank(w, standing) or w.say("You were not on this leaderboard.")
    options = leaderboard.board_options(w, board)
    return panel(
        text(
            f"### {w.say(TITLES[board])} · {_month(w, month)}",
            *leaderboard.page_lines(w, standing) or [leaderboard.nobody(w)],
        ),
        rule(),
        text(own_rank, leaderboard.own_line(w, standing), *leaderboard.small_print(w, standing)),
        row(select(InSeasons.PICK.id(month, back), w.say("Leaderboard"), options)),
        row(
            button(w.say("Back"), InSeasons.PAGE.id(back)),
            *leaderboard.paging(w, page.number, page.more, InSeasons.BOARD.id(month, back, board)),
        ),
        colour=BRAND_COLOUR,
    )


@fitted
def season_announcement(w: Words, season: Season, image: bytes | None = None) -> Screen:
    """The picture shows names too, so it is left out with them."""
    month = _month(w, season.month)
    files = [Attachment("champions.jpg", image)] if image and not w.nameless else []
    board = season.champions[0].board if season.champions else Board.WINS
    screen = panel(
        text(w.say("### 🏆 Crazy Eights champions · {month}", month=month), *_champions(w, season)),
        *(picture(it, w.say("The champions of {month}", month=month)) for it in files),
        text(
            _captions(w, season).key() if files else None,
            " ".join(["👏", *(f"<@{it}>" for it in season.honoured)]) if season.honoured else None,
            w.say("-# A new season has begun. `/eights play` opens a table."),
        ),
        row(
            button(w.say("This month"), OnBoard.PAGE.id(board, Period.MONTH, 0), Style.BLUE),
            button(w.say("Final leaderboards"), open_id(season)),
            button(w.say("All seasons"), InSeasons.PAGE.id(0)),
        ),
        colour=BRAND_COLOUR,
        attachments=files,
    )
    return replace(screen, pings=season.honoured)


def on_podium(w: Words, season: Season) -> tuple[str, list[Placed]]:
    """Return the picture's title, and its champions, each with what they won."""
    captions = _captions(w, season)
    placed = [
        Placed(1, captions.of(it.occupant), w.say(TITLES[it.board])) for it in _pictured(season)
    ]
    return _month(w, season.month), placed


def _pictured(season: Season) -> list[Champion]:
    """Return up to three people, each with the first of the boards that they won."""
    return [
        next(it for it in season.champions if it.occupant.user_id == user_id)
        for user_id in season.honoured[:3]
    ]


def _captions(w: Words, season: Season) -> Captions:
    return Captions(_among(w, season), [it.occupant for it in _pictured(season)])


def _among(w: Words, season: Season) -> Words:
    return w.among(
        it.occupant for it in season.champions if it.occupant.user_id and not it.unlisted
    )


def open_id(season: Season, back: int = 0) -> str:
    """Return the id of the button that opens the first of a season's boards with a champion."""
    board = season.champions[0].board if season.champions else Board.WINS
    return InSeasons.BOARD.id(season.month, back, board, 0)


def _month(w: Words, month: str) -> str:
    start = datetime.fromtimestamp(start_of(month), UTC)
    return w.capital(format_skeleton("yMMMM", start, locale=w.locale))


def _champions(w: Words, season: Season) -> list[str]:
    w, lines = _among(w, season), []
    for board in Board:
        if tied := [it for it in season.champions if it.board is board]:
            names = few(w, [f"**{_name(w, it)}**" for it in tied])
            score = leaderboard.short_score(w, board, tied[0].score)
            lines.append(f"{w.say(TITLES[board])}: {names} · {score}")
    return lines or [w.say("No champions this season.")]


def _name(w: Words, champion: Champion) -> str:
    return w.say("A hidden player") if champion.unlisted else w.name(champion.occupant)
