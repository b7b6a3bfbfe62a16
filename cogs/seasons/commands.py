"""`/seasons`."""

from typing import Annotated

import discord
from discord import app_commands
from pydantic import Field

from bot.delivery.calls.errors import Undelivered
from bot.delivery.calls.reply import Reply
from bot.scoring.boards import Board, Period
from bot.scoring.champions import start_of
from bot.screens.kit.languages import gettext_noop
from bot.screens.settings.roles import RoleFault, explain
from bot.seasons.keeper import SeasonKeeper
from bot.seasons.screens import InSeasons, season_board, season_list
from cogs.kit.access import role_manager, server_only
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.kit.double_taps import read_only
from cogs.scores.leaderboard import PageNumber, read_standing
from storage.scores import seasons

Month = Annotated[str, Field(pattern=r"^(19|2[0-9])[0-9]{2}-(0[1-9]|1[0-2])$")]


class Seasons(GameCog):
    def __init__(self, services: Services, keeper: SeasonKeeper) -> None:
        super().__init__(services)
        self.keeper = keeper

    @GameCog.listener()
    async def on_ready(self) -> None:
        self.keeper.servers_known()

    @GameCog.listener()
    async def on_season_channel_chosen(self, guild: discord.Guild) -> None:
        self.keeper.catch_up(guild)

    @app_commands.command(
        name="seasons", description=gettext_noop("Past months and their champions")
    )
    @server_only
    async def show_seasons(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.turn_page(reply, 0)

    @on_tap(InSeasons.PAGE)
    @read_only
    async def turn_page(self, reply: Reply, number: PageNumber) -> None:
        now = self.tables.sure_clock.now()
        await self.keeper.close_seasons(reply.community)
        async with self.costly(reply.user_id):
            page = await self.database.read(seasons.page, reply.community, number)
            if number and not page.seasons:
                page = await self.database.read(seasons.page, reply.community)
        may = reply.has_bot_user and reply.interaction.permissions.manage_roles
        await reply.update(lambda w: season_list(w, page, now, offer_role=may))

    @on_tap(InSeasons.ROLE)
    async def give_role(self, reply: Reply) -> None:
        w, guild = reply.w, role_manager(reply).guild
        try:
            role_id = await self.keeper.start_role(guild, reply.locale)
        except Undelivered:
            role_id = RoleFault.REFUSED
        if isinstance(role_id, RoleFault):
            raise Declined(explain(w, role_id))
        await reply.tell(
            w.say(
                "Each month's champions hold {role} until the next month ends. You can rename "
                "it. To stop, delete the role.",
                role=f"<@&{role_id}>",
            )
        )

    @on_tap(InSeasons.BOARD)
    @read_only
    async def open_board(
        self, reply: Reply, month: Month, back: PageNumber, board: Board, page: PageNumber
    ) -> None:
        async with self.costly(reply.user_id):
            standing = await read_standing(self, reply, board, Period.MONTH, start_of(month), page)
        await reply.update(lambda w: season_board(w, month, standing, back))

    @on_tap(InSeasons.PICK)
    async def pick_board(self, reply: Reply, month: Month, back: PageNumber, board: Board) -> None:
        await self.open_board(reply, month, back, board, 0)
