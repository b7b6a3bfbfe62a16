"""What is stored about a person, and their choices about it."""

from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Attachment,
    Screen,
    Style,
    button,
    download,
    notice,
    panel,
    row,
    rule,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words

_RED = 0xD93025


class OwnData(Action):
    """None names a person: each acts on whoever taps it."""

    HOME = "privacy"
    EXPORT = "export"
    HIDE = "hide"  # 1 or 0.
    ASK_TO_DELETE = "forget"
    DELETE = "forget-confirmed"


def privacy_screen(w: Words, *, hidden: bool, policy_url: str | None) -> Screen:
    return panel(
        text(
            w.say("### Your data"),
            w.say(
                "**What I store.** Your Discord id, your display name in each place where you "
                "play, your preferences, when you joined and left tables, and your cards, moves, "
                "scores and ratings. I store no chat messages."
            ),
        ),
        text(
            w.say(
                "**For how long.** Until you delete it. A server's games also go 30 days after "
                "I am removed from it. In a DM, or a server that I am not in, they go a year "
                "after the last game there."
            ),
            w.say(
                "A copy made for an upgrade or a restore stays up to 7 days longer. "
                "Whoever runs the bot may keep backups too."
            ),
        ),
        text(
            w.say(
                "**To report a problem,** write to whoever hosts this bot: see my profile. "
                "You can also report an app to Discord from there."
            ),
            w.say("The full policy: <{url}>", url=policy_url) if policy_url else None,
        ),
        rule(),
        text(
            w.say(
                "**You are hidden** in every server. You are on no board, and only you can open "
                "your stats and history. Your games still count if you come back."
            )
            if hidden
            else w.say(
                "**You are visible.** Members of a server where you play can see you on its "
                "boards, and open your stats and history."
            )
        ),
        row(
            button(w.say("Export"), OwnData.EXPORT.id()),
            button(
                w.say("Show me") if hidden else w.say("Hide me"), OwnData.HIDE.id(int(not hidden))
            ),
            button(w.say("Delete…"), OwnData.ASK_TO_DELETE.id(), Style.RED),
        ),
        colour=BRAND_COLOUR,
    )


def export_file(w: Words, file: Attachment, number: int, of: int) -> Screen:
    told = w.say("Your data from every server, as JSON.")
    part = w.say("File {number} of {of}.", number=number, of=of) if of > 1 else None
    return panel(text(told, part), download(file), attachments=[file])


def confirm_deletion(w: Words, open_tables: int) -> Screen:
    return panel(
        text(
            w.say("### Delete your data?"),
            w.say(
                "Your name, ratings, stats and preferences go from **every server**, and cannot "
                "be brought back. Other players keep their results, where your seat will read "
                "“A former player”. Messages already posted in channels stay."
            ),
        ),
        text(
            w.count(
                "You also leave {n} open table.", "You also leave {n} open tables.", open_tables
            ),
            w.say("A computer finishes your matches, and the others are scored as usual."),
        )
        if open_tables
        else None,
        row(
            button(w.say("Keep my data"), OwnData.HOME.id()),
            button(w.say("Delete for good"), OwnData.DELETE.id(), Style.RED),
        ),
        colour=_RED,
    )


def deleted(w: Words, tables_left: int) -> Screen:
    if not tables_left:
        return notice(w.say("Your data is deleted. If you play again, you start afresh."))
    return notice(
        w.count(
            "Your scores and preferences are deleted, but {n} open table that I cannot reach from "
            "here still names you. Use `/privacy` in that table's server and delete again.",
            "Your scores and preferences are deleted, but {n} open tables that I cannot reach from "
            "here still name you. Use `/privacy` in their servers and delete again.",
            tables_left,
        )
    )
