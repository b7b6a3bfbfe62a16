"""What is due gets done, on time and once, and trouble of the bot's own times nobody out."""

from operator import attrgetter

import pytest

from bot.computer.levels import Level
from bot.computer.pool import Computers
from bot.tables.live import ledger
from bot.tables.live.timekeeper import Timekeeper
from bot.tables.state.end import Ending
from bot.tables.state.setup import Setup
from bot.tables.steps import seating, stops
from bot.tables.steps.schedule import Schedule
from storage.errors import StorageError
from storage.shards import Shards
from tests.tables.scenes import (
    ANN,
    BIRCH,
    BO,
    CLASSIC,
    MAPLE,
    TABLE,
    Display,
    between_deals,
    lobby_of,
    match_of,
    moved,
)  # fmt: skip


class WatchedComputers(Computers):
    def __init__(self):
        super().__init__()
        self.asked = []

    async def move(self, level, view):
        self.asked.append((level, view.seat))
        return await super().move(level, view)


@pytest.fixture
def computers():
    return WatchedComputers()


@pytest.fixture(autouse=True)
async def timekeeper(tables, clock, computers):
    timekeeper = Timekeeper(tables, Schedule(1.5, 8, clock.now), computers, Shards.of(2, None))
    tables.listeners += [timekeeper, Display(timekeeper)]
    yield timekeeper
    await timekeeper.close()


@pytest.fixture
def seen_at(tables, clock):
    """Let time pass, and return one fact of the table as it stood at each moment."""

    async def seen_at(fact, *moments):
        seen = []
        for moment in moments:
            await clock.go_to(moment)
            table = tables.peek(TABLE)
            seen.append(attrgetter(fact)(table) if table else "removed")
        return seen

    return seen_at


async def test_a_slow_player_is_pinged_and_then_played_for(tables, seen_at):
    await tables.open(match_of(ANN, BO))
    assert await seen_at("clock.nudged", 1019.9, 1020) == [False, True]
    assert await seen_at("clock.timed_out", 1059.9, 1060) == [None, 0]
    assert await seen_at("clock.timed_out", 1080, 1119.9, 1120) == [0, 0, 1]


async def test_a_tap_that_beats_the_clock_to_the_lock_is_the_only_move(tables, clock, seen_at):
    await tables.open(match_of(ANN, BO, nudged=True))
    clock.now = 1060
    await tables.act(TABLE, moved, "7C")
    assert await seen_at("clock.turn", 1060, 1079) == [1, 1]
    assert await seen_at("clock.nudged", 1080) == [True]


async def test_computers_and_stand_ins_move_after_their_pause(tables, seen_at, computers):
    await tables.open(seating.leave(match_of(BIRCH, BO, ANN, host=1), 1000, 2))
    assert await seen_at("to_move", 1001.4, 1001.5) == [0, 1]
    assert (tables.peek(TABLE).clock.computers_took, tables.peek(TABLE).clock.touched_at) == (
        1.5,
        1000,
    )
    assert await seen_at("to_move", 1002.9, 1003) == [1, 2]
    assert computers.asked == [(Level.EASY, 0), (None, 1)]


async def test_the_next_deal_follows_a_pause_even_across_a_restart(
    tables, database, clock, seen_at
):
    clock.now = 1012
    await database.save(ledger.change(None, between_deals(ANN, BO), 1, 1000))
    await tables.restore()
    await tables.load_all()
    assert await seen_at("deal_number", 1017.9, 1018) == [1, 2]
    assert tables.peek(TABLE).clock.since == 1018


async def test_an_idle_lobby_closes_and_is_removed_an_hour_later(tables, clock, seen_at):
    await tables.open(lobby_of(ANN))
    await clock.go_to(1100)
    await tables.act(TABLE, seating.join, BO)
    seen = await seen_at("end.how", 1999, 2000, 5599, 5600)
    assert seen == [None, Ending.IDLE, Ending.IDLE, "removed"]


async def test_idle_lobbies_close_five_a_second_and_a_tap_saves_one_that_waits(tables, clock):
    for number in range(10):
        await tables.open(lobby_of(ANN, id=100 + number, channel_id=200 + number))

    def still_open():
        return [it for it in range(100, 110) if tables.peek(it).end.how is None]

    await clock.go_to(1900, 1900.9)
    saved, *others = still_open()
    assert len(others) == 4
    await tables.act(saved, seating.join, BO)
    await clock.go_to(1902)
    assert still_open() == [saved]


async def test_nobody_is_timed_out_while_discord_is_away(tables, timekeeper, clock, seen_at):
    await tables.open(match_of(ANN, BO, nudged=True))
    timekeeper.offline(0)
    timekeeper.offline(1)
    timekeeper.online(1)
    assert await seen_at("clock.turn", 1060, 1120, 1130) == [0, 0, 0]
    timekeeper.online(0)
    assert await seen_at("clock.turn", 1180, 1239) == [0, 0]
    timekeeper.online(0)
    assert await seen_at("clock.turn", 1240) == [1]


