"""Made-up histories of a server, and repairs to them without Discord."""

from collections import defaultdict
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

from sqlalchemy import select

from bot.moderation.recounter import Recounter
from bot.scoring import awarding, places
from bot.scoring.awarding import award
from bot.scoring.moderating import By
from bot.scoring.results import Attendance
from bot.tables.live.awards import Awards
from storage import schema, tables
from storage.moderation import repairs
from storage.scores import achievements, stats
from tests.storage.scenes import ANN, BOB, CY, DAY, DEE, EASY, GUILD, HARD, NOW, deal, played

PEOPLE = (ANN, BOB, CY, DEE)
MODERATOR = 99
LATER = By(MODERATOR, NOW + 400 * DAY)
FEATS = ("no_draw", "comeback", "big_hand")


def history(chance, length):
    """Ann beats Bob often enough for it to count for less. Some matches stop, or have no result."""
    changes, at = [], NOW
    for _ in range(length):
        at += chance.choice([60] * 12 + [DAY / 2, DAY, 9 * DAY])
        rivals = chance.sample(PEOPLE, 2), chance.sample([*PEOPLE, EASY], 4)
        solos = chance.sample([chance.choice(PEOPLE), HARD], 2), [HARD, BOB, CY]
        (seats,) = chance.choices([[ANN, BOB], *rivals, *solos], [9, 3, 3, 1, 1])
        teams = len(seats) == 4 and seats[0] in (ANN, CY)
        order = [1, 2, 1, 2] if teams else [*range(1, len(seats) + 1)]
        stopper, standing = chance.randrange(8 * len(seats)), chance.sample(order, len(order))
        finishes = [
            places.Finish(
                who,
                place,
                place * chance.choice([1, 10]) + 100 * place,
                gone=Attendance.LEFT if chance.random() < 0.05 else None,
                late=seats[0] is HARD and seat == 2,
                hinted=chance.random() < 0.05,
                stop=places.Stop.at(standing, seat, own=seat == stopper)
                if stopper < len(seats)
                else None,
                team=seat % 2 if teams else None,
            )
            for seat, (who, place) in enumerate(zip(seats, order, strict=True))
        ]
        whole = played(*seats, at=at, deal=deal(*seats), counts=chance.random() > 0.05)
        result = replace(whole.match, scores=places.scores(finishes))
        changes.append(replace(whole, match=result if chance.random() > 0.05 else None))
    return changes


async def play(db, changes, community=GUILD):
    """Store and award them as a running bot does. A seat's feat follows from its table's id."""

    def store(connection):
        for change in changes:
            tables.store(connection, [replace(change, community=community)])
            if waiting := achievements.next_unawarded(connection, community):
                achievements.store(connection, community, waiting.match, with_feats(waiting))

    await db.write(store)


def with_feats(waiting):
    match = waiting.match
    found = {(1, seat): frozenset(FEATS[(match.id + seat) % 30 :][:1]) for seat in range(9)}
    with (
        mock.patch.object(awarding.plays, "from_record", return_value=_DEALT),
        mock.patch.object(awarding, "feats", lambda deal, seat, made: found[1, seat]),
    ):
        return award(waiting)


_DEALT = SimpleNamespace(position=SimpleNamespace(hands=range(9)))


async def recount(db, community=GUILD):
    await Recounter(db, Awards(db, None)).recount(community)


async def mark_void(db, selection, community=GUILD):
    """Return the number of the log's entry, or None if there is nothing to void."""
    chosen = await db.read(repairs.voidable, community, MODERATOR, selection)
    if not chosen.ids:
        return None
    return await db.write(repairs.void, community, LATER, selection, chosen)


async def void(db, selection):
    number = await mark_void(db, selection)
    await recount(db)
    return number


async def undo(db, number):
    assert await db.write(repairs.undo, GUILD, LATER, number)
    await recount(db)


def scores(connection, community=GUILD, people=None):
    """Everything that is worked out from a server's results."""
    found = defaultdict(set)
    gone = select(schema.voided.c.table_id).filter_by(guild_id=community)
    for table in (schema.standings, schema.achievements, schema.match_scores):
        query = select(*table.c[1:]).filter_by(guild_id=community)
        if table is schema.match_scores:
            query = query.where(table.c.table_id.not_in(gone))
        found[table.name] = {tuple(row) for row in connection.execute(query)}
    for user_id in people or [it.user_id for it in PEOPLE]:
        found[user_id] = stats.of(connection, community, user_id, ANN.user_id)
    return dict(found)
