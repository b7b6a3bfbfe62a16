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
            w.say(
                "I also store your achievements, daily deal results and tournament entries, the "
                "ping lists that you are on, and your part in a moderators' log."
            ),
        ),
        text(
            w.say(
                "**For how long.** Until you delete it. Games are also deleted 30 days after I "
                "am removed from where they were played. In DMs and other places that I am not "
                "a member of, they are deleted a year after the last game there."
            ),
            w.say(
                "A copy made for an upgrade or a restore stays up to 7 days longer. Whoever "
                "runs this bot may keep backups too."
            ),
        ),
        text(
            w.say(
                "**To report a problem,** write to whoever runs this bot: see my profile. You "
                "can also report an app to Discord from there."
            ),
            w.say("The full policy: <{url}>", url=policy_url) if policy_url else None,
        ),
        rule(),
        text(
            w.say(
                "**You are hidden** everywhere. You are not on any leaderboard, and only you "
                "can open your stats and history. Your games still count if you unhide."
            )
            if hidden
            else w.say(
                "**You are visible.** Wherever you play, people there can see you on the "
                "leaderboards, and open your stats and history."
            )
        ),
        row(
            button(w.say("Export"), OwnData.EXPORT.id()),
            button(
                w.say("Unhide me") if hidden else w.say("Hide me"), OwnData.HIDE.id(int(not hidden))
            ),
            button(w.say("Delete…"), OwnData.ASK_TO_DELETE.id(), Style.RED),
        ),
        colour=BRAND_COLOUR,
    )


def export_file(w: Words, file: Attachment, number: int, of: int) -> Screen:
    told = w.say("Your data from everywhere you have played, as JSON.")
    part = w.say("File {number} of {of}.", number=number, of=of) if of > 1 else None
    return panel(text(told, part), download(file), attachments=[file])


def confirm_deletion(w: Words, open_tables: int) -> Screen:
    return panel(
        text(
            w.say("### Delete your data?"),
            w.say(
                "Your name, ratings, stats and preferences are deleted **everywhere**. This "
                "cannot be undone. Other players keep their results, which will show you as “A "
                "former player”. Messages already posted stay."
            ),
            w.say("You also lose your achievements and daily deal streak, and leave tournaments."),
            w.say("-# A ban from playing is not deleted."),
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
            button(w.say("Delete forever"), OwnData.DELETE.id(), Style.RED),
        ),
        colour=_RED,
    )


def deleting(w: Words) -> Screen:
    return notice(w.say("Deleting your data…"))


def not_deleted(w: Words) -> Screen:
    return panel(
        text(w.say("I could not finish deleting your data. Try again in a moment.")),
        row(button(w.say("Delete forever"), OwnData.DELETE.id(), Style.RED)),
        colour=_RED,
    )


def deleted(w: Words, tables_left: int) -> Screen:
    if not tables_left:
        return notice(w.say("Your data is deleted. If you play again, you start as a new player."))
    return notice(
        w.count(
            "Your scores and preferences are deleted, but your name is still on {n} open table "
            "that I cannot reach from here. Use `/privacy` where that table is, and delete "
            "again.",
            "Your scores and preferences are deleted, but your name is still on {n} open tables "
            "that I cannot reach from here. Use `/privacy` where those tables are, and delete "
            "again.",
            tables_left,
        )
    )
