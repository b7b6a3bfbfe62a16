"""The coach: goes through one seat's moves in a deal, knowing only what that seat knew.

A survey of every decision finds suspects. Each is then measured again on fresh guesses, and only
that second figure is reported: the largest of many noisy figures is mostly noise.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from math import inf, sqrt
from operator import sub
from random import Random
from statistics import fmean

from bot.computer.reasons import Reason, reason_for
from bot.computer.search import Simulation, candidates
from bot.computer.utility import CARDS_A_WIN
from bot.engine.legality import mover
from bot.engine.moves import Move, Play, read_move
from bot.engine.records import Record
from bot.engine.replay import replay
from bot.engine.views import SeatView

MOST_MISTAKES = 3
MOST_DECISIONS = 60  # Of a longer deal, the last so many are judged.
MOST_MOVES = 10  # Surveyed in one decision: those that the heuristics rate best.

SURVEY_PLAYOUTS = 16_000  # For a whole deal.
SURVEY_TURNS = 400_000  # In those playouts, which are ten times as long in some games as in others.
MOST_SURVEY_TURNS = 600_000  # Once the least guesses have taken this many, the survey stops.
SURVEY_GUESSES = (72, 480)  # The least and the most for one decision.
SURVEY_MARGIN = 2.0  # A move leaves the survey once it trails by this many standard errors.
LEAST_SUSPECTED = 0.04  # The gain in the survey from which a move is measured again.
MOST_SUSPECTS = 5
MOST_PRAISED = 2  # Decisions of each kind that are measured again, to find the best.
BATCH = 96  # Guesses from one reading of the clues. The next batch reads them afresh.
MOST_BATCHES = 14
MOST_TURNS_AGAIN = 60_000  # In measuring one move again. The batch that reaches it is finished.

LEAST_GAIN = 0.08  # In deals won. A move that gains less is not clearly better.
SURE = 3.0  # Standard errors above zero, for a better move.
FAIRLY_SURE = 2.0  # The same for the best decision.
LEAST_PRAISED = 0.01


@dataclass(frozen=True, slots=True)
class Gap:
    """How much more one move is worth than another, in deals won, and its standard error."""

    gain: float
    error: float
    guesses: int

    @classmethod
    def of(cls, differences: Sequence[float]) -> "Gap":
        count, mean = len(differences), fmean(differences)
        squares = sum((it - mean) ** 2 for it in differences)
        return cls(mean, sqrt(squares / (count - 1) / count), count)

    def at_least(self, errors: float) -> float:
        return self.gain - errors * self.error


@dataclass(frozen=True, slots=True, repr=False)
class Finding:
    """A decision in which `better` beat `worse`. One of the two is the move that was made."""

    index: int  # Into the record's moves.
    view: SeatView
    better: Move
    worse: Move
    gap: Gap

    @property
    def cards_gained(self) -> float | None:
        """The gain in a countdown, which is too long to play out and is judged by the lead."""
        return self.gap.gain * CARDS_A_WIN if self.view.public.rules.countdown else None

    @property
    def reason(self) -> Reason:
        return reason_for(self.view, self.better, self.worse)


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    mistakes: tuple[Finding, ...]  # In the order of play.
    best: Finding | None
    judged: int  # Decisions: moves that had an alternative.
    unjudged: int  # Decisions left out, of a very long deal or of one with impossible cards.
    not_own: int  # Moves that the clock or a stand-in made for the seat.
    lost_to_the_cards: bool

    @property
    def findings(self) -> tuple[Finding, ...]:
        return (*self.mistakes, self.best) if self.best else self.mistakes


def review(record: Record, seat: int, not_own: Collection[int] = ()) -> Review:
    """Review a seat's legal moves, but for those whose index is in `not_own`.

    The same record gives the same review. It is bounded by turns played out, never by the clock.
    """
    played = replay(record)
    moves = [read_move(move) for move in record.moves[: len(played.positions) - 1]]
    turns = [
        index
        for index, (at, move) in enumerate(zip(played.positions, moves, strict=False))
        if at.turn == seat == mover(at, move)
    ]
    own = [index for index in turns if index not in not_own]
    decisions = [
        decision
        for index in own
        if (decision := _Decision.of(index, played.view(index), moves[index]))
    ]
    surveys = _surveys(decisions[-MOST_DECISIONS:])

    suspects = [it.suspect for it in surveys if it.suspect.gap.gain >= LEAST_SUSPECTED]
    least_gain = 1 / CARDS_A_WIN if record.rules.countdown else LEAST_GAIN
    measured = [_measured_again(it, least_gain) for it in _surest(MOST_SUSPECTS, suspects)]
    clear = [it for it in measured if it.gap.gain >= least_gain and it.gap.at_least(SURE) > 0]
    mistakes = nlargest(MOST_MISTAKES, clear, key=lambda it: it.gap.gain)

    outcome = played.positions[-1].outcome
    lost = outcome is not None and seat not in outcome.winners
    all_judged = len(surveys) == len(decisions) and own == turns
    doubtful = any(it.gap.gain >= least_gain for it in measured)
    return Review(
        mistakes=tuple(sorted(mistakes, key=lambda it: it.index)),
        best=_best_decision(surveys),
        judged=len(surveys),
        unjudged=len(decisions) - len(surveys),
        not_own=len(turns) - len(own),
        lost_to_the_cards=lost and all_judged and not doubtful,
    )


def differences(
    view: SeatView, better: Move, worse: Move, chance: Random, turns: float = inf
) -> Iterator[list[float]]:
    """Yield batches of how much more `better` made than `worse` on one guess, for so many turns."""
    while turns > 0 and (simulation := Simulation.of(view, chance)):
        batch: list[float] = []
        while len(batch) < BATCH:
            batch += map(sub, *simulation.play_round((better, worse)))
        turns -= simulation.turns
        yield batch


@dataclass(frozen=True, slots=True, repr=False)
class _Decision:
    index: int
    view: SeatView
    made: Move
    others: tuple[Move, ...]

    @classmethod
    def of(cls, index: int, view: SeatView, made: Move) -> "_Decision | None":
        """None if there was nothing to choose."""
        catches = view.sure_catches()
        if view.wins_with(made) or made in catches:
            return None
        if isinstance(made, Play):  # A record may hold a call or a choice that was not needed.
            usual = view.play(made.cards, made.choice if view.choices(made.cards[-1]) else None)
            made = usual.calling(made.call and usual.call)
        others = tuple(move for move in (*catches, *candidates(view, view.moves())) if move != made)
        return cls(index, view, made, others) if others else None


@dataclass(frozen=True, slots=True, repr=False)
class _Survey:
    suspect: Finding  # The best of the other moves, against the one made.
    over_next_play: Finding | None  # The move made, against the best other play of a card.
    over_worst: Finding
    turns: int  # That were played out.


def _surveys(decisions: Sequence[_Decision]) -> list[_Survey]:
    """Survey from the last decision backwards, and return them in the order of play."""
    surveys: list[_Survey] = []
    for decision in reversed(decisions):
        if sum(it.turns for it in surveys) >= MOST_SURVEY_TURNS:
            break
        if found := _survey(decision, len(decisions)):
            surveys.insert(0, found)
    return surveys


def _survey(decision: _Decision, among: int) -> _Survey | None:
    """Spend this decision's share of the playouts and the turns, which is one in `among`."""
    playouts, turns = SURVEY_PLAYOUTS // among, SURVEY_TURNS // among
    index, view, made = decision.index, decision.view, decision.made
    simulation = Simulation.of(view, _chance("survey", index, view))
    if simulation is None:
        return None
    running = nlargest(MOST_MOVES, decision.others, key=simulation.rating)
    gains: dict[Move, list[float]] = {move: [] for move in running}
    least, most = SURVEY_GUESSES
    guessed = 0
    while guessed < least or (guessed < most and playouts > 0 and simulation.turns < turns):
        of_made, *results = simulation.play_round((made, *running))
        for move, of_move in zip(running, results, strict=True):
            gains[move] += map(sub, of_move, of_made)
        guessed += len(of_made)
        playouts -= len(of_made) * (1 + len(running))
        if guessed >= least:
            leader = max((gains[move] for move in running), key=sum)
            running = [move for move in running if not _trails(gains[move], leader)]

    rival = max(running, key=lambda move: sum(gains[move]))
    worst = min(gains, key=lambda move: fmean(gains[move]))

    def over(move: Move) -> Finding:
        return Finding(index, view, made, move, Gap.of([-it for it in gains[move]]))

    # Playing rather than drawing is usually obvious, so compare with the next best play.
    plays = (move for move in gains if isinstance(move, Play))
    passed_over = max(plays, key=lambda move: fmean(gains[move]), default=None)
    return _Survey(
        suspect=Finding(index, view, rival, made, Gap.of(gains[rival])),
        over_next_play=over(passed_over) if passed_over else None,
        over_worst=over(worst),
        turns=simulation.turns,
    )


