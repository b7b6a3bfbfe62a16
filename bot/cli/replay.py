"""`crazy-eights replay`: a hand record in sentences, or as JSON."""

import json
from collections.abc import Iterator
from pathlib import Path

from bot.cli.failures import complain, one_line
from bot.computer.levels import Level
from bot.computer.players import choose
from bot.computer.review import Finding, Review, review
from bot.engine.facing import SkipThreat
from bot.engine.legality import offer
from bot.engine.moves import Catch, Move, Play
from bot.engine.options import house_rules
from bot.engine.position import Outcome, Position
from bot.engine.records import Record, RecordError, read_record
from bot.engine.replay import Replay, replay
from bot.screens.coach.advice import advice, verdict
from bot.screens.kit.refusals import explain_fault
from bot.screens.kit.words import Words
from bot.screens.play.narration import tell, why_blocked

MOST_BYTES = 1024 * 1024
LEGAL, ILLEGAL_MOVE, NO_RECORD = 0, 1, 2

_W = Words()


def replay_file(file: str, as_json: bool, level: Level | None, seat: int | None = None) -> int:
    """Print one file's replay, with the review of `seat` if given. Return its exit status."""
    try:
        record = read_record(_contents(file))
        played = replay(record)
    except RecordError as error:
        return _unusable(f"{file} is no hand record", str(error), as_json)
    if seat is not None and seat >= len(record.hands):
        cause = f"its seats are 0 to {len(record.hands) - 1}"
        return _unusable(f"{file} has no seat {seat} to review", cause, as_json)
    found = None if seat is None else review(record, seat)
    if as_json:
        reviewed = _review_described(record, found) if found else {}
        print(json.dumps(_described(played, level) | reviewed))
    else:
        lines = [file, *_told(record, played, level)]
        lines += _review_told(seat, found) if found and seat is not None else ()
        print(*map(one_line, lines), sep="\n", end="\n\n")
    return ILLEGAL_MOVE if played.refused else LEGAL


def _unusable(problem: str, cause: str, as_json: bool) -> int:
    complain(f"{problem}: {cause}.")
    if as_json:
        print(json.dumps({"error": cause}))
    return NO_RECORD


def _contents(file: str) -> bytes:
    try:
        with Path(file).open("rb") as opened:
            contents = opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise RecordError(f"it cannot be read ({error.strerror})") from None
    if len(contents) > MOST_BYTES:
        raise RecordError("it is larger than the limit of 1 MiB")
    return contents


def _described(played: Replay, level: Level | None) -> dict[str, object]:
    outcome, reason = played.positions[-1].outcome, _reason(played)
    described: dict[str, object] = {
        "positions": [_position(it) for it in played.positions if not it.outcome],
        "result": outcome and {"winners": outcome.winners, "penalties": outcome.penalties},
        "refused": reason and {"move": _moves_made(played), "reason": reason},
    }
    if level:
        move = _suggestion(played, level)
        described["suggestion"] = move and str(move)
    return described


def _position(position: Position) -> dict[str, object]:
    offered = offer(position)
    return {
        "turn": position.turn,
        "direction": position.direction,
        "top": position.top,
        "suit": position.suit,
        "owed": position.owed,
        "skip_threat": isinstance(position.threat, SkipThreat),
        "levels": position.levels or None,
        "open": [it.seat for it in position.open],
        "stock": len(position.stock),
        "hands": position.hands,
        "playable": offered.playable,
        "can_draw": offered.can_draw,
        "can_pass": offered.can_pass,
    }


def _told(record: Record, played: Replay, level: Level | None) -> Iterator[str]:
    options = house_rules(record.rules)
    yield f"{_W.preset(record.rules.preset)} rules" + f" with {json.dumps(options)}" * bool(options)
    for seat, hand in enumerate(record.hands):
        yield f"{_name(seat)} is dealt {' '.join(hand)}"
    if record.rules.has_teams(seats := len(record.hands)):
        yield " against ".join(_W.all_of(map(_name, team)) for team in record.rules.sides(seats))
    yield tell(_W, _name, played.events[0])
    for number, events in enumerate(played.events[1:], 1):
        yield f"{number:>4}. {tell(_W, _name, events)}"
    if reason := _reason(played):
        made = _moves_made(played)
        yield f"Move {made + 1}, {json.dumps(record.moves[made][:40])}, is illegal. {reason}"
    last = played.positions[-1]
    if last.outcome:
        yield from _ending(last, last.outcome)
    else:
        held = " ".join(last.hand) or "no cards"
        yield f"The hand is not over. {_name(last.turn)} is to move, with {held}."
    if level:
        move = _suggestion(played, level)
        yield f"Suggestion ({level}): {move or 'none, as the hand is over'}{_gloss(move)}"


def _gloss(move: Move | None) -> str:
    """Name the seat that a move's notation counts from 0."""
    seat = move.seat if isinstance(move, Catch) else move.target if isinstance(move, Play) else None
    return "" if seat is None else f" ({seat} is {_name(seat)})"


def _review_described(record: Record, found: Review) -> dict[str, object]:
    def described(finding: Finding, key: str, other: Move) -> dict[str, object]:
        played, gain = record.moves[finding.index], round(finding.gap.gain, 3)
        return {"move": finding.index, "played": played, key: str(other), "gain": gain}

    return {
        "review": [described(it, "better", it.better) for it in found.mistakes],
        "best_decision": found.best and described(found.best, "worse", found.best.worse),
        "lost_to_the_cards": found.lost_to_the_cards,
    }


def _review_told(seat: int, found: Review) -> Iterator[str]:
    yield ""
    yield f"Review of seat {seat + 1} (--review {seat}). {' '.join(verdict(_W, found))}"
    for finding in found.findings:
        game, hand = finding.view.public, " ".join(finding.view.hand)
        title = "Best decision, move" if finding is found.best else "Move"
        top = f"{game.top}={game.suit}" if game.suit and game.facing.wild else game.top
        yield f"{title} {finding.index + 1}, with {hand} on {top}:"
        yield from (f"      {line}" for line in advice(_W, _name, found, finding, mark=""))


def _ending(last: Position, outcome: Outcome) -> Iterator[str]:
    winners = _W.all_of(map(_name, outcome.winners))
    why = why_blocked(_W, outcome) if outcome.stopped_by else "Nobody can play."
    yield f"{why} {winners} won." if outcome.blocked else f"{winners} won."
    if outcome.doubled:
        yield "Finishing with a wild doubles the penalties."
    for seat, (hand, penalty) in enumerate(zip(last.hands, outcome.penalties, strict=True)):
        if hand:
            yield f"{_name(seat)} is left with {' '.join(hand)}: penalty {penalty}"
            terms = last.rules.counted(hand)
            if any(len(term.cards) > 1 or term.points < 0 for term in terms):
                yield "      " + ", ".join(
                    f"{' with '.join(it.cards)}: {it.points}" for it in terms
                )


def _name(seat: int) -> str:
    """Sentences count seats and moves from 1, as Discord does. Records and JSON count from 0."""
    return f"Seat {seat + 1}"


def _moves_made(played: Replay) -> int:
    return len(played.positions) - 1


def _reason(played: Replay) -> str | None:
    if played.refused is None:
        return None
    return explain_fault(_W, played.refused, played.view(_moves_made(played)), mark="")


def _suggestion(played: Replay, level: Level) -> Move | None:
    if played.positions[-1].outcome:
        return None
    return choose(level, played.view(_moves_made(played)))
