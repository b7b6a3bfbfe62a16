"""Voids, resets and undos leave exactly the scores that play would have left."""

import asyncio
import shutil
import signal
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import select, update

from bot.moderation import recounter
from bot.moderation.preview import preview
from bot.scoring import repeats
from bot.scoring.boards import Board, Period
from bot.scoring.moderating import By, OneMatch, PlayersMatches
from bot.tables.live.awards import Awards
from storage import people, schema
from storage.moderation import recounts, repairs
from storage.scores import boards, standings
from tests.moderation.histories import (
    MODERATOR,
    PEOPLE,
    history,
    mark_void,
    play,
    recount,
    scores,
    undo,
    void,
)
from tests.storage.scenes import ANN, BOB, CY, DAY, DEE, GUILD, NOW, OTHER_GUILD, everything, played

RELEASES = Path(__file__).parents[1] / "releases"


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(recounter, "PAGE", 16)


def voided_ids(connection):
    return set(connection.scalars(select(schema.voided.c.table_id)))


async def as_if_only(db, changes, community=OTHER_GUILD):
    """The scores of another server, in which just these were played."""
    await play(db, changes, community)
    return await db.read(scores, community)


async def without_the_voided(db, changes, community=OTHER_GUILD):
    gone = await db.read(voided_ids)
    return await as_if_only(db, [it for it in changes if it.table_id not in gone], community)


@pytest.mark.parametrize("seed", range(2))
async def test_voiding_any_matches_gives_a_history_without_them_and_undoing_the_old_one(db, seed):
    chance = Random(seed)
    changes = history(chance, 45)
    await play(db, changes[:40])
    first, last = sorted(chance.sample(changes[:40], 2), key=lambda it: it.at)
    selections = [OneMatch(it.table_id) for it in chance.sample(changes[:30], 2)]
    selections.append(PlayersMatches(chance.choice(PEOPLE).user_id, first.at, last.at))
    entries = [await void(db, it) for it in selections]
    await play(db, changes[40:])
    expected = await without_the_voided(db, changes)
    assert await db.read(scores) == expected

    for number in chance.sample(entries, len(entries)):
        if number:
            await undo(db, number)
    assert await db.read(scores) == await as_if_only(db, changes, OTHER_GUILD + 1) != expected


async def test_a_win_that_was_one_too_many_counts_once_an_earlier_one_is_voided(db):
    changes = [played(ANN, BOB, at=NOW + n) for n in range(repeats.COUNTED + 1)]
    await play(db, changes)
    assert "repeated" in str(await db.read(scores))
    await void(db, OneMatch(changes[0].table_id))
    assert await db.read(scores) == await as_if_only(db, changes[1:])
    assert (await db.read(standings.all_time, GUILD, ANN.user_id))["wins"] == repeats.COUNTED


async def test_beating_somebody_whose_rating_was_farmed_is_no_upset_once_that_is_voided(db):
    farmed = [played(ANN, BOB, at=NOW + n * DAY) for n in range(9)]
    upset = played(CY, ANN, at=NOW + 9 * DAY)
    await play(db, [*farmed, upset])
    assert "higher_rated" in str(await db.read(scores))
    selection = PlayersMatches(BOB.user_id, 0, upset.at)
    chosen = await db.read(repairs.voidable, GUILD, MODERATOR, selection)
    foreseen = await preview(db, GUILD, chosen, BOB.user_id)

    await void(db, selection)

    assert await db.read(scores) == await as_if_only(db, [upset])
    assert [it.player for it in foreseen.effects] == [BOB, ANN, CY]
    assert foreseen.effects[2].lost == ["higher_rated"]
    for effect in foreseen.effects:
        now = await db.read(standings.all_time, GUILD, effect.player.user_id)
        assert {k: v for k, v in now.items() if v} == {k: v for k, v in effect.after.items() if v}


async def test_old_results_and_those_of_deleted_people_outlast_an_unrelated_void(db, monkeypatch):
    unrelated = played(CY, DEE, at=NOW - 1)
    gone = replace(ANN, user_id=5)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(repeats, "IN_FULL", 99)
        earlier_release.setattr(repeats, "COUNTED", 99)
        await play(db, [unrelated, *(played(ANN, BOB, at=NOW + n) for n in range(7))])
    await db.write(lambda it: it.execute(update(schema.matches).values(tapered=None)))
    await play(db, [played(gone, who, at=NOW + 10 + n) for n, who in enumerate([ANN, BOB, ANN])])
    await db.write(people.forget, gone.user_id)
    before = await db.read(scores)

    await void(db, OneMatch(unrelated.table_id))

    after = await db.read(scores)
    assert after["match_scores"] == {
        it for it in before["match_scores"] if it[0] != unrelated.table_id
    }
    assert [after[it.user_id] for it in (ANN, BOB)] == [before[it.user_id] for it in (ANN, BOB)]
    assert after[CY.user_id] is None


