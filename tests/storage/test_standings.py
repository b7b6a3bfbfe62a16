"""Whatever is played, repeated or forgotten, the standings equal a recount."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, event, select

from bot.scoring import ratings
from bot.scoring.results import Attendance, DealEnded, DealScore, MatchEnded, MatchScore
from storage import people, schema, tables
from storage.errors import Conflict
from tests.storage.scenes import (
    ANN,
    BOB,
    CY,
    DAY,
    DEE,
    EASY,
    GUILD,
    HARD,
    NORMAL,
    NOW,
    OTHER_GUILD,
    change,
    deal,
    everything,
    match,
)

PEOPLE = [ANN, BOB, CY, DEE]
mostly = st.sampled_from([True, True, True, False])


@st.composite
def table_changes(draw, table_id):
    seated = draw(
        st.lists(
            st.sampled_from([*PEOPLE, EASY, NORMAL, HARD]), min_size=2, max_size=5, unique=True
        )
    )
    community = draw(st.sampled_from([GUILD, GUILD, OTHER_GUILD]))
    counts, at, changes = draw(mostly), NOW, []
    for number in range(1, draw(st.integers(1, 3)) + 1):
        at += draw(st.sampled_from([60, 5 * DAY, 14 * DAY]))
        winner = draw(st.sampled_from(seated))
        scores = tuple(
            DealScore(
                who, 7, who == winner, draw(st.integers(0, 99)) * (who == winner), draw(mostly)
            )
            for who in seated
        )
        changes.append(
            change(
                table_id,
                number,
                community=community,
                at=at,
                counts=counts,
                deal=DealEnded(number, "CODE", "{}", 0, scores),
            )
        )
    places = [draw(st.integers(1, 3)) for _ in seated]
    scores = tuple(
        MatchScore(who, 0, place, place == min(places), Attendance.STAYED)
        for who, place in zip(seated, places, strict=True)
    )
    ending = MatchEnded("{}", table_id, len(changes), scores)
    return [*changes[:-1], replace(changes[-1], match=ending, snapshot=None, channel_id=None)]


def periods(at):
    day = datetime.fromtimestamp(at, UTC)
    year, week, _ = day.isocalendar()
    return ["all", f"{day.year}-{day.month:02}", f"{year}-W{week:02}"]


def recount(connection):
    sums = defaultdict(Counter)

    def count(row, **amounts):
        for period in periods(row.ended_at):
            sums[row.guild_id, row.user_id, period].update(amounts)

    deals, matches = schema.deals, schema.matches
    for row in connection.execute(
        select(schema.deal_scores, deals.c.ended_at, deals.c.counts).join(
            deals, schema.SCORES_OF_DEAL
        )
    ):
        if row.user_id and row.counts and row.credited:
            count(row, deals=1, deals_won=row.won, points=row.points)
    rows = connection.execute(
        select(schema.match_scores, *matches.c["ended_at", "ended_early", "counts"]).join(
            matches, schema.SCORES_OF_MATCH
        )
    ).all()
    for row in rows:
        if not row.user_id or not row.counts:
            continue
        won = row.won and not row.ended_early
        count(row, matches=1, wins=won)
        if row.rating_change is not None:
            count(row, rated_matches=1)
            ever, *shorter = periods(row.ended_at)
            sums[row.guild_id, row.user_id, ever]["rating_change"] += row.rating_change
            _, shown = ratings.shown(row.rating_before, row.rating_change)
            for period in shorter:
                sums[row.guild_id, row.user_id, period]["rating_change"] += 1000 * shown
        levels = [seat.level for seat in rows if seat.table_id == row.table_id and seat != row]
        if all(levels):
            weakest = min(levels, key=["easy", "normal", "hard"].index)
            count(row, solo_matches=1, **{f"{weakest}_wins": won})
    assert sum(row.rating_change or 0 for row in rows) == 0
    return {key: [found[name] for name in schema.SUMS] for key, found in sums.items()}


def stored_standings(connection):
    return {
        (row.guild_id, row.user_id, row.period): [getattr(row, name) for name in schema.SUMS]
        for row in connection.execute(select(schema.standings))
    }


def wipe(connection):
    for table in schema.metadata.tables.values():
        connection.execute(delete(table))


@settings(
    derandomize=True,
    max_examples=25,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.tuples(*map(table_changes, range(1, 5))), st.none() | st.sampled_from(PEOPLE))
async def test_standings_equal_a_recount_though_every_change_is_sent_twice(db, evening, forgotten):
    await db.write(wipe)
    for changes in evening:
        outcomes = await asyncio.gather(
            *(db.save(each) for each in changes for _ in range(2)), return_exceptions=True
        )
        assert outcomes[::2] == [None] * len(changes)
        assert all(isinstance(outcome, Conflict) for outcome in outcomes[1::2])
        if forgotten and changes is evening[1]:
            await db.write(people.forget, forgotten.user_id)
    assert await db.read(stored_standings) == await db.read(recount)
    assert len((await db.read(everything))["matches"]) == len(evening)


class Crash(Exception):
    pass


async def test_a_match_counts_once_whichever_statement_crashes(db):
    await db.save(change(1, deal=deal(ANN, BOB)))
    before = await db.read(everything)
    ending = change(1, 2, snapshot=None, deal=deal(ANN, BOB, number=2), match=match(ANN, BOB))

    def store_but_crash(connection, after):
        statements = iter(range(after))

        def crash(*_):
            if next(statements, None) is None:
                raise Crash

        event.listen(connection, "after_execute", crash)
        try:
            tables.store(connection, [ending])
        finally:
            event.remove(connection, "after_execute", crash)

    for after in range(100):
        try:
            await db.write(store_but_crash, after)
            break
        except Crash:
            assert await db.read(everything) == before
    assert after > 10
    with pytest.raises(Conflict):
        await db.save(ending)
    standings = await db.read(stored_standings)
    assert standings == await db.read(recount)
    assert standings[GUILD, ANN.user_id, "all"][:3] == [1, 1, 2]
