"""The private tables at which a day's deal is played."""

from dataclasses import replace

from bot.daily import days
from bot.daily.choosing import COMPUTER, OPPONENT, PERSON
from bot.tables.opening import quick
from bot.tables.state.setup import ChosenDeal
from bot.tables.state.snapshots import read_rules
from bot.tables.state.table import Purpose, Table
from storage.daily import DailyDeal


def practice(lobby: Table, deal: DailyDeal, secret: str) -> Table:
    """Turn a lobby of one person into a quick game with a day's cards and opponent."""
    setup = replace(lobby.setup, rules=read_rules(deal.rules), level=OPPONENT, rule_set=None)
    chosen = ChosenDeal(deal.code, COMPUTER, 2, sharer=PERSON, seat=PERSON)
    return quick.deal(replace(lobby, setup=setup, chosen=chosen), secret)


def attempt(lobby: Table, deal: DailyDeal, secret: str) -> Table:
    return replace(
        practice(lobby, deal, secret),
        chosen=None,  # It holds the secret code, and screens can read it.
        purpose=Purpose.DAILY,
        purpose_key=str(deal.day),
        closes_at=days.closes_at(deal.day),
    )
