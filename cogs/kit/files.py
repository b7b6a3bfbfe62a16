"""Hands a player a file in private, or says why that cannot be done."""

from bot.delivery.calls.errors import Draw
from bot.delivery.calls.reply import Reply
from cogs.kit.base import Declined


def check_can_attach(reply: Reply) -> None:
    if not reply.interaction.app_permissions.attach_files:
        raise Declined(
            reply.w.say(
                "I need **Attach Files** here to send that. "
                "Ask a moderator to allow it, or try another channel."
            )
        )


async def send_file(reply: Reply, draw: Draw) -> None:
    """Send a screen that carries a file. Raises `Declined` if Discord will not take it."""
    check_can_attach(reply)
    if await reply.private(draw) is None:
        raise Declined(reply.w.say("Discord did not accept the file. Try again in a moment."))
