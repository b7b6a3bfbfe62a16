"""The parts that a table is drawn from: its headline, seats, story and footer."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from bot.engine.cards import Suit
from bot.engine.choices import ONE_HAND
from bot.engine.events import Events, TurnEnded
from bot.engine.position import Open
from bot.engine.views import PublicView
from bot.screens.help.summary import short_title
from bot.screens.kit.components import Component, beside, text, thumbnail
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import BRAND_COLOUR, COMPUTER_MARK, Words, timestamp
from bot.screens.pictures.names import MOST_BACKS, Backs, Face, LastBack, NamedSuit
from bot.screens.play import narration, signs, teams
from bot.screens.play.remarks import remark
from bot.tables.state.clock import PausedBy
from bot.tables.state.seats import Presence
from bot.tables.state.table import Phase
from bot.tables.views import TableView

MOST_TURNS_TOLD = 3
_MOST_BACKS_SHOWN = 9  # More would wrap a seat's line on a phone.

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
    PausedBy.ON_HOLD: gettext_noop("**On hold.** Its players can resume when the channel is free."),
    PausedBy.NO_PERMISSION: gettext_noop("**Paused:** I am not allowed to post here."),
    PausedBy.LOCKED_THREAD: gettext_noop("**Paused:** this thread is locked."),
    PausedBy.NO_TOKEN: gettext_noop("**Paused** until someone taps a button."),
    PausedBy.OUTAGE: gettext_noop("**Paused:** I could not reach Discord. Any player can resume."),
}
_ABSENCES = {
    Presence.AWAY: gettext_noop("{mark} away"),
    Presence.LEFT: gettext_noop("{mark} left"),
    Presence.KICKED: gettext_noop("{mark} kicked"),
}


def colour(table: TableView, game: PublicView) -> int:
    return _COLOURS[game.suit if table.phase is Phase.PLAYING else None]


def suit_in_play(w: Words, game: PublicView) -> str:
    if game.suit:
        return w.pictured(game.suit, w.capital(w.say("{suit} to follow", suit=w.suit(game.suit))))
    return w.say("The dealer chooses a suit") if game.naming else w.say("Any card can be played")


def after_the_threat(w: Words, suit: Suit) -> str:
    """The suit in play is no answer to a pick-up or a skip, and counts only afterwards."""
    return w.say("after that, {suit} to follow", suit=narration.marked_suit(w, suit, ""))


def headline(w: Words, table: TableView, game: PublicView) -> Component:
    """Say what must be answered and by whom, beside the top card or the suit that it named."""
    paused = w.say(_PAUSES[table.clock.pause.by]) if table.clock.pause else None
    if table.phase is not Phase.PLAYING:
        return text(w.say("### The hand is over"), paused or w.say("The next one starts soon."))
    top = w.card(game.top)
    picture = w.emoji(game.top)
    if game.suit and narration.standing_naming(game.history):
        top = w.say("{card}, suit changed to {suit}", card=top, suit=w.suit(game.suit))
        picture = w.emoji(NamedSuit(game.suit))
    words = text(
        "### " + (threat(w, game) or suit_in_play(w, game)),
        _count(w, game) if game.owed and game.rules.raises else None,
        *([paused] if paused else _whose_turn(w, table, game)),
        "-# " + signs.on_top(w, game),  # A picture may not load.
    )
    return beside(words, thumbnail(picture.url, top) if picture else None)


def threat(w: Words, game: PublicView) -> str | None:
    if game.skip_threat:
        return "⛔ " + w.say("Answer the skip")
    return "💥 " + w.say("Pick up {n}", n=game.owed) if game.owed else None


def _count(w: Words, game: PublicView) -> str:
    """Where plain cards can raise a pick-up, show how it has grown."""
    owed = (it.facing.owed for it in reversed(game.history) if isinstance(it, TurnEnded))
    steps = [later - earlier for later, earlier in pairwise([*takewhile(bool, owed), 0])]
    working = " + ".join(str(it) for it in reversed(steps))
    count = f"{working} = {game.owed}" if steps[1:] else working
    return w.say("-# The count: {count}", count=count)


def _whose_turn(w: Words, table: TableView, game: PublicView) -> list[str]:
    seats = table.seats
    lines = [w.say("**{name}** to play", name=w.name(seats[game.turn]))]
    if game.facing.threat and game.suit:
        lines.append("-# " + after_the_threat(w, game.suit))
    elif len(seats) > 2 and not game.naming:
        following = seats[game.next_after(game.turn)]
        lines.append("-# " + w.say("then {name}", name=w.name(following)))
    if table.deadline is not None:
        lines.append("-# " + w.say("time is up {when}", when=timestamp(table.deadline)))
    return lines


def seats(w: Words, table: TableView, game: PublicView) -> Component:
    waiting = w.all_of(map(w.name, table.door.waiting))
    return text(
        *(_seat(w, table, game, number) for number in range(len(table.seats))),
        teams.standing(w, table, game.totals),
        w.say("-# Joining next hand: {names}", names=waiting) if waiting else None,
    )


def _seat(w: Words, table: TableView, game: PublicView, number: int) -> str:
    seat = table.seats[number]
    # A computer's face stands in the column of marks, so that all the names begin together.
    mark, name = "▫️", w.name(seat)
    if seat.level:
        mark, name = str(w.emoji(Face(seat.name)) or COMPUTER_MARK), seat.name
    if number == game.turn and table.phase is Phase.PLAYING:
        mark, name = "▶️", f"**{name}**"
    if seat.level and not (
        any(game.totals) or game.levels or table.teams
    ):  # Else the line is too long.
        name += f" ({w.level(seat.level)})"
    silent = Open(number, called=False) in game.open
    held = w.cards(1) if silent else _held(w, game.counts[number])
    parts = [f"{mark} {teams.mark(table, number)}{name}", held]
    if game.levels:
        parts.insert(1, w.say("level {n}", n=game.level(number)))
    if any(game.totals) and not table.teams:
        parts.append(w.points(game.totals[number]))
    if seat.presence is not Presence.HERE:
        parts.append(w.say(_ABSENCES[seat.presence], mark=COMPUTER_MARK))
    return " · ".join(parts)


def _held(w: Words, count: int) -> str:
    """Give the number of cards in a hand, and show them face down."""
    if count == 1:
        return w.pictured(LastBack(), w.say("**last card!**"))
    shown = min(count, _MOST_BACKS_SHOWN)
    backs = [w.emoji(Backs(min(left, MOST_BACKS))) for left in range(shown, 0, -MOST_BACKS)]
    return f"{count}\xa0{''.join(map(str, backs))}" if backs and all(backs) else w.cards(count)


def story(w: Words, table: TableView, game: PublicView, most: int) -> Component:
    """Tell the last few turns: the newest in full size, and the others in small print."""
    turns = narration.latest_turns(game.history, min(most, len(table.seats)))
    earlier, news = told(w, table, turns)
    if (late := table.clock.timed_out) is not None:
        name = w.name(table.seats[late])
        news.append(w.say("-# ⏰ {name} ran out of time, so I moved for them.", name=name))
    news += filter(None, [remark(w, table, game)])
    # With much news, the table would grow past the top of a phone's screen.
    return text(*earlier[-1:] if news[1:] else earlier, *news)


def told(w: Words, table: TableView, turns: Sequence[Events]) -> tuple[list[str], list[str]]:
    """Return a line of small print for each turn but the last, and the lines of that."""
    names, call = [*map(w.name, table.seats)].__getitem__, w.call(table.setup.rules.preset)
    earlier = ["-# " + narration.with_icons(w, names, turn, call) for turn in turns[:-1]]
    return earlier, narration.headlines(w, names, turns[-1], call)


def _ladder(w: Words, table: TableView, game: PublicView) -> str:
    """Give the size of this hand, and that of the next if there is one."""
    rules, chosen = game.rules, table.origin.chosen
    number = chosen.number if chosen else game.number
    size, following = (rules.deal_size(len(game.counts), number + it) for it in (0, 1))
    dealt = w.say("deal {cards} each", cards=w.cards(size))
    if rules.length.unit == "hands" and game.number >= rules.length.count:
        return dealt
    return w.commas([dealt, w.say("then {what}", what=following)])


def footer(w: Words, table: TableView, game: PublicView) -> Component:
    rules = game.rules
    parts = [short_title(w, table.setup)]
    if rules.length.unit == "points":
        parts += [w.say("hand {n}", n=game.number), w.length(rules.length)]
    elif rules.length != ONE_HAND:
        parts.append(w.say("hand {n} of {all}", n=game.number, all=rules.length.count))
    if rules.deal == "ladder":
        parts.append(_ladder(w, table, game))
    # Translators: how many cards are left in the draw pile. Keep it very short.
    parts.append(w.say("pile {n}", n=game.stock))
    if not table.mode.counts:
        parts.append(w.say("does not count for the leaderboard"))
    return text("-# " + " · ".join(parts))
