"""`/history` and replays. All of it is read from finished deals, in the server of the tap."""

from dataclasses import replace
from typing import Annotated, TypeVar

import discord
from discord import app_commands
from pydantic import Field

from bot.delivery.calls.errors import Draw
from bot.delivery.calls.reply import Reply
from bot.engine.records import read_record
from bot.engine.replay import replay
from bot.scoring.history import Deal, Match, Result
from bot.scoring.results import DealScore
from bot.screens.kit.actions import LooksBack
from bot.screens.kit.languages import gettext_noop
from bot.screens.play.deal_result import OnResult, deal_details
from bot.screens.scores.history import EVERYONE, InHistory, Listing, match_list, match_screen
from bot.screens.scores.replay import InReplay, Moment, record_file, replay_screen
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.kit.files import send_file
from cogs.scores.leaderboard import PageNumber, check_not_hidden, may_moderate
from storage import people
from storage.scores import history

DealNumber = Annotated[int, Field(lt=2**31)]  # What its column holds.
Finished = TypeVar("Finished", Match, Deal)
Score = TypeVar("Score", Result, DealScore)


class History(GameCog):
    @app_commands.command(
        name="history", description=gettext_noop("Finished matches, with replays")
    )
    @app_commands.describe(player=gettext_noop("Whose matches (default: mine)"))
    async def show_history(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            await self.turn_page(reply, player.id if player else await self._own_or_all(reply), 0)

    @on_tap(InHistory.PAGE)
    @read_only
    async def turn_page(self, reply: Reply, whose: int, number: PageNumber) -> None:
        async with self.costly(reply.user_id):
            await check_not_hidden(self, reply, whose)
            player = None if whose == EVERYONE else whose
            page = await self.database.read(history.page, reply.community, player, number)
            if number and not page.matches:
                page = await self.database.read(history.page, reply.community, player)
            matches = [await hide_names(self, reply, match) for match in page.matches]
        shown = replace(page, matches=tuple(matches))
        await reply.update(lambda w: match_list(w, shown, whose, reply.user_id))

    @on_tap(InHistory.MATCH)
    @read_only
    async def open_match(
        self, reply: Reply, match_id: int, whose: int, page: PageNumber, deals_page: int
    ) -> None:
        async with self.costly(reply.user_id):
            match = await finished_match(self, reply, match_id)
            hidden = await _hidden(self, reply, match.scores)
            deals = await self.database.read(history.sheet, reply.community, match_id)
        sheet = {number: _renamed(reply, scores, hidden) for number, scores in deals.items()}
        shown = replace(match, scores=_renamed(reply, match.scores, hidden))
        await reply.update(
            lambda w: match_screen(
                w, shown, sheet, Listing(whose, page), deals_page, moderator=may_moderate(reply)
            )
        )

    @on_tap(LooksBack.REPLAY)
    @read_only
    async def replay(self, reply: Reply, match_id: int, number: DealNumber, made: int = 0) -> None:
        """Open a new message, so that the result stays even if it is a private one."""
        await reply.private(await self._replay(reply, match_id, number, None, 0, made))

    @on_tap(OnResult.DETAILS)
    @read_only
    async def details(self, reply: Reply, match_id: int, number: DealNumber) -> None:
        async with self.costly(reply.user_id):
            deal = await hide_names(self, reply, await finished_deal(self, reply, match_id, number))
            end = replay(read_record(deal.record)).positions[-1]
        seat = None if deal.counts else _seat_to_share(deal, reply.user_id)  # It was a shared deal.
        await self.services.apply_words_only(reply)
        await reply.private(lambda w: deal_details(w, deal, end, seat))

    @on_tap(InHistory.LISTED_DEAL)
    async def pick_listed_deal(
        self, reply: Reply, match_id: int, whose: int, page: PageNumber, number: DealNumber
    ) -> None:
        await self.listed_jump(reply, match_id, number, whose, page, 0)

    @on_tap(InReplay.STEP)
    @read_only
    async def step(
        self,
        reply: Reply,
        match_id: int,
        number: DealNumber,
        made: int,
        _button: int,
        whose: int | None = None,
        page: PageNumber = 0,
    ) -> None:
        await self.listed_jump(reply, match_id, number, whose, page, made)

    @on_tap(InReplay.JUMP)
    async def jump(self, reply: Reply, match_id: int, number: DealNumber, made: int) -> None:
        await self.listed_jump(reply, match_id, number, None, 0, made)

    @on_tap(InReplay.LISTED_JUMP)
    async def listed_jump(
        self,
        reply: Reply,
        match_id: int,
        number: DealNumber,
        whose: int | None,
        page: PageNumber,
        made: int,
    ) -> None:
        await reply.update(await self._replay(reply, match_id, number, whose, page, made))

    async def _replay(
        self, reply: Reply, match_id: int, number: int, whose: int | None, page: int, made: int
    ) -> Draw:
        """`whose` is None for a replay that was not opened from a page of history."""
        async with self.costly(reply.user_id):
            deal = await finished_deal(self, reply, match_id, number)
            finished = await self.database.read(history.match, reply.community, match_id)
            moment = Moment.of(await hide_names(self, reply, deal), made)
        sat = _sat(reply, deal.scores)
        if whose is None:
            whose = reply.user_id if sat else EVERYONE
        back = Listing(whose, page) if finished else None
        seat = _seat_to_share(deal, whose)
        await self.services.apply_words_only(reply)
        return lambda w: replay_screen(w, moment, back, seat, reviewable=sat)

    @on_tap(InReplay.DOWNLOAD)
    async def download(self, reply: Reply, match_id: int, number: DealNumber) -> None:
        async with self.costly(reply.user_id):
            deal = await finished_deal(self, reply, match_id, number)
        await send_file(reply, lambda w: record_file(w, deal))

    async def _own_or_all(self, reply: Reply) -> int:
        """Somebody who has finished no match yet is shown the server's."""
        async with self.costly(reply.user_id):
            own = await self.database.read(history.page, reply.community, reply.user_id, 0, 1)
        return reply.user_id if own.matches else EVERYONE


async def hide_names(cog: GameCog, reply: Reply, it: Finished) -> Finished:
    return replace(it, scores=_renamed(reply, it.scores, await _hidden(cog, reply, it.scores)))


async def _hidden(cog: GameCog, reply: Reply, scores: tuple[Score, ...]) -> set[int]:
    """Return whom not to name: hidden people, unless the reader sat at their table."""
    if _sat(reply, scores):
        return set()
    return {
        user_id
        for user_id in (score.occupant.user_id for score in scores)
        if user_id and (await cog.database.read(people.preferences, user_id)).hidden
    }


async def finished_match(cog: GameCog, reply: Reply, match_id: int) -> Match:
    match = await cog.database.read(history.match, reply.community, match_id)
    if match is None:
        raise Declined(reply.w.say("I cannot find that finished match here."))
    return match


async def finished_deal(cog: GameCog, reply: Reply, match_id: int, number: int) -> Deal:
    deal = await cog.database.read(history.deal, reply.community, match_id, number)
    if deal is None and await cog.database.read(history.is_sealed, reply.community, match_id):
        raise Declined(reply.w.say("The daily deal stays secret until its day is over."))
    if deal is None:
        raise Declined(reply.w.say("I cannot find that finished hand here."))
    return deal


def _sat(reply: Reply, scores: tuple[Score, ...]) -> bool:
    return any(score.occupant.user_id == reply.user_id for score in scores)


def _seat_to_share(deal: Deal, user_id: int) -> int | None:
    """Return the person's seat, unless the bare code gives it: they played first, and alone."""
    ids = [score.occupant.user_id for score in deal.scores]
    alone = sum(score.occupant.level is None for score in deal.scores) == 1
    return ids.index(user_id) if user_id in ids and not (alone and deal.counts) else None


def _renamed(reply: Reply, scores: tuple[Score, ...], hidden: set[int]) -> tuple[Score, ...]:
    name = reply.w.say("A hidden player")
    return tuple(
        replace(score, occupant=replace(score.occupant, name=name))
        if score.occupant.user_id in hidden
        else score
        for score in scores
    )
