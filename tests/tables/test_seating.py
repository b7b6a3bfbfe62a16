"""People come and go, and the table neither hangs nor plays itself out."""

from dataclasses import replace

import pytest

from bot.engine.moves import Draw
from bot.preferences import Preferences
from bot.tables.refusals import Why
from bot.tables.state.clock import Pause, PausedBy
from bot.tables.state.end import Ending
from bot.tables.state.origin import ChosenDeal
from bot.tables.state.outbox import News, Notice
from bot.tables.state.seats import Presence
from bot.tables.state.snapshots import write_table
from bot.tables.state.table import Phase
from bot.tables.steps import latecomers, personal, seating, stops, turns
from tests.tables.scenes import (
    ACTION,
    ANN,
    BO,
    CY,
    DI,
    FAMILY,
    MAPLE,
    between_deals,
    lobby_of,
    match_of,
    moved,
    refused,
)  # fmt: skip

LATE_CY = replace(CY, late=True)


def test_joining_a_lobby_twice_takes_one_seat():
    table = seating.join(lobby_of(ANN), 1010, BO)
    assert table == lobby_of(ANN, BO)
    assert seating.join(table, 1020, BO) is table


def test_a_latecomer_waits_for_the_next_deal_and_may_think_better_of_it():
    table = seating.join(match_of(ANN, BO), 1010, CY)
    assert table == match_of(ANN, BO, waiting=(LATE_CY,))
    assert seating.join(table, 1020, CY) is table
    assert seating.leave(table, 1020, 3) == match_of(ANN, BO)


def test_those_who_wait_count_towards_a_full_table():
    with refused(Why.TABLE_FULL):
        seating.join(lobby_of(ANN, BO, chosen=ChosenDeal("CODE", 0, 2, 1, 1)), 1010, CY)
    table = match_of(ANN, DI, *[MAPLE] * 4, hands=["KD"] * 6)
    table = seating.join(table, 1010, BO)
    with refused(Why.TABLE_FULL):
        seating.join(table, 1010, CY)


def test_nobody_waits_for_a_deal_that_will_not_come():
    with refused(Why.LAST_DEAL):
        seating.join(match_of(ANN, BO, rules=ACTION), 1010, CY)
    assert latecomers.no_room(match_of(ANN, BO, rules=FAMILY), 2) is None
    assert latecomers.no_room(match_of(ANN, BO), 100) is None
    for stop in (seating.leave, stops.put_on_hold):
        with refused(Why.NOBODY_PLAYING):
            seating.join(stop(match_of(ANN, MAPLE), 1010, 1), 1020, CY)


def test_a_lobby_passes_to_the_next_player_and_closes_behind_the_last():
    assert seating.leave(lobby_of(ANN, BO), 1010, 2) == lobby_of(ANN)
    table = seating.leave(lobby_of(ANN, MAPLE, BO, CY), 1010, 1)
    assert table == lobby_of(MAPLE, BO, CY, host=2, since=1010).telling(News.NEW_HOST, by=2)
    table = seating.leave(lobby_of(ANN, MAPLE), 1020, 1)
    assert (table.phase, table.end.how, table.clock.since) == (Phase.OVER, Ending.STOPPED, 1020)


def test_an_outsider_has_no_seat_to_leave_or_take_back():
    for step in (seating.leave, seating.come_back):
        with refused(Why.NOT_SEATED):
            step(match_of(ANN, MAPLE), 1010, 3)


def test_a_leavers_seat_is_held_and_one_tap_takes_it_back_with_its_cards():
    table = match_of(ANN, replace(BO, missed_in_a_row=1), CY)
    left = seating.leave(table, 1010, 2)
    assert (left.seats[1].presence, left.playing, left.clock.pause) == (Presence.LEFT, [1, 3], None)
    back = seating.join(left, 1020, BO)
    assert back == table.with_seat(1, BO)
    assert seating.come_back(back, 1030, 2) is back


def test_with_everyone_away_the_table_waits_and_whoever_returns_gets_a_whole_turn():
    table = seating.leave(match_of(ANN, BO, nudged=True), 1010, 1)
    table = seating.vacate(table, 1020, 2, Presence.AWAY)
    assert (table.clock.pause, table.clock.touched_at) == (Pause(PausedBy.NOBODY_HERE, 1020), 1020)
    table = seating.join(table, 5000, ANN)
    assert (table.clock.pause, table.clock.since, table.clock.nudged, table.host) == (
        None,
        5000,
        False,
        1,
    )


def test_a_latecomer_who_leaves_does_not_end_the_match_of_players_who_are_away():
    table = seating.vacate(match_of(ANN, MAPLE, waiting=(LATE_CY,)), 1010, 1, Presence.AWAY)
    assert seating.leave(table, 1020, 3).end.how is None


