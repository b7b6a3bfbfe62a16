"""The score sheet, as a code block with a row for each seat.

The names come last on their rows, so no width of theirs can put the numbers out of line.
"""

from collections.abc import Sequence

from rich.cells import cell_len

from bot.screens.kit.lookalikes import looks
from bot.screens.kit.words import Named, Words, shortened
from bot.screens.play import teams
from bot.tables.state.outbox import DealResult
from bot.tables.state.table import TableFacts

_COLUMNS = 3  # Before the total. With more, a phone would have no room for names.
_WIDTH = 26  # Of a code block on a phone.
_SHORTEST_NAME = 6
# Nothing can be escaped inside a code block, so markup is shown in its full-width form.
_HARMLESS = {ord(it): ord(it) + 0xFEE0 for it in "`@<>[]*:"}


def score_sheet(w: Words, table: TableFacts, result: DealResult) -> str:
    """Show the latest deals, best total first. What came before them is one column."""
    seats = range(len(result.totals))
    columns = [[w.say("Total"), *map(str, result.totals)]]
    deals = [*enumerate(result.sheet, 1)]
    carried = _carried(result, len(deals[-_COLUMNS:]))
    shown = deals[-_COLUMNS + any(carried) :]
    if table.teams:  # A team's name is never shortened, and leaves room for one deal.
        shown, carried = deals[-1:], []
    for number, scores in reversed(shown):
        cells = (str(scores[seat]) if seat < len(scores) else "" for seat in seats)
        columns.insert(0, [f"#{number}", *cells])
    if any(carried):
        earlier = len(deals) - len(shown)
        head = f"1-{earlier}" if earlier > 1 else "…"
        columns.insert(0, [head, *map(str, _carried(result, len(shown)))])
    sides = table.teams
    for column in columns:
        column += [str(sum(int(column[1 + seat]) for seat in side)) for side in sides]

    widths = [max(3, *map(cell_len, column)) for column in columns]
    head, *rows = (" ".join(map(_to_the_right, row, widths)) for row in zip(*columns, strict=True))
    room = max(_WIDTH - cell_len(head) - 1, _SHORTEST_NAME)
    indent = " " * bool(table.teams)
    names = [indent + it for it in _names(w, table.seats[: len(seats)], room - len(indent))]
    names += (teams.label(w, team) for team in range(len(sides)))
    places = table.places(result.totals)
    # A team's row is after the seats' in `rows`, and is shown above those of its players.
    groups = [(len(seats) + team, *its) for team, its in enumerate(sides)] or [
        (it,) for it in seats
    ]
    ranked = sorted(groups, key=lambda group: places[group[-1]])
    lines = (f"{rows[number]} {names[number]}" for group in ranked for number in group)
    return "\n".join(["```", head, *lines, "```"])


def _to_the_right(cell: str, width: int) -> str:
    """A Chinese, Japanese or Korean character is as wide as two digits."""
    return " " * (width - cell_len(cell)) + cell


def _carried(result: DealResult, deals: int) -> list[int]:
    """Return each total without the last so many deals. A latecomer's start is part of it."""
    latest = result.sheet[-deals:]
    return [
        total - sum(scores[seat] for scores in latest if seat < len(scores))
        for seat, total in enumerate(result.totals)
    ]


def _names(w: Words, seats: Sequence[Named], room: int) -> list[str]:
    """Shorten the names, but for any that would then look like another."""
    short = [_shortened(w, who, room) for who in seats]
    return [
        name
        if sum(not looks(name).isdisjoint(looks(other)) for other in short) == 1
        else w.label(who).translate(_HARMLESS)
        for who, name in zip(seats, short, strict=True)
    ]


def _shortened(w: Words, who: Named, room: int) -> str:
    number = w.number(who)
    name = w.label(who).removesuffix(number).translate(_HARMLESS)
    return shortened(name, room - len(number)) + number
