"""A player's private hand, and the steps of a choice or a burst."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len

from bot.engine.cards import Card, Cards, Suit
from bot.engine.choices import LastCard
from bot.engine.moves import Target
from bot.engine.presets import GAMES
from bot.engine.views import SeatView
from bot.screens.kit.actions import InHand, InQuick
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    button,
    evenly,
    row,
    rows,
    stack,
    text,
)
from bot.screens.kit.roles import seat_choice
from bot.screens.kit.words import BUTTON_WIDTH, Words, fitted
from bot.screens.play import catching, hand_news, hand_text, signs, teams
from bot.screens.play.chosen import MOST_CHOSEN, write_cards
from bot.screens.play.confirmations import InMore
from bot.screens.play.narration import marked_card
from bot.tables.state.table import Phase
from bot.tables.views import HandView

_SUITS = (*Suit,)


def _pictured(w: Words) -> bool:
    return all(map(w.emoji, _SUITS))


def _across(w: Words, own: SeatView, cards: Cards) -> int:
    """Return how many cards fit in a row on a phone: four, if at most one of them has a sign."""
    if not _pictured(w):
        return 2
    signed = [signs.in_hand(w, own, card) is not None for card in cards]
    return 3 if any(len(it) == 4 and sum(it) > 1 for it in evenly(signed, 4)) else 4


def _page_size(w: Words, view: HandView) -> int:
    """A private table takes the room of one row, since it is in the same message."""
    if not _pictured(w):
        return 12
    if view.own.public.rules.last_card is LastCard.CAUGHT:  # `Catch!` needs room too.
        return 12 if view.table.mode.private else 15
    return 15 if view.table.mode.private else 18


def page_of(w: Words, view: HandView, place: int) -> int:
    """Return the page of the card whose button carries this number."""
    return place // _page_size(w, view)


@fitted
def hand_screen(w: Words, view: HandView, note: str | None = None, page: int = 0) -> Screen:
    w = w.among(view.table.seats + view.table.door.waiting)
    note = note and f"💡 {note}"
    if not view.own.hand and not view.on_turn:  # A pick-up can come back to whoever went out.
        words = text(w.say("**You are out of cards!**"), hand_text.standstill(w, view), note)
        return stack(words, _controls(w, view))
    size = _page_size(w, view)
    pages = ceil(len(view.own.hand) / size)
    page = max(0, min(page, pages - 1))
    playable = set(view.own.offer.playable) if view.on_turn else set()
    cards = sorted(view.own.hand, key=lambda it: pages > 1 and it not in playable)
    shown = tuple(cards[page * size : (page + 1) * size])
    words = text(
        *hand_text.lines(w, view),
        *hand_news.lines(w, view) if view.table.phase is Phase.PLAYING else (),
        w.say("-# Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None,
        note,
    )
    buttons = [
        _card(w, view.own, card, InHand.CARD.on(view, card, place), playable=card in playable)
        for place, card in enumerate(shown, page * size)
    ]
    naming = view.own.suits_to_name() if view.on_turn and view.own.offer.must_name else ()
    legend = signs.legend(w, view.own, shown, pictured=_pictured(w))
    # With no panel around them, the cards have the width of a phone.
    return stack(
        words,
        *rows(buttons, _across(w, view.own, shown)),
        text(legend) if legend else None,
        _pager(w, view, page, pages),
        *_suits(w, view, naming, InHand.NAME),
        *catching.in_hand(w, view),
        _controls(w, view),
    )


def step_screen(w: Words, view: HandView, chosen: Cards, note: str | None = None) -> Screen:
    """Ask for the card's suit or seat, or for the rest of the burst or run."""
    choices = view.own.choices(chosen[0])
    if not choices:
        return burst_screen(w, view, chosen, note)
    return (seat_screen if isinstance(choices[0], Target) else suit_screen)(w, view, chosen[0])


def seat_screen(w: Words, view: HandView, card: Card) -> Screen:
    w, game = w.among(view.table.seats + view.table.door.waiting), view.own.public
    words = seat_choice(game.rules, card)

    def choose(seat: int) -> Component:
        mark, held = teams.mark(view.table, seat), game.counts[seat]
        label = w.on_button(
            lambda name: w.say(words.button, name=mark + name, n=held), view.table.seats[seat]
        )
        return button(label, InHand.CHOOSE.on(view, card, seat), Style.BLUE)

    buttons = [choose(it.seat) for it in view.own.choices(card) if isinstance(it, Target)]
    kept = w.cards(len(view.own.hand) - 1)
    question = w.say(words.question, card=marked_card(w, card), cards=kept)
    return stack(text(question), *rows(buttons, 2 if buttons[4:] else 1), row(_back(w, view)))


def suit_screen(w: Words, view: HandView, wild: Card) -> Screen:
    suits = [it for it in view.own.choices(wild) if isinstance(it, Suit)]
    return stack(
        text(w.say("Which suit do you choose for your {card}?", card=marked_card(w, wild))),
        *_suits(w, view, suits, InHand.CHOOSE, wild),
        row(_back(w, view), _call(w, view, (wild,), due=len(view.own.hand) == 2)),
    )


