"""A person's own preferences."""

from bot.preferences import Preferences
from bot.screens.kit.actions import Action
from bot.screens.kit.components import Component, Screen, button, panel, row, rule, text
from bot.screens.kit.words import BRAND_COLOUR, Words


class Prefers(Action):
    """Each but `HOME` has one argument: 1 or 0."""

    HOME = "preferences"
    PINGS = "pref-pings"
    WORDS_ONLY = "pref-words"
    AUTO_DRAW = "pref-auto-draw"
    DMS = "pref-dms"


def preferences_screen(
    w: Words, own: Preferences, *added: Component | None, dms: bool, dms_refused: bool
) -> Screen:
    pings, words_only, auto_draw = own.pings, own.words_only, own.auto_draw
    return panel(
        text(w.say("### Your preferences"), w.say("-# They apply wherever you play.")),
        text(
            w.say("**I draw or pass for you** when that is your only move. It counts as your own.")
            if auto_draw
            else w.say("**You take every turn yourself,** even if you can only draw or pass.")
        ),
        _switch(Prefers.AUTO_DRAW, w.say("Draw for me"), w.say("Let me draw"), on=auto_draw),
        rule(),
        text(
            w.say("**Turn pings are on.** I mention you when you might miss your turn.")
            if pings
            else w.say("**Turn pings are off.** I do not mention you when it is your turn.")
        ),
        _switch(Prefers.PINGS, w.say("Turn pings on"), w.say("Turn pings off"), on=pings),
        rule(),
        text(
            w.say(
                "**Turn DMs are on.** If turns last an hour or more, I DM you when it is your turn."
            )
            if dms
            else w.say("**Turn DMs are off.** If turns last an hour or more, I can DM you."),
            w.say(
                "⚠️ Discord refused my last DM to you, so I stopped. Allow DMs from a server "
                "that we share, or add me to your apps, then turn them on again."
            )
            if dms_refused
            else None,
        ),
        _switch(Prefers.DMS, w.say("Turn DMs on"), w.say("Turn DMs off"), on=dms),
        rule(),
        text(
            w.say(
                "**Your cards are in words only,** such as “10 of hearts”. Those you can play "
                "are marked."
            )
            if words_only
            else w.say(
                "**Your cards have pictures.** For screen readers, use words only, such as “10 "
                "of hearts”. Cards you can play are then marked."
            )
        ),
        _switch(Prefers.WORDS_ONLY, w.say("Use words only"), w.say("Use pictures"), on=words_only),
        *(part for it in added if it for part in (rule(), it)),
        colour=BRAND_COLOUR,
    )


def _switch(action: Prefers, turn_on: str, turn_off: str, *, on: bool) -> Component | None:
    return row(button(turn_off if on else turn_on, action.id(int(not on))))
