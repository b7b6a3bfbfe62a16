"""Corners of the regional games that the worked cases leave out, and how they are told."""

import pytest

from bot.engine import shuffles
from bot.engine.legality import Fault
from bot.engine.match import Deal
from bot.engine.options import with_options
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.screens.kit.refusals import explain_fault, playable_cards
from bot.screens.kit.words import Words
from bot.screens.play.narration import latest_turns, tell
from tests.engine.test_what_is_seen import cards, played

W = Words()
STOCK = "9H 3C 4C 6C 7C 9C 10C"


def last(deal):
    assert deal.refused is None
    return deal.view(len(deal.positions) - 1)


@pytest.mark.parametrize(
    ("preset", "hands", "moves", "told"),
    [
        ("prsi", ["AH 9D 8D", "8S"], ["AH"], "hearts. B must answer the skip or lose the turn."),
        ("prsi", ["AH 9D 8D", "8S"], ["AH", "pass"], "B was skipped."),
        ("pesten", ["7H 9D 4D", "3S"], ["7H"], "A played 7 of hearts. A plays again."),
        ("pesten", ["2H 9D 4D", "3H"], ["2H", "draw"], "B picked up 2 cards. B may still play."),
        ("pesten", ["2H 9D 4D", "3H"], ["2H", "draw", "3H"], "2 cards. B played 3 of hearts."),
        ("pesten", ["2H 9D 4D", "3H"], ["2H", "draw", "draw"], "up 2 cards. B drew 1 card."),
        (
            "switch",
            ["2H 9D 4D", "JD 3S 4S"],
            ["2H", "JD"],
            "That cancelled the pick-up of 2 cards.",
        ),
        ("countdown", ["5H", "3S"], ["5H"], "A is down to level 7 and took 7 cards."),
    ],
)
def test_the_table_is_told_of_each_new_thing(preset, hands, moves, told):
    (turn,) = latest_turns(last(played(preset, hands, STOCK + " KC", *moves)).public.history, 1)
    assert tell(W, "AB".__getitem__, turn).endswith(told)


@pytest.mark.parametrize(
    ("preset", "hands", "moves", "card", "fault", "playable"),
    [
        ("mau-mau", ["JH 9D 8D", "JS KS"], ["JH=S"], "JS", Fault.WILD_ON_WILD, "spades"),
        ("prsi", ["AH 9D 8D", "KH AS"], ["AH"], "KH", Fault.SKIP_THREAT, "an ace"),
        ("mau-mau", ["KH", "KS"], ["draw"], "KH", Fault.NOT_DRAWN, ""),
        ("pesten", ["2H 9D 4D", "2S"], ["2H"], "2S", Fault.LAST_CARD_ACTION, ""),
        ("countdown", ["5H", "7S"], ["5H"], "7S", Fault.NOT_PLAYABLE, "hearts, a 5, or an 8"),
    ],
)
def test_a_seat_is_told_why_a_card_cannot_be_played(preset, hands, moves, card, fault, playable):
    view = last(played(preset, hands, STOCK, *moves, reshuffles=[["9H"]]))
    assert (view.offer.faults[card], playable_cards(W, view)) == (fault, playable)


def test_every_fault_has_its_words():
    view = last(played("switch", ["3H", "3S"], STOCK))
    assert len({explain_fault(W, fault, view) for fault in Fault}) == len(Fault)


def test_a_run_goes_on_by_rank_or_with_a_neighbour_but_not_with_a_wild_or_a_barred_last_card():
    view = last(played("switch", ["KH QH KS AH 2H 9D", "3S"], STOCK))
    assert view.next_cards(cards("KH")) == cards("QH KS")
    assert last(played("switch", ["7H 8H", "3S"], STOCK)).next_cards(cards("7H")) == ()


def test_the_ace_is_beside_the_king_and_the_two():
    deal = played("switch", ["KH AH 2H 9D 4D", "3S"], STOCK, "KH AH 2H", wild="6")
    assert last(deal).public.owed == 2


def test_two_skips_that_can_be_answered_cost_one_turn_and_that_pass_blocks_nothing():
    hands, options = ["AH AS 9D 8D", "8S", "8C"], {"bursts": True, "reshuffle": False}
    public = last(played("prsi", hands, "9H", "AH AS", "pass", **options)).public
    assert (public.turn, public.passes, public.skip_threat) == (2, 0, False)


def test_whoever_picks_up_at_once_may_still_have_their_turn():
    deal = played("huit-americain", ["2H 9D 4D", "3S"], STOCK, "2H", play_after_paying=True)
    assert (last(deal).seat, last(deal).public.counts) == (1, (2, 3))


def test_a_play_again_as_the_starter_gives_the_dealer_the_first_turn():
    assert last(played("tschau-sepp", ["9D", "9S"], "AH")).seat == 1


def test_an_inert_wild_starter_puts_its_own_suit_in_play():
    view = last(played("last-card", ["9D 9H", "9S"], "AH"))
    assert (view.offer.must_name, view.offer.playable) == (False, cards("9H"))


def test_a_starter_that_is_wild_and_a_pick_up_acts_once_its_suit_is_named():
    options = {"countdown": 3, "starter": "acts", "pickups": {"3": 2}}
    deal = played("countdown", ["9D", "9S"], "3H", "=S", **options)
    assert [(it.turn, it.owed) for it in deal.positions] == [(1, 0), (0, 2)]


def test_a_new_level_is_dealt_before_a_pick_up_and_brings_a_new_wild():
    options = {"countdown": 3, "pass_on_pickups": False}
    deal = played("countdown", ["2H", "9S"], STOCK, "2H", **options)
    assert deal.positions[-1].hands == (cards("3C 4C"), cards("9S 6C 7C"))
    assert [last(deal).public.wild(seat) for seat in (0, 1)] == ["2", "3"]


@pytest.mark.parametrize(("deal", "packs"), [(5, 1), (6, 2)])
def test_a_pack_is_added_if_the_stock_would_hold_under_five_cards(deal, packs):
    assert with_options(PRESETS[Preset.MAU_MAU], {"deal": deal}).packs(5) == packs


def test_a_deal_with_no_possible_starter_in_its_stock_is_shuffled_again():
    but_kings = dict.fromkeys(["7", "8", "9", "10", "J"], 1)
    rules = with_options(
        PRESETS[Preset.PRSI], {"starter": "plain", "pickups": but_kings, "deal": 5}
    )
    codes = [shuffles.deal_code("secret", number) for number in range(30)]
    assert {Deal.begin(code, rules, 5, 0).position.top.rank for code in codes} == {"K"}
