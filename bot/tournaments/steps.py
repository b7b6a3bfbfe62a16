"""Every change to a tournament, as a pure function from it and the time to its next state."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import assert_never

from bot.tables.state.table import LONG_BREAK, RETURN_WITHIN
from bot.tournaments import pairing, schedule, series
from bot.tournaments.refusals import TournamentRefused, Why
from bot.tournaments.standings import (
    going_on,
    has_earned_the_title,
    is_last_round,
    playing_on,
    standings,
)
from bot.tournaments.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    End,
    Entrant,
    Finish,
    Format,
    Game,
    News,
    Round,
    Status,
    Tournament,
)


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
    tournament.check_not_over()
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
    """Before the start a person is struck off. After it, they keep what they have earned."""
    tournament.check_not_over()
    number = tournament.number_of(user_id)
    if number is None or not tournament.entrants[number].entered:
        raise TournamentRefused(Why.NOT_ENTERED)
    if tournament.rounds and not _is_in_the_draw(tournament, number):
        raise TournamentRefused(Why.KNOCKED_OUT)
    if tournament.rounds and is_last_round(tournament) and not tournament.game_of(number):
        raise TournamentRefused(Why.NOTHING_LEFT)
    if tournament.rounds:
        return _with_status(tournament, number, Status.WITHDRAWN)
    others = tournament.entrants[:number] + tournament.entrants[number + 1 :]
    return replace(tournament, entrants=others)


def come_back(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """Whoever withdrew, and then took their seat back, is in again."""
    number = tournament.number_of(user_id)
    if number is None or tournament.entrants[number].status is not Status.WITHDRAWN:
        return tournament
    return _with_status(tournament, number, Status.ENTERED)


def remove(tournament: Tournament, now: float, user_id: int) -> Tournament:
    tournament.check_not_over()
    number = tournament.number_of(user_id)
    if number is None or tournament.entrants[number].status is Status.REMOVED:
        raise TournamentRefused(Why.NO_SUCH_PLAYER)
    return _with_status(tournament, number, Status.REMOVED)


def forget(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """Their games stay, since other people's points rest on them."""
    if (number := tournament.number_of(user_id)) is None:
        return tournament
    return tournament.with_entrant(
        number, replace(tournament.entrants[number], name="", user_id=None)
    )


def edit(
    tournament: Tournament, now: float, edited: Callable[[Tournament], Tournament]
) -> Tournament:
    """Change its name at any time, and how it is played until it starts."""
    tournament.check_not_over()
    after = edited(tournament)
    if replace(after, name=tournament.name) != tournament:
        _check_not_started(tournament)
    return after


def set_start(
    tournament: Tournament, now: float, at: float | None, zone: str | None = None
) -> Tournament:
    """With no time, it waits for an organiser. The later nights of a series move with it."""
    _check_not_started(tournament)
    zone = zone or tournament.zone
    if (at, zone) != (tournament.starts_at, tournament.zone):
        tournament = series.counted_from(replace(tournament, zone=zone), at)
    if at == tournament.starts_at:
        return tournament
    moved = replace(tournament, starts_at=at, since=now, reminded=False, held_up=False)
    return invite(moved.telling(News.MOVED))


def invite(tournament: Tournament) -> Tournament:
    """Tell the server's list of the sign-up, once."""
    if tournament.invited:
        return tournament
    return replace(tournament, invited=True).telling(News.OPEN)


def remind(tournament: Tournament, now: float) -> Tournament:
    return replace(tournament, reminded=True).telling(News.REMINDER)


def hold_up(tournament: Tournament, now: float) -> Tournament:
    """Say what the start, or a round, is waiting for."""
    news = News.NO_ROOM if tournament.rounds else News.TOO_FEW
    return replace(tournament, held_up=True, since=now).telling(news)


def pause(tournament: Tournament, now: float) -> Tournament:
    """Hold back the next round. A round in play keeps its time limit."""
    tournament.check_not_over()
    if not tournament.rounds:
        raise TournamentRefused(Why.NOT_STARTED)
    if tournament.paused:
        raise TournamentRefused(Why.PAUSED)
    if is_last_round(tournament):
        raise TournamentRefused(Why.LAST_ROUND)
    # Those who have not yet been given their time to come back may still be far away.
    returning = tournament.resumes_at and now < tournament.resumes_at
    at = tournament.paused_at if returning else now
    return replace(tournament, paused=True, paused_at=at, resumes_at=None).telling(News.PAUSED)


def resume(tournament: Tournament, now: float) -> Tournament:
    """After a long pause, people get time to come back."""
    tournament.check_not_over()
    if not tournament.paused:
        raise TournamentRefused(Why.NOT_PAUSED)
    at = now + RETURN_WITHIN if now - tournament.paused_at >= LONG_BREAK else None
    since = tournament.since if tournament.unfinished else now
    return replace(tournament, paused=False, resumes_at=at, since=since).telling(News.RESUMED)


def stop(tournament: Tournament, now: float, end: End) -> Tournament:
    tournament.check_not_over()
    return replace(tournament, end=end, since=now)


