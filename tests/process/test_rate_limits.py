"""Long 429s at the real process, since only real HTTP reaches discord.py's sleeps."""

import asyncio

from tests.loopback import seeding
from tests.loopback.channels import User
from tests.loopback.conditions import TooFast
from tests.loopback.nights import discord_with_art
from tests.loopback.players import Party, choice, is_table
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.process.test_races import one_tap_openings


def long_limits(discord, database_url):
    """Return the tables to store, and the scenes to play once the bot runs."""

    def limited(channel):
        return [it for it in discord.calls if (it.status, it.channel_id) == (429, channel.id)]

    async def move(party, table):
        """Make a move, lending no token that can edit the table. Return the new table."""
        player = seeding.show_hand(party, table)
        await player.tap(player.hand, choice(player.hand)).wait()
        return await seeding.stored(database_url, table.id)

    async def move_and_see_a_new_table(party, table):
        player = party.players[0]
        old = player.table
        table = await move(party, table)
        await until(lambda: player.table is not old, 20)
        return table

    async def message_too_old(party, table):
        discord.conditions.limited["edit", party.channel.id] = TooFast(3, "shared", code=30046)
        await move_and_see_a_new_table(party, table)
        assert len(limited(party.channel)) == 1

    async def edits_limited(party, table):
        discord.conditions.limited["edit", party.channel.id] = TooFast(25, "user")
        for _ in range(2):
            table = await move_and_see_a_new_table(party, table)
            await until(lambda: sum(map(is_table, party.channel.seen_by(None))) == 1)
        assert len(limited(party.channel)) == 1

    async def posts_limited(party, table):
        discord.conditions.limited["post", party.channel.id] = TooFast(3600, "user")
        table = await move(party, table)
        await until(lambda: limited(party.channel))  # The next player's ping.
        true = seeding.true_table(discord, await move(party, table))
        await until(lambda: party.players[0].table.components == true, 20)
        assert len(limited(party.channel)) == 1

    async def deletions_limited(party, table):
        for name in ("edit", "delete"):
            discord.conditions.limited[name, party.channel.id] = TooFast(3600, "user")
        for _ in range(2):
            table = await move_and_see_a_new_table(party, table)
        assert len(limited(party.channel)) == 2

    async def token_limited(party, table):
        for player in party.players:
            assert await player.ask_for_hand()
        for tap in party.taps:
            discord.conditions.limited["edit_by_token", tap.token] = TooFast(3600, "user")
        waiting = party.players[(await move(party, table)).to_move].user
        await until(
            lambda: any(f"<@{waiting.id}>" in it.content for it in party.channel.seen_by(None)), 15
        )

    scenes = [message_too_old, edits_limited, posts_limited, deletions_limited, token_limited]
    parties = [Party(discord, discord.add_channel()) for _ in scenes]
    tables = [*map(seeding.place, parties, one_tap_openings(1) * len(scenes))]
    return tables, [scene(*at) for scene, *at in zip(scenes, parties, tables, strict=True)]


def used_up_limits_and_a_stalled_call(discord, database_url):
    """Likewise."""

    async def ask_for_thread(channel):
        asked = discord.slash(User("Ann"), channel, "eights play", thread=True)
        await until(lambda: asked.original and asked.original.text, 15)
        return asked.original.text

    def thread_calls(channel):
        return [it.status for it in discord.calls if it.channel_id == channel.id]

    async def threads_run_out(channel, seconds, quota=1):
        discord.conditions.quotas["open_thread", channel.id] = quota, seconds
        for _ in range(quota):
            assert "Your table is in" in await ask_for_thread(channel)
        assert "would not let me open a thread" in await ask_for_thread(channel)

    async def for_minutes(channel):
        await threads_run_out(channel, 280, quota=3)
        assert thread_calls(channel) == [200] * 3

    async def name_refused(channel, code):
        channel.banned_words["Ann"] = code
        assert "Your table is in" in await ask_for_thread(channel)
        assert thread_calls(channel) == [400, 200]

    async def stalled_edit(party, table):
        discord.conditions.stalled.add(("edit", party.channel.id))
        player = seeding.show_hand(party, table)
        await player.tap(player.hand, choice(player.hand)).wait()
        true = seeding.true_table(discord, await seeding.stored(database_url, table.id))
        await until(lambda: player.table.components == true, 20)
        assert not discord.conditions.stalled

    party = Party(discord, discord.add_channel())
    table = seeding.place(party, *one_tap_openings(1))
    return [table], [
        stalled_edit(party, table),
        for_minutes(discord.add_channel()),
        threads_run_out(discord.add_channel(), 28),  # discord.py sleeps through this one.
        *(name_refused(discord.add_channel(), code) for code in (20031, 240000, 50035)),
    ]


async def test_no_command_table_or_hand_waits_for_a_limit_or_a_stalled_call(tmp_path):
    url = sqlite_in(tmp_path)
    async with discord_with_art() as discord:
        tables, scenes = long_limits(discord, url)
        more_tables, more_scenes = used_up_limits_and_a_stalled_call(discord, url)
        await seeding.store(url, tables + more_tables)
        async with BotProcess(discord, tmp_path) as bot:
            await until(lambda: "Ready as" in bot.log)
            await asyncio.gather(*scenes, *more_scenes)
            assert "Retrying in" not in bot.log
            assert bot.errors == []
