"""The real process, killed with no warning."""

from bot.computer.levels import Level
from tests.loopback import seeding
from tests.loopback.nights import (
    NO_PAUSES,
    a_moment,
    discord_with_art,
    night_of_kills,
    until_moving,
)
from tests.loopback.players import Party
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.loopback.short_hands import RUN_SHORT_HANDS


async def test_kills_at_busy_tables_lose_no_move_and_repeat_none(tmp_path):
    """Nine tables give each kind of place each size of party, and play every preset of a night."""
    night = await night_of_kills(
        tmp_path, kills=2, tables=9, length="1 hand", module=RUN_SHORT_HANDS
    )

    assert night.problems == []
    assert night.counts["matches"] >= 9


async def test_a_second_process_is_refused_until_the_first_and_its_workers_are_dead(tmp_path):
    async with discord_with_art() as discord:
        party = Party(discord, discord.add_channel(), people=1, think=a_moment, patience=0.3)
        table = seeding.place(party, seeding.dealt("two processes", 1, [Level.HARD]))
        await seeding.store(sqlite_in(tmp_path), [table])
        first = BotProcess(discord, tmp_path, name="first", **NO_PAUSES)
        second = BotProcess(discord, tmp_path, name="second", **NO_PAUSES)
        async with first, party.at_play():
            await until(lambda: len(first.family()) > 1)
            async with second:
                assert await second.exited() != 0
            assert "Another process is already using the database" in second.log
            assert discord.gateway.identifies == 1

            await first.kill()
            async with second:
                await until(lambda: discord.gateway.identifies == 2)
                await until_moving([party])
                await until(lambda: not first.family())
