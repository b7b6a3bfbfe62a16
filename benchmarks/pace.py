"""How long a game takes one person against a computer, in taps and in simulated seconds.

The player takes two seconds a tap, and taps the first playable card. The bot has its default
settings. `match` runs on the first release too: put its checkout on PYTHONPATH, and run this
file by its path.
"""

import argparse
import asyncio
import statistics
import tempfile
from dataclasses import dataclass

import pytest

from bot.settings import Settings
from tests.club import BLUE, Club, Member, Seen

SECONDS_A_TAP = 2
QUICK_TARGET = 90
_GLANCE = 0.5  # How often a waiting player looks. The default pauses are multiples of it.
_TIMES = ("computer_pause_seconds", "deal_pause_seconds", "double_tap_seconds")


@dataclass
class Pace:
    taps: int = 0
    waited: float = 0  # With nothing to tap.

    @property
    def seconds(self) -> float:
        return self.taps * SECONDS_A_TAP + self.waited


def next_tap(player: Member) -> tuple[Seen, dict[str, object]] | None:
    """Return the message and the button that the player would tap, or None if they must wait."""
    hand = next(seen for seen in reversed(player.sees()) if seen.private)
    buttons = [it for it in hand.buttons if it["label"] == "Ready"]
    if "Your turn" in hand.text or "Back" in hand.labels:
        buttons = [
            *(it for it in hand.buttons if it["label"] == "Last card!"),
            *(it for it in hand.buttons if it["style"] == BLUE),
            *(it for it in hand.buttons if it["label"].startswith(("Draw", "Pass", "Play"))),
        ]
    return (hand, buttons[0]) if buttons else None


async def play(club: Club, game: str) -> Pace:
    player, pace = club.member("Player"), Pace()
    player.channel = club.guild.create_text_channel("games")
    if game == "quick":
        await player.slash("eights quick")
    else:
        await club.start(player)
    while not {"Again", "Rematch"} & {*player.last.labels}:
        if next_tap(player) is None:
            await club.wait(_GLANCE)
            pace.waited += _GLANCE
        else:
            await club.wait(SECONDS_A_TAP)
            await player.press(*next_tap(player))
            pace.taps += 1
    return pace


async def measure(game: str, count: int) -> list[Pace]:
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        club = Club(f"sqlite+aiosqlite:///{folder}/pace.db", patch)
        await club.open()
        fields = Settings.model_fields
        await club.restart(**{name: fields[name].default for name in _TIMES if name in fields})
        try:
            return [await play(club, game) for _ in range(count)]
        finally:
            await club.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["quick", "match"])
    parser.add_argument("--games", type=int, default=41)
    asked = parser.parse_args()
    paces = asyncio.run(measure(asked.game, asked.games))
    for name in ("taps", "waited", "seconds"):
        values = sorted(getattr(pace, name) for pace in paces)
        print(f"{name}: median {statistics.median(values):g}, from {values[0]:g} to {values[-1]:g}")
    if asked.game == "quick" and statistics.median(it.seconds for it in paces) >= QUICK_TARGET:
        raise SystemExit(f"The median is not under {QUICK_TARGET} seconds.")


if __name__ == "__main__":
    main()
