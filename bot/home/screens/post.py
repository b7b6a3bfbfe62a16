"""The home post, the answer to whoever posts it, and the greeting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.home.screens.pings import ping_me_button
from bot.scoring.boards import Board, Line, Period
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    beside,
    button,
    panel,
    plain_text,
    row,
    rows,
    rule,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, MEDALS, Words, fitted
from bot.screens.scores import leaderboard
from bot.screens.settings.server_settings import InSettings
from bot.screens.setup.open_lobbies import open_lobbies
from bot.tables.views import TableView

LEADERS = 3
_LOBBIES = 2  # With more, the post would not fit a phone.


class AtHome(Action):
    PLAY = "home-play"
    QUICK = "home-quick"


@dataclass(frozen=True, slots=True)
class Home:
    board: Board
    leaders: Sequence[Line]
    lobbies: Sequence[TableView]
    sections: Sequence[Callable[[Words], Component]]  # These two are the add-ons'.
    buttons: Sequence[Callable[[Words], Component]]


def play_button(w: Words) -> Component:
    return button(w.say_as("button that opens a table", "Play"), AtHome.PLAY, Style.GREEN)


@fitted
def home_post(w: Words, home: Home) -> Screen:
    """It names no month and no day, so a server where nothing happens never needs an edit."""
    ways = [play_button(w), button(w.say("Quick game"), AtHome.QUICK)]
    month = leaderboard.OnBoard.PAGE.id(home.board, Period.MONTH, 0)
    return panel(
        text("## " + w.say("Crazy Eights"), *_leaders(w, home)),
        *open_lobbies(w, home.lobbies, _LOBBIES),
        *(section(w) for section in home.sections),
        rule(),
        *rows([*ways, *(it(w) for it in home.buttons)], 3),
        row(ping_me_button(w), button(w.say("Leaderboard"), month)),
        text(w.say("-# **Ping me** tells you when somebody here is looking for players.")),
        colour=BRAND_COLOUR,
    )


def posted(w: Words, *, may_pin: bool, announces: bool) -> Screen:
    kept = w.say(
        "The home post is up, and I will keep it current. To remove it, delete the message. To "
        "move it, type `/eights-home` in another channel."
    )
    champions = text(w.say("Monthly champions are not announced. Pick a channel to announce them."))
    return panel(
        text(kept, None if may_pin else w.say("-# Pin it yourself: I lack **Pin Messages** here.")),
        None if announces else beside(champions, button(w.say("Channels"), InSettings.CHANNELS)),
    )


def greeting(w: Words) -> Screen:
    words = w.say(
        "Hello! I deal Crazy Eights. Tap **Quick game** to try a hand in private. Someone with "
        "**Manage Server** can type `/eights-home` to give the game a home in a channel."
    )
    return plain_text(words, row(button(w.say("Quick game"), AtHome.QUICK, Style.BLUE)))


def _leaders(w: Words, home: Home) -> list[str]:
    if not home.leaders:
        return [w.say("Nobody leads this month yet. Tap **Play** to open a table.")]
    w = w.among(line.occupant for line in home.leaders)
    heading = f"{w.say(leaderboard.TITLES[home.board])} · {w.say('This month')}"
    return [
        f"**{heading}**",
        *(
            f"{MEDALS[it.rank]} {w.name(it.occupant)} · "
            + leaderboard.short_score(w, home.board, it.score(home.board))
            for it in home.leaders
        ),
    ]
