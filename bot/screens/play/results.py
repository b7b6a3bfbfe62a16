"""The public messages that end a deal and a match."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.cards import Cards, in_order
from bot.engine.rules import Rules
from bot.engine.shuffles import write_code
from bot.scoring import history
from bot.scoring.results import Attendance, Withheld
from bot.screens.kit.actions import LooksBack, Opens
from bot.screens.kit.components import (
    Attachment,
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
from bot.screens.kit.words import Named, Words, capital, fitted, gettext_noop
from bot.screens.play.narration import marked_card, why_blocked
from bot.screens.play.notices import who
from bot.screens.play.table_parts import one_deal
from bot.tables.state import DealResult, Ending, PlayOut, TableFacts

_GOLD = 0xF0B232
_SHEET_ROWS = 5
_SHEET_COLUMNS = 4
_SHEET_WIDTH = 20  # What a phone's code block holds beside the labels.
_MOST_TRIES = 5
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MARKS = {
    Attendance.LEFT: gettext_noop("left"),
    Attendance.TIMED_OUT: gettext_noop("timed out"),
    Attendance.KICKED: gettext_noop("kicked"),
    Attendance.FORFEITED: gettext_noop("absent, so placed last"),
}
_NO_WIN = {
    Withheld.ABSENT: gettext_noop("Absent, so no win or gain"),
    Withheld.HINT: gettext_noop("Took a hint, so the win does not count"),
    Withheld.FEW_TURNS: gettext_noop("Played under half the turns, so the win does not count"),
}


def which_way_wins(w: Words, rules: Rules) -> str:
    return w.say("highest total wins") if rules.winner_collects else w.say("lowest total wins")


def face_up(w: Words, cards: Cards) -> str:
    """Show cards as their emojis or, more briefly than by name, as ranks under each suit."""
    if all(w.emoji(card) for card in cards):
        return "".join(str(w.emoji(card)) for card in cards)
    return "; ".join(
        " ".join(card.rank or w.card(card) for card in same) + (f" {w.suit(suit)}" if suit else "")
        for suit, same in groupby(cards, lambda card: card.suit)
    )


@fitted
def deal_result(
    w: Words, table: TableFacts, result: DealResult, tries: Sequence[history.Try] = ()
) -> Screen:
    rules, outcome = table.setup.rules, result.outcome
    winners = w.all_of(w.name(table.seats[seat]) for seat in outcome.winners[:3])
    if len(outcome.winners) > 3:
        winners = w.count("{n} player", "{n} players", len(outcome.winners))
    if outcome.blocked:
        how = why_blocked(w, outcome)
    else:
        cards = w.all_of(marked_card(w, card, "") for card in result.last_card)
        how = w.say("Went out with {cards}.", cards=cards)
    held = (
        _held(w, table.seats[seat], in_order(hand), rules)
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
        title = w.count(
            "### {names} wins the hand",
            "### {names} share the hand",
            len(outcome.winners),
            names=winners,
        )
    late = any(seat.late for seat in table.seats[: len(result.totals)])
    small_print = [_aim(w, rules), *[w.say("latecomers start on the worst total")] * late]
    return panel(
        text(title, how),
        rule(),
        text(*held),
        None
        if one_deal(rules)
        else text(_sheet(w, table, result), "-# " + " · ".join(small_print)),
        text(w.say("**From the same seat**"), *_tries(w, tries)) if tries else None,
        row(
            button(w.say("Replay"), LooksBack.REPLAY.id(table.id, result.number)),
            button(w.say("Play this deal"), Opens.DEAL.id(result.code)),
        ),
        text(w.say("-# Deal `{code}`", code=write_code(result.code))),
    )


def _held(w: Words, who: Named, hand: Cards, rules: Rules) -> str:
    values = [rules.value(card) for card in hand]
    working = "\n-# " + " + ".join(map(str, values)) if len(values) > 1 else ""
    return f"**{w.name(who)}** {face_up(w, hand)}{working} = **{sum(values)}**"


def _aim(w: Words, rules: Rules) -> str:
    return f"{capital(w.length(rules.length))} · {which_way_wins(w, rules)}"


def _sheet(w: Words, table: TableFacts, result: DealResult) -> str:
    """Lay out the latest deals as a row each, in as many blocks as the seats need."""
    latest = [*enumerate(result.sheet, 1)][-_SHEET_ROWS:]
    seats = table.seats[: len(result.totals)]
    width = _SHEET_WIDTH // min(len(seats), _SHEET_COLUMNS)
    # Only letters and digits: nothing can be escaped inside a code block.
    heads = ["".join(filter(str.isalnum, w.label(seat)))[: width - 1] for seat in seats]
    if w.nameless or not all(heads) or len(set(heads)) < len(heads):
        heads = [f"{number}{head}"[: width - 1] for number, head in enumerate(heads, 1)]
    lines: list[tuple[object, Sequence[object]]] = [
        (w.say("Hand"), heads),
        *latest,
        (w.say("Total"), result.totals),
    ]
    blocks = (
        "\n".join(
            f"{label!s:<5.5}"
            + "".join(f"{cell:>{width}}" for cell in cells[start:][:_SHEET_COLUMNS])
            for label, cells in lines
        )
        for start in range(0, len(seats), _SHEET_COLUMNS)
    )
    return "```\n" + "\n\n".join(blocks) + "\n```"


def _tries(w: Words, tries: Sequence[history.Try]) -> list[str]:
    return [
        w.say("{name} won", name=w.name(score.occupant))
        if score.won
        else w.say("{name} was left with {n} pts", name=w.name(score.occupant), n=score.penalty)
        for score in (attempt.score for attempt in tries[:_MOST_TRIES])
    ]


@fitted
def match_result(
    w: Words, table: TableFacts, match: history.Match | None, chart: bytes | None
) -> Screen:
    if table.ending is Ending.CALLED_OFF:
        return notice(w.say("Everyone agreed to call the match off, so it has no result."))
    if match is None:
        return notice(w.say("The match ended before any hand did, so nothing was scored."))
    ranked = sorted(match.scores, key=lambda result: result.place)
    winners = [w.name(result.occupant) for result in ranked if result.first]
    title = w.say("### The match ended early")
    if winners:
        title = w.count(
            "### 🏆 {names} wins the match",
            "### 🏆 {names} share the match",
            len(winners),
            names=w.all_of(winners),
        )
    drawn = Attachment("totals.png", chart) if chart else None
    totals = ", ".join(f"{w.label(result.occupant)} {result.total}" for result in ranked)
    alt = w.say("A chart of the totals after each hand. At the end: {totals}.", totals=totals)
    footer = [capital(which_way_wins(w, table.setup.rules))]
    if not match.counts:
        footer.append(w.say("counts on no board"))
    return panel(
        text(
            title,
            *(place_line(w, result, medals=not match.ended_early) for result in ranked),
            "-# " + " · ".join(footer),
        ),
        text(*_played_out(w, table, table.play_out)) if table.play_out else None,
        picture(drawn, alt) if drawn else None,
        row(button(w.say("Rematch"), Opens.REMATCH.id(match.id), Style.GREEN)),
        colour=_GOLD,
        attachments=[drawn] if drawn else [],
    )


def _played_out(w: Words, table: TableFacts, stop: PlayOut) -> list[str | None]:
    if table.ending is Ending.IDLE:
        why = w.say("Nobody moved for a week.")
    elif table.ending is Ending.STOPPED:
        why = w.say("{name} ended the match.", name=who(w, table, table.ended_by))
    else:
        why = w.say("The last player had gone.")
    where = w.say(
        "Computers played it out from hand {hand}, move {move}.",
        hand=stop.deal,
        move=stop.moves + 1,
    )
    totals = ", ".join(
        f"{w.name(seat)} {total}" for seat, total in zip(table.seats, stop.totals, strict=True)
    )
    then = w.say("-# The totals then: {totals}", totals=totals)
    return [f"{why} {where}", then if any(stop.totals) else None]


def place_line(w: Words, result: history.Result, *, medals: bool) -> str:
    place = _MEDALS.get(result.place if medals else 0, f"**{result.place}.**")
    parts = [f"{place} **{w.name(result.occupant)}**", w.count("{n} pt", "{n} pts", result.total)]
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
