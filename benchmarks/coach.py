"""Measures the coach: its cost, whether its better moves hold up, and whom it corrects.

Seat 0 plays each deal once as `easy` and once as `hard`, against `normal`, and both are reviewed.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from statistics import fmean, median, quantiles
from typing import Annotated

import typer

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.computer.review import Finding, differences, review
from bot.engine.match import Match
from bot.engine.presets import Preset
from bot.engine.records import Record
from bot.engine.rules import PRESETS
from bot.engine.views import SeatView

DEALS = 72  # Each preset three times with two seats, twice with three and once with four.
SEATS = (2, 3, 2, 4, 2, 3)
TIMES_THE_PLAYOUTS = 10

MOST_SECONDS = 3.0
LEAST_STILL_BETTER = 0.9
MOST_COMMENTS_ON_HARD = 0.2  # For each comment on `easy`.


@dataclass(frozen=True, slots=True)
class Measured:
    level: Level
    seconds: float  # Of CPU.
    decisions: int
    gains: list[tuple[float, float]]  # Of each better move: as reported, and as checked.
    names_best: bool


def play(secret: str, preset: Preset, seats: int, level: Level) -> Record:
    match = Match.begin(secret, PRESETS[preset], seats)
    while not match.deal.position.outcome:
        view = SeatView.of(match, match.deal.position.turn)
        match = match.after(choose(Level.NORMAL if view.seat else level, view))
    return Record.of(match.deal)


def checked_gain(finding: Finding, seed: str) -> float:
    batches = differences(finding.view, finding.better, finding.worse, Random(seed))
    found: list[float] = []
    while len(found) < TIMES_THE_PLAYOUTS * finding.gap.guesses:
        found += next(batches)
    return fmean(found)


def measure(job: tuple[str, Preset, int, Level]) -> Measured:
    secret, _, _, level = job
    record = play(*job)
    started = time.process_time()
    found = review(record, 0)
    seconds = time.process_time() - started
    gains = [(it.gap.gain, checked_gain(it, f"check {secret} {it.index}")) for it in found.mistakes]
    return Measured(level, seconds, found.judged, gains, found.best is not None)


def report(reviews: list[Measured]) -> bool:
    """Print the figures, and say whether every target was reached."""
    seconds = [it.seconds for it in reviews]
    gains = [pair for it in reviews for pair in it.gains]
    held = sum(checked > 0 for _, checked in gains)
    rates = {}
    print(f"Reviews: {len(reviews)}, of which {sum(it.names_best for it in reviews)} name a best")
    print(
        f"CPU seconds a review: median {median(seconds):.2f}, "
        f"90th percentile {quantiles(seconds, n=10)[-1]:.2f}, most {max(seconds):.2f}"
    )
    for level in (Level.EASY, Level.HARD):
        comments = sum(len(it.gains) for it in reviews if it.level is level)
        decisions = sum(it.decisions for it in reviews if it.level is level)
        rates[level] = comments / decisions
        print(f"Comments on {level}: {comments} in {decisions} decisions")
    if not rates[Level.EASY]:
        return False
    ratio = rates[Level.HARD] / rates[Level.EASY]
    print(f"Comments a decision on hard, for each on easy: {ratio:.2f}")
    print(f"Still better with {TIMES_THE_PLAYOUTS} times the playouts: {held} of {len(gains)}")
    reported, checked = map(fmean, zip(*gains, strict=True))
    print(f"Mean gain: {reported:.3f} as reported, {checked:.3f} as checked")
    return (
        median(seconds) <= MOST_SECONDS
        and held >= LEAST_STILL_BETTER * len(gains)
        and ratio <= MOST_COMMENTS_ON_HARD
    )


def main(
    deals: Annotated[int, typer.Option(min=2, help="Each is reviewed twice.")] = DEALS,
    seed: Annotated[str, typer.Option(help="Tune on another seed than this.")] = "report",
    processes: Annotated[int, typer.Option(min=1)] = 2,
) -> None:
    """Measure the coach. Exits 1 if a target is missed."""
    tables = islice(cycle((preset, seats) for seats in SEATS for preset in Preset), deals)
    jobs = [
        (f"{seed} {number}", preset, seats, level)
        for number, (preset, seats) in enumerate(tables)
        for level in (Level.EASY, Level.HARD)
    ]
    with ProcessPoolExecutor(processes) as pool:
        reached = report(list(pool.map(measure, jobs)))
    print("Every target was reached." if reached else "A target was missed.")
    sys.exit(not reached)


if __name__ == "__main__":
    typer.run(main)
