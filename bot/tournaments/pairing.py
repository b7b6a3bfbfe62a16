"""Who sits with whom in a round. Players are numbers, and are always given best first."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise

from bot.tournaments.look_ahead import fresh_rounds

Meetings = Counter[tuple[int, int]]
"""How often two players have met, counted under both orders of the pair."""

_REPEAT = 1_000_000  # The cost of meeting again, which outweighs any differences in points.
_REACH = 32  # How many ranks apart a pair may be. Ten rounds cannot use up so many opponents.
_SMALL_FIELD = 24  # Larger ones have opponents to spare.
_BYE = -1  # The opponent of whoever sits out, so that nobody meets it twice either.


@dataclass(frozen=True, slots=True)
class Pairing:
    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()


def table_sizes(players: int, seats: int) -> list[int]:
    """Use as few tables as possible, the smaller ones first. Nobody is left to sit alone."""
    tables = min(-(-players // seats), players // 2)
    return [(players + number) // tables for number in range(tables)]


def knockout(players: Sequence[int], seats: int, had_bye: Container[int]) -> Pairing:
    """Keep the best seeds apart. At tables for two, byes bring the field to a power of two."""
    byes: list[int] = []
    if seats == 2:
        wanted = 2 ** (len(players) - 1).bit_length() - len(players)
        byes = [player for player in players if player not in had_bye][:wanted]
        if (wanted - len(byes)) % 2:
            byes = byes[:-1]
    return Pairing(_snake([it for it in players if it not in byes], seats), tuple(byes))


def swiss(
    players: Sequence[int],
    seats: int,
    points: Mapping[int, int],
    met: Meetings,
    bye_order: Sequence[int],
    later_rounds: int,
) -> Pairing:
    """Avoid repeat meetings first, now and in the later rounds, and differences in points second.

    At tables for two, an odd player out is the first of `bye_order`. If that is empty, one
    table seats three.
    """
    byes = tuple(bye_order[:1]) if seats == 2 and len(players) % 2 else ()
    seated = [player for player in players if player not in byes]
    if not met:
        return Pairing(_snake(seated, seats), byes)
    scores = [points[player] for player in seated]
    costs = [[(one - other) ** 2 for other in scores] for one in scores]  # By rank.
    ranks = {player: rank for rank, player in enumerate(seated)}
    for (one, other), times in met.items():
        if one in ranks and other in ranks:
            costs[ranks[one]][ranks[other]] += _REPEAT * times
    pairs = seats == 2 and len(seated) % 2 == 0
    tables = _matched(costs, scores) if pairs else _improved(costs, table_sizes(len(seated), seats))
    in_order = sorted(map(sorted, tables))
    best = Pairing(tuple(tuple(seated[rank] for rank in table) for table in in_order), byes)
    return _leaving_room(best, players, points, met, bye_order, later_rounds)


def _leaving_room(
    best: Pairing,
    players: Sequence[int],
    points: Mapping[int, int],
    met: Meetings,
    bye_order: Sequence[int],
    later_rounds: int,
) -> Pairing:
    """In a small field the best round can force a later repeat. Then find one that does not."""
    if len(players) > _SMALL_FIELD:
        return best
    tables = [*best.tables, *((player, _BYE) for player in best.byes)]
    sizes, everyone = [*map(len, tables)], sorted(player for table in tables for player in table)
    known = {*met, *((_BYE, player) for player in players if player not in bye_order)}

    def leaves_room(round_: Sequence[Sequence[int]], rounds: int) -> bool:
        pairs = {pair for table in round_ for pair in combinations(sorted(table), 2)}
        fresh = not pairs & known
        return fresh and fresh_rounds(everyone, sizes, known | pairs, rounds) is not None

    def spread(round_: Sequence[Sequence[int]]) -> int:
        pairs = (pair for table in round_ for pair in combinations(table, 2))
        return sum((points.get(one, 0) - points.get(other, 0)) ** 2 for one, other in pairs)

    strangers = (sum((min(a, b), max(a, b)) not in known for b in everyone) - 1 for a in everyone)
    rounds = min(later_rounds, min(strangers) // (min(sizes) - 1) - 1)
    if rounds < 0 or leaves_room(tables, rounds):
        return best
    for round_ in sorted(fresh_rounds(everyone, sizes, known, rounds + 1) or (), key=spread):
        if leaves_room(round_, rounds):
            ranks = sorted(sorted(map(players.index, it)) for it in round_ if _BYE not in it)
            byes = tuple(max(table) for table in round_ if _BYE in table)
            return Pairing(tuple(tuple(players[rank] for rank in it) for it in ranks), byes)
    return best


def _snake(players: Sequence[int], seats: int) -> tuple[tuple[int, ...], ...]:
    """Deal players to the tables there and back again, so that the tables are of like strength."""
    sizes = table_sizes(len(players), seats)
    tables: list[list[int]] = [[] for _ in sizes]
    waiting = iter(players)
    for lap in range(max(sizes)):
        for table, size in [*zip(tables, sizes, strict=True)][:: -1 if lap % 2 else 1]:
            if len(table) < size:
                table.append(next(waiting))
    return tuple(map(tuple, tables))


def _matched(costs: Sequence[Sequence[int]], scores: list[int]) -> list[list[int]]:
    """Return the cheapest way to put everyone in pairs."""
    neighbours = [[rank, rank + 1] for rank in range(0, len(costs), 2)]
    by_points = scores == sorted(scores, reverse=True)  # A no-show ranks last with any points.
    if by_points and all(costs[one][other] < _REPEAT for one, other in neighbours):
        return neighbours

    import networkx  # 12 MB, which only Swiss rounds at tables for two need.

    near = (pair for pair in combinations(range(len(costs)), 2) if pair[1] - pair[0] <= _REACH)
    graph = networkx.Graph((one, other, {"weight": costs[one][other]}) for one, other in near)
    return [[*pair] for pair in networkx.min_weight_matching(graph)]


def _improved(costs: Sequence[Sequence[int]], sizes: Sequence[int]) -> list[list[int]]:
    """Seat players by rank, then swap any two for as long as that lowers the cost.

    No quick way is known to find the very best tables of three or more.
    """
    tables = [[*range(*ends)] for ends in pairwise(accumulate(sizes, initial=0))]

    def cost_of_joining(table: Sequence[int]) -> list[int]:
        return [*map(sum, zip(*(costs[rank] for rank in table), strict=True))]

    joining = [cost_of_joining(table) for table in tables]
    swapped = True
    while swapped:
        swapped = False
        flawed = {n for n, table in enumerate(tables) if any(joining[n][it] for it in table)}
        for a, b in combinations(range(len(tables)), 2):
            if a not in flawed and b not in flawed:
                continue
            # Each leaves a table as the other joins it, so the two do not meet at either.
            change, one, other = min(
                (
                    joining[a][other] - joining[a][one]
                    + joining[b][one] - joining[b][other]
                    - 2 * costs[one][other],
                    one,
                    other,
                )
                for one in tables[a]
                for other in tables[b]
            )  # fmt: skip
            if change < 0:
                tables[a][tables[a].index(one)], tables[b][tables[b].index(other)] = other, one
                joining[a], joining[b] = cost_of_joining(tables[a]), cost_of_joining(tables[b])
                swapped = True
    return tables
