"""What everyone at the table sees happen. No event holds a hidden card."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import Cards, Suit


class Happened(StrEnum):
    TURNED = "turned"  # `cards`: any that went to the bottom of the stock, then the starter.
    NAMED = "named"  # `suit`, by the dealer.
    PLAYED = "played"  # `cards`, and the `suit` that a wild named.
    DREW = "drew"  # `count` cards, as the turn's draw.
    PASSED = "passed"
    PICKED_UP = "picked_up"  # `count` cards that were owed.
    FORGOT_CALL = "forgot_call"  # `count` cards were the price.
    LAST_CARD = "last_card"
    SKIPPED = "skipped"  # `seat` is the one that lost its turn.
    REVERSED = "reversed"
    RESHUFFLED = "reshuffled"  # `count` cards make the new stock. Comes before the draw it serves.


@dataclass(frozen=True, slots=True)
class Event:
    what: Happened
    seat: int
    cards: Cards = ()
    suit: Suit | None = None
    count: int = 0


Events = tuple[Event, ...]
