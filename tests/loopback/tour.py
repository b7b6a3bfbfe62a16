"""A game night on which a real bot process makes every kind of request that it knows."""

import asyncio
import sqlite3
from contextlib import closing

from bot.screens.pictures.names import EMOJIS
from tests.loopback.channels import User
from tests.loopback.nights import NO_PAUSES, mixed_parties, party_without_bot, playing
from tests.loopback.players import Party, is_table
from tests.loopback.process import BotProcess, until
from tests.loopback.rest import Rest
from tests.loopback.server import LoopbackDiscord

_MANAGE_SERVER = 1 << 5
_HUMAN_PACE = 0.11  # Seconds between taps, which keeps under the bot's limit.
_NOT_MADE = {"gateway"}  # discord.py asks only when it has to choose the number of shards.


class Visitor:
    """Somebody who waits for each answer before going on."""

    def __init__(self, discord, channel, user):
        self.discord, self.channel, self.user = discord, channel, user

    async def slash(self, command, **options):
        return await self.answered(self.discord.slash(self.user, self.channel, command, **options))

    async def use_menu(self, name, person):
        return await self.answered(self.discord.use_menu(self.user, self.channel, name, person))

    async def showing(self, wanted, seconds=10):
        """Wait for a message, and return the newest of its kind."""
        try:
            return await until(lambda: next(filter(wanted, self._seen()), None), seconds)
        except TimeoutError:
            newest = next(self._seen())
            raise AssertionError(f"Stuck at {newest.text!r} {[*newest.buttons]}") from None

    def _seen(self):
        return self.channel.seen_by(self.user)

    async def tap(self, label):
        message = await self.showing(lambda it: it.button(label))
        return await self.answered(self.discord.tap(self.user, message, message.button(label)))

    async def pick(self, value):
        def offering(message):
            offers = ((id, it.get("options", ())) for id, it in message.selects.items())
            return next((id for id, each in offers if value in [it["value"] for it in each]), None)

        message = await self.showing(offering)
        return await self.answered(self.discord.tap(self.user, message, offering(message), value))

    async def pick_channel(self, custom_id):
        """Pick the one that they are in."""
        message = await self.showing(lambda it: custom_id in it.selects)
        await self.answered(self.discord.tap(self.user, message, custom_id, str(self.channel.id)))

    async def fill_in(self, label, **entries):
        await self.answered(self.discord.submit(await self.tap(label), **entries))

    async def answered(self, interaction):
        assert await interaction.wait(), f"no answer to {interaction.data}"
        await asyncio.sleep(_HUMAN_PACE)
        return interaction


async def night_of_everything(folder, tables, length):
    """Return the requests of a first start, of matches, and of a visit to every kind of screen."""
    async with LoopbackDiscord() as discord:
        discord.requests = []
        parties = mixed_parties(discord, tables, length)
        elsewhere = discord.add_channel()
        async with BotProcess(discord, folder, **NO_PAUSES) as bot:
            await until(lambda: discord.gateway.connected() and len(discord.emojis) == len(EMOJIS))
            async with playing(parties):
                await _set_up(Visitor(discord, elsewhere, User("Mo", permissions=_MANAGE_SERVER)))
            visitor = Visitor(discord, parties[0].channel, parties[0].players[0].user)
            await _look_back(visitor)
            await _wait_for_a_busy_database(visitor, folder)
            await _play_in_a_group_dm(discord)
            await _play_across_a_restart(discord, elsewhere, bot)
            assert bot.errors == []
    served = {serve.__name__ for *_, serve in Rest(discord).routes()}
    unused = served - _NOT_MADE - {call.name for call in discord.calls}
    assert not unused, f"The night made no call of these kinds: {unused}"
    return discord.requests


async def _set_up(host):
    for command in ("help", "rules", "preferences", "eights-settings"):
        await host.slash(command)
    for option in ("rules", "length"):
        await host.answered(
            host.discord.type_in(host.user, host.channel, "eights play", option, "")
        )
    await host.slash("eights play", computers=1)
    for label in ("Seats", "Back", "House rules", "Playing", "Drawing", "Finishing", "Cards"):
        await host.tap(label)
    await host.fill_in("Add pick-ups…", ranks=["5"], size=["2"])
    await host.tap("Scoring")
    await host.fill_in("Another length…", count="2")
    await host.fill_in("Save as…", name="Ours")
    await host.tap("Done")
    await host.pick("family")
    await host.tap("Start")
    for label in ("Hint", "Hint", "More", "Leave…"):
        await host.tap(label)
    for command in ("table", "hand", "pause", "pause", "play", "end"):
        await host.slash(f"eights {command}")
    await host.tap("End the match")
    await host.slash("eights play", thread=True)


async def _look_back(visitor):
    for command in ("leaderboard", "stats", "history"):
        await visitor.slash(command)
    for label in ("My rank", "Open", "Replay", "Last", "Download"):
        await visitor.tap(label)
    await visitor.slash("privacy")
    await visitor.tap("Export")
    await visitor.showing(lambda it: "Your data from everywhere" in it.text)


async def _wait_for_a_busy_database(visitor, folder):
    """A tap and a command that cannot be saved in time are deferred, and answered later."""
    await visitor.slash("preferences")
    with closing(sqlite3.connect(folder / "games.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await asyncio.gather(visitor.tap("Turn pings off"), visitor.slash("eights play"))
    await visitor.showing(lambda it: it.button("Turn pings on"))


async def _play_in_a_group_dm(discord):
    """The lobby is an answer. Tables, plain announcements and a picture are follow-ups."""
    party = party_without_bot(discord, 3, length="1 hand")
    async with playing([party]):
        pass
    guest = Visitor(discord, party.channel, party.players[1].user)
    for label in ("Scores", "Preferences", "Privacy"):
        await guest.tap(label)
    await Visitor(discord, party.channel, party.channel.installer).slash("eights quick")


async def _play_across_a_restart(discord, channel, bot):
    """After a restart the bot cannot reach the next player's hand, so it pings them."""
    party = Party(discord, channel, 2, length="1 hand", think=asyncio.Event().wait)
    async with party.at_play():
        await until(lambda: any(it.on_turn for it in party.players))
    await bot.stop()
    await bot.start()
    party.think, posted = None, []
    channel.watchers.append(posted.append)
    async with playing([party]):
        await until(lambda: any("<@" in it.content for it in posted), 30)
    await until(lambda: not any(map(is_table, channel.seen_by(None))))
