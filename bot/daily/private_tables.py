"""The private tables at which a day's deal is played."""

from dataclasses import replace

from bot.daily import days
from bot.daily.choosing import COMPUTER, OPPONENT, PERSON
from bot.tables.opening import quick
from bot.tables.state.modes import Purpose
from bot.tables.state.origin import ChosenDeal
from bot.tables.state.snapshots import read_rules
from bot.tables.state.table import Table
from storage.daily import DailyDeal


def practice(lobby: Table, deal: DailyDeal, secret: str) -> Table:
    """Turn a lobby of one person into a quick game with a day's cards and opponent."""
    setup = replace(lobby.setup, rules=read_rules(deal.rules), level=OPPONENT, rule_set=None)
    chosen = ChosenDeal(deal.code, COMPUTER, 2, sharer=PERSON, host_seat=PERSON)
    lobby = replace(lobby, setup=setup, origin=replace(lobby.origin, chosen=chosen))
    return quick.deal(lobby, secret, Purpose.PRACTICE)


def attempt(lobby: Table, deal: DailyDeal, secret: str) -> Table:
    origin = replace(
        lobby.origin,  # Without the chosen deal, whose secret code screens could read.
        purpose=Purpose.DAILY,
        key=str(deal.day),
        closes_at=days.closes_at(deal.day),
    )
    return replace(practice(lobby, deal, secret), origin=origin)
