"""The public table, its announcements and its ping."""

from collections.abc import Sequence

from bot.engine.cards import Suit
from bot.engine.choices import Length
from bot.engine.events import Events
from bot.engine.rules import Rules
from bot.engine.views import PublicView
from bot.screens.kit.actions import AtTable
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    beside,
    button,
    panel,
    row,
    text,
    thumbnail,
)
from bot.screens.kit.words import BRAND_COLOUR, COMPUTER_MARK, Words, capital, fitted, gettext_noop
from bot.screens.play import narration
from bot.tables.seating import no_room
from bot.tables.state import PausedBy, Phase, Presence, Seat
from bot.tables.views import TableView

_COLOURS = {
    Suit.CLUBS: 0x1E8E3E,
    Suit.DIAMONDS: 0x1A73E8,
    Suit.HEARTS: 0xD93025,
    Suit.SPADES: 0x80848E,
    None: BRAND_COLOUR,
}
_PAUSES = {
    PausedBy.PLAYER: gettext_noop("**Paused.** Any player can resume."),
    PausedBy.NOBODY_HERE: gettext_noop("**Paused** until a player comes back."),
    PausedBy.SET_ASIDE: gettext_noop(
        "**Set aside.** Its players can resume when the channel is free."
    ),
    PausedBy.NO_PERMISSION: gettext_noop("**Paused:** I am not allowed to post here."),
    PausedBy.LOCKED_THREAD: gettext_noop("**Paused:** this thread is locked."),
    PausedBy.OUTAGE: gettext_noop("**Paused:** I could not reach Discord. Any player can resume."),
}
_ABSENCES = {
    Presence.AWAY: gettext_noop("{mark} away"),
    Presence.LEFT: gettext_noop("{mark} left"),
    Presence.KICKED: gettext_noop("{mark} kicked"),
}


def table_button(
    table: TableView, action: AtTable, label: str, style: Style = Style.GREY
) -> Component:
    return button(label, action.id(table.id, table.posting_number), style)


def one_deal(rules: Rules) -> bool:
    return rules.length == Length("hands", 1)


def suit_in_play(w: Words, game: PublicView) -> str:
    if game.suit:
        return w.pictured(game.suit, capital(w.say("{suit} to follow", suit=w.suit(game.suit))))
    return w.say("The dealer names a suit") if game.naming else w.say("Any card may follow")


@fitted
def table_screen(w: Words, table: TableView, game: PublicView) -> Screen:
    """Tell every turn since a seat last had its own, or as many of them as fit."""
    turns = narration.latest_turns(game.history, max(len(table.seats) - 1, 3))
    screen = _table(w, table, game, turns)
    while not screen.fits and not w.emojis and len(turns) > 1:
        del turns[0]
        screen = _table(w, table, game, turns)
    return screen


def _table(w: Words, table: TableView, game: PublicView, turns: Sequence[Events]) -> Screen:
    names = [w.name(seat) for seat in table.seats]
    top = w.emoji(game.top)
    head = text(
        f"### {suit_in_play(w, game)}",
        w.say("**{card}** on top · stock {n}", card=capital(w.card(game.top)), n=game.stock),
        _status(w, table, game, names[game.turn]),
    )
    seats = (_seat(w, table, game, number, names[number]) for number in range(len(names)))
    waiting = [w.name(seat) for seat in table.waiting]
    return panel(
        beside(head, thumbnail(top.url, w.card(game.top)) if top else None),
        text(
            *seats,
            w.say("-# In from the next hand: {names}", names=w.all_of(waiting))
            if waiting
            else None,
        ),
        text(
            *("-# " + narration.tell(w, names.__getitem__, turn) for turn in turns[:-1]),
            narration.tell(w, names.__getitem__, turns[-1], "**"),
            None
            if table.timed_out is None
            else w.say(
                "-# ⏰ {name} ran out of time, so I moved for them.", name=names[table.timed_out]
            ),
        ),
        *_proposal(w, table),
        row(
            table_button(table, AtTable.RESUME, w.say("Resume"), Style.GREEN)
            if table.pause
            else None,
            table_button(table, AtTable.MY_HAND, w.say("My hand"), Style.BLUE),
            None
            if no_room(table, game.number)
            else table_button(table, AtTable.JOIN, w.say("Join")),
            table_button(table, AtTable.RULES, w.say("Rules")),
        ),
        text("-# " + _footer(w, table, game)),
        colour=_COLOURS[game.suit],
    )


