"""The parts of screens that belong to a shared deal: the choice of seat, and the comparison."""

from collections.abc import Sequence

from bot.scoring.attempts import Ranked, Unlike
from bot.screens.kit.actions import InPanel
from bot.screens.kit.components import Component, Option, row, select, text
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.tables.state.origin import ChosenDeal

_UNLIKE = {
    Unlike.COMPUTER_MOVED: gettext_noop("a computer moved for them"),
    Unlike.HINT: gettext_noop("took a hint"),
    Unlike.OPPONENTS: gettext_noop("against other opponents"),
}


def seat_choice(w: Words, table_id: int, chosen: ChosenDeal) -> Component | None:
    options = [
        Option(
            w.say("Seat {n}, as shared", n=seat + 1)
            if seat == chosen.sharer
            else w.say("Seat {n}", n=seat + 1),
            str(seat),
            seat == chosen.host_seat,
            w.say("The dealer") if seat == chosen.dealer else None,
        )
        for seat in range(chosen.seats)
    ]
    return row(select(InPanel.DEAL_SEAT.id(table_id), w.say("Your seat"), options))


def comparison(w: Words, chosen: ChosenDeal, compared: Sequence[Ranked]) -> Component:
    same = [
        (f"**{it.rank}.** " if it.rank else "") + _outcome(w, chosen, it)
        for it in compared
        if it.attempt.seat == chosen.host_seat
    ]
    others = [
        w.say("Seat {n}: {outcome}", n=it.attempt.seat + 1, outcome=_outcome(w, chosen, it))
        for it in compared
        if it.attempt.seat != chosen.host_seat
    ]
    return text(
        w.say("**From the same seat**") if same else None,
        *same,
        w.say("**From other seats**") if others else None,
        *others,
        w.say("-# Only first attempts are ranked, without help and against the same opponents."),
    )


def _outcome(w: Words, chosen: ChosenDeal, ranked: Ranked) -> str:
    attempt, score = ranked.attempt, ranked.attempt.score
    name = w.say("The player who shared it") if attempt.seat == chosen.sharer else w.say("A player")
    if attempt.named:
        name = w.name(score.occupant)
    told = (
        w.count("{name} won {n} pt", "{name} won {n} pts", score.points, name=name)
        if score.won
        else w.count(
            "{name} was left with {n} pt", "{name} was left with {n} pts", score.penalty, name=name
        )
    )
    return f"{told} · {w.say(_UNLIKE[ranked.unlike])}" if ranked.unlike else told
