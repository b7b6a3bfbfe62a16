"""A tournament's one public message."""

from bot.screens.help import summary
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.components import (
    Attachment,
    Component,
    Screen,
    Style,
    button,
    panel,
    picture,
    row,
    rule,
    stack,
    text,
)
from bot.screens.kit.grammar import in_each_form
from bot.screens.kit.words import BRAND_COLOUR, GOLD, Named, Words, fitted
from bot.screens.pictures.captions import Captions
from bot.screens.pictures.subjects import Placed
from bot.screens.play.plain import excuse
from bot.tournaments import schedule, steps
from bot.tournaments.screens import lines
from bot.tournaments.screens.lines import InTournament, shown_as
from bot.tournaments.series import next_slot
from bot.tournaments.standings import standings
from bot.tournaments.state import MOST_PLAYERS, Format, Tournament

_MOST_NAMES = 32
_LEADERS = 8
_MOST_LINKS = 16


@fitted
def post(w: Words, tournament: Tournament, podium: bytes | None, *, threads: bool) -> Screen:
    """Without `threads`, it says that the tables are in this channel."""
    w = lines.among_entrants(w, tournament)
    heading = w.say("### 🏆 Tournament") if w.nameless else lines.heading(tournament)
    if tournament.end:
        return _result(w, tournament, heading, None if w.nameless else podium)
    no_threads = w.say(
        "-# I cannot open threads here, so the tables are played one at a time in this "
        "channel, when it is free. Threads need a text channel, **Create Public Threads** and "
        "**Send Messages in Threads**."
    )
    draw = _standings if tournament.rounds else _sign_up
    return draw(w, tournament, heading, None if threads else no_threads)


def plain_post(w: Words, tournament: Tournament) -> Screen:
    """For a post that cannot be drawn: only its buttons."""
    heading = text(w.say("### 🏆 Tournament"), excuse(w))
    place = lines.standings_button(w, tournament.id)
    if tournament.end:
        return panel(heading, row(place if tournament.rounds else None))
    first = place if tournament.rounds else _start_button(w, tournament)
    return panel(
        heading, row(*_entry_buttons(w, tournament)), row(first, _resume_button(w, tournament))
    )


@fitted
def rules(w: Words, tournament: Tournament) -> Screen:
    setup = tournament.table_setup
    game = rules_screen(w, setup.rules, None, setup.rule_set)
    return stack(*game.components, text(_format(w, tournament), lines.scoring(w, tournament)))


def on_the_podium(w: Words, tournament: Tournament) -> list[Placed]:
    w, swiss = lines.among_entrants(w, tournament), tournament.format is Format.SWISS
    best = _best_three(w, tournament)
    captions = Captions(w, [who for who, _, _ in best])
    return [
        Placed(place, captions.of(who), w.points(points) * swiss) for who, place, points in best
    ]


def _best_three(w: Words, tournament: Tournament) -> list[tuple[Named, int, int]]:
    """Return each with their place and their points."""
    best = ((tournament.entrants[it.player], it.points) for it in standings(tournament)[:3])
    return [(shown_as(w, who), who.place, points) for who, points in best if who.place]


def _sign_up(w: Words, tournament: Tournament, heading: str, warning: str | None) -> Screen:
    entered, chosen = tournament.entered, tournament.setup.rules
    names = [w.name(shown_as(w, tournament.entrants[it])) for it in entered[:_MOST_NAMES]]
    if more := len(entered) - len(names):
        names.append(w.count("{n} more", "{n} more", more))
    game = summary.title(w, chosen.preset, tournament.setup.rule_set)
    return panel(
        text(
            heading,
            lines.start(w, tournament),
            lines.repeats(w, tournament),
            _format(w, tournament),
            f"{game} · {w.length(chosen.length)}",
            w.say("Tournaments have no teams: everyone plays alone.") if chosen.teams else None,
            w.say(
                "Should take about {time}.", time=_roughly(w, schedule.night_seconds(tournament))
            ),
            warning,
        ),
        rule(),
        text(
            w.say("**Signed up** · {taken} of {most}", taken=len(entered), most=MOST_PLAYERS),
            w.all_of(names),
            lines.missing_players(w, tournament),
        ),
        row(
            *_entry_buttons(w, tournament),
            button(w.say("Rules"), InTournament.RULES.id(tournament.id)),
        ),
        row(_start_button(w, tournament), lines.series_button(w, tournament)),
        colour=BRAND_COLOUR,
    )


