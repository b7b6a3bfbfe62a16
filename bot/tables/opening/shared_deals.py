"""Playing a finished deal again, from the seat of whoever shared it or from another."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.computer.levels import Level
from bot.engine.choices import ONE_HAND
from bot.engine.crates import LADDER
from bot.engine.records import read_record
from bot.engine.rules import Rules
from bot.engine.shuffles import CODE_LENGTH, read_code, write_code
from bot.scoring.results import DealScore
from bot.tables.refusals import Refused, Why
from bot.tables.state.origin import ChosenDeal
from bot.tables.state.table import Table
from bot.tables.steps import lobby
from storage.database import Database
from storage.scores import shared_deals

_SEAT = re.compile(r"[1-9][0-9]?|")


def write_shared(code: str, seat: int | None) -> str:
    """Write a deal's code. A seat follows it as one more group, counted from 1."""
    return write_code(code) + ("" if seat is None else f"-{seat + 1}")


def read_shared(written: str) -> tuple[str, int | None]:
    """Read a code, and its seat if it has one, in any letter case and with any spaces."""
    letters = "".join(filter(str.isalnum, written))
    code, seat = read_code(letters[:CODE_LENGTH]), letters[CODE_LENGTH:]
    if code is None or not _SEAT.fullmatch(seat):
        raise Refused(Why.UNKNOWN_DEAL)
    return code, int(seat) - 1 if seat else None


async def find(database: Database, written: str, opener: int | None) -> tuple[Rules, ChosenDeal]:
    code, seat = read_shared(written)
    shared = await database.read(shared_deals.original, code)
    if shared is None or (seat or 0) >= len(shared.scores):
        raise Refused(Why.UNKNOWN_DEAL)
    if seat is None:
        seat = _likely_sharer(shared.scores, opener)
    record = read_record(shared.record)
    rules = replace(record.rules, length=ONE_HAND)
    levels = tuple(Level(it.occupant.level) if it.occupant.level else None for it in shared.scores)
    number = LADDER.index(len(record.hands[0])) + 1 if rules.deal == "ladder" else 1
    return rules, ChosenDeal(code, record.dealer, len(record.hands), seat, seat, levels, number)


def choose_seat(table: Table, now: float, user_id: int, seat: int) -> Table:
    lobby.check_host(table, user_id)
    if table.origin.chosen is None or seat >= table.origin.chosen.seats:
        raise Refused(Why.UNKNOWN_DEAL)
    chosen = replace(table.origin.chosen, host_seat=seat)
    return replace(table, origin=replace(table.origin, chosen=chosen)).timed_from(now)


def _likely_sharer(scores: Sequence[DealScore], opener: int | None) -> int:
    """Choose the opener's own seat if they had one, or else that of the person who did best."""

    def unlikely(seat: int) -> tuple[bool, bool, bool, int]:
        score, who = scores[seat], scores[seat].occupant
        return who.user_id != opener, who.level is not None, not score.won, score.penalty

    return min(range(len(scores)), key=unlikely)