async def test_a_shard_that_is_down_stops_only_its_own_tables_clocks(tables, timekeeper, seen_at):
    await tables.open(match_of(ANN, BO, nudged=True))
    await tables.open(match_of(ANN, BO, nudged=True, id=71, channel_id=91, community=1 << 22))
    timekeeper.offline(1)
    assert await seen_at("clock.turn", 1060, 1070) == [1, 1]
    timekeeper.online(1)
    assert await seen_at("clock.turn", 1080, 1120) == [1, 2]
    assert tables.peek(71).clock.turn == 0


@pytest.mark.parametrize("seconds", [20, 60, 3600])
async def test_a_turn_that_is_shown_late_lasts_its_whole_time_from_then(
    tables, timekeeper, seen_at, seconds
):
    tables.listeners[-1].working = False
    await tables.open(match_of(ANN, BO, nudged=True, setup=Setup(CLASSIC, seconds)))
    shown = 1000 + seconds + 10
    assert await seen_at("clock.turn", 1000 + seconds, shown) == [0, 0]
    timekeeper.turn_shown(tables.peek(TABLE))
    assert await seen_at("clock.turn", shown + seconds - 0.1, shown + seconds) == [0, 1]


@pytest.mark.parametrize("jump", [-3600, 30, 30 * 86400])
async def test_setting_the_system_clock_changes_the_length_of_no_wait(tables, clock, seen_at, jump):
    await tables.open(match_of(ANN, BO, MAPLE))
    await tables.open(lobby_of(ANN, id=71, channel_id=91))
    await clock.go_to(1010)
    tables.clock = lambda: clock.now + jump
    assert await seen_at("clock.nudged", 1019.9, 1020) == [False, True]
    assert tables.peek(TABLE).clock.since == 1000 + jump
    assert await seen_at("clock.turn", 1059.9, 1060) == [0, 1]
    await tables.act(TABLE, stops.pause, ANN.user_id)
    tables.clock = clock
    await clock.go_to(1899)
    assert tables.peek(71).end.how is None
    await clock.go_to(1900)
    assert tables.peek(71).end.how is Ending.IDLE
    await tables.act(TABLE, stops.resume, BO.user_id)
    assert await seen_at("clock.turn", 1920, 1959.9, 1960) == [1, 1, 2]


async def test_setting_the_system_clock_forward_closes_no_busy_lobby(tables, clock, seen_at):
    await tables.open(lobby_of(ANN))
    await clock.go_to(1800)
    tables.clock = lambda: clock.now + 86400
    await tables.act(TABLE, seating.join, BO)
    assert await seen_at("end.how", 1801, 2699, 2700) == [None, None, Ending.IDLE]


async def test_a_clock_set_back_while_the_bot_was_down_holds_up_no_computer(
    tables, database, seen_at
):
    await database.save(ledger.change(None, match_of(MAPLE, ANN, host=1, since=4600), 1, 4600))
    await tables.restore()
    await tables.load_all()
    assert await seen_at("clock.turn", 1001.4, 1001.5) == [0, 1]


async def test_a_player_whose_move_the_database_refused_gets_one_more_minute(
    tables, clock, seen_at, fail_next_commit
):
    await tables.open(match_of(ANN, BO, nudged=True, setup=Setup(CLASSIC, 300)))
    await clock.go_to(1290)
    fail_next_commit()
    with pytest.raises(StorageError):
        await tables.act(TABLE, moved, "7C")
    assert await seen_at("clock.turn", 1300, 1359, 1360) == [0, 0, 1]


async def test_what_the_database_refuses_is_tried_again_ever_more_slowly(
    tables, seen_at, fail_next_commit, computers
):
    await tables.open(match_of(MAPLE, BIRCH, ANN, host=1))
    for moment in (1002, 1007):
        fail_next_commit()
        assert await seen_at("clock.turn", moment, moment + 4.9) == [0, 0]
    assert await seen_at("clock.turn", 1016.9, 1017, 1018.5) == [0, 1, 2]


async def test_a_fault_at_one_table_is_logged_with_its_id_and_tried_again(
    tables, seen_at, computers, logged_errors
):
    await tables.open(match_of(MAPLE, ANN, host=1))
    computers.asked = None
    assert await seen_at("clock.turn", 1002) == [0]
    assert f"Table {TABLE} " in logged_errors.pop().getMessage()
    computers.asked = []
    assert await seen_at("clock.turn", 1007) == [1]


async def test_no_timer_outlives_its_table_or_the_timekeeper(tables, timekeeper, clock, seen_at):
    await tables.open(match_of(ANN, BO, id=71, channel_id=91))
    await tables.remove(71)
    await clock.go_to(1020)
    await tables.open(match_of(ANN, BO, since=1020))
    await timekeeper.close()
    assert await seen_at("clock.nudged", 1040) == [False]
    await tables.act(TABLE, moved, "7C")
    assert await seen_at("clock.nudged", 1060) == [False]
