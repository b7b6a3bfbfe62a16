"""What a computer says now and then. It is chosen from public events, so it gives nothing away."""

from collections.abc import Iterator
from enum import Enum, auto
from zlib import crc32

from bot.computer.names import COMPUTER_NAMES
from bot.engine import events
from bot.engine.events import Events
from bot.engine.views import PublicView
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.screens.play.narration import turn_start
from bot.tables.state.table import TableFacts

_ONE_IN = 2
_TURNS_SHOWN = 2
_LONG_DRAW = 3


class Occasion(Enum):
    PICKED_UP = auto()
    SKIPPED = auto()
    DREW_A_LOT = auto()
    ATTACKED = auto()
    NAMED_A_SUIT = auto()
    OWN_LAST_CARD = auto()
    RIVALS_LAST_CARD = auto()


# A remark for each temper: cheerful, smug, gloomy and polite. A computer's name decides its temper.
_REMARKS = {
    Occasion.PICKED_UP: (
        gettext_noop("Ooh, presents!"),
        gettext_noop("I wanted those."),
        gettext_noop("Of course. Me again."),
        gettext_noop("You are too kind."),
    ),
    Occasion.SKIPPED: (
        gettext_noop("Snack break!"),
        gettext_noop("Afraid of me?"),
        gettext_noop("Nobody will miss me."),
        gettext_noop("No, after you."),
    ),
    Occasion.DREW_A_LOT: (
        gettext_noop("I collect these!"),
        gettext_noop("All part of the plan."),
        gettext_noop("Who shuffled this?"),
        gettext_noop("Sorry about that."),
    ),
    Occasion.ATTACKED: (
        gettext_noop("Surprise!"),
        gettext_noop("You are welcome."),
        gettext_noop("Now we both suffer."),
        gettext_noop("Terribly sorry."),
    ),
    Occasion.NAMED_A_SUIT: (
        gettext_noop("Time for a change!"),
        gettext_noop("My table, my suit."),
        gettext_noop("Not that it will help."),
        gettext_noop("If nobody minds."),
    ),
    Occasion.OWN_LAST_CARD: (
        gettext_noop("So close!"),
        gettext_noop("Start counting."),
        gettext_noop("This cannot last."),
        gettext_noop("Do not mind me."),
    ),
    Occasion.RIVALS_LAST_CARD: (
        gettext_noop("Now it gets exciting!"),
        gettext_noop("Beginner's luck."),
        gettext_noop("Well, that is that."),
        gettext_noop("Nicely played."),
    ),
}


def remark(w: Words, table: TableFacts, game: PublicView) -> str | None:
    """Return a remark on one of the last turns. The same game always gives the same one."""
    if not table.setup.remarks or not any(seat.level for seat in table.seats):
        return None
    end = len(game.history)
    for _ in range(_TURNS_SHOWN):
        start = turn_start(game.history, max(end - 1, 0))
        if crc32(f"{game.number} {start} {game.discards[0]}".encode()) % _ONE_IN == 0:
            for number, occasion in _occasions(game.history[start:end], game):
                if (seat := table.seats[number]).level:
                    remarks = _REMARKS[occasion]
                    said = w.say(remarks[COMPUTER_NAMES.index(seat.name) % len(remarks)])
                    return "> " + w.say("{name}: “{remark}”", name=w.name(seat), remark=said)
        end = start
    return None


def _occasions(turn: Events, game: PublicView) -> Iterator[tuple[int, Occasion]]:
    """Yield the seats that have something to say about a turn, the latest occasion first."""
    for event in reversed(turn):
        player = turn[-1].seat  # A turn may begin with another seat's challenge.
        if isinstance(event, events.OnLastCard):
            yield player, Occasion.OWN_LAST_CARD
            rivals = game.rules.rivals(player, len(game.counts))
            yield from ((rival, Occasion.RIVALS_LAST_CARD) for rival in rivals)
        elif isinstance(event, events.PickedUp | events.Skipped):
            skipped = isinstance(event, events.Skipped)
            yield event.seat, Occasion.SKIPPED if skipped else Occasion.PICKED_UP
            if event.seat != player:
                yield player, Occasion.ATTACKED
        elif isinstance(event, events.Threatened):
            yield player, Occasion.ATTACKED
        elif isinstance(event, events.Played) and event.suit:
            yield player, Occasion.NAMED_A_SUIT
    if sum(event.count for event in turn if isinstance(event, events.Drew)) >= _LONG_DRAW:
        yield turn[-1].seat, Occasion.DREW_A_LOT
