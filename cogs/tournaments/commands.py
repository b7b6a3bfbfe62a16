"""The `/tournament` commands."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.delivery.calls.reply import Reply
from bot.screens.kit.escaping import tidy
from bot.screens.kit.languages import gettext_noop
from bot.screens.setup.host_panel import length_options
from bot.tables.live import tables
from bot.tables.opening import rule_sets
from bot.tables.state.setup import Setup
from bot.tournaments import steps
from bot.tournaments.running import roles
from bot.tournaments.running.director import Director
from bot.tournaments.schedule import MOST_TURN_SECONDS
from bot.tournaments.screens import answers, calls
from bot.tournaments.screens.lines import LONGEST_NAME
from bot.tournaments.starts import UnclearStart, read_start
from bot.tournaments.state import MOST_ROUNDS, Format, Tournament
from bot.tournaments.steps import TournamentRefused, Why
from bot.tournaments.store import key_of
from cogs.kit.access import check_bot_is_member, check_permissions, server_only
from cogs.kit.base import Declined, GameCog, Services
from cogs.settings.channels import check_tables_allowed
from cogs.setup.suggestions import RULES_OPTION, RulesName, matching, rules_meant, suggest_rules
from cogs.setup.typed import length_meant, start_meant
from cogs.tournaments import buttons
from cogs.tournaments.buttons import check_organiser
from storage import servers
from storage import tournaments as stored


class TournamentCommands(GameCog):
    tournament = server_only(
        app_commands.Group(
            name="tournament", description=gettext_noop("Run or follow a tournament")
        )
    )

    def __init__(self, services: Services, director: Director) -> None:
        super().__init__(services)
        self._store = director.store

    @tournament.command(description=gettext_noop("Post a tournament's sign-up in this channel"))
    @app_commands.describe(
        name=gettext_noop("What the tournament is called"),
        starts=gettext_noop("Such as: in 30 minutes, Friday 8pm New York, or a Discord timestamp"),
        rules=RULES_OPTION,
        length=gettext_noop("How long each match lasts, such as 3 hands or 100 points"),
        format=gettext_noop("swiss: everyone plays every round. knockout: the best advance"),
        seats=gettext_noop("Players per table (default: 4)"),
        rounds=gettext_noop(
            "Rounds in a swiss tournament (default: depends on the number of players)"
        ),
    )
    @app_commands.choices(format=[Choice(name=it.value, value=it.value) for it in Format])
    async def create(
        self,
        interaction: discord.Interaction,
        name: Range[str, 1, LONGEST_NAME],
        starts: Range[str, 1, 80] | None = None,
        rules: RulesName | None = None,
        length: Range[str, 1, 40] | None = None,
        format: str = Format.SWISS.value,
        seats: Range[int, 2, 6] = 4,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            check_organiser(reply)
            check_permissions(reply)
            await check_tables_allowed(self.database, reply)
            if rounds and format == Format.KNOCKOUT:
                raise Declined(
                    reply.w.say("A knockout lasts until one table is left. Leave `rounds` out.")
                )
            now = self.tables.clock()
            try:
                starts_at = read_start(start_meant(reply.w, starts), now) if starts else None
            except UnclearStart as unclear:
                raise Declined(answers.ask_about(reply.w, unclear)) from None
            settings = await self.database.read(servers.settings, reply.community)
            tournament = Tournament(
                id=tables.new_id(),
                community=reply.community,
                channel_id=reply.channel_id,
                language=settings.language or str(interaction.guild_locale),
                name=tidy(name, LONGEST_NAME),
                setup=await self._setup(reply, rules, length),
                format=Format(format),
                seats=seats,
                swiss_rounds=rounds,
                starts_at=starts_at,
                since=now,
            )
            await self._store.create(tournament)
            await reply.tell(
                reply.w.say(
                    "The sign-up is open. To play yourself, tap **Sign up** too. `/tournament` "
                    "also lets you `pause`, `remove` a player and `cancel`."
                )
            )

    @create.autocomplete("rules")
    async def suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await suggest_rules(self.services, interaction, typed)

    @create.autocomplete("length")
    async def suggest_lengths(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return matching(length_options(self.delivery.context.words(interaction.locale)), typed)

    @tournament.command(description=gettext_noop("Show my place and my table"))
    async def standings(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            key = await self._here(reply) or await self._mine_or_latest(reply)
            await buttons.show_place(reply, await self._store.get(key))

    @tournament.command(description=gettext_noop("Pause before the next round, or resume"))
    async def pause(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            tournament = await self._to_manage(reply)
            await self._store.change(key_of(tournament), steps.pause, not tournament.paused)
            await reply.tell(
                reply.w.say("The tournament continues.")
                if tournament.paused
                else reply.w.say(
                    "No new round will begin until you tap **Resume** on the standings."
                )
            )

    @tournament.command(description=gettext_noop("Remove a player from the tournament"))
    @app_commands.describe(player=gettext_noop("Who to remove"))
    async def remove(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self.answering(interaction) as reply:
            key = key_of(await self._to_manage(reply))
            tournament = await self._store.change(key, steps.remove, player.id)
            await buttons.vacate_seat(self.services, reply, tournament, player.id)
            await reply.public(lambda w: calls.removal(w, player.id))

    @tournament.command(description=gettext_noop("Cancel this channel's tournament"))
    async def cancel(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            tournament = await self._to_manage(reply)
            if tournament.rounds:
                await reply.private(lambda w: answers.confirm_cancelling(w, tournament))
            else:
                await buttons.cancel(self._store, reply, key_of(tournament))

    @tournament.command(description=gettext_noop("Choose the role that each new champion gets"))
    @app_commands.describe(role=gettext_noop("A role with no permissions (default: no role)"))
    async def role(
        self, interaction: discord.Interaction, role: discord.Role | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            w = reply.w
            check_bot_is_member(reply)  # Only a member is told who has which roles.
            _check_may_choose(reply, role)
            await self.database.write(
                stored.choose_role, reply.community, role.id if role else None
            )
            if role is None:
                told = w.say("Champions get no role. Whoever has the old one keeps it.")
            elif roles.bot_can_give(role):
                told = w.say("Each new champion will get {role}.", role=role.mention)
            else:
                told = w.say(
                    "{role} is the champion's role, but I cannot give it until I have "
                    "**Manage Roles** and a role above it. Tournaments work without that.",
                    role=role.mention,
                )
            await reply.tell(told)

    async def _setup(self, reply: Reply, rules: str | None, length: str | None) -> Setup:
        setup = await rule_sets.load_default(self.database, reply.community)
        if rules:
            saved = await rule_sets.load(self.database, reply.community)
            name = await rules_meant(self.database, reply, rules)
            setup = rule_sets.named(saved, name).chosen_in(setup)
        if length:
            setup = replace(setup, rules=replace(setup.rules, length=length_meant(reply.w, length)))
        return replace(setup, turn_seconds=min(setup.turn_seconds, MOST_TURN_SECONDS))

    async def _here(self, reply: Reply) -> stored.Key | None:
        """Return the tournament of this channel, or of the channel that this thread is in."""
        live = await self.database.read(stored.by_channel, reply.community)
        channel = reply.interaction.channel
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else 0
        return live.get(reply.channel_id) or live.get(parent_id)

    async def _mine_or_latest(self, reply: Reply) -> stored.Key:
        mine = await self.database.read(stored.unclosed, reply.user_id)
        key = next((it for it in mine if it.community == reply.community), None)
        if key := key or await self.database.read(stored.latest, reply.community):
            return key
        raise TournamentRefused(Why.NO_TOURNAMENT)

    async def _to_manage(self, reply: Reply) -> Tournament:
        """Return this channel's tournament, since an organiser may have Manage Events only here."""
        check_organiser(reply)
        if key := await self._here(reply):
            return await self._store.get(key)
        if elsewhere := await self.database.read(stored.by_channel, reply.community):
            channels = reply.w.any_of(f"<#{channel_id}>" for channel_id in elsewhere)
            raise Declined(
                reply.w.say(
                    "This channel has no tournament. Try that in {channels}.", channels=channels
                )
            )
        raise TournamentRefused(Why.NO_TOURNAMENT)


def _check_may_choose(reply: Reply, role: discord.Role | None) -> None:
    """Keep anybody from handing out, through the bot, a role that they could not give directly."""
    member, w = reply.interaction.user, reply.w
    if not isinstance(member, discord.Member) or not member.guild_permissions.manage_roles:
        raise Declined(w.say("Choosing the champion's role needs **Manage Roles**."))
    if role is None:
        return
    below = member.id == member.guild.owner_id or role < member.top_role
    if role.is_default() or role.managed or not below:
        raise Declined(
            w.say("You could not give that role yourself. Choose one below your own highest role.")
        )
    if roles.carries_permissions(role):
        raise Declined(
            w.say(
                "That role has permissions, in the server or in a channel, and anyone can "
                "become champion. Choose a role that has none."
            )
        )
