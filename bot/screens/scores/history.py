"""The list of finished matches, and one match with its deals."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

from bot.scoring.history import Match, Page
from bot.scoring.results import DealScore
from bot.screens.help.summary import short_title
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    MOST_OPTIONS,
    Component,
    Option,
    Screen,
    beside,
    button,
    panel,
    row,
    rule,
    select,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted, timestamp
from bot.screens.play import teams
from bot.screens.play.results import place_lines, which_way_wins, why_no_win
from bot.tables.state.modes import Purpose
from bot.tables.state.snapshots import read_setup

EVERYONE = 0  # In place of a person's id: the whole server's matches.
_MOST_NAMES = 3

Sheet = Mapping[int, Sequence[DealScore]]


class InHistory(Action):
    """A listing is written as a person's id, or `EVERYONE`, and a page from 0."""

    PAGE = "history"  # A listing.
    MATCH = "match"  # The match's id, the listing to go back to, and the page of its deals.
    LISTED_DEAL = "listed-deal"  # A select of deals. The match's id, and the listing.
    VOID = "match-void"  # The match's id. It only asks.


@dataclass(frozen=True, slots=True)
class Listing:
    whose: int
    page: int


@fitted
def match_list(w: Words, page: Page, whose: int, reader: int) -> Screen:
    listing = Listing(whose, page.number)
    entries = [
        part
        for match in page.matches
        for part in (
            beside(summary(w, match, whose), match_button(w.say("Open"), match.id, listing)),
            rule(),
        )
    ]
    other = (w.say("Mine"), reader) if whose == EVERYONE else (w.say("Everyone"), EVERYONE)
    paged = page.more or page.number
    newer = InHistory.PAGE.id(whose, max(page.number - 1, 0))
    older = InHistory.PAGE.id(whose, page.number + 1)
    return panel(
        text(_title(w, page, whose, reader)),
        *entries or [text(w.say("No finished matches yet. `/eights play` opens a table."))],
        text("-# " + w.say("Page {number}", number=page.number + 1)) if paged else None,
        row(
            button(w.say("Newer"), newer, disabled=not page.number) if paged else None,
            button(w.say("Older"), older, disabled=not page.more) if paged else None,
            button(other[0], InHistory.PAGE.id(other[1], 0)),
        ),
        colour=BRAND_COLOUR,
    )


def match_button(label: str, match_id: int, back: Listing, deals_page: int = 0) -> Component:
    return button(label, InHistory.MATCH.id(match_id, back.whose, back.page, deals_page))


def void_button(w: Words, match: Match) -> Component | None:
    voidable = match.counts and not match.voided
    return button(w.say("Void…"), InHistory.VOID.id(match.id)) if voidable else None


def _title(w: Words, page: Page, whose: int, reader: int) -> str:
    if whose == EVERYONE:
        return w.say("### Matches here")
    if whose == reader:
        return w.say("### Your matches")
    seats = (result.occupant for match in page.matches for result in match.scores)
    if player := next((seat for seat in seats if seat.user_id == whose), None):
        return w.say("### Matches of {name}", name=w.name(player))
    return w.say("### Their matches")


def few(w: Words, names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return w.all_of(names)
    rest = len(names) - _MOST_NAMES + 1
    return w.all_of([*names[: _MOST_NAMES - 1], w.count("{n} other", "{n} others", rest)])


def summary(w: Words, match: Match, whose: int) -> Component:
    w = w.among(result.occupant for result in match.scores)
    given_up = match.purpose == Purpose.DAILY and match.played_out_from  # That is nobody's win.
    first = [result for result in match.ranked if result.first and not given_up]
    winners = [f"**{w.name(result.occupant)}**" for result in first]
    others = [w.name(result.occupant) for result in match.ranked if result not in first]
    if match.teams and others:
        won, lost = (teams.name(w, team.number) for team in match.teams)
        partners = few(w, [w.name(it.occupant) for it in match.teams[0].results])
        outcome = w.count(
            "{winners} beat {others}",
            "{winners} together beat {others}",
            1,
            winners=f"**{won}** ({partners})",
            others=lost,
        )
    elif not winners:
        outcome = w.say("Ended early: {names}", names=few(w, others))
    elif not others:
        outcome = w.say("{names} tied", names=few(w, winners))
    else:
        outcome = w.count(
            "{winners} beat {others}",
            "{winners} together beat {others}",
            len(winners),
            winners=few(w, winners),
            others=few(w, others),
        )
    facts = [timestamp(int(match.ended_at)), *_facts(w, match)]
    if match.counts and not match.voided:
        # A reason has no name beside it, so it must not be that of a partner who left.
        meant = [it for it in first if it.occupant.user_id == whose] or first
        reasons = [why_no_win(w, it.withheld) for it in meant if it.withheld]
        facts += dict.fromkeys(reasons if len(reasons) == len(meant) else ())
    for result in match.scores:
        if result.occupant.user_id == whose and result.rating_change is not None:
            facts.append(w.say("rating {change}", change=f"{result.rating_change:+}"))
    return text(outcome, "-# " + " · ".join(facts))


def _facts(w: Words, match: Match) -> list[str]:
    facts = [short_title(w, read_setup(match.setup)), w.count("{n} hand", "{n} hands", match.deals)]
    if match.purpose == Purpose.DAILY:
        return [w.say("Daily deal"), *facts]
    if match.voided:
        return [*facts, w.say("voided by a moderator")]
    return facts if match.counts else [*facts, w.say("does not count for the leaderboard")]


@fitted
def match_screen(
    w: Words, match: Match, sheet: Sheet, back: Listing, deals_page: int, *, moderator: bool = False
) -> Screen:
    w = w.among(result.occupant for result in match.scores)
    facts = [*_facts(w, match), which_way_wins(w, read_setup(match.setup).rules)]
    if match.ended_early:
        facts.append(w.say("ended early"))
    if match.played_out_from:
        facts.append(w.say("finished by computers from hand {n}", n=match.played_out_from))
    last_page = max(len(sheet) - 1, 0) // MOST_OPTIONS
    page = min(deals_page, last_page)
    numbers = [*sheet][page * MOST_OPTIONS :][:MOST_OPTIONS]
    deals = [_deal_option(w, number, sheet[number]) for number in numbers]
    return panel(
        text(
            w.say("### Match of {date}", date=timestamp(int(match.ended_at), "f")),
            "-# " + " · ".join(facts),
        ),
        text(*place_lines(w, match)),
        rule(),
        row(
            select(
                InHistory.LISTED_DEAL.id(match.id, *astuple(back)), w.say("Replay a hand"), deals
            )
        )
        if deals
        else text(w.say("No hand was finished, so there is none to replay.")),
        row(
            button(w.say("Back"), InHistory.PAGE.id(back.whose, back.page)),
            match_button(w.say("Earlier hands"), match.id, back, page - 1) if page else None,
            match_button(w.say("Later hands"), match.id, back, page + 1)
            if page < last_page
            else None,
            void_button(w, match) if moderator else None,
        ),
        colour=BRAND_COLOUR,
    )


def _deal_option(w: Words, number: int, scores: Sequence[DealScore]) -> Option:
    winners = [score for score in scores if score.won]
    outcome = w.count(
        "{names} won {n} point",
        "{names} won {n} points",
        winners[0].points,
        names=few(w, [w.label(score.occupant) for score in winners]),
    )
    return Option(w.say("Hand {number}", number=number), str(number), description=outcome)
