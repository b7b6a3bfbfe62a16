"""The `More` menu of a hand, and the private screens that confirm a costly choice."""

from bot.scoring.places import Stop
from bot.scoring.results import Withheld
from bot.screens.kit.actions import Action, InHand
from bot.screens.kit.components import Component, Screen, Style, button, panel, row, text
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.screens.play.without_app import commands_row
from bot.tables.match_scores import match_scores
from bot.tables.state.end import Ending
from bot.tables.state.table import TableFacts
from bot.tables.steps import endings
from bot.tables.steps.seating import is_last
from bot.tables.views import HandView, TableView


class InMore(Action):
    """Arguments: the table's id, then those noted."""

    OPEN = "more"
    CLOSE = "more-close"
    PAUSE = "pause"
    RESUME = "unpause"
    ASK_TO_LEAVE = "ask-leave"
    LEAVE = "leave-confirmed"  # 1 if the price given was that of the last player, else 0.
    ASK_TO_END = "ask-end"
    END = "end-confirmed"
    NO_RESULT = "call-off"
    KICK = "kick-confirmed"  # The person's id.


KICKING = gettext_noop("Kick a player, who cannot come back to this table")
_NOT_AHEAD = gettext_noop(
    "You are not ahead on finished hands, so a loss will count, but a win or a gain in "
    "rating will not."
)


def more_screen(w: Words, table: TableFacts) -> Screen:
    pause = button(w.say("Pause"), InMore.PAUSE.id(table.id))
    resume = button(w.say("Resume"), InMore.RESUME.id(table.id), Style.GREEN)
    return panel(
        text(w.say("The match is paused.") if table.clock.pause else w.say("Need to stop?")),
        row(
            resume if table.clock.pause else pause if table.mode.may_pause else None,
            button(w.say("Leave…"), InMore.ASK_TO_LEAVE.id(table.id)),
            button(w.say("End…"), InMore.ASK_TO_END.id(table.id)) if table.mode.may_end else None,
        ),
        commands_row(w, table),
        row(_keep_playing(w, table)),
    )


def confirm_leaving(w: Words, table: TableView, user_id: int) -> Screen:
    last, number = is_last(table, user_id), table.seat_of(user_id)
    if last:
        what = w.say("Nobody else is playing, so computers will finish the match at once.")
        price = w.say("A loss will count, but a win or a gain in rating will not.")
        if table.mode.may_end and user_id in table.playing and _is_ahead(table, number):
            price = w.say(
                "A loss will count, but a win or a gain in rating will not. "
                "To keep that chance, end the match instead."
            )
    else:
        what = w.say("A computer will play your cards until you tap **My hand**.")
        price = w.say(
            "If you are not back when the match ends, or miss over half your turns, a loss will "
            "count, but a win or a gain in rating will not."
        )
    return panel(
        text(w.say("### Leave the match?"), what, _if_it_counts(w, table, price)),
        row(
            button(w.say("Leave the match"), InMore.LEAVE.id(table.id, int(last)), Style.RED),
            _keep_playing(w, table),
        ),
        row(button(w.say("End instead…"), InMore.ASK_TO_END.id(table.id)))
        if table.mode.may_end
        else None,
    )


def confirm_ending(w: Words, table: TableView, user_id: int, *, moderator: bool) -> Screen:
    number = table.seat_of(user_id)
    asks = w.say("The others are asked first, and any of them can object.")
    proposed = table.end.proposal is not None and table.end.proposal.ending is Ending.STOPPED
    decides = moderator or is_last(table, user_id) or (proposed and table.undecided == [user_id])
    no_result = [
        text(w.say("-# If everyone at the table agrees, it can end with no result.")),
        row(button(w.say("End with no result"), InMore.NO_RESULT.id(table.id))),
    ]
    return panel(
        text(
            w.say("### End the match?"),
            w.say("Computers will finish the match for everyone, with the current cards."),
            _if_it_counts(w, table, _price_of_ending(w, table, number)),
            None if decides else asks,
        ),
        row(
            button(w.say("End the match"), InMore.END.id(table.id), Style.RED),
            _keep_playing(w, table),
        ),
        *no_result if number is not None and endings.allows_no_result(table) else (),
    )


def confirm_kick(w: Words, table: TableFacts, target: int) -> Screen:
    """For a moderator who is playing, and whose own result the kick would cost."""
    name = next(w.among(table.seats).name(it) for it in table.seats if it.user_id == target)
    return panel(
        text(w.say("### Kick {name}?", name=name), w.say(_NOT_AHEAD)),
        row(
            button(w.say("Kick"), InMore.KICK.id(table.id, target), Style.RED),
            _keep_playing(w, table),
        ),
    )


def _is_ahead(table: TableView, number: int | None) -> bool:
    if table.game is None or number is None:
        return False
    stop = table.seats[number].kick or Stop.at(table.places(table.game.totals), number, own=True)
    return stop.ahead


def _price_of_ending(w: Words, table: TableView, number: int | None) -> str:
    if table.game is None or number is None:
        return w.say("The result counts, but whoever is behind on finished hands cannot win.")
    if match_scores(table, table.game.totals)[number].withheld is Withheld.ABSENT:
        return w.say(
            "You count as absent: a loss will count, but a win or a gain in rating will not."
        )
    if _is_ahead(table, number):
        return w.say("The result counts. You are ahead, but the computers may lose your lead.")
    return w.say(_NOT_AHEAD)


def confirm_hint(w: Words, view: HandView) -> Screen:
    return panel(
        text(
            w.say("### Take a hint?"),
            w.say(
                "After a hint, winning this match or its hands will not count for the "
                "leaderboard. Losing still will."
            ),
        ),
        row(
            button(w.say("Back"), InHand.PAGE.on(view, 0)),
            button(w.say("Hint"), InHand.TAKE_HINT.on(view), Style.RED),
        ),
    )


def _if_it_counts(w: Words, table: TableFacts, price: str) -> str:
    return price if table.mode.counts else w.say("This match does not count for the leaderboard.")


def _keep_playing(w: Words, table: TableFacts) -> Component:
    return button(
        w.say("Back") if table.clock.pause else w.say("Keep playing"), InMore.CLOSE.id(table.id)
    )
