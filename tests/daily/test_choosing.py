"""How a day gets its deal."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.computer import pool
from bot.computer.levels import Level
from bot.daily import choosing, days
from bot.daily.choosing import Effort, Verdict, judge
from bot.daily.results import story
from bot.engine.shuffles import deal_code
from bot.scoring.daily import DAY, day_at
from storage import daily
from tests.daily.scenes import HANDS, MONDAY, STOCK, deal, dealer, held, now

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


def test_good_deals_are_found_among_real_shuffles(monkeypatch):
    monkeypatch.setattr(choosing, "OPPONENT", Level.NORMAL)  # Which needs no search.
    verdicts = [judge(deal_code("seed", n), CLASSIC, Effort()) for n in range(12)]
    good = [it for it in verdicts if it.good]
    assert 0 < len(good) < len(verdicts)
    assert all(it.par > 0 and it.careless_losses >= 2 and it.choices >= 4 for it in good)


@pytest.mark.parametrize(("good", "tried"), [(True, 2), (False, 3)])
async def test_the_first_good_deal_is_taken_or_else_the_best(club, alice, monkeypatch, good, tried):
    lost, codes = Verdict(False, False, 0, 9, -5), []
    verdicts = iter([lost, Verdict(good, True, 1, 4, 31), lost])
    monkeypatch.setattr(
        "bot.daily.dealer.judge", lambda code, *_: codes.append(code) or next(verdicts)
    )
    dealer(club).effort = LITTLE
    await alice.slash("daily")
    stored = await club.bot.services.database.read(daily.deal, day_at(now(club)))
    assert (len(set(codes)), stored.code, stored.par) == (tried, codes[1], 31)


def test_a_long_story_is_shortened_and_keeps_its_end():
    def position(turn, mine, outcome=None):
        return SimpleNamespace(turn=turn, hands=("x" * mine, "xxx"), outcome=outcome)

    held = [4] * 10 + [3] * 10 + [2] * 6
    positions = [position(turn, mine) for mine in held for turn in (1, 0)]
    assert story((*positions, position(1, 0, "won"))) == "---===+++"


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
