"""Tournaments with a real bot process: a night full of kills, and the seating of a large round."""

import asyncio
import json
import random
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from sqlalchemy import select

from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tables.state.snapshots import write_setup
from storage import schema, servers
from storage.database import Database
from tests.loopback.audit import rows
from tests.loopback.channels import User
from tests.loopback.nights import Night, discord_with_art
from tests.loopback.players import choice, is_hand, is_table
from tests.loopback.process import RUN, BotProcess, sqlite_in, until

MANAGE_EVENTS = 1 << 33
_PATIENCE = 3


def newest(channel, wanted, viewer=None):
    return next(filter(wanted, channel.seen_by(viewer)), None)


def is_over(thread):
    return newest(thread, lambda it: it.button("My place")) is not None


class Field:
    """An organiser and the players, who follow their pings. `absent` never tap after signing up."""

    def __init__(self, discord, players, think=0):
        self.discord, self.think = discord, think
        self.channel = discord.add_channel()
        self.organiser = User("Olga", permissions=MANAGE_EVENTS)
        self.players = [User(f"Player{number}") for number in range(players)]
        self.absent = set()

    @property
    def post(self):
        return newest(self.channel, lambda it: "🏆" in it.text)

    @property
    def threads(self):
        return [it for it in self.discord.channels.values() if it.parent is self.channel]

    async def tap(self, user, label):
        """Tap a button of the tournament's message until the bot answers."""
        while True:
            await until(lambda: self.discord.gateway.connected() and self.post)
            if await self.discord.tap(user, self.post, self.post.button(label)).wait(_PATIENCE):
                return

    async def withdraw(self, user):
        """Say yes to the question. A player with no match left is not asked it."""
        await self.tap(user, "Withdraw")
        asked = newest(self.channel, lambda it: it.viewer, user)
        if button := asked.button("Withdraw"):
            await asyncio.sleep(1)  # Or it would be taken for a double tap.
            await self.discord.tap(user, asked, button).wait(_PATIENCE)

    async def sign_up(self, **options):
        await until(self.discord.gateway.connected)
        self.discord.slash(self.organiser, self.channel, "tournament create", name="Cup", **options)
        for player in self.players:
            await self.tap(player, "Sign up")

    @asynccontextmanager
    async def at_play(self):
        async def follow_pings():
            seated = set()
            async with asyncio.TaskGroup() as group:
                while True:
                    for thread in {*self.threads} - seated:
                        if call := newest(thread, lambda it: "is ready" in it.content):
                            seated.add(thread)
                            for player in {*self.players} - self.absent:
                                if f"<@{player.id}>" in call.content:
                                    group.create_task(self._play(player, thread))
                    await asyncio.sleep(0.1)

        playing = asyncio.create_task(follow_pings())
        try:
            yield
        finally:
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing

    async def _play(self, player, thread):
        tapped_at, news = 0, asyncio.Event()
        thread.watchers.append(lambda message: news.set())
        while not is_over(thread) and player not in self.absent:
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await news.wait()
            news.clear()
            hand, table = newest(thread, is_hand, player), newest(thread, is_table)
            stale = time.monotonic() - tapped_at > _PATIENCE
            if not table or not self.discord.gateway.connected():
                continue
            if hand and hand.text.startswith(("**Your turn", "Which suit", "Playing")):
                if hand.written_at < tapped_at and not stale:
                    continue
                await asyncio.sleep(self.think)
                if not is_hand(hand):
                    continue
                message, button = hand, choice(hand)
            elif stale and (not hand or f"**{player.name}** to play" in table.text):
                message, button = table, table.button("My hand")
            else:
                continue
            tapped_at = time.monotonic()
            await self.discord.tap(player, message, button).wait(_PATIENCE)


async def with_short_turns(folder, community):
    """So that a no-show keeps a table waiting for 40 seconds, not two minutes."""
    database = await Database.open(sqlite_in(folder))
    setup = write_setup(replace(DEFAULT_SETUP, turn_seconds=20))
    await database.write(servers.save_settings, community, servers.ServerSettings(setup))
    await database.close()


