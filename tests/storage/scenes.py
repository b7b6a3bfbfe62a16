"""Short ways to say what happened at a table."""

from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import count

from sqlalchemy import insert, select

from bot.scoring.daily import Attempt, Status
from bot.scoring.moderating import By
from bot.scoring.results import (
    Attendance,
    DealEnded,
    DealScore,
    MatchEnded,
    MatchScore,
    MoveMade,
    Mover,
    Occupant,
)
from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tables.state.snapshots import write_setup
from storage import challenges, daily, home_posts, ping_list, schema, servers, turn_dms
from storage.changes import Change, PresenceChange
from storage.moderation import bans, recounts, repairs
from storage.scores import season_roles

GUILD = 2**62 + 1
OTHER_GUILD = GUILD + (1 << 22)  # On the next shard.
NOW = datetime(2026, 3, 18, 20, tzinfo=UTC).timestamp()  # A Wednesday.
DAY = 24 * 60 * 60
SETUP = write_setup(DEFAULT_SETUP)

ANN, BOB, CY, DEE = (
    Occupant(name, 2**61 + number, None) for number, name in enumerate(["Ann", "Bob", "Cy", "Dee"])
)
EASY, NORMAL, HARD = (Occupant(level.title(), None, level) for level in schema.LEVELS)

_ids = count(2**60)


def change(table_id=1, version=1, **fields):
    """A version of a table that sits in the channel of the same number."""
    return replace(Change(table_id, GUILD, table_id, version, NOW, f"v{version}"), **fields)


def move(number=0, seat=0, by=Mover.PERSON, deal=1):
    return MoveMade(deal, number, seat, f"play {number + 2}H", by)


def deal(*occupants, number=1, code="CODE", leader=0):
    """The first occupant goes out; the next holds 10, the next 20, and so on."""
    held = [10 * seat for seat in range(len(occupants))]
    scores = tuple(
        DealScore(occupant, penalty, not penalty, 0 if penalty else sum(held), True)
        for occupant, penalty in zip(occupants, held, strict=True)
    )
    return DealEnded(number, code, f'{{"leader": {leader}}}', leader, scores)


def match(*occupants, evening=1):
    """The occupants finish in the order given."""
    scores = tuple(
        MatchScore(
            who,
            10 * seat,
            seat + 1,
            seat == 0,
            Attendance.STAYED,
        )
        for seat, who in enumerate(occupants)
    )
    return MatchEnded(SETUP, evening, 1, scores)


def played(*occupants, evening=1, **fields):
    """A whole match of one deal, at a new table."""
    whole = change(
        next(_ids),
        channel_id=None,
        snapshot=None,
        moves=(move(0, seat=0), move(1, seat=1, by=Mover.CLOCK)),
        presences=tuple(PresenceChange(who.user_id, "joined") for who in occupants if who.user_id),
        deal=deal(*occupants),
        match=match(*occupants, evening=evening),
    )
    return replace(whole, **fields)


def win_a_tournament(connection, user_id):
    connection.execute(
        insert(schema.tournaments).values((GUILD, 1, None, True, NOW, "Cup", "{}", user_id))
    )
    connection.execute(insert(schema.entrants).values((GUILD, 1, 0, "Ann", user_id, "entered", 1)))
    connection.execute(insert(schema.champion_roles).values((GUILD, 1, user_id)))


def win_a_season(connection, user_id):
    connection.execute(insert(schema.chosen_channels).values((GUILD, "seasons", 1)))
    connection.execute(insert(schema.seasons).values((GUILD, "2026-02", False, None)))
    champion = (GUILD, "2026-02", 0, "wins", "Ann", user_id, 3)
    connection.execute(insert(schema.champions).values(champion))
    season_roles.choose(connection, GUILD, 2)
    season_roles.set_holder(connection, GUILD, user_id, holds=True)


def be_challenged_and_ask_for_dms(connection, user_id):
    challenges.claim(connection, BOB.user_id, user_id, NOW)
    turn_dms.choose(connection, user_id, on=True)
    home_posts.put(connection, GUILD, home_posts.HomePost(1, 2, "digest", NOW))
    home_posts.claim_greeting(connection, GUILD)
    ping_list.join(connection, GUILD, user_id, ["games"])
    ping_list.note_search(connection, GUILD, 1, user_id, NOW)


def take_off_the_boards(connection, user_id):
    connection.execute(insert(schema.board_removals).values((GUILD, user_id, NOW)))


def be_moderated(connection, user_id):
    """They are banned and reset, and a void of theirs has yet to be counted."""
    by = By(BOB.user_id, NOW - DAY * 99)
    bans.ban(connection, GUILD, by, user_id, None)
    repairs.reset(connection, GUILD, by, user_id, by.at)
    connection.execute(insert(schema.voided).values((GUILD, 404, 3)))
    recounts.begin(connection, GUILD, NOW)
    recounts.queue(connection, GUILD)


def save_rule_set(connection, community, name, rules):
    """Save a set as the first release did, with no owner. Given no rules, delete it."""
    saved = rules and servers.RuleSet(name.strip(), rules)
    return servers.change_rule_set(connection, community, name, lambda it, old: (it, saved))


def everything(connection):
    """Every stored row, by SQL table."""
    return {
        name: {tuple(row) for row in connection.execute(select(table))}
        for name, table in schema.metadata.tables.items()
    }


def play_the_daily_deal(connection, user_id):
    """Somebody else has played it too, and deleted their data."""
    day = date(2026, 3, 18)
    daily.propose(connection, daily.DailyDeal(day, "D" * 16, "{}", 12))
    daily.claim(connection, user_id, day, GUILD, 901, NOW)
    daily.finish(connection, Attempt(day, 901, None, Status.WON, 9))
    daily.share(connection, GUILD, user_id, "Ann", day)
    daily.claim(connection, 7, day, GUILD, 902, NOW)
    daily.note_deletion(connection, 7)


class Workers:
    """Works on the spot, after whatever the test has it do before each job."""

    def __init__(self, *interruptions):
        self.interruptions = [*interruptions]

    async def run(self, function, *args, low_priority):
        assert low_priority
        if self.interruptions and (interrupt := self.interruptions.pop(0)):
            await interrupt()
        return function(*args)
