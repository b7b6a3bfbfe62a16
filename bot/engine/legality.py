"""The one validator, behind both the moves offered and the refusals."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from typing import assert_never

from bot.engine.cards import JOKER, Card, Cards, in_order, neighbours
from bot.engine.choices import AfterDraw
from bot.engine.effects import Cancel, PickUp, PlayAgain, Skip
from bot.engine.facing import Debt, Facing, SkipThreat, Threat
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.position import Position
from bot.engine.rules import Rules


class Fault(Enum):
    """Why a move is illegal."""

    UNREADABLE = auto()
    DEAL_OVER = auto()
    NAME_FIRST = auto()
    NOTHING_TO_NAME = auto()
    NOT_HELD = auto()
    NOT_PLAYABLE = auto()
    CARDS_OWED = auto()
    SKIP_THREAT = auto()
    WILD_ON_WILD = auto()
    NOT_DRAWN = auto()
    LAST_CARD_WILD = auto()
    LAST_CARD_ACTION = auto()
    NO_BURSTS = auto()
    BAD_BURST = auto()
    BAD_RUN = auto()
    RUN_IN_ANSWER = auto()
    SUIT_NEEDED = auto()
    NOT_WILD = auto()
    DRAWS_USED = auto()
    NOTHING_TO_DRAW = auto()
    MUST_PLAY = auto()
    MUST_DRAW = auto()


class IllegalMove(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


@dataclass(frozen=True, slots=True, repr=False)
class Offer:
    """What a seat may do now. Off turn, nothing."""

    playable: Cards = ()
    can_draw: bool = False
    can_pass: bool = False
    must_name: bool = False
    faults: Mapping[Card, Fault] = field(default_factory=dict, compare=False)  # Of the other cards.


def mover(position: Position, move: Move) -> int:
    """Return the seat that makes this move."""
    return position.turn


def offer(position: Position, seat: int | None = None) -> Offer:
    """Return what a seat may do: by default, the one whose turn it is."""
    if seat not in (None, position.turn):
        return Offer()
    if position.outcome or position.naming:
        return Offer(must_name=position.naming)
    faults = {card: found for card in set(position.hand) if (found := card_fault(position, card))}
    return Offer(
        in_order(card for card in position.hand if card not in faults),
        can_draw=_draw_fault(position) is None,
        can_pass=_pass_fault(position) is None,
        faults=faults,
    )


def fault(position: Position, move: Move) -> Fault | None:
    """Return why the seat whose turn it is cannot make this move, or None if it can."""
    if position.outcome:
        return Fault.DEAL_OVER
    if position.naming:
        return None if isinstance(move, Name) else Fault.NAME_FIRST
    match move:
        case Name():
            return Fault.NOTHING_TO_NAME
        case Draw():
            return _draw_fault(position)
        case Pass():
            return _pass_fault(position)
        case Play():
            return _play_fault(position, move)
        case _:
            assert_never(move)


def has_playable(position: Position) -> bool:
    return any(card_fault(position, card) is None for card in position.hand)


def follow_fault(rules: Rules, facing: Facing, card: Card, wild: bool) -> Fault | None:
    """Return why a card cannot be played, whatever else is held. `wild` is for its holder."""
    effect, same_rank = rules.effects[card], card.rank is facing.top.rank
    match facing.threat:
        case Debt():
            passes_on = isinstance(effect, PickUp) and (same_rank or rules.mixed_pickups)
            if not (passes_on or isinstance(effect, Cancel)):
                return Fault.CARDS_OWED
        case SkipThreat():
            if not isinstance(effect, Skip):
                return Fault.SKIP_THREAT
        case None:
            matches = facing.suit in (None, card.suit) or (same_rank and not facing.wild)
            if not (matches or wild or card is JOKER):
                return Fault.NOT_PLAYABLE
        case _:
            assert_never(facing.threat)
    return Fault.WILD_ON_WILD if wild and facing.wild and not rules.wild_on_wild else None


def finish_fault(rules: Rules, card: Card, wild: bool) -> Fault | None:
    """Return why a hand cannot be emptied with this card."""
    if wild and not rules.finish_on_wild:
        return Fault.LAST_CARD_WILD
    again = isinstance(rules.effects[card], PlayAgain)
    barred = again or (rules.is_action(card) and not rules.finish_on_action)
    return Fault.LAST_CARD_ACTION if barred else None


def join_fault(rules: Rules, before: Card, card: Card, answering: bool) -> Fault | None:
    """Return why a card cannot be the next of one play, if neither of the two is wild."""
    if not rules.bursts:
        return Fault.NO_BURSTS
    if rules.alike(before, card):
        return None
    if not rules.runs:
        return Fault.BAD_BURST
    if answering:
        return Fault.RUN_IN_ANSWER
    return None if card.rank is before.rank or neighbours(before, card) else Fault.BAD_RUN


def card_fault(position: Position, card: Card) -> Fault | None:
    """Return why the seat whose turn it is cannot begin a play with this card of its hand."""
    rules, hand = position.rules, position.hand
    wild = rules.is_wild(card, position.level)
    if found := follow_fault(rules, position.facing, card, wild):
        return found
    if position.drawn and rules.after_draw is AfterDraw.DRAWN_ONLY and card is not hand[-1]:
        return Fault.NOT_DRAWN
    return finish_fault(rules, card, wild) if len(hand) == 1 else None


def _play_fault(position: Position, play: Play) -> Fault | None:
    rules, hand, cards = position.rules, position.hand, play.cards
    if not cards or any(cards.count(card) > hand.count(card) for card in set(cards)):
        return Fault.NOT_HELD
    if found := card_fault(position, cards[0]):
        return found
    for before, card in pairwise(cards):
        if found := join_fault(rules, before, card, bool(position.threat)):
            return found
    if any(rules.is_wild(card, position.level) for card in cards):
        if len(cards) > 1:
            return Fault.BAD_RUN if rules.runs else Fault.BAD_BURST
        wins = len(hand) == 1 and position.level <= 1
        return None if play.suit or wins else Fault.SUIT_NEEDED
    if play.suit:
        return Fault.NOT_WILD
    return finish_fault(rules, cards[-1], wild=False) if len(cards) == len(hand) else None


def _giving_in_fault(threat: Threat, move: Draw | Pass) -> Fault | None:
    match threat:
        case Debt():
            return None if isinstance(move, Draw) else Fault.CARDS_OWED
        case SkipThreat():
            return None if isinstance(move, Pass) else Fault.SKIP_THREAT
        case _:
            assert_never(threat)


def _draw_fault(position: Position) -> Fault | None:
    rules = position.rules
    if position.threat:
        return _giving_in_fault(position.threat, Draw())
    if rules.draws != "until" and position.drawn >= rules.draws:
        return Fault.DRAWS_USED
    if not position.drawable:
        return Fault.NOTHING_TO_DRAW
    return Fault.MUST_PLAY if not rules.free_draw and has_playable(position) else None


def _pass_fault(position: Position) -> Fault | None:
    if position.threat:
        return _giving_in_fault(position.threat, Pass())
    may_keep = position.rules.after_draw.may_keep and position.drawn > 0
    if not may_keep and has_playable(position):
        return Fault.MUST_PLAY
    return Fault.MUST_DRAW if _draw_fault(position) is None else None
