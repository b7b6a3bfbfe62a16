"""A tournament that comes round: how it is set to, what follows a night, and who leads."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from bot.tournaments.repeats import Repeat, Slot
from bot.tournaments.standings import standings
from bot.tournaments.state import FEWEST_PLAYERS, End, Entrant, News, Series, Status, Tournament

MOST_EMPTY_NIGHTS = 3
_LEAST_NOTICE = 3600  # Of a night, if the one before ended late or the bot was down.


@dataclass(frozen=True, slots=True)
class Total:
    who: Entrant
    place: int  # Shared when tied.
    points: int
    titles: int
    nights: int


@dataclass(frozen=True, slots=True)
class SeriesTable:
    latest: Tournament
    nights: int  # That had a champion.
    totals: list[Total]


def set_repeat(tournament: Tournament, now: float, repeat: Repeat | None) -> Tournament:
    """With no `repeat`, this night is the last."""
    tournament.check_not_over()
    if repeat is tournament.repeat:
        return tournament
    series = replace(tournament.series or Series(tournament.id, None), repeat=repeat, slot=None)
    at = tournament.starts_at or (now if tournament.rounds else None)
    return counted_from(replace(tournament, series=series), at)


def counted_from(tournament: Tournament, at: float | None) -> Tournament:
    """Have later nights come at this time of the week or the month."""
    if not (tournament.series and at):
        return tournament
    slot = Slot(at // 60 * 60, tournament.zone or "UTC")
    series = replace(tournament.series, slot=slot, moved_from=tournament.series.slot)
    return replace(tournament, series=series)


def move_only_this_night(tournament: Tournament, now: float) -> Tournament:
    tournament.check_not_over()
    if not (series := tournament.series) or not series.moved_from:
        return tournament
    return replace(tournament, series=replace(series, slot=series.moved_from, moved_from=None))


def empty_nights(tournament: Tournament) -> int:
    """Return how many nights in a row nobody has played, up to and with one that has ended."""
    before = tournament.series.empty_nights if tournament.series else 0
    games = (game for round_ in tournament.rounds for game in round_.games)
    if any(finish.played for game in games for finish in game.finishes):
        return 0
    missed_by_the_bot = not tournament.rounds and len(tournament.entered) >= FEWEST_PLAYERS
    return before + (tournament.end not in (End.SKIPPED, End.CANCELLED) and not missed_by_the_bot)


def has_died_out(tournament: Tournament) -> bool:
    ended = bool(tournament.repeat and tournament.end)
    return ended and empty_nights(tournament) >= MOST_EMPTY_NIGHTS


def next_slot(tournament: Tournament, now: float) -> Slot | None:
    """Return the time of the night after this one, if there is to be one."""
    series = tournament.series
    if tournament.end is End.CANCELLED or has_died_out(tournament):
        return None
    if not (series and series.repeat and series.slot):
        return None
    return series.slot.next_after(series.repeat, now + _LEAST_NOTICE)


def next_night(ended: Tournament, now: float, new_id: int) -> Tournament | None:
    """Skipping invites nobody, so that skipping several nights pesters nobody."""
    series, slot = ended.series, next_slot(ended, now)
    if not (series and series.repeat and slot):
        return None
    return Tournament(
        id=new_id,
        community=ended.community,
        channel_id=ended.channel_id,
        organiser=ended.organiser,
        language=ended.language,
        name=ended.name,
        setup=ended.setup,
        format=ended.format,
        seats=ended.seats,
        swiss_rounds=None if ended.rounds_were_set else ended.swiss_rounds,
        starts_at=slot.time(series.repeat),
        zone=slot.zone,
        series=Series(series.id, series.repeat, slot, None, ended.id, empty_nights(ended)),
        since=now,
        invited=True,
        news=() if ended.end is End.SKIPPED else (News.OPEN_AGAIN, News.OPEN),
    )


def to_ask_again(ended: Tournament) -> list[int]:
    """Return the ids of those who came and stayed. A ping would give a hidden player away."""
    came = (ended.entrants[it.player] for it in standings(ended) if it.reached and not it.no_show)
    return [it.user_id for it in came if it.user_id and it.entered and not it.hidden]


def totals(nights: Sequence[Sequence[Entrant]], left_out: Container[int] = ()) -> list[Total]:
    """Add up the nights, given as those who placed in each, the oldest night first.

    A night scores a point, and one more for each player placed behind. Titles break ties.
    """
    people: dict[int, Entrant] = {}
    points, titles, played = Counter[int](), Counter[int](), Counter[int]()
    for placed in nights:
        for it in placed:
            listed = it.user_id not in left_out and it.status is not Status.REMOVED
            if it.user_id and it.place and listed:
                people[it.user_id] = it
                points[it.user_id] += len(placed) + 1 - it.place
                titles[it.user_id] += it.place == 1
                played[it.user_id] += 1
    ranked = sorted(people, key=lambda it: (-points[it], -titles[it]))
    places: dict[tuple[int, int], int] = {}
    return [
        Total(
            people[it],
            places.setdefault((points[it], titles[it]), place),
            points[it],
            titles[it],
            played[it],
        )
        for place, it in enumerate(ranked, 1)
    ]
