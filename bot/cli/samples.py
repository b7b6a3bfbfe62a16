"""The largest screens of a made-up match at a full table, for `crazy-eights check --channel`."""

import time
from dataclasses import replace

from bot.community import Community
from bot.computer.levels import Level
from bot.computer.players import choose
from bot.delivery.updates.endings import podium_of
from bot.engine.choices import Length
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS, Page
from bot.scoring import history
from bot.scoring.results import Attendance
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.screens.play.deal_result import deal_result
from bot.screens.play.hand import hand_screen
from bot.screens.play.results import match_result
from bot.screens.play.table import table_screen
from bot.screens.setup.house_rules import house_rules_panel
from bot.screens.setup.lobby import lobby_screen
from bot.tables.state.clock import Clock
from bot.tables.state.origin import Origin
from bot.tables.state.seats import Seat
from bot.tables.state.setup import Setup
from bot.tables.state.table import Phase, Table
from bot.tables.steps import lobby, turns
from bot.tables.views import HandView, TableView

_NO_TABLE = 0  # The id in the buttons, so that a tap changes nothing.


async def samples(w: Words, user_id: int) -> dict[str, Screen]:
    """Return the screens by name. The one person at the table has this id."""
    now, rules = time.time(), replace(PRESETS[Preset.PARTY], length=Length("hands", 2))
    table = Table(
        id=_NO_TABLE,
        community=Community(0),
        channel_id=1,
        language=w.language,
        setup=Setup(rules, level=Level.EASY),
        host=user_id,
        seats=(Seat("Sample", user_id),),
        origin=Origin(opened_at=now, evening=_NO_TABLE),
        clock=Clock(touched_at=now, since=now),
    )
    while len(table.seats) < table.most_seats:
        table = lobby.add_computer(table, now, user_id)
    dealt = lobby.start(table, now, user_id, "sample")
    played = _played_out(dealt, now)
    match, ended = _result(played[-1], now), TableView.of(played[-1])
    views = map(TableView.of, played)
    tables = (table_screen(w, view, view.game) for view in views if view.game)
    return {
        "Lobby": lobby_screen(w, TableView.of(table)),
        "Table": max(tables, key=_size),
        "Hand": hand_screen(w, HandView.of(_holding_the_stock(dealt), 0)),
        "Scores": deal_result(w, ended, ended.outbox.results[-1]),
        "Result": match_result(w, ended, match, await podium_of(played[-1], match, w), {}),
        "Rules": rules_screen(w, rules),
        "House rules": max((house_rules_panel(w, table, page) for page in Page), key=_size),
    }


def _size(screen: Screen) -> int:
    return screen.size


def _played_out(table: Table, now: float) -> list[Table]:
    """Return the table after each move."""
    played = []
    while (match := table.match) and table.phase is not Phase.OVER:
        if table.to_move is None:
            table = turns.deal_again(table, now)
            continue
        hand = HandView.of(table, table.to_move)
        move = choose(Level.EASY, hand.own)
        if hand.on_turn:
            table = turns.person_moves(table, now, table.host, hand.stamp, move)
        else:
            table = turns.computer_moves(table, now, match, move, 0)
        played.append(table)
    return played


def _holding_the_stock(table: Table) -> Table:
    """Give the first seat the turn, and more cards than fit on one page."""
    assert table.match
    deal = table.match.deal
    own, *others = deal.position.hands
    position = replace(deal.position, hands=(own + deal.position.stock, *others), stock=(), turn=0)
    return replace(table, match=replace(table.match, deal=replace(deal, position=position)))


def _result(table: Table, now: float) -> history.Match:
    assert table.match
    totals = table.match.totals
    scores = tuple(
        history.Result(seat.occupant, total, place, place == 1, Attendance.STAYED, None, None)
        for seat, total, place in zip(table.seats, totals, table.places(totals), strict=True)
    )
    deals = table.match.number
    return history.Match(
        table.id, "", table.id, now, ended_early=False, counts=False, deals=deals, scores=scores
    )
