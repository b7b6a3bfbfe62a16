"""Game nights with a real bot process, while it is killed or Discord fails."""

import asyncio
import random
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import select

from bot.screens.pictures.names import EMOJIS
from storage import schema
from tests.loopback.audit import audit, results_posted, rows
from tests.loopback.channels import DM, GROUP_DM, TEXT
from tests.loopback.players import Party, QuickGames, is_table
from tests.loopback.process import RUN, BotProcess, until
from tests.loopback.server import LoopbackDiscord

NO_PAUSES = {
    "computer_pause_seconds": 0,
    "deal_pause_seconds": 0,
    "discord_calls_per_second": 100_000,
}
SURFACES = ("channel", "interaction", "private")
_PRESETS = ("classic", "action", "party", "family", "swap", "mayhem", "crates")


@dataclass
class Night:
    problems: list  # Empty if all went well.
    counts: Counter

    def __str__(self):
        counts = (f"{count:>8,}  {what}" for what, count in sorted(self.counts.items()))
        return "\n".join([*counts, f"{len(self.problems):>8,}  problems", *self.problems])


@asynccontextmanager
async def discord_with_art(**conditions):
    """A loopback Discord to which the card art was uploaded on an earlier day."""
    async with LoopbackDiscord(**conditions) as discord:
        for name in EMOJIS:
            discord.add_emoji(name)
        yield discord


async def a_moment():
    await asyncio.sleep(0.1)


def party_without_bot(discord, people, kind=GROUP_DM, **habits):
    """A party whose host has installed the app, where the bot has no user."""
    party = Party(discord, discord.add_without_bot(None, kind), people, **habits)
    party.channel.installer = party.players[0].user
    return party


def _party(discord, surface, people, **habits):
    if surface == "interaction":
        return party_without_bot(discord, people, {2: DM, 3: GROUP_DM, 4: TEXT}[people], **habits)
    if surface == "private":
        return QuickGames(
            discord, discord.add_dm_with_bot() if people == 2 else discord.add_channel(), **habits
        )
    return Party(discord, discord.add_channel(), people, **habits)


def _settings(surfaces):
    """With Discord's real budget the bot is busy, and posts channels' tables through tokens."""
    return NO_PAUSES | ({"discord_calls_per_second": 45} if "busy" in surfaces else {})


def mixed_parties(discord, tables, length, surfaces=("channel",), **habits):
    """Parties of two to four, under several presets, each in its own place. Some add a computer."""
    return [
        _party(
            discord,
            surfaces[number % len(surfaces)],
            2 + number // len(surfaces) % 3,
            rules=_PRESETS[number % len(_PRESETS)],
            length=length,
            computers=int(number % 5 == 1),
            level="hard" if number == 1 else "normal",
            **habits,
        )
        for number in range(tables)
    ]


def moves_seen(parties):
    return sum(attempt.acknowledged for party in parties for attempt in party.attempts)


async def until_moving(parties, seconds=60):
    """Wait for the bot to acknowledge a move that is tapped from now on."""
    known = [len(party.attempts) for party in parties]

    def moved():
        fresh = (party.attempts[old:] for party, old in zip(parties, known, strict=True))
        return any(attempt.acknowledged for attempts in fresh for attempt in attempts)

    await until(moved, seconds)


@asynccontextmanager
async def playing(parties, finish_within=180):
    """The parties play while the block runs, then hurry through the matches that they are in."""
    games = asyncio.gather(*(party.play() for party in parties))
    try:
        yield games
        for party in parties:
            party.last_match, party.think = True, None
        await asyncio.wait([games], timeout=finish_within)
        stuck = [party.describe() for party in parties if not party.over]
        if games.done():
            games.result()
        assert not stuck, f"{len(stuck)} matches did not finish, such as:\n{stuck[0]}"
    finally:
        games.cancel()
        with suppress(asyncio.CancelledError):
            await games


