"""`/privacy`."""

from cogs.base import GameCog


class Privacy(GameCog):
    pass
