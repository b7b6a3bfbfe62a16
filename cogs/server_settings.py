"""`/eights-settings`."""

from cogs.base import GameCog


class ServerSettings(GameCog):
    pass