async def closing_time(bots, parties):
    """Tap every copy of a table that is left, kill the bots, and check the books."""
    url, problems = bots[0].database_url, []

    def copies():
        return [(it, copy) for it in parties for copy in it.channel.seen_by(None) if is_table(copy)]

    with suppress(TimeoutError):
        await until(lambda: not copies(), 1)  # The last to end are still being deleted.
    orphans = copies()
    try:
        async with asyncio.timeout(60):
            # Without a bot user, the first tap may be what lets a table post its end.
            while copies() or await rows(url, select(schema.tables.c.id)):
                for party, copy in dict(copies()).items():
                    party.players[0].tap(copy, copy.button("Rules"))
                await asyncio.sleep(0.2)
    except TimeoutError:
        problems.append(f"A table stayed open, or {len(copies())} old copies stayed though tapped.")
    for bot in bots:
        await bot.kill()
        try:
            await until(lambda bot=bot: not bot.family(), 30)
        except TimeoutError:
            problems.append(f"Workers outlived the bot: {bot.family()}")
        problems += bot.errors
    movers = Counter(f"moves by {it.mover}" for it in await rows(url, select(schema.moves)))
    counts = Counter(
        {
            "matches": sum(len(party.matches) for party in parties),
            "acknowledged moves": moves_seen(parties),
            "old copies that went when tapped": len(orphans),
            "results posted again, with no nonce or after it had lapsed": sum(
                len(times) - 1 for party in parties for times in results_posted(party).values()
            ),
        }
    )
    return Night(problems + await audit(url, parties), counts + movers)


async def night_of_kills(folder, kills, tables, length, seed=0, surfaces=SURFACES, module=RUN):
    """Nine kills in ten come in full play, and the tenth at any moment of start-up."""
    chance, start_up = random.Random(seed), 0
    async with discord_with_art(jitter=0.01) as discord:
        parties = mixed_parties(discord, tables, length, surfaces, patience=0.5)
        async with BotProcess(discord, folder, module=module, **_settings(surfaces)) as bot:
            async with playing(parties):
                for number in range(kills):
                    if number % 10 == 9:
                        await asyncio.sleep(chance.uniform(0, start_up))
                    else:
                        await until_moving(parties)
                        start_up = time.monotonic() - bot.started_at
                        await asyncio.sleep(chance.uniform(0, 1))
                    assert bot.running, bot.log
                    await bot.kill()
                    await bot.start()
            night = await closing_time([bot], parties)
    night.counts["kills"] = kills
    return night


async def night_of_faults(
    folder, tables, length, seconds, drop_every, seed=0, surfaces=SURFACES, module=RUN
):
    """A tenth of calls fail, until the last match is over. One drop in three ends the session."""
    chance = random.Random(seed)

    async def drop_now_and_then():
        for number in range(1, 1000):
            await until(discord.gateway.connected)
            discord.gateway.drop(resumable=number % 3 > 0)
            counts["gateway drops"] += 1
            await asyncio.sleep(chance.uniform(0.5, 1.5) * drop_every)

    counts = Counter()
    async with discord_with_art(jitter=0.01, chance=chance) as discord:
        parties = mixed_parties(discord, tables, length, surfaces, patience=0.5)
        async with BotProcess(discord, folder, module=module, **_settings(surfaces)) as bot:
            await until(discord.gateway.connected)
            discord.conditions.failing = 0.1
            dropping = asyncio.create_task(drop_now_and_then())
            try:
                async with playing(parties, finish_within=400):
                    await asyncio.sleep(seconds)
            finally:
                dropping.cancel()
            counts["calls"] = len(discord.calls)
            counts.update(f"calls failed: {it.status}" for it in discord.calls if it.injected)
            discord.conditions.failing = 0
            await until(discord.gateway.connected)
            night = await closing_time([bot], parties)
    counts["resumes"] = discord.gateway.resumes
    return Night(night.problems, night.counts + counts)
