"""Swaps, catches, partners and Crates, beyond the worked cases."""

import json
from dataclasses import replace

import pytest

from bot.engine import edits, events
from bot.engine.choices import Length
from bot.engine.legality import Fault, offer
from bot.engine.match import Match, scores_of
from bot.engine.moves import read_move
from bot.engine.options import house_rules, with_options
from bot.engine.position import Outcome
from bot.engine.presets import Preset
from bot.engine.records import RecordError, read_record
from bot.engine.rules import PRESETS
from bot.scoring.places import ranked
from bot.screens.kit.words import Words
from bot.screens.play.narration import latest_turns, standing_naming, tell
from tests.engine.test_what_is_seen import cards, played, told

STOCK = "5H 3C 4C 5C 6C 3D 4D 5D"
SWAP, MAYHEM, CRATES = (PRESETS[Preset(it)] for it in ("swap", "mayhem", "crates"))
THREE = ["7H 9H 9D", "AH KS", "2S 2C"]


def counts(deal):
    return [*map(len, deal.positions[-1].hands)]


def open_seats(deal):
    return [it.seat for it in deal.positions[-1].open]


@pytest.mark.parametrize("written", ["7H>0", "7H>2!", "JK=H", "catch 0 by 2"])
def test_a_move_is_written_as_it_is_read(written):
    assert str(read_move(written)) == written
    assert read_move(f" {written.lower().replace('>', ' > ')} ") == read_move(written)


@pytest.mark.parametrize("written", ["7H>", "7H>-1", ">2", "7H=S>2", "catch 0", "catch a by b"])
def test_a_seat_that_is_not_written_as_one_number_makes_no_move(written):
    assert played("mayhem", THREE, STOCK, written).refused is Fault.UNREADABLE


@pytest.mark.parametrize(
    ("move", "options", "refused"),
    [
        ("7H>0", {}, Fault.WRONG_SEAT),
        ("7H>3", {}, Fault.WRONG_SEAT),
        ("7H=S", {}, Fault.NOT_WILD),
        ("9H>1", {}, Fault.NOT_A_SWAP),
        ("7H>2", {"swap_with": "next"}, Fault.WRONG_SEAT),
        ("7H>1", {"swap_with": "next"}, None),
        ("7H", {"swap_with": "next"}, None),
    ],
)
def test_a_seat_is_named_only_for_a_swap_and_only_one_that_it_allows(move, options, refused):
    assert played("mayhem", THREE, STOCK, move, **options).refused is refused


@pytest.mark.parametrize("move", ["7H 7S", "6H 7H", "7H 6H", "JK JK=S"])
def test_a_swap_and_a_joker_that_names_a_suit_are_played_alone(move):
    deal = played("mayhem", ["7H 7S 6H JK JK", "AH"], STOCK, move, bursts=True, runs=True)
    assert deal.refused is Fault.PLAYED_ALONE


def test_whoever_is_handed_one_card_is_announced_and_cannot_be_caught():
    deal = played("mayhem", ["7H 9D", "AH KS QS"], STOCK, "7H")
    assert told(deal)[1][1:] == (events.Swapped(0, (1, 0)), events.HandedLastCard(1))
    assert open_seats(deal) == []


def test_a_swap_of_hands_of_one_size_changes_both_and_no_other():
    before, after = played("mayhem", THREE, STOCK, "7H>2").positions
    changed = [after.hand_version(seat) > before.hand_version(seat) for seat in range(3)]
    assert changed == [True, False, True]


def test_a_joker_that_goes_under_a_wild_is_no_wild_to_finish_on():
    moves = "8C=S", "JK"
    deal = played("swap", ["8C 9C 9D", "JK"], STOCK, *moves, wild_out_doubles=True)
    assert deal.positions[-1].outcome == Outcome((1,), (18, 0), blocked=False)


@pytest.mark.parametrize(
    ("first", "held"), [("7C", [3, 2, 2]), ("10C", [3, 2, 2]), ("KC", [4, 3, 2]), ("4S", [3, 3, 2])]
)
def test_a_first_card_makes_seats_draw_but_moves_no_hand(first, held):
    options = {"starter": "acts", "all_draw": "K", "across": "4"}
    assert counts(played("mayhem", THREE, f"{first} {STOCK}", **options)) == held


def test_the_dealer_names_only_the_colour_of_a_first_card_that_is_a_colour_wild():
    assert [*map(str, played("crates", THREE, "9S 3C").view(0).moves())] == ["=C", "=S"]
    assert played("crates", THREE, "9S 3C", "=H").refused is Fault.WRONG_COLOUR


