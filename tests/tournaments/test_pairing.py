"""Pairing and standings, for every size of field."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from bot.tournaments import pairing, schedule, steps
from bot.tournaments.standings import going_on, points, standings
from bot.tournaments.state import Finish, Format, Game, Round
from tests.tournaments.nights import new_id, next_round, played, settled, started


def drawn(round_):
    return [*round_.byes, *(player for game in round_.games for player in game.players)]


def check_round(round_, players, seats):
    sizes = [len(game.players) for game in round_.games]
    assert sorted(drawn(round_)) == sorted(players)
    assert max(sizes) - min(sizes) <= 1
    assert 2 <= min(sizes) <= max(sizes) <= seats


def check_end(tournament):
    byes = [player for round_ in tournament.rounds for player in round_.byes]
    assert len(byes) == len(set(byes))
    assert [it.place for it in tournament.entrants].count(1) == 1


def repeats(rounds):
    games = (game for round_ in rounds for game in round_.games)
    met = Counter(pair for game in games for pair in combinations(sorted(game.players), 2))
    return sum(count * (count - 1) // 2 for count in met.values())


def seats_to_try(players):
    """Small fields have the odd cases. Large ones take the table sizes in turn, to stay quick."""
    return range(2, 7) if players <= 40 else [2 + players % 5]


# Beyond 40: the sizes around each power of two, and one in eleven of the rest.
FIELDS = sorted({*range(4, 41), *range(41, 257, 11), 63, 64, 65, 127, 128, 129, 255, 256})


def test_a_knockout_of_any_size_comes_down_to_one_final_table_and_one_champion():
    for players in FIELDS:
        for seats in seats_to_try(players):
            first = started(players, seats=seats, format=Format.KNOCKOUT)
            night = played(first, random.Random(players))

            still_in = range(players)
            for round_ in night.rounds:
                check_round(round_, still_in, seats)
                still_in = going_on(round_)
            check_end(night)
            (final,) = night.rounds[-1].games
            winner = final.players[final.finishes.index(Finish(1))]
            assert night.champion == night.entrants[winner]
            assert len(night.rounds) == schedule.round_count(first)


def test_a_swiss_of_any_size_seats_everyone_once_a_round_and_has_one_champion():
    for players in FIELDS:
        for seats in seats_to_try(players):
            first = started(players, seats=seats, swiss_rounds=3 if players <= 40 else 2)
            night = played(first, random.Random(players))

            for round_ in night.rounds:
                check_round(round_, range(players), seats)
            check_end(night)
            assert len(night.rounds) == first.swiss_rounds
            assert players < 2 * seats**2 or repeats(night.rounds) == 0


@pytest.mark.parametrize(
    ("players", "seats", "rounds"),
    [(8, 2, 7), (7, 2, 7), (6, 2, 5), (12, 2, 11), (9, 3, 4), (16, 4, 5)],
)
def test_where_everyone_can_meet_new_opponents_they_do(players, seats, rounds):
    for seed in range(200 if players == 8 else 10):
        night = played(started(players, seats=seats, swiss_rounds=rounds), random.Random(seed))

        assert repeats(night.rounds) == 0
        check_end(night)


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_pairings([it for it in players[1:] if it != other]):
            yield [Game(0, (players[0], other)), *rest]


def test_pairs_repeat_no_more_meetings_than_they_must():
    for seed in range(10):
        rounds = played(started(6, seats=2, swiss_rounds=7), random.Random(seed)).rounds
        for count in range(1, 7):
            ways = (Round(tuple(games)) for games in all_pairings(range(6)))
            fewest = min(repeats([*rounds[:count], way]) for way in ways)
            assert repeats(rounds[: count + 1]) == fewest


@pytest.mark.parametrize(
    ("scores", "tables"), [((3, 3, 0, 0), ((0, 1), (2, 3))), ((3, 0, 0, 3), ((0, 3), (1, 2)))]
)
def test_equal_points_meet_wherever_they_are_ranked(scores, tables):
    met = Counter([(0, 2), (2, 0)])
    assert pairing.swiss(range(4), 2, dict(enumerate(scores)), met, [], 0).tables == tables


def test_winners_meet_winners():
    night = next_round(settled(started(64), random.Random(1)))

    scored = {line.player: line.points for line in standings(night)}
    assert [len({scored[it] for it in game.players}) for game in night.rounds[1].games] == [1] * 16


def test_once_everyone_has_had_a_bye_three_share_a_table():
    night = played(started(5, seats=2, swiss_rounds=6), random.Random(1))

    assert sorted(player for it in night.rounds for player in it.byes) == [0, 1, 2, 3, 4]
    assert sorted(len(game.players) for game in night.rounds[5].games) == [2, 3]


def test_a_knockout_is_seeded_by_rating_and_the_best_get_the_byes():
    signed_up = replace(started(6, seats=2, format=Format.KNOCKOUT), rounds=())
    night = steps.start(signed_up, 0, {user: 1000 + user for user in range(1, 7)}, new_id)

    (first,) = night.rounds
    ids = [it.user_id for it in night.entrants]
    assert [ids[it] for it in first.byes] == [6, 5]
    assert [[ids[it] for it in game.players] for game in first.games] == [[4, 1], [3, 2]]


def test_a_no_show_whose_stand_in_won_scores_nothing_and_does_not_go_on():
    game = Game(1, (0, 1, 2, 3), None, (Finish(1, came=False), Finish(2), Finish(3), Finish(4)))

    assert [points(game, finish) for finish in game.finishes] == [0, 3, 2, 2]
    assert going_on(Round((game,), byes=(4,))) == [4, 1, 2]


def test_if_nobody_comes_there_is_no_champion():
    night = played(started(8), random.Random(1), absent=range(8))

    assert night.champion is None


def test_ties_go_to_opponents_beaten_then_to_their_points_then_to_the_seed():
    def ranked(players, *rounds):
        """Each table is given in the order in which it finished."""
        games = [
            [Game(0, it, None, tuple(map(Finish, range(1, len(it) + 1)))) for it in tables]
            for tables in rounds
        ]
        night = replace(started(players), rounds=tuple(Round(tuple(it)) for it in games))
        return [line.player for line in standings(night)]

    assert ranked(4, [(3, 2, 1, 0)]) == [3, 2, 1, 0]
    # 1 and 2 have each won once, but only 2 has met the leader.
    by_opponents = ranked(6, [(5, 2), (1, 0), (4, 3)], [(5, 4), (2, 0), (3, 1)])
    assert by_opponents.index(2) < by_opponents.index(1)
    assert ranked(4, [(3, 2), (1, 0)]) == [1, 3, 0, 2]
