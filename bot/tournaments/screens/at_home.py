"""A tournament's part of its server's home post."""

from bot.screens.kit.components import Component, Style, beside, button, text
from bot.screens.kit.words import Words
from bot.tournaments.screens import lines
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.state import Tournament


def next_tournament(w: Words, tournament: Tournament) -> Component:
    name = w.say("Tournament") if w.nameless else lines.title(tournament)
    heading = f"🏆 **{name}** · <#{tournament.channel_id}>"
    if tournament.rounds:
        standings = button(w.say("My place"), InTournament.STANDINGS.id(tournament.id))
        return beside(text(heading, f"-# {lines.round_name(w, tournament)}"), standings)
    entered = w.count("{n} player", "{n} players", len(tournament.entered))
    start = lines.start(w, tournament) if tournament.starts_at else None
    small = " · ".join(filter(None, [start, entered if tournament.entered else None]))
    return beside(
        text(heading, small and f"-# {small}"), lines.sign_up_button(w, tournament, Style.GREY)
    )
