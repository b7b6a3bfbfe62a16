"""Random nights with withdrawals, no-shows, cancellations and no threads."""

import random
import re
from collections import Counter

import pytest

from bot.tournaments import steps
from bot.tournaments.refusals import TournamentRefused
from bot.tournaments.standings import going_on, playing_on, standings
from bot.tournaments.state import Finish, Format, Status
from tests.tournaments.nights import next_round, started

HANDS = ["7H 7S", "7D 7C"] * 2  # Each plays a card, and the first seat then goes out.


async def play_at_random(club, night, chance, absent):
    """Return who made a move, and at which table."""
    moved = set()
    for _ in range(200):
        if "opens a new tournament" in night.post.text:
            return moved
        if (luck := chance.random()) < 0.03:
            await night.cancel()
        elif luck < 0.25:
            leaver = chance.choice(night.players)
            if "Withdraw" in (asked := await night.tap(leaver, "Withdraw")).labels:
                await night.confirm(leaver, asked, "Withdraw")
                absent.add(leaver)
        else:
            for place in (club.channel, *night.threads.values()):
                moved |= await take_turns(club, night, place, absent)
            await club.wait(40)
    raise AssertionError("the tournament did not end")


async def take_turns(club, night, place, absent):
    moved, tables = set(), club.bot.services.tables
    while (table := tables.peek(tables.id_in(place.id))) and table.to_move is not None:
        mover = next(
            (it for it in night.players if it.id == table.seats[table.to_move].user_id), None
        )
        if mover is None or mover in absent or not table.seats[table.to_move].present:
            break
        mover.channel = place
        await mover.tap("My hand", next(it for it in club.public(place) if it.is_table()))
        await mover.move()
        moved.add((mover.name, table.id))
    return moved


@pytest.mark.parametrize("seed", range(6))
async def test_the_champion_played_and_each_tables_result_agrees_with_the_standings(
    club, night, seed
):
    chance, swiss = random.Random(seed), seed % 2
    if seed % 3 == 0:
        club.channel = night.organiser.channel = night.channel_without(create_public_threads=False)
    options = {"rounds": 2} if swiss else {"format": "knockout"}
    players = await night.open(chance.choice((4, 6)) if swiss else 4, seats=2, **options)
    night.rig(HANDS)
    await night.tap(night.organiser, "Start now")
    absent = {it for it in players if chance.random() < 0.25}
    moved = await play_at_random(club, night, chance, absent)

    places = (club.channel, *night.threads.values())
    said = "\n".join(it.text for place in places for it in club.public(place) if it != night.post)
    post, played = night.post.text, Counter(name for name, _ in moved)
    champions = re.findall(r"\*\*(\w+)\*\* is the champion", post)
    assert all(played[it] for it in champions)
    assert ("🥇" in post) == bool(champions)
    if swiss:
        scored = Counter()
        for line in re.findall(r"Tournament points:.*", said):
            scored.update({name: int(n) for name, n in re.findall(r"(\w+) \+(\d)", line)})
        listed = {name: int(n) for name, n in re.findall(r"(\w+) · (\d) pt", post)}
        # What no table gave came from byes and walkovers, which only a withdrawal causes.
        extra = [points - scored[name] for name, points in listed.items()]
        assert len(listed) == len(players)
        assert {*extra} <= ({0, 3, 6} if "withdrawn" in post else {0})
        assert all(listed[it] == max(listed[name] for name in played) for it in champions)
    else:
        advanced = re.findall(r"\*\*(\w+)\*\* advances", said)
        assert {*champions} <= {*advanced} or "withdrawn" in post
        assert all(f"{it} · out in round 1" not in post for it in advanced)
        assert {*re.findall(r"\*\*(\w+)\*\* wins the final", said)} <= {*champions}


@pytest.mark.parametrize("format_", Format)
def test_in_any_field_a_champion_has_earned_it_and_leaving_moves_no_place(format_):
    crowned = 0
    for seed in range(400):
        chance, played = random.Random(seed), Counter()
        players, seats = chance.randint(4, 12), chance.randint(2, 4)
        night = started(players, seats=seats, format=format_)
        while not night.end:
            for game in night.unfinished.values():
                night = someone_may_leave(night, chance)
                if (after := steps.walk_over(night, 0, game)) is night:
                    finishes = random_finishes(chance, len(game.players))
                    played.update(
                        it for it, at in zip(game.players, finishes, strict=True) if at.played
                    )
                    after = steps.settle(
                        steps.place_game(night, 0, game, 5), 0, game.table_id, finishes
                    )
                night = after
            if not night.end:
                night = someone_may_leave(night, chance)
                night = steps.finish(night, 0) if steps.is_decided(night) else next_round(night)

        if night.champion:
            crowned += 1
            champion, ranked = night.number_of(night.champion.user_id), standings(night)
            assert played[champion]
            assert ranked[0].player == champion
            assert night.champion.status is not Status.REMOVED
            if format_ is Format.SWISS:
                assert ranked[0].points == max(it.points for it in ranked if not it.no_show)
            else:
                assert all(champion in going_on(round_) for round_ in night.rounds)
    assert 100 < crowned < 400


def random_finishes(chance, seats):
    kinds = [(True, True), (True, False), (False, False)]  # Whether they came, and played.
    drawn = [(chance.choices(kinds, (4, 1, 2))[0], chance.randint(1, 3)) for _ in range(seats)]
    return [Finish(1 + sum(other > it for other in drawn), *it[0]) for it in drawn]


def someone_may_leave(night, chance):
    if chance.random() > 0.3 or not playing_on(night):
        return night
    leave = chance.choice((steps.withdraw, steps.withdraw, steps.remove))
    try:
        after = leave(night, 0, 1 + chance.choice(sorted(playing_on(night))))
    except TournamentRefused:
        return night
    if night.format is Format.SWISS:
        assert [it.player for it in standings(after)] == [it.player for it in standings(night)]
    return after