def test_a_skipped_seat_stays_open_and_one_whose_hand_changes_does_not():
    hands = ["9H 9C", "AH KS QS", "JH 2H KD"]
    assert open_seats(played("mayhem", hands, STOCK, "9H", "AH", "JH")) == [0]
    at_once = {"pass_on_pickups": False}
    assert open_seats(played("mayhem", hands, STOCK, "9H", "AH", "2H", **at_once)) == []


def test_an_open_seat_cannot_challenge():
    deal = played("mayhem", ["9H 9C", "AH KS", "2S 2C"], STOCK, "9H", "AH", "catch 0 by 1")
    assert deal.refused is Fault.CATCHER_OPEN
    assert [offer(deal.positions[-1], seat).can_catch for seat in range(3)] == [(), (), (0, 1)]


def test_a_challenge_leaves_the_turn_and_a_waiting_pick_up_as_they_were():
    deal = played("mayhem", ["2H 9C", "AH KS", "2S 2C"], STOCK, "2H!", "catch 0 by 1")
    view = deal.view(2).public
    assert (view.turn, view.owed, view.drawn, view.mid_turn) == (1, 2, 0, False)
    assert counts(deal) == [1, 3, 2]


def test_paying_a_pick_up_is_no_draw_that_bars_a_challenge():
    moves = "2H", "draw", "catch 0 by 1"
    deal = played("mayhem", ["2H 9C", "AH KS"], STOCK, *moves, play_after_paying=True)
    assert (counts(deal), deal.view(3).public.mid_turn) == ([3, 4], True)


def test_a_last_play_again_with_nothing_to_draw_wins():
    deal = played("crates", ["6H", "QC"], "KH", "6H", reshuffle=False)
    assert deal.positions[-1].outcome.winners == (0,)


def test_after_a_last_joker_that_names_no_suit_the_pick_up_is_still_played_out():
    options = {"swap": None, "rotate": None, "last_card_acts": True}
    deal = played("mayhem", ["JK", "QC"], STOCK, "JK", "draw", **options)
    assert (deal.positions[1].suit, deal.positions[2].outcome.winners) == (None, (0,))
    assert counts(deal) == [0, 5]


def test_a_hand_shows_how_its_threes_were_paired():
    terms = CRATES.counted(cards("3C 3D 3H 8S JK AD"))
    assert [(" ".join(it.cards), it.points) for it in terms] == [
        ("3C JK", 3),
        ("3D AD", 3),
        ("3H", -50),
        ("8S", 50),
    ]


def test_a_negative_penalty_is_doubled_and_is_worth_nothing_to_the_winner():
    deal = played("crates", ["8H", "3C", "KD"], "KH", "8H", wild_out_doubles=True)
    outcome = deal.positions[-1].outcome
    assert (outcome.penalties, outcome.points) == ((0, -100, 20), 20)


def test_the_ladder_goes_down_to_one_card_and_up_again_from_packs_counted_for_eight():
    match, sizes = Match.begin("ladder", CRATES, 6), []
    for _ in range(17):
        hands, stock = match.deal.position.dealt
        sizes.append(len(hands[0]))
        assert len(sum(hands, stock)) == 104
        ended = replace(match.deal.position, outcome=Outcome((0,), (0,) * 6, blocked=False))
        match = replace(match, deal=replace(match.deal, position=ended)).next_deal()
    assert sizes == [8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7, 8, 7, 6]


@pytest.mark.parametrize(
    ("seats", "rivals"), [(2, (1,)), (4, (1, 3)), (5, (1, 2, 3, 4)), (6, (1, 3, 5))]
)
def test_there_are_teams_only_with_four_six_or_eight_seats(seats, rivals):
    assert CRATES.rivals(0, seats) == rivals


def test_a_team_collects_the_other_teams_penalties_once():
    rules = replace(CRATES, winner_collects=True)
    assert scores_of(rules, Outcome((0, 2), (0, 30, 0, -50), blocked=False)) == (30, 0, 0, 0)
    assert scores_of(rules, Outcome((1, 2), (7, 0, 0, 9), blocked=False)) == (0, 7, 9, 0)


def test_a_length_in_points_is_a_teams_average_and_partners_share_their_place():
    match = Match.begin("teams", replace(CRATES, length=Length("points", 100)), 4)
    assert not replace(match, totals=(199, 10, 0, 10)).over
    assert replace(match, totals=(199, 10, 1, 10)).over
    assert ranked(match.rules, (0, 30, 70, 30)) == [2, 1, 2, 1]


