"""Dealing, scoring and ending a match."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.engine import shuffles
from bot.engine.cards import Card
from bot.engine.match import Deal, Match
from bot.engine.moves import Draw, read_move
from bot.engine.options import with_options
from bot.engine.play import MOST_MOVES, start
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.scoring.places import ranked

CLASSIC, ACTION, PARTY, FAMILY, *_ = (PRESETS[preset] for preset in Preset)


def cards(written):
    return tuple(map(Card, written.split()))


def played(rules, hands, moves, totals=None, dealer=None, stock="6C"):
    dealer = len(hands) - 1 if dealer is None else dealer
    position, events = start(rules, dealer, tuple(map(cards, hands)), cards(stock), None)
    match = Match("secret", Deal("code", position, events), totals or (0,) * len(hands))
    for move in moves:
        match = match.after(read_move(move))
    return match


@pytest.mark.parametrize(
    ("rules", "seats", "packs", "each"),
    [
        (CLASSIC, 2, 1, 7), (CLASSIC, 3, 1, 5), (CLASSIC, 5, 1, 5), (CLASSIC, 6, 2, 5),
        (ACTION, 2, 1, 7), (ACTION, 5, 1, 5), (ACTION, 6, 2, 5),
        (PARTY, 2, 1, 7), (PARTY, 3, 1, 5), (PARTY, 4, 1, 5), (PARTY, 5, 2, 7),
        (PARTY, 10, 2, 7), (PARTY, 11, 3, 7), (PARTY, 16, 3, 7),
        (FAMILY, 2, 1, 5), (FAMILY, 5, 1, 5), (FAMILY, 6, 2, 5),
        (with_options(PARTY, {"deal": 8}), 4, 1, 8),
    ],
)  # fmt: skip
def test_packs_and_the_size_of_a_hand_follow_the_seats(rules, seats, packs, each):
    hands, stock = shuffles.dealt("code", rules, seats, 0)
    assert [len(hand) for hand in hands] == [each] * seats
    assert set(Counter(sum(hands, stock)).values()) == {packs}
    assert len(set(sum(hands, stock))) == 52


def test_jokers_add_two_to_each_pack():
    assert with_options(CLASSIC, {"jokers": True}).cards(6).count("JK") == 4


def test_cards_are_dealt_one_at_a_time_from_the_seat_after_the_dealer():
    two, stock = shuffles.dealt("code", FAMILY, 2, 1)
    pack = [card for pair in zip(*two, strict=True) for card in pair] + list(stock)
    three, _ = shuffles.dealt("code", FAMILY, 3, 0)
    assert three == (tuple(pack[2:15:3]), tuple(pack[0:15:3]), tuple(pack[1:15:3]))


@pytest.mark.parametrize("dealer", range(3))
def test_whoever_deals_the_leader_gets_the_same_cards(dealer):
    hands, _ = shuffles.dealt("code", FAMILY, 3, dealer)
    assert hands[(dealer + 1) % 3] == shuffles.dealt("code", FAMILY, 3, 0)[0][1]


def test_a_secret_gives_the_same_codes_and_cards_in_every_release():
    match = Match.begin("secret", CLASSIC, 2)
    position = match.deal.position
    assert (match.deal.code, position.dealer, " ".join(position.hands[0])) == (
        "QS70HHN7T29VVDS5",
        1,
        "5H AS KC 4D 6C 3C 9C",
    )
    assert (
        " ".join(shuffles.reshuffled(match.deal.code, cards("AC 2C 3C 4C 5C"), 1))
        == "5C 4C 3C 2C AC"
    )


def test_every_card_is_as_likely_to_be_dealt_first_and_every_seat_to_deal():
    codes = [shuffles.deal_code("secret", number) for number in range(2600)]
    firsts = Counter(shuffles.dealt(code, CLASSIC, 2, 1)[0][0][0] for code in codes)
    assert sum((firsts[card] - 50) ** 2 / 50 for card in CLASSIC.cards(2)) < 88  # p = 0.001
    assert {shuffles.first_dealer(code, 7) for code in codes[:100]} == set(range(7))


@pytest.mark.parametrize(
    "typed", ["10ab-cdef-ghjk-mnpq", " IOAB CDEF  GHJK–MNPQ ", "l0abcdefghjkmnpq"]
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert shuffles.write_code(shuffles.read_code(typed)) == "10AB-CDEF-GHJK-MNPQ"


@pytest.mark.parametrize("typed", ["", "10AB-CDEF-GHJK-MNP", "10AB-CDEF-GHJK-MNPU"])
def test_what_is_no_code_is_not_read_as_one(typed):
    assert shuffles.read_code(typed) is None


def test_penalties_add_up_a_blocked_hands_winners_too():
    match = played(FAMILY, ["KD 3D", "3S", "5H"], ["pass"] * 3, totals=(1, 2, 3))
    assert match.totals == (14, 5, 8)
    assert ranked(match.rules, match.totals) == [3, 1, 2]


def test_each_winner_collects_what_the_losers_held_and_the_highest_total_wins():
    rules = with_options(FAMILY, {"winner_collects": True})
    match = played(rules, ["KD 3D", "3S", "3H"], ["pass"] * 3)
    assert match.totals == (0, 13, 13)
    assert ranked(match.rules, match.totals) == [3, 1, 1]
    assert match.next_deal(1).totals == (0, 13, 13, 0)


@pytest.mark.parametrize(("before", "over"), [(89, False), (90, True), (95, True)])
def test_a_match_ends_when_a_total_reaches_the_target(before, over):
    assert played(CLASSIC, ["7C", "KD"], ["7C"], totals=(0, before)).over is over


def test_a_match_ends_after_its_number_of_hands():
    match = played(FAMILY, ["7C", "KD"], ["7C"])
    assert [replace(match, sheet=match.sheet * n).over for n in (2, 3)] == [False, True]


def test_the_deal_rotates_and_starts_afresh():
    match = played(ACTION, ["AC 4D", "3S", "5C"], ["AC!", "5C"]).next_deal()
    assert (match.number, match.deal.position.dealer, match.deal.moves) == (2, 0, ())
    assert match.deal.code == shuffles.deal_code("secret", 2)


@pytest.mark.parametrize(("dealer", "leader"), [(0, 2), (1, 2), (2, 0)])
def test_the_winner_leads_and_of_tied_winners_the_first_after_the_old_dealer(dealer, leader):
    match = played(CLASSIC, ["3D", "KS", "3H"], ["pass"] * 3, dealer=dealer)
    assert match.next_deal().deal.position.turn == leader


def test_of_tied_winners_side_by_side_the_first_after_the_old_dealer_leads():
    match = played(CLASSIC, ["KS", "3D", "3H"], ["pass"] * 3, dealer=0)
    assert match.next_deal().deal.position.turn == 1


def test_a_latecomer_starts_on_the_worst_total_and_brings_the_second_pack():
    match = played(CLASSIC, ["7C", "KD", "3D", "4D", "5D"], ["7C"]).next_deal(1)
    position = match.deal.position
    assert match.totals == (0, 10, 3, 4, 5, 10)
    assert len(sum(position.hands, position.stock + position.discards)) == 104
    assert position.turn == 0


def test_running_totals_start_a_latecomer_where_they_came_in():
    match = replace(
        played(CLASSIC, ["7C", "KD"], []), sheet=((0, 10), (5, 0, 2)), totals=(5, 10, 12)
    )
    assert match.running_totals() == [(0, 10), (5, 10, 12)]


def test_a_hand_is_blocked_after_two_thousand_moves():
    match = played(CLASSIC, ["KD", "3S"], [], stock="6C 2D 2H")
    deal = replace(match.deal, position=replace(match.deal.position, moves=MOST_MOVES - 2))
    deal = deal.after(Draw())
    assert deal.position.outcome is None
    outcome = deal.after(Draw()).position.outcome
    assert (MOST_MOVES, outcome.blocked, outcome.winners) == (2000, True, (1,))


def test_no_log_can_hold_a_hand_by_printing_a_match():
    match = Match.begin("secret", CLASSIC, 2)
    assert "Card" not in repr((match, match.deal, match.deal.position))
