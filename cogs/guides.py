"""`/rules` and `/help`."""

from cogs.base import GameCog


class Guides(GameCog):
    pass
