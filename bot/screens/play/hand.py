"""A player's private hand, and the steps of a wild or a burst."""

from collections.abc import Sequence

from bot.engine.cards import Card, Cards, Suit
from bot.engine.choices import LastCard
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.screens.kit.actions import InHand
from bot.screens.kit.components import Component, Screen, Style, button, panel, row, rows, text
from bot.screens.kit.refusals import what_goes
from bot.screens.kit.words import Words, capital, fitted
from bot.screens.play.narration import marked_card, marked_suit
from bot.screens.play.table import suit_in_play
from bot.tables.state import Phase
from bot.tables.views import HandView

PAGE = 20
_ACROSS = 4  # A fifth button would wrap on a phone.
_MOST_DRAWN_NAMED = 6
_YOUR_TURN = 0x23A55A


def _id(view: HandView, action: InHand, *arguments: object) -> str:
    stamp = view.stamp
    return action.id(view.table.id, stamp.seat, stamp.deal, stamp.moves, *arguments)


def _written(cards: Cards) -> str:
    return ",".join(cards)


def on_turn(view: HandView) -> bool:
    table, own = view.table, view.own
    playing = table.phase is Phase.PLAYING and not table.pause
    return playing and own.public.turn == own.seat and table.seats[own.seat].present


@fitted
def hand_screen(w: Words, view: HandView, note: str | None = None, page: int = 0) -> Screen:
    own, mine = view.own, on_turn(view)
    note = note and f"💡 {note}"
    if not own.hand:
        return panel(text(w.say("**You are out of cards!**"), note), colour=_YOUR_TURN)
    goes = set(own.offer.playable) if mine else set()
    cards: Sequence[Card] = own.hand
    pages = (len(cards) + PAGE - 1) // PAGE
    if pages > 1:
        page = min(page, pages - 1)
        cards = sorted(cards, key=lambda card: card not in goes)[page * PAGE : (page + 1) * PAGE]
    buttons = [
        _card(w, card, _id(view, InHand.CARD, card, place), goes=card in goes)
        for place, card in enumerate(cards)
    ]
    return panel(
        text(
            *_heading(w, view),
            _drawn(w, view),
            w.say("-# Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None,
            _hint_warning(w, view),
            note,
        ),
        *rows(buttons, _ACROSS),
        *(_suits(w, view, InHand.NAME) if mine and own.offer.must_name else ()),
        row(*_controls(w, view), *_pager(w, view, page, pages)),
        colour=_YOUR_TURN if mine else None,
    )


def step_screen(w: Words, view: HandView, chosen: Cards) -> Screen:
    """Ask for the wild's suit, or for the rest of the burst."""
    wild = view.own.public.rules.is_wild(chosen[0])
    return wild_screen(w, view, chosen[0]) if wild else burst_screen(w, view, chosen)


def wild_screen(w: Words, view: HandView, wild: Card) -> Screen:
    return panel(
        text(w.say("Which suit does your {card} name?", card=marked_card(w, wild))),
        *_suits(w, view, InHand.WILD, wild),
        row(_back(w, view), _call(w, view, (wild,)) if len(view.own.hand) == 2 else None),
        colour=_YOUR_TURN,
    )


def burst_screen(w: Words, view: HandView, chosen: Cards) -> Screen:
    more = [
        _card(w, card, _id(view, InHand.CARD, _written((*chosen, card)), place), goes=True)
        for place, card in enumerate(view.own.burst_partners(chosen))
    ]
    return panel(
        text(
            w.say("Playing {cards}.", cards=w.all_of(marked_card(w, card) for card in chosen)),
            w.say("-# Add more of that rank, or tap Play. The last lies on top.") if more else None,
        ),
        *rows(more, _ACROSS),
        row(
            button(w.say("Play"), _id(view, InHand.PLAY, _written(chosen)), Style.GREEN),
            _back(w, view),
            _call(w, view, chosen) if len(view.own.hand) - len(chosen) == 1 else None,
        ),
        colour=_YOUR_TURN,
    )


def suggestion(w: Words, move: Move) -> str:
    match move:
        case Draw():
            return w.say("The hard computer would draw.")
        case Pass():
            return w.say("The hard computer would pass.")
        case Name(suit):
            return w.say("The hard computer would name {suit}.", suit=marked_suit(w, suit))
        case Play(cards, named):
            played = w.all_of(marked_card(w, card) for card in cards)
            if named is None:
                return w.say("The hard computer would play {played}.", played=played)
            return w.say(
                "The hard computer would play {played} and name {suit}.",
                played=played,
                suit=marked_suit(w, named),
            )


def _heading(w: Words, view: HandView) -> list[str]:
    """Off turn, only what stays true: the hand is not redrawn for others' moves."""
    table, own, game = view.table, view.own, view.own.public
    if not table.seats[own.seat].present:
        return [w.say("**A computer is holding your seat.** Your cards and score are safe.")]
    if not on_turn(view):
        return [w.say("**Your hand** · {cards}", cards=w.cards(len(own.hand)))]
    if game.naming:
        task = w.say("**Your turn:** name a suit")
    elif game.owed and own.offer.playable:
        task = w.say("**Your turn:** draw {n} or play {goes}", n=game.owed, goes=what_goes(w, game))
    elif game.owed:
        task = w.say("**Your turn:** draw {n}", n=game.owed)
    elif own.offer.playable:
        task = w.say("**Your turn:** play {goes}", goes=what_goes(w, game))
    elif own.offer.can_draw:
        task = w.say("**Your turn:** nothing goes, so draw")
    else:
        task = w.say("**Your turn:** nothing goes, so pass")
    seats = len(table.seats)
    others = ((own.seat + step * game.direction) % seats for step in range(1, seats))
    facts = [
        w.say("{card} on top", card=capital(w.card(game.top))),
        ", ".join(f"{w.name(table.seats[seat])}\xa0({game.counts[seat]})" for seat in others),
    ]
    if not game.naming and (game.owed or not own.offer.playable):
        facts.insert(1, suit_in_play(w, game))
    return [task, "-# " + " · ".join(facts)]


def _drawn(w: Words, view: HandView) -> str | None:
    if not view.drawn:
        return None
    cards = w.cards(len(view.drawn))
    if len(view.drawn) <= _MOST_DRAWN_NAMED:
        cards = w.all_of(marked_card(w, card, "") for card in view.drawn)
    if on_turn(view) and not view.own.public.drawn:
        return w.say("-# Last turn you drew {cards}.", cards=cards)
    return w.say("You drew {cards}.", cards=cards)


def _hint_warning(w: Words, view: HandView) -> str | None:
    table = view.table
    if table.solo and table.counts and on_turn(view) and not table.seats[view.own.seat].turns:
        return w.say("-# A hint takes this match off the boards.")
    return None


def _card(w: Words, card: Card, custom_id: str, *, goes: bool) -> Component:
    style = Style.BLUE if goes else Style.GREY
    emoji = w.emoji(card.suit or card)
    if emoji and card.rank:
        return button(card.rank.value, custom_id, style, emoji)
    if goes and w.words_only:
        return button(w.say("{card} (goes)", card=w.card(card)), custom_id, style)
    return button(w.card(card), custom_id, style, emoji)


def _suits(w: Words, view: HandView, action: InHand, *wild: Card) -> list[Component | None]:
    rules = view.own.public.rules
    held = [card.suit for card in view.own.hand if not rules.is_wild(card)]
    buttons = [
        button(
            f"{capital(w.suit(suit))} ({held.count(suit)})",
            _id(view, action, *wild, suit),
            Style.BLUE,
            w.emoji(suit),
        )
        for suit in Suit
    ]
    return rows(buttons, 2)


def _controls(w: Words, view: HandView) -> list[Component | None]:
    table, own = view.table, view.own
    if not table.seats[own.seat].present:
        return [button(w.say("Take my seat back"), _id(view, InHand.PAGE, 0), Style.GREEN)]
    mine = on_turn(view)
    return [
        None if mine and own.offer.must_name else _main_button(w, view),
        _call(w, view, ()) if len(own.hand) == 2 else None,
        button(w.say("Hint"), _id(view, InHand.HINT)) if mine and table.solo else None,
    ]


def _main_button(w: Words, view: HandView) -> Component:
    game, offer = view.own.public, view.own.offer
    if not on_turn(view):
        return button(w.say("Draw"), _id(view, InHand.DRAW))
    style = Style.GREY if offer.playable else Style.GREEN
    if offer.can_pass:
        return button(w.say("Pass"), _id(view, InHand.PASS), style)
    if game.owed:
        label = w.say("Draw {n}", n=game.owed)
    elif game.drawn and offer.can_draw and game.rules.draws != "until":
        label = w.say("Draw ({n} left)", n=game.rules.draws - game.drawn)
    else:
        label = w.say("Draw")
    return button(label, _id(view, InHand.DRAW), style)


def _call(w: Words, view: HandView, chosen: Cards) -> Component | None:
    if view.own.public.rules.last_card is not LastCard.CALLED:
        return None
    custom_id = _id(view, InHand.CALL, _written(chosen))
    if view.table.seats[view.own.seat].armed:
        return button(w.say("Last card called"), custom_id, Style.GREEN)
    return button(w.say("Last card!"), custom_id, Style.RED)


def _back(w: Words, view: HandView) -> Component:
    return button(w.say("Back"), _id(view, InHand.PAGE, 0))


def _pager(w: Words, view: HandView, page: int, pages: int) -> list[Component | None]:
    if not view.table.seats[view.own.seat].present:
        return []
    return [
        button(w.say("Previous"), _id(view, InHand.PAGE, page - 1)) if 0 < page < pages else None,
        button(w.say("Next"), _id(view, InHand.PAGE, page + 1)) if page + 1 < pages else None,
    ]
