from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.scoring.ratings import POINT, START, Finisher, changes, whole_points
from bot.scoring.results import Attendance

STAYED, LEFT, LATE, KICKED = Attendance

tables = st.lists(
    st.builds(
        Finisher,
        st.sampled_from([START, START + 137_501]) | st.integers(0, 3 * START),
        st.integers(1, 6),
        st.sampled_from([STAYED, STAYED, STAYED, LEFT, LATE, KICKED]),
    ),
    max_size=16,
)


def in_points(*finishers, ended_early=False):
    found = changes([Finisher(START, *finisher) for finisher in finishers], ended_early=ended_early)
    return [None if change is None else change / POINT for change in found]


def test_equals_win_or_lose_sixteen_points_over_the_whole_table():
    assert in_points((1,), (2,)) == [16, -16]
    assert in_points((1,), (1,)) == [0, 0]
    assert in_points((1,), (2,), (3,)) == [16, 0, -16]
    assert in_points((1,), (1,), (3,)) == [8, 8, -16]


def test_a_favourite_by_400_points_is_expected_to_win_ten_times_in_eleven():
    favourite = START + 400 * POINT
    assert changes([Finisher(favourite, 1), Finisher(START, 2)])[0] == round(32 * POINT / 11)
    assert changes([Finisher(favourite, 2), Finisher(START, 1)])[0] == -round(320 * POINT / 11)


def test_players_see_whole_points_with_halves_rounded_up():
    assert [whole_points(n) for n in (1499, 1500, 2500, -1500, -1501)] == [1, 2, 3, -1, -2]


def test_quitting_while_ahead_places_last():
    assert in_points((1, LEFT), (2, LEFT), (3, STAYED)) == [-8, -8, 16]


def test_in_a_match_ended_early_only_leavers_lose_and_only_to_stayers():
    assert in_points((1,), (2,), (3, LEFT), ended_early=True) == [8, 8, -16]
    assert in_points((1,), (2,), ended_early=True) == [None, None]


@pytest.mark.parametrize("attendance", [LATE, KICKED])
def test_latecomers_and_kicked_players_are_left_out(attendance):
    assert in_points((1, attendance), (2,), (3,)) == [None, 16, -16]
    assert in_points((1, attendance), (2,)) == [None, None]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(tables, st.booleans())
def test_changes_sum_to_zero_and_between_equals_a_worse_place_never_gains_more(people, early):
    found = zip(people, changes(people, ended_early=early), strict=True)
    rated = [(person, change) for person, change in found if change is not None]
    assert sum(change for _, change in rated) == 0

    def finish(person):
        return 99 if person.attendance is LEFT else person.place

    for (better, more), (worse, less) in permutations(rated, 2):
        if better.rating == worse.rating and finish(better) <= finish(worse):
            assert more >= less
