"""The standings as one person sees them: their place, their table, and a page of the field."""

from bot.screens.kit.components import Screen, button, panel, row, rule, text
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted
from bot.tournaments import steps
from bot.tournaments.screens import lines
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.standings import Standing, is_last_round, standings
from bot.tournaments.state import Status, Tournament

_PAGE = 12


@fitted
def own_place(w: Words, tournament: Tournament, user_id: int, page: int | None) -> Screen:
    """Without a `page`, it shows the one that the reader is on."""
    heading, number = lines.heading(tournament), tournament.number_of(user_id)
    if not tournament.rounds:
        return _before_start(w, tournament, heading, number)
    w, ranked = lines.among_entrants(w, tournament), standings(tournament)
    own = next((rank for rank, line in enumerate(ranked) if line.player == number), None)
    last = (len(ranked) - 1) // _PAGE
    page = min((own or 0) // _PAGE if page is None else page, last)
    shown = [*enumerate(ranked, 1)][page * _PAGE :][:_PAGE]
    mine = [w.say("You are not in this tournament.")]
    if own is not None:
        place = w.say("Your place: **{place}** of {players}", place=own + 1, players=len(ranked))
        mine = [place if tournament.has_results else "", _next_step(w, tournament, ranked[own])]
    return panel(
        text(heading, lines.progress(w, tournament), *mine),
        rule(),
        text(*(_line(w, tournament, place, line, user_id) for place, line in shown)),
        text(lines.scoring(w, tournament)),
        row(
            *lines.paging(w, InTournament.STANDINGS.id(tournament.id), page, more=page < last),
            lines.sign_up_button(w, tournament) if steps.may_sign_up(tournament, user_id) else None,
            button(w.say("History"), InTournament.HISTORY.id(0)) if tournament.end else None,
        ),
        row(lines.series_button(w, tournament)),
        colour=BRAND_COLOUR,
    )


def _before_start(w: Words, tournament: Tournament, heading: str, number: int | None) -> Screen:
    if tournament.end:
        return panel(text(heading, lines.progress(w, tournament)))
    action = None
    if number in tournament.entered:
        own = w.say("You are signed up. I will ping you at your table.")
        action = lines.withdraw_button(w, tournament)
    elif number is not None:
        own = w.say("An organiser removed you.")
    else:
        own, action = w.say("You are not signed up."), lines.sign_up_button(w, tournament)
    return panel(
        text(heading, lines.start(w, tournament), own),
        row(action, lines.series_button(w, tournament)),
        colour=BRAND_COLOUR,
    )


def _next_step(w: Words, tournament: Tournament, own: Standing) -> str:
    status, game = tournament.entrants[own.player].status, tournament.game_of(own.player)
    if status is Status.REMOVED:
        return w.say("An organiser removed you.")
    if status is Status.WITHDRAWN:
        return w.say("You have withdrawn.")
    if tournament.end:
        return ""
    if game and game.channel_id:
        return w.say(
            "Your table is in {place}. Tap **My hand** there.", place=f"<#{game.channel_id}>"
        )
    if game:
        return w.say("Your table is not open yet. I will ping you there.")
    if not own.playing_on:
        return w.say("You are out. Watch any table, or open your own with `/eights play`.")
    if own.player in tournament.rounds[-1].byes and tournament.unfinished:
        return w.say("You have a bye: you sit out this round, and it counts as a win.")
    if is_last_round(tournament):
        return w.say("You have played your last match. The other tables are finishing.")
    return w.say("I will ping you at your table for the next round.")


def _line(w: Words, tournament: Tournament, place: int, line: Standing, reader: int) -> str:
    entrant, game = tournament.entrants[line.player], tournament.game_of(line.player)
    words = lines.standing_line(w, tournament, place, line, reader)
    if entrant.user_id == reader:
        return f"{words} ◀"
    # A link to a hidden player's table would show who they are.
    if game and game.channel_id and not tournament.end and not entrant.hidden:
        number = tournament.rounds[-1].games.index(game) + 1
        url = f"https://discord.com/channels/{tournament.community}/{game.channel_id}"
        return f"{words} · [{w.say('Table {number}', number=number)}](<{url}>)"
    return words
