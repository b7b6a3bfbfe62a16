"""Hands a player a file or a picture in private, or says why that cannot be done."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.delivery.calls.errors import Draw
from bot.delivery.calls.reply import AT_ONCE, Reply
from cogs.kit.base import Declined, Services
from cogs.kit.rate_limits import RateLimited

T = TypeVar("T")

LARGEST_UPLOAD = 24 * 2**20  # Discord takes 25 MiB in one request, whatever it allows one file.


def upload_limit(reply: Reply) -> int:
    """Return the bytes that the files of one message may take."""
    return min(reply.interaction.filesize_limit, LARGEST_UPLOAD)


def check_can_attach(reply: Reply) -> None:
    if not reply.interaction.app_permissions.attach_files:
        raise Declined(
            reply.w.say(
                "I need **Attach Files** here to send that. "
                "Ask a moderator to allow it, or try another channel."
            )
        )


async def wait_for_export(reply: Reply, export: Awaitable[T]) -> T:
    """Say that it is coming, unless it is ready at once: a deferred tap shows no sign of that."""
    preparing = asyncio.ensure_future(export)
    await asyncio.wait([preparing], timeout=AT_ONCE)
    if not preparing.done():
        await reply.tell(reply.w.say("I am preparing your export. It will appear here."))
    return await preparing


async def send_file(reply: Reply, draw: Draw) -> None:
    """Send a screen that carries a file. Raises `Declined` if Discord will not take it."""
    check_can_attach(reply)
    if await reply.private(draw) is None:
        raise Declined(reply.w.say("Discord did not accept the file. Try again in a moment."))


async def show_illustrated(
    services: Services, reply: Reply, in_words: Draw, illustrate: Callable[[], Awaitable[Draw]]
) -> None:
    """Answer in words at once, and then add the pictures, if they are wanted and can be sent.

    Until then no button works, or the pictures could land on the screen that one had opened.
    """
    await services.apply_words_only(reply)
    if reply.w.words_only or not reply.interaction.app_permissions.attach_files:
        await reply.update(in_words)
    elif message := await reply.update(lambda w: in_words(w).disabled()):
        try:
            illustrated = await illustrate()
        except RateLimited:
            illustrated = in_words
        if not await reply.revise(message, illustrated):
            await reply.revise(message, in_words)
