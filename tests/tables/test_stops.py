"""Pausing, making way and ending, and who may."""

from dataclasses import replace

import pytest

from bot.tables import seating, stops
from bot.tables.refusals import Why
from bot.tables.state import Ending, Pause, PausedBy, Phase, Presence
from tests.tables.scenes import ANN, BO, CY, MAPLE, lobby_of, match_of, refused

AWAY_BO = replace(BO, presence=Presence.AWAY)


def test_any_player_resumes_a_pause_with_the_time_that_was_left():
    table = stops.pause(match_of(ANN, BO), 1015, 2)
    assert table.pause == Pause(PausedBy.PLAYER, 1015)
    with refused(Why.NOT_SEATED):
        stops.resume(table, 2000, 3)
    table = stops.resume(table, 2000, 1)
    assert (table.pause, table.since) == (None, 1985)
    assert stops.resume(table, 2010, 1) is table


def test_each_player_pauses_once_a_deal():
    table = stops.pause(match_of(ANN, BO), 1010, 2)
    with refused(Why.PAUSED):
        stops.pause(table, 1020, 1)
    table = stops.resume(table, 1030, 2)
    with refused(Why.PAUSE_USED):
        stops.pause(table, 1040, 2)
    assert stops.pause(table, 1040, 1).pause


def test_neither_a_lobby_nor_a_player_who_is_away_can_pause():
    with refused(Why.NOT_STARTED):
        stops.pause(lobby_of(ANN, BO), 1010, 1)
    with refused(Why.NOT_SEATED):
        stops.pause(match_of(ANN, AWAY_BO), 1010, 2)


def test_resuming_an_empty_table_takes_the_seat_back():
    table = stops.resume(seating.leave(match_of(ANN, MAPLE), 1010, 1), 2000, 1)
    assert (table.playing, table.pause, table.since) == ([1], None, 2000)


@pytest.mark.parametrize("cause", [PausedBy.NO_PERMISSION, PausedBy.LOCKED_THREAD])
def test_a_table_that_the_bot_cannot_post_in_costs_nobody_their_time(cause):
    table = stops.pause_for(match_of(ANN, MAPLE), 1010, cause)
    assert table.pause == Pause(cause, 1010)
    assert stops.regain_access(table, 2000) == match_of(ANN, MAPLE, since=1990)
    empty = stops.regain_access(seating.leave(table, 1020, 1), 2000)
    assert empty.pause == Pause(PausedBy.NOBODY_HERE, 1010)


def test_the_channels_permissions_leave_alone_a_players_pause_and_a_table_set_aside():
    paused = stops.pause(match_of(ANN, MAPLE), 1010, 1)
    assert stops.regain_access(paused, 1020) is paused
    aside = stops.set_aside(paused, 1020, 1)
    assert stops.pause_for(aside, 1030, PausedBy.NO_PERMISSION) is aside


def test_the_only_person_at_a_table_sets_it_aside_at_once_and_takes_it_up_later():
    table = stops.set_aside(match_of(ANN, MAPLE), 1001, 1)
    assert (table.pause, table.holds_channel) == (Pause(PausedBy.SET_ASIDE, 1001), False)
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
def test_an_outsider_may_set_aside_a_table_that_has_been_idle_for_ten_minutes(table):
    with refused(Why.IN_USE):
        stops.set_aside(table, 1599, 9)
    assert not stops.set_aside(table, 1600, 9).holds_channel


@pytest.mark.parametrize("user_id", [1, 9])
def test_nobody_sets_aside_a_lobby_or_a_match_that_people_are_playing(user_id):
    assert not stops.may_set_aside(lobby_of(ANN), 9000, user_id)
    assert not stops.may_set_aside(match_of(ANN, replace(BO, missed_in_a_row=1)), 9000, user_id)


def test_a_leaver_cannot_set_aside_the_table_of_the_one_who_stayed():
    table = seating.leave(match_of(ANN, BO), 1010, 2)
    assert [stops.may_set_aside(table, 1020, user_id) for user_id in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("table", "user_id", "moderator"),
    [
        (lobby_of(ANN, BO), 1, False),
        (match_of(ANN, AWAY_BO, waiting=(CY,)), 1, False),
        (match_of(ANN, BO), 1, True),
        (match_of(ANN, BO, pause=Pause(PausedBy.PLAYER, 1000)), 9, True),
    ],
)
def test_a_moderator_or_a_host_with_nobody_to_ask_ends_a_table_at_once(table, user_id, moderator):
    table = stops.end(table, 1010, user_id, moderator=moderator)
    assert (table.phase, table.ending) == (Phase.OVER, Ending.STOPPED)
    assert (table.since, table.pause) == (1010, None)
    assert stops.close(table, 1020, Ending.IDLE) is table


def test_a_host_with_company_needs_one_other_player_to_agree():
    table = match_of(ANN, AWAY_BO, CY)
    with refused(Why.NOT_HOST_OR_MODERATOR):
        stops.end(table, 1010, 3, moderator=False)
    with refused(Why.NO_END_PROPOSED):
        stops.answer_proposal(table, 1010, 3, agree=True)
    proposed = stops.end(table, 1010, 1, moderator=False)
    assert proposed == replace(table, end_proposed=True)
    assert stops.answer_proposal(proposed, 1020, 1, agree=True) == proposed
    assert stops.answer_proposal(proposed, 1020, 3, agree=False) == table
    ended = stops.answer_proposal(proposed, 1020, 3, agree=True)
    assert (ended.ending, ended.since) == (Ending.STOPPED, 1020)


@pytest.mark.parametrize("user_id", [2, 9])
def test_neither_an_outsider_nor_a_player_who_is_away_can_agree_to_end(user_id):
    table = match_of(ANN, AWAY_BO, CY, end_proposed=True)
    with refused(Why.NOT_SEATED):
        stops.answer_proposal(table, 1010, user_id, agree=True)
    with refused(Why.NOT_HOST_OR_MODERATOR):
        stops.end(table, 1010, user_id, moderator=False)
