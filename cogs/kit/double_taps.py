"""Ignores the second half of a double tap, which lands on whatever the first put there."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import discord

from cogs.kit.base import Handler

READ_ONLY: set[object] = set()


def read_only(handler: Handler) -> Handler:
    """Mark an `on_tap` method that changes nothing, so that people can page as fast as they tap."""
    READ_ONLY.add(handler)
    return handler


@dataclass(slots=True, eq=False)
class Tap:
    """One that is still being shown, or was a moment ago."""

    interaction: discord.Interaction
    answered_at: float | None = None  # By the event loop's clock.


class DoubleTaps:
    """An ignored tap does not prolong the wait, and other people's taps start none."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._recent: dict[int, list[Tap]] = {}  # By person.

    def is_double(self, second: discord.Interaction) -> bool:
        return any(self._doubles(first, second) for first in self._recent.get(second.user.id, ()))

    @contextmanager
    def showing(self, interaction: discord.Interaction) -> Iterator[Tap]:
        """Remember a tap until a moment after the block, in which all that it causes is shown."""
        tap = Tap(interaction)
        if not self._seconds:
            yield tap
            return
        self._recent.setdefault(interaction.user.id, []).append(tap)
        try:
            yield tap
        finally:
            asyncio.get_running_loop().call_later(self._seconds, self._forget, tap)

    def _doubles(self, first: Tap, second: discord.Interaction) -> bool:
        if first.answered_at is None:
            # The buttons have not moved yet, so a tap on another one is deliberate.
            if second.custom_id == first.interaction.custom_id:
                return True
        elif asyncio.get_running_loop().time() - first.answered_at < self._seconds:
            return True
        # A table, a hand or a result may come before the answer, or long after it.
        if second.message is None:
            return False
        written = second.message.edited_at or second.message.created_at
        age = (second.created_at - written).total_seconds()
        return written > first.interaction.created_at and age < self._seconds

    def _forget(self, tap: Tap) -> None:
        user_id = tap.interaction.user.id
        self._recent[user_id].remove(tap)
        if not self._recent[user_id]:
            del self._recent[user_id]
