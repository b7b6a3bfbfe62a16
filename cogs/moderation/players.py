"""Banning and unbanning."""

from typing import Annotated

from pydantic import Field

from bot.delivery.calls.reply import Reply
from bot.moderation.screens.tools import (
    EVERYONE,
    LENGTHS,
    Tools,
    confirm_ban,
    menu_screen,
    player_screen,
)
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.moderation.access import is_manager, moderator, player_of
from storage.moderation import bans

UserId = Annotated[int, Field(gt=0)]
BanSeconds = Annotated[int, Field(le=max(LENGTHS))]


class Players(GameCog):
    @on_tap(Tools.PLAYER)
    @read_only
    async def show(self, reply: Reply, user_id: int) -> None:
        now = moderator(self, reply).at
        if user_id == EVERYONE:
            await reply.update(lambda w: menu_screen(w, manager=is_manager(reply)))
            return
        player = await player_of(self, reply, user_id)
        ban = await self.database.read(bans.find, reply.community, user_id, now)
        await reply.update(lambda w: player_screen(w, player, ban, manager=is_manager(reply)))

    @on_tap(Tools.ASK_BAN)
    @read_only
    async def ask_ban(self, reply: Reply, user_id: UserId) -> None:
        now = moderator(self, reply).at
        _check_not_self(reply, user_id)
        player = await player_of(self, reply, user_id)
        ban = await self.database.read(bans.find, reply.community, user_id, now)
        await reply.update(lambda w: confirm_ban(w, player, ban))

    @on_tap(Tools.BAN)
    async def ban(self, reply: Reply, user_id: UserId, seconds: BanSeconds) -> None:
        by = moderator(self, reply)
        _check_not_self(reply, user_id)
        await self.database.write(bans.ban, reply.community, by, user_id, seconds or None)
        await self.show(reply, user_id)

    @on_tap(Tools.UNBAN)
    async def unban(self, reply: Reply, user_id: UserId) -> None:
        by = moderator(self, reply)
        if not is_manager(reply):  # Or a moderator could lock out the only one above them.
            _check_not_self(reply, user_id)
        await self.database.write(bans.unban, reply.community, by, user_id)
        await self.show(reply, user_id)


def _check_not_self(reply: Reply, user_id: int) -> None:
    if user_id == reply.user_id:
        raise Declined(reply.w.say("Only another moderator can ban or unban you."))
