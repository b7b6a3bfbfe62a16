"""Who may use a moderator's tools. A server can open the command to anyone, so each tap checks."""

from bot.community import is_server
from bot.delivery.calls.reply import Reply
from bot.scoring.moderating import By
from bot.scoring.results import Occupant
from cogs.kit.base import Declined, GameCog
from cogs.scores.leaderboard import may_moderate
from storage import names


def moderator(cog: GameCog, reply: Reply) -> By:
    """Return who acts and when, or raise `Declined` if they are no moderator."""
    if not (is_server(reply.community) and may_moderate(reply)):
        raise Declined(reply.w.say("Moderating needs **Manage Messages** or **Manage Server**."))
    return By(reply.user_id, cog.tables.clock())


def is_manager(reply: Reply) -> bool:
    return reply.interaction.permissions.manage_guild


def manager(cog: GameCog, reply: Reply) -> By:
    if not is_manager(reply):
        raise Declined(reply.w.say("Resetting scores, or undoing that, needs **Manage Server**."))
    return moderator(cog, reply)


async def player_of(cog: GameCog, reply: Reply, user_id: int) -> Occupant:
    name = await cog.database.read(names.get, reply.community, user_id)
    return Occupant(name or "", user_id, None)
