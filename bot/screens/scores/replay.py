"""A finished deal, one move at a time, with every card face up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from math import ceil

from bot.engine.cards import Cards, in_order
from bot.engine.events import Events, HandsMoved, Played
from bot.engine.position import Position
from bot.engine.records import read_record
from bot.engine.replay import replay
from bot.engine.shuffles import write_code
from bot.engine.views import PublicView
from bot.scoring.history import Deal
from bot.scoring.results import Mover
from bot.screens.kit.actions import Action, LooksBack, Opens
from bot.screens.kit.components import (
    MOST_OPTIONS,
    Attachment,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    download,
    panel,
    row,
    rule,
    select,
    text,
    thumbnail,
)
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import BRAND_COLOUR, COMPUTER_MARK, Words, fitted
from bot.screens.play import narration, teams
from bot.screens.play.deal_result import face_up
from bot.screens.play.table_parts import suit_in_play
from bot.screens.scores.history import Listing, match_button
from bot.tables.opening.shared_deals import write_shared


class InReplay(Action):
    """Arguments: the match's id, the deal's number, then those noted."""

    STEP = "step"  # The moves made, a number that tells the buttons apart, and perhaps a listing.
    JUMP = "jump"  # A select of how many moves have been made.
    LISTED_JUMP = "listed-jump"  # The same, with the listing of history to go back to.
    DOWNLOAD = "record"


_MOVED_FOR = {
    Mover.CLOCK: gettext_noop("-# ⏰ {name} ran out of time, so I moved for them."),
    Mover.STAND_IN: gettext_noop("-# {mark} A computer made this move for {name}."),
}


@dataclass(frozen=True, slots=True, repr=False)
class Moment:
    """A finished deal after some of its moves."""

    deal: Deal
    made: int
    moves: int
    before: Position
    position: Position
    events: Events  # Of the latest move.

    @classmethod
    def of(cls, deal: Deal, made: int) -> "Moment":
        """A number past the last move gives the end."""
        record = read_record(deal.record)
        played = replay(replace(record, moves=record.moves[:made]))
        positions = played.positions
        made = len(positions) - 1
        before = positions[max(made - 1, 0)]
        return cls(deal, made, len(record.moves), before, positions[made], played.events[made])

    def drawn(self, seat: int) -> Cards:
        """Return the cards that the latest move brought to a seat."""
        if any(isinstance(event, HandsMoved) for event in self.events):
            return ()  # The move's own words say whose hand went where.
        kept = Counter(self.before.hands[seat])
        for event in self.events:
            if isinstance(event, Played) and event.seat == seat:
                kept -= Counter(event.cards)
        return in_order(tuple((Counter(self.position.hands[seat]) - kept).elements()))


@fitted
def replay_screen(
    w: Words,
    moment: Moment,
    back: Listing | None,
    seat: int | None = None,
    *,
    reviewable: bool = False,
) -> Screen:
    """`back` is None while the match goes on, and so has no page of its own.

    `seat` is the one to share, where the bare code might give another. The deal is
    `reviewable` by a reader who sat in it.
    """
    deal, position = moment.deal, moment.position
    w = w.among(score.occupant for score in deal.scores)
    names = [w.name(score.occupant) for score in deal.scores]
    top = w.emoji(position.top)
    jump, listing = (InReplay.LISTED_JUMP, astuple(back)) if back else (InReplay.JUMP, ())
    which, deals_page = (deal.table_id, deal.number), (deal.number - 1) // MOST_OPTIONS
    head = text(
        w.say("### Hand {number} · {step}", number=deal.number, step=_step_name(w, moment)),
        w.say(
            "**{card}** on top · draw pile {n}",
            card=w.capital(w.card(position.top)),
            n=len(position.stock),
        ),
        _status(w, position, names),
    )
    return panel(
        beside(head, thumbnail(top.url, w.card(position.top)) if top else None),
        text(*(_seat(w, position, seat, name) for seat, name in enumerate(names))),
        rule(),
        text(*_told(w, moment, names)),
        _steps(w, moment, listing),
        row(select(jump.id(*which, *listing), w.say("Jump to"), _stops(w, moment))),
        row(
            button(w.say("Review"), LooksBack.REVIEW.id(*which)) if reviewable else None,
            button(w.say("Play this deal"), Opens.DEAL.id(write_shared(deal.code, seat))),
            button(w.say("Download"), InReplay.DOWNLOAD.id(*which)),
            match_button(w.say("Back to match"), deal.table_id, back, deals_page) if back else None,
        ),
        text(
            "-# " + w.say("Deal `{code}`", code=write_code(deal.code)),
            None
            if seat is None
            else w.say(
                "-# To share this deal from the seat of {name}: `{code}`",
                name=names[seat],
                code=write_shared(deal.code, seat),
            ),
        ),
        colour=BRAND_COLOUR,
    )


def record_file(w: Words, deal: Deal) -> Screen:
    file = Attachment(f"hand-{write_code(deal.code)}.json", deal.record.encode() + b"\n")
    told = w.say(
        "The record of hand {number}, without names. To read it: `crazy-eights replay {file}`",
        number=deal.number,
        file=file.name,
    )
    return panel(text(told), download(file), attachments=[file])


def _step_name(w: Words, moment: Moment) -> str:
    if not moment.made:
        return w.say("as dealt")
    return w.say("move {made} of {moves}", made=moment.made, moves=moment.moves)


def _status(w: Words, position: Position, names: Sequence[str]) -> str:
    if position.outcome is None:
        suit = suit_in_play(w, PublicView.at(position, ()))
        if position.owed:
            return w.say("{suit} · {cards} to pick up", suit=suit, cards=w.cards(position.owed))
        return w.say("{suit} · a skip to answer", suit=suit) if position.facing.threat else suit
    if position.outcome.blocked:
        return narration.why_blocked(w, position.outcome)
    out = (names[seat] for seat in position.outcome.winners)
    return w.sentences(*(w.say("**{name}** played their last card.", name=it) for it in out))


def _seat(w: Words, position: Position, seat: int, name: str) -> str:
    hand, outcome = in_order(position.hands[seat]), position.outcome
    if outcome is None:
        mark, count = "▶️" if seat == position.turn else "▫️", w.cards(len(hand))
        if position.levels:
            count = w.say("level {n}", n=position.levels[seat]) + " · " + count
    else:
        mark = "🏆" if seat in outcome.winners else "▫️"
        count = w.points(outcome.penalties[seat])
    if position.rules.has_teams(len(position.hands)):
        mark += " " + teams.MARKS[seat % 2]
    return f"{mark} **{name}** · {count}" + (f"\n{face_up(w, hand)}" if hand else "")


def _told(w: Words, moment: Moment, names: Sequence[str]) -> Iterator[str]:
    call = w.call(moment.position.rules.preset)
    yield narration.tell(w, names.__getitem__, moment.events, "**", call)
    for seat, name in enumerate(names):
        if drawn := moment.drawn(seat):
            yield w.say("-# {name} got {cards}", name=name, cards=face_up(w, drawn))
    for move in moment.deal.moves:
        if move.number == moment.made - 1 and move.by in _MOVED_FOR:
            yield w.say(_MOVED_FOR[move.by], name=names[move.seat], mark=COMPUTER_MARK)


def _steps(w: Words, moment: Moment, listing: Sequence[int]) -> Component | None:
    deal, made = moment.deal, moment.made
    steps = (
        (w.say("First"), 0, Style.GREY),
        (w.say("Back"), max(made - 1, 0), Style.GREY),
        (w.say("Next"), min(made + 1, moment.moves), Style.BLUE),
        (w.say("Last"), moment.moves, Style.GREY),
    )
    buttons = []
    for number, (label, to, style) in enumerate(steps):
        custom_id = InReplay.STEP.id(deal.table_id, deal.number, to, number, *listing)
        buttons.append(button(label, custom_id, style, disabled=to == made))
    return row(*buttons)


def _stops(w: Words, moment: Moment) -> list[Option]:
    """Offer every move or, of a long deal, as many evenly spaced ones as a select holds."""
    stride = max(ceil(moment.moves / (MOST_OPTIONS - 1)), 1)
    return [
        Option(w.say("Move {made}", made=made) if made else w.capital(w.say("as dealt")), str(made))
        for made in (*range(0, moment.moves, stride), moment.moves)
    ]
