"""What a person did with their own taps in a finished deal, read from the engine's events."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain

from bot.engine import events
from bot.engine.cards import Cards
from bot.engine.effects import PassesDebtOn
from bot.engine.match import Deal
from bot.engine.moves import is_play
from bot.engine.records import RecordError, read_record
from bot.engine.replay import replay
from bot.scoring.results import MoveMade


@dataclass(frozen=True, slots=True)
class OwnPlay:
    cards: Cards
    wild: bool
    passed_on: int  # Cards that the player would otherwise have picked up.
    cancelled: int  # The same, if nobody has to pick them up now.

    @property
    def most_of_a_rank(self) -> int:
        return max(Counter(card.rank for card in self.cards).values())

    @property
    def run_length(self) -> int:
        """0 if the cards are all of one rank."""
        return len(self.cards) if self.most_of_a_rank < len(self.cards) else 0


@dataclass(frozen=True, slots=True)
class OwnDeal:
    """One seat's deal, without the moves that the clock or a stand-in made for it."""

    plays: tuple[OwnPlay, ...]
    went_out: OwnPlay | None
    won_unaided: bool  # The seat won, and its person made every one of its moves.
    blocked: bool
    points: int  # What the losers held.
    cards_taken: int
    most_held: int
    stops: int  # Times that its play made a rival with one card pick up.
    catches: int
    best_swap: int  # The most cards that it was rid of by a swap of its own.
    below_zero: bool  # Its penalty is negative, and its person made every one of its moves.


def own_deal(deal: Deal, seat: int, made_for_people: Collection[MoveMade]) -> OwnDeal:
    """`made_for_people` are the deal's moves by the clock or a stand-in."""
    end, outcome = deal.position, deal.position.outcome
    if outcome is None:
        raise ValueError("the deal has not ended")
    not_own = {move.number for move in made_for_people if move.seat == seat}
    numbers = (number for number, move in enumerate(deal.moves) if is_play(move))
    held = [len(hand) for hand in end.dealt[0]]
    plays: list[OwnPlay] = []
    most_held, taken, stops, owed, cancelled = held[seat], 0, 0, 0, 0
    played: Cards = ()  # In the turn that is being read, if they are the person's own.
    own_is_on_top = own_was_last = False  # The second: whether they made the seat's latest play.
    catches = best_swap = 0
    rivals = end.rules.rivals(seat, len(held))
    for event in deal.history:
        match event:
            case events.Played():
                own_is_on_top = next(numbers) not in not_own and event.seat == seat
                played = event.cards if own_is_on_top else ()
                own_was_last = own_is_on_top if event.seat == seat else own_was_last
            case events.Swapped() if own_is_on_top:
                best_swap = max(best_swap, held[seat] - held[event.other])
            case events.Took():
                if isinstance(event, events.PickedUp):
                    stopped = event.seat in rivals and held[event.seat] == 1 and event.count > 0
                    stops += stopped and own_is_on_top
                    owed = 0  # A card played after picking up passes nothing on.
                if isinstance(event, events.Challenged):
                    catches += event.caught and event.by == seat
                if event.seat == seat:
                    taken += event.count
            case events.Cancelled():
                cancelled = event.count
            case events.TurnEnded():
                if played:
                    passes_on = isinstance(end.rules.effects[played[-1]], PassesDebtOn)
                    wild = event.facing.wild and not end.rules.goes_under(played[-1])
                    plays.append(OwnPlay(played, wild, owed * passes_on, cancelled))
                played, owed, cancelled = (), event.facing.owed, 0
        held = events.counts_after(held, event)
        most_held = max(most_held, held[seat])
    return OwnDeal(
        tuple(plays),
        went_out=plays[-1] if own_was_last and not end.hands[seat] else None,
        won_unaided=seat in outcome.winners and not not_own,
        blocked=outcome.blocked,
        points=outcome.points,
        cards_taken=taken,
        most_held=most_held,
        stops=stops,
        catches=catches,
        best_swap=best_swap,
        below_zero=outcome.penalties[seat] < 0 and not not_own,
    )


def from_record(text: str) -> Deal | None:
    """Replay a stored hand record. None if it is damaged, and so proves nothing."""
    try:
        record = read_record(text)
        played = replay(record)
    except RecordError:
        return None
    if played.refused or played.positions[-1].outcome is None:
        return None
    return Deal("", played.positions[-1], tuple(chain(*played.events)), record.moves)
