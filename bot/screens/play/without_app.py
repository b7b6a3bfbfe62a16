"""Buttons for what a player who has not installed the app cannot reach by a command."""

from bot.scoring.boards import Board, Period
from bot.screens.kit.components import Component, button, row
from bot.screens.kit.words import Words
from bot.screens.scores.leaderboard import OnBoard
from bot.screens.settings.preferences import Prefers
from bot.screens.settings.privacy import OwnData
from bot.tables.state.table import TableFacts


def commands_row(w: Words, table: TableFacts) -> Component | None:
    if table.origin.has_bot_user:
        return None
    return row(
        button(w.say("Scores"), OnBoard.PAGE.id(Board.WINS, Period.ALL, 0)),
        button(w.say("Preferences"), Prefers.HOME.id()),
        button(w.say("Privacy"), OwnData.HOME.id()),
    )
