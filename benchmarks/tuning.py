"""Fits the numbers that `hard` plays by, and prints them as its modules have them.

Its seeds all begin with "tuning", so they are never those that `strength.py` reports on.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice, product
from math import log, sqrt
from random import Random

import numpy as np
import typer

from benchmarks.strength import TO_100
from bot.computer.finish import finish_deal
from bot.computer.normal import normal_move
from bot.computer.search import RATING_WEIGHT, ROUND, Simulation, candidates
from bot.computer.utility import chance_of_lowest, deals_to_reach
from bot.engine.match import Match
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.engine.views import SeatView

RULES = [replace(PRESETS[preset], length=TO_100) for preset in (Preset.ACTION, Preset.CLASSIC)]
ROUNDS = 2  # Of playouts for each choice. Many rough choices fit better than a few exact ones.
CLOSE = 0.1  # In deals won. A move that is rated so much lower counts about a third as much.
RIDGE = 0.05

Choice = list[tuple[dict[str, float], float]]
"""The features of each move, and its mean result."""

app = typer.Typer()


def choices(seats: int) -> Iterator[Choice]:
    """Play first deals against `normal`, with a short search in seat 0, and yield its choices."""
    chance = Random("tuning")
    # `action` has fewer choices in a deal, so it gets more deals.
    for number, rules in enumerate(cycle((RULES[0], *RULES))):
        match = Match.begin(f"tuning {number}", rules, seats)
        while not match.deal.position.outcome:
            view = SeatView.of(match, match.deal.position.turn)
            moves = view.moves() if view.seat else candidates(view, view.moves())
            if view.seat or len(moves) == 1 or not (simulation := Simulation.of(view, chance)):
                match = match.after(normal_move(view, moves))
                continue
            results = np.mean([simulation.play_round(moves) for _ in range(ROUNDS)], axis=(0, 2))
            yield list(zip(map(simulation.features, moves), results, strict=True))
            first = np.array([simulation.rating(move) for move in moves])
            match = match.after(moves[np.argmax(RATING_WEIGHT * first + ROUNDS * ROUND * results)])


def fit(found: list[Choice]) -> dict[str, float]:
    """Fit the gaps between the moves of a choice by least squares, mostly among the best moves."""
    names = sorted({name for choice in found for features, _ in choice for name in features})
    tables = [
        np.array([[*(features.get(name, 0) for name in names), mean] for features, mean in choice])
        for choice in found
    ]
    weights = np.zeros(len(names))
    for _ in range(4):
        rows = []
        for table in tables:
            shares = np.exp(table[:, :-1] @ weights / CLOSE)
            shares /= shares.sum()
            rows.append((table - shares @ table) * np.sqrt(shares)[:, None])
        gaps = np.concatenate(rows)
        x, y = gaps[:, :-1], gaps[:, -1]
        weights = np.linalg.solve(x.T @ x + RIDGE * np.eye(len(names)), x.T @ y)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


@app.command()
def ratings(positions: int = 10_000) -> None:
    """Fit `WEIGHTS` in heuristics.py to the results of playouts."""
    two, more = (fit(list(islice(choices(seats), positions))) for seats in (2, 4))
    for name in more:
        print(f'    "{name}": ({two.get(name, 0.0)}, {more[name]}),')


def standings_and_winners(seats: int, deals: int) -> Iterator[tuple[list[int], int]]:
    """Make up matches to 100 from `normal`'s deals. Yield each standing, with the final winner."""
    chance = Random("tuning")
    begun = (Match.begin(f"tuning {n}", RULES[n % 2], seats) for n in range(deals))
    scores = [finish_deal(match).match.totals for match in begun]
    while True:
        sheet = [[0] * seats]
        while max(sheet[-1]) < TO_100.count:
            deal = chance.sample(chance.choice(scores), seats)
            sheet.append([total + score for total, score in zip(sheet[-1], deal, strict=True)])
        yield from ((totals, sheet[-1].index(min(sheet[-1]))) for totals in sheet[1:-1])


def surprise(seen: list[tuple[list[int], int]], luck: int, pace: int) -> float:
    """Return the mean log loss of foretelling the winners with this luck and pace."""
    return -sum(
        log(chance_of_lowest(won, totals, luck * sqrt(deals_to_reach(TO_100.count, totals, pace))))
        for totals, won in seen
    ) / len(seen)


@app.command()
def standings(deals: int = 600) -> None:
    """Fit `LUCK_AND_PACE` in utility.py to who wins from each standing."""
    for seats in (2, 3, 4):
        seen = list(islice(standings_and_winners(seats, deals), 15_000))
        grid = product(range(8, 22, 2), (10, 14, 20))
        print(seats, min((round(surprise(seen, *it), 4), it) for it in grid))


if __name__ == "__main__":
    app()
