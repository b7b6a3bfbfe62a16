"""A server's standings and matches, as CSV files that a spreadsheet opens properly."""

import asyncio
import csv
import io
import re
import zipfile
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from bot.community import Community
from bot.moderation.recounter import pages
from bot.scoring import ratings
from bot.scoring.history import Match
from bot.screens.kit.components import Attachment
from bot.screens.kit.escaping import visible
from bot.screens.kit.words import Words
from bot.tables.state.snapshots import read_setup
from storage.database import Database
from storage.moderation import exports

Row = Sequence[object]

_SUMS = {
    "rated_matches": "rated matches",
    "matches": "matches",
    "wins": "wins",
    "deals": "hands",
    "deals_won": "hands won",
    "points": "points won",
}
_MATCH = ("match", "ended (UTC)", "game", "hands")
_SEAT = ("player", "computer", "place", "points", "won", "rating before", "rating change")
# Where the list separator is a semicolon, what follows one in a name begins a cell too.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
_NUMBER_OR_DATE = re.compile(r"\d[\d\s.,:/%eE+-]*")


async def export(
    database: Database, community: Community, w: Words, limit: int
) -> list[Attachment]:
    """Return the two files or, if they pass `limit` bytes, one ZIP of them."""
    totals = await database.read(exports.all_time, community)
    standings = [("player", "rating", *_SUMS.values()), *(_standing(*it) for it in totals)]
    left_out = await database.read(exports.left_out, community)
    parts, number = [_csv([_MATCH + _SEAT])], 0
    titles: dict[str, str] = {}  # By setup.
    async for page in pages(database, community, 0):
        rows: list[Row] = []
        for match in (it.shown for it in page if not it.match.voided):
            if match.setup not in titles:
                setup = read_setup(match.setup)
                titles[match.setup] = _as_text(setup.rule_set or w.preset(setup.rules.preset))
            number += 1
            rows += _seats(w, number, match, titles[match.setup], left_out)
        parts.append(_csv(rows))
    # Without the byte order mark, Excel takes UTF-8 for a local code page.
    files = [
        Attachment(name, written.encode("utf-8-sig"))
        for name, written in (("standings.csv", _csv(standings)), ("matches.csv", "".join(parts)))
    ]
    fits = sum(len(it.data) for it in files) <= limit
    return files if fits else [await asyncio.to_thread(_zipped, files)]


def _standing(name: str, sums: Mapping[str, int]) -> Row:
    rating = ratings.whole_points(ratings.START + sums["rating_change"])
    return _as_text(name), rating if sums["rated_matches"] else None, *(sums[it] for it in _SUMS)


def _seats(
    w: Words, number: int, match: Match, game: str, left_out: Container[int | None]
) -> Iterator[Row]:
    ended = f"{datetime.fromtimestamp(match.ended_at, UTC):%Y-%m-%d %H:%M:%S}"
    for it in match.ranked:
        if it.occupant.user_id not in left_out:
            who = _as_text(it.occupant.name or w.label(it.occupant)), it.occupant.level
            result = it.place, it.total, int(it.won), it.rating_before, it.rating_change
            yield number, ended, game, match.deals, *who, *result


def _as_text(written: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, number or date."""
    line = visible(written)
    return f"'{line}" if _NUMBER_OR_DATE.fullmatch(line) else _FORMULA.sub(r"\1'", line)


def _csv(rows: Iterable[Row]) -> str:
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    return written.getvalue()


def _zipped(files: Iterable[Attachment]) -> Attachment:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.data)
    return Attachment("scores.zip", packed.getvalue())
