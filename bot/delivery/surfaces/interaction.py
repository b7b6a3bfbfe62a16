"""The interaction surface: where the bot has no user, everything goes through players' tokens."""

from contextlib import suppress

from bot.delivery.calls.errors import Draw, ErrorKind, Undelivered, call, raising_only_temporary
from bot.delivery.surfaces.surface import Surface
from bot.delivery.surfaces.token_pool import TokenPool
from bot.screens.kit.components import Screen, notice
from bot.screens.kit.words import Words

_REPOST_WITHIN = 5 * 60  # Of its token's end, while the old message can still be deleted.
_KEPT_FOR_RESULTS = 3  # Posts: a deal's result, and the next table or the match's result.


class InteractionSurface(Surface):
    """Follow-ups take no nonce, so a post that is tried again may appear twice."""

    needs_taps = True
    sees_chat = False

    def __init__(self, tokens: TokenPool, words: Words) -> None:
        self._tokens = tokens
        self.w = words

    @property
    def short_of_posts(self) -> bool:
        return self._tokens.posts_left <= _KEPT_FOR_RESULTS

    def should_repost(self, message_id: int) -> bool:
        return self._tokens.seconds_left(message_id) < _REPOST_WITHIN and not self.short_of_posts

    async def post(self, draw: Draw, nonce: str) -> int:
        """If Discord hides it from the others, each person who has tapped gets a copy."""
        return (await self._tokens.post(self.w, draw))[-1].id

    async def post_table(self, draw: Draw, nonce: str, replaces: int | None) -> int:
        """If it cannot be posted for all to see, edit the old message, or else say why not."""
        posted = []
        with raising_only_temporary():
            posted = await self._tokens.post(self.w, draw, skip_hidden=True)
        shown = next((message.id for message in posted if not message.hidden), None)
        if shown is None and replaces:
            with raising_only_temporary():
                await self._tokens.edit(replaces, self.w, draw)
                shown = replaces
        for hidden in (message for message in posted if message.hidden):
            with suppress(Undelivered):
                await call(hidden.delete() if shown else hidden.edit(_why_hidden(self.w)))
        if shown is None:
            raise Undelivered(ErrorKind.HIDDEN if posted else ErrorKind.NEEDS_A_TAP, "not shown")
        return shown

    async def edit(self, message_id: int, draw: Draw) -> None:
        await self._tokens.edit(message_id, self.w, draw)

    async def delete(self, message_id: int) -> None:
        """A message that no token reaches stays until it is tapped."""
        with raising_only_temporary():
            await self._tokens.delete(message_id)


def _why_hidden(w: Words) -> Screen:
    return notice(
        w.say(
            "Only you can see my messages here, so I cannot post the table. You need **Send "
            "Messages** and **Use External Apps** in this channel, or someone with **Manage "
            "Server** can add me to the server. `/eights quick` works without either."
        )
    )
