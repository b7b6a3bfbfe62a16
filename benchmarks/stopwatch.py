"""Counts the round trips and the CPU from a tap or a command until its answer shows."""

import asyncio
import ctypes
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil

from tests.loopback.channels import Channel, Interaction, Message, User
from tests.loopback.players import is_table, match_ended_by
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord

LATENCY = 0.1  # Seconds, on every call.
_IDLE_MS = 3  # Of CPU, in a little more than one call's time.
_PATIENCE = 600


@dataclass(frozen=True, slots=True, order=True)
class Timing:
    trips: int
    cpu: float  # In ms, with the workers'.
    all_trips: int  # Until the bot is idle again.
    all_cpu: float
    shown: str


class Stopwatch:
    """Trips are counted in calls that waited for one another, so a busy machine adds few.

    An answer is the first writing of each of these that a tap changes: the person's own message,
    the table, and a match's result. Failing those, it is any other message or the acknowledgement.
    """

    def __init__(self, discord: LoopbackDiscord, bot: BotProcess) -> None:
        self._discord, self._bot = discord, psutil.Process(bot.pid)
        self._cpu: dict[int, float] = {}  # By process, even one that has ended.

    async def settle(self) -> None:
        async with asyncio.timeout(_PATIENCE):
            while True:
                calls, cpu = len(self._discord.calls), self._cpu_ms()
                await asyncio.sleep(1.3 * LATENCY)
                quiet = len(self._discord.calls) == calls and self._cpu_ms() - cpu < _IDLE_MS
                if quiet and not self._running():
                    return

    async def time(
        self, channel: Channel, user: User, send: Callable[[], Interaction]
    ) -> tuple[Interaction, Timing]:
        first, began = len(self._discord.calls), self._cpu_ms()
        written: dict[str, tuple[int, float, str]] = {}

        def note(kind: str, text: str) -> None:
            if kind not in written:
                written[kind] = len(self._discord.calls), self._cpu_ms() - began, text

        def notice(message: Message) -> None:
            if message.exists and message.text and message.viewer in (None, user):
                note(_kind(message), message.text)

        channel.watchers.append(notice)
        interaction = send()
        assert await interaction.wait(_PATIENCE), f"no answer to {interaction.data}"
        bare = first, self._cpu_ms() - began, ""
        await self.settle()
        channel.watchers.remove(notice)
        other = written.pop("other", bare)
        index, cpu, shown = max(written.values(), default=other)
        times = [call.at for call in self._discord.calls[first:]]
        trips = _in_a_row(times[: index - first + 1])
        return interaction, Timing(trips, cpu, _in_a_row(times), self._cpu_ms() - began, shown)

    def _family(self) -> list[psutil.Process]:
        return [self._bot, *self._bot.children(recursive=True)]

    def _running(self) -> bool:
        """Whether any thread wants a core, which on a busy machine it may not be getting."""
        with suppress(psutil.NoSuchProcess):
            threads = (thread.id for it in self._family() for thread in it.threads())
            return any(psutil.Process(it).status() == psutil.STATUS_RUNNING for it in threads)
        return True

    def _cpu_ms(self) -> float:
        """psutil counts in hundredths of a second, which is too coarse."""
        clock = ctypes.c_int()
        for process in self._family():
            if not ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)):
                with suppress(OSError):
                    self._cpu[process.pid] = time.clock_gettime(clock.value) * 1000
        return sum(self._cpu.values())


def _kind(message: Message) -> str:
    if message.viewer:
        return "own"
    return "table" if is_table(message) else "result" if match_ended_by(message) else "other"


def _in_a_row(times: list[float]) -> int:
    """Return the most calls of which each came after the answer to the one before."""
    count, free_at = 0, 0.0
    for at in times:
        if at >= free_at:
            count, free_at = count + 1, at + LATENCY
    return count
