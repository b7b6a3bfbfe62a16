"""What a hand says of swaps, catches and the cards that others' plays bring it."""

from bot.engine import events
from bot.engine.effects import PickUp
from bot.engine.events import Events
from bot.engine.rules import Rules
from bot.screens.kit.words import Words
from bot.screens.play import narration
from bot.tables.views import HandView

_MOST_TOLD = 2


def lines(w: Words, view: HandView) -> list[str]:
    """Tell who has changed this hand since its player's last turn, and who has called."""
    game, seat = view.own.public, view.own.seat
    names = [w.name(it) for it in view.table.seats].__getitem__
    told: list[Events] = []
    for turn in reversed(narration.latest_turns(game.history, 2 * len(game.counts))):
        own = any(isinstance(it, events.Played | events.Drew) and it.seat == seat for it in turn)
        if own and view.on_turn and isinstance(turn[-1], events.TurnEnded):
            break  # Their own last turn is no news by the next.
        if news := _about(seat, turn, game.rules):
            told.insert(0, news)
        if own:
            break
    call = w.call(game.rules.preset)
    called = (it.seat for it in game.open if it.called and it.seat in view.own.offer.can_catch)
    return [
        *(narration.with_icons(w, names, news, call) for news in told[-_MOST_TOLD:]),
        *(f"-# {names(it)}: 🔔 {call}" for it in called if view.on_turn),
    ]


def _about(seat: int, turn: Events, rules: Rules) -> Events:
    """Return the events of a turn that changed a seat's hand, each after the play that did it."""
    found: list[events.Event] = []
    cause: list[events.Played] = []
    for event in turn:
        match event:
            case events.Played():
                cause = [event]
            case events.Challenged() if seat in (event.of, event.by):
                found.append(event)
            case events.Swapped() if seat in event.receivers:
                found.append(event)
            case events.HandsMoved() if seat in event.receivers:
                found += [*cause, event]
            case events.PickedUp() if event.seat == seat and cause:
                if not isinstance(rules.effects[cause[0].cards[-1]], PickUp):
                    found += [*cause, event]
    return tuple(found)
