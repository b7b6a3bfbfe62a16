"""What is sent in place of a screen that cannot be drawn: little, but enough to play on.

These share no code with the screens that they stand in for, and hold no user's words.
"""

from bot.engine.cards import Suit
from bot.engine.choices import LastCard
from bot.engine.views import PublicView
from bot.screens.kit.actions import Action, AtTable, InHand, Opens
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
from bot.screens.kit.words import Words
from bot.screens.play.confirmations import InMore
from bot.tables.state.table import Phase
from bot.tables.views import HandView, TableView

_MOST_CARDS = 12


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
        return stack(text(*_in_play(w, table, table.game), excuse(w)), row(my_hand, resume, join))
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
        return stack(words, row(button(w.say("Take my seat back"), _id(view, InHand.PAGE, 0))))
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
    ]


def _moves(w: Words, view: HandView) -> list[Component | None]:
    own, offer = view.own, view.own.offer
    playable = [*dict.fromkeys(offer.playable)]
    ordinary = [card for card in playable if not own.is_wild(card)][:_MOST_CARDS]
    moves = {_id(view, InHand.PLAY, card): w.card(card) for card in ordinary}
    wild = next(filter(own.is_wild, playable), None)
    for suit in Suit:
        if offer.must_name:
            moves[_id(view, InHand.NAME, suit)] = w.capital(w.suit(suit))
        elif wild:
            moves[_id(view, InHand.WILD, wild, suit)] = f"{wild.rank or '🃏'} → {w.suit(suit)}"
    rules = own.public.rules
    calls = rules.last_card is LastCard.CALLED and len(own.hand) == 2
    calls &= not view.table.seats[own.seat].armed
    return [
        *rows([button(label, custom_id, Style.BLUE) for custom_id, label in moves.items()], 2),
        row(
            button(w.say("Draw"), _id(view, InHand.DRAW)) if offer.can_draw else None,
            button(w.say("Pass"), _id(view, InHand.PASS)) if offer.can_pass else None,
            button(w.call(rules.preset), _id(view, InHand.CALL, ""), Style.RED) if calls else None,
        ),
    ]


def _id(view: HandView, action: Action, *arguments: object) -> str:
    return action.id(view.table.id, view.stamp.seat, view.stamp.deal, view.stamp.moves, *arguments)
