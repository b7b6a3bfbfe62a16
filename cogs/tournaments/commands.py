"""The `/tournament` commands."""

from collections.abc import Callable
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
from bot.tournaments import series, steps
from bot.tournaments.refusals import TournamentRefused, Why
from bot.tournaments.repeats import Repeat
from bot.tournaments.running.director import Director
from bot.tournaments.schedule import MOST_TURN_SECONDS
from bot.tournaments.screens import lines, questions
from bot.tournaments.screens.lines import LONGEST_NAME
from bot.tournaments.state import MOST_ROUNDS, Format, Tournament
from bot.tournaments.store import key_of
from bot.tournaments.typed_times import Readings
from cogs.kit.access import check_permissions, server_only
from cogs.kit.base import GameCog, Services
from cogs.settings.channels import check_tables_allowed
from cogs.setup.suggestions import RULES_OPTION, RulesName, matching, rules_meant, suggest_rules
from cogs.setup.typed import length_meant
from cogs.tournaments import buttons, choosing
from cogs.tournaments.choosing import check_organiser, to_manage
from cogs.tournaments.roles import choose_role, warn_of_role
from cogs.tournaments.times import LONGEST_START, start_meant, suggest_starts
from storage import servers

_OPTIONS = {
    "name": gettext_noop("What the tournament is called"),
    "starts": gettext_noop("Such as: in 30 minutes, Friday 8pm New York, or a Discord timestamp"),
    "rules": RULES_OPTION,
    "length": gettext_noop("How long each match lasts, such as 3 hands or 100 points"),
    "format": gettext_noop("swiss: everyone plays every round. knockout: the best advance"),
    "seats": gettext_noop("Players per table (default: 4)"),
    "rounds": gettext_noop(
        "Rounds in a swiss tournament (default: depends on the number of players)"
    ),
    "repeat": gettext_noop("Hold it again each week, or each month on the same date"),
}
_WHICH = gettext_noop("Which tournament, if this channel has several")
_Which = Range[str, 1, 100]
_FORMATS = [Choice(name=it.value, value=it.value) for it in Format]
_REPEATS = [Choice(name=it.value, value=it.value) for it in Repeat]
_NEVER = "never"


