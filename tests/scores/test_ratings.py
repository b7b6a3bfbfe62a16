from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.scoring.ratings import POINT, START, changes, whole_points
from bot.scoring.results import Attendance, MatchScore, Occupant, Withheld


def rated(places, ratings=(), absent=(), late=()):
    """The changes in points, by seat."""
    scores = [
        MatchScore(
            Occupant("Ann", seat + 1, None),
            total=place,
            place=place,
            won=place == 1,
            attendance=Attendance.STAYED,
            withheld=Withheld.ABSENT if seat in absent else None,
            late=seat in late,
        )
        for seat, place in enumerate(places)
    ]
    found = changes(scores, dict(enumerate(ratings, 1)))
    return [found[seat] / POINT if seat in found else None for seat in range(len(places))]


def test_equals_win_or_lose_sixteen_points_over_the_whole_table():
    assert rated([1, 2]) == [16, -16]
    assert rated([1, 1]) == [0, 0]
    assert rated([1, 2, 3]) == [16, 0, -16]
    assert rated([1, 1, 3]) == [8, 8, -16]


def test_a_favourite_by_400_points_is_expected_to_win_ten_times_in_eleven():
    ratings = START + 400 * POINT, START
    assert rated([1, 2], ratings)[0] == round(32 / 11, 3)
    assert rated([2, 1], ratings)[0] == -round(320 / 11, 3)


def test_players_see_whole_points_with_halves_rounded_up():
    assert [whole_points(n) for n in (1499, 1500, 2500, -1500, -1501)] == [1, 2, 3, -1, -2]


def test_whoever_was_absent_can_lose_but_not_gain_and_the_others_are_rated_as_ever():
    assert rated([1, 2, 3], absent=(0, 2)) == [0, 0, -16]


def test_latecomers_are_left_out():
    assert rated([1, 2, 3], late=[0]) == [None, 16, -16]
    assert rated([1, 2], late=[0]) == [None, None]


any_rating = st.sampled_from([START, START + 137_501]) | st.integers(0, 3 * START)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 6), any_rating), min_size=2, max_size=16))
def test_changes_sum_to_zero_and_between_equals_a_worse_place_never_gains_more(people):
    found = rated(*zip(*people, strict=True))
    assert sum(round(change * POINT) for change in found) == 0
    for (one, more), (other, less) in permutations(zip(people, found, strict=True), 2):
        if one[1] == other[1] and one[0] <= other[0]:
            assert more >= less
