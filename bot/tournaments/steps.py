"""Every change to a tournament, as a pure function from it and the time to its next state."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import permutations
from typing import assert_never

from bot.tables.refusals import AddOnRefused
from bot.tournaments import pairing, schedule
from bot.tournaments.standings import going_on, playing_on, standings
from bot.tournaments.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    End,
    Entrant,
    Finish,
    Format,
    Game,
    Round,
    Status,
    Tournament,
)


class Why(Enum):
    NO_TOURNAMENT = auto()
    CHANNEL_BUSY = auto()
    TOO_MANY = auto()
    OVER = auto()
    FULL = auto()
    TOO_FEW = auto()
    TOO_LATE = auto()
    REMOVED = auto()
    NOT_ENTERED = auto()
    KNOCKED_OUT = auto()
    NO_SUCH_PLAYER = auto()
    NOT_STARTED = auto()
    STARTED = auto()


class TournamentRefused(AddOnRefused):
    pass


def takes_entries(tournament: Tournament) -> bool:
    """A Swiss tournament takes latecomers for as long as it has a round left to pair."""
    swiss = tournament.format is Format.SWISS
    return not tournament.rounds or (swiss and not is_last_round(tournament))


def may_sign_up(tournament: Tournament, user_id: int) -> bool:
    try:
        return sign_up(tournament, 0, user_id, "") is not tournament
    except TournamentRefused:
        return False


def sign_up(tournament: Tournament, now: float, user_id: int, name: str) -> Tournament:
    _check_not_over(tournament)
    number = tournament.number_of(user_id)
    if number is not None and tournament.entrants[number].status is Status.REMOVED:
        raise TournamentRefused(Why.REMOVED)
    if number in tournament.entered:
        return tournament
    if not takes_entries(tournament) and not _is_in_the_draw(tournament, number):
        raise TournamentRefused(Why.TOO_LATE)
    if len(tournament.entered) >= MOST_PLAYERS:
        raise TournamentRefused(Why.FULL)
    number = len(tournament.entrants) if number is None else number
    return tournament.with_entrant(number, Entrant(name, user_id))


def withdraw(tournament: Tournament, now: float, user_id: int) -> Tournament:
    _check_not_over(tournament)
    number = tournament.number_of(user_id)
    if number is None or not tournament.entrants[number].entered:
        raise TournamentRefused(Why.NOT_ENTERED)
    if tournament.rounds and not _is_in_the_draw(tournament, number):
        raise TournamentRefused(Why.KNOCKED_OUT)
    if tournament.rounds:
        return _with_status(tournament, number, Status.WITHDRAWN)
    return replace(
        tournament, entrants=tournament.entrants[:number] + tournament.entrants[number + 1 :]
    )


def remove(tournament: Tournament, now: float, user_id: int) -> Tournament:
    _check_not_over(tournament)
    if (number := tournament.number_of(user_id)) is None:
        raise TournamentRefused(Why.NO_SUCH_PLAYER)
    return _with_status(tournament, number, Status.REMOVED)


def forget(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """Their games stay, since other people's points rest on them."""
    if (number := tournament.number_of(user_id)) is None:
        return tournament
    return tournament.with_entrant(
        number, replace(tournament.entrants[number], name="", user_id=None)
    )


def pause(tournament: Tournament, now: float, paused: bool) -> Tournament:
    """Hold back the next round, or let it come. A round in play keeps its time limit."""
    _check_not_over(tournament)
    if not tournament.rounds:
        raise TournamentRefused(Why.NOT_STARTED)
    return replace(tournament, paused=paused)


def stop(tournament: Tournament, now: float, end: End) -> Tournament:
    _check_not_over(tournament)
    return replace(tournament, end=end, since=now)


def start(
    tournament: Tournament, now: float, ratings: Mapping[int, int], new_id: Callable[[], int]
) -> Tournament:
    """Seed by rating, and equal ratings by who signed up first. Then pair the first round."""
    _check_not_over(tournament)
    if tournament.rounds:
        raise TournamentRefused(Why.STARTED)
    if len(tournament.entered) < FEWEST_PLAYERS:
        raise TournamentRefused(Why.TOO_FEW)
    seeded = sorted(tournament.entrants, key=lambda it: -ratings.get(it.user_id or 0, 0))
    rounds = schedule.round_count(tournament) if tournament.format is Format.SWISS else None
    tournament = replace(tournament, entrants=tuple(seeded), swiss_rounds=rounds)
    return begin_round(tournament, now, next_pairing(tournament), new_id)


