"""How a day gets its deal."""

import asyncio

from bot.computer import pool
from bot.daily import days
from bot.daily.choosing import Effort, judge
from bot.scoring.daily import DAY
from storage import daily
from tests.daily.scenes import HANDS, MONDAY, STOCK, begin, deal, dealer, held, now

CLASSIC = days.rules(MONDAY)
LITTLE = Effort(deals=3, careless_games=6, choices=1)


def test_each_day_of_the_week_has_its_own_game():
    week = [days.game(MONDAY + n * DAY) for n in range(14)]
    assert len(set(week)) == 7
    assert week[:7] == week[7:]


def test_a_deal_that_cannot_be_won_or_cannot_be_lost_is_no_good(club):
    club.rig(["7H 7S 4D", "7D"], STOCK)
    hopeless = judge("A", CLASSIC, LITTLE)
    club.rig(["7H 7S", "KD QD JD"], "7C 2D 3D 4D")
    certain = judge("A", CLASSIC, LITTLE)
    assert (hopeless.good, hopeless.winnable) == (False, False)
    assert (certain.good, certain.winnable, certain.careless_losses) == (False, True, 0)
    assert certain > hopeless


async def test_the_first_good_deal_is_stored_and_its_par_can_be_matched(club, alice, monkeypatch):
    tried = []

    async def run(function, *args, low_priority=False):
        if function is judge:
            tried.append(args[0])
            club.rig(["7H 7S 4D", "7D"] if len(tried) == 1 else HANDS, STOCK)
        return function(*args)

    monkeypatch.setattr(pool.SEARCHERS, "run", run)
    monkeypatch.setattr(days, "game", lambda day: CLASSIC.preset)
    dealer(club).effort = LITTLE
    await begin(alice)
    stored = await club.bot.services.database.read(daily.deal, days.day_at(now(club)))
    assert tried[1:] == [stored.code]
    assert stored.par > 0


async def test_the_offer_comes_before_the_deal_and_the_first_process_to_store_one_wins(
    club, alice, monkeypatch
):
    async def slowly(function, *args, low_priority=False):
        await asyncio.sleep(10)
        return function(*args)

    monkeypatch.setattr(pool.SEARCHERS, "run", slowly)
    club.rig(HANDS, STOCK)
    dealer(club).effort = Effort(deals=1, careless_games=0)
    assert "Play" in (await alice.slash("daily")).labels
    await alice.actor.click(alice.last.handle, label="Play")
    await club.wait(1.5)
    assert "choosing today's cards" in alice.last.text

    theirs = await deal(club)
    await club.wait(10)
    assert len(held(alice.last)) == 4
    (table,) = await club.bot.services.tables.in_community(club.guild.id)
    assert table.match.deal.code == theirs.code
