"""The one check that opening, joining, challenging, signing up and pinging all pass through."""

from bot.delivery.calls.reply import Reply
from bot.screens.kit.words import timestamp
from cogs.kit.base import Declined, Services
from storage.moderation import bans
from storage.scores import removals


async def check_may_play(services: Services, reply: Reply) -> None:
    """Raise `Declined` if this person is banned here. One who had left the server is back."""
    database, who = services.database, (reply.community, reply.user_id)
    if ban := await database.read(bans.find, *who, services.tables.clock()):
        raise Declined(
            reply.w.say(
                "A moderator has banned you from playing in this server until {date}.",
                date=timestamp(ban.until, "f"),
            )
            if ban.until
            else reply.w.say("A moderator has banned you from playing in this server.")
        )
    if await database.read(removals.has_departed, *who):
        await database.write(removals.note_return, *who)
