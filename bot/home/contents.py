"""Gathers what a home post shows: the month's leaders, open lobbies, and the add-ons' offers."""

from dataclasses import dataclass

import discord

from bot.community import Community
from bot.delivery.context import Context
from bot.delivery.offers import Offer
from bot.delivery.visibility import may_point_to
from bot.home.screens.post import LEADERS, Home
from bot.scoring.boards import Board, Line, Period
from bot.scoring.champions import end_of_season
from bot.screens.kit.words import Words
from bot.tables.opening.channels import open_lobbies
from bot.tables.views import TableView
from storage import servers
from storage.database import Transaction
from storage.scores import boards

_ANOTHER_PROCESS = 3600  # Seconds. It cannot say that somebody has hidden, or deleted their data.


@dataclass(frozen=True, slots=True)
class Contents:
    home: Home
    w: Words
    until: float | None  # When time alone may change it.


async def gather(context: Context, channel: discord.abc.GuildChannel) -> Contents:
    community, now = Community(channel.guild.id), context.tables.clock()
    settings = await context.database.read(servers.settings, community)
    board, leaders = await context.database.read(leaders_of, community, now)
    lobbies = [
        TableView.of(it)
        for it in await open_lobbies(context.tables, community)
        if may_point_to(channel, it.channel_id)
    ]
    offers: list[Offer] = []
    for add_on in context.add_ons:
        each = await add_on.offers(community)
        offers += [it for it in each if may_point_to(channel, it.channel_id or channel.id)][:1]
    until = end_of_season(now) if leaders else None
    if len(context.database.shards.ids) < context.database.shards.count:
        until = min(end_of_season(now), now + _ANOTHER_PROCESS)
    sections = [it.section for it in offers if it.section]
    home = Home(board, leaders, lobbies, sections, [it.button for it in offers if it.button])
    return Contents(home, context.words(settings.language or channel.guild.preferred_locale), until)


def leaders_of(
    connection: Transaction, community: Community, now: float
) -> tuple[Board, list[Line]]:
    """Return the month's best by rating or, while nobody has gained any, by wins."""
    for board in (Board.RATING, Board.WINS):
        page = boards.page(connection, community, board, Period.MONTH, now, size=LEADERS)
        if leaders := [line for line in page.lines if line.score(board) > 0]:
            break
    return board, leaders
