"""How to play, on one phone screen."""

from dataclasses import dataclass

from bot.screens.kit.actions import Opens
from bot.screens.kit.components import (
    Attachment,
    Component,
    Screen,
    Style,
    button,
    panel,
    picture,
    row,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words


@dataclass(frozen=True, slots=True)
class Lessons:
    following: Attachment
    naming: Attachment


def help_screen(w: Words, lessons: Lessons | None) -> Screen:
    """Without pictures, each example is told in the words that would be its alt text."""

    def example(shown: Attachment | None, words: str) -> Component:
        return picture(shown, words) if shown else text(f"> {words}")

    return panel(
        text(
            w.say("### How to play Crazy Eights"),
            w.say("Be the first to play all your cards."),
            w.say("**Follow the top card's suit or rank.** If nothing goes, draw."),
        ),
        example(
            lessons.following if lessons else None,
            w.say(
                "On the 5 of hearts, the king of hearts goes by suit and the 5 of clubs by rank. "
                "The 9 of spades does not go."
            ),
        ),
        text(w.say("**Eights are wild:** play one on any suit, and name the suit to follow.")),
        example(
            lessons.naming if lessons else None,
            w.say("The 8 of spades names diamonds, so the 4 of diamonds goes on it."),
        ),
        text(
            w.say("**Tips**"),
            w.say("- Cards that go are marked “goes”. Tap one to play it.")
            if w.words_only
            else w.say("- Cards that go are blue. Tap one to play it."),
            w.say("- Cards left in your hand cost points, so shed high ones early."),
            w.say("- Save an eight until you are stuck. Name your best suit."),
        ),
        text(
            w.say(
                "-# `/eights play` opens a table for friends. See also `/rules` and `/preferences`."
            ),
        ),
        row(button(w.say("Play a computer"), Opens.SOLO.id(), Style.GREEN)),
        colour=BRAND_COLOUR,
        attachments=(lessons.following, lessons.naming) if lessons else (),
    )
