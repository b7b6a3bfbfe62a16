"""Which tournament a command means, since a channel may hold several."""

from collections.abc import Sequence

import discord
from discord.app_commands import Choice

from bot.community import Community
from bot.delivery.calls.reply import Reply
from bot.tournaments.refusals import TournamentRefused, Why
from bot.tournaments.state import Tournament
from bot.tournaments.store import Store
from cogs.kit.base import Declined


def check_organiser(reply: Reply) -> None:
    if not reply.interaction.permissions.manage_events:
        raise Declined(
            reply.w.say(
                "Only an organiser (**Manage Events**) can do that. Anyone can use `/tournament "
                "standings`."
            )
        )


def is_here(interaction: discord.Interaction, tournament: Tournament) -> bool:
    """Whether it is in the channel of a tap or command, or in the one that this thread is in."""
    channel = interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return tournament.channel_id in (interaction.channel_id, parent_id)


def nearest(reply: Reply, live: Sequence[Tournament]) -> list[Tournament]:
    """Return those whose own channel or table this is, or else those of the thread's channel."""

    def places(it: Tournament) -> set[int | None]:
        return {it.channel_id, *(game.channel_id for one in it.rounds for game in one.games)}

    here = [it for it in live if is_here(reply.interaction, it)]
    return [it for it in here if reply.channel_id in places(it)] or here


async def to_manage(
    store: Store, reply: Reply, which: str | None, *, playing: bool = False
) -> Tournament:
    """An organiser may have Manage Events only here. With `playing`, one in play comes first."""
    check_organiser(reply)
    w, live = reply.w, await store.live(reply.community)
    if not (found := nearest(reply, live)):
        if not live:
            raise TournamentRefused(Why.NO_TOURNAMENT)
        channels = w.any_of(dict.fromkeys(f"<#{it.channel_id}>" for it in live))
        raise Declined(
            w.say("This channel has no tournament. Try that in {channels}.", channels=channels)
        )
    if which:
        typed = which.strip().casefold()
        labels = _labels([it for it in live if is_here(reply.interaction, it)])
        found = [
            it
            for label, it in labels
            if typed in (str(it.id), label.casefold(), it.name.casefold())
        ]
    elif playing:
        found = [it for it in found if it.rounds] or found
    if len(found) != 1:
        raise Declined(
            w.say("Which of this channel's tournaments? Pick one in the command's `which` option.")
        )
    return found[0]


async def suggest(store: Store, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    live = await store.live(Community(interaction.guild_id)) if interaction.guild_id else []
    labels = _labels([it for it in live if is_here(interaction, it)])
    return [
        Choice(name=label, value=str(it.id))
        for label, it in labels
        if typed.strip().casefold() in label.casefold()
    ]


def _labels(here: Sequence[Tournament]) -> list[tuple[str, Tournament]]:
    """They are numbered in the order of their starts, since two may share a name."""
    return [(f"{number}. {it.name}", it) for number, it in enumerate(here, 1)]
