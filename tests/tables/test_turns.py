"""Moves by people, computers and the clock, and the deals that follow."""

from dataclasses import replace

import pytest

from bot.engine.moves import Draw, read_move
from bot.engine.options import with_options
from bot.engine.position import Outcome
from bot.tables.refusals import Why
from bot.tables.state.end import Ending
from bot.tables.state.modes import Purpose
from bot.tables.state.outbox import DealResult
from bot.tables.state.seats import Presence
from bot.tables.state.table import Phase
from bot.tables.steps import seating, stops, turns
from bot.tables.steps.turns import Stamp
from tests.tables.scenes import (
    ACTION,
    ANN,
    BIRCH,
    BO,
    CLASSIC,
    CY,
    FAMILY,
    MAPLE,
    PARTY,
    between_deals,
    cards,
    having,
    lobby_of,
    match_of,
    moved,
    refused,
    stamp,
)  # fmt: skip

STUCK = ("KH QH", "9C 4C 5C")
LAST_TWO = ("7C KD", "9C 4C 5C")


@pytest.mark.parametrize(
    ("table", "user_id", "button", "why"),
    [
        (match_of(ANN, BO), 9, Stamp(0, 1, 0), Why.NOT_SEATED),
        (match_of(ANN, BO), 2, Stamp(0, 1, 0), Why.STALE),
        (match_of(ANN, BO), 1, Stamp(0, 2, 0), Why.STALE),
        (lobby_of(ANN, BO), 1, Stamp(0, 0, 0), Why.STALE),
        (moved(match_of(ANN, BO), 1005, "draw"), 1, Stamp(0, 1, 0), Why.STALE),
        (match_of(ANN, BO), 2, Stamp(1, 1, 0), Why.NOT_YOUR_TURN),
        (seating.leave(match_of(ANN, BO), 1005, 1), 1, Stamp(0, 1, 0), Why.NOT_YOUR_TURN),
        (stops.pause(match_of(ANN, BO), 1005, 2), 1, Stamp(0, 1, 0), Why.PAUSED),
        (between_deals(ANN, BO), 2, Stamp(1, 1, 0), Why.DEAL_OVER),
    ],
)
def test_a_button_works_once_for_its_owner_on_their_turn(table, user_id, button, why):
    for step, *move in [(turns.person_moves, Draw()), (turns.arm,), (turns.take_hint,)]:
        with refused(why):
            step(table, 1010, user_id, button, *move)


def test_a_play_starts_the_next_players_clock_and_forgives_a_missed_turn():
    ann = replace(ANN, turns=1, missed=1, missed_in_a_row=1)
    table = match_of(ann, BO, turn=2, nudged=True, timed_out=0, computers_took=3)
    table = moved(table, 1030, "7C")
    assert table.seats == (replace(ANN, moves=1, moved=True, turns=2, missed=1), BO)
    assert (table.to_move, table.clock.turn, table.clock.since) == (1, 3, 1030)
    assert (table.clock.nudged, table.clock.timed_out, table.clock.computers_took) == (
        False,
        None,
        0,
    )


def test_drawing_does_not_restart_the_clock():
    table = moved(match_of(ANN, BO, nudged=True), 1030, "draw", "draw")
    assert (table.to_move, table.clock.turn, table.clock.since, table.clock.nudged) == (
        0,
        0,
        1000,
        True,
    )
    assert table.seats[0] == replace(ANN, moves=2, moved=True)


@pytest.mark.parametrize(
    ("rules", "stock", "moves"),
    [
        (FAMILY, "6C 2D 3D", ("draw", "pass")),
        (FAMILY, "6C 3C 3D", ("draw",)),
        (PARTY, "6C 3C 3D", ("draw",)),
        (CLASSIC, "6C 2D 3D", ("draw", "draw", "pass")),
    ],
)
def test_the_table_passes_for_a_player_whose_draw_leaves_nothing_else(rules, stock, moves):
    table = moved(match_of(ANN, BO, rules=rules, hands=STUCK, stock=stock), 1010, "draw")
    assert table.match.deal.moves == moves


def test_the_table_never_passes_for_the_next_player():
    table = match_of(ANN, BO, rules=ACTION, hands=("KH QH", "KS QS"), stock="6C 3D")
    table = moved(table, 1010, "draw")
    assert (table.match.deal.moves, table.to_move) == (("draw",), 1)


def test_the_call_is_armed_without_spoiling_the_buttons_and_lasts_one_turn():
    table = match_of(ANN, BO, rules=ACTION, hands=LAST_TWO)
    armed = turns.arm(table, 1005, 1, stamp(table, 0))
    assert stamp(armed, 0) == stamp(table, 0)
    called = moved(armed, 1010, "7C")
    assert (called.match.deal.moves, called.seats[0].armed) == (("7C!",), False)
    assert moved(table, 1010, "7C!").match.deal.moves == ("7C",)


def test_the_call_outlasts_a_draw_and_is_not_armed_where_no_rule_asks_for_it():
    table = match_of(ANN, BO, rules=with_options(CLASSIC, {"last_card": "called"}))
    assert moved(turns.arm(table, 1005, 1, Stamp(0, 1, 0)), 1010, "draw").seats[0].armed
    assert turns.arm(match_of(ANN, BO), 1005, 1, Stamp(0, 1, 0)) == match_of(ANN, BO)


