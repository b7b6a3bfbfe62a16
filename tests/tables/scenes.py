"""Tables with known cards, for testing one step at a time."""

from contextlib import contextmanager
from dataclasses import fields, replace

import pytest

from bot.computer.levels import Level
from bot.engine.cards import Card
from bot.engine.match import Deal, Match
from bot.engine.moves import read_move
from bot.engine.play import start
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.tables.refusals import Refused
from bot.tables.state.clock import Clock
from bot.tables.state.origin import Origin
from bot.tables.state.seats import Seat
from bot.tables.state.setup import Setup
from bot.tables.state.table import Phase, Table
from bot.tables.steps import turns

CLASSIC, ACTION, PARTY, FAMILY, *_ = (PRESETS[preset] for preset in Preset)
ANN, BO, CY, DI = Seat("Ann", 1), Seat("Bo", 2), Seat("Cy", 3), Seat("Di", 4)
MAPLE, BIRCH = Seat("Maple", level=Level.NORMAL), Seat("Birch", level=Level.EASY)
TABLE, GUILD, CHANNEL = 70, 80, 90
HANDS = ("7C 2C 3C KD", "9C 4C 5C KH", "10C JC QC KS", "AC KC 9D 9H")
STOCK = "6C 2D 3D 4D 5D 7D 10D JD"


def cards(written):
    return tuple(map(Card, written.split()))


def lobby_of(*seats, rules=CLASSIC, **facts):
    """A lobby that its first seat opened at second 1000."""
    table = Table(
        id=TABLE,
        community=GUILD,
        channel_id=CHANNEL,
        language="en",
        setup=Setup(rules),
        host=seats[0].user_id,
        seats=seats,
        origin=Origin(opened_at=1000, evening=TABLE),
        clock=Clock(touched_at=1000, since=1000),
    )
    return having(table, **facts)


def having(table, **facts):
    """Like `replace`, but it also finds a fact in one of the table's parts."""
    for name in ("origin", "clock", "door", "end", "outbox"):
        part = getattr(table, name)
        own = {it.name: facts.pop(it.name) for it in fields(part) if it.name in facts}
        table = replace(table, **{name: replace(part, **own)})
    return replace(table, **facts)


def match_of(*seats, rules=CLASSIC, hands=HANDS, stock=STOCK, **facts):
    """A match dealt at second 1000 by the last seat. The stock's first card is the starter."""
    held = tuple(map(cards, hands[: len(seats)]))
    deal = Deal("code", *start(rules, len(seats) - 1, held, cards(stock), None))
    match = Match("secret", deal, (0,) * len(seats))
    return lobby_of(*seats, rules=rules, phase=Phase.PLAYING, match=match, **facts)


def stamp(table, seat):
    return turns.Stamp(seat, table.deal_number, table.seats[seat].moves)


def moved(table, now, *moves):
    """Have whichever person has the turn make each move."""
    for move in moves:
        seat = table.to_move
        user_id = table.seats[seat].user_id
        table = turns.person_moves(table, now, user_id, stamp(table, seat), read_move(move))
    return table


def between_deals(*seats, **facts):
    """The first seat went out at second 1010, and the others held 10, 3 and 4."""
    return moved(match_of(*seats, hands=("7C", "KD", "3H", "4H"), **facts), 1010, "7C")


@contextmanager
def refused(why):
    with pytest.raises(Refused) as refusal:
        yield
    assert refusal.value.why is why


class Display:
    """A listener that stands in for Discord: it shows each turn at once, while it is `working`."""

    working = True

    def __init__(self, timekeeper):
        self.timekeeper = timekeeper

    def changed(self, before, after):
        if self.working:
            self.timekeeper.turn_shown(after)

    def restored(self, table, *, maybe_unshown):
        self.changed(None, table)

    def removed(self, table):
        pass
