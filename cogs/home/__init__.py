"""`/eights-home`, its buttons, the greeting, and finding players."""

from bot.home.pinger import Pinger
from bot.home.posts import Posts
from cogs.home.finding import Finding
from cogs.home.post import HomePost
from cogs.kit.base import GameCog, Services


def plug_in(services: Services) -> list[GameCog]:
    context = services.delivery.context
    posts, pinger = Posts(context, services.settings.discord_calls_per_second), Pinger(context)
    services.plug_in(posts)
    services.plug_in(pinger)
    return [HomePost(services, posts), Finding(services, pinger)]
