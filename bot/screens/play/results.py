"""The public messages that end a deal and a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.engine.cards import Cards, Suit, in_order
from bot.engine.position import Outcome
from bot.engine.rules import Rules
from bot.scoring import history
from bot.scoring.attempts import Ranked
from bot.scoring.results import Attendance, Withheld
from bot.screens.help.summary import short_title
from bot.screens.kit.actions import LooksBack, Opens
from bot.screens.kit.components import (
    Attachment,
    Component,
    Screen,
    Style,
    button,
    notice,
    panel,
    picture,
    row,
    rule,
    text,
)
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import GOLD, MEDALS, Named, Words, fitted
from bot.screens.pictures.captions import Captions
from bot.screens.play.narration import marked_card, why_blocked
from bot.screens.play.notices import who
from bot.screens.play.score_sheet import score_sheet
from bot.screens.play.table_parts import one_deal
from bot.screens.play.without_app import commands_row
from bot.screens.scores.achievements import Earned, announcements, open_button
from bot.screens.scores.shared_deals import comparison
from bot.tables.opening.shared_deals import write_shared
from bot.tables.state.end import Ending, PlayOut
from bot.tables.state.outbox import DealResult
from bot.tables.state.table import TableFacts

_MARKS = {
    Attendance.LEFT: gettext_noop("left"),
    Attendance.TIMED_OUT: gettext_noop("timed out"),
    Attendance.KICKED: gettext_noop("kicked"),
    Attendance.FORFEITED: gettext_noop("absent, so placed last"),
}
_NO_WIN = {
    Withheld.ABSENT: gettext_noop("Absent, so no win on the leaderboard and no gain in rating"),
    Withheld.HINT: gettext_noop("Took a hint, so no win on the leaderboard"),
    Withheld.FEW_TURNS: gettext_noop("Played under half the turns, so no win on the leaderboard"),
}


@dataclass(frozen=True, slots=True)
class Sequel:
    """What an add-on puts on the result of one of its matches."""

    button: Component  # In place of `Rematch`.
    why_stopped: str  # If the add-on itself stopped the match.


def which_way_wins(w: Words, rules: Rules) -> str:
    return w.say("highest total wins") if rules.winner_collects else w.say("lowest total wins")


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


@fitted
def match_result(
    w: Words,
    table: TableFacts,
    match: history.Match | None,
    podium: bytes | None,
    earned: Earned,
    sequel: Sequel | None = None,
) -> Screen:
    if table.end.how is Ending.NO_RESULT:
        return notice(w.say("Everyone agreed to end the match with no result."))
    if match is None:
        return notice(w.say("The match ended before any hand was finished, so nothing was scored."))
    w = w.among(table.seats)
    winners = [w.name(result.occupant) for result in match.ranked if result.first]
    title = w.say("### The match ended early")
    if winners:
        title = w.count(
            "### 🏆 {names} wins the match",
            "### 🏆 {names} share the match",
            len(winners),
            names=w.all_of(winners),
        )
    drawn = Attachment("result.jpg", podium) if podium else None
    key = podium_captions(w, match).key() if drawn else None
    totals = w.commas(f"{w.label(result.occupant)} {result.total}" for result in match.ranked)
    alt = w.say("The winners' podium. The totals, best first: {totals}.", totals=totals)
    if match.deals > 1:
        alt = w.say(
            "The winners' podium, above a chart of the totals after each hand. "
            "At the end, best first: {totals}.",
            totals=totals,
        )
    footer = [short_title(w, table.setup), which_way_wins(w, table.setup.rules)]
    rematch = button(w.say("Rematch"), Opens.REMATCH.id(match.id), Style.GREEN)
    if not match.counts:
        footer.append(w.say("does not count for the leaderboard"))
    screens = [
        panel(
            text(
                title,
                *(place_line(w, result, medals=not match.ended_early) for result in match.ranked),
                "-# " + " · ".join(footer),
            ),
            text(*_played_out(w, table, table.end.play_out, sequel))
            if table.end.play_out
            else None,
            picture(drawn, alt) if drawn else None,
            text(key) if key else None,
            news,
            row(
                sequel.button if sequel else rematch,
                open_button(w) if earned else None,
            ),
            commands_row(w, table),
            colour=GOLD,
            attachments=[drawn] if drawn else [],
        )
        for news in announcements(w, table.seats, earned)
    ]
    return next((screen for screen in screens if screen.fits), screens[-1])


def podium_captions(w: Words, match: history.Match) -> Captions:
    """A podium has three players. After several hands its chart has them all."""
    return Captions(w, [it.occupant for it in match.ranked[: None if match.deals > 1 else 3]])


def _played_out(
    w: Words, table: TableFacts, stop: PlayOut, sequel: Sequel | None
) -> list[str | None]:
    if table.end.how is Ending.IDLE:
        why = w.say("Nobody moved for a week.")
    elif table.end.how is Ending.STOPPED and sequel and not table.end.by:
        why = sequel.why_stopped
    elif table.end.how is Ending.STOPPED:
        why = w.say("{name} ended the match.", name=who(w, table, table.end.by))
    else:
        why = w.say("No players were left.")
    where = w.say(
        "Computers took over at hand {hand}, move {move}.",
        hand=stop.deal,
        move=stop.moves + 1,
    )
    totals = w.commas(
        f"{w.name(seat)} {total}" for seat, total in zip(table.seats, stop.totals, strict=True)
    )
    then = w.say("-# Totals at that point: {totals}", totals=totals)
    return [w.sentences(why, where), then if any(stop.totals) else None]


def place_line(w: Words, result: history.Result, *, medals: bool) -> str:
    place = MEDALS.get(result.place if medals else 0, f"**{result.place}.**")
    parts = [f"{place} **{w.name(result.occupant)}**", w.points(result.total)]
    if result.attendance in _MARKS:
        parts.append(w.say(_MARKS[result.attendance]))
    notes = []
    if result.rating_before is not None and result.rating_change is not None:
        rating = result.rating_before + result.rating_change
        change = f"{result.rating_change:+}"
        notes.append(w.say("Rating {rating} ({change})", rating=rating, change=change))
    no_gain = result.withheld is Withheld.ABSENT and result.rating_change == 0
    if result.withheld and (result.place == 1 or no_gain):
        notes.append(w.say(_NO_WIN[result.withheld]))
    return " · ".join(parts) + ("\n-# " + " · ".join(notes) if notes else "")
