"""The coach's review of one person's finished hand."""

from collections.abc import Iterator
from typing import assert_never

from babel.numbers import format_percent

from bot.computer.review import Finding, Review
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.views import SeatView
from bot.scoring.history import Deal
from bot.screens.kit.actions import LooksBack
from bot.screens.kit.components import Screen, button, panel, row, rule, text
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted
from bot.screens.play.narration import Names, marked_card, marked_suit
from bot.screens.play.reasons import reason_sentence
from bot.screens.play.results import face_up
from bot.screens.play.table_parts import suit_in_play

_RIVALS_LISTED = 3  # The next to play.
_MOST_CARDS_NAMED = 3  # Of a longer play, the cards are only shown.


@fitted
def review_screen(w: Words, deal: Deal, review: Review) -> Screen:
    w = w.among(score.occupant for score in deal.scores)
    names = [w.name(score.occupant) for score in deal.scores].__getitem__
    parts, buttons = [], []
    for finding in review.findings:
        label = w.say("Move {made}", made=finding.index + 1)
        title = f"💡 **{label}**"
        if finding is review.best:
            title = "⭐ " + w.say("**Your best decision:** move {made}", made=finding.index + 1)
        position = _position(w, names, finding.view)
        parts += [rule(), text(title, *position, *advice(w, names, review, finding))]
        shown = LooksBack.REPLAY.id(deal.table_id, deal.number, finding.index + 1)
        buttons.append(button(label, shown))
    return panel(
        text(w.say("### Review of hand {number}", number=deal.number), *verdict(w, review)),
        *parts,
        row(*buttons or [button(w.say("Replay"), LooksBack.REPLAY.id(deal.table_id, deal.number))]),
        text(w.say("-# These are estimates, from only what you could see at the time.")),
        colour=BRAND_COLOUR,
    )


def verdict(w: Words, review: Review) -> Iterator[str]:
    if review.mistakes:
        yield w.say("Here is where another move was clearly better.")
    elif review.lost_to_the_cards:
        yield w.say("This hand was lost to the cards: I found no clearly better move.")
    elif review.judged:
        yield w.say("I found no clearly better move than yours.")
    elif not review.unjudged:
        yield w.say("You had no real decision to make in this hand.")
    if review.unjudged:
        yield w.say("Decisions that I could not check: {n}.", n=review.unjudged)
    if review.not_own:
        yield w.say("Moves that a computer made for you are left out.")


def advice(w: Words, names: Names, review: Review, finding: Finding, mark: str = "**") -> list[str]:
    """Tell both moves, the reason and the gain. The better move stands between two of `mark`."""
    better = _move(w, finding.view, finding.better, mark)
    worse = _move(w, finding.view, finding.worse, "")
    if finding is review.best:
        moves = [w.say("Your move: {move}", move=better), w.say("Instead of: {move}", move=worse)]
    else:
        moves = [w.say("Your move: {move}", move=worse), w.say("Better: {move}", move=better)]
    worth = w.say("Worth about {percent} of a win.", percent=_percent(w, finding.gap.gain))
    return [*moves, reason_sentence(w, names, finding.reason), worth]


def _percent(w: Words, share: float) -> str:
    """An estimate is good to a few points, so a large one is given to the nearest five."""
    return format_percent(share if share < 0.1 else round(share * 20) / 20, locale=w.locale)


def _move(w: Words, view: SeatView, move: Move, mark: str) -> str:
    match move:
        case Draw() if view.public.owed:
            return mark + w.say("Pick up {n}", n=view.public.owed) + mark
        case Draw():
            return mark + w.say("Draw") + mark
        case Pass():
            return mark + w.say("Pass") + mark
        case Name(suit):
            return marked_suit(w, suit, mark)
        case Play(cards, named):
            played = w.all_of(marked_card(w, card, mark) for card in cards)
            if len(cards) > _MOST_CARDS_NAMED:
                played = face_up(w, cards)
            if named:
                played = w.say("{card}, naming {suit}", card=played, suit=w.suit(named))
            return f"{played} · {w.call(view.public.rules.preset)}" if move.call else played
        case _:
            assert_never(move)


def _position(w: Words, names: Names, view: SeatView) -> list[str]:
    game, seats = view.public, len(view.public.counts)
    facts = [w.say("{card} on top", card=w.capital(w.card(game.top)))]
    if game.suit is not game.top.suit:
        facts.append(suit_in_play(w, game))
    if game.owed:
        facts.append(w.say("Pick up {n}", n=game.owed))
    if game.skip_threat:
        facts.append(w.say("Answer the skip"))
    if view.level:
        facts.append(w.say("level {n}", n=view.level))
    rivals = [(view.seat + step * game.direction) % seats for step in range(1, seats)]
    facts.append(w.commas(f"{names(it)}\xa0({game.counts[it]})" for it in rivals[:_RIVALS_LISTED]))
    return ["-# " + " · ".join(facts), w.say("You held: {cards}", cards=face_up(w, view.hand))]
