"""Two real processes, one shard each, on one PostgreSQL database."""

from sqlalchemy import select

from storage import schema
from tests.loopback.audit import rows
from tests.loopback.nights import (
    NO_PAUSES,
    a_moment,
    closing_time,
    discord_with_art,
    mixed_parties,
    playing,
    until_moving,
)
from tests.loopback.process import BotProcess, until
from tests.postgres import fresh_postgres


async def test_each_process_is_killed_mid_match_and_takes_up_only_its_own_tables(tmp_path):
    async with fresh_postgres() as url, discord_with_art() as discord:
        parties = mixed_parties(discord, 4, "1 hand", think=a_moment, patience=0.5)
        even, odd = parties[::2], parties[1::2]
        settings = {"database_url": url, "shard_count": 2, **NO_PAUSES}
        first = BotProcess(discord, tmp_path, name="first", shard_ids="0", **settings)
        second = BotProcess(discord, tmp_path, name="second", shard_ids="1", **settings)

        async def versions_of_the_first():
            servers = [party.channel.guild_id for party in even]
            query = select(schema.tables).where(schema.tables.c.guild_id.in_(servers))
            return {row.id: row.version for row in await rows(url, query)}

        async with first, second:
            async with playing(parties):
                await until_moving(odd)
                await until_moving(even)
                await first.kill()
                await until_moving(odd)

                await second.kill()
                left_behind = await versions_of_the_first()
                await second.start()
                await until(lambda: discord.gateway.identifies == 3)
                await until_moving(odd)
                assert left_behind
                assert await versions_of_the_first() == left_behind

                await first.start()
            night = await closing_time([first, second], parties)

    assert night.problems == []
    assert set(left_behind) <= {match for party in even for match in party.matches}
