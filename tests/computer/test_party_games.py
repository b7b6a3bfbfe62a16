"""What computers make of swaps, catches and partners."""

from dataclasses import replace
from random import Random

import pytest

from bot.computer.bits import bits_for
from bot.computer.guesses import guesses
from bot.computer.levels import Level
from bot.computer.players import choose, stand_in
from bot.computer.review import review
from bot.computer.utility import utility
from bot.engine.cards import Card
from bot.engine.moves import Catch
from bot.engine.presets import Preset
from bot.engine.records import Record
from bot.engine.rules import PRESETS
from tests.computer.scenes import cards, scene

THINKING = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


@THINKING
def test_it_swaps_for_the_short_hand(level):
    view = scene("mayhem", ["7H 9H 3C 4C KD QD", "AS KS 3S 4S", "6S"], "5H", whole_pack=True)
    assert str(choose(level, view)) == "7H>2"


@THINKING
def test_it_would_rather_draw_than_swap_for_a_long_hand(level):
    view = scene("mayhem", ["7H 3C", "AS KS 3S 4S 6S 9S QS 9D KD"], "5H", whole_pack=True)
    assert str(choose(level, view)) == "draw"


@THINKING
def test_it_takes_a_rivals_last_card_and_leaves_its_partner_theirs(level):
    hands = ["7H 3C 4C KD QD", "AS KS 3S", "6S", "9S"]
    assert str(choose(level, scene("mayhem", hands, "5H", whole_pack=True, teams=True))) == "7H>3"


@THINKING
def test_it_does_not_make_its_partner_draw_on_their_last_card(level):
    hands = ["7H QH 4C KD", "AS KS 3S JD", "8S", "JS QS JC KC"]
    assert str(choose(level, scene("crates", hands, "KH", whole_pack=True))) == "QH"


def test_a_partners_points_count_as_its_own():
    view = scene("crates", ["3H", "3D", "3S", "3C"], "KH")
    assert utility(view, (20, 20, 0, 20)) > utility(view, (20, 20, 60, 0))
    assert utility(view, (0, 20, 30, 20)) == utility(view, (30, 20, 0, 20))


def test_it_remembers_the_hand_that_it_handed_over_and_no_other():
    hands = ["7H 3C 4C KD", "9H AS KS", "6H 6S 9S"]
    view = scene("mayhem", hands, "5H", ["7H>2", "9H", "draw", "pass"], whole_pack=True)
    bits = bits_for(view.public.rules, 3, (), 0)
    unseen = bits.all ^ bits.pick(view.hand + view.public.discards, bits.all)
    deals = guesses(view, bits, unseen, Random(0))
    guessed = [next(deals)[0] for _ in range(50)]
    assert all(it[2] & bits.copies[card] for it in guessed for card in cards("3C 4C KD"))
    assert {it[2].bit_count() for it in guessed} == {4}
    assert sum(bool(it[1] & bits.copies[Card("AS")]) for it in guessed) < 15


def many(hands, moves=()):
    """Yield views that differ only in the rivals' counts and a card that plays no part."""
    for card in cards("3C 4C 6C KC AC 3D 4D 6D KD AD"):
        for extra in range(30):
            own, second, last = hands
            yield scene(
                "mayhem", [f"{own} {card}", second + " QS" * extra, last], "5H 3S 4S", moves
            )


@pytest.mark.parametrize(("level", "share"), [("easy", 0.5), ("normal", 0.2), ("hard", 0)])
def test_each_level_forgets_its_call_and_overlooks_a_missing_one_so_often(level, share):
    level, step = Level(level), 30 if level == "hard" else 1
    calling = [*many(["9H", "KS", "AS"])][::step]
    forgot = [not choose(level, view).call for view in calling]
    catching = [*many(["9H KS", "KH KS KS", "AH AS"], ["9H", "KH", "AH"])][::step]
    overlooked = [choose(level, view) != Catch(2, 0) for view in catching]
    for slips in (forgot, overlooked):
        assert sum(slips) / len(slips) == pytest.approx(share, abs=0.08)
    assert all(stand_in(view).call for view in calling)
    assert not any(isinstance(stand_in(view), Catch) for view in catching)


def test_no_level_challenges_a_seat_that_called():
    views = [*many(["9H KS", "KH KS KS", "AH AS"], ["9H", "KH", "AH!"])][::60]
    assert not any(isinstance(choose(level, it), Catch) for it in views for level in Level)


def test_the_coach_points_out_a_missed_catch_and_passes_over_the_challenges_of_others():
    rules = PRESETS[Preset.MAYHEM]
    hands = cards("9H KH 3H 4C"), cards("AH 8S")
    stock = (Card("5H"), *(it for it in rules.cards(2) if it not in sum(hands, cards("5H"))))
    record = Record(rules, 1, hands, stock, (), ("9H", "AH", "KH", "8S"))
    (missed,) = review(record, 0).mistakes
    assert (missed.index, missed.better) == (2, Catch(1, 0))
    assert review(replace(record, moves=("9H", "AH", "catch 1 by 0")), 0).mistakes == ()
