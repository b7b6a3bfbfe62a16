"""Voiding matches, resetting scores, and undoing either."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import ceil
from typing import Annotated

from pydantic import Field

from bot.delivery.calls.reply import Reply
from bot.moderation.preview import preview
from bot.moderation.recounter import Recounter
from bot.moderation.screens import voiding
from bot.moderation.screens.log import repaired
from bot.moderation.screens.tools import EVERYONE, Tools, confirm_reset
from bot.scoring.moderating import RESETS, VOIDS, OneMatch, PlayersMatches, Selection, Voidable
from bot.scoring.results import Occupant
from bot.screens.kit.components import Screen, notice
from bot.screens.kit.words import Words
from bot.screens.scores.history import InHistory
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.kit.double_taps import read_only
from cogs.moderation.access import manager, moderator, player_of
from cogs.moderation.players import UserId
from cogs.scores.history import finished_match, hide_names
from cogs.scores.leaderboard import PageNumber
from storage.moderation import log, recounts, repairs
from storage.scores import history

EntryNumber = Annotated[int, Field(lt=2**31)]  # What its column holds.
Time = Annotated[int, Field(lt=2**37)]  # Seconds, up to a date that can still be written.


class Repairs(GameCog):
    def __init__(self, services: Services, recounter: Recounter) -> None:
        super().__init__(services)
        self._recounter = recounter

    @on_tap(Tools.MATCHES)
    @read_only
    async def list_matches(self, reply: Reply, number: PageNumber) -> None:
        moderator(self, reply)
        async with self.costly(reply.user_id):
            page = await self.database.read(history.page, reply.community, None, number)
            matches = [await hide_names(self, reply, match) for match in page.matches]
        shown = replace(page, matches=tuple(matches))
        await reply.update(lambda w: voiding.matches_to_void(w, shown))

    @on_tap(InHistory.VOID)
    @read_only
    async def ask_void_match(self, reply: Reply, match_id: int) -> None:
        moderator(self, reply)
        async with self.costly(reply.user_id):
            match = await hide_names(self, reply, await finished_match(self, reply, match_id))
            chosen = _some(reply, await self._voidable(reply, OneMatch(match_id)))
        await self._ask(reply, chosen, None, lambda w, it: voiding.confirm_match(w, match, it))

    @on_tap(Tools.ASK_VOID)
    @read_only
    async def ask_void(self, reply: Reply, user_id: UserId, since: Time) -> None:
        asked = PlayersMatches(user_id, since, ceil(moderator(self, reply).at))
        async with self.costly(reply.user_id):
            player = await player_of(self, reply, user_id)
            chosen = await self._voidable(reply, asked)
        await self._ask(
            reply, chosen, user_id, lambda w, it: voiding.confirm_matches(w, player, asked, it)
        )

    @on_tap(Tools.VOID_MATCH)
    async def void_match(self, reply: Reply, match_id: int) -> None:
        await self._void(reply, OneMatch(match_id))

    @on_tap(Tools.VOID)
    async def void(self, reply: Reply, user_id: UserId, since: Time, until: Time) -> None:
        await self._void(reply, PlayersMatches(user_id, since, until))

    @on_tap(Tools.ASK_RESET)
    @read_only
    async def ask_reset(self, reply: Reply, user_id: int) -> None:
        player, now = await self._to_reset(reply, user_id), int(self.tables.clock())
        await reply.update(lambda w: confirm_reset(w, player, now))

    @on_tap(Tools.RESET)
    async def reset(self, reply: Reply, user_id: int, asked_at: Time) -> None:
        await self._to_reset(reply, user_id)
        by = manager(self, reply)
        with _one_at_a_time(reply):
            number = await self.database.write(
                repairs.reset, reply.community, by, user_id or None, asked_at
            )
        await self._report(reply, number)

    @on_tap(Tools.UNDO)
    async def undo(self, reply: Reply, number: EntryNumber) -> None:
        by = moderator(self, reply)
        entry = await self.database.read(log.entry, reply.community, number)
        if entry and entry.deed in RESETS:
            manager(self, reply)
        with _one_at_a_time(reply):
            if not await self.database.write(repairs.undo, reply.community, by, number):
                raise Declined(reply.w.say("There is nothing left to undo."))
        await self._report(reply, number)

    async def _to_reset(self, reply: Reply, user_id: int) -> Occupant | None:
        manager(self, reply)
        player = None if user_id == EVERYONE else await player_of(self, reply, user_id)
        if player and not player.name:
            raise Declined(reply.w.say("That player has no scores here yet."))
        return player

    async def _voidable(self, reply: Reply, selection: Selection) -> Voidable:
        with _one_at_a_time(reply):
            await self.database.read(recounts.check_idle, reply.community)
        return await self.database.read(repairs.voidable, reply.community, reply.user_id, selection)

    async def _ask(
        self,
        reply: Reply,
        chosen: Voidable,
        first: int | None,
        question: Callable[[Words, voiding.Preview], Screen],
    ) -> None:
        """Every later match is rated again for the question, which can take many seconds."""
        message = await reply.update(lambda w: notice(w.say("Working out what would change…")))
        if message:
            async with self.costly(reply.user_id):
                changes = await preview(self.database, reply.community, chosen, first)
            await reply.revise(message, lambda w: question(w, changes))

    async def _void(self, reply: Reply, selection: Selection) -> None:
        by = moderator(self, reply)
        async with self.costly(reply.user_id):
            chosen = _some(reply, await self._voidable(reply, selection))
        with _one_at_a_time(reply):
            number = await self.database.write(repairs.void, reply.community, by, selection, chosen)
        await self._report(reply, number)

    async def _report(self, reply: Reply, number: int) -> None:
        """Say what was done and, once the recount is over, that the scores are up to date."""
        recount = self._recounter.recount(reply.community)
        if entry := await self.database.read(log.entry, reply.community, number):
            if entry.undone or entry.deed in VOIDS:  # A reset needs none.
                await reply.update(lambda w: repaired(w, entry, counting=True))
                await asyncio.shield(recount)
            await reply.update(lambda w: repaired(w, entry, counting=False))


def _some(reply: Reply, chosen: Voidable) -> Voidable:
    if chosen.ids:
        return chosen
    raise Declined(
        reply.w.say("You cannot void a match that you lost. Another moderator can.")
        if chosen.own_losses
        else reply.w.say("That is voided already, or never counted.")
    )


@contextmanager
def _one_at_a_time(reply: Reply) -> Iterator[None]:
    try:
        yield
    except recounts.Recounting:
        raise Declined(
            reply.w.say("I am still counting the scores after the last change. Try again shortly.")
        ) from None
