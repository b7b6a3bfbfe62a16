"""What happened at the table, in sentences: one line a turn."""

from collections.abc import Callable, Iterator

from bot.engine.cards import Card, Suit
from bot.engine.events import Event, Events, Happened
from bot.engine.play import MOST_MOVES
from bot.engine.position import Limit, Outcome
from bot.engine.rules import Rules
from bot.screens.kit.words import Words, gettext_noop

Names = Callable[[int], str]
"""Gives a seat's name, as it should be written."""

_OPENERS = (Happened.DREW, Happened.PLAYED, Happened.PASSED, Happened.NAMED, Happened.RESHUFFLED)
_LEADS_ON = (Happened.DREW, Happened.RESHUFFLED)
_BLOCKED = {
    None: gettext_noop("Nobody could go out, so the lowest penalty wins."),
    Limit.MOVES: gettext_noop("The hand was stopped after {n} moves, so the lowest penalty wins."),
    Limit.RESHUFFLES: gettext_noop(
        "The hand was going nowhere and was stopped after too many reshuffles, "
        "so the lowest penalty wins."
    ),
}


def turn_start(history: Events, index: int, rules: Rules) -> int:
    """Return where the turn begins that holds the event at `index`."""
    while index > 0:
        before, event = history[index - 1], history[index]
        # A pick-up that cannot be answered is told with the card that caused it.
        chose = event.what is Happened.PICKED_UP and rules.pass_on_pickups
        same_turn = before.what in _LEADS_ON and before.seat == event.seat
        if (chose or event.what in _OPENERS) and not same_turn:
            break
        index -= 1
    return index


def latest_turns(history: Events, rules: Rules, most: int) -> list[Events]:
    """Return the last few turns, oldest first."""
    turns: list[Events] = []
    end = len(history)
    while end and len(turns) < most:
        start = turn_start(history, end - 1, rules)
        turns.insert(0, history[start:end])
        end = start
    return turns


def tell(w: Words, names: Names, events: Events, mark: str = "") -> str:
    """Tell one turn or move. Cards and suits stand between two of `mark`."""
    return " ".join(_sentences(w, names, events, mark))


def why_blocked(w: Words, outcome: Outcome) -> str:
    return w.say(_BLOCKED[outcome.stopped_by], n=MOST_MOVES)


def marked_card(w: Words, card: Card, mark: str = "**") -> str:
    return w.pictured(card, f"{mark}{w.card(card)}{mark}")


def marked_suit(w: Words, suit: Suit, mark: str = "**") -> str:
    return w.pictured(suit, f"{mark}{w.suit(suit)}{mark}")


def _sentences(w: Words, names: Names, events: Events, mark: str) -> Iterator[str]:
    drawn = 0
    reverses = sum(event.what is Happened.REVERSED for event in events)
    for event in events:
        name = names(event.seat)
        match event.what:
            case Happened.DREW:
                drawn += event.count
            case Happened.PLAYED:
                yield _played(w, name, event, drawn, mark)
                drawn = 0
            case Happened.PASSED if drawn:
                yield w.say("{name} drew {cards} and passed.", name=name, cards=w.cards(drawn))
                drawn = 0
            case Happened.REVERSED:
                pass  # A burst's are told together.
            case _:
                yield _aside(w, name, event, mark)
    if reverses:
        yield w.count("Play changed direction.", "Play changed direction {n} times.", reverses)
    if drawn:
        yield w.say("{name} drew {cards}.", name=names(events[-1].seat), cards=w.cards(drawn))


def _played(w: Words, name: str, event: Event, drawn: int, mark: str) -> str:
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


def _aside(w: Words, name: str, event: Event, mark: str) -> str:
    match event.what:
        case Happened.TURNED:
            card = marked_card(w, event.cards[-1], mark)
            return w.say("{name} dealt and turned up {card}.", name=name, card=card)
        case Happened.NAMED if event.suit:
            return w.say("{name} named {suit}.", name=name, suit=marked_suit(w, event.suit, mark))
        case Happened.PICKED_UP:
            return w.say("{name} picked up {cards}.", name=name, cards=w.cards(event.count))
        case Happened.FORGOT_CALL:
            return w.say("Not calling last card cost {cards}.", cards=w.cards(event.count))
        case Happened.LAST_CARD:
            return w.say("Last card!")
        case Happened.SKIPPED:
            return w.say("{name} was skipped.", name=name)
        case Happened.RESHUFFLED:
            return w.say("The discards were shuffled into a new stock.")
        case _:
            return w.say("{name} passed.", name=name)
