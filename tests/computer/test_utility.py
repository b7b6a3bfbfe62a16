from bot.computer.levels import Level
from bot.computer.players import choose
from bot.computer.utility import care_for_points, utility, utility_of_winning
from bot.engine.choices import Length
from tests.computer.scenes import scene

HANDS = ["3H 4C", "3D 4D"]


def test_a_penalty_that_ends_the_match_is_far_worse_than_one_just_short_of_it():
    view = scene("classic", HANDS, "9H", totals=(90, 95))
    assert utility(view, (10, 0)) == 0
    assert utility(view, (9, 0)) > 0.3


def test_points_are_wanted_where_the_winner_collects_them():
    view = scene("classic", HANDS, "9H", totals=(60, 90), winner_collects=True)
    assert utility(view, (0, 40)) > utility(view, (0, 5)) > utility(view, (5, 0))
    assert utility(view, (5, 0)) > utility(view, (10, 0))


def test_in_a_single_hand_the_size_of_a_loss_does_not_matter():
    view = scene("classic", HANDS, "9H", length=Length("hands", 1))
    assert utility(view, (1, 0)) == utility(view, (80, 0)) < utility(view, (0, 1))


def test_something_is_at_stake_even_when_going_out_would_lose_the_match():
    view = scene("classic", [*HANDS, "5S"], "9H", totals=(45, 85, 20))
    assert utility_of_winning(view) > 0


def test_at_four_seats_losing_cheaply_matters_more_than_going_out():
    view = scene("classic", [*HANDS, "5S", "6S"], "9H")
    won, cheap, dear = (utility(view, (mine, 20, 20, 20 * (not mine))) for mine in (0, 5, 55))
    assert cheap - dear > won - cheap > 0


def test_points_are_no_concern_in_a_single_hand_or_when_any_loss_ends_the_match():
    def care(**match):
        view = scene("classic", HANDS, "9H", **match)
        return care_for_points(view, utility_of_winning(view))

    assert care() == 1
    assert care(length=Length("hands", 1)) == care(totals=(99, 0)) == 0


def test_hard_sheds_a_wild_only_when_being_caught_with_it_would_matter():
    def move(**match):
        return str(
            choose(Level.HARD, scene("classic", ["8S 3H", "KD"], "9H", whole_pack=True, **match))
        )

    assert move(totals=(60, 60)) == "8S=H"
    assert move(totals=(99, 0)) == "3H"
    assert move(length=Length("hands", 1)) == "3H"
