"""Public messages that tell people what somebody did, and the questions that wait for them."""

from typing import assert_never

from bot.screens.help import summary
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    button,
    panel,
    plain_text,
    row,
    text,
)
from bot.screens.kit.words import Words, fitted, timestamp
from bot.screens.play.plain import excuse
from bot.tables.state.end import Ending, Proposal
from bot.tables.state.outbox import News, Notice
from bot.tables.state.table import RETURN_WITHIN, TableFacts


class OnNotice(Action):
    """Arguments: the table's id, then those noted."""

    AGREE = "end-agree"  # The ending that was proposed.
    OBJECT = "end-object"
    ADMIT = "admit"  # Who asked to join, and 1 or 0.
    MY_HAND = "back"


def who(w: Words, table: TableFacts, user_id: int | None) -> str:
    """Name a person. One who is not at the table, such as a moderator, is mentioned."""
    people = table.seats + table.door.waiting + table.door.asking
    for seat in people:
        if user_id and seat.user_id == user_id:
            return f"**{w.among(people).name(seat)}**"
    return f"<@{user_id}>" if user_id else w.say("A former player")


@fitted
def notice_screen(w: Words, table: TableFacts, notice: Notice) -> Screen:
    return _notice(w, table, notice, _sentence(w, table, notice))


def plain_notice(w: Words, table: TableFacts, notice: Notice) -> Screen:
    """For a notice that cannot be put into words. Its buttons say what is asked."""
    return _notice(w, table, notice, excuse(w).removeprefix("-# "))


def _notice(w: Words, table: TableFacts, notice: Notice, sentence: str) -> Screen:
    mentions = " ".join(f"<@{user_id}>" for user_id in notice.to)
    muted = {seat.user_id for seat in table.seats + table.door.waiting if not seat.pings}
    words = " · ".join(filter(None, (mentions, sentence)))
    pings = tuple(user_id for user_id in notice.to if user_id not in muted)
    return plain_text(words, _buttons(w, table, notice), pings)


def open_proposal(w: Words, table: TableFacts) -> list[Component | None]:
    """The part of the table that asks whether to end the match."""
    if (proposal := table.end.proposal) is None:
        return []
    return [text(_proposed(w, table, proposal)), _answers(w, table, proposal)]


def _sentence(w: Words, table: TableFacts, notice: Notice) -> str:
    name = who(w, table, notice.by)
    match notice.news:
        case News.ACCEPTED:
            return w.say("{name} accepted the challenge.", name=name)
        case News.DECLINED:
            return w.say("{name} declined the challenge. Their seat is free for others.", name=name)
        case News.LAPSED:
            return w.say("The challenge to {name} ended without an answer.", name=name)
        case News.JOINED:
            return w.say("{name} joined your lobby.", name=name)
        case News.STARTED:
            return w.say("{name} started the match.", name=name)
        case News.LOBBY_CLOSED if notice.by:
            return w.say("{name} closed the lobby. `/eights play` opens one.", name=name)
        case News.LOBBY_CLOSED:
            return w.say("This lobby has closed. `/eights play` opens one.")
        case News.ENDED:
            return w.say("{name} ended your match, as a moderator.", name=name)
        case News.KICKED:
            return w.say("You were kicked from the table by {name}.", name=name)
        case News.NEW_HOST:
            return w.say("{name} is the host now.", name=name)
        case News.SETUP_CHANGED:
            return _changed_setup(w, table)
        case News.PAUSED:
            return w.say("{name} paused the match. Any player can resume it.", name=name)
        case News.RESUMED:
            return w.say("{name} resumed the match.", name=name)
        case News.ON_HOLD:
            return w.say(
                "{name} put your match on hold to free the channel. When it is free again, "
                "continue with `/eights hand`. After a week, computers finish the match.",
                name=name,
            )
        case News.CALLED_BACK:
            return w.say(
                "The match continues after a break. You have an extra {time} for your next turn.",
                time=w.duration(RETURN_WITHIN),
            )
        case News.END_PROPOSED if table.end.proposal:
            return _proposed(w, table, table.end.proposal)
        case News.END_PROPOSED:
            return w.say("{name} asked to end the match.", name=name)
        case News.TURNED_DOWN:
            return w.say("{name} does not want to end the match, so it continues.", name=name)
        case News.NO_RESULT_REFUSED:
            return w.say("Not everyone agreed to end the match with no result, so it continues.")
        case News.ASKS_TO_JOIN:
            asks = w.say(
                "{name} asks to join from the next hand. Turns would then be timed.", name=name
            )
            price = w.say(
                "A win would not count for the leaderboard against computers, but a loss would."
            )
            return w.sentences(asks, price) if table.solo and table.mode.counts else asks
        case News.ADMITTED:
            return w.say("{name} let you in. You play from the next hand.", name=name)
        case News.NOT_ADMITTED:
            return w.say(
                "{name} prefers to play alone. `/eights play` opens your own table.", name=name
            )
        case News.TOO_LATE:
            return w.say("The match ended before you were dealt in. `/eights play` opens another.")
        case _:
            assert_never(notice.news)


