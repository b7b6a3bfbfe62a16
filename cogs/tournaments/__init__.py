"""`/tournament`, and the buttons on a tournament's messages."""

from bot.tournaments.running.director import Director
from cogs.kit.base import GameCog, Services
from cogs.tournaments.buttons import TournamentButtons
from cogs.tournaments.commands import TournamentCommands
from cogs.tournaments.roles import RoleButtons


def plug_in(services: Services) -> list[GameCog]:
    director = Director(services.delivery.context, services.settings)
    services.plug_in(director)
    return [cog(services, director) for cog in (TournamentCommands, TournamentButtons, RoleButtons)]
