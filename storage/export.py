"""Everything stored about a person, as JSON files that each fit a size limit."""

import asyncio
import gzip
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from sqlalchemy import Executable, and_, case, select

from bot.scoring import ratings
from bot.scoring.results import Mover
from storage import people
from storage.database import Database
from storage.personal import person_columns
from storage.schema import (
    SCORES_OF_DEAL,
    SCORES_OF_MATCH,
    SEALED_CODES,
    deal_scores,
    deals,
    log_entries,
    log_people,
    matches,
    metadata,
    moves,
    presences,
)

BATCH = 250  # Rows. The event loop only passes each batch on, from the driver to a thread.
MOST_PLAIN_BYTES = 10 * 1024 * 1024  # More is compressed whatever the limit, to spare memory.

_ENDING_BYTES = 32  # Enough for the closing brackets and gzip's trailer.
_encode = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(frozen=True, slots=True, repr=False)
class File:
    data: bytes
    gzipped: bool


async def export(database: Database, user_id: int, limit: int) -> list[File]:
    """One moment of a person's data in every server: one file, unless that would pass `limit`.

    Each file is a whole JSON object, and a list that does not fit goes on in the next.
    """
    async with database.long_read() as connection:
        preferences = await connection.run_sync(people.preferences, user_id)
        packer = _Packer({"user_id": str(user_id), "preferences": asdict(preferences)}, limit)
        for section, query in sections(user_id).items():
            packer.add(section, [], [])
            async with connection.stream(query, execution_options={"yield_per": BATCH}) as result:
                columns = [*result.keys()]
                async for rows in result.partitions():
                    await asyncio.to_thread(packer.add, section, columns, rows)
    return await asyncio.to_thread(packer.finish)


def sections(user_id: int) -> Mapping[str, Executable]:
    """The query for each list. None gives anything about others, or a card of a deal in play."""
    own = {it.table.name: select(it.table).where(it == user_id) for it in person_columns(metadata)}
    del own["preferences"]  # Exported as one object, with the defaults of someone who saved none.
    seat, unsealed = deal_scores.c, deals.c.code.not_in(SEALED_CODES)
    code = case((unsealed, deals.c.code)).label("code")
    return {
        "matches": own.pop("match_scores")
        .add_columns(matches.c.ended_at, matches.c.ended_early, matches.c.counts)
        .join(matches, SCORES_OF_MATCH)
        .order_by(matches.c.ended_at),
        "deals": own.pop("deal_scores")
        .add_columns(code, deals.c.ended_at, deals.c.counts)
        .join(deals, SCORES_OF_DEAL)
        .order_by(deals.c.ended_at),
        "moves": select(moves)
        .join(
            deal_scores,
            (seat.guild_id == moves.c.guild_id)
            & (seat.table_id == moves.c.table_id)
            & (seat.number == moves.c.deal)
            & (seat.seat == moves.c.seat),
        )
        .join(deals, SCORES_OF_DEAL)
        .where(seat.user_id == user_id, moves.c.mover != Mover.COMPUTER.value, unsealed)
        # The order of the indexes, so that millions of moves need no sorting.
        .order_by(*deal_scores.primary_key, moves.c.number),
        "comings": own.pop("comings").order_by(presences.c.at),
        "moderation": own.pop("log_people")
        .add_columns(*log_entries.c["at", "deed", "amount", "undone"])
        .join(log_entries, and_(*(log_people.c[it.name] == it for it in log_entries.primary_key))),
        "open_tables": own.pop("seating"),
        **own,
    }


class _Packer:
    """Compresses rows as they come, so that only the finished files take memory."""

    def __init__(self, heading: Mapping[str, object], limit: int) -> None:
        self._heading = _encode(heading).removesuffix("}")
        self._limit = limit
        self._files: list[bytes] = []
        self._begin_file()

    def add(self, section: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        lines = ",\n".join(
            _encode({name: _readable(name, it) for name, it in zip(columns, row, strict=True)})
            for row in rows
        )
        if not self._append(section, lines):
            self._end_file()
            self._begin_file()
            self._append(section, lines)

    def finish(self) -> list[File]:
        self._end_file()
        if len(self._files) == 1 and self._plain_size <= min(self._limit, MOST_PLAIN_BYTES):
            return [File(gzip.decompress(self._files[0]), gzipped=False)]
        return [File(data, gzipped=True) for data in self._files]

    def _begin_file(self) -> None:
        self._gzip = zlib.compressobj(wbits=31)
        self._data = bytearray()
        self._plain_size = 0
        self._section: str | None = None
        self._has_rows = False  # In the open section.

    def _append(self, section: str, lines: str) -> bool:
        """Add to the file, unless it holds something already and would pass the limit."""
        continues = section == self._section
        if continues:
            lead = ",\n" if self._has_rows else ""
        else:
            lead = ("\n]" if self._section else self._heading) + f",\n{_encode(section)}: [\n"
        text = (lead + lines).encode()
        trial = self._gzip.copy()
        packed = trial.compress(text) + trial.flush(zlib.Z_SYNC_FLUSH)
        if self._data and len(self._data) + len(packed) + _ENDING_BYTES > self._limit:
            return False
        self._gzip, self._section, self._has_rows = trial, section, bool(lines)
        self._data += packed
        self._plain_size += len(text)
        return True

    def _end_file(self) -> None:
        ending = b"\n]}\n"
        self._plain_size += len(ending)
        self._files.append(bytes(self._data + self._gzip.compress(ending) + self._gzip.flush()))


def _readable(column: str, value: object) -> object:
    match value:
        case int() if column.endswith("_id") or column in ("playing_in", "searched_in"):
            return str(value)  # Many JSON readers would round a 64-bit number.
        case int() if column.startswith("rating_"):
            return value / ratings.POINT
        case float():
            return datetime.fromtimestamp(value, UTC).isoformat(timespec="seconds")
    return value
