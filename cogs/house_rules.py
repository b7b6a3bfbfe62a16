"""House rules in the lobby."""

from cogs.base import GameCog


class HouseRules(GameCog):
    pass
