"""`/eights-moderate`, and the `Moderate` button under a leaderboard."""

from bot.moderation.add_on import Moderation
from cogs.kit.base import GameCog, Services
from cogs.moderation.boards import Boards
from cogs.moderation.commands import ModerationCommands
from cogs.moderation.players import Players
from cogs.moderation.records import Records
from cogs.moderation.repairs import Repairs


def plug_in(services: Services) -> list[GameCog]:
    moderation = Moderation(services.delivery.context)
    services.plug_in(moderation)
    tools = Players(services), Repairs(services, moderation.recounter), Records(services)
    return [Boards(services), *tools, ModerationCommands(services, *tools)]
