"""A person's unfinished tables, and the DM that calls them to one."""

from collections.abc import Sequence
from math import ceil

from bot.community import is_server
from bot.screens.help import summary
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Component,
    Screen,
    beside,
    button,
    link,
    panel,
    plain_text,
    row,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted, timestamp
from bot.screens.scores.history import few
from bot.screens.setup.open_lobbies import open_lobbies
from bot.tables.state.table import Phase
from bot.tables.views import TableView

PAGE = 6
_MOST_LOBBIES = 4  # That have a button. A message holds 40 components.


class InGames(Action):
    PAGE = "games"  # The page, from 0.


@fitted
def games_screen(
    w: Words,
    tables: Sequence[TableView],
    user_id: int,
    page: int,
    lobbies: Sequence[TableView] = (),
) -> Screen:
    """List the tables that wait for this person first, and of those the most urgent."""
    to_join = open_lobbies(w, lobbies, _MOST_LOBBIES)
    if not tables:
        none = w.say("You have no unfinished games. `/eights play` opens a table.")
        return panel(text(none), *to_join)
    ordered = sorted(tables, key=lambda table: _urgency(table, user_id))
    pages = ceil(len(tables) / PAGE)
    page = min(page, pages - 1)
    heading = w.count("### Your {n} unfinished game", "### Your {n} unfinished games", len(tables))
    return panel(
        text(heading),
        *(_entry(w, table, user_id) for table in ordered[page * PAGE :][:PAGE]),
        text(w.say("-# With turns of an hour or more, I can DM you: see `/preferences`.")),
        *to_join,
        row(
            button(w.say("Previous"), InGames.PAGE.id(page - 1)) if page else None,
            button(w.say("Next"), InGames.PAGE.id(page + 1)) if page + 1 < pages else None,
        ),
        colour=BRAND_COLOUR,
    )


def turn_dm(w: Words, table: TableView) -> Screen:
    words = w.say(
        "It is your turn at {game}. Your time runs out {when}.\n"
        "-# `/preferences` turns these messages off.",
        game=summary.game_name(w, table.setup.rules.preset),
        when=timestamp(table.deadline or 0),
    )
    return plain_text(words, row(link(w.say("Go to the table"), _url(table))))


def _url(table: TableView) -> str:
    """The channel, not the table's message, which is replaced whenever the chat buries it."""
    if not is_server(table.community):
        return f"https://discord.com/channels/@me/{-table.community}"
    channel = "" if table.mode.private else f"/{table.channel_id}"
    return f"https://discord.com/channels/{table.community}{channel}"


def _to_move(table: TableView, user_id: int) -> bool:
    playing = table.phase is Phase.PLAYING and not table.clock.pause and user_id in table.playing
    return playing and table.game is not None and table.game.turn == table.seat_of(user_id)


def _urgency(table: TableView, user_id: int) -> tuple[bool, float, bool, float]:
    mine = _to_move(table, user_id)
    deadline = table.deadline if mine and table.deadline else float("inf")
    return not mine, deadline, not table.is_invited(user_id), -table.clock.touched_at


def _entry(w: Words, table: TableView, user_id: int) -> Component:
    w = w.among(table.seats)
    others = [w.name(seat) for seat in table.seats if seat.user_id != user_id]
    rules = summary.title(w, table.setup.rules.preset, table.setup.rule_set)
    words = text(
        _state(w, table, user_id),
        w.say("With {names}", names=few(w, others)) if others else None,
        f"-# {rules} · {_place(w, table)}",
    )
    return beside(words, link(w.say("Open"), _url(table)))


def _state(w: Words, table: TableView, user_id: int) -> str:
    if _to_move(table, user_id):
        if table.deadline:
            return "👉 " + w.say("**Your turn** ends {when}", when=timestamp(table.deadline))
        return "👉 " + w.say("**Your turn**")
    if table.is_invited(user_id):
        return w.say("**You are invited**")
    if table.game is None:
        return w.say("**In the lobby**")
    if table.clock.pause:
        return w.say("**Paused**")
    if table.seat_of(user_id) is None:
        return w.say("**You play from the next hand**")
    if user_id not in table.playing:
        return w.say("**A computer is playing for you**")
    if table.phase is Phase.BETWEEN:
        return w.say("**Between hands**")
    return w.say("**Waiting for {name}**", name=w.name(table.seats[table.game.turn]))


def _place(w: Words, table: TableView) -> str:
    if table.mode.roams:
        return f"`{table.mode.command}`"
    if table.mode.private:
        return w.say("type `{command}` there", command=table.mode.command)
    return f"<#{table.channel_id}>" if is_server(table.community) else w.say("in a DM")
