"""`Ping me`, `Find players`, and the buttons on a ping."""

import asyncio
from weakref import WeakValueDictionary

from bot.delivery.calls.errors import Undelivered
from bot.delivery.calls.reply import Reply
from bot.delivery.offers import Topic
from bot.home.pinger import Pinger
from bot.home.screens import pings
from bot.home.screens.pings import Pings
from bot.home.screens.post import play_button
from bot.screens.kit.words import timestamp
from bot.tables.refusals import Refused
from bot.tables.state.modes import Purpose
from bot.tables.state.table import Table
from bot.tables.steps import schedule, searching, seating
from bot.tables.views import TableView
from cogs.kit.access import check_access, check_bot_is_member, check_permissions
from cogs.kit.bans import check_may_play
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.play import actions
from storage import ping_list


class Finding(GameCog):
    def __init__(self, services: Services, pinger: Pinger) -> None:
        super().__init__(services)
        self._pinger = pinger
        self._searching: WeakValueDictionary[int, asyncio.Lock] = (
            WeakValueDictionary()
        )  # By server.

    @property
    def _topics(self) -> list[Topic]:
        cups = any(it.purpose is Purpose.TOURNAMENT for it in self.services.add_ons)
        return [*Topic] if cups else [Topic.GAMES]

    @on_tap(Pings.JOIN_LIST)
    async def join_list(self, reply: Reply) -> None:
        """Somebody who is on the list already is only shown their choices."""
        check_bot_is_member(reply)
        who = reply.community, reply.user_id
        if not await self.database.read(ping_list.topics, *who):
            await check_may_play(self.services, reply)
            await self.database.write(ping_list.join, *who, self._topics)
        await self._show(reply)

    @on_tap(Pings.TOPIC)
    async def choose(self, reply: Reply, topic: Topic, on: bool) -> None:
        check_bot_is_member(reply)
        change = ping_list.join if on else ping_list.leave
        await self.database.write(change, reply.community, reply.user_id, [topic])
        await self._show(reply)

    @on_tap(Pings.STOP)
    async def stop(self, reply: Reply) -> None:
        await self.database.write(ping_list.drop, reply.community, [reply.user_id])
        await self._show(reply)

    async def _show(self, reply: Reply) -> None:
        chosen = await self.database.read(ping_list.topics, reply.community, reply.user_id)
        offered = {topic.value: topic in chosen for topic in self._topics}
        await reply.update(lambda w: pings.own_pings(w, offered, ping_list.MOST_A_DAY))

    @on_tap(Pings.FIND)
    async def find(self, reply: Reply, table_id: int) -> None:
        table = await self.services.table(reply, table_id)
        check_permissions(reply)
        reply.skips_deferral = True
        await check_may_play(self.services, reply)
        searching.look_for_players(table, 0, reply.user_id)  # Refuse now, rather than after a wait.
        who = reply.channel_id, reply.user_id
        async with self._searching.setdefault(reply.community, asyncio.Lock()):
            now = self.tables.clock()
            if (at := await self.database.read(ping_list.next_search, *who, now)) > now:
                raise Declined(
                    reply.w.say(
                        "Players were pinged not long ago. You can look for more {when}.",
                        when=timestamp(at),
                    )
                )
            table = await self.tables.act(table_id, searching.look_for_players, reply.user_id)
            pinged = await self._ping(reply, table)
        await reply.private(lambda w: pings.searched(w, pinged, schedule.lobby_closes_at(table)))

    async def _ping(self, reply: Reply, table: Table) -> tuple[int, ...]:
        where = table.community, table.channel_id
        if not (audience := await self._pinger.audience(*where, Topic.GAMES, table.people)):
            return ()
        await self.database.write(ping_list.note_search, *where, reply.user_id, self.tables.clock())
        view, seeker = TableView.of(table), table.seats[seating.seat_of(table, reply.user_id)]
        try:
            await self.delivery.context.channel(*where, table.language).post(
                lambda w: pings.call_to_lobby(w, view, seeker, audience.user_ids),
                f"{reply.interaction.id:x}f",
            )
        except Undelivered:
            raise Declined(reply.w.say("Discord did not take my ping. Try again later.")) from None
        return audience.user_ids

    @on_tap(Pings.COME)
    async def come(self, reply: Reply, table_id: int) -> None:
        """Whoever answers a ping has come, even too late."""
        await self.database.write(ping_list.came, reply.community, [reply.user_id])
        try:
            table = await self.services.table(reply, table_id)
        except Refused:
            await reply.private(lambda w: pings.too_late(w, play_button(w)))
            return
        await check_access(reply, self.tables, table)
        await actions.join(self.services, reply, table)
