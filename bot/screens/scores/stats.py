"""One person's record in a server."""

from collections import Counter

from babel.numbers import format_decimal, format_percent

from bot.engine.presets import Preset
from bot.scoring.boards import PROVISIONAL_UNDER
from bot.scoring.results import Occupant
from bot.scoring.stats import Stats
from bot.screens.kit.components import Attachment, Screen, button, panel, picture, row, rule, text
from bot.screens.kit.escaping import escape
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.screens.scores.achievements import open_button
from bot.screens.scores.history import InHistory
from bot.tables.state.snapshots import read_setup

_LATEST_RATINGS = 8
_LATEST_TITLES = 3


def stats_screen(w: Words, user_id: int, stats: Stats, chart: bytes | None) -> Screen:
    """Without a chart, the latest ratings are written out."""
    name = w.name(Occupant(stats.name, user_id, None))
    ratings = [*stats.rating_history]
    drawn = Attachment("rating.png", chart) if chart else None
    details = _by_game(w, stats) + _against(w, stats, name)
    return panel(
        text(
            f"### {name}",
            _rating(w, stats),
            _latest(w, ratings) if len(ratings) > 1 and not drawn else None,
        ),
        picture(drawn, _described(w, stats.rating_line)) if drawn else None,
        text(*_record(w, stats)),
        rule() if details else None,
        text(*details) if details else None,
        text(w.say("-# You are hidden, so only you can see this.")) if stats.hidden else None,
        row(button(w.say("History"), InHistory.PAGE.id(user_id, 0)), open_button(w, user_id)),
        colour=BRAND_COLOUR,
        attachments=[drawn] if drawn else [],
    )


def _rating(w: Words, stats: Stats) -> str:
    if stats.rating is None:
        return w.say("No rating yet. To get one, finish a match against another person.")
    if stats.provisional:
        return w.say(
            "Rating **{rating}** · provisional, {played} of {needed} rated matches",
            rating=stats.rating,
            played=len(stats.rating_history),
            needed=PROVISIONAL_UNDER,
        )
    return w.say(
        "Rating **{rating}** · best {best}", rating=stats.rating, best=max(stats.rating_line)
    )


def _latest(w: Words, ratings: list[int]) -> str:
    written = w.commas(map(str, ratings[-_LATEST_RATINGS:]))
    return w.say("-# After the latest matches: {ratings}", ratings=written)


def _described(w: Words, ratings: list[int]) -> str:
    return w.count(
        "A chart of the rating over {n} rated match: from {first} to {last}.",
        "A chart of the rating over {n} rated matches: from {first} to {last}, "
        "lowest {lowest}, highest {highest}.",
        len(ratings) - 1,
        first=ratings[0],
        last=ratings[-1],
        lowest=min(ratings),
        highest=max(ratings),
    )


def _share(w: Words, won: int, played: int) -> str:
    share = w.say("won {won} of {played}", won=won, played=played)
    if not played:
        return w.say("none finished yet")
    return f"{share} ({format_percent(won / played, locale=w.locale)})"


def _record(w: Words, stats: Stats) -> list[str | None]:
    penalty = stats.average_penalty
    titles = w.commas(escape(name, 60) for name in stats.titles[:_LATEST_TITLES])
    return [
        w.say("**Tournaments won** {count} · {latest}", count=len(stats.titles), latest=titles)
        if titles
        else None,
        w.say("**Matches** {record}", record=_share(w, stats.wins, stats.matches)),
        w.say("**In a team** {record}", record=_share(w, stats.team_wins, stats.team_matches))
        if stats.team_matches
        else None,
        w.say("**Hands** {record}", record=_share(w, stats.deals_won, stats.deals)),
        w.say("**Points won** {points}", points=stats.points),
        None
        if penalty is None
        else w.say(
            "**Average penalty** {penalty} a hand",
            penalty=format_decimal(penalty, "0.0", locale=w.locale),
        ),
        w.say(
            "**Winning streak** {now} now, best {best}", now=stats.streak, best=stats.best_streak
        ),
    ]


def _by_game(w: Words, stats: Stats) -> list[str]:
    """List the most played game first. House rules and saved sets count under their preset."""
    played, won = Counter[Preset](), Counter[Preset]()
    for record in stats.by_setup:
        preset = read_setup(record.setup).rules.preset
        played[preset] += record.matches
        won[preset] += record.wins
    games = sorted(played, key=lambda it: (-played[it], it))
    lines = [f"{w.preset(it)}: {_share(w, won[it], played[it])}" for it in games]
    return [w.say("**Matches by game**"), *lines] if lines else []


def _against(w: Words, stats: Stats, name: str) -> list[str]:
    lines = []
    if stats.against_computers:
        lines.append(w.say("**Against computers**"))
        lines += [
            f"{w.capital(w.level(record.level))}: {_share(w, record.wins, record.matches)}"
            for record in stats.against_computers
        ]
    duel = stats.head_to_head
    if duel and duel.together:
        record = _share(w, duel.won_together, duel.together)
        lines.append(w.say("**As your partner** {record}", record=record))
    if duel and (duel.ahead or duel.behind or duel.tied):
        lines += [
            w.say("**Head to head**"),
            w.say(
                "You ahead {mine} · {name} ahead {theirs} · tied {tied}",
                mine=duel.behind,
                name=name,
                theirs=duel.ahead,
                tied=duel.tied,
            ),
        ]
    return lines
