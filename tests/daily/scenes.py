"""Short ways to stack a daily deal, and to play it."""

from datetime import date

from bot.daily import days
from bot.scoring.daily import day_at
from bot.tables.state.snapshots import write_rules
from storage import daily

MONDAY = date(2026, 3, 16)
# The computer goes out on a 9 if it has no other card, and otherwise can never play.
HANDS = ["7H 4H 9C 4C", "9D"]
STOCK = "7C KS KD QS QD JS JD 10S 10D 6S 6D 5S 5D"
WIN = "7H", "4H", "4C", "9C"  # The computer draws nine cards, and is left with 95 points.
LOSS = ("9C",)  # The person is left with 15.


def dealer(club):
    return club.bot.get_cog("Daily").dealer


def now(club):
    """The simulated time, which only the bot's own code is told."""
    with club.env._bot_scope():
        return club.bot.services.tables.clock()


def code_of(day):
    return f"{day:%Y%m%d}ABCDEFGH"


async def deal(club):
    """Store today's deal, so that none is simulated."""
    day = day_at(now(club))
    stacked = daily.DailyDeal(day, code_of(day), write_rules(days.rules(MONDAY)), 17)
    return await club.bot.services.database.write(daily.propose, stacked)


async def until_midnight(club, after=0):
    """Wait until so many seconds after the end of today."""
    await club.env.advance_time(days.ends_at(day_at(now(club))) - 60 - now(club))
    await club.wait(60 + after)


async def begin(member):
    return await member.tap("Play", await member.slash("daily"))


async def play(member, *cards):
    await begin(member)
    for card in cards:
        await member.tap(card)
    return member.last


def held(seen):
    return [card for card, _ in seen.cards]
