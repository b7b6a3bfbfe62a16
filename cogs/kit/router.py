"""Reads every `custom_id`, as untrusted input, and calls the method that handles its action."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import discord
from pydantic import TypeAdapter

from bot.delivery.calls.errors import Undelivered, call
from bot.delivery.calls.reply import Reply
from bot.screens.play.notices import unknown_button
from cogs.kit.base import HANDLED_ACTIONS, GameCog, Services
from cogs.kit.blocks import Blocked
from cogs.kit.double_taps import READ_ONLY, DoubleTaps
from cogs.kit.rate_limits import RateLimited

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_reader = cache(TypeAdapter[object])
_NUMBERS = range(2**63)  # What the database can hold.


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
        self._read_only: set[str] = set()
        for cog in cogs:
            for name, function in inspect.getmembers(type(cog), inspect.isfunction):
                if action := HANDLED_ACTIONS.get(function):
                    if action in self._routes:
                        raise ValueError(f"two methods handle the action {action}")
                    self._routes[action] = _Route.to(getattr(cog, name))
                    if function in READ_ONLY:
                        self._read_only.add(action)

    @GameCog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _TAPS or not await admit(self.services, interaction):
            return
        if self._is_guarded(interaction) and self._double_taps.is_double(interaction):
            async with self.answering(interaction):
                return
        with self._double_taps.showing(interaction) as tap:
            async with self.answering(interaction) as reply:
                await self._route(reply, dict(interaction.data or {}))
            tap.answered_at = asyncio.get_running_loop().time()
            await self.delivery.shown(reply)

    def _is_guarded(self, interaction: discord.Interaction) -> bool:
        """Any button that may change something is. A select or a form takes two taps anyway."""
        kind = dict(interaction.data or {}).get("component_type")
        action = str(interaction.custom_id).partition(":")[0]
        return kind == discord.ComponentType.button.value and action not in self._read_only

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
        await route.handler(reply, *arguments)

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
        services.blocks.check(interaction)
    except (RateLimited, Blocked):
        if interaction.type is discord.InteractionType.autocomplete:
            with suppress(Undelivered):
                await call(interaction.response.autocomplete([]))  # It cannot carry a message.
        else:
            async with services.answering(interaction):
                raise
        return False
    return True
