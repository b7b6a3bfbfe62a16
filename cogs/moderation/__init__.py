"""`/eights-moderate`, and the `Moderate` button under a leaderboard."""

from bot.moderation.members import Members
from bot.moderation.recounter import Recounter
from cogs.kit.base import GameCog, Services
from cogs.moderation.boards import Boards
from cogs.moderation.commands import ModerationCommands
from cogs.moderation.players import Players
from cogs.moderation.records import Records
from cogs.moderation.repairs import Repairs


def plug_in(services: Services) -> list[GameCog]:
    context = services.delivery.context
    recounter = Recounter(context.database, context.awards, context.news)
    services.plug_in(recounter)
    services.plug_in(Members(context))
    tools = Players(services), Repairs(services, recounter), Records(services)
    return [Boards(services), *tools, ModerationCommands(services, *tools)]
