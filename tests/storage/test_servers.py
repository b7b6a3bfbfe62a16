import asyncio
from dataclasses import replace

from bot.engine.rules import PRESETS
from bot.tables.live.awards import Awards
from bot.tables.opening import rule_sets
from bot.tables.opening.rule_sets import NameTaken
from storage import notes, servers
from storage.servers import RuleSet, ServerSettings
from storage.shards import Shards
from tests.storage.scenes import (
    ANN,
    BOB,
    DAY,
    GUILD,
    NOW,
    OTHER_GUILD,
    Workers,
    change,
    everything,
    played,
    save_rule_set,
)


async def test_a_server_keeps_its_settings_and_ten_rule_sets_named_in_any_case(db):
    assert await db.read(servers.settings, GUILD) == ServerSettings(None, None)
    await db.write(servers.save_settings, GUILD, ServerSettings("{}", "de"))
    for name in ["Großmutter", *"123456789"]:
        assert await db.write(save_rule_set, GUILD, name, "old")

    assert not await db.write(save_rule_set, GUILD, "Eleventh", "{}")
    assert await db.write(save_rule_set, GUILD, " GROSSMUTTER ", "new")
    assert (await db.read(servers.rule_sets, GUILD))[9:] == [RuleSet("GROSSMUTTER", "new")]
    await db.write(save_rule_set, OTHER_GUILD, "großmutter", None)
    assert len(await db.read(servers.rule_sets, GUILD)) == 10
    await db.write(save_rule_set, GUILD, "großmutter", None)
    assert await db.write(save_rule_set, GUILD, "Eleventh", "{}")
    assert await db.read(servers.settings, GUILD) == ServerSettings("{}", "de")


async def test_a_servers_data_goes_in_batches_thirty_days_after_the_bot_does(db, monkeypatch):
    monkeypatch.setattr(servers, "PURGE_BATCH", 5)
    await db.save(played(ANN, BOB, community=OTHER_GUILD))
    await Awards(db, Workers()).catch_up()
    others = await db.read(everything)
    await db.save(played(ANN, BOB))
    await Awards(db, Workers()).catch_up()
    await db.save(change(1, people=frozenset([ANN.user_id])))
    await db.write(save_rule_set, GUILD, "Ours", "{}")
    await db.write(servers.removed, GUILD, NOW)
    await db.write(servers.removed, GUILD, NOW + DAY)

    assert await db.read(servers.next_purge) == NOW + 30 * DAY
    before = await db.read(everything)
    assert not await db.write(servers.purge, NOW + 30 * DAY - 1)
    assert await db.read(everything) == before
    batches = 1
    while await db.write(servers.purge, NOW + 30 * DAY):
        batches += 1
    assert batches == 6
    assert await db.read(everything) == others
    assert await db.read(servers.next_purge) is None


async def test_a_shard_catches_up_with_its_own_servers_that_left_or_came_back(db):
    await db.save(change(1))
    await db.save(change(2, community=OTHER_GUILD))
    assert await db.write(servers.reconcile, [], NOW, Shards.of(2, [0])) == [GUILD]
    assert await db.write(servers.reconcile, [], NOW + DAY, Shards.of(2, [0])) == []
    assert await db.read(servers.next_purge) == NOW + 30 * DAY
    assert await db.write(servers.reconcile, [GUILD], NOW + DAY, Shards.of(2, [0])) == []
    assert await db.read(servers.next_purge) is None


async def test_a_note_keeps_its_latest_value(db):
    assert await db.read(notes.get, "commands") is None
    await db.write(notes.put, "commands", "old")
    await db.write(notes.put, "commands", "new")
    assert await db.read(notes.get, "commands") == "new"


async def test_edits_from_two_processes_at_once_all_take_effect(url, start):
    def longer(settings):
        return replace(settings, setup=f"{settings.setup or ''}x")

    both = [await start(url, 2, [shard]) for shard in (0, 1)]
    await asyncio.gather(*(db.write(servers.change_settings, GUILD, longer) for db in both * 10))
    assert (await both[0].read(servers.settings, GUILD)).setup == "x" * 20


async def test_of_two_who_save_a_new_rule_set_only_the_first_gets_the_name(url, start):
    both = [await start(url, 2, [shard]) for shard in (0, 1)]
    await both[0].write(servers.save_settings, GUILD, ServerSettings())
    saves = [
        rule_sets.add(db, GUILD, rule_sets.RuleSet(PRESETS["party"], name))
        for db, name in zip(both, ["Ours", "OURS"], strict=True)
    ]
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {bool, NameTaken}
    winner = ["Ours", "OURS"][outcomes.index(True)]
    assert [it.name for it in await both[0].read(servers.rule_sets, GUILD)] == [winner]
