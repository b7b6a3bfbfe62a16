"""The end of a deal: a short public result, and its details in private."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.engine.cards import Cards, Rank, Suit, in_order
from bot.engine.choices import ONE_HAND
from bot.engine.crates import Counted
from bot.engine.position import Outcome, Position
from bot.engine.rules import Rules
from bot.scoring.attempts import Ranked
from bot.scoring.history import Deal
from bot.screens.kit.actions import Action, LooksBack, Opens
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    beside,
    button,
    panel,
    row,
    rule,
    stack,
    text,
)
from bot.screens.kit.words import Named, Words, fitted
from bot.screens.play import teams
from bot.screens.play.narration import marked_card, why_blocked
from bot.screens.play.results import which_way_wins
from bot.screens.play.score_sheet import score_sheet
from bot.screens.scores.shared_deals import comparison
from bot.tables.opening.shared_deals import write_shared
from bot.tables.state.outbox import DealResult
from bot.tables.state.table import Phase, TableFacts

_MOST_PICTURED = 6  # More would wrap a seat's line on a phone.


class OnResult(Action):
    """Arguments: the table's id, and the deal's number."""

    READY = "result-ready"
    DETAILS = "result-details"


def face_up(w: Words, cards: Cards) -> str:
    """Show cards as their emojis, or in words if one is missing."""
    pictures = [*map(w.emoji, cards)]
    return "".join(map(str, pictures)) if all(pictures) else _by_suit(w, cards)


def _by_suit(w: Words, cards: Cards) -> str:
    """Write cards more briefly than one by one: "2, 3, king of clubs; 6 of hearts"."""

    def written(suit: Suit | None, same: Cards) -> str:
        if suit is None:
            return w.commas(map(w.card, same))
        ranks = w.commas(w.rank(card.rank) for card in same if card.rank)
        return w.say("{rank} of {suit}", rank=ranks, suit=w.suit(suit))

    return "; ".join(written(suit, (*same,)) for suit, same in groupby(cards, lambda it: it.suit))


def only_hand_title(w: Words, names: str, winners: int) -> str:
    return w.count("### {names} wins the hand", "### {names} share the hand", winners, names=names)


def _title(w: Words, table: TableFacts, number: int, outcome: Outcome) -> str:
    seats, sat = outcome.winners, table.seats_in(number)
    winners = w.all_of(teams.mark(table, it) + w.name(sat[it]) for it in seats[:3])
    if len(seats) > 3:
        winners = w.count("{n} player", "{n} players", len(seats))
    if table.setup.rules.length == ONE_HAND:
        return only_hand_title(w, winners, len(seats))
    return w.count(
        "### {names} wins hand {number}",
        "### {names} share hand {number}",
        len(seats),
        names=winners,
        number=number,
    )


def _how(w: Words, result: DealResult) -> str:
    if result.outcome.blocked:
        how = why_blocked(w, result.outcome)
    else:
        cards = w.all_of(marked_card(w, card, "") for card in result.last_card)
        how = w.say("Finished with {cards}.", cards=cards)
    return w.sentences(
        how, w.say("A wild doubles the penalties.") if result.outcome.doubled else None
    )


def _details_button(w: Words, table: TableFacts, number: int) -> Component:
    return button(w.say("Details"), OnResult.DETAILS.id(table.id, number))


def _who_is_ready(w: Words, table: TableFacts) -> Component | None:
    present = [seat for seat in table.seats if seat.present]
    ready = sum(seat.ready for seat in present)
    return text(w.say("-# ✅ Ready: {n} of {all}", n=ready, all=len(present))) if ready else None


@fitted
def deal_result(
    w: Words, table: TableFacts, result: DealResult, compared: Sequence[Ranked] = ()
) -> Screen:
    """The public result: who won and where everyone stands, in a line a seat."""
    w = w.among((*table.seats, *(it.attempt.score.occupant for it in compared if it.attempt.named)))
    rules, chosen = table.setup.rules, table.origin.chosen
    late = len(result.sheet[0]) < len(result.totals)
    small_print = [w.capital(w.length(rules.length)), which_way_wins(w, rules)]
    small_print += [w.say("latecomers start with the worst total")] * late
    if rules.length == ONE_HAND:
        scores = [*_left_with(w, table, result)]
    else:
        scores = [score_sheet(w, table, result), "-# " + " · ".join(small_print)]
    return panel(
        text(_title(w, table, result.number, result.outcome), _how(w, result)),
        text(*scores, *_who_had_threes(w, table, result)) if scores else None,
        comparison(w, chosen, compared) if chosen and compared else None,
        row(
            button(w.say("Ready"), OnResult.READY.id(table.id, result.number), Style.GREEN)
            if table.phase is Phase.BETWEEN
            else None,
            _details_button(w, table, result.number),
        ),
        _who_is_ready(w, table) if table.phase is Phase.BETWEEN else None,
    )


def _left_with(w: Words, table: TableFacts, result: DealResult) -> Iterator[str]:
    for seat, hand in enumerate(result.hands):
        if hand:
            pictured = len(hand) <= _MOST_PICTURED and all(map(w.emoji, hand))
            cards = face_up(w, in_order(hand)) if pictured else f"· {w.cards(len(hand))}"
            points = w.points(result.outcome.penalties[seat])
            yield f"{teams.mark(table, seat)}**{w.name(table.seats[seat])}** {cards} · {points}"


def _who_had_threes(w: Words, table: TableFacts, result: DealResult) -> Iterator[str]:
    for seat, hand in zip(table.seats_in(result.number), result.hands, strict=False):
        if threes := _threes(w, table.setup.rules, hand):
            yield f"-# {w.name(seat)}: {threes}"


def _threes(w: Words, rules: Rules, hand: Cards) -> str:
    """Say what each three counted, where that depends on the other cards."""

    def told(term: Counted) -> str:
        if paired := term.cards[1:]:
            return w.say("a 3 with the {card} counts {n}", card=w.card(paired[0]), n=term.points)
        return w.say("a 3 with nothing to pair counts {n}", n=term.points)

    terms = rules.counted(hand) if rules.pairs_threes and not w.brief else ()
    threes = Counter(told(it) for it in terms if it.cards[0].rank is Rank.THREE)
    return "; ".join(
        f"{said} (\N{MULTIPLICATION SIGN}{n})" if n > 1 else said for said, n in threes.items()
    )


@fitted
def past_result(w: Words, table: TableFacts, result: DealResult) -> Screen:
    """What is left of a result once play has moved on."""
    title = _title(w.among(table.seats), table, result.number, result.outcome)
    return stack(beside(text(title.removeprefix("### ")), _details_button(w, table, result.number)))


@fitted
def private_result(w: Words, table: TableFacts, result: DealResult) -> Screen:
    """A private table has room for the result and its details at once."""
    w, chosen = w.among(table.seats), table.origin.chosen
    code = write_shared(result.code, chosen.sharer if chosen else None)
    return panel(
        text(_title(w, table, result.number, result.outcome), _how(w, result)),
        rule(),
        _hands(w, table.seats, result.hands, table.setup.rules, result.outcome),
        *_looking_back(w, table.id, result.number, code),
    )


@fitted
def deal_details(w: Words, deal: Deal, end: Position, seat: int | None) -> Screen:
    """Every card that was left, and what it cost. `seat` is the one to share with the code."""
    seats = [score.occupant for score in deal.scores]
    w = w.among(seats)
    return panel(
        text("### " + w.capital(w.say("hand {n}", n=deal.number))),
        _hands(w, seats, end.hands, end.rules, end.outcome) if end.outcome else None,
        *_looking_back(w, deal.table_id, deal.number, write_shared(deal.code, seat)),
    )


def look_back(w: Words, table_id: int, number: int) -> list[Component]:
    labels = {LooksBack.REPLAY: w.say("Replay"), LooksBack.REVIEW: w.say("Review")}
    return [button(label, action.id(table_id, number)) for action, label in labels.items()]


def _looking_back(w: Words, table_id: int, number: int, code: str) -> list[Component | None]:
    again = button(w.say("Play this deal"), Opens.DEAL.id(code))
    said = text("-# " + w.say("Deal `{code}`", code=code))
    return [row(*look_back(w, table_id, number), again), said]


def _hands(
    w: Words, seats: Sequence[Named], hands: Sequence[Cards], rules: Rules, outcome: Outcome
) -> Component | None:
    held = ((seat, in_order(hand)) for seat, hand in enumerate(hands) if hand)
    lines = [_held(w, seats[seat], hand, rules, outcome, seat) for seat, hand in held]
    return text(*lines) if lines else None


def _held(w: Words, who: Named, hand: Cards, rules: Rules, outcome: Outcome, seat: int) -> str:
    """Show a hand in pictures and in words, and how its penalty comes about."""
    penalty = outcome.penalties[seat]
    working = " + ".join(str(it.points) for it in rules.counted(hand)).replace("+ -", "- ")
    if rules.countdown:
        below = penalty // (1 + outcome.doubled) - len(hand)
        working = w.say("{held} held + {below} on lower levels", held=len(hand), below=below)
    if outcome.doubled:
        working = f"({working}) \N{MULTIPLICATION SIGN} 2"
    total = f"{working} = **{penalty}**"
    if working == str(penalty) or w.brief:
        total = f"**{w.points(penalty)}**"
    shown, words = face_up(w, hand), _by_suit(w, hand)
    small_print = [total] if shown == words else [words, total]
    threes = filter(None, [w.capital(_threes(w, rules, hand))])
    return "\n-# ".join([f"**{w.name(who)}** {shown}", *small_print, *threes])
