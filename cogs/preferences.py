"""`/preferences`."""

from cogs.base import GameCog


class Preferences(GameCog):
    pass
