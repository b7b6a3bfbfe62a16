"""The ways into a moderator's tools, and the screens for banning, resetting and exporting."""

from collections.abc import Sequence

from bot.scoring.boards import Board, Span
from bot.scoring.moderating import Ban
from bot.scoring.results import Occupant
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Attachment,
    Component,
    Screen,
    Style,
    button,
    download,
    panel,
    row,
    rows,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words, timestamp
from bot.screens.scores.leaderboard import OnBoard

DAY = 24 * 3600
EVERYONE = 0  # In place of a person's id.
FOR_GOOD = 0  # In place of a ban's seconds.
LENGTHS = (DAY, 7 * DAY, 28 * DAY)  # Offered for a ban, and for how far back to void.


class Tools(Action):
    """Arguments: a person's id where one is meant, then those noted."""

    PLAYER = "mod-player"  # For `EVERYONE`, the menu of tools.
    ASK_BAN = "mod-ask-ban"
    BAN = "mod-ban"  # Seconds.
    UNBAN = "mod-unban"
    MATCHES = "mod-matches"  # The page.
    ASK_VOID = "mod-ask-void"  # The time to begin at.
    VOID = "mod-void"  # The times to begin and end at.
    VOID_MATCH = "mod-void-match"  # The match's id.
    ASK_RESET = "mod-ask-reset"
    RESET = "mod-reset"  # When the question was put.
    UNDO = "mod-undo"  # The number of the log's entry.
    EXPORT = "mod-export"
    LOG = "mod-log"  # The page.


def back_button(label: str, user_id: int | None = None) -> Component:
    return button(label, Tools.PLAYER.id(user_id or EVERYONE))


def who(w: Words, person: Occupant) -> str:
    """Somebody who has no scores here has no stored name, and is left to Discord to name."""
    return f"<@{person.user_id}>" if person.user_id and not person.name else f"**{w.name(person)}**"


def menu_screen(w: Words, *, manager: bool) -> Screen:
    boards = button(w.say("Moderate leaderboards"), OnBoard.MODERATE.id(Board.WINS, Span.ALL, 0, 0))
    return panel(
        text(f"### {w.say('Moderate')}"),
        tool_row(w, manager=manager),
        row(boards),
        colour=BRAND_COLOUR,
    )


def tool_row(w: Words, *, manager: bool) -> Component | None:
    return row(
        button(w.say("Void a match…"), Tools.MATCHES.id(0)),
        button(w.say("Reset…"), Tools.ASK_RESET.id(EVERYONE)) if manager else None,
        button(w.say("Export"), Tools.EXPORT.id()),
        button(w.say("Log"), Tools.LOG.id(0)),
    )


def player_screen(w: Words, player: Occupant, ban: Ban | None, *, manager: bool) -> Screen:
    user_id = player.user_id
    return panel(
        text(
            _ban_line(w, player, ban),
            w.say(
                "-# Their scores stay. To take them out of a game that they are in now, use "
                "`/eights kick` or `/tournament remove`."
            )
            if ban
            else None,
        ),
        row(
            button(w.say("Unban"), Tools.UNBAN.id(user_id))
            if ban
            else button(w.say("Ban…"), Tools.ASK_BAN.id(user_id)),
            button(w.say("Void matches…"), Tools.ASK_VOID.id(user_id, 0)),
            button(w.say("Reset…"), Tools.ASK_RESET.id(user_id)) if manager else None,
            back_button(w.say("Back")),
        ),
        colour=BRAND_COLOUR,
    )


def _ban_line(w: Words, player: Occupant, ban: Ban | None) -> str:
    name = who(w, player)
    if ban is None:
        return w.say("{name} may play here.", name=name)
    if ban.until is None:
        return w.say("{name} is banned from playing here.", name=name)
    until = timestamp(ban.until, "f")
    return w.say("{name} is banned from playing here until {date}.", name=name, date=until)


def confirm_ban(w: Words, player: Occupant, ban: Ban | None) -> Screen:
    labels = {it: w.say("Ban for {time}", time=w.duration(it)) for it in LENGTHS}
    labels[FOR_GOOD] = w.say("Ban for good")
    choices = [button(it, Tools.BAN.id(player.user_id, n), Style.RED) for n, it in labels.items()]
    return panel(
        text(
            w.say("### Ban {name}?", name=who(w, player)),
            w.say(
                "They will not be able to open or join a table, challenge, sign up or ping in "
                "this server. They are told so in private when they try."
            ),
            "-# " + _ban_line(w, player, ban) if ban else None,
        ),
        *rows(choices, 2),
        row(back_button(w.say("Cancel"), player.user_id)),
        colour=BRAND_COLOUR,
    )


def confirm_reset(w: Words, player: Occupant | None, now: int) -> Screen:
    user_id = player.user_id if player else EVERYONE
    action = Tools.RESET.id(user_id, now)
    return panel(
        text(
            w.say("### Reset the scores of {name}?", name=who(w, player))
            if player
            else w.say("### Reset everyone's scores?"),
            w.say(
                "Ratings go back to 1000, and stats and leaderboards start from nothing. History, "
                "past months, champions, achievements and the daily deal stay. You can undo this."
            ),
        ),
        row(
            button(w.say("Reset") if player else w.say("Reset everyone"), action, Style.RED),
            back_button(w.say("Cancel"), user_id),
        ),
        colour=BRAND_COLOUR,
    )


def export_screen(w: Words, files: Sequence[Attachment]) -> Screen:
    return panel(
        text(w.say("The standings and the matches, without hidden or removed players.")),
        *map(download, files),
        colour=BRAND_COLOUR,
        attachments=files,
    )
