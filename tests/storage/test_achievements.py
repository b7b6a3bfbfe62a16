"""Achievements are given once, whether a match has just ended or is from before they existed."""

import asyncio
import json
from dataclasses import replace

import pytest
from sqlalchemy import delete

from bot.scoring.achievements import Progress
from bot.scoring.results import Mover
from bot.tables.live import achievement_backlog
from storage import people, schema
from storage.errors import Conflict, Unavailable
from storage.scores import achievements
from tests.storage.scenes import (
    ANN,
    BOB,
    GUILD,
    NOW,
    OTHER_GUILD,
    change,
    deal,
    everything,
    match,
    move,
    played,
    queue_for_awards,
)

OUT_ON_A_WILD = json.dumps(
    {"format": 1, "rules": "classic", "dealer": 1, "hands": [["8H"], ["KH"]]}
    | {"stock": ["7C"], "moves": ["8H"]}
)


class Workers:
    """Works on the spot, after whatever the test has it do before each job."""

    def __init__(self, *interruptions):
        self.interruptions = [*interruptions]

    async def run(self, function, *args, low_priority):
        assert low_priority
        if self.interruptions and (interrupt := self.interruptions.pop(0)):
            await interrupt()
        return function(*args)


def wild_win(by=Mover.PERSON, **fields):
    hand = replace(deal(ANN, BOB), record=OUT_ON_A_WILD)
    return played(ANN, BOB, deal=hand, moves=(move(by=by),), **fields)


async def from_before_achievements(db, *matches):
    for it in matches:
        await db.save(it)
    await db.write(lambda connection: connection.execute(delete(schema.achievements)))
    await db.write(queue_for_awards)


async def anns(db, community=GUILD):
    return await db.read(achievements.progress, community, ANN.user_id)


async def test_of_two_matches_that_end_at_once_one_gives_the_first_win(db):
    both = [played(ANN, BOB), played(ANN, BOB)]
    await asyncio.gather(*map(db.save, both))
    told = [
        await db.read(achievements.earned_in, GUILD, it.table_id, [ANN.user_id], public=True)
        for it in both
    ]
    assert told == [{ANN.user_id: ["first_win"]}, {}]
    assert (await anns(db))["wins_10"] == Progress(2)


async def test_an_ending_that_is_sent_again_counts_once(db):
    await db.save(change(1))
    ending = change(1, 2, deal=deal(ANN, BOB), match=match(ANN, BOB))
    await db.save(ending)
    with pytest.raises(Conflict):
        await db.save(ending)
    assert (await anns(db))["wins_10"] == Progress(1)


async def test_a_match_that_began_before_achievements_gets_its_earlier_feats(db):
    await db.save(replace(wild_win(), table_id=1, snapshot="in play", match=None))
    await db.save(change(1, 2, match=match(ANN, BOB)))
    assert (await anns(db))["out_on_wild"] == Progress(1, NOW)


async def test_old_matches_are_awarded_in_order_and_once_across_a_stop_and_a_new_match(db):
    winners = [ANN, ANN, BOB, ANN, BOB, ANN, ANN]
    await from_before_achievements(
        db,
        *(played(it, BOB if it is ANN else ANN, at=NOW + n) for n, it in enumerate(winners)),
        played(ANN, BOB, counts=False),
        wild_win(Mover.STAND_IN, community=OTHER_GUILD),
    )

    async def stop():
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await achievement_backlog.award_all(db, Workers(None, stop))
    assert (await anns(db))["wins_10"] == Progress(3)

    await achievement_backlog.award_all(db, Workers(lambda: db.save(wild_win(at=NOW + 99))))
    progress = await anns(db)
    assert progress["first_win"] == Progress(1, NOW)
    assert progress["wins_10"] == Progress(6)
    assert progress["streak_3"] == Progress(3, NOW + 99)
    assert progress["out_on_wild"] == Progress(1, NOW + 99)
    elsewhere = await anns(db, OTHER_GUILD)
    assert [key for key, it in elsewhere.items() if it.earned_at] == ["first_win"]

    stored = await db.read(everything)
    await achievement_backlog.award_all(db, Workers())
    assert await db.read(everything) == stored


async def test_a_batch_that_is_written_twice_counts_once(db):
    await from_before_achievements(db, played(ANN, BOB))
    (waiting,) = await db.read(achievements.backlog, GUILD, 5)
    for _ in range(2):
        await db.write(achievements.award_backlog, GUILD, [(waiting, {})])
    assert (await anns(db))["wins_10"] == Progress(1)


async def test_an_outage_only_delays_it_and_someone_deleted_meanwhile_gets_nothing(db, monkeypatch):
    monkeypatch.setattr(achievement_backlog, "RETRY_SECONDS", 0)
    await from_before_achievements(db, wild_win())

    async def fail():
        raise Unavailable("The database is down.")

    await achievement_backlog.award_all(
        db, Workers(fail, lambda: db.write(people.forget, ANN.user_id))
    )
    assert {row[1] for row in (await db.read(everything))["achievements"]} == {BOB.user_id}


async def test_a_process_awards_only_the_servers_of_its_own_shards(sqlite_url, start):
    db = await start(sqlite_url, 2, [0])
    await from_before_achievements(db, played(ANN, BOB), played(ANN, BOB, community=OTHER_GUILD))
    await achievement_backlog.award_all(db, Workers())
    behind = [await db.read(achievements.has_backlog, it) for it in (GUILD, OTHER_GUILD)]
    assert behind == [False, True]
