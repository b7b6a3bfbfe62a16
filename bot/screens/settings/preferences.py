"""A person's own preferences."""

from bot.screens.kit.actions import Action
from bot.screens.kit.components import Screen, button, panel, row, rule, text
from bot.screens.kit.words import BRAND_COLOUR, Words


class Prefers(Action):
    """Argument, but for the first: 1 or 0."""

    HOME = "preferences"
    PINGS = "pref-pings"
    WORDS_ONLY = "pref-words"
    DMS = "pref-dms"


def preferences_screen(
    w: Words, *, pings: bool, words_only: bool, dms: bool, dms_refused: bool
) -> Screen:
    return panel(
        text(w.say("### Your preferences"), w.say("-# They apply wherever you play.")),
        text(
            w.say("**Turn pings are on.** I mention you when you might miss your turn.")
            if pings
            else w.say("**Turn pings are off.** I do not mention you when it is your turn.")
        ),
        row(
            button(
                w.say("Turn pings off") if pings else w.say("Turn pings on"),
                Prefers.PINGS.id(int(not pings)),
            )
        ),
        rule(),
        text(
            w.say("**Turn DMs are on.** Where turns last an hour or more, I DM you on yours.")
            if dms
            else w.say("**Turn DMs are off.** Where turns last an hour or more, I can DM you."),
            w.say(
                "⚠️ Discord refused my last DM to you, so I stopped. Allow DMs from a server "
                "that we share, or add me to your apps, then turn them on again."
            )
            if dms_refused
            else None,
        ),
        row(
            button(
                w.say("Turn DMs off") if dms else w.say("Turn DMs on"),
                Prefers.DMS.id(int(not dms)),
            )
        ),
        rule(),
        text(
            w.say(
                "**Your cards are in words only.** Each reads like “10 of hearts”, "
                "and those that go say so."
            )
            if words_only
            else w.say(
                "**Your cards have pictures.** With words only, each reads like “10 of hearts” "
                "and those that go say so, which suits screen readers."
            )
        ),
        row(
            button(
                w.say("Use pictures") if words_only else w.say("Use words only"),
                Prefers.WORDS_ONLY.id(int(not words_only)),
            )
        ),
        colour=BRAND_COLOUR,
    )
