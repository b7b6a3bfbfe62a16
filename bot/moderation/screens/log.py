"""The log of what moderators did, and the answer to a void, a reset or an undo."""

from collections.abc import Sequence
from typing import assert_never

from bot.moderation.screens.tools import Tools, back_button, who
from bot.scoring.moderating import RESETS, Deed, Entry
from bot.screens.kit.components import Component, Screen, beside, button, panel, row, text
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted, timestamp


@fitted
def log_screen(
    w: Words, entries: Sequence[Entry], page: int, *, more: bool, manager: bool
) -> Screen:
    w = w.among(it for entry in entries for it in (entry.moderator, entry.player) if it.name)
    lines = [
        beside(_entry(w, it), _undo(w, it) if manager or it.deed not in RESETS else None)
        for it in entries
    ]
    return panel(
        text(w.say("### What moderators did")),
        *lines or [text(w.say("Nothing yet."))],
        row(
            button(w.say("Newer"), Tools.LOG.id(page - 1)) if page else None,
            button(w.say("Older"), Tools.LOG.id(page + 1)) if more else None,
            back_button(w.say("Back")),
        ),
        colour=BRAND_COLOUR,
    )


def repaired(w: Words, entry: Entry, *, counting: bool) -> Screen:
    return panel(
        text(w.say("Undid #{number}", number=entry.number)) if entry.undone else None,
        _entry(w, entry),
        text(
            w.say("I am counting the scores again. Play goes on meanwhile.")
            if counting
            else w.say("The scores are up to date.")
        ),
        row(
            None if counting else _undo(w, entry),
            button(w.say("Log"), Tools.LOG.id(0)),
            back_button(w.say("Back")),
        ),
        colour=BRAND_COLOUR,
    )


def _undo(w: Words, entry: Entry) -> Component | None:
    return button(w.say("Undo"), Tools.UNDO.id(entry.number)) if entry.can_be_undone else None


def _entry(w: Words, entry: Entry) -> Component:
    facts = [f"#{entry.number}", who(w, entry.moderator), timestamp(entry.at, "f")]
    deed = _deed(w, entry)
    if entry.undone:
        facts.append(w.say("undone"))
        deed = f"~~{deed}~~"
    return text(deed, "-# " + " · ".join(facts))


def _deed(w: Words, entry: Entry) -> str:
    name, amount = who(w, entry.player), entry.amount or 0
    match entry.deed:
        case Deed.BAN if amount:
            return w.say("Banned {name} for {time}", name=name, time=w.duration(amount))
        case Deed.BAN:
            return w.say("Banned {name} for good", name=name)
        case Deed.UNBAN:
            return w.say("Unbanned {name}", name=name)
        case Deed.VOID_MATCH:
            return w.say("Voided the match of {date}", date=timestamp(amount, "f"))
        case Deed.VOID_PLAYER:
            return w.count(
                "Voided {n} match of {name}", "Voided {n} matches of {name}", amount, name=name
            )
        case Deed.RESET_SERVER:
            return w.say("Reset everyone's scores")
        case Deed.RESET_PLAYER:
            return w.say("Reset the scores of {name}", name=name)
        case Deed.UNDO:
            return w.say("Undid #{number}", number=amount)
        case Deed.EXPORT:
            return w.say("Exported the scores")
        case Deed.TAKE_OFF:
            return w.say("Removed {name} from the leaderboards", name=name)
        case Deed.PUT_BACK:
            return w.say("Restored {name} to the leaderboards", name=name)
        case _:
            assert_never(entry.deed)
