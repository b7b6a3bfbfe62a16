"""What happened at the table, in sentences: one line a turn."""

from collections.abc import Callable, Iterator
from typing import assert_never

from bot.engine import events
from bot.engine.cards import Card, Suit
from bot.engine.events import Events
from bot.engine.play import MOST_MOVES
from bot.engine.position import Limit, Outcome
from bot.screens.kit.words import Words, gettext_noop

Names = Callable[[int], str]
"""Gives a seat's name, as it should be written."""

_BLOCKED = {
    None: gettext_noop("Nobody could go out, so the lowest penalty wins."),
    Limit.MOVES: gettext_noop("The hand was stopped after {n} moves, so the lowest penalty wins."),
    Limit.RESHUFFLES: gettext_noop(
        "The hand was going nowhere and was stopped after too many reshuffles, "
        "so the lowest penalty wins."
    ),
}


def turn_start(history: Events, index: int) -> int:
    """Return where the turn begins that holds the event at `index`."""
    while index > 0 and not isinstance(history[index - 1], events.TurnEnded):
        index -= 1
    return index


def latest_turns(history: Events, most: int) -> list[Events]:
    """Return the last few turns, oldest first."""
    turns: list[Events] = []
    end = len(history)
    while end and len(turns) < most:
        start = turn_start(history, end - 1)
        turns.insert(0, history[start:end])
        end = start
    return turns


def tell(w: Words, names: Names, turn: Events, mark: str = "") -> str:
    """Tell one turn or move. Cards and suits stand between two of `mark`."""
    return " ".join(_sentences(w, names, turn, mark))


def why_blocked(w: Words, outcome: Outcome) -> str:
    return w.say(_BLOCKED[outcome.stopped_by], n=MOST_MOVES)


def marked_card(w: Words, card: Card, mark: str = "**") -> str:
    return w.pictured(card, f"{mark}{w.card(card)}{mark}")


def marked_suit(w: Words, suit: Suit, mark: str = "**") -> str:
    return w.pictured(suit, f"{mark}{w.suit(suit)}{mark}")


def _sentences(w: Words, names: Names, turn: Events, mark: str) -> Iterator[str]:
    drawn = reverses = 0  # Told together, once it is known what came of them.
    for event in turn:
        name = names(event.seat)
        match event:
            case events.Turned():
                card = marked_card(w, event.cards[-1], mark)
                yield w.say("{name} dealt and turned up {card}.", name=name, card=card)
            case events.Named():
                suit = marked_suit(w, event.suit, mark)
                yield w.say("{name} named {suit}.", name=name, suit=suit)
            case events.Drew():
                drawn += event.count
            case events.Played():
                yield _played(w, name, event, drawn, mark)
                drawn = 0
            case events.Passed() if drawn:
                yield w.say("{name} drew {cards} and passed.", name=name, cards=w.cards(drawn))
                drawn = 0
            case events.Passed():
                yield w.say("{name} passed.", name=name)
            case events.PickedUp():
                yield w.say("{name} picked up {cards}.", name=name, cards=w.cards(event.count))
            case events.ForgotCall():
                yield w.say("Not calling last card cost {cards}.", cards=w.cards(event.count))
            case events.OnLastCard():
                yield w.say("Last card!")
            case events.Skipped():
                yield w.say("{name} was skipped.", name=name)
            case events.Reversed():
                reverses += 1
            case events.Reshuffled():
                yield w.say("The discards were shuffled into a new stock.")
            case events.TurnEnded():
                pass
            case _:
                assert_never(event)
    if reverses:
        yield w.count("Play changed direction.", "Play changed direction {n} times.", reverses)
    if drawn:
        yield w.say("{name} drew {cards}.", name=names(turn[-1].seat), cards=w.cards(drawn))


def _played(w: Words, name: str, event: events.Played, drawn: int, mark: str) -> str:
    blanks = {
        "name": name,
        "played": w.all_of(marked_card(w, card, mark) for card in event.cards),
        "cards": drawn and w.cards(drawn),
        "suit": event.suit and marked_suit(w, event.suit, mark),
    }
    if drawn and event.suit:
        return w.say("{name} drew {cards}, played {played} and named {suit}.", **blanks)
    if drawn:
        return w.say("{name} drew {cards} and played {played}.", **blanks)
    if event.suit:
        return w.say("{name} played {played} and named {suit}.", **blanks)
    return w.say("{name} played {played}.", **blanks)
