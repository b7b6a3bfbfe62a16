"""The coach, in deals where the answer is plain."""

import asyncio
from dataclasses import replace
from random import Random

import pytest

from bot.computer import review as coach
from bot.computer.playout import MOST_TURNS, Playout
from bot.computer.pool import Computers
from bot.computer.review import review
from bot.engine.choices import Length
from bot.engine.presets import Preset
from bot.engine.records import Record
from bot.engine.replay import replay
from bot.engine.rules import PRESETS
from tests.computer.scenes import cards
from tests.strategies import random_deal


def record(preset, hands, stock, moves):
    """The rest of the pack lies under `stock`. Seat 0 leads."""
    rules, hands, stock = PRESETS[Preset(preset)], tuple(map(cards, hands)), cards(stock)
    stock += tuple(card for card in rules.cards(len(hands)) if card not in sum(hands, stock))
    return Record(rules, len(hands) - 1, hands, stock, (), tuple(moves.split(", ")))


def told(findings):
    return [(it.index, str(it.worse), str(it.better)) for it in findings]


# Seat 0 draws instead of winning, and seat 1 then wins.
THROWN_AWAY = record("classic", ["5C", "3C"], "6C KD QD JD", "draw, draw, draw, 5C, 3C")
FORGOT_CALL = record("action", ["5C 8D", "3S 4S"], "6C KD QD", "5C")


@pytest.fixture
def hurried(monkeypatch):
    """Few playouts, for tests of what does not depend on how many there are."""
    for name, value in {"SURVEY_GUESSES": (24, 24), "BATCH": 24, "MOST_BATCHES": 2}.items():
        monkeypatch.setattr(coach, name, value)
    monkeypatch.setattr(coach, "MOST_DECISIONS", 4)


def test_drawing_instead_of_winning_is_a_mistake_and_not_bad_luck():
    one_hand = replace(THROWN_AWAY.rules, length=Length("hands", 1))
    found = review(replace(THROWN_AWAY, rules=one_hand), 0)
    assert told(found.mistakes)[0] == (0, "draw", "5C")
    assert found.mistakes[0].gap.gain > 0.2
    assert not found.lost_to_the_cards


def test_a_forgotten_call_is_a_mistake():
    assert told(review(FORGOT_CALL, 0).mistakes) == [(0, "5C", "5C!")]


def test_moves_made_for_the_player_are_neither_blamed_nor_called_bad_luck():
    found = review(THROWN_AWAY, 0, not_own={0, 1, 2, 3})
    assert (found.findings, found.not_own, found.lost_to_the_cards) == ((), 4, False)


def test_a_loss_with_no_choice_is_lost_to_the_cards_and_a_win_is_not():
    forced = record("family", ["5C 9D", "3C"], "6C", "5C, 3C")
    assert review(forced, 0).lost_to_the_cards
    assert not review(forced, 1).lost_to_the_cards
    assert not review(replace(forced, moves=("5C",)), 0).lost_to_the_cards


def test_the_best_decision_is_keeping_the_wild_to_finish_on():
    found = review(record("family", ["5C 8D", "3S 4S 9H"], "6C KD", "5C, draw, pass, 8D"), 0)
    assert (found.mistakes, found.best.index, str(found.best.better)) == ((), 0, "5C")
    assert found.best.worse.cards == cards("8D")


def test_a_mistake_that_fresh_guesses_do_not_confirm_is_not_reported(monkeypatch):
    even = [1.0, -1.0] * 48
    monkeypatch.setattr(coach, "differences", lambda *_: iter(lambda: even, None))
    assert review(THROWN_AWAY, 0).findings == ()


def test_of_many_mistakes_the_three_largest_are_shown_in_order(monkeypatch):
    def made_up(view, *_):
        gain = {1: 0.5, 2: 0.2, 3: 0.9, 4: 0.3}[len(view.hand)]
        return iter(lambda: [gain] * 96, None)

    monkeypatch.setattr(coach, "differences", made_up)
    monkeypatch.setattr(coach, "LEAST_SUSPECTED", -1)
    moves = "draw, draw, draw, 5C"
    found = review(record("classic", ["5C", "5D 4H"], "6C 2C 3C 4C", moves), 0)
    assert [(it.index, round(it.gap.gain, 1)) for it in found.mistakes] == [
        (0, 0.5),
        (2, 0.9),
        (3, 0.3),
    ]


def test_hidden_cards_change_nothing():
    played = record("action", ["5C 9C 8D KH", "5S 4S 7H"], "6C JD", "8D=S, 5S, 5C")
    seen = {*played.hands[0], *cards("5S 6C")}
    hidden = [card for card in played.hands[1] + played.stock if card not in seen]
    swapped = dict(zip(hidden, Random(1).sample(hidden, len(hidden)), strict=True))
    other = replace(
        played,
        hands=(played.hands[0], tuple(swapped.get(it, it) for it in played.hands[1])),
        stock=tuple(swapped.get(it, it) for it in played.stock),
    )
    assert other.hands != played.hands
    assert replay(other).refused is None
    assert review(played, 0).findings
    assert review(other, 0) == review(played, 0)


def test_a_record_of_impossible_cards_is_not_judged():
    impossible = replace(
        THROWN_AWAY, hands=(cards("5C 5C 5C 5C 5C"), cards("3C")), moves=("5C", "3C")
    )
    found = review(impossible, 0)
    assert (found.judged, found.unjudged, found.lost_to_the_cards) == (0, 1, False)


@pytest.mark.parametrize("preset", Preset)
def test_under_every_preset_the_better_move_is_legal_and_the_other_was_made(preset, hurried):
    matches = [it for it, _ in zip(random_deal(PRESETS[preset], 3, 1), range(40), strict=False)]
    played = Record.of(matches[-1].deal)
    found = review(played, 1)
    assert found.judged
    for finding in found.findings:
        made = finding.better if finding is found.best else finding.worse
        assert str(made).rstrip("!") == played.moves[finding.index].rstrip("!")
        assert matches[finding.index].deal.position.turn == 1
        matches[finding.index].after(finding.better)  # Raises if it is illegal.
        assert finding.better != finding.worse


def test_a_hand_whose_playouts_are_long_is_judged_within_a_limit_on_turns(monkeypatch):
    """Each playout is made to count as the longest, without the time that it would take."""
    turns = []

    def longest(self, *_):
        self.turns += MOST_TURNS
        turns.append(MOST_TURNS)
        return (0,) * 8

    monkeypatch.setattr(Playout, "run", longest)
    deals = ([*random_deal(PRESETS[Preset.CRATES], 8, seed)][-1].deal for seed in range(5))
    found = review(max(map(Record.of, deals), key=lambda it: len(it.moves)), 1)
    assert found.judged
    assert found.unjudged
    assert sum(turns) < 1_300_000


async def test_reviews_go_to_the_workers_one_at_a_time_and_at_low_priority():
    log = []

    class Workers:
        async def run(self, _function, _record, seat, _not_own, low_priority=False):
            log.append((seat, low_priority))
            await asyncio.sleep(0)
            log.append("done")

    computers = Computers(Workers())
    await asyncio.gather(*(computers.review(THROWN_AWAY, seat, ()) for seat in (0, 1)))
    assert log == [(0, True), "done", (1, True), "done"]