def _trails(gains: list[float], leader: list[float]) -> bool:
    return Gap.of([*map(sub, leader, gains)]).at_least(SURVEY_MARGIN) > 0


def _surest(most: int, findings: list[Finding]) -> list[Finding]:
    return nlargest(most, findings, key=lambda it: it.gap.at_least(1))


def _measured_again(finding: Finding, least_gain: float) -> Finding:
    """Measure on fresh guesses. Stop early once the gain is plainly above or below `least_gain`."""
    index, view, better, worse = finding.index, finding.view, finding.better, finding.worse
    batches = differences(view, better, worse, _chance("again", index, view), MOST_TURNS_AGAIN)
    gap = Gap.of(found := next(batches))
    for batch in islice(batches, MOST_BATCHES - 1):
        gap = Gap.of(found := found + batch)
        if gap.at_least(SURE) > least_gain or gap.at_least(-1.5) < least_gain:
            break
    return Finding(index, view, better, worse, gap)


def _best_decision(surveys: list[_Survey]) -> Finding | None:
    """Return the sound move that most surely beat the next best play, or else any other move."""
    sound = [it for it in surveys if it.suspect.gap.gain < LEAST_SUSPECTED]
    plays = [it.over_next_play for it in sound if it.over_next_play and it.suspect.gap.gain < 0]
    others = [it.over_worst for it in sound]
    for hopeful in _surest(MOST_PRAISED, plays) + _surest(MOST_PRAISED, others):
        least_gain = 0.5 / CARDS_A_WIN if hopeful.view.level else LEAST_PRAISED
        found = _measured_again(hopeful, least_gain)
        if found.gap.gain >= least_gain and found.gap.at_least(FAIRLY_SURE) > 0:
            return found
    return None


def _chance(stage: str, index: int, view: SeatView) -> Random:
    """Seed by what the seat saw, as text, which `Random` digests alike in every process."""
    return Random(" ".join((stage, str(index), *view.hand, view.public.top)))
