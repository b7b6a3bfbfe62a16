"""Every reason is a fact: each is checked against what the engine does with the move."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random
from types import SimpleNamespace
from typing import get_args

import pytest

from bot.computer import reasons
from bot.computer.reasons import facts, reason_for
from bot.engine import events
from bot.engine.cards import Rank, Suit
from bot.engine.moves import Catch, Draw, Pass, Play, read_move
from bot.engine.position import Open
from bot.engine.rules import PRESETS
from bot.engine.views import SeatView
from bot.screens.coach.reasons import reason_sentence
from bot.screens.kit.words import Words
from tests.computer.scenes import scene
from tests.strategies import random_deal, random_rules

A_GUESS = "The gain rests on a guess about the cards that you cannot see."


def is_true(reason, deal, move, suits_drawn_on):
    before, later = deal.position, deal.after(move)
    after, me, rules = later.position, before.turn, before.rules
    happened = later.history[len(deal.history) :]
    played = move.cards if isinstance(move, Play) else ()
    kept = [*(Counter(before.hand) - Counter(played)).elements()]
    plain = [card for card in kept if not rules.is_wild(card, before.level)]
    counts = [*map(len, before.hands)]
    hidden = sum(before.hands[:me] + before.hands[me + 1 :], before.stock)
    match reason:
        case reasons.OnlyMove():
            offer = SeatView.at(before, None, me).offer
            return len({*offer.playable}) + offer.can_draw + offer.can_pass == 1
        case reasons.EmptiesHand():
            return not kept
        case reasons.Calls(penalty, if_caught):
            called = events.OnLastCard(me) in happened and rules.last_card.needs_call
            return called and (penalty, if_caught) == (
                rules.call_penalty,
                rules.last_card == "caught",
            )
        case reasons.AvoidsPickUp(count):
            took = any(isinstance(it, events.PickedUp) and it.seat == me for it in happened)
            return before.owed == count and bool(played) and not took
        case reasons.PlaysAgain():
            return bool(played) and after.turn == me
        case reasons.Attacks(seat, held):
            hit = {it.seat for it in happened if isinstance(it, events.PickedUp | events.Skipped)}
            hit |= {after.turn} if after.threat else set()
            return (
                bool(played)
                and seat in hit & {*rules.rivals(me, len(counts))}
                and counts[seat] == held
            )
        case reasons.TurnsAway(seat, held):
            was_next = seat == (me + before.direction) % len(counts)
            return (
                was_next
                and after.direction != before.direction
                and after.turn != seat
                and counts[seat] == held
            )
        case reasons.DrewOn(seat, suit):
            turn = after.turn if played else (me + before.direction) % len(counts)
            return turn == seat != me and after.suit is suit is suits_drawn_on[seat]
        case reasons.LeavesChosenSuit(seat, suit):
            chose = [it.seat for it in deal.history if getattr(it, "suit", None)][-1] == seat != me
            return chose and before.suit is suit is not after.suit
        case reasons.Catches(seat, penalty):
            fined = isinstance(move, Catch) and move.seat == seat and len(after.hands[seat]) > 1
            return fined and penalty == rules.call_penalty
        case reasons.DidCall(seat):
            return Open(seat, called=True) in before.open and move != Catch(seat, me)
        case reasons.TakesHand(seat, held):
            return after.hands[me] is before.hands[seat] and counts[seat] == held
        case reasons.AvoidsHand(seat, held):
            return after.hands[me] is not before.hands[seat] and counts[seat] == held
        case reasons.SparesPartner(seat):
            drew = any(isinstance(it, events.PickedUp) and it.seat == seat for it in happened)
            return seat in rules.side_of(me, len(counts)) and not drew
        case reasons.ShedsPoints(points):
            return rules.penalty(before.hand) - rules.penalty(kept) == points > 0
        case reasons.Sheds(count):
            return len(before.hand) - len(kept) == count > 0
        case reasons.Keeps(card):
            return card in kept and card in after.hands[me]
        case reasons.HoldsSuit(suit, count):
            return after.suit is suit and sum(card.suit is suit for card in plain) == count > 0
        case reasons.FewOfSuit(suit, count):
            return after.suit is suit and sum(card.suit is suit for card in hidden) == count
        case reasons.FewOfRank(rank, count):
            return (
                bool(played)
                and after.top.rank is rank
                and sum(card.rank is rank for card in hidden) == count
            )
        case reasons.KeepsSuits(count):
            return len({card.suit for card in plain} - {None}) == count


def test_every_reason_is_true_of_its_move_and_not_of_the_other():
    chance, seen = Random(0), set()
    games = [*PRESETS.values(), *map(random_rules, range(12)), *[PRESETS["mayhem"]] * 3]
    games += [replace(PRESETS["mayhem"], deal=3, across=Rank.KING, teams=True)] * 6
    for seed, rules in enumerate(games):
        suits_drawn_on, earlier = {}, None
        for _, match in zip(range(60), random_deal(rules, 2 + seed % 3, seed), strict=False):
            deal = match.deal
            if deal.position.outcome:
                break
            for event in deal.history[len(earlier.history) :] if earlier else ():
                if isinstance(event, events.Drew):
                    suits_drawn_on[event.seat] = earlier.position.suit
            earlier, view = deal, SeatView.of(match, deal.position.turn)
            deal = remembering(deal)
            moves = [*view.moves(), *(Catch(seat, view.seat) for seat in view.offer.can_catch)]
            move = chance.choice(moves)
            uncalled = [it.calling(False) for it in moves if getattr(it, "call", False)]
            if moves == [move]:
                assert is_true(reason_for(view, move), deal, move, suits_drawn_on)
                seen.add(type(reason_for(view, move)))
            for other in {*moves, *uncalled} - {move}:
                found = [*facts(view, move, other)]
                assert reason_for(view, move, other) == (found or [reasons.Guess()])[0]
                for reason in found:
                    where = seed, deal.moves, str(move), str(other), reason
                    assert is_true(reason, deal, move, suits_drawn_on), where
                    assert not is_true(reason, deal, other, suits_drawn_on), where
                    assert not does_better(reason, deal, other, suits_drawn_on), where
                seen |= {*map(type, found or [reasons.Guess()])}
    assert seen == {*get_args(reasons.Reason)}


def remembering(deal):
    """The deal, making each move only once, however many reasons are checked against it."""
    known = {name: getattr(deal, name) for name in ("position", "history", "moves")}
    return SimpleNamespace(**known, after=cache(deal.after))


def does_better(reason, deal, move, suits_drawn_on):
    """Whether a move has as much of what the reason counts, be it in another suit."""
    match reason:
        case reasons.HoldsSuit(_, count):
            more = [reasons.HoldsSuit(suit, n) for suit in Suit for n in range(count, count + 9)]
            more *= not isinstance(move, Draw | Pass)  # Neither sheds a card, so both keep all.
        case reasons.Sheds(count) | reasons.KeepsSuits(count):
            more = [type(reason)(n) for n in range(count, count + 9)]
        case _:
            more = []
    return any(is_true(it, deal, move, suits_drawn_on) for it in more)


def said(view, move, rather_than=None):
    reason = reason_for(view, read_move(move), rather_than and read_move(rather_than))
    return reason_sentence(Words(), ["Alice", "Bob", "Carol"].__getitem__, reason)


def test_the_reason_names_the_suit_that_the_next_player_drew_on():
    view = scene("family", ["9C 8S KD KH", "3S 4S 7S"], "2C 5D JD", ["9C", "draw", "pass"])
    assert said(view, "8S=C", "8S=D") == (
        f"Bob is next, and last drew when the suit was clubs. {A_GUESS}"
    )


def test_a_suit_of_which_fewer_cards_are_kept_is_given_as_a_guess():
    view = scene("classic", ["8S 3H 4H 5H 9D", "3S 4S 7S"], "2C 5D JD")
    assert said(view, "8S=D", "8S=H") == A_GUESS


def test_a_draw_is_no_clue_once_that_player_has_shown_the_suit():
    moves = ["9C", "draw", "4C", "3C", "2C"]
    view = scene("classic", ["9C 3C 8S KD KH", "2C 4S 7S"], "6C 4C JD", moves)
    assert "drew" not in said(view, "8S=C", "8S=D")


@pytest.mark.parametrize(
    ("preset", "hands", "move", "rather_than", "sentence"),
    [
        ("action", ["2C 5C 9D", "3S"], "2C", "5C", "It attacks Bob, who has 1 card."),
        (
            "action",
            ["AC 5C 9D", "3S", "4S 5S 6S"],
            "AC",
            "5C",
            "It turns play away from Bob, who has 1 card.",
        ),
        ("action", ["5C 9D", "3S"], "5C!", "5C", "Not calling last card costs 2 cards."),
        (
            "classic",
            ["5C 8D 9D", "3S 4S 5S"],
            "5C",
            "8D=D",
            "It keeps your 8 of diamonds for later.",
        ),
        ("classic", ["5C 8D 9D", "3S"], "8D=D", "5C", "It gets rid of 50 pts."),
        (
            "action",
            ["5C 6H 9H KH", "3S 4S 5S"],
            "5C",
            "6H",
            "It keeps your 6 of hearts for later.",
        ),
        ("classic", ["5C", "3S"], "5C", None, "It empties your hand."),
        ("family", ["5D 9D", "3S"], "draw", None, "No other move is possible."),
    ],
)
def test_the_reason_is_what_sets_the_move_apart(preset, hands, move, rather_than, sentence):
    assert said(scene(preset, hands, "6C JD QD"), move, rather_than) == sentence


def test_points_are_no_reason_when_one_hand_decides_the_match():
    assert "pts" not in said(scene("action", ["5C 8D 9D", "3S"], "6C JD"), "8D=D", "5C")
