"""The `/eights` commands."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.computer.levels import Level
from bot.delivery.calls.reply import Reply
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.refusals import explain
from bot.screens.play.confirmations import KICKING
from bot.screens.play.unfinished_tables import InGames
from bot.screens.setup.host_panel import length_options
from bot.tables.opening import channels
from bot.tables.opening.lobbies import LobbyRequest
from bot.tables.opening.quick import games_of
from bot.tables.refusals import Refused, Why
from bot.tables.state.table import Table
from cogs.kit.access import check_access
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.play import actions
from cogs.play.finding_tables import show_games
from cogs.play.quick import bring_back, play_quick
from cogs.setup.challenges import send_challenge
from cogs.setup.opening import open_here, open_in_thread
from cogs.setup.suggestions import RULES_OPTION, RulesName, matching, rules_meant, suggest_rules
from cogs.setup.typed import length_meant
from storage.database import Database

_Text = app_commands.Range[str, 1, 40]
_LENGTH_OPTION = gettext_noop("How long the match lasts, such as 3 hands or 100 points")
_LEVELS = [app_commands.Choice(name=it.value, value=it.value) for it in Level]


async def _request(
    database: Database,
    reply: Reply,
    rules: str | None,
    length: str | None = None,
    level: str | None = None,
) -> LobbyRequest:
    return LobbyRequest(
        rules=rules and await rules_meant(database, reply, rules),
        length=length_meant(reply.w, length) if length else None,
        level=Level(level) if level else None,
    )


class Eights(GameCog):
    eights = app_commands.Group(name="eights", description=gettext_noop("Play Crazy Eights"))

    @eights.command(description=gettext_noop("Open a table in this channel"))
    @app_commands.describe(
        rules=RULES_OPTION,
        length=_LENGTH_OPTION,
        computers=gettext_noop("How many computer players to seat"),
        level=gettext_noop("How well the computers play"),
        deal=gettext_noop("The code of a finished hand, to play the same cards"),
        thread=gettext_noop("Open the table in a thread of its own"),
    )
    @app_commands.choices(level=_LEVELS)
    async def play(
        self,
        interaction: discord.Interaction,
        rules: RulesName | None = None,
        length: _Text | None = None,
        computers: app_commands.Range[int, 0, 15] = 0,
        level: str | None = None,
        deal: _Text | None = None,
        thread: bool = False,
    ) -> None:
        async with self.answering(interaction) as reply:
            request = await _request(self.database, reply, rules, length, level)
            request = replace(request, computers=computers, deal=deal)
            await (open_in_thread if thread else open_here)(self.services, reply, request)

    @eights.command(description=gettext_noop("Play one hand against a computer, in private"))
    @app_commands.describe(rules=RULES_OPTION, level=gettext_noop("How well the computer plays"))
    @app_commands.choices(level=_LEVELS)
    async def quick(
        self,
        interaction: discord.Interaction,
        rules: RulesName | None = None,
        level: str | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            request = await _request(self.database, reply, rules, level=level)
            await play_quick(self.services, reply, request)

    @eights.command(description=gettext_noop("Open a table with a seat kept for someone"))
    @app_commands.describe(
        player=gettext_noop("Who to challenge"), rules=RULES_OPTION, length=_LENGTH_OPTION
    )
    async def challenge(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        rules: RulesName | None = None,
        length: _Text | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            request = await _request(self.database, reply, rules, length)
            await send_challenge(self.services, reply, player, request)

    @eights.command(description=gettext_noop("List all my unfinished games"))
    async def games(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await show_games(self.services, reply, 0)

    @on_tap(InGames.PAGE)
    @read_only
    async def games_page(self, reply: Reply, page: int) -> None:
        await show_games(self.services, reply, page)

    @challenge.autocomplete("rules")
    @quick.autocomplete("rules")
    @play.autocomplete("rules")
    async def suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_rules(self.services, interaction, typed)

    @challenge.autocomplete("length")
    @play.autocomplete("length")
    async def suggest_lengths(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        w = self.delivery.context.words(interaction.locale)
        try:
            own = length_meant(w, typed)
        except Refused:
            own = None
        return matching(length_options(w, own), typed)

    @eights.command(description=gettext_noop("Show my hand again"))
    async def hand(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            table = await self._mine_or_here(reply)
            await check_access(reply, self.tables, table)
            await actions.give_hand(self.services, reply, table)

    @eights.command(
        name="table", description=gettext_noop("Show the table again, at the bottom of the chat")
    )
    async def bring_table(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            table = await self._mine_or_here(reply, here_first=True)
            await check_access(reply, self.tables, table)
            if not table.holds_channel:
                await actions.give_hand(self.services, reply, table)
            elif reply.user_id in table.present:
                await actions.show_own(self.services, reply, table, below=True)
            else:
                # Posting it again needlessly would move buttons that players are about to tap.
                if not self.delivery.at_the_bottom(table):
                    await self.delivery.move_to_bottom(table, reply)
                await reply.tell(reply.w.say("Here is the table."))

    @eights.command(description=gettext_noop("Leave the table; a computer takes my seat"))
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            table = await self._mine_or_here(reply)
            await (bring_back if table.mode.private else actions.leave)(self.services, reply, table)

    @eights.command(description=gettext_noop("Pause the match"))
    async def pause(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            table = await self._here(reply)
            await check_access(reply, self.tables, table)
            await actions.pause(self.services, reply, table)

    @eights.command(description=KICKING)
    @app_commands.describe(player=gettext_noop("Who to remove"))
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self.answering(interaction) as reply:
            await actions.kick(self.services, reply, await self._here(reply), player.id)

    @eights.command(description=gettext_noop("End the match, or close the lobby"))
    async def end(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            table = await self._mine_or_here(reply, here_first=reply.moderator)
            await (bring_back if table.mode.private else actions.end)(self.services, reply, table)

    async def _mine_or_here(self, reply: Reply, *, here_first: bool = False) -> Table:
        """Return the channel's table, if this person is at it or with `here_first`.

        Otherwise prefer one of theirs that is on hold here, and then their quick game.
        """
        here = await self.tables.in_channel(reply.channel_id)
        if here is None or not (here_first or reply.user_id in here.people):
            whose = reply.community, reply.user_id
            on_hold = await channels.on_hold_in(self.tables, reply.channel_id, *whose)
            if mine := on_hold or await games_of(self.database, self.tables, *whose):
                table = max(mine, key=lambda table: table.clock.touched_at)
                reply.table_id = table.id
                return table
        return await self._here(reply)

    async def _here(self, reply: Reply) -> Table:
        """Return the channel's table. Somebody whose match is elsewhere is shown the way."""
        if self.tables.id_in(reply.channel_id) is None and (
            theirs := await channels.latest_match_of(self.tables, reply.community, reply.user_id)
        ):
            way = reply.w.say(
                "Your table is in {place}. Tap **My hand** there.", place=f"<#{theirs.channel_id}>"
            )
            raise Declined(f"{explain(reply.w, Why.NO_TABLE)}\n{way}")
        return await self.services.table_here(reply)
