"""Hand records: one deal as JSON, which depends on no random generator."""

import json
from dataclasses import dataclass
from unicodedata import normalize

from bot.engine.cards import Card, Cards
from bot.engine.choices import RulesError, read_choice
from bot.engine.match import Deal
from bot.engine.options import house_rules, with_options
from bot.engine.presets import Preset
from bot.engine.rules import MIN_SEATS, PRESETS, Rules

FORMAT = 1
MOST_CARDS = 500  # Any cards make a record, even more of one than its packs would hold.
_REQUIRED = ("format", "rules", "dealer", "hands", "stock", "moves")
_OPTIONAL = ("options", "reshuffles", "reshuffle_limit")


class RecordError(ValueError):
    """What was given is no hand record. The message names the cause."""


@dataclass(frozen=True, slots=True, repr=False)
class Record:
    rules: Rules
    dealer: int
    hands: tuple[Cards, ...]
    stock: Cards  # Top card first; the starter is turned from it.
    reshuffles: tuple[Cards, ...]
    moves: tuple[str, ...]  # As written: an unreadable one is an illegal move, not a bad record.
    reshuffle_limit: int | None = None

    @classmethod
    def of(cls, deal: Deal) -> "Record":
        end = deal.position
        return cls(
            end.rules, end.dealer, *end.dealt, end.reshuffles, deal.moves, end.reshuffle_limit
        )


def write_record(record: Record) -> str:
    return json.dumps(
        {
            "format": FORMAT,
            "rules": record.rules.preset,
            "options": house_rules(record.rules),
            "dealer": record.dealer,
            "hands": record.hands,
            "stock": record.stock,
            "reshuffles": record.reshuffles,
            "moves": record.moves,
        }
        | ({"reshuffle_limit": record.reshuffle_limit} if record.reshuffle_limit else {})
    )


def read_record(text: str | bytes) -> Record:
    """Read a record, in any letter case. Raises `RecordError`."""
    fields = _fields(text)
    rules = _rules(fields["rules"], fields.get("options", {}))
    hands = tuple(
        _cards(hand, f"the hand of seat {seat}")
        for seat, hand in enumerate(_list(fields["hands"], '"hands"'))
    )
    if not MIN_SEATS <= len(hands) <= rules.most_seats:
        raise RecordError(
            f"{rules.preset} seats {MIN_SEATS} to {rules.most_seats}, not {len(hands)}"
        )
    if not all(hands):
        raise RecordError(f"the hand of seat {hands.index(())} is empty")
    dealer = fields["dealer"]
    if type(dealer) is not int or dealer not in range(len(hands)):
        raise RecordError(f'"dealer" must be a seat from 0 to {len(hands) - 1}')
    stock = _cards(fields["stock"], '"stock"')
    if len(sum(hands, stock)) > MOST_CARDS:
        raise RecordError(f"it holds more than {MOST_CARDS} cards")
    reshuffles = tuple(
        _cards(cards, f"reshuffle {number}")
        for number, cards in enumerate(_list(fields.get("reshuffles", []), '"reshuffles"'), 1)
    )
    moves = tuple(
        move if isinstance(move, str) else json.dumps(move)
        for move in _list(fields["moves"], '"moves"')
    )
    limit = fields.get("reshuffle_limit")
    if limit is not None and (type(limit) is not int or limit < 1):
        raise RecordError('"reshuffle_limit" must be a whole number, 1 or more')
    return Record(rules, dealer, hands, stock, reshuffles, moves, limit)


def _fields(text: str | bytes) -> dict[str, object]:
    try:
        written = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecordError:
        raise
    except (ValueError, RecursionError) as error:
        raise RecordError(f"it is not JSON ({error})") from None
    if not isinstance(written, dict):
        raise RecordError("it is not a JSON object")
    fields = {name: value for name, value in written.items() if value is not None}
    for name in ("format", "dealer", "reshuffle_limit"):
        if isinstance(fields.get(name), str):
            raise RecordError(f'"{name}" must be a number, written without quotes')
    if "format" in fields and (type(fields["format"]) is not int or fields["format"] != FORMAT):
        raise RecordError(
            f'"format" is {_shown(fields["format"])}, and this release reads format {FORMAT}'
        )
    for name in _REQUIRED:
        if name not in fields:
            raise RecordError(f'"{name}" is missing')
    for name in fields:
        if name not in _REQUIRED + _OPTIONAL:
            raise RecordError(f"{_shown(name)} is not a field of a record")
    return fields


def _number(written: str) -> float:
    """Read 1.0 as 1, which some programs write for it."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for written, value in pairs:
        name = written.strip().lower()
        if name in fields:
            raise RecordError(f"{_shown(name)} is given twice")
        fields[name] = value
    return fields


def _rules(preset: object, options: object) -> Rules:
    if not isinstance(options, dict):
        raise RecordError('"options" must be an object')
    try:
        return with_options(PRESETS[read_choice(preset, Preset)], options)
    except RulesError as error:
        raise RecordError(f"its rules cannot be played: {error}") from None


def _list(value: object, where: str) -> list[object]:
    if not isinstance(value, list):
        raise RecordError(f"{where} must be a list")
    return value


def _cards(value: object, where: str) -> Cards:
    cards = []
    for written in _list(value, where):
        try:
            cards.append(Card(normalize("NFKC", str(written)).strip().upper()))
        except ValueError:
            raise RecordError(
                f'{where} holds {_shown(written)}, which is not a card such as "10H" or "JK"'
            ) from None
    return tuple(cards)


def _shown(value: object) -> str:
    return json.dumps(value)[:40]
