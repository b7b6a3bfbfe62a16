"""`/seasons`, and the end of each month."""

from bot.seasons.keeper import SeasonKeeper
from cogs.kit.base import GameCog, Services
from cogs.seasons.commands import Seasons


def plug_in(services: Services) -> list[GameCog]:
    keeper = SeasonKeeper(services.delivery.context)
    services.plug_in(keeper)
    return [Seasons(services, keeper)]
