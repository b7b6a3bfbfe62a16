"""What the coach says of a hand and of each move in it, on Discord and in a terminal alike."""

from collections.abc import Iterator
from typing import assert_never

from babel.numbers import format_percent

from bot.computer.review import Finding, Review
from bot.engine.moves import Catch, Draw, Move, Name, Pass, Play
from bot.engine.views import SeatView
from bot.screens.coach.reasons import reason_sentence
from bot.screens.kit.grammar import in_each_form
from bot.screens.kit.roles import seat_choice
from bot.screens.kit.words import Words
from bot.screens.play.narration import Names, marked_card, marked_suit

_MOST_CARDS_NAMED = 5  # Of a longer play, only the first and the last are.


def verdict(w: Words, review: Review) -> Iterator[str]:
    if review.mistakes:
        yield w.say("Here is where another move was clearly better.")
    elif review.lost_to_the_cards:
        yield w.say("The cards were against you: I found no clearly better move.")
    elif review.judged:
        yield w.say("I found no clearly better move than yours.")
    elif not review.unjudged:
        yield w.say("You had no real decision to make in this hand.")
    if review.unjudged:
        yield w.say("Decisions that I could not check: {n}.", n=review.unjudged)
    if review.not_own:
        yield w.say("Moves that a computer made for you are left out.")


def advice(w: Words, names: Names, review: Review, finding: Finding, mark: str = "**") -> list[str]:
    """Return a line for each move, and one of reason and gain. `mark` surrounds the better move."""
    better = _move(w, names, finding.view, finding.better, mark)
    worse = _move(w, names, finding.view, finding.worse, "")
    if finding is review.best:
        moves = [w.say("Your move: {move}", move=better), w.say("Instead of: {move}", move=worse)]
    else:
        moves = [w.say("Your move: {move}", move=worse), w.say("Better: {move}", move=better)]
    # Translators: {percent} is such as "15%". The move is worth that share of winning a hand.
    worth = w.say("Worth about {percent} of a win.", percent=_percent(w, finding.gap.gain))
    if cards := finding.cards_gained:
        worth = w.say("Worth about {cards}.", cards=w.cards(round(cards) or 1))
    return [*moves, w.sentences(reason_sentence(w, names, finding.reason), worth)]


def _percent(w: Words, share: float) -> str:
    """An estimate is good to a few points, so a large one is given to the nearest five."""
    return format_percent(share if share < 0.1 else round(share * 20) / 20, locale=w.locale)


def _move(w: Words, names: Names, view: SeatView, move: Move, mark: str) -> str:
    match move:
        case Draw() if view.public.owed:
            return mark + w.say("Pick up {n}", n=view.public.owed) + mark
        case Draw():
            return mark + w.say("Draw") + mark
        case Pass():
            return mark + w.say("Pass") + mark
        case Name(suit):
            return marked_suit(w, suit, mark)
        case Catch(seat):
            return mark + w.say("Catch {name}", name=names(seat)) + mark
        case Play(cards):
            played = w.all_of(marked_card(w, card, mark) for card in cards)
            if len(cards) > _MOST_CARDS_NAMED:
                first, last = (marked_card(w, card, mark) for card in (cards[0], cards[-1]))
                played = w.say(
                    "{cards}, from {first} to {last}",
                    cards=w.cards(len(cards)),
                    first=first,
                    last=last,
                )
            if move.suit:
                played = w.say("{card}, choosing {suit}", card=played, suit=w.suit(move.suit))
            if move.target is not None:
                words = seat_choice(view.public.rules, cards[-1]).move
                played = w.say(words, card=played, name=names(move.target))
            called = [w.call(view.public.rules.preset)] * move.call
            return in_each_form(" · ".join, [played, *called])
        case _:
            assert_never(move)
