"""What is sent in place of a screen that cannot be drawn: little, but enough to play on.

These share no code with the screens that they stand in for, and hold no user's words.
"""

from collections.abc import Iterator, Sequence
from dataclasses import astuple

from bot.engine.cards import Card
from bot.engine.choices import LastCard
from bot.engine.moves import Choice, Target
from bot.engine.views import PublicView
from bot.screens.kit.actions import AtTable, InHand, Opens
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    button,
    notice,
    row,
    rows,
    stack,
    text,
)
from bot.screens.kit.roles import seat_choice
from bot.screens.kit.words import Words
from bot.screens.play.confirmations import InMore
from bot.tables.state.table import Phase
from bot.tables.steps.catches import Chance
from bot.tables.views import HandView, TableView

_MOST_MOVES, _MOST_CATCHES = 16, 5


def excuse(w: Words) -> str:
    return w.say("-# I could not show everything here.")


def table(w: Words, table: TableView) -> Screen:
    """The lobby, or the table in play."""

    def tap(action: AtTable, label: str, style: Style = Style.GREY) -> Component:
        return button(label, action.id(table.id, table.posting_number), style)

    join = tap(AtTable.JOIN, w.say("Join"))
    if table.game:
        resume = tap(AtTable.RESUME, w.say("Resume"), Style.GREEN) if table.needs_resuming else None
        my_hand = tap(AtTable.MY_HAND, w.say("My hand"), Style.BLUE)
        catches = (
            button(label, AtTable.CATCH.id(table.id, table.posting_number, *astuple(it)), Style.RED)
            for label, it in _chances(w, table.game, [it.seat for it in table.game.open])
        )
        words = text(*_in_play(w, table, table.game), excuse(w))
        return stack(words, row(*catches), row(my_hand, resume, join))
    if table.phase is not Phase.LOBBY:
        return notice(w.say("This lobby has closed. `/eights play` opens one."))
    seats = w.say("**Seats** · {taken} of {most}", taken=len(table.seats), most=table.most_seats)
    return stack(
        text(seats, excuse(w)),
        row(
            join,
            tap(AtTable.LEAVE, w.say("Leave")),
            tap(AtTable.START, w.say("Start"), Style.GREEN),
        ),
    )


def hand(w: Words, view: HandView) -> Screen:
    """Every move is one tap, since the screen of its next step may fail too."""
    held = w.all_of(map(w.card, view.own.hand))
    if view.on_turn:
        in_play = _in_play(w, view.table, view.own.public)
        return stack(text(w.say("**Your turn**"), *in_play, held, excuse(w)), *_moves(w, view))
    heading = w.say("**Your hand** · {cards}", cards=w.cards(len(view.own.hand)))
    words = text(heading, held, excuse(w))
    if not view.table.seats[view.own.seat].present:
        return stack(words, row(button(w.say("Take my seat back"), InHand.PAGE.on(view, 0))))
    if view.table.needs_resuming:
        return stack(words, row(button(w.say("Resume"), InMore.RESUME.id(view.table.id))))
    return stack(words)


def waiting(w: Words) -> Screen:
    """For a panel in the lobby, where the public buttons are enough to start."""
    return notice(
        w.say("**You are in.** Your hand will appear here when the match starts."), excuse(w)
    )


def deal_result(w: Words) -> Screen:
    return notice(w.say("### The hand is over"), excuse(w))


def match_result(w: Words, rematch: int | None = None) -> Screen:
    again = button(w.say("Rematch"), Opens.REMATCH.id(rematch), Style.GREEN) if rematch else None
    return stack(text(w.say("The match is over."), excuse(w)), row(again)).with_sound()


def _in_play(w: Words, table: TableView, game: PublicView) -> list[str | None]:
    if table.phase is not Phase.PLAYING:
        return [w.say("### The hand is over")]
    top = w.card(game.top)
    if game.suit and game.suit != game.top.suit:
        top = w.say("{card}, suit changed to {suit}", card=top, suit=w.suit(game.suit))
    mover = table.seats[game.turn].user_id
    return [
        w.say("{card} on top", card=w.capital(top)),
        w.say("Pick up {n}", n=game.owed) if game.owed else None,
        w.say("**{name}** to play", name=f"<@{mover}>") if mover else None,
        _seats(table, game) if game.rules.has_party_roles or game.open else None,
    ]


def _seats(table: TableView, game: PublicView) -> str:
    """Say whose each seat is, since buttons can name one only by its number."""
    called = {it.seat for it in game.open if it.called}
    return " · ".join(
        f"#{number + 1} {f'<@{seat.user_id}>' if seat.user_id else seat.name}"
        + " 🔔" * (number in called)
        for number, seat in enumerate(table.seats)
    )


def _chances(w: Words, game: PublicView, seats: Sequence[int]) -> Iterator[tuple[str, Chance]]:
    for seat in seats[:_MOST_CATCHES]:
        label = w.say("Catch!") + f" #{seat + 1}" * (len(game.open) > 1)
        yield label, Chance.of(game.number, game.history, seat)


def _moves(w: Words, view: HandView) -> list[Component | None]:
    own, offer = view.own, view.own.offer
    playable = [*dict.fromkeys(offer.playable)]
    # Of the cards that need a choice, one that names a suit and one that names a seat are enough.
    choosing = {type(found[0]): card for card in playable if (found := own.choices(card))}
    chosen = [_choice(w, view, card, it) for card in choosing.values() for it in own.choices(card)]
    if offer.must_name:
        chosen = [(InHand.NAME.on(view, it), w.capital(w.suit(it))) for it in own.suits_to_name()]
    plain = [(InHand.PLAY.on(view, it), w.card(it)) for it in playable if not own.choices(it)]
    moves = dict(plain[: _MOST_MOVES - len(chosen)] + chosen)
    catches = (
        button(label, InHand.CATCH.on(view, it.seat, it.play), Style.RED)
        for label, it in _chances(w, own.public, offer.can_catch)
    )
    rules = own.public.rules
    calls = rules.last_card.needs_call and (
        rules.last_card is LastCard.CAUGHT or len(own.hand) == 2
    )
    calls &= not view.table.seats[own.seat].armed
    return [
        *rows([button(label, custom_id, Style.BLUE) for custom_id, label in moves.items()], 2),
        row(*catches),
        row(
            button(w.say("Draw"), InHand.DRAW.on(view)) if offer.can_draw else None,
            button(w.say("Pass"), InHand.PASS.on(view)) if offer.can_pass else None,
            button(w.call(rules.preset), InHand.CALL.on(view, ""), Style.RED) if calls else None,
        ),
    ]


def _choice(w: Words, view: HandView, card: Card, choice: Choice) -> tuple[str, str]:
    """Return the id and the label of a play with its choice."""
    game, rank = view.own.public, card.rank or "🃏"
    custom_id = InHand.CHOOSE.on(view, card, choice)
    if isinstance(choice, Target):
        words, held = seat_choice(game.rules, card).button, game.counts[choice.seat]
        return custom_id, f"{w.say(words, name=f'#{choice.seat + 1}', n=held)} · {rank}"
    return custom_id, f"{rank} → {w.suit(choice)}"
