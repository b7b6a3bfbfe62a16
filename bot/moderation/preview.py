"""Works out what voiding some matches would change, by a recount that stores nothing."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from bot.community import Community
from bot.moderation.recounter import pages
from bot.moderation.screens.voiding import Effect, Preview
from bot.scoring import careers, ratings
from bot.scoring.boards import Period
from bot.scoring.moderating import Voidable
from bot.scoring.recount import Counted
from bot.scoring.results import Occupant
from storage import names, people
from storage.database import Database
from storage.scores import achievements, counted, standings

MOST_SHOWN = 6


async def preview(
    database: Database, community: Community, chosen: Voidable, first: int | None
) -> Preview:
    """List those whose ratings move most, after the player `first`. Nobody hidden is listed."""
    if not chosen.ids:
        return Preview(chosen, (), 0)
    recount = await database.read(counted.recount_from, community, chosen.since)
    moved: Counter[int] = Counter()
    sat: set[int] = set()
    upset: dict[int, Counted] = {}
    async for page in pages(database, community, chosen.since):
        gone = [it for it in page if it.match.id in chosen.ids]
        changed = recount.changed(it for it in page if it.match.id not in chosen.ids)
        sat.update(user_id for it in gone for user_id in it.people)
        upset |= {new.match.id: new for old, new in changed if careers.upset_careers(old, new)}
        for old, new in (*changed, *((it, it.unrated) for it in gone)):
            for user_id, key, amount in careers.rating_shifts(old, new, recount.resets):
                moved[user_id] += amount if key == Period.ALL else 0
    affected = sat | {it for it, amount in moved.items() if abs(amount) >= ratings.POINT}
    affected |= {user_id for it in upset.values() for user_id in it.people} | {
        *filter(None, [first])
    }
    effects = []
    for user_id in sorted(affected, key=lambda it: (it != first, it not in sat, -abs(moved[it]))):
        if not (await database.read(people.preferences, user_id)).hidden:
            effects.append(await _effect(database, community, user_id, chosen, upset, moved))
        if len(effects) == MOST_SHOWN:
            break
    return Preview(chosen, effects, len(affected) - len(effects))


async def _effect(
    database: Database,
    community: Community,
    user_id: int,
    chosen: Voidable,
    upset: Mapping[int, Counted],
    moved: Counter[int],
) -> Effect:
    career = await database.read(counted.career, community, user_id)
    without = replace(
        career,
        matches=(
            upset.get(it.match.id, it) for it in career.matches if it.match.id not in chosen.ids
        ),
        hands=(it for it in career.hands if it.table_id not in chosen.ids),
    )
    totals = await asyncio.to_thread(careers.add_up, without)
    before = await database.read(standings.all_time, community, user_id)
    after = {**totals.sums.get(Period.ALL, {})}
    after["rating_change"] = before.get("rating_change", 0) + moved[user_id]
    progress = await database.read(achievements.progress, community, user_id)
    earned = {key for key, it in progress.items() if it.earned_at is not None}
    name = await database.read(names.get, community, user_id)
    return Effect(
        Occupant(name or "", user_id, None),
        before,
        after,
        lost=sorted(earned - totals.earned_in.keys()),
        gained=sorted(totals.earned_in.keys() - earned),
    )
