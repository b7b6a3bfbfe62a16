"""`/leaderboard` and `/stats`."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

import discord
from discord import app_commands
from pydantic import Field

from bot.delivery.add_ons import AddedBoard, Reader
from bot.delivery.calls.errors import Draw
from bot.delivery.calls.reply import Reply
from bot.delivery.painter import paint
from bot.scoring.boards import Board, Period, Span
from bot.scoring.results import Occupant
from bot.screens.kit.languages import gettext_noop
from bot.screens.pictures.subjects import rating_chart
from bot.screens.scores.leaderboard import Added, OnBoard, Standing, Unlisted, leaderboard
from bot.screens.scores.stats import stats_screen
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.kit.files import show_illustrated
from cogs.kit.rate_limits import Resource
from storage import people
from storage.scores import boards, removals, stats

PageNumber = Annotated[int, Field(le=1_000_000)]  # So that its offset fits the database.

_MOST_REREADS = 4  # Of a page from which people have just been taken off.
# The values of `Board` and `Period`, which are also their names among a command's choices.
_BOARDS = gettext_noop("rating"), gettext_noop("wins"), gettext_noop("points"), gettext_noop("solo")
_PERIODS = gettext_noop("week"), gettext_noop("month"), gettext_noop("all")


class Scores(GameCog):
    async def cog_load(self) -> None:
        """The add-ons have plugged in by now."""
        keys = *_BOARDS, *self.services.added_boards
        by = [app_commands.Choice(name=app_commands.locale_str(it), value=it) for it in keys]
        app_commands.choices(by=by)(self.show_board)

    @app_commands.command(name="leaderboard", description=gettext_noop("Show the leaderboard"))
    @app_commands.describe(
        by=gettext_noop("What to rank by"),
        period=gettext_noop("This week, this month or all time"),
    )
    @app_commands.choices(period=[app_commands.Choice(name=it, value=it) for it in _PERIODS])
    async def show_board(
        self, interaction: discord.Interaction, by: str | None = None, period: str | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            now = self.tables.clock()
            if added := self.services.added_boards.get(by or ""):
                draw = await added_page(self, reply, added, Span(period or Span.TODAY), 0, now)
            else:
                draw = await self._posted(reply, by, Period(period or Period.ALL), now)
            await self.services.answer_in_public(reply, draw)

    async def _posted(self, reply: Reply, by: str | None, period: Period, now: float) -> Draw:
        async with self.costly(reply.user_id):
            board = by or await self.database.read(boards.opening, reply.community, period, now)
            standing = await read_standing(self, reply, Board(board or Board.WINS), period, now)
        return lambda w: leaderboard(w, standing, now, _added(self))

    @on_tap(OnBoard.PAGE)
    @read_only
    async def turn_page(self, reply: Reply, board: Board, period: Period, page: PageNumber) -> None:
        async with self.costly(reply.user_id):
            standing = await read_standing(self, reply, board, period, self.tables.clock(), page)
        await reply.update(lambda w: leaderboard(w, standing, added=_added(self)))

    @on_tap(OnBoard.PERIOD)
    @read_only
    async def pick_period(self, reply: Reply, board: Board, period: Period) -> None:
        await self.turn_page(reply, board, period, 0)

    @on_tap(OnBoard.BOARD)
    async def pick_board(self, reply: Reply, period: Period, key: str) -> None:
        if isinstance(board := board_named(self, reply, key), Board):
            await self.turn_page(reply, board, period, 0)
        else:
            span = Span.TODAY if period is Period.ALL else Span(period)
            await reply.update(await added_page(self, reply, board, span))

    @on_tap(OnBoard.MINE)
    @read_only
    async def find_me(self, reply: Reply, board: Board, period: Period) -> None:
        async with self.costly(reply.user_id):
            own = await self.database.read(
                boards.rank, reply.community, board, period, self.tables.clock(), reply.user_id
            )
        await self.turn_page(reply, board, period, (own.rank - 1) // boards.PAGE_SIZE if own else 0)

    @app_commands.command(name="stats", description=gettext_noop("Show a player's stats"))
    @app_commands.describe(player=gettext_noop("Whose stats (default: mine)"))
    async def show_stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            user_id = player.id if player else reply.user_id
            async with self.costly(reply.user_id):
                await check_not_hidden(self, reply, user_id)
                found = await self.database.read(stats.of, reply.community, user_id, reply.user_id)
            if found is None:
                raise Declined(
                    reply.w.say("You have no scores here yet. `/eights play` opens a table.")
                    if user_id == reply.user_id
                    else reply.w.say("That player has no scores here yet.")
                )
            draw = partial(stats_screen, user_id=user_id, stats=found, chart=None)

            async def illustrate() -> Draw:
                async with self.costly(reply.user_id, Resource.PAINTER):
                    chart = await paint(rating_chart, found.rating_line, reply.w.say("Rated match"))
                return partial(draw, chart=chart)

            if found.rating_history:
                await show_illustrated(self.services, reply, draw, illustrate)
            else:
                await reply.private(draw)


async def read_standing(
    cog: GameCog, reply: Reply, board: Board, period: Period, at: float, number: int = 0
) -> Standing:
    """Read a page of the board for the period around `at`, and the reader's place on it."""
    read, which = cog.database.read, (reply.community, board, period, at)
    page = await read(boards.page, *which, number)
    if number and not page.lines:  # The button is from a longer board, such as last week's.
        page = await read(boards.page, *which)
    for _ in range(_MOST_REREADS):
        if not await _takes_off(cog, reply, (line.occupant for line in page.lines)):
            break
        page = await read(boards.page, *which, page.number)
    own = await read(boards.rank, *which, reply.user_id)
    unlisted = None if own else await _why_unlisted(cog, reply)
    return Standing(board, period, page, own, unlisted, may_moderate(reply))


