"""Tables, setups and rules as the JSON that the database keeps."""

from pydantic import TypeAdapter, ValidationError

from bot.engine.rules import Rules
from bot.tables.state import Setup, Table

_TABLE = TypeAdapter(Table)
_SETUP = TypeAdapter(Setup)
_RULES = TypeAdapter(Rules)


class Unreadable(Exception):
    """A stored table cannot be read. The message says where, and holds none of its cards."""


def write_table(table: Table) -> str:
    return _TABLE.dump_json(table, exclude_defaults=True).decode()


def read_table(snapshot: str) -> Table:
    try:
        return _TABLE.validate_json(snapshot)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unreadable(f"{first['type']} at {first['loc']}") from None


def write_setup(setup: Setup) -> str:
    return _SETUP.dump_json(setup).decode()


def read_setup(text: str) -> Setup:
    return _SETUP.validate_json(text)


def write_rules(rules: Rules) -> str:
    return _RULES.dump_json(rules).decode()


def read_rules(text: str) -> Rules:
    return _RULES.validate_json(text)
