"""What a table does next if nobody taps."""

from dataclasses import replace

import pytest

from bot.engine.moves import Draw, Play
from bot.tables.state.end import Ending
from bot.tables.state.seats import Presence
from bot.tables.state.setup import Setup
from bot.tables.steps import schedule, seating, stops, turns
from bot.tables.steps.schedule import Due, Schedule, Task
from tests.tables.scenes import (
    ACTION,
    ANN,
    BO,
    CLASSIC,
    MAPLE,
    between_deals,
    lobby_of,
    match_of,
    moved,
)  # fmt: skip

PLAN = Schedule(computer_pause=1.5, deal_pause=8, started_at=0)
WEEK = 7 * 24 * 3600
PAUSED = stops.pause(match_of(ANN, BO), 1005, 1)
OVER = stops.close(match_of(ANN, BO), 1005, Ending.NO_RESULT)


@pytest.mark.parametrize(("seconds", "ping"), [(20, 10), (25, 12.5), (60, 20), (86400, 20)])
def test_a_player_is_pinged_after_twenty_seconds_or_half_their_time(seconds, ping):
    table = match_of(ANN, BO, setup=Setup(CLASSIC, seconds))
    assert PLAN.due(table) == Due(Task.NUDGE, 1000 + ping)
    assert PLAN.due(schedule.nudge(table, 1000 + ping)) == Due(Task.TIME_OUT, 1000 + seconds)


@pytest.mark.parametrize(
    ("table", "due"),
    [
        (lobby_of(ANN, BO), Due(Task.CLOSE, 1000 + 15 * 60)),
        (PAUSED, Due(Task.CLOSE, 1000 + WEEK)),
        (match_of(ANN, MAPLE), Due(Task.CLOSE, 1000 + WEEK)),
        (seating.leave(match_of(ANN, BO), 1005, 2), Due(Task.CLOSE, 1000 + WEEK)),
        (match_of(ANN, MAPLE, waiting=(BO,)), Due(Task.NUDGE, 1020)),
        (match_of(ANN, replace(BO, presence=Presence.AWAY)), Due(Task.NUDGE, 1020)),
        (match_of(MAPLE, ANN), Due(Task.COMPUTER, 1001.5)),
        (seating.leave(match_of(ANN, BO), 1001, 1), Due(Task.COMPUTER, 1001.5)),
        (between_deals(ANN, BO), Due(Task.DEAL, 1018)),
        (stops.close(PAUSED, 1005, Ending.IDLE), Due(Task.PLAY_OUT, 1005)),
        (OVER, Due(Task.REMOVE, 1005 + 3600)),
    ],
)
def test_every_table_has_something_due(table, due):
    assert PLAN.due(table) == due


def test_nothing_closes_for_the_time_that_the_bot_was_down():
    plan = replace(PLAN, started_at=2 * WEEK)
    assert plan.due(PAUSED).at == plan.due(lobby_of(ANN)).at == 2 * WEEK + 15 * 60
    assert plan.due(OVER).at == 2 * WEEK + 3600


def test_a_run_of_computers_shares_four_seconds():
    hands = ("7C KD", "9C KH", "10C KS", "JC QD", "QC QH", "KC QS")
    table, pauses = match_of(*[MAPLE] * 5, ANN, hands=hands), []
    while table.to_move != 5:
        pauses.append(PLAN.pause_for_computer(table))
        play = Play(table.match.deal.position.hand[:1])
        table = turns.computer_moves(table, 1000, table.match, play, pauses[-1])
    assert pauses == pytest.approx([0.8] * 5)
    assert PLAN.pause_for_computer(match_of(MAPLE, ANN, computers_took=3)) == 1
    assert PLAN.pause_for_computer(match_of(MAPLE, ANN, computers_took=5)) == 0


def test_a_run_of_computers_is_counted_in_the_direction_of_play():
    table = match_of(ANN, BO, *[MAPLE] * 4, rules=ACTION, hands=["AC KD KH"] * 6)
    assert PLAN.pause_for_computer(moved(table, 1010, "AC")) == 1


def test_a_computer_pauses_once_a_turn_and_not_once_a_draw():
    table = match_of(MAPLE, ANN)
    assert PLAN.pause_for_computer(turns.computer_moves(table, 1002, table.match, Draw(), 1.5)) == 0


def test_a_restart_gives_a_fresh_clock_only_where_one_was_running():
    assert schedule.restart_clock(match_of(ANN, BO), 5000).clock.since == 5000
    for table in (PAUSED, match_of(ANN, MAPLE), match_of(MAPLE, ANN, BO), between_deals(ANN, BO)):
        assert schedule.restart_clock(table, 5000) is table


@pytest.mark.parametrize(("seconds", "more"), [(20, 20), (60, 60), (86400, 60)])
def test_a_player_who_was_cut_off_gets_up_to_a_minute_more(seconds, more):
    table = match_of(ANN, BO, setup=Setup(CLASSIC, seconds), nudged=True)
    assert PLAN.due(schedule.extend_clock(table, 99000)) == Due(Task.TIME_OUT, 99000 + more)
