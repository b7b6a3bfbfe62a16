"""Measures the computer players against the reference opponents, and prints a Markdown table.

Each set of shuffles is played once with the measured level in every seat, so luck mostly cancels.
"""

import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from statistics import median, quantiles
from typing import Annotated

import typer

from benchmarks import opponents
from bot.computer.levels import Level
from bot.computer.players import choose
from bot.engine.choices import Length
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS, Rules
from bot.engine.views import SeatView
from bot.scoring.places import ranked

TO_100 = Length("points", 100)
ONE_HAND = Length("hands", 1)


@dataclass(frozen=True, slots=True)
class Row:
    level: Level
    opponent: Callable[[SeatView], Move]
    preset: Preset
    seats: int
    sets: int  # Of shuffles, each played once from each seat or team.
    length: Length = TO_100
    teams: bool = False  # The measured level has both seats of a team.


ROWS = {
    "hard-three-normal-action": Row(Level.HARD, opponents.normal, Preset.ACTION, 4, 1400),
    "hard-three-normal-classic": Row(Level.HARD, opponents.normal, Preset.CLASSIC, 4, 250),
    "hard-normal-classic": Row(Level.HARD, opponents.normal, Preset.CLASSIC, 2, 120),
    "hard-normal-action": Row(Level.HARD, opponents.normal, Preset.ACTION, 2, 180),
    "hard-easy-classic": Row(Level.HARD, opponents.easy, Preset.CLASSIC, 2, 150),
    "hard-easy-action": Row(Level.HARD, opponents.easy, Preset.ACTION, 2, 560),
    "normal-easy-classic": Row(Level.NORMAL, opponents.easy, Preset.CLASSIC, 2, 1510),
}
_DEFAULT_ROWS = [*ROWS]
# Single hands under any preset, against the level below as it plays today.
ROWS |= {
    f"{level}-{below}-{preset}-hands": Row(level, partial(choose, below), preset, 2, sets, ONE_HAND)
    for preset in Preset
    for level, below, sets in ((Level.NORMAL, Level.EASY, 1000), (Level.HARD, Level.NORMAL, 300))
}


def _party_rows(preset: Preset, *sets: int) -> dict[str, Row]:
    """Whole matches of a party game: each level against the one below, and then in teams."""
    easy, normal = partial(choose, Level.EASY), partial(choose, Level.NORMAL)
    length = PRESETS[preset].length
    return {
        f"normal-easy-{preset}": Row(Level.NORMAL, easy, preset, 2, sets[0], length),
        f"hard-normal-{preset}": Row(Level.HARD, normal, preset, 2, sets[1], length),
        f"hard-partners-{preset}": Row(Level.HARD, normal, preset, 4, sets[2], length, teams=True),
    }


_PARTY_ROWS = (
    _party_rows(Preset.SWAP, 500, 400, 350)
    | _party_rows(Preset.MAYHEM, 300, 30, 20)
    | _party_rows(Preset.CRATES, 50, 14, 20)
)
ROWS |= _PARTY_ROWS


@dataclass(slots=True)
class Tally:
    """Wins out of tries, by set of shuffles. Those who tie share the win."""

    won: list[float] = field(default_factory=list)
    tried: list[int] = field(default_factory=list)

    def add(self, shares: list[float]) -> None:
        self.won.append(sum(shares))
        self.tried.append(len(shares))

    def __str__(self) -> str:
        """Per cent won, with a 95% interval that takes only the sets to be independent."""
        sets, tries = len(self.won), sum(self.tried)
        rate = sum(self.won) / tries
        squares = sum((w - rate * t) ** 2 for w, t in zip(self.won, self.tried, strict=True))
        margin = 1.96 * sqrt(squares * sets / (sets - 1)) / tries
        return f"{100 * rate:.1f} ± {100 * margin:.1f} of {tries:,}"


def rules_of(row: Row) -> Rules:
    return replace(PRESETS[row.preset], length=row.length, teams=row.teams)


def play_match(
    row: Row, secret: str, side: tuple[int, ...], costs: list[float]
) -> tuple[list[float], float]:
    """Return the side's share of each deal and of the match. Adds each choice's ms to `costs`."""
    match = Match.begin(secret, rules_of(row), row.seats)
    deals = []
    while True:
        while not (outcome := match.deal.position.outcome):
            view = SeatView.of(match, match.deal.position.turn)
            if view.seat not in side:
                move = row.opponent(view)
            else:
                started = time.process_time()
                move = choose(row.level, view)
                costs += [1000 * (time.process_time() - started)] * (len(view.moves()) > 1)
            match = match.after(move)
        deals.append(sum(seat in outcome.winners for seat in side) / len(outcome.winners))
        if match.over:
            places = ranked(match.rules, match.totals)
            return deals, sum(places[seat] == 1 for seat in side) / places.count(1)
        match = match.next_deal()


def play_set(row: Row, secret: str) -> tuple[list[float], list[float], list[float]]:
    """Play a set of shuffles. Return its shares of deals and of matches, and each choice's ms."""
    costs: list[float] = []
    played = [play_match(row, secret, side, costs) for side in rules_of(row).sides(row.seats)]
    return [it for shares, _ in played for it in shares], [share for _, share in played], costs


def measure(name: str, row: Row, seed: str, pool: Executor) -> str:
    deals, matches = Tally(), Tally()
    costs: list[float] = []
    secrets = [f"{seed} {number}" for number in range(row.sets)]
    for of_deals, of_matches, spent in pool.map(partial(play_set, row), secrets):
        deals.add(of_deals)
        matches.add(of_matches)
        costs += spent
    cost = f"{median(costs):.1f} / {quantiles(costs, n=100)[-1]:.1f}"
    return f"| {name} | {deals} | {matches} | {cost} |"


def main(
    rows: Annotated[list[str] | None, typer.Argument(help=", ".join(_DEFAULT_ROWS))] = None,
    preset: Annotated[
        list[Preset] | None, typer.Option(help="Measure normal and hard in hands of this preset.")
    ] = None,
    party_games: Annotated[bool, typer.Option(help="Measure the three party games.")] = False,
    seed: Annotated[str, typer.Option(help="Tune on another seed than this.")] = "second report",
    sets: Annotated[int | None, typer.Option(min=2, help="Sets of shuffles a row.")] = None,
    one_hand: Annotated[bool, typer.Option(help="Play single hands, not matches to 100.")] = False,
    processes: Annotated[int, typer.Option(min=1, help="Wins do not depend on this.")] = 2,
) -> None:
    """Measure the named rows and presets, or else the rows listed here."""
    rows = (rows or []) + [name for it in preset or () for name in ROWS if f"-{it}-hands" in name]
    rows += [*_PARTY_ROWS] * party_games
    if unknown := set(rows) - set(ROWS):
        raise typer.BadParameter(f"no such row: {', '.join(sorted(unknown))}")
    print("| Row | % of hands | % of matches | CPU ms a choice, median / 99th percentile |")
    print("|---|---|---|---|")
    with ProcessPoolExecutor(processes) as pool:
        for name in rows or _DEFAULT_ROWS:
            row = ROWS[name]
            row = replace(row, sets=sets or row.sets, length=ONE_HAND if one_hand else row.length)
            print(measure(name, row, seed, pool), flush=True)


if __name__ == "__main__":
    typer.run(main)
