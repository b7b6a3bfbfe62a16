"""Achievements are given once, whether a match has just ended or is from before they existed."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot import background
from bot.scoring.achievements import Progress
from bot.scoring.awarding import award
from bot.scoring.results import Mover
from bot.tables.live.awards import Awards
from storage import people
from storage.errors import Conflict, Unavailable
from storage.scores import achievements
from tests.storage.scenes import (
    ANN,
    BOB,
    GUILD,
    NOW,
    OTHER_GUILD,
    Workers,
    change,
    deal,
    everything,
    match,
    move,
    played,
)

OUT_ON_A_WILD = json.dumps(
    {"format": 1, "rules": "classic", "dealer": 1, "hands": [["8H"], ["KH"]]}
    | {"stock": ["7C"], "moves": ["8H"]}
)


def wild_win(by=Mover.PERSON, **fields):
    hand = replace(deal(ANN, BOB), record=OUT_ON_A_WILD)
    return played(ANN, BOB, deal=hand, moves=(move(by=by),), **fields)


async def saved(db, *matches):
    for it in matches:
        await db.save(it)


async def anns(db, community=GUILD, *, caught_up=True):
    if caught_up:
        await Awards(db, Workers()).catch_up()
    return await db.read(achievements.progress, community, ANN.user_id)


async def test_of_two_matches_that_end_at_once_one_gives_the_first_win(db):
    both = [played(ANN, BOB), played(ANN, BOB)]
    await asyncio.gather(*map(db.save, both))
    await Awards(db, Workers()).catch_up()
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


async def test_a_match_gets_the_feats_of_its_earlier_deals(db):
    await db.save(replace(wild_win(), table_id=1, snapshot="in play", match=None))
    await db.save(change(1, 2, match=match(ANN, BOB)))
    assert (await anns(db))["out_on_wild"] == Progress(1, NOW)


async def test_old_matches_are_awarded_in_order_and_once_across_a_stop_and_a_new_match(db):
    winners = [ANN, ANN, BOB, ANN, BOB, ANN, ANN]
    await saved(
        db,
        *(played(it, BOB if it is ANN else ANN, at=NOW + n) for n, it in enumerate(winners)),
        played(ANN, BOB, counts=False),
        wild_win(Mover.STAND_IN, community=OTHER_GUILD),
    )

    async def stop():
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await Awards(db, Workers(*[None] * 5, stop)).catch_up()
    assert (await anns(db, caught_up=False))["wins_10"] == Progress(3)

    await Awards(db, Workers(lambda: db.save(wild_win(at=NOW + 99)))).catch_up()
    progress = await anns(db)
    assert progress["first_win"] == Progress(1, NOW)
    assert progress["wins_10"] == Progress(6)
    assert progress["streak_3"] == Progress(3, NOW + 99)
    assert progress["out_on_wild"] == Progress(1, NOW + 99)
    elsewhere = await anns(db, OTHER_GUILD)
    assert [key for key, it in elsewhere.items() if it.earned_at] == ["first_win"]

    stored = await db.read(everything)
    await Awards(db, Workers()).catch_up()
    assert await db.read(everything) == stored


async def test_an_award_that_is_written_twice_counts_once(db):
    await saved(db, played(ANN, BOB))
    waiting = await db.read(achievements.next_unawarded, GUILD)
    for _ in range(2):
        await db.write(achievements.store, GUILD, waiting.match, award(waiting))
    assert (await anns(db))["wins_10"] == Progress(1)


async def test_an_outage_only_delays_it_and_someone_deleted_meanwhile_gets_nothing(db, monkeypatch):
    monkeypatch.setattr(background, "RETRY_SECONDS", 0)
    await saved(db, wild_win())

    def fail_once(*args, store=achievements.store):
        monkeypatch.setattr(achievements, "store", store)
        raise Unavailable("The database is down.")

    monkeypatch.setattr(achievements, "store", fail_once)
    await Awards(db, Workers(None, lambda: db.write(people.forget, ANN.user_id))).catch_up()
    assert {row[1] for row in (await db.read(everything))["achievements"]} == {BOB.user_id}


async def test_a_process_awards_only_the_servers_of_its_own_shards(sqlite_url, start):
    db = await start(sqlite_url, 2, [0])
    await saved(db, played(ANN, BOB), played(ANN, BOB, community=OTHER_GUILD))
    await Awards(db, Workers()).catch_up()
    behind = [await db.read(achievements.has_backlog, it) for it in (GUILD, OTHER_GUILD)]
    assert behind == [False, True]
