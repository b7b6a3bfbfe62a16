"""The ways into a new lobby, and what is offered when the channel already has a table."""

from dataclasses import dataclass, replace

import discord

from bot.computer.levels import Level
from bot.delivery.errors import Undelivered, call
from bot.delivery.reply import Reply
from bot.engine.shuffles import read_code
from bot.screens.kit.actions import Opens
from bot.screens.kit.components import button, notice
from bot.screens.setup.host_panel import length_value
from bot.screens.setup.lobby import busy_channel
from bot.tables import lobby, opening, seating, stops, tables
from bot.tables.opening import LobbyRequest
from bot.tables.refusals import Refused, Why
from bot.tables.state import PausedBy, Phase, Table
from bot.tables.views import TableView
from cogs.kit.access import check_permissions
from cogs.kit.base import Declined, on_tap
from cogs.play.table import AtTheTable


@dataclass(frozen=True, slots=True)
class _Written:
    """A request as a button's arguments. Its source is a letter, then a name, a code or an id."""

    length: str
    computers: int
    level: str
    source: str

    @classmethod
    def of(cls, request: LobbyRequest) -> "_Written":
        source = f"r{request.rules or ''}"
        if request.deal:
            source = f"d{read_code(request.deal)}"
        elif request.rematch:
            source = f"m{request.rematch}"
        length = length_value(request.length) if request.length else ""
        return cls(length, request.computers, request.level or "", source)

    def __str__(self) -> str:
        return f"{self.length}:{self.computers}:{self.level}:{self.source}"

    def request(self) -> LobbyRequest:
        kind, name = self.source[:1], self.source[1:]
        return LobbyRequest(
            rules=name if kind == "r" else None,
            length=opening.read_length(self.length) if self.length else None,
            computers=self.computers,
            level=next((level for level in Level if level == self.level), None),
            deal=name if kind == "d" else None,
            rematch=int(name[:18]) if kind == "m" and name.isdecimal() else None,
        )


class Opener(AtTheTable):
    async def open_here(self, reply: Reply, request: LobbyRequest, *, start: bool = False) -> None:
        check_permissions(reply)
        table = await self._lobby(reply, request)
        busy = await self.tables.in_channel(reply.channel_id)
        if busy is None:
            try:
                await self._open(reply, table, start=start)
                return
            except Refused:
                # Somebody else may have opened one in the same moment.
                if (busy := await self.tables.in_channel(reply.channel_id)) is None:
                    raise
        if request.rematch and busy.evening == table.evening and busy.phase is Phase.LOBBY:
            await self.seat(reply, busy)
        else:
            await self._offer(reply, busy, request)

    async def open_in_thread(self, reply: Reply, request: LobbyRequest) -> None:
        parent = _thread_parent(reply)
        if parent is None:
            raise Declined(reply.w.say("Threads cannot be opened here. Leave `thread` out."))
        check_permissions(reply, new_thread=True)
        table = await self._lobby(reply, request)
        try:
            thread = await call(
                parent.create_thread(name="Crazy Eights", type=discord.ChannelType.public_thread)
            )
        except Undelivered:
            raise Declined(
                reply.w.say("Discord would not let me open a thread. Try again, or play here.")
            ) from None
        await self.tables.open(replace(table, channel_id=thread.id))
        # This tap's token can post only in this channel, so the panel has to be asked for there.
        told = reply.w.say(
            "Your table is in {thread}. Tap **Join** there for the host's panel.",
            thread=thread.mention,
        )
        await reply.update(lambda w: notice(told))

    async def set_aside_for(self, reply: Reply) -> list[Table]:
        """Return the tables in this server that are set aside, and where this person has a seat."""
        return [
            table
            for table in await self.tables.in_guild(reply.guild_id)
            if table.paused_by(PausedBy.SET_ASIDE) and table.seat_of(reply.user_id) is not None
        ]

    async def _lobby(self, reply: Reply, request: LobbyRequest) -> Table:
        self.tables.check_room(reply.guild_id)
        return await opening.new_lobby(
            self.database,
            request,
            await self.person(reply),
            reply.guild_id,
            reply.channel_id,
            str(reply.interaction.guild_locale),
            self.tables.clock(),
        )

    async def _open(self, reply: Reply, table: Table, *, start: bool) -> None:
        if start:
            table = lobby.start(table, self.tables.clock(), reply.user_id, tables.new_secret())
        reply.table_id = table.id
        await self.tables.open(table)
        await self.show_below(reply, table)

    async def _offer(self, reply: Reply, busy: Table, request: LobbyRequest) -> None:
        w, written = reply.w, _Written.of(request)
        thread = button(w.say("Open a thread"), Opens.THREAD.id(written))
        aside = button(w.say("Set it aside"), Opens.SET_ASIDE.id(busy.id, written))
        others = [
            thread if _thread_parent(reply) else None,
            aside if stops.may_set_aside(busy, self.tables.clock(), reply.user_id) else None,
        ]
        view = TableView.of(busy)
        seated = reply.user_id in busy.present or busy.seat_of(reply.user_id) is not None
        joinable = reply.user_id not in busy.barred and not seating.no_room(busy, busy.deal_number)
        await reply.private(
            lambda w: busy_channel(w, view, joinable=joinable, seated=seated, others=others)
        )


class Opening(Opener):
    @on_tap(Opens.REMATCH)
    async def rematch(self, reply: Reply, match_id: int) -> None:
        await self.open_here(reply, LobbyRequest(rematch=match_id))

    @on_tap(Opens.DEAL)
    async def deal(self, reply: Reply, code: str) -> None:
        await self.open_here(reply, LobbyRequest(deal=code))

    @on_tap(Opens.SOLO)
    async def solo(self, reply: Reply) -> None:
        await self.open_here(reply, LobbyRequest(computers=1), start=True)

    @on_tap(Opens.THREAD)
    async def thread(
        self, reply: Reply, length: str, computers: int, level: str, source: str
    ) -> None:
        await self.open_in_thread(reply, _Written(length, computers, level, source).request())

    @on_tap(Opens.SET_ASIDE)
    async def set_aside(
        self, reply: Reply, table_id: int, length: str, computers: int, level: str, source: str
    ) -> None:
        request = _Written(length, computers, level, source).request()
        busy = await self.tables.in_channel(reply.channel_id)
        if busy and busy.id == table_id:
            mine = busy.seat_of(reply.user_id) is not None
            if mine and len(await self.set_aside_for(reply)) >= stops.MOST_SET_ASIDE:
                raise Refused(Why.TOO_MANY_SET_ASIDE)
            await self.tables.change(table_id, stops.set_aside, reply.user_id)
        await self.open_here(reply, request)


def _thread_parent(reply: Reply) -> discord.TextChannel | None:
    channel = reply.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) and not parent.is_news() else None
