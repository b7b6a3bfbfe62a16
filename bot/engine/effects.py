"""What cards do. The engine and the computers both learn it from `take_effect`.

Other code asks the kinds and the functions here, so that a new effect needs no change there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import assert_never

from bot.engine import events
from bot.engine.cards import Card, Suit
from bot.engine.events import Events
from bot.engine.facing import Debt, SkipThreat, Threat
from bot.engine.order import others_after, seat_after


@dataclass(frozen=True, slots=True)
class Wild:
    """Can be played on any suit, and sets the next."""


class ColourWild(Wild):
    """Sets only a suit of its own colour."""


@dataclass(frozen=True, slots=True)
class Skip:
    answerable: bool = False


@dataclass(frozen=True, slots=True)
class Reverse:
    skips: bool  # With two players.


@dataclass(frozen=True, slots=True)
class PickUp:
    count: int
    answerable: bool
    plays_after: bool = False  # Whether whoever picks up still has their turn.


@dataclass(frozen=True, slots=True)
class PlayAgain: ...


@dataclass(frozen=True, slots=True)
class Cancel: ...


@dataclass(frozen=True, slots=True)
class Raise:
    """A plain card, which can also answer a pick-up and then adds one to it."""


@dataclass(frozen=True, slots=True)
class Swap:
    chosen: bool  # Whether its player names the other seat, which is otherwise the next.


@dataclass(frozen=True, slots=True)
class Rotate: ...


@dataclass(frozen=True, slots=True)
class AllDraw: ...


@dataclass(frozen=True, slots=True)
class Across: ...


MovesHands = Swap | Rotate
PlayedAlone = MovesHands | AllDraw | Across
Action = Skip | Reverse | PickUp | PlayAgain | Cancel | PlayedAlone
Effect = Wild | Raise | Action
PassesDebtOn = PickUp | Raise
AnswersAnyDebt = Cancel | Raise  # Whatever its suit and rank.


@dataclass(frozen=True, slots=True)
class Handover:
    """How play continues. The caller moves the cards of each `Took` and `HandsMoved` event."""

    turn: int
    direction: int
    events: Events = ()
    threat: Threat | None = None

    def giver(self, seat: int) -> int:
        """Return whose hand a seat holds afterwards: its own, unless hands move."""
        moved = (it.sources[seat] for it in self.events if isinstance(it, events.HandsMoved))
        return next(moved, seat)


def take_effect(
    effects: Sequence[Effect | None],
    seat: int,
    seats: int,
    direction: int,
    threat: Threat | None,
    target: int | None = None,
    emptied: bool = False,
) -> Handover:
    """Work out a play by `seat`, whose cards have effects of one kind.

    `threat` lay on `seat`, `target` is the seat that the play names, and `emptied` says that it
    left no cards.
    """

    def ahead(steps: int) -> int:
        return seat_after(seat, seats, direction, steps)

    count, effect = len(effects), effects[-1]
    if seats == 2 and isinstance(effect, Reverse):
        effect = Skip() if effect.skips else None
    match effect:
        case None | Wild():
            return Handover(ahead(1), direction)
        case Skip(answerable=True):
            return Handover(ahead(1), direction, (events.Threatened(ahead(1)),), SkipThreat())
        case Skip():
            skipped = tuple(events.Skipped(ahead(step + 1)) for step in range(count))
            return Handover(ahead(count + 1), direction, skipped)
        case Reverse():
            direction *= (-1) ** count
            return Handover(ahead(1), direction, (events.Reversed(seat),) * count)
        case PickUp():
            owed = sum(it.count for it in (threat, *effects) if isinstance(it, Debt | PickUp))
            if effect.answerable:
                return Handover(ahead(1), direction, threat=Debt(owed))
            return give_in(Debt(owed), ahead(1), seats, direction, effect.plays_after)
        case PlayAgain() if emptied:
            return Handover(ahead(1), direction, (events.DrewForLastCard(seat, 1),))
        case PlayAgain():
            return Handover(seat, direction, (events.PlaysAgain(seat),))
        case Cancel():
            told = (events.Cancelled(seat, threat.count),) if isinstance(threat, Debt) else ()
            return Handover(ahead(1), direction, told)
        case Raise():
            raised = Debt(threat.count + count) if isinstance(threat, Debt) else None
            return Handover(ahead(1), direction, threat=raised)
        case Swap():
            other = ahead(1) if target is None else target
            sources = tuple({seat: other, other: seat}.get(it, it) for it in range(seats))
            return Handover(ahead(1), direction, (events.Swapped(seat, sources),))
        case Rotate():
            sources = tuple(seat_after(it, seats, -direction) for it in range(seats))
            return Handover(ahead(1), direction, (events.Rotated(seat, sources),))
        case AllDraw():
            drawn = (events.PickedUpWithAll(it, 1) for it in others_after(seat, seats, direction))
            return Handover(ahead(1), direction, tuple(drawn))
        case Across():
            return Handover(ahead(1), direction, (events.PickedUp(ahead(min(2, seats - 1)), 1),))
        case _:
            assert_never(effect)


def suits_named(effect: Effect | None, card: Card) -> tuple[Suit, ...]:
    """Return the suits that a card with this effect lets its player choose from, if any."""
    if card.suit and isinstance(effect, ColourWild):
        return tuple(suit for suit in Suit if suit.is_red is card.suit.is_red)
    return tuple(Suit) if isinstance(effect, Wild) else ()


def seats_named(effect: Effect | None, others: Sequence[int]) -> Sequence[int]:
    """Return the seats that it lets its player choose from. `others` begin with the next."""
    if isinstance(effect, Swap):
        return others if effect.chosen else others[:1]
    return ()


@cache
def cards_forced(effect: Effect | None, seats: int) -> int:
    """Return how many cards one play of this effect can make others draw."""
    then = take_effect([effect], 0, seats, 1, Debt(0))
    owed = then.threat.count if isinstance(then.threat, Debt) else 0
    return owed + sum(it.count for it in then.events if isinstance(it, events.PickedUp))


def give_in(threat: Threat, seat: int, seats: int, direction: int, plays_after: bool) -> Handover:
    """Work out what follows when a seat does not answer the threat that it faces."""
    following = seat_after(seat, seats, direction)
    match threat:
        case Debt(owed) if plays_after:
            return Handover(
                seat, direction, (events.PickedUp(seat, owed), events.PlaysAfterPaying(seat))
            )
        case Debt(owed):
            return Handover(following, direction, (events.PickedUp(seat, owed),))
        case SkipThreat():
            return Handover(following, direction, (events.Skipped(seat),))
        case _:
            assert_never(threat)
