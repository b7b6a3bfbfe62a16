"""Points, tie-breaks and who is still in, all worked out from the rounds' results."""

from collections import defaultdict
from dataclasses import dataclass
from typing import assert_never

from bot.tournaments.state import Finish, Format, Game, Round, Tournament

# A table's points average 2 at any size, so that a smaller table is no advantage.
FIRST, BETWEEN, LAST, ABSENT = 3, 2, 1, 0
BYE = FIRST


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


def going_on(round_: Round) -> list[int]:
    """Return who survives a knockout's round: as many from each table, and no no-show.

    Those whose table is still playing are counted in.
    """
    each = round_.going_on_from_each
    survivors = [*round_.byes]
    for game in round_.games:
        ranked = sorted((_result(it), player) for player, it in _finishes(game) if it.came)
        survivors += [player for _, player in ranked[:each]] if game.finishes else game.players
    return survivors


def playing_on(tournament: Tournament) -> set[int]:
    """Return who has neither withdrawn nor been knocked out."""
    if tournament.format is Format.KNOCKOUT and tournament.rounds:
        return set(tournament.entered) & set(going_on(tournament.rounds[-1]))
    return set(tournament.entered)


def standings(tournament: Tournament) -> list[Standing]:
    """Rank everyone who is entered or has been drawn, the best first."""
    scored: defaultdict[int, int] = defaultdict(int)
    reached: defaultdict[int, int] = defaultdict(int)
    played: defaultdict[int, list[tuple[Game, Finish]]] = defaultdict(list)
    for number, round_ in enumerate(tournament.rounds, 1):
        for player in round_.byes:
            scored[player] += BYE
            reached[player] = number
        for game in round_.games:
            reached.update(dict.fromkeys(game.players, number))
            for player, finish in _finishes(game):
                scored[player] += points(game, finish)
                played[player].append((game, finish))

    entered, still_in = set(tournament.entered), playing_on(tournament)

    def merit(it: Standing) -> tuple[float, ...]:
        games = played[it.player]
        match tournament.format:
            case Format.SWISS:
                met = [other for game, _ in games for other in game.players if other != it.player]
                beaten = sum(_beaten(game, finish) for game, finish in games)
                strength, count = sum(scored[other] for other in met), len(met) or 1
                return it.points, beaten / count, strength / count
            case Format.KNOCKOUT:
                if it.playing_on or not games:
                    return it.reached, it.playing_on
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
    # The sort is stable, so the last tie-break is the seed.
    return sorted(
        lines, key=lambda it: (not it.no_show, it.player in entered, merit(it)), reverse=True
    )


def _finishes(game: Game) -> list[tuple[int, Finish]]:
    return [*zip(game.players, game.finishes, strict=False)]


def _result(finish: Finish) -> tuple[bool, int]:
    """Lower is better. All no-shows are equal, whatever their stand-ins did."""
    return (False, finish.place) if finish.came else (True, 0)


def _beaten(game: Game, finish: Finish) -> int:
    return sum(_result(finish) < _result(other) for other in game.finishes)