@fitted
def burst_screen(w: Words, view: HandView, chosen: Cards, note: str | None = None) -> Screen:
    """A run shows the rest of the hand in grey, because its later cards need planning.

    So does a burst its last card, where a tap says why it cannot be added.
    """
    own, runs = view.own, view.own.public.rules.runs
    rest = [*(Counter(own.hand) - Counter(chosen)).elements()]
    addable = own.next_cards(chosen) if len(chosen) < MOST_CHOSEN else ()
    shown = rest if runs or len(rest) == 1 else [*addable]
    if len(shown) > _page_size(w, view):
        shown = sorted(shown, key=lambda card: card not in addable)[: _page_size(w, view)]
    buttons = []
    for place, card in enumerate(shown):
        custom_id = InHand.CARD.on(view, write_cards((*chosen, card)), place)
        buttons.append(_card(w, own, card, custom_id, playable=card in addable))
    advice = w.say("-# Add more of that rank, or tap Play. The last one ends up on top.")
    if runs and not own.public.facing.threat:
        advice = w.say("-# Add the same rank or the next in that suit, or tap Play.")
    call = _call(w, view, chosen, due=len(rest) == 1)
    words = text(
        w.say("Playing {cards}.", cards=w.all_of(marked_card(w, card) for card in chosen)),
        advice if addable else None,
        hand_text.call_reminder(w, view) if len(rest) == 1 else None,
        note and f"💡 {note}",
    )
    undo = InHand.CARD.on(view, write_cards(chosen[:-1]), 0)
    controls = row(
        button(w.say("Play"), InHand.PLAY.on(view, write_cards(chosen)), Style.GREEN),
        button(w.say("Undo"), undo) if len(chosen) > 1 else None,
        _back(w, view),
    )
    return stack(words, *rows(buttons, _across(w, own, (*shown,))), row(call), controls)


def _card(w: Words, own: SeatView, card: Card, custom_id: str, *, playable: bool) -> Component:
    emoji = w.emoji(card) or w.emoji(card.suit or card)  # The suits are uploaded first.
    role = signs.in_hand(w, own, card)
    if emoji:
        label = f"{card.rank or w.card(card)} {role.sign if role else ''}".rstrip()
    else:
        labels = [f"{w.card(card)}, {role.word}", w.card(card)] if role else [w.card(card)]
        if playable and w.words_only:
            labels = [w.say("{card} (playable)", card=it) for it in labels]
        # The line under the cards has every role, also one that there is no room for here.
        label = next((it for it in labels if cell_len(it) <= BUTTON_WIDTH), labels[-1])
    return button(label, custom_id, Style.BLUE if playable else Style.GREY, emoji)


def _suits(
    w: Words, view: HandView, suits: Sequence[Suit], action: InHand, *wild: Card
) -> list[Component | None]:
    held = [card.suit for card in view.own.hand if not view.own.is_wild(card)]
    buttons = [
        button(
            f"{w.capital(w.suit(suit))} ({held.count(suit)})",
            action.on(view, *wild, suit),
            Style.BLUE,
            w.emoji(suit),
        )
        for suit in suits
    ]
    return rows(buttons, 2)


def _controls(w: Words, view: HandView) -> Component | None:
    table = view.table
    if not table.seats[view.own.seat].present:
        return row(button(w.say("Take my seat back"), InHand.PAGE.on(view, 0), Style.GREEN))
    hints = view.on_turn and table.solo and table.mode.hints
    return row(
        _main_button(w, view),
        _call(w, view, (), due=hand_text.may_call(view)),
        button(w.say("Hint"), InHand.HINT.on(view)) if hints else None,
        button(w.say("Rules"), InQuick.RULES.id(table.id))
        if table.mode.private
        else button(w.say("More"), InMore.OPEN.id(table.id)),
    )


def _main_button(w: Words, view: HandView) -> Component | None:
    """Off turn it is `Draw`, so that a hand whose update is late can still be played."""
    game, offer = view.own.public, view.own.offer
    if view.table.needs_resuming:
        return button(w.say("Resume"), InMore.RESUME.id(view.table.id), Style.GREEN)
    if view.table.phase is Phase.BETWEEN:
        if view.table.seats[view.own.seat].ready:
            return button(w.say("Waiting for the others"), InHand.READY.on(view))
        return button(w.say("Ready"), InHand.READY.on(view), Style.GREEN)
    if not view.on_turn:
        return button(w.say("Draw"), InHand.DRAW.on(view))
    style = Style.GREY if offer.playable else Style.GREEN
    if offer.can_pass:
        return button(w.say("Pass"), InHand.PASS.on(view), style)
    if not offer.can_draw:
        return None
    if game.owed:
        label = w.say("Draw {n}", n=game.owed)
    elif game.drawn and game.rules.draws != "until":
        label = w.say("Draw ({n} left)", n=game.rules.draws - game.drawn)
    else:
        label = w.say("Draw")
    return button(label, InHand.DRAW.on(view), style)


def _call(w: Words, view: HandView, chosen: Cards, *, due: bool) -> Component | None:
    """Where a missing call must be caught, the button is always there, so that it is no prompt."""
    rules = view.own.public.rules
    always = rules.last_card is LastCard.CAUGHT and view.table.phase is Phase.PLAYING
    if not always and not (due and rules.last_card is LastCard.CALLED):
        return None
    custom_id, call = InHand.CALL.on(view, write_cards(chosen)), w.call(rules.preset)
    if not view.table.seats[view.own.seat].armed:
        return button(call, custom_id, Style.GREY if always else Style.RED)
    called = w.say("Last card called")
    if GAMES[rules.preset].call:
        called = w.say("Called {call}", call=call)
    return button(called, custom_id, Style.GREEN)


def _back(w: Words, view: HandView) -> Component:
    return button(w.say("Back"), InHand.PAGE.on(view, 0))


def _pager(w: Words, view: HandView, page: int, pages: int) -> Component | None:
    if not view.table.seats[view.own.seat].present:
        return None
    return row(
        button(w.say("Previous"), InHand.PAGE.on(view, page - 1)) if page else None,
        button(w.say("Next"), InHand.PAGE.on(view, page + 1)) if page + 1 < pages else None,
    )