async def swiss_night(
    folder, players, rounds, kills, no_shows, withdrawals, *, limits, seed=0, module=RUN
):
    """Kills and withdrawals are spread over the openings of threads and the ends of matches."""
    chance = random.Random(seed)
    pace = {} if limits else {"discord_calls_per_second": 100_000}
    async with discord_with_art(jitter=0.01, channel_limit=limits, global_limit=limits) as discord:
        field = Field(discord, players)
        await with_short_turns(folder, field.channel.guild_id)
        unlucky = chance.sample(field.players, no_shows + withdrawals)
        field.absent, leavers = {*unlucky[:no_shows]}, unlucky[no_shows:]
        events = chance.sample([None] * kills + leavers, kills + withdrawals)
        # Withdrawals may save a table, and the last match must be left to finish.
        steps = 2 * rounds * ((players - withdrawals) // 4) - 1

        def progress():
            return len(field.threads) + sum(map(is_over, field.threads))

        pauses = {"computer_pause_seconds": 0, "deal_pause_seconds": 0}
        async with (
            BotProcess(discord, folder, module=module, **pauses, **pace) as bot,
            field.at_play(),
        ):
            await field.sign_up(rules="action", rounds=rounds)
            await field.tap(field.organiser, "Start now")
            for number, leaver in enumerate(events):
                due = 1 + number * (steps - 1) // len(events)
                await until(lambda due=due: discord.gateway.connected() and progress() >= due, 900)
                if leaver:
                    field.absent.add(leaver)
                    await field.withdraw(leaver)
                else:
                    before = progress()
                    with suppress(TimeoutError):  # Let it get to work, and catch it in the act.
                        await until(lambda before=before: progress() > before, 5)
                    await asyncio.sleep(chance.uniform(0, 0.05))
                    await bot.kill()
                    await bot.start()
            await until(lambda: "champion" in field.post.text, 900)
            await until(lambda: all(map(is_over, field.threads)), 60)
            await asyncio.sleep(1)
        night = await _audit(bot.database_url, field, rounds)
    night.counts.update({"kills": kills, "no-shows": no_shows, "withdrawals": withdrawals})
    return Night(night.problems + bot.errors, night.counts)


async def _audit(url, field, rounds):
    """Compare the tournament with the stored matches, the boards and what Discord shows."""
    ((snapshot,),) = await rows(url, select(schema.tournaments.c.snapshot))
    drawn = json.loads(snapshot)["rounds"]
    games = [game for round_ in drawn for game in round_["games"]]
    entrants = await rows(url, select(schema.entrants).order_by(schema.entrants.c.number))
    matches = [it.table_id for it in await rows(url, select(schema.matches))]
    seats = await rows(url, select(schema.match_scores))
    sums = await rows(url, select(schema.standings).filter_by(period="all"))
    champions = [it for it in entrants if it.place == 1]
    absent = {it.id for it in field.absent}
    users = {game["table_id"]: [entrants[it].user_id for it in game["players"]] for game in games}
    posted = [*field.channel.seen_by(None)]
    pings = [it for it in posted if it.content]
    checks = {
        "the number of rounds is wrong": len(drawn) == rounds,
        "somebody was drawn twice in a round": all(
            max(Counter(it for game in round_["games"] for it in game["players"]).values()) == 1
            for round_ in drawn
        ),
        "the matches are not the games": sorted(matches) == sorted(users),
        "a game has no result": all(game.get("finishes") for game in games),
        "somebody sat at the wrong table": all(
            it.user_id in (None, users[it.table_id][it.seat]) for it in seats
        ),
        "the boards do not count each match once": {it.user_id: it.matches for it in sums}
        == Counter(it.user_id for it in seats if it.user_id),
        "there is not one thread a game": sorted(it.id for it in field.threads)
        == sorted(game["channel_id"] for game in games),
        "a table was called twice": all(
            sum("is ready" in it.content for it in thread.messages.values()) == 1
            for thread in field.threads
        ),
        "there is not one champion who came": [it.user_id in absent for it in champions] == [False],
        "there is not one standings message": len(posted) - len(pings) == 1,
        "the end was not told once": len(pings) == 1,
    }
    counts = Counter({"players": len(entrants), "rounds": len(drawn), "matches": len(matches)})
    counts["answers of 429"] = sum(call.status == 429 for call in field.discord.calls)
    return Night([problem for problem, holds in checks.items() if not holds], counts)
