"""Leaderboards, history and achievements at their largest, for `tests/kit/test_limits.py`."""

import itertools
from dataclasses import replace

from bot.engine.facing import Debt
from bot.engine.play import MOST_MOVES
from bot.engine.rules import PRESETS
from bot.scoring.achievements import Progress
from bot.scoring.champions import Champion, Season
from bot.scoring.champions import Page as SeasonsPage
from bot.scoring.results import Occupant
from bot.screens.scores import achievements, history, leaderboard, replay, stats
from bot.seasons import screens as seasons
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import write_setup
from storage.scores import boards
from storage.scores import history as stored
from storage.scores import stats as records
from storage.scores.seasons import PAGE_SIZE as SEASONS_A_PAGE
from tests.kit import extremes
from tests.kit.extremes import DEALS, ID, NOW, ONE_HOLDS_ALL, SEATS, SPREAD, position
from tests.kit.worst import ALL_KEYS, MANY, stored_deal, worst


@worst(achievements.achievements_screen)
def lists_of_achievements(draw, w, crowd):
    for progress in (Progress(0), Progress(1, NOW)):
        collected = achievements.Collected(
            crowd.seats[0], dict.fromkeys(ALL_KEYS, progress), hidden=True, has_backlog=True
        )
        yield from (draw(ID, collected, group) for group in achievements.Group)


@worst(leaderboard.leaderboard)
def leaderboards(draw, w, crowd):
    solo = (("hard", MANY), ("normal", MANY), ("easy", MANY))
    line = boards.Line(MANY, ID, crowd.name, True, *[MANY] * 8, solo)
    page = boards.Page(1_000_000, (line,) * boards.PAGE_SIZE, more=True)
    own, empty = replace(line, user_id=1), boards.Page(0, (), more=False)
    for board, posted_at in itertools.product(boards.Board, (None, NOW)):
        yield draw(
            leaderboard.Standing(board, boards.Period.MONTH, page, own, None, True), posted_at
        )
        for why in (None, *leaderboard.Unlisted):
            yield draw(leaderboard.Standing(board, boards.Period.ALL, empty, None, why), posted_at)


def crowded_season(crowd, month="2026-09"):
    who = Occupant(crowd.name, ID, None)
    return Season(month, tuple(Champion(it, who, MANY, False) for it in boards.Board) * 3)


@worst(seasons.season_list)
def season_lists(draw, w, crowd):
    listed = tuple(crowded_season(crowd, f"2026-0{9 - n}") for n in range(SEASONS_A_PAGE))
    yield draw(SeasonsPage(1_000_000, listed, more=True), NOW, offer_role=True)
    yield draw(SeasonsPage(0, (), more=False), NOW)


@worst(seasons.season_announcement)
def season_announcements(draw, w, crowd):
    tied = (Occupant(crowd.name, ID - number, None) for number in range(100))
    champions = tuple(Champion(it, who, MANY, False) for who in tied for it in boards.Board)
    yield draw(Season("2026-09", champions), b"jpeg")


@worst(seasons.season_board)
def season_boards(draw, w, crowd):
    def in_a_season(standing, _posted_at):
        return draw("2026-09", standing, 1_000_000)

    return leaderboards(in_a_season, w, crowd)


@worst(stats.stats_screen)
def stats_screens(draw, w, crowd):
    ratings = (10_000,) * 1000
    computers = tuple(records.Record(level, MANY, MANY) for level in ("easy", "normal", "hard"))
    duel = records.HeadToHead(MANY, MANY, MANY)
    record = records.Stats(crowd.name, True, *[MANY] * 9, True, ratings, computers, duel)
    games = (records.SetupRecord(write_setup(Setup(it)), MANY, MANY) for it in PRESETS.values())
    record = replace(record, by_setup=tuple(games))
    return (draw(ID, record, chart) for chart in (None, b"png"))


@worst(history.match_list)
def match_lists(draw, w, crowd):
    for winners, whose in ((0, ID), (3, ID), (13, history.EVERYONE), (SEATS, ID - 1)):
        listed = tuple(crowd.match(winners, id=ID - n) for n in range(stored.PAGE_SIZE))
        page = stored.Page(1_000_000, listed, more=True)
        yield draw(page, whose, ID - 1)
    yield draw(stored.Page(0, (), more=False), ID, 1)


@worst(history.match_screen)
def matches(draw, w, crowd):
    sheet = dict.fromkeys(range(1, DEALS + 1), crowd.deal_scores(3))
    for deals in (sheet, {}):
        yield draw(crowd.match(SEATS, ended_early=True), deals, history.Listing(ID, 1_000_000), 20)


@worst(replay.replay_screen)
def replays(draw, w, crowd):
    for held, outcome in itertools.product((SPREAD, ONE_HOLDS_ALL), (None, extremes.outcome(16))):
        before = position(((), (), *held[2:]))  # So that two seats have just got all they hold.
        after = position(held, threat=Debt(60), outcome=outcome)
        moment = replay.Moment(
            stored_deal(crowd), MOST_MOVES - 1, MOST_MOVES, before, after, extremes.longest_turn(2)
        )
        yield draw(moment, history.Listing(ID, 1_000_000), reviewable=True)


@worst(replay.record_file, names=False)
def record_files(draw, w, crowd):
    yield draw(stored_deal(crowd))
