"""Where a table is shown. The ids that a surface returns mean something only to that surface."""

from contextlib import suppress
from typing import Protocol

from bot.delivery.calls.errors import Draw, Undelivered
from bot.screens.kit.words import Words


class Surface(Protocol):
    """Calls raise `Undelivered`. A screen is drawn only as it is sent, so it is the newest."""

    w: Words
    needs_taps: bool = False  # Whether it can show nothing until a tap has lent it a token.
    sees_chat: bool = True  # Whether the bot hears of the messages below its own.

    @property
    def short_of_posts(self) -> bool:
        """Whether announcements must be left out, so that results can still be posted."""
        return False

    def should_repost(self, message_id: int) -> bool:
        """Whether a new message would be easier than this one to keep up to date."""

    async def post_table(self, draw: Draw, nonce: str, replaces: int | None) -> int:
        """Post a message that will often be edited. It may reuse the one that it replaces."""

    async def post(self, draw: Draw, nonce: str) -> int:
        """Return the message's id; later ones are greater. A retry has the same nonce."""

    async def edit(self, message_id: int, draw: Draw) -> None: ...

    async def delete(self, message_id: int) -> None:
        """Raises only if it is worth trying again."""

    async def discard(self, message_id: int) -> None:
        """Delete a message if that works at the first try."""
        with suppress(Undelivered):
            await self.delete(message_id)
