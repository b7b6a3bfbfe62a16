"""Boards, history and replays at their largest stay within Discord's limits."""

from dataclasses import replace

import pytest
from simcord.components import walk_components

from bot.engine.cards import Card, Suit
from bot.engine.presets import Preset
from bot.engine.records import Record, write_record
from bot.engine.rules import PRESETS
from bot.scoring.results import Attendance, DealScore, Occupant
from bot.screens.kit.components import Emoji
from bot.screens.kit.words import Words
from bot.screens.scores.history import Listing, match_list, match_screen
from bot.screens.scores.leaderboard import Standing, leaderboard
from bot.screens.scores.replay import Moment, replay_screen
from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tables.state.snapshots import write_setup
from storage.scores import boards, history

ID = 2**63 - 1
BACK = Listing(ID, 999_999)
W = Words(emojis={it: Emoji("queen_of_diamonds", ID) for it in (*Card, *Suit)})
NAMES = pytest.mark.parametrize(
    "name", ["*" * 32, "🂡" * 32, "א" + "@" * 31], ids=["markup", "wide", "rtl"]
)
PARTY = replace(PRESETS[Preset.PARTY], jokers=True)


def within_limits(screen):
    parts = [*walk_components([*screen.components])]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert screen.fits
    assert len(parts) <= 40
    assert len(set(ids)) == len(ids)
    assert max(map(len, ids)) <= 100
    assert all(1 <= len(part["options"]) <= 25 for part in parts if "options" in part)
    return parts


def options(parts):
    return [it["value"] for part in parts for it in part.get("options", ())]


def scores(name, seats=16):
    return tuple(DealScore(Occupant(name, ID, None), 999, True, 999, True) for _ in range(seats))


def finished(name, record):
    seats = scores(name, len(record.hands))
    return history.Deal(ID, 1, "0" * 16, write_record(record), True, seats, ())


@NAMES
def test_a_replay_of_16_seats_with_146_cards_in_one_hand_fits(name):
    cards = PARTY.cards(16)
    starter = Card("5C")
    rest = [*cards]
    rest.remove(starter)
    hands = (tuple(rest[:146]), *((card,) for card in rest[146:]))
    assert len(hands) == 16
    record = Record(PARTY, 15, hands, (starter,), (), ())
    within_limits(replay_screen(W, Moment.of(finished(name, record), 0), BACK))


def test_a_long_hand_can_be_jumped_through_from_end_to_end():
    rules = replace(PRESETS[Preset.CLASSIC], draws="until")
    hands = ((Card("2H"),), (Card("3H"),))
    record = Record(rules, 1, hands, (Card("5C"), *[Card("9D")] * 130), (), ("draw",) * 121)
    stops = options(within_limits(replay_screen(W, Moment.of(finished("A", record), 60), BACK)))
    assert (stops[:2], stops[-1]) == (["0", "6"], "121")


@NAMES
def test_every_hand_of_a_long_match_of_16_can_be_chosen(name):
    results = tuple(
        history.Result(Occupant(name, ID, None), 1000, seat + 1, seat < 8, Attendance.LEFT, 999, -9)
        for seat in range(16)
    )
    match = history.Match(ID, write_setup(DEFAULT_SETUP), ID, 0, False, False, 60, results)
    sheet = dict.fromkeys(range(1, 61), scores(name))
    pages = [within_limits(match_screen(W, match, sheet, BACK, page)) for page in range(3)]
    assert [int(value) for parts in pages for value in options(parts)] == [*sheet]
    matches = tuple(replace(match, id=ID - number) for number in range(history.PAGE_SIZE))
    within_limits(match_list(W, history.Page(999_999, matches, True), ID, 1))


@NAMES
def test_a_full_page_of_any_board_fits(name):
    levels = (("hard", 10**6), ("normal", 10**6), ("easy", 10**6))
    line = boards.Line(100_000, ID, name, True, *[10**6] * 8, levels)
    page = boards.Page(9999, (line,) * boards.PAGE_SIZE, True)
    for board in boards.Board:
        own = replace(line, user_id=1)
        within_limits(leaderboard(W, Standing(board, boards.Period.MONTH, page, own)))
