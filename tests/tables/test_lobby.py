"""Before the first deal: computers, the setup, and who may start."""

from dataclasses import replace

import pytest

from bot.computer.levels import Level
from bot.engine.match import Deal, Match
from bot.tables.refusals import Why
from bot.tables.state.origin import ChosenDeal
from bot.tables.state.seats import Seat
from bot.tables.state.setup import Setup
from bot.tables.state.table import Phase
from bot.tables.steps import lobby
from tests.tables.scenes import (
    ANN,
    BIRCH,
    BO,
    CLASSIC,
    CY,
    MAPLE,
    PARTY,
    lobby_of,
    match_of,
    refused,
)  # fmt: skip


def choosing(**choices):
    return lambda setup: replace(setup, **choices)


HOSTS_STEPS = [
    (lobby.add_computer, ()),
    (lobby.set_computer, ("Maple", Level.HARD)),
    (lobby.set_computer, ("Maple", None)),
    (lobby.set_up, (choosing(turn_seconds=20),)),
    (lobby.start, ("secret",)),
]


@pytest.mark.parametrize(("step", "args"), HOSTS_STEPS)
def test_only_the_host_runs_the_lobby_and_only_until_the_deal(step, args):
    with refused(Why.NOT_HOST):
        step(lobby_of(ANN, BO, MAPLE), 1010, 2, *args)
    with refused(Why.ALREADY_STARTED):
        step(match_of(ANN, BO, MAPLE), 1010, 1, *args)
    assert step(lobby_of(ANN, BO, MAPLE), 1010, 1, *args).clock.since == 1010


def test_a_computer_takes_the_lobbys_level_and_a_name_that_nobody_has():
    table = lobby_of(Seat("Maple", 1), setup=Setup(CLASSIC, level=Level.EASY))
    assert lobby.add_computer(table, 1010, 1).seats == (Seat("Maple", 1), BIRCH)


def test_computers_fill_the_biggest_table_and_no_more():
    table = lobby_of(ANN, rules=PARTY)
    for _ in range(15):
        table = lobby.add_computer(table, 1010, 1)
    with refused(Why.TABLE_FULL):
        lobby.add_computer(table, 1010, 1)


def test_the_host_changes_or_removes_one_computer_but_never_a_person():
    table = lobby_of(ANN, BIRCH, MAPLE, BO)
    hard = replace(MAPLE, level=Level.HARD)
    assert lobby.set_computer(table, 1010, 1, "Maple", Level.HARD).seats == (ANN, BIRCH, hard, BO)
    assert lobby.set_computer(table, 1010, 1, "Maple", None).seats == (ANN, BIRCH, BO)
    with refused(Why.NO_SUCH_PLAYER):
        lobby.set_computer(table, 1010, 1, "Bo", None)


def test_rules_with_too_few_seats_for_those_seated_are_refused():
    seven = lobby_of(ANN, *[MAPLE] * 6, rules=PARTY)
    assert lobby.set_up(seven, 1010, 1, choosing(rules=CLASSIC)).setup == Setup(CLASSIC)
    with refused(Why.TOO_MANY_SEATED):
        lobby.set_up(lobby.add_computer(seven, 1010, 1), 1010, 1, choosing(rules=CLASSIC))


def test_a_chosen_deal_fixes_the_rules_but_not_the_clock():
    table = lobby_of(ANN, chosen=ChosenDeal("CODE", 0, 3, 1, 1))
    assert lobby.set_up(table, 1010, 1, choosing(turn_seconds=20)).setup == Setup(CLASSIC, 20)
    with refused(Why.RULES_FIXED):
        lobby.set_up(table, 1010, 1, choosing(rules=PARTY))


def test_a_host_who_starts_alone_gets_a_computer_and_the_tally_is_put_away():
    table = lobby.start(lobby_of(ANN, tally=((ANN, 1),)), 1010, 1, "secret")
    assert (table.phase, table.seats, table.origin.tally) == (Phase.PLAYING, (ANN, MAPLE), ())
    assert table.match == Match.begin("secret", CLASSIC, 2)


def test_after_five_silent_minutes_any_seated_player_may_start_and_host():
    table = lobby_of(ANN, BO)
    assert lobby.start(table, 1300, 2, "secret").host == 2
    with refused(Why.NOT_HOST):
        lobby.start(table, 1299, 2, "secret")
    with refused(Why.NOT_HOST):
        lobby.start(table, 1300, CY.user_id, "secret")


@pytest.mark.parametrize(
    ("dealer", "order"),
    [(0, "Birch Ann Bo Maple"), (1, "Maple Birch Ann Bo"), (3, "Ann Bo Maple Birch")],
)
def test_the_opener_leads_a_chosen_deal_and_computers_fill_its_seats(dealer, order):
    chosen = ChosenDeal("CODE", dealer, 4, 0, (dealer + 1) % 4)
    table = lobby.start(lobby_of(ANN, BO, chosen=chosen), 1010, 1, "secret")
    assert [seat.name for seat in table.seats] == order.split()
    assert table.seats[table.to_move] == ANN
    assert table.match == Match("secret", Deal.begin("CODE", CLASSIC, 4, dealer), (0, 0, 0, 0))