def close(tournament: Tournament, now: float) -> Tournament:
    """Note that its message shows the end, which people can now be told of."""
    closed = replace(tournament, closed=True).telling(News.ENDED)
    return closed.telling(News.ROLE) if tournament.champion else closed


def told(tournament: Tournament, now: float, number: int, message_ids: Sequence[int]) -> Tournament:
    """`number` is that of the news, so that a write that is tried again drops no other."""
    if number != tournament.told:
        return tournament
    ids = () if tournament.news[0] is News.ENDED else (*tournament.news_ids, *message_ids)
    return replace(tournament, news=tournament.news[1:], told=tournament.told + 1, news_ids=ids)


def check_can_start(tournament: Tournament) -> None:
    _check_not_started(tournament)
    if len(tournament.entered) < FEWEST_PLAYERS:
        raise TournamentRefused(Why.TOO_FEW)


def start(
    tournament: Tournament, now: float, ratings: Mapping[int, int], new_id: Callable[[], int]
) -> Tournament:
    """Seed by rating, and equal ratings by who signed up first. Then pair the first round."""
    check_can_start(tournament)
    seeded = sorted(tournament.entrants, key=lambda it: -ratings.get(it.user_id or 0, 0))
    rounds = schedule.round_count(tournament) if tournament.format is Format.SWISS else None
    unset = tournament.swiss_rounds is None
    tournament = replace(
        tournament, entrants=tuple(seeded), swiss_rounds=rounds, rounds_were_set=unset
    )
    if tournament.series and not tournament.series.slot:
        tournament = series.counted_from(tournament, now)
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
                (tournament.swiss_rounds or 0) - len(tournament.rounds) - 1,
            )
        case _:
            assert_never(tournament.format)


def begin_round(
    tournament: Tournament, now: float, paired: pairing.Pairing, new_id: Callable[[], int]
) -> Tournament:
    games = tuple(Game(new_id(), players) for players in paired.tables)
    rounds = (*tournament.rounds, Round(games, paired.byes))
    return replace(tournament, rounds=rounds, since=now, held_up=False, resumes_at=None)


def place_game(tournament: Tournament, now: float, game: Game, channel_id: int) -> Tournament:
    """Note where a table is about to open. The round's time limit starts again from now."""
    if game not in tournament.unfinished.values():
        return tournament
    placed = tournament.with_game(replace(game, channel_id=channel_id))
    return replace(placed, since=now, held_up=False)


def walk_over(tournament: Tournament, now: float, game: Game) -> Tournament:
    """Settle a game without a table if fewer than two of its players are left."""
    entered = [tournament.entrants[player].entered for player in game.players]
    if sum(entered) > 1 or game not in tournament.unfinished.values():
        return tournament
    finishes = [Finish(1 if it else 2, came=it, played=False) for it in entered]
    return settle(
        tournament.with_game(replace(game, channel_id=None)), now, game.table_id, finishes
    )


def settle(
    tournament: Tournament, now: float, table_id: int, finishes: Sequence[Finish]
) -> Tournament:
    """Note a table's result, once. With no finishes the match got none, and is a draw."""
    game = next((it for it in tournament.unfinished.values() if it.table_id == table_id), None)
    if game is None or tournament.end:
        return tournament
    finishes = finishes or [Finish(1, played=False)] * len(game.players)
    tournament = tournament.with_game(replace(game, finishes=tuple(finishes)))
    if tournament.unfinished:
        return tournament
    return finish(tournament, now) if is_decided(tournament) else replace(tournament, since=now)


def posted(tournament: Tournament, now: float, message_id: int, stage: int) -> Tournament:
    postings = tournament.postings + 1
    return replace(tournament, message_id=message_id, postings=postings, posted_for=stage)


def is_decided(tournament: Tournament) -> bool:
    """Whether, once the current round is over, there is no other to play."""
    return is_last_round(tournament) or len(playing_on(tournament)) < 2


def finish(tournament: Tournament, now: float) -> Tournament:
    """Give places to those who came, or to nobody if there is no champion."""
    tournament.check_not_over()
    ranked = standings(tournament)
    places = {line.player: place for place, line in enumerate(ranked, 1) if not line.no_show}
    if not has_earned_the_title(tournament, ranked[0]):
        places = {}
    entrants = tuple(replace(it, place=places.get(n)) for n, it in enumerate(tournament.entrants))
    return replace(tournament, entrants=entrants, end=End.FINISHED, since=now)


def _is_in_the_draw(tournament: Tournament, number: int | None) -> bool:
    """Whether an entrant would play on, had they not withdrawn."""
    if tournament.format is Format.SWISS:
        return number is not None
    return number in going_on(tournament.rounds[-1])


def _with_status(tournament: Tournament, number: int, status: Status) -> Tournament:
    return tournament.with_entrant(number, replace(tournament.entrants[number], status=status))


def _check_not_started(tournament: Tournament) -> None:
    tournament.check_not_over()
    if tournament.rounds:
        raise TournamentRefused(Why.STARTED)
