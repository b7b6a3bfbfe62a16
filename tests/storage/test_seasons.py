"""Seasons, removals from the boards and attempts at a deal, on both databases."""

import asyncio

from bot.scoring.boards import Board, Period
from storage import channels
from storage.scores import boards, removals, seasons, shared_deals
from tests.storage.scenes import ANN, BOB, CY, DAY, GUILD, NOW, OTHER_GUILD, played


async def test_a_month_is_closed_once_and_later_results_change_no_champion(db):
    for at in (NOW - 100 * DAY, NOW - 30 * DAY, NOW):
        await db.save(played(ANN, BOB, at=at))
    await db.write(channels.choose, GUILD, channels.Use.SEASONS, [7])
    assert await db.read(seasons.unclosed, GUILD, NOW) == ["2025-12", "2026-02"]

    await asyncio.gather(*(db.write(seasons.close, GUILD, "2026-02") for _ in range(2)))
    for _ in range(2):
        await db.save(played(BOB, ANN, at=NOW - 30 * DAY))
    await db.write(seasons.close, GUILD, "2026-02")
    due = await db.read(seasons.announcement, GUILD, "2026-02")
    assert [(it.occupant, it.score) for it in due.season.champions] == [
        (ANN, 15),
        (ANN, 1),
        (ANN, 10),
    ]
    assert await db.read(seasons.unclosed, GUILD, NOW) == []

    await db.write(seasons.announced, GUILD, "2026-02")
    assert await db.read(seasons.announcement, GUILD, "2026-02") is None


async def test_somebody_taken_off_is_not_named_on_a_board_or_among_a_deals_attempts(db):
    await db.save(played(CY, ANN, community=OTHER_GUILD))
    await db.save(played(ANN, BOB, at=NOW + 1))
    for change, more, listed in (
        (removals.take_off, [NOW], [BOB]),
        (removals.put_back, [], [ANN, BOB]),
    ):
        await db.write(change, GUILD, ANN.user_id, *more)
        page = await db.read(boards.page, GUILD, Board.WINS, Period.MONTH, NOW)
        attempts = await db.read(shared_deals.attempts, GUILD, "CODE", frozenset())
        assert [line.occupant for line in page.lines] == listed
        assert [it.score.occupant for it in attempts if it.named] == listed


async def test_only_servers_with_a_month_to_close_are_due(db):
    other, later = GUILD + 1, NOW + 31 * 24 * 3600
    await db.save(played(ANN, BOB))
    await db.save(played(ANN, BOB, community=other, at=later))
    assert await db.read(seasons.due, NOW) == []
    assert await db.read(seasons.due, later) == [GUILD]
    await db.write(seasons.close, GUILD, Period.MONTH.key(NOW))
    assert await db.read(seasons.due, later) == []
    assert await db.read(seasons.due, later + 31 * 24 * 3600) == [other]
