"""Choosing matches to void, and seeing what that would change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.moderation.screens.tools import LENGTHS, Tools, back_button, who
from bot.scoring import ratings
from bot.scoring.history import Match, Page
from bot.scoring.moderating import PlayersMatches, Voidable
from bot.scoring.results import Occupant
from bot.screens.kit.components import (
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    panel,
    row,
    rule,
    select,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted, timestamp
from bot.screens.scores.achievements import achievement_names
from bot.screens.scores.history import EVERYONE, summary, void_button

_MOST_ACHIEVEMENTS = 3


@dataclass(frozen=True, slots=True)
class Effect:
    """On one person."""

    player: Occupant
    before: Mapping[str, int]  # All time's sums, by column.
    after: Mapping[str, int]
    lost: Sequence[str]  # The keys of achievements.
    gained: Sequence[str]


@dataclass(frozen=True, slots=True)
class Preview:
    chosen: Voidable
    effects: Sequence[Effect]
    others: int  # How many more people sat in those matches, or move by a point or more.


@fitted
def matches_to_void(w: Words, page: Page) -> Screen:
    entries = [
        part
        for match in page.matches
        for part in (beside(summary(w, match, EVERYONE), void_button(w, match)), rule())
    ]
    return panel(
        text(
            w.say("### Which match should be voided?"),
            w.say("-# For many at once, give `/eights-moderate void` a player."),
        ),
        *entries or [text(w.say("No finished matches yet. `/eights play` opens a table."))],
        row(
            button(w.say("Newer"), Tools.MATCHES.id(page.number - 1)) if page.number else None,
            button(w.say("Older"), Tools.MATCHES.id(page.number + 1)) if page.more else None,
            back_button(w.say("Back")),
        ),
        colour=BRAND_COLOUR,
    )


@fitted
def confirm_match(w: Words, match: Match, preview: Preview) -> Screen:
    return panel(
        text(w.say("### Void this match?")),
        summary(w, match, EVERYONE),
        *_changes(w, preview),
        _confirm(w, 1, Tools.VOID_MATCH.id(match.id), Tools.MATCHES.id(0)),
        colour=BRAND_COLOUR,
    )


@fitted
def confirm_matches(w: Words, player: Occupant, asked: PlayersMatches, preview: Preview) -> Screen:
    count, kept = len(preview.chosen.ids), preview.chosen.own_losses
    reaches = [
        Option(w.say("Since {time} ago", time=w.duration(it)), str(asked.until - it))
        for it in LENGTHS
    ]
    reaches.append(Option(w.say("All time"), "0"))
    name, void = who(w, player), Tools.VOID.id(asked.user_id, asked.since, asked.until)
    return panel(
        text(
            w.count(
                "### Void {n} match of {name}?", "### Void {n} matches of {name}?", count, name=name
            )
            if count
            else w.say("{name} has no matches that you can void.", name=name),
            "-# " + w.say("Since {date}", date=timestamp(asked.since, "f"))
            if asked.since
            else "-# " + w.say("All time"),
            w.count(
                "{n} match that you lost is left out. Another moderator can void it.",
                "{n} matches that you lost are left out. Another moderator can void them.",
                kept,
            )
            if kept
            else None,
        ),
        *_changes(w, preview) if count else (),
        row(select(Tools.ASK_VOID.id(asked.user_id), w.say("How far back"), reaches))
        if count or asked.since
        else None,
        _confirm(w, count, void, Tools.PLAYER.id(asked.user_id)),
        colour=BRAND_COLOUR,
    )


def _confirm(w: Words, count: int, void: str, back: str) -> Component | None:
    label = w.count("Void {n} match", "Void {n} matches", count)
    return row(button(label, void, Style.RED) if count else None, button(w.say("Cancel"), back))


def _changes(w: Words, preview: Preview) -> list[Component]:
    w, others = w.among(it.player for it in preview.effects), preview.others
    more = w.count(
        "This also affects {n} other player.", "This also affects {n} other players.", others
    )
    return [
        rule(),
        text(
            *(line for it in preview.effects for line in _effect(w, it)),
            more if others else None,
            w.say("-# Streaks and later results are counted again too. You can undo this."),
        ),
    ]


def _effect(w: Words, effect: Effect) -> list[str]:
    def figures(sums: Mapping[str, int]) -> list[int]:
        rating = ratings.whole_points(ratings.START + sums.get("rating_change", 0))
        return [rating, *(sums.get(it, 0) for it in ("matches", "wins", "points"))]

    def named(keys: Sequence[str]) -> str:
        return achievement_names(w, keys, _MOST_ACHIEVEMENTS)

    labels = w.say("Rating"), w.say("Matches"), w.say("Wins"), w.say("Points")
    moves = zip(labels, figures(effect.before), figures(effect.after), strict=True)
    changes = [f"{it}\xa0{old}\xa0→\xa0{new}" for it, old, new in moves if old != new]
    notes = [
        w.say("Loses {achievements}", achievements=named(effect.lost)) if effect.lost else "",
        w.say("Earns {achievements}", achievements=named(effect.gained)) if effect.gained else "",
    ]
    note = " · ".join(filter(None, notes))
    if not (changes or note):  # Their scores have been reset since.
        return []
    return [who(w, effect.player), " · ".join(changes), note and "-# " + note]
