"""A member's place on the list of those to ping, and the pings for a lobby."""

from collections.abc import Collection, Mapping

from bot.screens.help import summary
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    beside,
    button,
    panel,
    plain_text,
    row,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words, timestamp
from bot.tables.state.seats import Seat
from bot.tables.views import TableView


class Pings(Action):
    JOIN_LIST = "ping-me"
    TOPIC = "ping-topic"  # The topic, then 1 or 0.
    STOP = "ping-stop"
    FIND = "find-players"  # The table's id.
    COME = "ping-join"  # The table's id.


def ping_me_button(w: Words) -> Component:
    return button(w.say("Ping me"), Pings.JOIN_LIST)


def stop_button(w: Words) -> Component:
    return button(w.say("Stop pinging me"), Pings.STOP)


def find_button(w: Words, table_id: int) -> Component:
    return button(w.say("Find players"), Pings.FIND.id(table_id))


def in_preferences(w: Words) -> Component:
    about = w.say("**In this server,** I can ping you when somebody is looking for players.")
    return beside(text(about), ping_me_button(w))


def own_pings(w: Words, offered: Mapping[str, bool], most_a_day: int) -> Screen:
    """`offered` says, for each topic that there is, whether this person is pinged for it."""
    if not any(offered.values()):
        off = text(w.say("You are off this server's list, so nobody can have me ping you to play."))
        return panel(off, row(ping_me_button(w)), colour=BRAND_COLOUR)
    about = {
        "games": w.say("**Games** · when a lobby looks for players"),
        "tournaments": w.say("**Tournaments** · when a sign-up opens"),
    }
    topics = (
        beside(
            text(f"{'🔔' if on else '🔕'} {about[topic]}"),
            button(
                w.say("Turn off") if on else w.say("Turn on"), Pings.TOPIC.id(topic, int(not on))
            ),
        )
        for topic, on in offered.items()
    )
    limits = w.count(
        "-# At most {n} ping a day, none while you play, and fewer if you do not come.",
        "-# At most {n} pings a day, none while you play, and fewer if you do not come.",
        most_a_day,
    )
    return panel(
        text(w.say("### You are on this server's ping list")),
        *topics,
        text(limits),
        row(stop_button(w)),
        colour=BRAND_COLOUR,
    )


def call_to_lobby(w: Words, table: TableView, seeker: Seat, user_ids: tuple[int, ...]) -> Screen:
    game = summary.game_name(w, table.setup.rules.preset)
    words = w.say("**{name}** is looking for players for {game}.", name=w.name(seeker), game=game)
    mentions = " ".join(f"<@{it}>" for it in user_ids)
    join = button(w.say("Join"), Pings.COME.id(table.id), Style.BLUE)
    return plain_text(f"{words}\n{mentions}", row(join, stop_button(w)), user_ids)


def searched(w: Words, pinged: Collection[int], open_until: float) -> Screen:
    stays = w.say("This lobby stays open until {time}.", time=timestamp(open_until, "t"))
    if pinged:
        told = w.count("I have pinged {n} player.", "I have pinged {n} players.", len(pinged))
        return panel(text(w.sentences(told, stays)))
    return panel(
        text(
            w.sentences(w.say("There is nobody whom I may ping just now."), stays),
            w.say("-# I ping only members who have tapped **Ping me**, and not too often."),
        ),
        row(ping_me_button(w)),
    )


def too_late(w: Words, play: Component) -> Screen:
    return panel(text(w.say("That table has closed. You can open another.")), row(play))
