"""The messages that ping a tournament's players, or its organiser, with its news."""

from collections.abc import Callable, Iterable
from typing import assert_never

from bot.screens.kit.components import Component, Screen, button, plain_text, row, text
from bot.screens.kit.words import Words, timestamp
from bot.screens.settings.roles import RoleFault, explain
from bot.tournaments import schedule
from bot.tournaments.screens import lines
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.standings import playing_on
from bot.tournaments.state import End, News, Tournament

INVITATIONS = News.OPEN_AGAIN, News.OPEN
_MENTIONS = 56  # In one message, which holds 2,000 characters.


def audience(tournament: Tournament, news: News) -> list[tuple[int, ...]]:
    """Return whom to ping, a message's worth at a time."""
    champion, entrants = tournament.champion, tournament.entrants
    ids = [entrants[it].user_id for it in sorted(playing_on(tournament))]
    if champion:
        ids = [] if champion.hidden else [champion.user_id]
    elif news is News.NO_ROOM and tournament.organiser:
        ids = [tournament.organiser]
    elif news is News.TOO_FEW or tournament.end not in (None, End.CANCELLED, End.SKIPPED):
        ids.append(tournament.organiser)
    return in_batches(filter(None, ids))


def in_batches(user_ids: Iterable[int]) -> list[tuple[int, ...]]:
    found = [*dict.fromkeys(user_ids)]
    return [tuple(found[start : start + _MENTIONS]) for start in range(0, len(found), _MENTIONS)]


def still_true(tournament: Tournament, news: News) -> bool:
    """Outdated news gets no message."""
    if tournament.end:
        return news is News.ENDED
    match news:
        case News.REMINDER:
            return tournament.reminded and not tournament.rounds
        case News.MOVED | News.OPEN | News.OPEN_AGAIN:
            return not tournament.rounds
        case News.TOO_FEW | News.NO_ROOM:
            return tournament.held_up and bool(tournament.rounds) == (news is News.NO_ROOM)
        case News.PAUSED | News.RESUMED:
            return tournament.paused == (news is News.PAUSED)
        case News.ENDED | News.ROLE:
            return False
        case _:
            assert_never(news)


def announcement(w: Words, tournament: Tournament, news: News, user_ids: tuple[int, ...]) -> Screen:
    name = w.say("The tournament") if w.nameless else lines.title(tournament)
    mentions, buttons = lines.mentions(user_ids), None
    if news in (News.REMINDER, News.MOVED):
        buttons = row(
            lines.standings_button(w, tournament.id), lines.withdraw_button(w, tournament)
        )
    if news is News.REMINDER:
        soon = timestamp(tournament.starts_at or 0)
        said = w.say(
            "**{name}** starts {soon}. If you cannot make it, please withdraw.",
            name=name,
            soon=soon,
        )
        parts = [said, lines.missing_players(w, tournament), mentions]
    else:
        parts = [f"**{name}** {mentions}", _said(w, tournament, news)]
    return plain_text("\n".join(filter(None, parts)), buttons, user_ids)


def _said(w: Words, tournament: Tournament, news: News) -> str:
    match news:
        case News.MOVED:
            return w.sentences(w.say("The start has changed."), lines.start(w, tournament))
        case News.TOO_FEW:
            return f"{lines.start(w, tournament)}\n{lines.missing_players(w, tournament) or ''}"
        case News.PAUSED:
            return w.say("An organiser has paused the next round. I will ping you when it is due.")
        case News.RESUMED:
            return w.sentences(w.say("The tournament continues."), lines.next_round(w, tournament))
        case News.NO_ROOM:
            return w.say(
                "No table can open: I cannot get a thread, and another table is using this "
                "channel. End that one with `/eights end`, or allow me **Create Public Threads**. "
                "Otherwise the tournament ends {soon} with no champion.",
                soon=timestamp(schedule.gives_up_at(tournament)),
            )
        case _:
            follows = None if tournament.champion else lines.what_follows(w, tournament)
            return w.sentences(lines.progress(w, tournament), follows)


def invitation(
    w: Words,
    tournament: Tournament,
    user_ids: tuple[int, ...],
    stop: Callable[[Words], Component] | None = None,
) -> Screen:
    """It is for the server's list if it has their button to `stop`, or else for past players."""
    name = w.say("The tournament") if w.nameless else lines.title(tournament)
    said = (
        w.say("The sign-up for **{name}** is open.", name=name)
        if stop
        else w.say("**{name}** is back. You played last time: will you again?", name=name)
    )
    sign_up = lines.sign_up_button(w, tournament)
    words = f"{said}\n{lines.start(w, tournament)}\n-# {lines.mentions(user_ids)}"
    return plain_text(words, row(sign_up, stop(w) if stop else None), user_ids)


def role_not_given(w: Words, tournament: Tournament, fault: RoleFault) -> Screen:
    pings = (tournament.organiser,) if tournament.organiser else ()
    said = w.sentences(
        lines.mentions(pings), w.say("I could not give the champion's role."), explain(w, fault)
    )
    again = button(w.say("Try again"), InTournament.GIVE_ROLE)
    return plain_text(said, row(again, lines.create_role_button(w)), pings)


def removal(w: Words, user_id: int) -> Screen:
    """Tell a removed player, who would otherwise wait for a ping that never comes."""
    said = w.say(
        "{player}, an organiser has removed you from the tournament.",
        player=lines.mentions((user_id,)),
    )
    return Screen((text(said),), pings=(user_id,))
