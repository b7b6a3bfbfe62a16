"""`/history` and replays."""

from cogs.base import GameCog


class History(GameCog):
    pass
