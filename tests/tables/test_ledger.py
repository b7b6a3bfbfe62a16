"""What each step of a table gives the database: moves, presences and results, each once."""

from dataclasses import replace

import pytest

from bot.computer.finish import finish_deal
from bot.engine.moves import read_move
from bot.engine.records import read_record
from bot.scoring.places import Stop
from bot.scoring.results import (
    Attendance,
    DealScore,
    MatchScore,
    MoveMade,
    Mover,
    Occupant,
    Withheld,
)
from bot.tables.live import ledger
from bot.tables.state.end import Ending
from bot.tables.state.modes import Purpose
from bot.tables.state.origin import ChosenDeal
from bot.tables.state.seats import Presence
from bot.tables.state.snapshots import read_setup, read_table
from bot.tables.steps import endings, lobby, postings, seating, stops, turns
from storage.changes import Change, PresenceChange
from tests.tables.scenes import (
    ACTION,
    ANN,
    BO,
    CHANNEL,
    CY,
    FAMILY,
    GUILD,
    MAPLE,
    TABLE,
    between_deals,
    having,
    lobby_of,
    match_of,
    moved,
)  # fmt: skip

STAYED, LATE, LEFT, TIMED_OUT, KICKED, _ = Attendance
GOING_OUT = ("7C", "KD", "3H", "4H")


def stored(before, after):
    return ledger.change(before, after, 5, 1010)


def ended(*seats):
    table = match_of(*seats, rules=ACTION, hands=GOING_OUT, evening=60)
    if table.seats[0].present:
        return stored(table, moved(table, 1010, "7C"))
    return stored(table, turns.computer_moves(table, 1010, table.match, read_move("7C"), 0))


def places(match):
    return [(score.place, score.won, score.attendance) for score in match.scores]


def test_a_new_lobby_is_stored_whole_with_its_channel_and_its_people():
    table = lobby_of(ANN, MAPLE)
    change = ledger.change(None, table, 1, 1000)
    assert read_table(change.snapshot) == table
    assert change == Change(
        TABLE,
        GUILD,
        CHANNEL,
        1,
        1000,
        change.snapshot,
        {1},
        presences=(PresenceChange(1, "joined"),),
    )
    assert ledger.removal(table, 2, 1010) == Change(TABLE, GUILD, None, 2, 1010, None)


def test_a_table_that_is_put_on_hold_or_over_gives_up_its_channel():
    table = match_of(ANN, MAPLE)
    for after in (stops.put_on_hold(table, 1010, 1), stops.close(table, 1010, Ending.IDLE)):
        change = stored(table, after)
        assert (change.channel_id, change.people, change.moves) == (None, None, ())


def test_each_move_is_stored_with_its_number_and_who_made_it():
    table = moved(match_of(ANN, BO, rules=FAMILY, hands=("7C 2C", "KH QH")), 1005, "7C")
    for after, by in [
        (moved(table, 1010, "draw"), Mover.PERSON),
        (turns.time_out(table, 1065), Mover.CLOCK),
    ]:
        change = stored(table, after)
        assert change.moves == (MoveMade(1, 1, 1, "draw", by), MoveMade(1, 2, 1, "pass", by))
        assert (change.deal, change.match) == (None, None)
    assert ended(MAPLE, ANN).moves[0].by is Mover.COMPUTER
    assert ended(replace(ANN, presence=Presence.AWAY), BO).moves[0].by is Mover.STAND_IN


def test_dealing_stores_no_move():
    table = lobby_of(ANN, BO)
    assert stored(table, lobby.start(table, 1010, 1, "secret")).moves == ()
    table = between_deals(ANN, BO)
    assert stored(table, turns.deal_again(table, 1018)).moves == ()


