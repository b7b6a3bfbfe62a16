"""What a person has chosen for themselves, wherever they play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Preferences:
    pings: bool = True
    words_only: bool = False
    hidden: bool = False  # Left out of the leaderboards and their ranks.
    auto_draw: bool = False  # A draw or a pass that is their only move is made for them.
