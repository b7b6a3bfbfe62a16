"""Reads every `custom_id`, as untrusted input, and calls the method that handles its action."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

import discord
from pydantic import TypeAdapter

from bot.delivery.calls.errors import Undelivered, call
from bot.delivery.calls.reply import Reply
from bot.screens.kit.actions import InHand, InQuick, Opens
from bot.screens.play.confirmations import InMore
from bot.screens.play.hand import BetweenHands
from bot.screens.play.notices import unknown_button
from cogs.kit.base import HANDLED_ACTIONS, GameCog, Services
from cogs.kit.double_taps import DoubleTaps
from cogs.kit.rate_limits import RateLimited

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_reader = cache(TypeAdapter[object])
_NUMBERS = range(2**63)  # What the database can hold.
# Only these ignore a double tap, since people page through other screens quickly.
_MOVES = {*InHand, *BetweenHands, *InMore, *InQuick, Opens.SOLO, "daily-play", "daily-share"}


@dataclass(frozen=True, slots=True)
class _Route:
    handler: Callable[..., Awaitable[None]]
    readers: tuple[TypeAdapter[object], ...]
    required: int
    repeats: bool  # Whether the last parameter takes any number of a select's values.

    @classmethod
    def to(cls, handler: Callable[..., Awaitable[None]]) -> "_Route":
        _reply, *parameters = inspect.signature(handler).parameters.values()
        readers = tuple(_reader(parameter.annotation) for parameter in parameters)
        repeats = any(it.kind is it.VAR_POSITIONAL for it in parameters)
        required = sum(it.default is it.empty for it in parameters) - repeats
        return cls(handler, readers, required, repeats)

    def read(self, written: str, values: list[str]) -> list[object]:
        """Raises `ValueError`. The id's last argument may itself hold colons."""
        readers = self.readers
        if self.repeats:
            readers = readers[:-1] + readers[-1:] * len(values)
        room = len(readers) - len(values)
        texts = (written[1:].split(":", max(room - 1, 0)) if written else []) + values
        if not self.required <= len(texts) <= len(readers):
            raise ValueError("wrong number of arguments")
        read = [it.validate_python(text) for it, text in zip(readers, texts, strict=False)]
        if any(type(value) is int and value not in _NUMBERS for value in read):
            raise ValueError("a number is out of range")
        return read


class Router(GameCog):
    def __init__(self, services: Services, cogs: Iterable[GameCog]) -> None:
        super().__init__(services)
        self._double_taps = DoubleTaps(services.settings.double_tap_seconds)
        self._routes: dict[str, _Route] = {}
        for cog in cogs:
            for name, function in inspect.getmembers(type(cog), inspect.isfunction):
                if action := HANDLED_ACTIONS.get(function):
                    if action in self._routes:
                        raise ValueError(f"two methods handle the action {action}")
                    self._routes[action] = _Route.to(getattr(cog, name))

    @GameCog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _TAPS and await admit(self.services, interaction):
            async with self.answering(interaction) as reply:
                await self._route(reply, dict(interaction.data or {}))

    async def _route(self, reply: Reply, data: dict[str, object]) -> None:
        custom_id, values = str(data.get("custom_id")), data.get("values")
        action = custom_id.partition(":")[0]
        try:
            route = self._routes[action]
            picked = [*map(str, values)] if isinstance(values, list) else []
            arguments = route.read(custom_id[len(action) :], picked)
        except (KeyError, ValueError):
            await self._lead_on(reply)
            return
        handler = partial(route.handler, reply, *arguments)
        if action in _MOVES:
            await self._double_taps.handle(reply.user_id, custom_id, handler)
        else:
            await handler()

    async def _lead_on(self, reply: Reply) -> None:
        """Answer a button that is made up, or that only an earlier release posted."""
        table_id = self.tables.id_in(reply.channel_id)
        await reply.private(lambda w: unknown_button(w, table_id))


async def admit(services: Services, interaction: discord.Interaction) -> bool:
    """Say whether to handle a tap or command at all. One that is turned away has been answered."""
    if interaction.channel_id is None:
        return False  # It belongs to no community.
    try:
        services.rate_limits.tapped(interaction.user.id)
    except RateLimited:
        if interaction.type is discord.InteractionType.autocomplete:
            with suppress(Undelivered):
                await call(interaction.response.autocomplete([]))  # It cannot carry a message.
        else:
            async with services.answering(interaction):
                raise
        return False
    return True
