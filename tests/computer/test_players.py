import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from bot.computer import search
from bot.computer.levels import Level
from bot.computer.players import choose
from bot.engine import play
from bot.engine.cards import Card
from bot.engine.legality import fault
from bot.engine.match import Match
from bot.engine.presets import Preset
from bot.engine.views import PublicView, SeatView
from tests.computer.scenes import scene
from tests.strategies import random_game, random_rules, seeds


@pytest.fixture
def short_search(monkeypatch):
    for name in ("MOST_PLAYOUTS", "FIRST_LOOK", "ROUND"):
        monkeypatch.setattr(search, name, 3)
    monkeypatch.setattr(search, "RATING_WEIGHT", 0)  # So that every candidate is played out.


def wander(rules, seats, seed, moves):
    """Yield a match after each of some random moves, bluffs and forgotten calls among them."""
    chance, match = Random(seed), Match.begin(str(seed), rules, seats)
    for _ in range(moves):
        if match.deal.position.outcome:
            if match.over:
                return
            match = match.next_deal()
        yield match
        move = chance.choice(SeatView.of(match, match.deal.position.turn).moves())
        if getattr(move, "call", False) and chance.random() < 0.3:
            move = replace(move, call=False)
        match = match.after(move)


@pytest.mark.usefixtures("short_search")
@seeds()
def test_every_level_moves_legally_under_any_rules(seed):
    for number, match in enumerate(wander(*random_game(seed), moves=80)):
        position = match.deal.position
        view = SeatView.of(match, position.turn)
        for level in Level if number % 4 == 0 else (Level.EASY, Level.NORMAL):
            assert fault(position, choose(level, view)) is None


ODD_CARDS = [*Card, *[Card("8C"), Card("2H"), Card("5H")] * 8]


@pytest.mark.usefixtures("short_search")
@seeds(30)
def test_every_level_copes_with_a_record_that_is_no_whole_pack(seed):
    def reshuffle(discards, _):
        return discards

    def odd_cards(fewest, most):
        return tuple(chance.choices(ODD_CARDS, k=chance.randint(fewest, most)))

    chance, rules = Random(seed), random_rules(seed)
    hands = tuple(odd_cards(1, chance.choice([2, 12])) for _ in range(2 + seed % 3))
    stock = (*odd_cards(0, 6), next(filter(rules.can_start, Card)), Card("4D"))
    position, history = play.start(rules, 0, hands, stock, reshuffle)
    while not position.outcome and position.moves < 12:
        view = SeatView.at(position, PublicView.at(position, history), position.turn)
        moves = [choose(level, view) for level in Level]
        assert [fault(position, move) for move in moves] == [None] * 3
        position, events = play.apply(position, moves[-1], reshuffle)
        history += events


def test_hard_plays_as_normal_with_more_copies_of_a_card_than_four_packs_hold():
    view = scene("classic", ["5H " * 300 + "KH 8C", "3C 4C"], "9H 2D")
    assert str(choose(Level.HARD, view)) == "KH"


@pytest.mark.usefixtures("short_search")
@seeds()
def test_moving_the_hidden_cards_never_changes_a_move(seed, monkeypatch):
    monkeypatch.setattr(search, "RATING_WEIGHT", 1)  # So that the rating has a say too.
    chance = Random(seed)
    for match in list(wander(*random_game(seed), moves=40))[::13]:
        position = match.deal.position
        seat = position.turn
        hidden = [card for s, hand in enumerate(position.hands) if s != seat for card in hand]
        hidden += position.stock
        chance.shuffle(hidden)
        hands = tuple(
            hand if s == seat else tuple(hidden.pop() for _ in hand)
            for s, hand in enumerate(position.hands)
        )
        moved = replace(position, hands=hands, stock=tuple(hidden))
        other = replace(match, secret="?", deal=replace(match.deal, code="?", position=moved))
        for level in Level:
            assert choose(level, SeatView.of(other, seat)) == choose(
                level, SeatView.of(match, seat)
            )