def _standings(w: Words, tournament: Tournament, heading: str, warning: str | None) -> Screen:
    return panel(
        text(heading, lines.progress(w, tournament), *_links(w, tournament), warning),
        rule(),
        text(*_leaders(w, tournament)),
        row(lines.standings_button(w, tournament.id), *_entry_buttons(w, tournament)),
        row(_resume_button(w, tournament)),
        colour=BRAND_COLOUR,
    )


def _result(w: Words, tournament: Tournament, heading: str, podium: bytes | None) -> Screen:
    drawn = Attachment("podium.jpg", podium) if podium else None
    best = [who for who, _, _ in _best_three(w, tournament)]
    names, key = w.commas(map(w.label, best)), Captions(w, best).key() if drawn else None
    alt = w.say("The podium, from first place: {names}.", names=names)
    played = bool(tournament.rounds)
    another = w.say("-# `/tournament create` opens a new tournament. `/eights play` opens a table.")
    return panel(
        text(heading, lines.progress(w, tournament)),
        picture(drawn, alt) if drawn else None,
        text(key) if key else None,
        text(*_leaders(w, tournament)) if played else None,
        text(
            lines.what_follows(w, tournament),
            None if next_slot(tournament, tournament.since) else another,
        ),
        row(
            lines.standings_button(w, tournament.id) if played else None,
            lines.series_button(w, tournament),
        ),
        colour=GOLD if tournament.champion else None,
        attachments=[drawn] if drawn else [],
    )


def _entry_buttons(w: Words, tournament: Tournament) -> list[Component | None]:
    sign_up = lines.sign_up_button(w, tournament, Style.GREY if tournament.rounds else Style.BLUE)
    withdraw = lines.withdraw_button(w, tournament)
    return [sign_up if steps.takes_entries(tournament) else None, withdraw]


def _start_button(w: Words, tournament: Tournament) -> Component:
    return button(w.say("Start now"), InTournament.START.id(tournament.id), Style.GREEN)


def _resume_button(w: Words, tournament: Tournament) -> Component | None:
    resume = button(w.say("Resume"), InTournament.RESUME.id(tournament.id), Style.GREEN)
    return resume if tournament.paused else None


def _format(w: Words, tournament: Tournament) -> str:
    return " · ".join(
        (
            w.say("Swiss") if tournament.format is Format.SWISS else w.say("Knockout"),
            w.count("{n} round", "{n} rounds", schedule.round_count(tournament)),
            w.say("{seats} seats a table", seats=tournament.seats),
        )
    )


def _roughly(w: Words, seconds: int) -> str:
    hours, minutes = divmod(max(round(seconds / 300), 1) * 5, 60)
    return in_each_form(" ".join, (w.duration(it) for it in (hours * 3600, minutes * 60) if it))


def _links(w: Words, tournament: Tournament) -> list[str]:
    places = [game.channel_id for game in tournament.unfinished.values()]
    threads = [it for it in places if it and it != tournament.channel_id]
    found = [f"<#{thread}>" for thread in threads[:_MOST_LINKS]]
    if more := len(threads) - len(found):
        found.append(
            w.count(
                "-# And {n} more table. **My place** links to yours.",
                "-# And {n} more tables. **My place** links to yours.",
                more,
            )
        )
    if waiting := places.count(None):
        found.append(
            w.count("-# {n} table is not open yet.", "-# {n} tables are not open yet.", waiting)
        )
    return found


def _leaders(w: Words, tournament: Tournament) -> list[str]:
    ranked = standings(tournament)
    found = [
        lines.standing_line(w, tournament, place, line)
        for place, line in enumerate(ranked[:_LEADERS], 1)
    ]
    if more := len(ranked) - len(found):
        found.append(w.count("-# And {n} more player.", "-# And {n} more players.", more))
    return found
