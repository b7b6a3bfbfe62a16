"""A community that is no server: its tables outlive a restart, in exactly one process."""

import pytest

from bot.community import community_of
from bot.tables.live import ledger
from bot.tables.live.tables import Tables
from storage import servers
from storage.database import Database
from tests.tables.scenes import ANN, BO, TABLE, match_of


async def test_a_restart_drops_a_lost_servers_table_and_keeps_a_dms(club):
    dm, lost = community_of(None, club.channel.id), community_of(club.guild.id + 1, 91)
    now = club.bot.services.tables.clock()
    tables = [
        match_of(ANN, BO, id=1, community=dm, channel_id=club.channel.id, touched_at=now),
        match_of(ANN, BO, id=2, community=lost, channel_id=91, touched_at=now),
    ]
    for table in tables:
        await club.bot.services.database.save(ledger.change(None, table, 1, now))
    await club.restart()
    services = club.bot.services
    assert (services.tables.peek(1).community, services.tables.peek(1).end.how) == (dm, None)
    assert 2 not in services.tables
    due = await services.database.read(servers.next_purge)
    while await services.database.write(servers.purge, due - 1):
        pass
    await club.restart()
    assert club.bot.services.tables.peek(1).match == tables[0].match


@pytest.mark.parametrize("channel_id", [3 << 22, 4 << 22, 5 << 22])
async def test_only_shard_0_which_gets_its_taps_runs_a_dms_table(database, clock, channel_id):
    table = match_of(ANN, BO, community=community_of(None, channel_id), channel_id=channel_id)
    await database.save(ledger.change(None, table, 1, clock.now))
    await database.close()
    owners = []
    for shard in range(3):
        own = await Database.open(f"sqlite:///{database.location}", 3, [shard])
        tables = Tables(own, clock)
        await tables.restore()
        owners.append(TABLE in tables)
        await own.close()
    assert owners == [True, False, False]
