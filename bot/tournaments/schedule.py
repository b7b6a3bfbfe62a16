"""How long a tournament should take, and when it next does something by itself."""

from bot.tables import duration
from bot.tournaments.pairing import table_sizes
from bot.tournaments.state import FEWEST_PLAYERS, Format, Tournament

REMIND_BEFORE = 10 * 60
LATE_START = 3600  # How long after its time a tournament may still start.
LAPSES_AFTER = 30 * 24 * 3600  # Of waiting for `Start now`, or of being paused.
MEND_WITHIN = 30 * 60  # For the organiser to make room, once told that a table has none.
APART = 3600  # The least between the starts of two tournaments in a channel.
MOST_TURN_SECONDS = 120


def round_count(tournament: Tournament) -> int:
    """Return how many rounds there will be, if nobody else signs up or drops out."""
    players, seats = max(len(tournament.entered), FEWEST_PLAYERS), tournament.seats
    if tournament.format is Format.SWISS:
        # Enough that only one player can win every round.
        enough = next(rounds for rounds in range(3, 9) if seats**rounds >= players)
        return tournament.swiss_rounds or enough
    if seats == 2:
        return (players - 1).bit_length()
    rounds = 1
    while len(sizes := table_sizes(players, seats)) > 1:
        rounds, players = rounds + 1, len(sizes) * (max(sizes) // 2)
    return rounds


def night_seconds(tournament: Tournament) -> int:
    """A round lasts as long as its slowest table, and people take a while to find theirs."""
    return round_count(tournament) * (_match_seconds(tournament) * 3 // 2 + 2 * 60)


def round_limit(tournament: Tournament) -> int:
    """Return the seconds that a round may take, from when its last table was opened.

    It leaves room for a match that is long and slow, and for a no-show's two missed turns.
    """
    return 3 * _match_seconds(tournament) + 2 * tournament.setup.turn_seconds + 5 * 60


def reminds_at(tournament: Tournament) -> float | None:
    """At short notice the reminder comes half way, when there is somebody to remind."""
    if tournament.starts_at is None or tournament.reminded:
        return None
    return tournament.starts_at - min(REMIND_BEFORE, (tournament.starts_at - tournament.since) / 2)


def lapses_at(tournament: Tournament) -> float:
    if tournament.starts_at is None or tournament.rounds:
        return tournament.since + LAPSES_AFTER
    return tournament.starts_at + LATE_START


def clash(one: Tournament, other: Tournament, now: float) -> bool:
    """One that has begun, or waits for `Start now`, counts as starting now."""
    first, second = (now if it.rounds else max(it.starts_at or now, now) for it in (one, other))
    return one.channel_id == other.channel_id and abs(first - second) < APART


def gives_up_at(tournament: Tournament) -> float:
    """Return when a round that is held up for lack of room ends the tournament."""
    return tournament.since + MEND_WITHIN


def _match_seconds(tournament: Tournament) -> int:
    return round(duration.seconds(tournament.setup.rules, tournament.seats, 0))
