"""Stores matches in progress, and puts them on screen, as an earlier run of the bot left them."""

import asyncio
import time
from dataclasses import replace
from itertools import chain

from sqlalchemy import select

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.engine.views import SeatView
from bot.screens.kit.components import Emoji
from bot.screens.kit.languages import language_of
from bot.screens.kit.words import Words
from bot.screens.pictures.names import EMOJIS
from bot.screens.play.hand import hand_screen
from bot.screens.play.table import table_screen
from bot.tables.live import ledger, tables
from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tables.state.clock import Clock
from bot.tables.state.messages import Posting
from bot.tables.state.origin import Origin
from bot.tables.state.seats import Seat
from bot.tables.state.snapshots import read_table
from bot.tables.state.table import Phase, Table
from bot.tables.steps import lobby, turns
from bot.tables.views import HandView, TableView
from storage import schema
from storage.database import Database
from tests.loopback.audit import rows
from tests.loopback.players import NAMES
from tests.tables.scenes import having

_COMPONENTS_V2 = 1 << 15


def dealt(secret, people, computers=(), length=None, rules=DEFAULT_SETUP.rules):
    """Return a table at its first move. `place` gives it real people."""
    seats = [Seat(name, number) for number, name in enumerate(NAMES[:people], 1)]
    table = Table(
        id=0,
        community=0,
        channel_id=0,
        language="en-US",
        setup=replace(DEFAULT_SETUP, rules=replace(rules, length=length or rules.length)),
        host=1,
        seats=tuple(seats),
        origin=Origin(opened_at=0, evening=0),
        clock=Clock(touched_at=0, since=0),
    )
    for level in computers:
        table = lobby.with_computer(table, level)
    return lobby.start(table, 0, 1, secret)


def steps(table):
    """Play a match out, and yield the table after each move and each deal."""
    while table.phase is not Phase.OVER:
        number, match = table.to_move, table.match
        if number is None:
            table = turns.deal_again(having(table, results=()), 0)
        else:
            seat, move = table.seats[number], choose(Level.EASY, SeatView.of(match, number))
            if seat.user_id:
                stamp = turns.Stamp(number, match.number, seat.moves)
                table = turns.person_moves(table, 0, seat.user_id, stamp, move)
            else:
                table = turns.computer_moves(table, 0, match, move, 0)
        yield table


def moments(table):
    """Play a match out, and yield the table at each move of a person."""
    for it in chain([table], steps(table)):
        if it.to_move is not None and it.seats[it.to_move].user_id:
            yield it


def place(party, table):
    """Return the table as this party's, with its copy posted in their channel."""
    now, table_id, users = time.time(), tables.new_id(), [it.user for it in party.players]
    people = (replace(seat, user_id=it.id) for seat, it in zip(table.seats, users, strict=False))
    table = having(
        table,
        id=table_id,
        evening=table_id,
        community=party.channel.guild_id,
        channel_id=party.channel.id,
        host=users[0].id,
        seats=(*people, *table.seats[len(users) :]),
        touched_at=now,
        since=now,
        posting=Posting(1, table.deal_number, posted_at=now),
    )
    posted = party.channel.post(_body(true_table(party.discord, table)))
    return replace(table, posting=replace(table.posting, message_id=posted.id))


def show_hand(party, table):
    """Put their hand before the player whose turn it is, and return that player."""
    player = party.players[table.to_move]
    party.channel.post(_body(true_hand(party.discord, table, table.to_move)), player.user)
    return player


async def store(database_url, placed):
    database = await Database.open(database_url)
    try:
        changes = (ledger.change(None, table, 1, time.time()) for table in placed)
        await asyncio.gather(*map(database.save, changes))
    finally:
        await database.close()


async def stored(database_url, table_id):
    (row,) = await rows(database_url, select(schema.tables).filter_by(id=table_id))
    return read_table(row.snapshot)


def true_table(discord, table):
    """Return the components that show this state of a table."""
    view = TableView.of(table)
    return [*table_screen(_words(discord), view, view.game).components]


def true_hand(discord, table, seat):
    return [*hand_screen(_words(discord), HandView.of(table, seat)).components]


def _words(discord):
    emojis = {EMOJIS[it["name"]]: Emoji(it["name"], int(it["id"])) for it in discord.emojis}
    return Words(language_of("en-US"), emojis)


def _body(components):
    return {"components": components, "flags": _COMPONENTS_V2}