def _status(w: Words, table: TableView, game: PublicView, name: str) -> str:
    if table.pause:
        return w.say(_PAUSES[table.pause.by])
    if table.phase is not Phase.PLAYING:
        return w.say("**The hand is over.** The next one is on its way.")
    if game.owed:
        whose = w.say("**{name}** to play, owing {cards}", name=name, cards=w.cards(game.owed))
    else:
        whose = w.say("**{name}** to play", name=name)
    if table.deadline is None:
        return whose
    return w.say("{turn} · ends {when}", turn=whose, when=f"<t:{round(table.deadline)}:R>")


def _seat(w: Words, table: TableView, game: PublicView, number: int, name: str) -> str:
    seat, count = table.seats[number], game.counts[number]
    parts = [name, w.say("**last card!**") if count == 1 else w.cards(count)]
    if not one_deal(game.rules):
        parts.append(w.count("{n} pt", "{n} pts", game.totals[number]))
    if seat.presence is not Presence.HERE:
        parts.append(w.say(_ABSENCES[seat.presence], mark=COMPUTER_MARK))
    if number == game.turn and table.phase is Phase.PLAYING:
        return f"▶️ **{name}** · " + " · ".join(parts[1:])
    if game.rules.reverse and len(table.seats) > 2:
        return ("⬇️ " if game.direction > 0 else "⬆️ ") + " · ".join(parts)
    return "▫️ " + " · ".join(parts)


def _proposal(w: Words, table: TableView) -> list[Component | None]:
    if not table.end_proposed:
        return []
    return [
        text(w.say("**The host would like to end the match.** One other player must agree.")),
        row(
            table_button(table, AtTable.AGREE_TO_END, w.say("Agree to end"), Style.RED),
            table_button(table, AtTable.PLAY_ON, w.say("Play on")),
        ),
    ]


def _footer(w: Words, table: TableView, game: PublicView) -> str:
    rules = game.rules
    parts = [w.preset(rules.preset)]
    if one_deal(rules):
        parts.append(w.length(rules.length))
    elif rules.length.unit == "hands":
        parts.append(w.say("hand {n} of {all}", n=game.number, all=rules.length.count))
    else:
        parts += [w.say("hand {n}", n=game.number), w.length(rules.length)]
    if not table.counts:
        parts.append(w.say("counts on no board"))
    return " · ".join(parts)


@fitted
def announcement(w: Words, table: TableView, turns: Sequence[Events]) -> Screen:
    """Plain text, because screen readers speak new messages and not edits.

    If the turns do not fit even with short names, the oldest are left out.
    """
    told = [narration.tell(w, lambda seat: w.name(table.seats[seat]), t, "**") for t in turns]
    screen = Screen(content="\n".join(told))
    while not screen.fits and w.longest_name < Words().longest_name and len(told) > 1:
        del told[0]
        screen = Screen(content="\n".join(told))
    return screen


def ping(w: Words, table: TableView, seat: Seat) -> Screen:
    """Plain text, because only that gives a push notification its words."""
    my_hand = row(table_button(table, AtTable.MY_HAND, w.say("My hand"), Style.BLUE))
    words = w.say("{mention}, it is your turn at Crazy Eights.", mention=f"<@{seat.user_id}>")
    return Screen((*filter(None, [my_hand]),), content=words, pings=(seat.user_id or 0,))