def test_every_change_of_presence_is_stored():
    table, waiting = match_of(ANN, BO), lobby_of(ANN, BO)
    left = seating.leave(table, 1010, 2)
    for before, after, presence in [
        (table, seating.join(table, 1010, CY), PresenceChange(3, "joined")),
        (table, left, PresenceChange(2, "left")),
        (left, seating.come_back(left, 1010, 2), PresenceChange(2, "returned")),
        (table, seating.vacate(table, 1010, 2, Presence.AWAY), PresenceChange(2, "away")),
        (waiting, seating.leave(waiting, 1010, 2), PresenceChange(2, "left")),
        (waiting, seating.kick(waiting, 1010, 1, 2, moderator=False), PresenceChange(2, "kicked")),
    ]:
        assert stored(before, after).presences == (presence,)
    assert stored(left, moved(left, 1020, "7C")).presences == ()
    assert stored(table, seating.join(table, 1010, CY)).people == {1, 2, 3}


def test_a_chosen_deal_never_counts():
    table = match_of(ANN, MAPLE)
    assert stored(None, table).counts
    assert not stored(
        None, having(table, chosen=ChosenDeal("CODE", 0, 2, 1, 1), purpose=Purpose.SHARED_DEAL)
    ).counts


def test_the_last_move_stores_the_deal_and_the_match():
    change = ended(ANN, replace(BO, presence=Presence.AWAY), MAPLE)
    ann, bo = Occupant("Ann", 1, None), Occupant("Bo", 2, None)
    maple = Occupant("Maple", None, "normal")
    deal, match = change.deal, change.match
    assert (deal.number, deal.code, deal.leader) == (1, "code", 0)
    assert read_record(deal.record).moves == ("7C",)
    assert deal.scores == (
        DealScore(ann, penalty=0, won=True, points=13, credited=True),
        DealScore(bo, penalty=10, won=False, points=0, credited=True),
        DealScore(maple, penalty=3, won=False, points=0, credited=True),
    )
    assert (read_setup(match.setup).rules, match.evening) == (ACTION, 60)
    assert (match.deals, match.played_out_from) == (1, None)
    assert match.scores == (
        MatchScore(ann, 0, 1, True, STAYED),
        MatchScore(bo, 10, 3, False, TIMED_OUT, Withheld.ABSENT),
        MatchScore(maple, 3, 2, False, STAYED),
    )


def test_results_are_not_stored_again_when_they_are_posted():
    table = between_deals(ANN, BO, rules=ACTION)
    change = stored(table, postings.result_posted(table, 1011))
    assert (change.moves, change.deal, change.match) == ((), None, None)


@pytest.mark.parametrize(
    ("winner", "result"),
    [
        (replace(ANN, presence=Presence.LEFT), (1, False, LEFT)),
        (replace(ANN, presence=Presence.KICKED, turns=1), (1, True, KICKED)),
        (
            replace(ANN, presence=Presence.KICKED, turns=1, kick=Stop(own=False, behind=(1,))),
            (1, False, KICKED),
        ),
        (replace(ANN, turns=4, missed=3), (1, False, TIMED_OUT)),
        (replace(ANN, turns=3, missed=2), (1, True, STAYED)),
        (replace(ANN, hinted=True), (1, False, STAYED)),
        (replace(ANN, late=True), (1, True, LATE)),
    ],
)
def test_the_lowest_total_is_first_and_wins_unless_absent_hinted_or_behind_at_a_kick(
    winner, result
):
    assert places(ended(winner, BO, CY).match)[0] == result


def test_a_table_ends_with_its_last_played_out_deal_and_of_those_only_the_first_can_count():
    table = match_of(ANN, replace(BO, moved=True), rules=FAMILY, hands=GOING_OUT)
    steps = [table, stops.close(table, 1005, Ending.IDLE)]
    while steps[-1].playing_out:
        steps.append(endings.deal_played_out(steps[-1], 1010, finish_deal(steps[-1].match)))
    closing, *deals = map(stored, steps, steps[1:])
    assert (closing.ends, closing.match, closing.channel_id) == (False, None, None)
    assert [(it.ends, bool(it.match)) for it in deals] == [(False, False)] * 2 + [(True, True)]
    credited = [[score.credited for score in it.deal.scores] for it in deals]
    assert credited == [[False, True], [False, False], [False, False]]
    for it in deals:
        assert tuple(move.notation for move in it.moves) == read_record(it.deal.record).moves
        assert {move.by for move in it.moves} == {Mover.STAND_IN}
    assert deals[-1].match.played_out_from == (1, 0)
