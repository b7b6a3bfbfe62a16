"""The leaderboards: a page of one, and a person's rank on it, straight from its index."""

from collections.abc import Sequence
from types import SimpleNamespace

from sqlalchemy import ColumnElement, Connection, func, literal_column, select, tuple_

from bot.community import Community
from bot.scoring import ratings
from bot.scoring.boards import PROVISIONAL_UNDER, Board, Line, Page, Period
from bot.scoring.results import LEVELS
from storage.schema import BOARDS, names, standings

PAGE_SIZE = 10

# All time's sums of somebody who is on a past month's board, and has not played since a reset.
_AFTER_A_RESET = SimpleNamespace(matches=0, rated_matches=0, rating_change=0)


def page(
    connection: Connection,
    community: Community,
    board: Board,
    period: Period,
    now: float,
    number: int = 0,
    size: int = PAGE_SIZE,
) -> Page:
    """A page of a board, for the period around `now`. Ties share a rank: 1, 2, 2, 4."""
    number = max(number, 0)
    key = period.key(now)
    on_board = _on(community, board, key)
    order = [standings.c[name] for name in BOARDS[board].order]
    rows = connection.execute(
        select(standings.c.user_id, *order)
        .where(*on_board)
        .order_by(*(column.desc() for column in (*order, standings.c.user_id)))
        .offset(number * size)
        .limit(size + 1)
    ).all()

    ranks: dict[int, int] = {}
    by_score: dict[tuple[int, ...], int] = {}
    for position, (user_id, *sums) in enumerate(rows[:size], start=number * size + 1):
        score = _score(board, sums)
        # Only a later page's first line can be tied with someone who is not on the page.
        if not by_score and number > 0:
            listed_earlier = tuple_(*order, standings.c.user_id) > (*sums, user_id)
            tied = _count(connection, *on_board, listed_earlier, ~_beats(board, score))
            by_score[score] = position - tied
        ranks[user_id] = by_score.setdefault(score, position)
    return Page(number, _lines(connection, community, board, key, ranks), len(rows) > size)


def rank(
    connection: Connection,
    community: Community,
    board: Board,
    period: Period,
    now: float,
    user_id: int,
) -> Line | None:
    """A person's line, or None if they are hidden or not on this board."""
    key = period.key(now)
    sums = connection.execute(
        select(*(standings.c[name] for name in BOARDS[board].order)).where(
            *_on(community, board, key), standings.c.user_id == user_id
        )
    ).first()
    if sums is None:
        return None
    ahead = _count(connection, *_on(community, board, key), _beats(board, _score(board, sums)))
    return _lines(connection, community, board, key, {user_id: ahead + 1})[0]


def opening(
    connection: Connection, community: Community, period: Period, now: float
) -> Board | None:
    """The board to open on: `rating` if anyone is on it, else `wins`; None if all are empty."""
    for board in (Board.RATING, Board.WINS):  # Whoever is on another board is on `wins`.
        if page(connection, community, board, period, now, size=1).lines:
            return board
    return None


def _on(community: Community, board: Board, key: str) -> tuple[ColumnElement[bool], ...]:
    return (
        standings.c.guild_id == community,
        standings.c.period == key,
        literal_column(BOARDS[board].condition),
    )


def _score(board: Board, sums: Sequence[int]) -> tuple[int, ...]:
    """What two people must have in common to share a rank."""
    match board:
        case Board.RATING:
            return (ratings.whole_points(sums[0]),)
        case Board.WINS:
            return (sums[0],)
    return tuple(sums)


def _beats(board: Board, score: tuple[int, ...]) -> ColumnElement[bool]:
    columns = [standings.c[name] for name in BOARDS[board].order]
    match board:
        case Board.RATING:
            return columns[0] >= score[0] * ratings.POINT + ratings.POINT // 2
        case Board.SOLO:
            return tuple_(*columns) > score
    return columns[0] > score[0]


def _count(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    query = select(func.count()).select_from(standings).where(*conditions)
    return connection.execute(query).scalar_one()


def _lines(
    connection: Connection, community: Community, board: Board, key: str, ranks: dict[int, int]
) -> tuple[Line, ...]:
    if not ranks:
        return ()
    rows = connection.execute(
        select(standings, names.c.name)
        .join(
            names,
            (names.c.guild_id == standings.c.guild_id) & (names.c.user_id == standings.c.user_id),
        )
        .where(
            standings.c.guild_id == community,
            standings.c.user_id.in_(list(ranks)),
            standings.c.period.in_([key, Period.ALL.value]),
        )
    )
    found = {(row.user_id, row.period): row for row in rows}
    lines = []
    for user_id, place in ranks.items():
        sums = found[user_id, key]
        ever = found.get((user_id, Period.ALL.value), _AFTER_A_RESET)
        played = ever.rated_matches if board == Board.RATING else ever.matches
        lines.append(
            Line(
                rank=place,
                user_id=user_id,
                name=sums.name,
                provisional=played < PROVISIONAL_UNDER,
                rating=ratings.whole_points(ratings.START + ever.rating_change),
                rating_change=ratings.whole_points(sums.rating_change),
                matches=sums.matches,
                wins=sums.wins,
                deals=sums.deals,
                deals_won=sums.deals_won,
                points=sums.points,
                solo_matches=sums.solo_matches,
                solo_wins=tuple((level, getattr(sums, f"{level}_wins")) for level in LEVELS[::-1]),
            )
        )
    return tuple(lines)