def test_a_match_of_computers_goes_the_same_way_in_any_process():
    script = """
from bot.computer import search
from bot.computer.players import Level, choose
from bot.engine.match import Match
from bot.engine.rules import PRESETS
from bot.engine.views import SeatView
search.MOST_PLAYOUTS = search.FIRST_LOOK = search.ROUND = 6
search.RATING_WEIGHT = 1  # So that a move turns on the luck of its few playouts.
for rules in PRESETS.values():
    match = Match.begin("same", rules, 3)
    while not match.deal.position.outcome and len(match.deal.moves) < 18:
        seat = match.deal.position.turn
        match = match.after(choose(list(Level)[seat], SeatView.of(match, seat)))
    print(match.deal.moves)
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )
        for seed in ("1", "2")
    )
    assert first == second
    assert len(first.splitlines()) == len(Preset)


def test_easy_plays_any_card_that_goes_and_never_draws_by_choice():
    views = (scene("classic", ["3H KH 9C 4S", "5C " * n], "9H 2D") for n in range(1, 30))
    assert {str(choose(Level.EASY, view)) for view in views} == {"3H", "KH", "9C"}


@pytest.mark.parametrize(
    ("preset", "hands", "starter", "move"),
    [
        pytest.param("classic", ["3H 9C 4C 5C", "3D 4D"], "9H", "9C", id="longest suit"),
        pytest.param("classic", ["3H KH 5H", "3D 4D"], "9H", "KH", id="dear first"),
        pytest.param("classic", ["8S 3H 4C", "3D 4D"], "9H", "3H", id="holds a wild"),
        pytest.param("classic", ["8S 3D 4C 5C", "KD 4D"], "9H", "8S=C", id="wild when stuck"),
        pytest.param("classic", ["8S 3H 4C 5C", "3D"], "9H", "8S=C", id="wild at one card"),
        pytest.param("action", ["2C 3H 4H", "3D 4D"], "2H", "2C", id="passes a pick-up on"),
        pytest.param("action", ["3H 4C", "3D 4D"], "9H", "3H!", id="calls last card"),
    ],
)
def test_normal_follows_its_simple_rules(preset, hands, starter, move):
    assert str(choose(Level.NORMAL, scene(preset, hands, f"{starter} 6D 7D"))) == move


@pytest.mark.parametrize(("lacked", "other"), [("H", "S"), ("S", "H")])
def test_hard_stays_on_the_suit_that_an_opponent_drew_on(lacked, other):
    hands = [f"K{lacked} 4{lacked} K{other} 4{other}", "3D"]
    moves = [f"K{lacked}", "draw", "draw", "draw", "pass"]
    view = scene("classic", hands, f"9{lacked} 5D 6D 7D", moves, whole_pack=True)
    assert str(choose(Level.NORMAL, view)) == f"K{other}"
    assert str(choose(Level.HARD, view)) == f"4{lacked}"


def test_hard_sheds_the_dearer_card_at_four_seats_when_it_is_about_to_be_caught():
    hands = ["KH 3C 4C 5C 6C 3S", "9D 5D", "6D", "7D"]
    view = scene("classic", hands, "3H", whole_pack=True)
    assert str(choose(Level.NORMAL, view)) == "3C"
    assert str(choose(Level.HARD, view)) == "KH"


def test_long_playouts_end_the_search_sooner(monkeypatch):
    view = scene("party", ["3H 4H 5H 6H 7H", *["3D 4D 5D 6D"] * 4], "9H", whole_pack=True)
    simulation, one_round = (search.Simulation.of(view, Random(0)) for _ in range(2))
    monkeypatch.setattr(search.Simulation, "of", lambda *_: simulation)
    monkeypatch.setattr(search, "MOST_TURNS", 1)
    choose(Level.HARD, view)
    one_round.play_round(view.moves())
    assert simulation.turns == one_round.turns > 0


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
@pytest.mark.parametrize(
    ("preset", "hands", "moves", "move"),
    [
        pytest.param("switch", ["4H 5H 5C 6C 7C", "3D 4D"], [], "4H 5H 5C 6C 7C", id="run out"),
        pytest.param("switch", ["3H 4H 5H 5C 9S 7D", "3D 6D 9D"], [], "3H 4H 5H 5C", id="run"),
        pytest.param("switch", ["3H JD 4S", "2H 4D 5D"], ["3H", "2H"], "JD!", id="cancels"),
        pytest.param("prsi", ["KH AS 9S", "AH 8D"], ["KH", "AH"], "AS", id="answers a skip"),
        pytest.param("pesten", ["8H KH", "3D 4D"], [], "8H!", id="keeps a card that can finish"),
        pytest.param("tschau-sepp", ["AH KH", "6D"], [], "AH!", id="plays again, then goes out"),
    ],
)
def test_computers_use_what_the_regional_games_add(level, preset, hands, moves, move):
    assert str(choose(level, scene(preset, hands, "9H", moves, whole_pack=True))) == move


@pytest.mark.parametrize("level", Level)
def test_a_hand_of_two_whole_packs_gives_only_a_few_runs_to_try(level):
    view = scene("switch", [" ".join([*Card][:-1] * 2), "3D 4D"], "7C 6D")
    assert len(view.moves()) < 200
    assert choose(level, view) in view.moves()


def test_hard_goes_out_with_a_burst_when_it_can():
    view = scene("classic", ["5H 5C 5S", "3D 4D"], "9H 6D", bursts=True)
    assert len(choose(Level.HARD, view).cards) == 3


@pytest.mark.parametrize("level", Level)
def test_four_hundred_sevens_give_only_a_few_bursts_to_try(level):
    view = scene("classic", ["7C 7D 7H 7S " * 100 + "KD", "3D 4D"], "7C 6D", bursts=True)
    assert len(view.moves()) == 4 * (1 + 4 + 4) + 1  # Alone, in pairs, as whole sets; and a draw.
    assert choose(level, view) in view.moves()
