"""Judges a deal for the day by simulation: good play must win it, and careless play lose it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.engine.match import Deal, Match
from bot.engine.moves import Move, Play
from bot.engine.position import Outcome
from bot.engine.rules import Rules
from bot.engine.views import SeatView

PERSON, COMPUTER = 0, 1  # Seats. The computer deals, so the person plays first.
OPPONENT = Level.HARD


@dataclass(frozen=True, slots=True)
class Effort:
    deals: int = 40  # Tried at most. If none is good, the best of them is taken.
    careless_games: int = 4  # Played on each deal that `hard` wins.
    choices: int = 4  # A good deal gives `hard` at least so many choices of what to play.


@dataclass(frozen=True, slots=True, order=True)
class Verdict:
    """The better deal compares as greater."""

    good: bool
    winnable: bool
    careless_losses: int
    choices: int
    par: int


def score(outcome: Outcome) -> int:
    """Return the points that the loser held: positive if the person won, else negative."""
    return outcome.points if PERSON in outcome.winners else -outcome.penalties[PERSON]


def judge(code: str, rules: Rules, effort: Effort) -> Verdict:
    """A deal is good if `hard` wins it from the person's seat, and half of careless games lose."""
    outcome, choices = _play(code, rules, partial(choose, OPPONENT))
    winnable = outcome.winners == (PERSON,)
    games = effort.careless_games if winnable and choices >= effort.choices else 0
    careless = (_play(code, rules, partial(_any_play, Random(seed)))[0] for seed in range(games))
    losses = sum(PERSON not in it.winners for it in careless)
    return Verdict(0 < games <= 2 * losses, winnable, losses, choices, score(outcome))


def _play(code: str, rules: Rules, person: Callable[[SeatView], Move]) -> tuple[Outcome, int]:
    """Return how the deal ends, and how often the person had more than one play."""
    match, choices = Match("", Deal.begin(code, rules, 2, COMPUTER), (0, 0)), 0
    while (outcome := match.deal.position.outcome) is None:
        view = SeatView.of(match, match.deal.position.turn)
        choices += view.seat == PERSON and len(_plays(view)) > 1
        match = match.after(person(view) if view.seat == PERSON else choose(OPPONENT, view))
    return outcome, choices


def _plays(view: SeatView) -> list[Move]:
    return [move for move in view.moves() if isinstance(move, Play)]


def _any_play(chance: Random, view: SeatView) -> Move:
    return chance.choice(_plays(view) or view.moves())
