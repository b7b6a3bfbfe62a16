"""Tables, setups and rules as the JSON that the database keeps.

A deal is stored as the cards dealt and the moves made. Its position, history and reshuffles are
found by replaying those, so a move adds only its own few letters to a snapshot.
"""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain
from typing import Annotated, TypeVar

from pydantic import PlainSerializer, TypeAdapter, ValidationError

from bot.engine import shuffles
from bot.engine.match import Deal, Match
from bot.engine.records import Record
from bot.engine.replay import replay
from bot.engine.rules import Rules
from bot.tables.state.setup import Setup
from bot.tables.state.table import PostedTable, Table

Shared = TypeVar("Shared", Rules, Setup)


@dataclass(frozen=True, slots=True, repr=False)
class _Deal:
    code: str
    record: Record  # Without its reshuffles, which follow from the code.


@dataclass(frozen=True, slots=True, repr=False)
class _Match:
    secret: str
    deal: _Deal
    totals: tuple[int, ...]
    number: int = 1
    sheet: tuple[tuple[int, ...], ...] = ()


def _stored(match: Match) -> _Match:
    record = Record.of(match.deal)
    deal = _Deal(match.deal.code, replace(record, reshuffles=()) if record.reshuffles else record)
    return _Match(match.secret, deal, match.totals, match.number, match.sheet)


@dataclass(frozen=True, kw_only=True, repr=False)
class _Table(PostedTable):
    """It has the fields of `Table`, so that one is written without being copied."""

    match: Annotated[_Match | None, PlainSerializer(_stored)] = None


_FACTS = PostedTable.__dataclass_fields__.keys()
_TABLE = TypeAdapter(_Table)
_WRITTEN: TypeAdapter[PostedTable] = TypeAdapter(_Table)
_SETUP = TypeAdapter(Setup)
_RULES = TypeAdapter(Rules)


class Unreadable(Exception):
    """A stored table cannot be read. The message says where, and holds none of its cards."""


def write_table(table: Table) -> str:
    return _WRITTEN.dump_json(table, exclude_defaults=True).decode()


def read_table(snapshot: str) -> Table:
    try:
        stored = _TABLE.validate_json(snapshot)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unreadable(f"{first['type']} at {first['loc']}") from None
    match = _replayed(stored.match) if stored.match else None
    facts = {name: getattr(stored, name) for name in _FACTS}
    return Table(**facts | {"setup": _shared(stored.setup)}, match=match)


@lru_cache(maxsize=256)
def _shared(value: Shared) -> Shared:
    """Return an equal value that was read before, so that most tables share one copy."""
    return value


def _replayed(match: _Match) -> Match:
    code = match.deal.code
    try:
        record = replace(match.deal.record, rules=_shared(match.deal.record.rules))
        played = replay(record, partial(shuffles.reshuffled, code))
    except (ValueError, IndexError, ZeroDivisionError):
        raise Unreadable("its cards make no deal") from None
    if played.refused:
        raise Unreadable(f"move {len(played.positions) - 1} of its deal is illegal")
    deal = Deal(code, played.positions[-1], tuple(chain(*played.events)), record.moves)
    return Match(match.secret, deal, match.totals, match.number, match.sheet)


def write_setup(setup: Setup) -> str:
    return _SETUP.dump_json(setup).decode()


def read_setup(text: str) -> Setup:
    return _SETUP.validate_json(text)


def write_rules(rules: Rules) -> str:
    return _RULES.dump_json(rules).decode()


def read_rules(text: str) -> Rules:
    return _RULES.validate_json(text)
