"""Works out what a stored match adds to its players' achievements."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.scoring import plays
from bot.scoring.achievements import OwnMatch, Progress, advance, feats
from bot.scoring.history import Match
from bot.scoring.results import DealScore, MoveMade

Feats = frozenset[str]


@dataclass(frozen=True, slots=True)
class StoredDeal:
    number: int
    record: str
    made_for_people: tuple[MoveMade, ...]  # By the clock or a stand-in.
    scores: tuple[DealScore, ...]  # By seat.

    def of_person(self, seat: int) -> DealScore | None:
        """None if whoever has the seat now came later, perhaps in a computer's place."""
        sat = seat < len(self.scores) and not self.scores[seat].occupant.level
        return self.scores[seat] if sat else None


@dataclass(frozen=True, slots=True)
class Unawarded:
    match: Match
    deals: tuple[StoredDeal, ...]
    progress: Mapping[int, Mapping[str, Progress]]  # Before the match, by user id.


@dataclass(frozen=True, slots=True)
class Awarded:
    feats: Mapping[tuple[int, int], Feats]  # By deal and seat.
    progress: Mapping[int, Mapping[str, Progress]]  # What has changed, by user id.


def award(unawarded: Unawarded) -> Awarded:
    match, deals = unawarded.match, unawarded.deals
    seats = enumerate(score.occupant.user_id for score in match.scores)
    people = {seat: user_id for seat, user_id in seats if user_id is not None}
    found = {
        (stored.number, seat): feats(deal, seat, stored.made_for_people)
        for stored in deals
        if (deal := plays.from_record(stored.record))
        for seat in people
        if stored.of_person(seat)
    }
    progress = {}
    for seat, user_id in people.items():
        done = frozenset[str]().union(*(found.get((it.number, seat), ()) for it in deals))
        scores = filter(None, (it.of_person(seat) for it in deals))
        own = OwnMatch(match, seat, sum(it.won and it.credited for it in scores), done)
        progress[user_id] = advance(unawarded.progress[user_id], own)
    return Awarded(found, progress)
