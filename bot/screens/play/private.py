"""A private table: one message that shows the table above the hand, and then the result."""

from collections.abc import Collection

from bot.engine.views import PublicView
from bot.screens.help.summary import short_title
from bot.screens.kit.actions import InQuick
from bot.screens.kit.components import Screen, Style, button, panel, row, rule, stack, text
from bot.screens.kit.words import Words, fitted, timestamp
from bot.screens.play import narration, table_parts
from bot.screens.play.deal_result import look_back, only_hand_title, private_result
from bot.screens.play.hand import hand_screen
from bot.screens.play.remarks import remark
from bot.screens.play.results import why_no_win
from bot.screens.scores.achievements import open_button, own_announcement
from bot.tables.match_scores import match_scores
from bot.tables.state.modes import Purpose
from bot.tables.views import HandView, TableView

_MOST_TURNS_TOLD = 8


def unfinished(w: Words, view: HandView) -> Screen:
    """The hand of a game that the player has come back to."""
    note = w.say(
        "You have not finished this game. If you end it, a computer plays your cards, and a "
        "loss still counts, but a win does not."
    )
    if closes_at := view.table.origin.closes_at:
        note = w.say(
            "This is your one attempt, and it closes {when}. If you end it or leave it "
            "unfinished, it does not count as a win or for your streak.",
            when=timestamp(closes_at),
        )
    end = row(button(w.say("End this game"), InQuick.END.id(view.table.id), Style.RED))
    return stack(*hand_screen(w, view, note).components, end)


def table_above(w: Words, view: HandView, hand: Screen) -> Screen:
    """Put what a public table would show above a hand, or above a step of a move."""
    table, game = view.table, view.own.public
    w = w.among(table.seats)
    facts = [short_title(w, table.setup), w.say("pile {n}", n=game.stock)]
    if table.origin.purpose is Purpose.DAILY:
        facts.insert(0, w.say("Daily deal"))
    footer = "-# " + " · ".join(facts)
    above = panel(
        table_parts.headline(w, table, game),
        table_parts.seats(w, table, game),
        rule(),
        text(*story(w, table, game, view.own.seat), remark(w, table, game), footer),
        colour=table_parts.colour(table, game),
    )
    return stack(*above.components, *hand.components)


@fitted
def result_screen(w: Words, view: HandView, earned: Collection[str]) -> Screen:
    table, game = view.table, view.own.public
    result = (
        private_result(w, table, table.outbox.results[-1])
        if table.outbox.results
        else _played_out(w, view)
    )
    again = button(w.say("Again"), InQuick.AGAIN.id(table.id), Style.GREEN)
    return stack(
        text(*story(w, table, game, view.own.seat)),
        *result.components,
        text(f"-# {note}") if (note := _uncounted_win(w, view)) else None,
        own_announcement(w, earned),
        row(again, open_button(w) if earned else None),
    )


def _uncounted_win(w: Words, view: HandView) -> str | None:
    score = match_scores(view.table, view.own.public.totals)[view.own.seat]
    if score.place > 1:
        return None
    if not view.table.mode.counts:
        return w.say("This match does not count for the leaderboard.")
    return why_no_win(w, score.withheld) if score.withheld else None


def _played_out(w: Words, view: HandView) -> Screen:
    table, game = view.table, view.own.public
    names = [*map(w.name, table.seats)]
    winners = [names[seat] for seat, place in enumerate(table.places(game.totals)) if place == 1]
    title = only_hand_title(w, w.all_of(winners), len(winners))
    scores = (f"**{names[seat]}** · {w.points(total)}" for seat, total in enumerate(game.totals))
    return panel(
        text(title, *scores, w.say("-# Computers finished the hand.")),
        row(*look_back(w, table.id, game.number)),
    )


def story(w: Words, table: TableView, game: PublicView, seat: int) -> list[str]:
    """Tell the player's last turn and every turn since, the newest in full size."""
    turns = narration.latest_turns(game.history, _MOST_TURNS_TOLD)
    own = [number for number, turn in enumerate(turns[:-1]) if turn[0].seat == seat]
    earlier, news = table_parts.told(w, table, turns[max(own, default=0) :])
    return earlier + news