@pytest.mark.parametrize("stored", sorted(RELEASES.glob("*/*.db")), ids=lambda it: it.parent.name)
async def test_voiding_and_undoing_leaves_an_earlier_releases_scores_as_they_were(
    stored, file, sqlite_url, start
):
    shutil.copy(stored, file)
    db = await start(sqlite_url)
    community, *_ = min((await db.read(everything))["match_scores"])
    await Awards(db, None).award_all(community)
    players = [it[1] for it in (await db.read(everything))["names"] if it[0] == community]
    before = await db.read(scores, community, players)
    number = await mark_void(db, PlayersMatches(min(players), 0, 2**36), community)
    await recount(db, community)
    assert await db.read(scores, community, players) != before
    await db.write(repairs.undo, community, By(MODERATOR, NOW), number)
    await recount(db, community)
    assert await db.read(scores, community, players) == before


@pytest.mark.parametrize("whose", [None, BOB.user_id])
async def test_a_reset_starts_afresh_beside_a_void_and_undoing_both_forgets_them(db, whose):
    changes = history(Random(7), 30)
    await play(db, changes[:20])
    by = By(MODERATOR, changes[19].at + 1)
    reset = await db.write(repairs.reset, GUILD, by, whose, by.at)
    assert await db.write(repairs.reset, GUILD, by, whose, by.at) == reset
    listed = (await db.read(boards.page, GUILD, Board.WINS, Period.ALL, by.at)).lines
    assert {it.name for it in listed} == ({"Ann", "Cy", "Dee"} if whose else set())
    await play(db, changes[20:])
    afresh = await db.read(scores)
    assert afresh[BOB.user_id].matches < 10

    await undo(db, await void(db, PlayersMatches(BOB.user_id, 0, changes[25].at)))
    assert await db.read(scores) == afresh
    await undo(db, reset)
    assert await db.read(scores) == await as_if_only(db, changes)


async def test_a_past_month_keeps_its_leaderboard_through_a_reset(db):
    await play(db, [played(ANN, BOB)])
    await db.write(repairs.reset, GUILD, By(MODERATOR, NOW + 31 * DAY), None, NOW)
    month = await db.read(boards.page, GUILD, Board.RATING, Period.MONTH, NOW)
    assert [(it.name, it.rating_change) for it in month.lines] == [("Ann", 16), ("Bob", -16)]


async def test_matches_that_end_during_a_recount_are_counted_and_no_repair_overtakes_it(
    db, monkeypatch
):
    changes = history(Random(3), 50)
    await play(db, changes[:40])
    await mark_void(db, PlayersMatches(CY.user_id, 0, changes[20].at))
    with pytest.raises(recounts.Recounting):
        await mark_void(db, PlayersMatches(ANN.user_id, 0, changes[20].at))
    write, waiting = db.write, changes[40:]

    async def after_a_match(job, *args):
        if waiting and job in (recounts.store_ratings, recounts.store_totals):
            await play(db, [waiting.pop(0)])
        return await write(job, *args)

    monkeypatch.setattr(db, "write", after_a_match)
    await recount(db)
    assert len(waiting) < 5
    assert await db.read(scores) == await without_the_voided(db, changes[: 50 - len(waiting)])


async def test_somebody_who_deletes_their_data_during_a_recount_stays_deleted(db, monkeypatch):
    changes = [played(ANN, BOB, at=NOW + n) for n in range(3)]
    await play(db, changes)
    await mark_void(db, OneMatch(changes[0].table_id))
    write = db.write

    async def after_a_deletion(job, *args):
        if job is recounts.store_ratings:
            await write(people.forget, BOB.user_id)
        return await write(job, *args)

    monkeypatch.setattr(db, "write", after_a_deletion)
    await recount(db)
    stored = await db.read(everything)
    assert str(BOB.user_id) not in str(stored)
    assert {it[10] for it in stored["match_scores"] if it[4] is None} == {None}


KILLED_IN_ITS_SECOND_PAGE = """
import asyncio, os, signal, sys
from bot.moderation import recounter
from bot.tables.live.awards import Awards
from storage.database import Database
from storage.moderation import recounts

recounter.PAGE, store, stored = 8, recounts.store_ratings, []

def store_and_die(*args):
    stored.append(store(*args))
    if len(stored) == 2:
        os.kill(os.getpid(), signal.SIGKILL)

async def main():
    recounts.store_ratings = store_and_die
    db = await Database.open(sys.argv[1])
    await recounter.Recounter(db, Awards(db, None)).recount(int(sys.argv[2]))

asyncio.run(main())
"""


async def test_a_recount_that_is_killed_half_way_is_finished_at_the_next_start(db, url, start):
    changes = history(Random(4), 30)
    await play(db, changes)
    await mark_void(db, PlayersMatches(ANN.user_id, 0, changes[3].at))
    untouched, expected = await db.read(scores), await without_the_voided(db, changes)
    await db.close()
    script = KILLED_IN_ITS_SECOND_PAGE
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", script, url, str(GUILD))
    assert await bot.wait() == -signal.SIGKILL

    db = await start(url)
    half_way = (await db.read(scores))["match_scores"]
    assert half_way not in (untouched["match_scores"], expected["match_scores"])
    restarted = recounter.Recounter(db, Awards(db, None))
    restarted.start()
    while await db.read(recounts.unfinished):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    await restarted.close()
    assert await db.read(scores) == expected
