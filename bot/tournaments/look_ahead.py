"""Searches for rounds in which nobody meets anybody for a second time."""

from collections.abc import Container, Iterator, Sequence

Table = tuple[int, ...]

_MOST_TRIES = 20_000  # Of a player at a table. For three seats or more, no quick way is known.


def fresh_rounds(
    players: Sequence[int], sizes: Sequence[int], met: Container[tuple[int, int]], rounds: int
) -> list[list[Table]] | None:
    """Return so many rounds at tables of these sizes, or None if none were found.

    `players` and each pair in `met` are in ascending order. The search always takes the same
    path, so what is left of its answer is found again when the first round has been played.
    """
    strangers = {
        one: {it for it in players if it > one and (one, it) not in met} for one in players
    }
    tries = 0

    def filled(table: Table, size: int, welcome: set[int]) -> Iterator[Table]:
        nonlocal tries
        if len(table) == size:
            yield table
            return
        for player in sorted(welcome):
            if (tries := tries + 1) <= _MOST_TRIES:
                yield from filled((*table, player), size, welcome & strangers[player])

    def seated(waiting: set[int], free: list[int], later: int) -> list[Table] | None:
        if not waiting:
            return seated({*players}, [*sizes], later - 1) if later else []
        first = min(waiting)
        for size in sorted({*free}):
            others = [*free]
            others.remove(size)
            for table in filled((first,), size, waiting & strangers[first]):
                for seat, player in enumerate(table):
                    strangers[player].difference_update(table[seat + 1 :])
                if (rest := seated(waiting - {*table}, others, later)) is not None:
                    return [table, *rest]
                for seat, player in enumerate(table):
                    strangers[player].update(table[seat + 1 :])
        return None

    if (tables := seated(set(), [], rounds)) is None:
        return None
    return [tables[start : start + len(sizes)] for start in range(0, len(tables), len(sizes))]
