"""The daily deal's command and buttons."""

from bot.daily.dealer import Dealer
from cogs.daily.commands import Daily
from cogs.kit.base import GameCog, Services


def plug_in(services: Services) -> list[GameCog]:
    dealer = Dealer(services.delivery.context)
    services.plug_in(dealer)
    return [Daily(services, dealer)]