@pytest.mark.parametrize("cause", [PausedBy.ON_HOLD, PausedBy.NO_PERMISSION])
def test_leaving_and_returning_lift_no_pause_of_another_kind(cause):
    table = seating.leave(match_of(ANN, BO, pause=Pause(cause, 1005)), 1010, 1)
    assert seating.come_back(table, 1020, 1).clock.pause == Pause(cause, 1005)


def test_a_clock_that_starts_because_company_arrives_gives_a_whole_turn():
    def let_in(table, now):
        return seating.admit(seating.join(table, now, BO), now, 1, 2, welcome=True)

    alone = match_of(ANN, MAPLE)
    assert let_in(alone, 5000).clock.since == 5000
    assert let_in(moved(alone, 1010, "7C"), 1011).clock.since == 1010
    assert let_in(between_deals(ANN, MAPLE), 1011).clock.since == 1010
    assert stops.resume(let_in(stops.pause(alone, 5000, 1), 6000), 7000, 1).clock.since == 7000
    assert seating.come_back(seating.leave(match_of(ANN, BO), 1010, 2), 5000, 2).clock.since == 5000


def test_asking_twice_to_join_asks_once_and_leaving_withdraws_it():
    table = seating.join(match_of(ANN, MAPLE), 1010, BO)
    assert table.outbox.notices == (Notice(0, News.ASKS_TO_JOIN, to=(1,), by=2),)
    assert seating.join(table, 1020, BO) is table
    with refused(Why.NOBODY_ASKING):
        seating.admit(seating.leave(table, 1020, 2), 1030, 1, 2, welcome=True)


def test_the_host_kicks_from_the_lobby_and_the_kicked_cannot_rejoin():
    table = seating.kick(lobby_of(ANN, BO, CY, barred=(9,)), 1010, 1, 2, moderator=False)
    assert table == lobby_of(ANN, CY, barred=(9, 2)).telling(News.KICKED, [2], by=1)
    with refused(Why.BARRED):
        seating.join(table, 1020, BO)
    with refused(Why.NOT_HOST_OR_MODERATOR):
        seating.kick(table, 1020, 3, 1, moderator=False)
    with refused(Why.NO_SUCH_PLAYER):
        seating.kick(table, 1020, 1, 4, moderator=False)


def test_only_a_moderator_kicks_from_a_match_whether_seated_gone_or_waiting():
    table = seating.leave(match_of(ANN, BO, waiting=(LATE_CY,)), 1010, 2)
    with refused(Why.NOT_MODERATOR):
        seating.kick(table, 1020, 1, 2, moderator=False)
    assert seating.kick(table, 1020, 9, 3, moderator=True).door.waiting == ()
    assert seating.kick(table, 1020, 9, 1, moderator=True).end.how is Ending.ABANDONED
    table = seating.kick(table, 1020, 9, 2, moderator=True)
    assert table.seats[1].presence is Presence.KICKED
    with refused(Why.BARRED):
        seating.come_back(table, 1030, 2)


def test_a_moderator_who_kicks_themselves_has_only_left():
    table = match_of(ANN, MAPLE)
    assert seating.kick(table, 1010, 1, 1, moderator=True) == seating.leave(table, 1010, 1)


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("person", [ANN, CY, DI, replace(DI, name="Ed", user_id=5)])
def test_a_person_who_deletes_their_data_leaves_no_trace_and_the_others_stay(person, over):
    tally = ((replace(DI, name="Ed", user_id=5), 1), (BO, 1))
    table = match_of(ANN, BO, waiting=(LATE_CY,), barred=(4, 9), tally=tally)
    table = stops.close(table, 1005, Ending.STOPPED) if over else table
    after = personal.forget(table, 1010, person.user_id, {})
    assert after.people == {1, 2, 3, 4, 5, 9} - {person.user_id}
    assert f'"{person.name}"' not in write_table(after)
    assert after.host == (1 if person is not ANN else 0 if over else 2)
    assert after.match is table.match


def test_a_deleted_persons_cards_are_played_on_and_the_match_stops_if_they_were_the_last():
    table = personal.forget(match_of(ANN, BO), 1010, 1, {})
    assert (table.seats[0].name, table.seats[0].presence) == ("", Presence.LEFT)
    move = Draw()
    assert turns.computer_moves(table, 1011, table.match, move, 0).match.deal.moves == ("draw",)
    assert personal.forget(table, 1020, 2, {}).playing_out


def test_preferences_reach_only_their_owner_seated_waiting_or_asking():
    table = match_of(ANN, BO, waiting=(CY,), asking=(DI,))
    for user_id in (2, 3, 4):
        table = personal.prefer(table, 1010, user_id, Preferences(pings=False, words_only=True))
    chosen = [
        (seat.pings, seat.words_only)
        for seat in table.seats + table.door.waiting + table.door.asking
    ]
    assert chosen == [(True, False), (False, True), (False, True), (False, True)]