def board_named(cog: GameCog, reply: Reply, key: str) -> Board | AddedBoard:
    if key in _BOARDS:
        return Board(key)
    if added := cog.services.added_boards.get(key):
        return added
    raise Declined(reply.w.say("That is not one of the choices. Pick from the list."))


async def added_page(
    cog: GameCog,
    reply: Reply,
    board: AddedBoard,
    span: Span,
    number: int = 0,
    posted_at: float | None = None,
) -> Draw:
    async with cog.costly(reply.user_id):
        reader = await reader_of(cog, reply, posted_at)
        for _ in range(_MOST_REREADS):
            draw, listing = await board.page(reader, span, number)
            if not await _takes_off(cog, reply, listing.people):
                break
    return draw


async def _takes_off(cog: GameCog, reply: Reply, listed: Iterable[Occupant]) -> bool:
    """Whether somebody on a page turned out not to belong there, as one who has left the server."""
    others = [it.user_id for it in listed if it.user_id and it.user_id != reply.user_id]
    return await cog.delivery.context.takes_off(reply.community, others)


async def reader_of(cog: GameCog, reply: Reply, posted_at: float | None = None) -> Reader:
    unlisted, moderator = await _why_unlisted(cog, reply), may_moderate(reply)
    return Reader(reply.community, reply.user_id, unlisted, moderator, _added(cog), posted_at)


def _added(cog: GameCog) -> Added:
    return {key: board.title for key, board in cog.services.added_boards.items()}


async def _why_unlisted(cog: GameCog, reply: Reply) -> Unlisted | None:
    if await cog.database.read(removals.is_taken_off, reply.community, reply.user_id):
        return Unlisted.TAKEN_OFF
    hidden = (await cog.database.read(people.preferences, reply.user_id)).hidden
    return Unlisted.HIDDEN if hidden else None


def may_moderate(reply: Reply) -> bool:
    return reply.moderator or reply.interaction.permissions.manage_guild


async def check_not_hidden(cog: GameCog, reply: Reply, user_id: int) -> None:
    """Raise `Declined` if this is somebody else, who has asked to be hidden."""
    if user_id != reply.user_id and (await cog.database.read(people.preferences, user_id)).hidden:
        raise Declined(reply.w.say("That player's stats and history are private."))
