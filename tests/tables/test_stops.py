"""Pausing, making way and ending, and who may."""

from dataclasses import replace

import pytest

from bot.tables.refusals import Why
from bot.tables.state.clock import Pause, PausedBy
from bot.tables.state.end import Ending
from bot.tables.state.seats import Presence
from bot.tables.state.setup import Setup
from bot.tables.state.table import Phase
from bot.tables.steps import endings, seating, stops
from tests.tables.scenes import ANN, BO, CLASSIC, CY, DI, MAPLE, lobby_of, match_of, refused

AWAY_BO = replace(BO, presence=Presence.AWAY)


def test_any_player_resumes_a_pause_with_a_whole_turn():
    table = stops.pause(match_of(ANN, BO), 1015, 2)
    assert table.clock.pause == Pause(PausedBy.PLAYER, 1015)
    with refused(Why.NOT_SEATED):
        stops.resume(table, 2000, 3)
    table = stops.resume(table, 2000, 1)
    assert (table.clock.pause, table.clock.since) == (None, 2000)
    assert stops.resume(table, 2010, 1) is table


@pytest.mark.parametrize(("paused_at", "left"), [(1600, 3000), (4599, 60)])
def test_a_long_turn_resumes_with_what_was_left_but_at_least_a_minute(paused_at, left):
    table = stops.pause(match_of(ANN, BO, setup=Setup(CLASSIC, 3600)), paused_at, 1)
    assert stops.resume(table, 9000, 1).clock.since + 3600 == 9000 + left


def test_each_player_pauses_once_a_deal():
    table = stops.pause(match_of(ANN, BO), 1010, 2)
    with refused(Why.PAUSED):
        stops.pause(table, 1020, 1)
    table = stops.resume(table, 1030, 2)
    with refused(Why.PAUSE_USED):
        stops.pause(table, 1040, 2)
    assert stops.pause(table, 1040, 1).clock.pause


def test_neither_a_lobby_nor_a_player_who_is_away_can_pause():
    with refused(Why.NOT_STARTED):
        stops.pause(lobby_of(ANN, BO), 1010, 1)
    with refused(Why.SEAT_HELD):
        stops.pause(match_of(ANN, AWAY_BO), 1010, 2)


def test_resuming_an_empty_table_takes_the_seat_back():
    table = stops.resume(seating.vacate(match_of(ANN, MAPLE), 1010, 1, Presence.AWAY), 2000, 1)
    assert (table.playing, table.clock.pause, table.clock.since) == ([1], None, 2000)


@pytest.mark.parametrize("cause", [PausedBy.NO_PERMISSION, PausedBy.LOCKED_THREAD])
def test_a_table_that_the_bot_cannot_post_in_costs_nobody_their_time(cause):
    table = stops.pause_for(match_of(ANN, MAPLE), 1010, cause)
    assert table.clock.pause == Pause(cause, 1010)
    assert stops.regain_access(table, 2000) == match_of(ANN, MAPLE, since=2000)
    empty = stops.regain_access(seating.vacate(table, 1020, 1, Presence.AWAY), 2000)
    assert empty.clock.pause == Pause(PausedBy.NOBODY_HERE, 1010)


def test_the_channels_permissions_leave_alone_a_players_pause_and_a_table_on_hold():
    paused = stops.pause(match_of(ANN, MAPLE), 1010, 1)
    assert stops.regain_access(paused, 1020) is paused
    on_hold = stops.put_on_hold(paused, 1020, 1)
    assert stops.pause_for(on_hold, 1030, PausedBy.NO_PERMISSION) is on_hold


def test_the_only_person_at_a_table_puts_it_on_hold_at_once_and_takes_it_up_later():
    table = stops.put_on_hold(match_of(ANN, MAPLE), 1001, 1)
    assert (table.clock.pause, table.holds_channel) == (Pause(PausedBy.ON_HOLD, 1001), False)
    assert stops.resume(table, 9000, 1).holds_channel


@pytest.mark.parametrize(
    "table",
    [
        match_of(ANN, MAPLE),
        match_of(ANN, BO, pause=Pause(PausedBy.PLAYER, 1000)),
        match_of(replace(ANN, missed_in_a_row=1), replace(BO, missed_in_a_row=1), MAPLE),
    ],
    ids=["solo", "paused", "everyone has missed a turn"],
)
def test_an_outsider_may_put_on_hold_a_table_that_has_been_idle_for_ten_minutes(table):
    with refused(Why.IN_USE):
        stops.put_on_hold(table, 1599, 9)
    assert not stops.put_on_hold(table, 1600, 9).holds_channel


@pytest.mark.parametrize("user_id", [1, 9])
def test_nobody_puts_on_hold_a_lobby_or_a_match_that_people_are_playing(user_id):
    assert not stops.may_put_on_hold(lobby_of(ANN), 9000, user_id)
    assert not stops.may_put_on_hold(match_of(ANN, replace(BO, missed_in_a_row=1)), 9000, user_id)


def test_a_leaver_cannot_put_on_hold_the_table_of_the_one_who_stayed():
    table = seating.leave(match_of(ANN, BO), 1010, 2)
    assert [stops.may_put_on_hold(table, 1020, user_id) for user_id in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("table", "user_id", "moderator"),
    [
        (lobby_of(ANN, BO), 1, False),
        (match_of(ANN, AWAY_BO, waiting=(CY,)), 1, False),
        (match_of(ANN, BO), 9, True),
        (match_of(ANN, BO, pause=Pause(PausedBy.PLAYER, 1000)), 9, True),
    ],
)
def test_a_moderator_or_a_player_with_nobody_to_ask_ends_a_table_at_once(table, user_id, moderator):
    table = endings.end(table, 1010, user_id, moderator=moderator)
    assert (table.phase, table.end.how) == (Phase.OVER, Ending.STOPPED)
    assert (table.clock.since, table.clock.pause) == (1010, None)
    assert stops.close(table, 1020, Ending.IDLE) is table


def test_a_player_with_company_needs_everyone_present_to_agree_or_to_stay_silent():
    table = match_of(ANN, AWAY_BO, CY, DI)
    with refused(Why.NO_END_PROPOSED):
        endings.agree(table, 1010, 3, Ending.STOPPED)
    proposed = endings.end(table, 1010, 3, moderator=False)
    assert (proposed.undecided, proposed.end.proposal.until) == ([1, 4], 1070)
    with refused(Why.ALREADY_ASKED):
        endings.end(proposed, 1020, 3, moderator=False)
    agreed = endings.end(proposed, 1020, 1, moderator=False)
    assert agreed.end.how is None
    assert endings.agree(agreed, 1030, 4, Ending.STOPPED).playing_out
    assert endings.settle(agreed, 1070).playing_out
    assert endings.end_with_no_result(table, 1010, 3).undecided == [1, 2, 4]


def test_a_proposal_after_a_long_pause_leaves_time_to_return():
    paused = stops.pause(match_of(ANN, BO), 1010, 2)
    for table in (paused, stops.resume(paused, 9000, 2)):
        assert endings.end(table, 9000, 2, moderator=False).end.proposal.until == 9000 + 60 + 600


def test_an_outsider_ends_nothing_and_a_guest_closes_no_lobby():
    with refused(Why.NOT_PLAYER_OR_MODERATOR):
        endings.end(match_of(ANN, BO), 1010, 9, moderator=False)
    with refused(Why.NOT_HOST_OR_MODERATOR):
        endings.end(lobby_of(ANN, BO), 1010, 2, moderator=False)
