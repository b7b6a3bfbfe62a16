"""What screens are given of a table."""

from dataclasses import fields

import pytest

from bot.tables.steps import stops
from bot.tables.steps.turns import Stamp
from bot.tables.views import HandView, TableView
from tests.tables.scenes import ACTION, ANN, BO, MAPLE, cards, lobby_of, match_of, moved


def test_the_table_shows_a_deadline_only_while_a_clock_runs():
    table = match_of(ANN, BO)
    view = TableView.of(table)
    assert (view.deadline, view.seats, view.game.counts) == (1060, (ANN, BO), (4, 4))
    for other in (lobby_of(ANN, BO), match_of(ANN, MAPLE), stops.pause(table, 1010, 1)):
        assert TableView.of(other).deadline is None


def test_a_tables_view_holds_its_own_fields_and_nothing_else_of_the_table():
    view = TableView.of(match_of(ANN, BO))
    assert vars(view).keys() == {field.name for field in fields(TableView)}
    assert not hasattr(view, "match")


def test_a_lobby_has_no_cards_to_show():
    assert TableView.of(lobby_of(ANN)).game is None
    with pytest.raises(ValueError, match="no cards"):
        HandView.of(lobby_of(ANN), 0)


def test_a_hand_holds_its_own_cards_and_its_own_count_of_moves():
    table = moved(match_of(ANN, BO), 1010, "7C", "draw", "draw")
    view = HandView.of(table, 0)
    assert (view.own.hand, view.stamp) == (cards("2C 3C KD"), Stamp(0, 1, 1))
    assert HandView.of(table, 1).stamp == Stamp(1, 1, 2)


@pytest.mark.parametrize(
    ("moves", "drawn"),
    [
        ("", ""),
        ("draw", "JD 2D 3D"),
        ("draw 9C", "JD 2D 3D"),
        ("draw 9C draw", "4D 5D 9S"),
        ("draw 9D 2D", ""),
    ],
)
def test_a_hand_shows_what_was_last_drawn_until_a_card_is_played(moves, drawn):
    table = match_of(ANN, BO, hands=("KH QH", "9C 9D 5C"), stock="9S JD 2D 3D 4D 5D")
    assert HandView.of(moved(table, 1010, *moves.split()), 0).drawn == cards(drawn)


def test_cards_picked_up_or_paid_for_a_missed_call_show_as_drawn():
    table = moved(match_of(ANN, BO, rules=ACTION, hands=("2C KD", "9C 4C")), 1010, "2C", "draw")
    assert [HandView.of(table, seat).drawn for seat in (0, 1)] == [cards("2D 3D"), cards("4D 5D")]
