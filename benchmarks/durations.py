"""Fits the lobby's estimate of a match's length to simulated hands, and measures its error."""

import json
from contextlib import suppress
from dataclasses import replace
from math import log
from random import Random
from statistics import mean, median, quantiles

import numpy as np
import typer

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.engine import edits
from bot.engine.cards import Rank
from bot.engine.choices import Length, RulesError
from bot.engine.match import Match
from bot.engine.options import with_options
from bot.engine.rules import MIN_SEATS, OPTIONS, PRESETS, Rules
from bot.engine.views import SeatView
from bot.tables import duration

TARGETS = (50, 100, 200, 500, 1000)
RIDGE = 0.3  # Keeps the weight of a rarely drawn option near nothing.

Sample = tuple[dict[str, float], float]
app = typer.Typer()


def random_game(chance: Random, changes: int) -> tuple[Rules, int]:
    """Return a preset with up to so many house rules, and a number of seats, most often small."""
    rules = chance.choice([*PRESETS.values()])
    for name in chance.choices([*OPTIONS, "pickups", "pickups"], k=changes):
        with suppress(RulesError):
            if name == "pickups":
                rules = edits.edit(
                    rules, [(chance.choice([*Rank]), chance.choice(edits.SIZES[:5]))]
                )
            elif listed := [*OPTIONS[name].choices]:
                rules = with_options(rules, {name: chance.choice(listed)})
    return rules, min(chance.randint(MIN_SEATS, rules.most_seats) for _ in range(2))


def play(rules: Rules, seats: int, secret: str) -> tuple[Match, int]:
    """Return a match that `normal` played in every seat, and how many turns it took."""
    match, turns = Match.begin(secret, rules, seats), 0
    while not match.over:
        if match.deal.position.outcome:
            match = match.next_deal()
        match = match.after(choose(Level.NORMAL, SeatView.of(match, match.deal.position.turn)))
        turns += not match.deal.mid_turn
    return match, turns


def hands_to(points: int, sheet: tuple[tuple[int, ...], ...], chance: Random) -> int:
    """Add up hands drawn from a score sheet, in random seats, until a total reaches the target."""
    totals, count = [0] * len(sheet[0]), 0
    while max(totals) < points and count < points:
        scores = chance.sample(chance.choice(sheet), len(totals))
        totals, count = [sum(pair) for pair in zip(totals, scores, strict=True)], count + 1
    return count


def weights(samples: list[Sample]) -> dict[str, float]:
    """Fit the logarithm of the samples' values by ridge regression."""
    names = sorted({name for found, _ in samples for name in found})
    x = np.array([[found.get(name, 0) for name in names] for found, _ in samples], dtype=float)
    y = np.log([value for _, value in samples])
    fitted = np.linalg.solve(x.T @ x + RIDGE * np.eye(len(names)), x.T @ y)
    return {name: round(float(it), 3) for name, it in zip(names, fitted, strict=True)}


@app.command()
def fit(games: int = 800, hands: int = 6) -> None:
    """Rewrite the weights. Run it after adding a preset or an option."""
    chance = Random("fit")
    turns: list[Sample] = []
    lengths: list[Sample] = []
    for number in range(games):
        rules, seats = random_game(chance, chance.choice((0, 2, 5, 10)))
        match, took = play(replace(rules, length=Length("hands", hands)), seats, f"fit {number}")
        turns.append((duration.features(rules, seats), took / hands))
        for points in TARGETS:
            needed = mean(hands_to(points, match.sheet, chance) for _ in range(10))
            lengths.append((duration.target_features(rules, seats, points), needed - 0.5))
    fitted = {"turns": weights(turns), "hands": weights(lengths)}
    duration.WEIGHTS_FILE.write_text(json.dumps(fitted, indent=1) + "\n")


@app.command()
def check(games: int = 40, matches: int = 20) -> None:
    """Compare the estimate with the mean of whole matches that it was not fitted to."""
    print("| House rules | Off by a factor of: median | 90th percentile | Worst |")
    print("|---|---|---|---|")
    for changes in (0, 3, 10):
        chance, errors = Random(f"check {changes}"), []
        for number in range(games):
            rules, seats = random_game(chance, changes)
            rules = replace(rules, length=chance.choice([rules.length, Length("points", 100)]))
            took = mean(play(rules, seats, f"check {number} {n}")[1] for n in range(matches))
            errors.append(abs(log(duration.turns_each(rules, seats) * seats / took)))
        factors = np.exp(
            [median(errors), quantiles(errors, n=10, method="inclusive")[-1], max(errors)]
        )
        print(
            f"| up to {changes} | " + " | ".join(f"{it:.2f}" for it in factors) + " |", flush=True
        )


if __name__ == "__main__":
    app()
