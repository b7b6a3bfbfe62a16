"""Points, tie-breaks, who is still in and who is champion, all worked out from the results."""

from collections import defaultdict
from dataclasses import dataclass
from typing import assert_never

from bot.tournaments.state import Finish, Format, Game, Round, Status, Tournament

# A table's points average 2 at any size, so that a smaller table is no advantage.
FIRST, BETWEEN, LAST, ABSENT = 3, 2, 1, 0


@dataclass(frozen=True, slots=True)
class Standing:
    player: int
    points: int
    reached: int  # The last round that they were drawn in.
    playing_on: bool
    no_show: bool  # They were seated, and never came.


def points(game: Game, finish: Finish) -> int:
    if not finish.came:
        return ABSENT
    others = [_result(it) for it in game.finishes]
    best, worst = min(others), max(others)
    return BETWEEN if best == worst else {best: FIRST, worst: LAST}.get(_result(finish), BETWEEN)


def advancing(round_: Round, game: Game) -> list[int]:
    """Return who survives at a knockout's table: as many as at any other, and no no-show."""
    ranked = sorted((_result(it), player) for player, it in _finishes(game) if it.came)
    return [player for _, player in ranked[: round_.going_on_from_each]]


def going_on(round_: Round) -> list[int]:
    """Return who survives a knockout's round. Those who are still playing are counted in."""
    each = (advancing(round_, game) if game.finishes else game.players for game in round_.games)
    return [*round_.byes, *(player for players in each for player in players)]


def is_last_round(tournament: Tournament) -> bool:
    if tournament.format is Format.SWISS:
        return len(tournament.rounds) == tournament.swiss_rounds
    return tournament.rounds[-1].is_one_table


def playing_on(tournament: Tournament) -> set[int]:
    """Return who has neither withdrawn nor been knocked out."""
    if tournament.format is Format.KNOCKOUT and tournament.rounds:
        return set(tournament.entered) & set(going_on(tournament.rounds[-1]))
    return set(tournament.entered)


def standings(tournament: Tournament) -> list[Standing]:
    """Rank everyone who is entered or has been drawn, the best first. Leaving costs no place."""
    scored: defaultdict[int, int] = defaultdict(int)
    reached: defaultdict[int, int] = defaultdict(int)
    played: defaultdict[int, list[tuple[Game, Finish]]] = defaultdict(list)
    for number, round_ in enumerate(tournament.rounds, 1):
        for player in round_.byes:
            scored[player] += FIRST
            reached[player] = number
        for game in round_.games:
            reached.update(dict.fromkeys(game.players, number))
            for player, finish in _finishes(game):
                scored[player] += points(game, finish)
                played[player].append((game, finish))

    entered, still_in = set(tournament.entered), playing_on(tournament)
    survived = {it: n for n, round_ in enumerate(tournament.rounds, 1) for it in going_on(round_)}

    def merit(it: Standing) -> tuple[float, ...]:
        games = played[it.player]
        match tournament.format:
            case Format.SWISS:
                met = [other for game, _ in games for other in game.players if other != it.player]
                beaten = sum(_beaten(game, finish) for game, finish in games)
                strength, count = sum(scored[other] for other in met), len(met) or 1
                return it.points, beaten / count, strength / count
            case Format.KNOCKOUT:
                if survived.get(it.player) == it.reached or not games:
                    return it.reached, True, it.playing_on
                _, last = games[-1]
                return it.reached, False, last.came, -last.place
            case _:
                assert_never(tournament.format)

    lines = [
        Standing(
            player,
            scored[player],
            reached[player],
            player in still_in,
            bool(played[player]) and not any(finish.came for _, finish in played[player]),
        )
        for player in sorted(entered | set(reached))
    ]
    # The sorts are stable, so the last tie-break is the seed. Places once given are final.
    lines.sort(key=lambda it: (not it.no_show, merit(it)), reverse=True)
    return sorted(lines, key=lambda it: tournament.entrants[it.player].place or len(lines) + 1)


def has_earned_the_title(tournament: Tournament, leader: Standing) -> bool:
    """Byes, walkovers and other people's absence make nobody champion by themselves."""
    if leader.no_show or tournament.entrants[leader.player].status is Status.REMOVED:
        return False
    if not (leader.playing_on or is_last_round(tournament)):
        return False  # It ended early, because the leader left too.
    dealt = [
        finish.played
        for round_ in tournament.rounds
        for game in round_.games
        for player, finish in _finishes(game)
        if player == leader.player and (game.channel_id or finish.played)
    ]
    if tournament.format is Format.SWISS:
        return any(dealt)
    return leader.player in going_on(tournament.rounds[-1]) and any(dealt[-1:])


def _finishes(game: Game) -> list[tuple[int, Finish]]:
    return [*zip(game.players, game.finishes, strict=False)]


def _result(finish: Finish) -> tuple[bool, int]:
    """Lower is better. All no-shows are equal, whatever their stand-ins did."""
    return (False, finish.place) if finish.came else (True, 0)


def _beaten(game: Game, finish: Finish) -> int:
    return sum(_result(finish) < _result(other) for other in game.finishes)