def _repeat(chosen: str | None) -> Repeat | None:
    return Repeat(chosen) if chosen and chosen != _NEVER else None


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
    @app_commands.describe(**_OPTIONS)
    @app_commands.choices(format=_FORMATS, repeat=_REPEATS)
    async def create(
        self,
        interaction: discord.Interaction,
        name: Range[str, 1, LONGEST_NAME],
        starts: Range[str, 1, LONGEST_START] | None = None,
        rules: RulesName | None = None,
        length: Range[str, 1, 40] | None = None,
        format: str = Format.SWISS.value,
        seats: Range[int, 2, 6] = 4,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        repeat: str | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            check_organiser(reply)
            check_permissions(reply)
            await check_tables_allowed(self.database, reply)
            now = self._store.clock()
            readings = await start_meant(self.services, reply, starts, now) if starts else None
            edit = await self._edit(reply, name, rules, length, format, seats, rounds)
            if readings and (typed_before := await self._unconfirmed(reply, name)):
                await self._change(reply, typed_before, edit, repeat or _NEVER, readings)
                return
            settings = await self.database.read(servers.settings, reply.community)
            at = readings.times[0] if readings else None
            unsure = readings if readings and not readings.certain else None
            tournament = Tournament(
                id=tables.new_id(),
                community=reply.community,
                channel_id=reply.channel_id,
                language=settings.language or str(interaction.guild_locale),
                organiser=reply.user_id,
                name=name,
                setup=await rule_sets.load_default(self.database, reply.community),
                starts_at=None if unsure else at,
                zone=(readings.sure_zone if readings else None) or settings.time_zone,
                since=now,
            )
            tournament = series.set_repeat(edit(tournament), now, _repeat(repeat))
            await self._store.create(tournament if unsure else steps.invite(tournament), at)
            if unsure:
                await reply.private(lambda w: questions.confirm_time(w, tournament, unsure))
            else:
                await reply.private(lambda w: questions.created(w, tournament))
            await warn_of_role(self.services, reply)

    @tournament.command(description=gettext_noop("Change this channel's tournament"))
    @app_commands.describe(**_OPTIONS, which=_WHICH)
    @app_commands.choices(format=_FORMATS, repeat=[*_REPEATS, Choice(name=_NEVER, value=_NEVER)])
    async def edit(
        self,
        interaction: discord.Interaction,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        starts: Range[str, 1, LONGEST_START] | None = None,
        rules: RulesName | None = None,
        length: Range[str, 1, 40] | None = None,
        format: str | None = None,
        seats: Range[int, 2, 6] | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        repeat: str | None = None,
        which: _Which | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            before, now = await to_manage(self._store, reply, which), self._store.clock()
            if starts and before.rounds:
                raise TournamentRefused(Why.STARTED)
            if not any((name, starts, rules, length, format, seats, rounds, repeat)):
                hint = reply.w.say("Add an option to the command, such as `starts` or `name`.")
                await reply.private(lambda w: questions.edited(w, before, hint))
                return
            readings = await start_meant(self.services, reply, starts, now) if starts else None
            edit = await self._edit(reply, name, rules, length, format, seats, rounds)
            await self._change(reply, before, edit, repeat, readings)

    @create.autocomplete("starts")
    @edit.autocomplete("starts")
    async def suggest_starts(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await suggest_starts(self.services, interaction, typed, self._store.clock())

    @create.autocomplete("rules")
    @edit.autocomplete("rules")
    async def suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await suggest_rules(self.services, interaction, typed)

    @create.autocomplete("length")
    @edit.autocomplete("length")
    async def suggest_lengths(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return matching(length_options(self.delivery.context.words(interaction.locale)), typed)

    @tournament.command(description=gettext_noop("Show my place and my table"))
    async def standings(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            live = await self._store.live(reply.community)
            found = choosing.nearest(reply, live) or live
            if not (found := found or await self._store.ended(reply.community, 0, 1)):
                raise TournamentRefused(Why.NO_TOURNAMENT)
            mine = min(found, key=lambda it: it.number_of(reply.user_id) is None)
            await buttons.show_place(reply, mine)

    @tournament.command(description=gettext_noop("Show past tournaments and their champions"))
    async def history(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await buttons.show_history(self._store, reply, 0)

    @tournament.command(description=gettext_noop("Pause before the next round"))
    @app_commands.describe(which=_WHICH)
    async def pause(self, interaction: discord.Interaction, which: _Which | None = None) -> None:
        async with self.answering(interaction) as reply:
            tournament = await to_manage(self._store, reply, which, playing=True)
            await self._store.change(key_of(tournament), steps.pause)
            await reply.tell(
                reply.w.say("No new round will begin until you tap **Resume** on the standings.")
            )

    @tournament.command(description=gettext_noop("Let a paused tournament go on"))
    @app_commands.describe(which=_WHICH)
    async def resume(self, interaction: discord.Interaction, which: _Which | None = None) -> None:
        async with self.answering(interaction) as reply:
            w, key = reply.w, key_of(await to_manage(self._store, reply, which, playing=True))
            later = lines.next_round(w, await self._store.change(key, steps.resume))
            await reply.tell(w.sentences(w.say("The tournament continues."), later))

    @tournament.command(description=gettext_noop("Remove a player from the tournament"))
    @app_commands.describe(player=gettext_noop("Who to remove"), which=_WHICH)
    async def remove(
        self, interaction: discord.Interaction, player: discord.User, which: _Which | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            tournament = await to_manage(self._store, reply, which, playing=True)
            steps.remove(tournament, 0, player.id)  # Refuse now, rather than after asking.
            await reply.private(lambda w: questions.confirm_removing(w, tournament, player.id))

    @tournament.command(description=gettext_noop("Cancel this channel's tournament"))
    @app_commands.describe(which=_WHICH)
    async def cancel(self, interaction: discord.Interaction, which: _Which | None = None) -> None:
        async with self.answering(interaction) as reply:
            tournament = await to_manage(self._store, reply, which)
            if tournament.repeat and (slot := series.next_slot(tournament, self._store.clock())):
                next_at = slot.time(tournament.repeat)
                await reply.private(lambda w: questions.skip_or_stop(w, tournament, next_at))
            elif tournament.rounds:
                await reply.private(lambda w: questions.confirm_cancelling(w, tournament))
            else:
                await buttons.cancel(self._store, reply, key_of(tournament))

    @edit.autocomplete("which")
    @pause.autocomplete("which")
    @resume.autocomplete("which")
    @remove.autocomplete("which")
    @cancel.autocomplete("which")
    async def suggest_which(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await choosing.suggest(self._store, interaction, typed)

    @tournament.command(description=gettext_noop("Choose the role that each new champion gets"))
    @app_commands.describe(role=gettext_noop("A role with no permissions (default: no role)"))
    async def role(
        self, interaction: discord.Interaction, role: discord.Role | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            await choose_role(self.services, reply, role)

    async def _unconfirmed(self, reply: Reply, name: str) -> Tournament | None:
        """Someone who is shown the wrong time types the command again, and means the same cup."""
        same = reply.channel_id, reply.user_id, tidy(name, LONGEST_NAME).casefold()
        for it in await self._store.live(reply.community):
            waiting = not (it.invited or it.starts_at or it.rounds)
            if waiting and (it.channel_id, it.organiser, it.name.casefold()) == same:
                return it
        return None

    async def _change(
        self,
        reply: Reply,
        before: Tournament,
        edit: Callable[[Tournament], Tournament],
        repeat: str | None,
        readings: Readings | None,
    ) -> None:
        after = await self._store.change(key_of(before), steps.edit, edit)
        if repeat:
            after = await self._store.change(key_of(after), series.set_repeat, _repeat(repeat))
        if readings and not readings.certain:
            await reply.private(lambda w: questions.confirm_time(w, after, readings))
            return
        if readings:
            after = await self._store.set_start(
                key_of(after), readings.times[0], readings.sure_zone
            )
        await buttons.show_edit(reply, after)

    async def _edit(
        self,
        reply: Reply,
        name: str | None,
        rules: str | None,
        length: str | None,
        format: str | None,
        seats: int | None,
        rounds: int | None,
    ) -> Callable[[Tournament], Tournament]:
        """Return what puts the options that were given into a tournament."""
        saved = await rule_sets.load(self.database, reply.community)
        meant = await rules_meant(self.database, reply, rules) if rules else None
        chosen = rule_sets.named(saved, meant) if meant else None
        lasting = length_meant(reply.w, length) if length else None

        def edited(it: Tournament) -> Tournament:
            setup = chosen.chosen_in(it.setup) if chosen else it.setup
            kind = Format(format or it.format)
            if rounds and kind is Format.KNOCKOUT:
                raise TournamentRefused(Why.ROUNDS_IN_KNOCKOUT)
            return replace(
                it,
                name=tidy(name, LONGEST_NAME) if name else it.name,
                setup=replace(
                    setup,
                    rules=replace(setup.rules, length=lasting or setup.rules.length),
                    turn_seconds=min(setup.turn_seconds, MOST_TURN_SECONDS),
                ),
                format=kind,
                seats=seats or it.seats,
                swiss_rounds=(rounds or it.swiss_rounds) if kind is Format.SWISS else None,
            )

        return edited
