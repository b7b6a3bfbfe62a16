"""Measures each preset's turns a hand, and how far off the lobby's estimate of a match is."""

from contextlib import suppress
from dataclasses import replace
from math import exp, log
from random import Random
from statistics import mean, median, quantiles
from typing import Annotated

import typer

from bot.engine import edits
from bot.engine.cards import Rank
from bot.engine.choices import Length, RulesError
from bot.engine.crates import LADDER
from bot.engine.options import with_options
from bot.engine.presets import Preset
from bot.engine.rules import MIN_SEATS, OPTIONS, PRESETS, Rules
from bot.tables import duration
from tests.computer.matches import turns_taken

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


@app.command()
def measure(
    presets: Annotated[list[Preset] | None, typer.Argument()] = None, hands: int = 300
) -> None:
    """Print the lines of `TURNS_A_HAND`, for these presets or for all."""
    for preset in presets or Preset:
        count = len(LADDER) if PRESETS[preset].deal == "ladder" else 1  # Its hands differ in size.
        rules, seats = (
            replace(PRESETS[preset], length=Length("hands", count)),
            duration.MEASURED_SEATS,
        )
        took = (turns_taken(rules, seats, f"hand {n}") / count for n in range(hands // count))
        print(f"    Preset.{preset.name}: {round(mean(took))},", flush=True)


@app.command()
def check(games: int = 40, matches: int = 20) -> None:
    """Compare the estimate with the mean of whole matches."""
    print("| House rules | Off by a factor of: median | 90th percentile | Worst |")
    print("|---|---|---|---|")
    for changes in (0, 3, 10):
        chance, errors = Random(f"check {changes}"), []
        for number in range(games):
            rules, seats = random_game(chance, changes)
            rules = replace(rules, length=chance.choice([rules.length, Length("points", 100)]))
            took = mean(turns_taken(rules, seats, f"check {number} {n}") for n in range(matches))
            errors.append(abs(log(duration.turns_each(rules, seats) * seats / took)))
        factors = map(
            exp, [median(errors), quantiles(errors, n=10, method="inclusive")[-1], max(errors)]
        )
        print(
            f"| up to {changes} | " + " | ".join(f"{it:.2f}" for it in factors) + " |", flush=True
        )


if __name__ == "__main__":
    app()