def test_only_the_first_hint_has_a_price_and_a_shared_hint_still_keeps_a_match_off_the_boards():
    table, stamp = match_of(ANN, MAPLE, BIRCH), Stamp(0, 1, 0)
    hinted, shared = (
        turns.take_hint(table, 1010, 1, stamp),
        having(table, purpose=Purpose.SHARED_DEAL),
    )
    prices = [turns.hint_has_a_price(it, 1, stamp) for it in (table, hinted, shared)]
    assert prices == [True, False, False]
    assert (hinted.mode.counts, shared.mode.counts) == (True, False)


@pytest.mark.parametrize(
    "table", [seating.leave(match_of(ANN, BO), 1005, 2), match_of(ANN, MAPLE, waiting=(BO,))]
)
def test_there_are_no_hints_once_another_person_is_involved(table):
    with refused(Why.NO_HINTS):
        turns.take_hint(table, 1010, 1, Stamp(0, 1, 0))


def test_computers_in_a_row_add_up_their_pauses_and_miss_no_turn():
    table = match_of(MAPLE, BIRCH, ANN, computers_took=1)
    table = turns.computer_moves(table, 1002, table.match, read_move("7C"), 1.5)
    assert (table.to_move, table.clock.since, table.clock.computers_took) == (1, 1002, 2.5)
    assert table.seats[0] == replace(MAPLE, moves=1, turns=1)


def test_a_turn_played_by_a_stand_in_is_a_missed_turn():
    table = seating.leave(match_of(ANN, BO), 1001, 1)
    assert turns.computer_moves(table, 1002, table.match, read_move("7C"), 0).seats[0].missed == 1


def test_a_computers_move_is_dropped_if_the_table_changed_while_it_thought():
    table = seating.leave(match_of(ANN, BO), 1001, 1)
    for changed in (
        seating.come_back(table, 1002, 1),
        stops.pause(table, 1002, 2),
        stops.close(table, 1002, Ending.STOPPED),
        turns.computer_moves(table, 1002, table.match, Draw(), 0),
    ):
        assert turns.computer_moves(changed, 1003, table.match, Draw(), 0) is changed


def test_the_clock_plays_a_whole_turn():
    table = turns.time_out(match_of(ANN, BO, hands=STUCK), 1060)
    assert table.match.deal.moves == ("draw", "draw", "draw", "pass")
    assert (table.to_move, table.clock.since, table.clock.timed_out) == (1, 1060, 0)
    assert table.seats[0] == replace(ANN, moves=1, turns=1, missed=1, missed_in_a_row=1)


def test_the_clock_calls_last_card():
    table = turns.time_out(match_of(ANN, BO, rules=ACTION, hands=LAST_TWO), 1060)
    assert table.match.deal.moves == ("7C!",)


def test_after_two_time_outs_in_a_row_a_computer_holds_the_seat():
    table = match_of(ANN, BO)
    for now in (1060, 1120, 1180):
        table = turns.time_out(table, now)
    assert [seat.presence for seat in table.seats] == [Presence.AWAY, Presence.HERE]
    assert table.host == 2
    assert turns.time_out(table, 1240).clock.pause.at == 1240


def test_the_end_of_a_deal_is_kept_face_up_until_it_is_posted():
    table = between_deals(ANN, BO, results=("earlier",))
    outcome = Outcome((0,), (0, 10), blocked=False)
    result = DealResult(1, "code", ((), cards("KD")), cards("7C"), outcome, ((0, 10),), (0, 10))
    assert (table.phase, table.end.how, table.outbox.results) == (
        Phase.BETWEEN,
        None,
        ("earlier", result),
    )
    assert turns.time_out(table, 1070) is table


def test_a_blocked_deal_has_no_last_card():
    table = moved(match_of(ANN, BO, hands=("KD", "3H"), stock="6C"), 1010, "pass", "pass")
    assert (table.outbox.results[0].last_card, table.outbox.results[0].outcome.winners) == (
        (),
        (1,),
    )


def test_going_out_after_a_draw_ends_the_turn_and_the_last_deal_ends_the_match():
    rules = with_options(ACTION, {"after_draw": "must_play", "bursts": True})
    table = match_of(ANN, BO, rules=rules, hands=("7H", "KD"), stock="6C 7C")
    table = moved(table, 1010, "draw", "7C 7H")
    assert (table.phase, table.end.how) == (Phase.OVER, Ending.FINISHED)


def test_the_next_deal_seats_latecomers_and_gives_everyone_their_pause_again():
    table = between_deals(ANN, replace(BO, has_paused=True), waiting=(CY,))
    table = turns.deal_again(having(table, computers_took=3, timed_out=0), 1018)
    assert (table.seats, table.door.waiting) == ((replace(ANN, turns=1), BO, CY), ())
    assert (table.phase, table.deal_number, table.match.totals) == (Phase.PLAYING, 2, (0, 10, 10))
    assert (table.clock.since, table.clock.computers_took) == (1018, 0)
    assert table.clock.timed_out is None


def test_the_last_card_shown_is_the_one_that_went_out():
    table = moved(match_of(ANN, BO, hands=("7C 9H", "9C KD")), 1010, "7C", "9C", "9H")
    assert table.outbox.results[0].last_card == cards("9H")


def test_a_play_that_is_the_two_thousandth_move_did_not_go_out():
    match = match_of(ANN, BO).match
    deal = replace(match.deal, position=replace(match.deal.position, moves=1999))
    table = moved(replace(match_of(ANN, BO), match=replace(match, deal=deal)), 1010, "7C")
    assert (table.outbox.results[0].outcome.blocked, table.outbox.results[0].last_card) == (
        True,
        (),
    )