def _changed_setup(w: Words, table: TableFacts) -> str:
    rules = table.setup.rules
    changed = w.say(
        "The host changed the settings after you joined: {rules}, {length}, **{time} a turn**.",
        rules=summary.title(w, rules.preset, table.setup.rule_set),
        length=w.length(rules.length),
        time=w.duration(table.setup.turn_seconds),
    )
    house_rules = w.say("There are house rules: see **Rules** on the table.")
    return w.sentences(changed, house_rules) if summary.house_rules_line(w, rules) else changed


def _proposed(w: Words, table: TableFacts, proposal: Proposal) -> str:
    name = who(w, table, table.seats[proposal.agreed[0]].user_id)
    when = timestamp(proposal.until)
    if table.clock.pause:
        return w.say(
            "{name} asked to end the match. While it is paused, it ends only if everyone agrees.",
            name=name,
        )
    if proposal.ending is Ending.NO_RESULT:
        return w.say(
            "{name} asked to end the match with no result. Everyone must agree. The request "
            "expires {when}.",
            name=name,
            when=when,
        )
    return w.say(
        "{name} asked to end the match. Unless a player objects, computers finish it {when} "
        "and the result counts. Whoever is behind on finished hands cannot win.",
        name=name,
        when=when,
    )


def _answers(w: Words, table: TableFacts, proposal: Proposal) -> Component | None:
    no_result = proposal.ending is Ending.NO_RESULT
    label = w.say("End with no result") if no_result else w.say("End the match")
    return row(
        button(label, OnNotice.AGREE.id(table.id, proposal.ending), Style.RED),
        button(w.say("Keep playing"), OnNotice.OBJECT.id(table.id)),
    )


def _buttons(w: Words, table: TableFacts, notice: Notice) -> Component | None:
    if notice.news is News.END_PROPOSED and table.end.proposal:
        return _answers(w, table, table.end.proposal)
    if notice.news in (News.STARTED, News.CALLED_BACK, News.ON_HOLD):
        return row(button(w.say("My hand"), OnNotice.MY_HAND.id(table.id), Style.BLUE))
    if notice.news is News.ASKS_TO_JOIN:
        return row(
            button(w.say("Let them in"), OnNotice.ADMIT.id(table.id, notice.by, 1), Style.GREEN),
            button(w.say("Play alone"), OnNotice.ADMIT.id(table.id, notice.by, 0)),
        )
    return None


def unknown_button(w: Words, table_id: int | None) -> Screen:
    """Lead on from it, to the channel's table if there is one."""
    if table_id is None:
        return panel(text(w.say("I do not know that button. `/eights games` finds your games.")))
    return panel(
        text(w.say("I do not know that button. `/eights table` shows the table.")),
        row(button(w.say("My hand"), OnNotice.MY_HAND.id(table_id), Style.BLUE)),
    )
