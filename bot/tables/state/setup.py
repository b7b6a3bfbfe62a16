"""What is chosen before a match begins. It is stored in the table's snapshot."""

from dataclasses import dataclass

from bot.computer.levels import Level
from bot.engine.rules import Rules

TURN_SECONDS = range(20, 24 * 3600 + 1)


@dataclass(frozen=True, slots=True)
class Setup:
    """What the host chooses in the lobby, and what a rematch keeps."""

    rules: Rules
    turn_seconds: int = 60
    commentary: bool = False  # Post every turn as a message, not only named suits.
    level: Level = Level.NORMAL  # Of computers that are added.
    rule_set: str | None = None  # The name of the saved set that the rules are, if any.
    remarks: bool = True  # Whether computers say something now and then.
