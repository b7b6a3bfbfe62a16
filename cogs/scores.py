"""`/leaderboard` and `/stats`."""

from cogs.base import GameCog


class Scores(GameCog):
    pass