def test_the_pick_ups_that_can_keep_a_hand_from_ending_grow_with_the_seats():
    assert [CRATES.pickup_total(seats) for seats in (2, 8)] == [20, 44]
    assert with_options(PRESETS[Preset.CLASSIC], {"colour_wild": "9"}).reshuffle_limit == 15


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        ("classic", {"swap": "JK"}, "needs jokers"),
        ("pesten", {"swap": "JK"}, "JK cannot be both swap and pickup"),
        ("action", {"rotate": "Q"}, "cannot be both"),
        ("crates", {"pickups": {"9S": 2}}, "rank 9 cannot be both"),
        ("crates", {"swap": "K"}, "needs last_card_acts to be false"),
        ("action", {"raises": "K"}, "needs mixed_pickups"),
        ("action", {"joker_names_suit": True}, 'needs "JK" in pickups'),
        ("mau-mau", {"across": "3"}, "not in a pack of 32"),
        ("countdown", {"all_draw": "K"}, "needs countdown to be null"),
        ("countdown", {"last_card": "caught"}, "needs countdown to be null"),
        ("countdown", {"last_card_acts": True}, "needs countdown to be null"),
        ("countdown", {"deal": "ladder"}, "needs countdown to be null"),
        (
            "action",
            {"pickups": dict.fromkeys([*"2345679J", "10"], 1), "across": "K"},
            "no plain card",
        ),
    ],
)
def test_options_that_clash_make_no_record(rules, options, cause):
    record = {"format": 1, "rules": rules, "options": options, "dealer": 0, "moves": []}
    with pytest.raises(RecordError, match=cause):
        read_record(json.dumps(record | {"hands": [["KH"], ["KS"]], "stock": ["KD"]}))


@pytest.mark.parametrize(
    ("rules", "choice", "changes"),
    [
        (SWAP, ("JK", "wild"), {"swap": None}),
        (SWAP, ("7", "swap"), {"swap": "7"}),
        (SWAP, ("jokers", "false"), {"jokers": False, "swap": None}),
        (MAYHEM, ("JK", "swap"), {"swap": "JK", "pickups": {"2": 2}, "joker_names_suit": False}),
        (CRATES, ("K", "swap"), {"swap": "K", "last_card_acts": False}),
        (CRATES, ("9S", "2"), {"colour_wild": None, "pickups": {"2": 2, "9S": 2}}),
        (CRATES, ("8", "colour_wild"), {"colour_wild": "8", "wild": "J"}),
        (SWAP, ("countdown", "3"), {"countdown": 3, "swap": None, "all_draw": None}),
    ],
)
def test_a_host_who_settles_a_clash_gets_what_they_asked_for(rules, choice, changes):
    assert house_rules(edits.edit(rules, [choice], settle=True)) == changes


@pytest.mark.parametrize(
    ("rules", "hands", "moves", "said"),
    [
        ("mayhem", ["7H 9D", "AH KS", "2S 2C"], "7H>2", "Ann swapped hands with Cat. Cat now has"),
        ("mayhem", ["10H 9D 9S", "AH KS"], "10H", "Every hand passed to the next player."),
        ("swap", ["KH 9D 9S", "AH KS", "2S"], "KH", "Everyone else picked up a card."),
        ("swap", ["KH 9D 9S", "AH KS"], "KH", "Ben picked up 1 card."),
        ("crates", ["6H", "AH KS"], "6H", "Ann had to play again, so drew a card."),
        ("mayhem", ["9H 9D", "KS"], "9H,catch 0 by 1", "Ben caught Ann, who had not called and"),
        (
            "mayhem",
            ["9H 9D", "KS"],
            "9H!,catch 0 by 1",
            "Ann had called, so the catch cost Ben",
        ),
        ("mayhem", ["9H 9D", "KS", "2S"], "9H,draw,catch 0 by 2", "2 cards. Ben drew 1 card."),
    ],
)
def test_the_table_is_told_of_each_new_event(rules, hands, moves, said):
    history = sum(played(rules, hands, "3H 3C 4C 5C 6C", *moves.split(",")).events, ())
    assert said in tell(Words(), ["Ann", "Ben", "Cat"].__getitem__, latest_turns(history, 1)[0])


def test_a_named_suit_still_stands_after_a_joker_has_gone_under_the_wild():
    history = sum(played("swap", ["8C 9C 9D", "JK 9S AH"], STOCK, "8C=S", "JK").events, ())
    assert history[standing_naming(history)].suit == "S"
