"""The message that ends a deal."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.cards import Cards, Suit, in_order
from bot.engine.position import Outcome
from bot.engine.rules import Rules
from bot.scoring.attempts import Ranked
from bot.screens.help.summary import short_title
from bot.screens.kit.actions import LooksBack, Opens
from bot.screens.kit.components import (
    Screen,
    button,
    panel,
    row,
    rule,
    text,
)
from bot.screens.kit.words import Named, Words, fitted
from bot.screens.play.narration import marked_card, why_blocked
from bot.screens.play.results import which_way_wins
from bot.screens.play.score_sheet import score_sheet
from bot.screens.play.table_parts import one_deal
from bot.screens.scores.shared_deals import comparison
from bot.tables.opening.shared_deals import write_shared
from bot.tables.state.outbox import DealResult
from bot.tables.state.table import TableFacts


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


@fitted
def deal_result(
    w: Words, table: TableFacts, result: DealResult, compared: Sequence[Ranked] = ()
) -> Screen:
    w = w.among((*table.seats, *(it.attempt.score.occupant for it in compared if it.attempt.named)))
    rules, outcome = table.setup.rules, result.outcome
    winners = w.all_of(w.name(table.seats[seat]) for seat in outcome.winners[:3])
    if len(outcome.winners) > 3:
        winners = w.count("{n} player", "{n} players", len(outcome.winners))
    if outcome.blocked:
        how = why_blocked(w, outcome)
    else:
        cards = w.all_of(marked_card(w, card, "") for card in result.last_card)
        how = w.say("Finished with {cards}.", cards=cards)
    if outcome.doubled:
        how = w.sentences(how, w.say("A wild doubles the penalties."))
    held = (
        _held(w, table.seats[seat], in_order(hand), rules, outcome, seat)
        for seat, hand in enumerate(result.hands)
        if hand
    )
    title = w.count(
        "### {names} wins hand {number}",
        "### {names} share hand {number}",
        len(outcome.winners),
        names=winners,
        number=result.number,
    )
    if one_deal(rules):
        title = only_hand_title(w, winners, len(outcome.winners))
    code = write_shared(result.code, table.origin.chosen.sharer if table.origin.chosen else None)
    late = any(seat.late for seat in table.seats[: len(result.totals)])
    small_print = [_aim(w, rules), *[w.say("latecomers start with the worst total")] * late]
    return panel(
        text(title, how),
        rule(),
        text(*held),
        None
        if one_deal(rules)
        else text(score_sheet(w, table, result), "-# " + " · ".join(small_print)),
        comparison(w, table.origin.chosen, compared) if table.origin.chosen and compared else None,
        row(
            button(w.say("Replay"), LooksBack.REPLAY.id(table.id, result.number)),
            button(w.say("Review"), LooksBack.REVIEW.id(table.id, result.number)),
            button(w.say("Play this deal"), Opens.DEAL.id(code)),
        ),
        text(f"-# {short_title(w, table.setup)} · " + w.say("Deal `{code}`", code=code)),
    )


def _held(w: Words, who: Named, hand: Cards, rules: Rules, outcome: Outcome, seat: int) -> str:
    """Show a hand in pictures and in words, and how its penalty comes about."""
    penalty = outcome.penalties[seat]
    working = " + ".join(str(rules.value(card)) for card in hand)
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
    return "\n-# ".join([f"**{w.name(who)}** {shown}", *small_print])


def _aim(w: Words, rules: Rules) -> str:
    return f"{w.capital(w.length(rules.length))} · {which_way_wins(w, rules)}"
