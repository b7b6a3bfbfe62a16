"""What happened at the table, in sentences: one line a turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from bot.engine import events
from bot.engine.cards import Card, Suit
from bot.engine.events import Events
from bot.engine.play import MOST_MOVES
from bot.engine.position import Limit, Outcome
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words

Names = Callable[[int], str]
"""Gives a seat's name, as it should be written."""


@dataclass(frozen=True, slots=True)
class _Sentence:
    words: str
    icon: str = ""  # Of an event that stands out.


_BLOCKED = {
    None: gettext_noop("Nobody could finish, so the lowest penalty wins."),
    Limit.MOVES: gettext_noop("The hand was stopped after {n} moves, so the lowest penalty wins."),
    Limit.RESHUFFLES: gettext_noop(
        "The hand was stopped after too many reshuffles, so the lowest penalty wins."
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


def tell(w: Words, names: Names, turn: Events, mark: str = "", call: str = "") -> str:
    """Tell one turn or move. Cards and suits stand between two of `mark`.

    `call` is the game's own word for "Last card!".
    """
    return w.sentences(*(it.words for it in _sentences(w, names, turn, mark, call)))


def with_icons(w: Words, names: Names, turn: Events, call: str) -> str:
    return w.sentences(
        *(f"{it.icon} {it.words}".lstrip() for it in _sentences(w, names, turn, "", call))
    )


def headlines(w: Words, names: Names, turn: Events, call: str) -> list[str]:
    """Tell a turn in lines. Each event that stands out has its own, in bold behind an icon."""
    lines: list[str] = []
    for icon, run in groupby(_sentences(w, names, turn, "", call), lambda sentence: sentence.icon):
        words = w.sentences(*(sentence.words for sentence in run))
        lines.append(f"{icon} **{words}**" if icon else words)
    return lines


def standing_naming(history: Events) -> int | None:
    """Return where in the history the suit in play was named; None if it is a card's own."""
    for index in reversed(range(len(history))):
        event = history[index]
        if isinstance(event, events.Named) or (
            isinstance(event, events.Played) and not event.under
        ):
            return index if event.suit else None
    return None


def why_blocked(w: Words, outcome: Outcome) -> str:
    return w.say(_BLOCKED[outcome.stopped_by], n=MOST_MOVES)


def marked_card(w: Words, card: Card, mark: str = "**") -> str:
    return w.pictured(card, w.card(card), mark)


def marked_suit(w: Words, suit: Suit, mark: str = "**") -> str:
    return w.pictured(suit, w.suit(suit), mark)


def _sentences(w: Words, names: Names, turn: Events, mark: str, call: str) -> Iterator[_Sentence]:
    drawn = reverses = 0  # Told together, once it is known what came of them.
    drawer = ""
    with_all: list[events.PickedUp] = []
    for event in turn:
        name = names(event.seat)
        match event:
            case events.Turned():
                card = marked_card(w, event.cards[-1], mark)
                yield _Sentence(w.say("{name} dealt and turned up {card}.", name=name, card=card))
            case events.Named():
                suit = marked_suit(w, event.suit, mark)
                yield _Sentence(w.say("{name} chose {suit}.", name=name, suit=suit))
            case events.Drew():
                drawn, drawer = drawn + event.count, name
            case events.Played():
                yield _Sentence(_played(w, name, event, drawn, mark))
                drawn = 0
            case events.Passed() if drawn:
                cards, drawn = w.cards(drawn), 0
                yield _Sentence(w.say("{name} drew {cards} and passed.", name=name, cards=cards))
            case events.Passed():
                yield _Sentence(w.say("{name} passed.", name=name))
            case events.PickedUpWithAll():
                with_all.append(event)
            case events.PickedUp():
                yield _picked_up(w, names, event)
            case events.Swapped():
                other = names(event.other)
                yield _Sentence(
                    w.say("{name} swapped hands with {other}.", name=name, other=other), "🔀"
                )
            case events.Rotated():
                yield _Sentence(w.say("Every hand passed to the next player."), "🔀")
            case events.HandedLastCard():
                yield _Sentence(w.say("{name} now has one card.", name=name), "🔔")
            case events.Challenged():
                yield _challenged(w, names, event)
            case events.DrewForLastCard():
                if event.count:
                    yield _Sentence(
                        w.say("{name} had to play again, so drew a card.", name=name), "🔂"
                    )
            case events.ForgotCall():
                cards = w.cards(event.count)
                yield _Sentence(w.say("Not calling last card cost {cards}.", cards=cards), "🙊")
            case events.OnLastCard():
                yield _Sentence(call or w.say("Last card!"), "🔔")
            case events.Skipped():
                yield _Sentence(w.say("{name} was skipped.", name=name), "⛔")
            case events.Threatened():
                words = w.say("{name} must answer the skip or lose the turn.", name=name)
                yield _Sentence(words, "⛔")
            case events.PlaysAgain():
                yield _Sentence(w.say("{name} plays again.", name=name), "🔂")
            case events.PlaysAfterPaying():
                # Once they have moved on from there, it goes without saying.
                if event in turn[-2:] and not isinstance(turn[-1], events.Drew):
                    yield _Sentence(w.say("{name} may still play.", name=name))
            case events.Cancelled():
                cards = w.cards(event.count)
                yield _Sentence(w.say("That cancelled the pick-up of {cards}.", cards=cards), "🛡️")
            case events.DroppedLevel():
                blanks = {"name": name, "level": event.level, "cards": w.cards(event.count)}
                words = w.say("{name} is down to level {level} and took {cards}.", **blanks)
                yield _Sentence(words, "⏬")
            case events.Reversed():
                reverses += 1
            case events.Reshuffled():
                yield _Sentence(w.say("The discards were shuffled into a new draw pile."))
            case events.TurnEnded():
                pass
            case _:
                assert_never(event)
    if with_all[1:] and all(event.count for event in with_all):
        yield _Sentence(w.say("Everyone else picked up a card."), "💥")
    else:
        yield from (_picked_up(w, names, event) for event in with_all if event.count)
    if reverses == 1:
        yield _Sentence(w.say("Play changed direction."), "🔄")
    elif reverses:
        yield _Sentence(w.say("Play changed direction {n} times.", n=reverses), "🔄")
    if drawn:
        yield _Sentence(w.say("{name} drew {cards}.", name=drawer, cards=w.cards(drawn)))


def _picked_up(w: Words, names: Names, event: events.PickedUp) -> _Sentence:
    name, cards = names(event.seat), w.cards(event.count)
    return _Sentence(w.say("{name} picked up {cards}.", name=name, cards=cards), "💥")


def _challenged(w: Words, names: Names, event: events.Challenged) -> _Sentence:
    blanks = {"name": names(event.by), "other": names(event.of), "cards": w.cards(event.count)}
    if event.caught:
        return _Sentence(
            w.say("{name} caught {other}, who had not called and drew {cards}.", **blanks), "🚨"
        )
    return _Sentence(w.say("{other} had called, so the catch cost {name} {cards}.", **blanks), "🙈")


def _played(w: Words, name: str, event: events.Played, drawn: int, mark: str) -> str:
    blanks = {
        "name": name,
        "played": w.all_of(marked_card(w, card, mark) for card in event.cards),
        "cards": drawn and w.cards(drawn),
        "suit": event.suit and marked_suit(w, event.suit, mark),
    }
    if drawn and event.suit:
        return w.say("{name} drew {cards}, played {played} and chose {suit}.", **blanks)
    if drawn:
        return w.say("{name} drew {cards} and played {played}.", **blanks)
    if event.suit:
        return w.say("{name} played {played} and chose {suit}.", **blanks)
    return w.say("{name} played {played}.", **blanks)