def next_pairing(tournament: Tournament) -> pairing.Pairing:
    lines = [line for line in standings(tournament) if line.playing_on]
    had_bye = {player for round_ in tournament.rounds for player in round_.byes}
    match tournament.format:
        case Format.KNOCKOUT:
            return pairing.knockout(sorted(it.player for it in lines), tournament.seats, had_bye)
        case Format.SWISS:
            games = (game for round_ in tournament.rounds for game in round_.games)
            met = Counter(pair for game in games for pair in permutations(game.players, 2))
            # A bye is worth a win, so it goes to the lowest who has come.
            lowest_first = [it for it in reversed(lines) if not it.no_show]
            lowest_first += (it for it in reversed(lines) if it.no_show)
            return pairing.swiss(
                [it.player for it in lines],
                tournament.seats,
                {it.player: it.points for it in lines},
                met,
                [it.player for it in lowest_first if it.player not in had_bye],
            )
        case _:
            assert_never(tournament.format)


def begin_round(
    tournament: Tournament, now: float, paired: pairing.Pairing, new_id: Callable[[], int]
) -> Tournament:
    games = tuple(Game(new_id(), players) for players in paired.tables)
    return replace(tournament, rounds=(*tournament.rounds, Round(games, paired.byes)), since=now)


def place_game(tournament: Tournament, now: float, game: Game, channel_id: int) -> Tournament:
    """Note where a table is about to open. The round's time limit starts again from now."""
    if game not in tournament.unfinished.values():
        return tournament
    return replace(tournament.with_game(replace(game, channel_id=channel_id)), since=now)


def settle(
    tournament: Tournament, now: float, table_id: int, finishes: Sequence[Finish] = ()
) -> Tournament:
    """Note a table's result, once. With no finishes it could not be played, and is a draw."""
    game = next((it for it in tournament.unfinished.values() if it.table_id == table_id), None)
    if game is None or tournament.end:
        return tournament
    finishes = finishes or [Finish(1)] * len(game.players)
    tournament = tournament.with_game(replace(game, finishes=tuple(finishes)))
    if tournament.unfinished:
        return tournament
    return finish(tournament, now) if is_decided(tournament) else replace(tournament, since=now)


def posted(tournament: Tournament, now: float, message_id: int, stage: int) -> Tournament:
    postings = tournament.postings + 1
    return replace(tournament, message_id=message_id, postings=postings, posted_for=stage)


def is_last_round(tournament: Tournament) -> bool:
    if tournament.format is Format.SWISS:
        return len(tournament.rounds) == tournament.swiss_rounds
    return tournament.rounds[-1].is_one_table


def is_decided(tournament: Tournament) -> bool:
    """Whether, once the current round is over, there is no other to play."""
    return is_last_round(tournament) or len(playing_on(tournament)) < 2


def finish(tournament: Tournament, now: float) -> Tournament:
    """Give places to those who came and stayed. If nobody did, there is no champion."""
    _check_not_over(tournament)
    ranked = enumerate(standings(tournament), 1)
    places = {line.player: place for place, line in ranked if not line.no_show}
    entrants = tuple(
        replace(entrant, place=places.get(number)) if entrant.entered else entrant
        for number, entrant in enumerate(tournament.entrants)
    )
    return replace(tournament, entrants=entrants, end=End.FINISHED, since=now)


def _is_in_the_draw(tournament: Tournament, number: int | None) -> bool:
    """Whether an entrant would play on, had they not withdrawn."""
    if tournament.format is Format.SWISS:
        return number is not None
    return number in going_on(tournament.rounds[-1])


def _with_status(tournament: Tournament, number: int, status: Status) -> Tournament:
    return tournament.with_entrant(number, replace(tournament.entrants[number], status=status))


def _check_not_over(tournament: Tournament) -> None:
    if tournament.end:
        raise TournamentRefused(Why.OVER)
