"""Tables, matches and rules at their largest, for drawing screens at their worst."""

from dataclasses import replace
from functools import cached_property

from bot.computer.levels import Level
from bot.computer.names import COMPUTER_NAMES
from bot.engine import events
from bot.engine.cards import JOKER, Card, Rank, Suit, pack
from bot.engine.choices import AfterDraw, LastCard, Length, NextLead, Values, WildStarter
from bot.engine.facing import Facing
from bot.engine.match import Deal, Match
from bot.engine.options import with_options
from bot.engine.play import MOST_MOVES
from bot.engine.position import Outcome, Position
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.scoring.results import Attendance, DealScore, Occupant
from bot.tables.state.clock import Clock
from bot.tables.state.messages import Posting
from bot.tables.state.origin import Origin
from bot.tables.state.outbox import DealResult
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import write_setup
from bot.tables.state.table import Phase, Table
from storage.scores import history
from tests.tables.scenes import having

SEATS = 16
ID = 2**63 - 1
CODE = "W" * 16
NOW = 9_999_999_999.0
TOTAL = 99_999
DEALS = 999
NAMES = {
    "markup": "*_" * 16,
    "astral": "\N{GRINNING FACE}" * 32,
    # Astral, right to left, and broken up on both sides of each dot: the longest once escaped.
    "both": "\N{ADLAM DIGIT ONE}." * 16,
}

CARDS = pack(3, jokers=True)
QUEENS = tuple(card for card in CARDS if card.rank is Rank.QUEEN)
_BUT_THE_TOP = tuple(card for place, card in enumerate(CARDS) if place != CARDS.index("QD"))
ONE_HOLDS_ALL = (_BUT_THE_TOP[15:], *((card,) for card in _BUT_THE_TOP[:15]))
SPREAD = tuple(_BUT_THE_TOP[seat::SEATS] for seat in range(SEATS))

HOUSE_RULES = replace(
    PRESETS[Preset.PARTY],
    deal=8,
    draws=3,
    free_draw=True,
    after_draw=AfterDraw.MUST_PLAY,
    reshuffle=False,
    wild=Rank.SEVEN,
    wild_starter=WildStarter.BURY,
    finish_on_wild=False,
    skip=Rank.QUEEN,
    reverse=Rank.KING,
    reverse_skips=False,
    pickups=((Rank.TWO, 5), (Card("JD"), 5), (Card("10D"), 4)),
    pass_on_pickups=True,
    bursts=True,
    jokers=True,
    last_card=LastCard.CALLED,
    values=Values.STANDARD,
    winner_collects=True,
    length=Length("points", 999),
    next_lead=NextLead.WINNER,
)
_SINGLE = [card for card in Card if card is not JOKER and card.rank is not Rank.SEVEN]
_WHOLE = [rank for rank in Rank if rank is not Rank.SEVEN]


def _with_pickups(faces, **changes):
    pickups = tuple((face, place % 5 + 1) for place, face in enumerate(faces))
    return replace(HOUSE_RULES, pickups=pickups, **changes)


SIXTY_PICKUPS = _with_pickups(_SINGLE + _WHOLE, skip=None, reverse=None)
EVERY_ROLE = with_options(
    PRESETS[Preset.PARTY],
    {"jokers": True, "pickups": {"2": 2, "JK": 4, "KS": 5}, "pass_on_pickups": True}
    | {"mixed_pickups": True, "joker_names_suit": True, "cancel": ["JH", "JD"], "again": "6"}
    | {"swap": "7", "rotate": "10", "all_draw": "5", "across": "4", "colour_wild": "9"}
    | {"raises": "3", "answer_skips": True, "bursts": True, "runs": True, "teams": True}
    | {"last_card": "caught", "values": "crates", "deal": "ladder", "wild_on_wild": False}
    | {"wild_out_doubles": True, "finish_on_action": False, "length": {"points": 999}},
)
ALL_RULES = (
    *PRESETS.values(),
    HOUSE_RULES,
    SIXTY_PICKUPS,
    EVERY_ROLE,
    _with_pickups(_SINGLE, values=Values.ACTION),
)


def longest_turn(seat):
    """A reshuffle, a long draw, twelve queens, a missed call, and twelve players skipped."""
    return (
        events.Reshuffled(seat),
        events.Drew(seat, count=100),
        events.Played(seat, QUEENS),
        events.ForgotCall(seat, count=2),
        *(events.Skipped((seat + step) % SEATS) for step in range(1, 13)),
        events.TurnEnded(seat, Facing(QUEENS[-1], Suit.SPADES)),
    )


def position(hands, rules=HOUSE_RULES, **changes):
    return replace(Position(rules, 1, hands, (), (Card("QD"),), Suit.DIAMONDS, turn=0), **changes)


def outcome(winners, *, blocked=True):
    return Outcome(tuple(range(winners)), (9999,) * SEATS, blocked)


def deal_result(hands, ended):
    sheet = ((9999,) * SEATS,) * DEALS
    return DealResult(DEALS, CODE, hands, QUEENS, ended, sheet, (TOTAL,) * SEATS)


class Crowd:
    """Sixteen people who all go by one name."""

    def __init__(self, name):
        self.name = name
        self.seats = tuple(Seat(name, ID - seat, moves=MOST_MOVES) for seat in range(SEATS))
        self.occupants = [Occupant(name, seat.user_id, None) for seat in self.seats]

    def table(self, rules=HOUSE_RULES, **changes):
        table = Table(
            id=ID,
            community=ID,
            channel_id=ID,
            language="en",
            setup=Setup(rules, turn_seconds=86_399, commentary=True),
            host=ID,
            seats=self.seats,
            origin=Origin(opened_at=NOW, evening=ID),
            clock=Clock(touched_at=NOW, since=NOW),
            posting=Posting(number=999_999),
        )
        return having(table, **changes)

    def playing(self, at, **changes):
        """A table at this position, after a whole round of the longest turns."""
        round_ = tuple(event for seat in range(SEATS) for event in longest_turn(seat))
        match = Match("secret", Deal(CODE, at, round_), (TOTAL,) * len(at.hands), DEALS)
        return self.table(at.rules, **{"match": match, "phase": Phase.PLAYING} | changes)

    @cached_property
    def mostly_gone(self):
        gone = (replace(seat, presence=Presence.KICKED) for seat in self.seats[2:])
        return (*self.seats[:2], *gone)

    @cached_property
    def against_computers(self):
        return (self.seats[0], *(Seat(name, level=Level.NORMAL) for name in COMPUTER_NAMES[1:]))

    def match(self, winners, **changes):
        scores = tuple(
            history.Result(who, TOTAL, 16, seat < winners, Attendance.LEFT, 10_000, -999)
            for seat, who in enumerate(self.occupants)
        )
        setup = write_setup(Setup(HOUSE_RULES))
        return replace(history.Match(ID, setup, ID, NOW, False, False, DEALS, scores), **changes)

    def deal_scores(self, winners):
        return tuple(
            DealScore(who, 9999, seat < winners, 9999, True)
            for seat, who in enumerate(self.occupants)
        )
