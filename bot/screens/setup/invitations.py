"""Seats that are kept for people: the invitation, and whom a lobby waits for."""

from bot.screens.help.summary import game_name
from bot.screens.kit.actions import AtTable
from bot.screens.kit.components import Screen, Style, panel, plain_text, row, text
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.screens.play.notices import who
from bot.screens.play.table import table_button
from bot.tables.steps import latecomers
from bot.tables.views import TableView


def invitation(w: Words, table: TableView, user_ids: tuple[int, ...]) -> Screen:
    answers = row(
        table_button(table, AtTable.ACCEPT, w.say("Accept"), Style.BLUE),
        table_button(table, AtTable.DECLINE, w.say("Decline")),
    )
    mentions = w.all_of(f"<@{user_id}>" for user_id in user_ids)
    game = game_name(w, table.setup.rules.preset)
    if any(seat.challenged for seat in table.invited):
        words = w.say(
            "{mention}, {name} challenges you to {game}.",
            mention=mentions,
            game=game,
            name=who(w, table, table.host),
        )
    else:
        words = w.count(
            "{mentions}, you are invited to play {game}.",
            "{mentions}, you are invited to play {game}.",
            len(user_ids),
            mentions=mentions,
            game=game,
        )
    muted = {seat.user_id for seat in table.invited if not seat.pings}
    pings = tuple(user_id for user_id in user_ids if user_id not in muted)
    return plain_text(words, answers, pings)


def not_invited(w: Words, table: TableView, user_id: int) -> Screen:
    """Answer a tap on somebody else's invitation."""
    told = text(w.say("That invitation is for someone else."), waiting_for(w, table))
    if user_id in table.present:
        return panel(told, row(table_button(table, AtTable.JOIN, w.say("Back to my seat"))))
    join = table_button(table, AtTable.JOIN, w.say("Join"), Style.BLUE)
    return panel(told, None if latecomers.no_room(table, 0) else row(join))


def waiting_for(w: Words, table: TableView) -> str | None:
    """Name the invited who have not come, if there are any."""
    if not table.invited:
        return None
    return "⏳ " + w.say(
        "Waiting for {names}.", names=w.all_of(map(w.among(table.seats).name, table.invited))
    )


def confirm_alone(w: Words, table: TableView) -> Screen:
    return panel(
        text(
            waiting_for(w, table),
            w.say("Nobody else has joined yet. If you start now, you play only against computers."),
        ),
        row(
            table_button(table, AtTable.JOIN, w.say("Wait"), Style.BLUE),
            table_button(table, AtTable.START_ALONE, w.say("Start without them")),
        ),
        colour=BRAND_COLOUR,
    )
