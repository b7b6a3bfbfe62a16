"""The answer to one interaction: in time, once, and never a hand in public."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

import discord

from bot.community import community_of
from bot.delivery.calls import payloads
from bot.delivery.calls.drawing import Drawing, deliver
from bot.delivery.calls.errors import Draw, ErrorKind, Undelivered, call
from bot.delivery.calls.tokens import PrivateMessage, PublicMessage, Token
from bot.screens.kit.components import Form, Screen, notice
from bot.screens.kit.words import Words

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER = 2  # Discord waits three seconds.
AT_ONCE = 0.05  # Seconds. Of work that takes longer, people are told that it is under way.
_ALREADY_ANSWERED = 40060
_SMALL_UPLOAD = 10_000  # Bytes: no more than a large screen.


def holds(components: Iterable[discord.Component], custom_id: object) -> bool:
    return any(
        it.custom_id == custom_id
        if isinstance(it, discord.Button)
        else holds(getattr(it, "children", ()), custom_id)
        for it in components
    )


def _apology(w: Words) -> Screen:
    return notice(w.say("Sorry, something went wrong on my side. Please try again."))


class Reply:
    """Answering never raises: a tap has its effect even if Discord refuses the answer."""

    def __init__(self, interaction: discord.Interaction, words: Words) -> None:
        if interaction.channel_id is None:
            raise ValueError("only interactions in a channel can be answered")
        self.interaction = interaction
        self.w = words
        self.user_id = interaction.user.id
        self.community = community_of(interaction.guild_id, interaction.channel_id)
        self.channel_id = interaction.channel_id
        # Without a bot user, as in any DM, nothing can be sent here but through tokens.
        self.has_bot_user = interaction.client.get_guild(self.community) is not None
        self.token = Token(interaction, capped=not self.has_bot_user)
        self.table_id: int | None = None  # Once it is known. That table is lent the token.
        # A tap at a table is deferred, so that its token can edit the table. That costs a call.
        self.skips_deferral = False
        self.afterwards: Callable[[], Awaitable[None]] | None = None  # Run once answered.
        tapped = interaction.message
        self.tapped_id = tapped.id if tapped else None
        self.tapped_private = tapped is not None and tapped.flags.ephemeral
        custom_id = interaction.custom_id
        # Anyone can send any `custom_id`, so check this before acting on the public message.
        self.tapped_public_button = (
            tapped is not None and not self.tapped_private and holds(tapped.components, custom_id)
        )
        self.tapped_message: PublicMessage | None = None  # Once the token can edit it.
        # `interaction.response` would tie the two in a cycle, which only a full collection frees.
        self._response = discord.InteractionResponse(interaction)
        self._lock = asyncio.Lock()
        self._thinking = False
        self._thinking_in_public = False
        self._answered_tap = False  # In a way that `_response` does not know of.
        self._tried = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer_soon)

    @property
    def moderator(self) -> bool:
        return self.interaction.permissions.manage_messages

    @property
    def answered(self) -> bool:
        return self._response.is_done() or self._answered_tap

    @property
    def has_app(self) -> bool:
        """Whether this person is known to have the commands here. Anyone can tap a button."""
        it = self.interaction
        installed = it.is_user_integration() or it.is_guild_integration()
        return self.has_bot_user or installed or it.context.dm_channel

    @property
    def locale(self) -> str:
        """The language of what everyone here sees: the server's, or in a DM this person's."""
        return str(self.interaction.guild_locale or self.interaction.locale)

    @property
    def can_follow_up(self) -> bool:
        """Whether a follow-up would be a new message. It takes over any "thinking" one."""
        return self.answered and not self._thinking and not self._thinking_in_public

    async def tell(self, words: str) -> None:
        """Say something that only this person sees."""
        await self.private(lambda w: notice(words))

    async def private(self, draw: Draw) -> PrivateMessage | None:
        """Send a new private message. Return None if Discord did not take it."""
        return await self._show(draw, self._send_private)

    async def update(self, draw: Draw) -> PrivateMessage | None:
        """Replace the message that was tapped if it is private; else send a private one."""
        if not self.tapped_private:
            return await self.private(draw)
        tapped = PrivateMessage(self.token, self.tapped_id or 0, self.interaction)
        return await self.revise(tapped, draw)

    async def revise(self, message: PrivateMessage, draw: Draw) -> PrivateMessage | None:
        """Replace a private message of this answer, or send a new one if that has gone."""
        return await self._show(draw, partial(self._replace, message))

    async def public(self, draw: Draw) -> bool:
        """Answer for all to see, unless the answer is late and was deferred in private.

        Return False if Discord did not take it.
        """
        sent = await self._show(draw, self._send_public)
        if self._thinking_in_public:
            await self._answer(lambda: call(self._stop_thinking_in_public()))
        return bool(sent)

    async def post(self, screen: Screen) -> PublicMessage:
        """Post for a table's surface, as the answer if possible. Unlike the rest, it raises."""
        async with self._lock:
            if not (self.answered or self.tapped_private or self._at_table or screen.attachments):
                sent = await self._response.send_message(**payloads.new(screen))
                message_id, hidden = sent.message_id or 0, sent.is_ephemeral()
                return PublicMessage(self.token, message_id, self.interaction, hidden)
            await self._defer()
            if not self.can_follow_up:
                raise Undelivered(ErrorKind.NEEDS_A_TAP, "the answer was deferred in private")
            return await self.token.post(screen)

    async def form(self, form: Form) -> None:
        if self.answered:
            await self.tell(self.w.say("That took too long to open. Please tap it again."))
        else:
            await self._answer(lambda: call(self._response.send_modal(payloads.modal(form))))

    async def acknowledge(self) -> None:
        """Answer without showing anything, if there has been no answer yet."""
        await self._answer(lambda: call(self._defer()))

    async def finish(self) -> None:
        if not self._tried:
            await self.acknowledge()
        if self.afterwards:
            await self.afterwards()

    def _defer_soon(self) -> None:
        self._deferral = asyncio.create_task(self.acknowledge())

    async def _show(self, draw: Draw, send: Callable[[Screen], Awaitable[T]]) -> T | None:
        return await self._answer(lambda: deliver(self.w, Drawing.of(draw, _apology), send))

    async def _answer(self, attempt: Callable[[], Awaitable[T]]) -> T | None:
        self._timer.cancel()
        self._tried = True
        async with self._lock:
            for last in (False, True):
                try:
                    return await attempt()
                except Undelivered as failure:
                    if last or failure.kind is not ErrorKind.TEMPORARY:
                        log.warning("An answer at table %s was lost: %s", self.table_id, failure)
                        break
        return None

    async def _defer(self) -> None:
        if self.answered:
            return
        if self.tapped_id:
            await self._answer_tap(self._response.defer())
            if self._at_table:
                self.tapped_message = PublicMessage(self.token, self.tapped_id, self.interaction)
        else:
            await self._response.defer(ephemeral=True, thinking=True)
            self._thinking = True

    async def _answer_tap(self, answer: Awaitable[object]) -> bool:
        """Return False if a try that only seemed to fail has answered. The token is good anyway."""
        try:
            await answer
        except discord.HTTPException as error:
            self._answered_tap = error.code == _ALREADY_ANSWERED
            if not self._answered_tap:
                raise
            return False
        self._answered_tap = True
        return True

    @property
    def _at_table(self) -> bool:
        wanted = self.afterwards is not None or not self.skips_deferral
        return self.tapped_public_button and self.table_id is not None and wanted

    async def _defer_if_needed(self, screen: Screen) -> None:
        """An upload may outlast Discord's three seconds, and only a deferral can edit the table."""
        if screen.upload > _SMALL_UPLOAD or self._at_table:
            await self._defer()

    async def _stop_thinking_in_public(self) -> None:
        failed = notice(self.w.say("Discord did not accept the file. Try again in a moment."))
        await self.interaction.edit_original_response(**payloads.edit(failed))
        self._thinking_in_public = False

    async def _send_private(self, screen: Screen) -> PrivateMessage:
        if self._thinking_in_public:
            await self._stop_thinking_in_public()  # Or this screen would take its place.
        await self._defer_if_needed(screen)
        if self._thinking:
            message = await self.interaction.edit_original_response(**payloads.edit(screen))
            self._thinking = False
            return PrivateMessage(self.token, message.id, self.interaction)
        if self.answered:
            return await self.token.send(screen)
        sent = await self._response.send_message(**payloads.new(screen), ephemeral=True)
        return PrivateMessage(self.token, sent.message_id or 0, self.interaction)

    async def _replace(self, message: PrivateMessage, screen: Screen) -> PrivateMessage:
        await self._defer_if_needed(screen)
        try:
            if self.answered or not await self._answer_tap(
                self._response.edit_message(**payloads.edit(screen))
            ):
                await message.edit(screen)
        except discord.NotFound as error:
            if Undelivered.of(error).kind is not ErrorKind.MESSAGE_GONE:
                raise
            return await self._send_private(screen)
        return message

    async def _send_public(self, screen: Screen) -> bool:
        if screen.attachments and not self.answered and not self.tapped_id:
            await self._response.defer(thinking=True)
            self._thinking_in_public = True
        await self._defer_if_needed(screen)
        if self._thinking_in_public:
            await self.interaction.edit_original_response(**payloads.edit(screen))
            self._thinking_in_public = False
        elif self._thinking:
            await self._send_private(screen)
        elif self.answered:
            await self.token.post(screen)
        else:
            await self._response.send_message(**payloads.new(screen))
        return True
