"""What every cog is given, and how it answers: in time, and kindly when something fails."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

import discord
from discord.ext import commands

from bot.computer.pool import Computers
from bot.delivery.add_ons import AddedBoard, AddOn
from bot.delivery.calls.errors import Draw
from bot.delivery.calls.reply import Reply
from bot.delivery.updates.delivery import Delivery
from bot.screens.kit.actions import Action
from bot.screens.kit.languages import language_of
from bot.screens.kit.refusals import explain
from bot.settings import Settings
from bot.tables.live.tables import Tables
from bot.tables.live.timekeeper import Timekeeper
from bot.tables.refusals import AddOnRefused, Refused, Why
from bot.tables.state.clock import PausedBy
from bot.tables.state.seats import Seat
from bot.tables.state.table import Table
from bot.tables.steps import stops
from cogs.kit.blocks import Blocked, Blocks
from cogs.kit.names import Names
from cogs.kit.rate_limits import RateLimited, RateLimits
from storage import people, servers
from storage.database import Database
from storage.errors import InDoubt, StorageError

log = logging.getLogger(__name__)

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

HANDLED_ACTIONS: dict[object, Action] = {}


def on_tap(action: Action) -> Callable[[Handler], Handler]:
    """Have a cog's method handle an action.

    It is called with a `Reply`, then the id's arguments, then the value of a select, each checked
    against its annotation. One that does not fit is refused before the method runs.
    """

    def mark(handler: Handler) -> Handler:
        HANDLED_ACTIONS[handler] = action
        return handler

    return mark


class Declined(Exception):
    """A refusal that is already in the player's words."""


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    database: Database
    tables: Tables
    timekeeper: Timekeeper
    computers: Computers
    delivery: Delivery
    rate_limits: RateLimits = field(default_factory=RateLimits)
    blocks: Blocks = field(default_factory=Blocks)
    names: Names = field(default_factory=Names)

    @property
    def add_ons(self) -> list[AddOn]:
        return self.delivery.context.add_ons

    @property
    def added_boards(self) -> dict[str, AddedBoard]:
        return {it.board.key: it.board for it in self.add_ons if it.board}

    def plug_in(self, add_on: AddOn) -> None:
        self.add_ons.append(add_on)
        self.tables.listeners.append(add_on)

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        """Give a `Reply`, and see that the interaction is answered whatever is raised."""
        self.tables.sure_clock.heard(interaction.created_at.timestamp())
        w = self.delivery.context.words(interaction.locale)
        reply = Reply(interaction, w)
        if not reply.has_bot_user:
            reply.w = replace(w, has_app=reply.has_app, has_bot_user=False)
        await self.names.update(self.database, self.tables, reply)
        try:
            yield reply
        except Refused as refusal:
            table = self.tables.peek(reply.table_id or 0)
            own = table and self.delivery.context.add_on(table).explain(reply.w, refusal.why)
            await reply.tell(own or explain(reply.w, refusal.why))
        except AddOnRefused as refusal:
            said = (add_on.explain(reply.w, refusal.why) for add_on in self.add_ons)
            await reply.tell(next(filter(None, said)))
        except Declined as declined:
            await reply.tell(str(declined))
        except Blocked as blocked:
            await reply.tell(blocked.explain(w))
        except RateLimited as limited:
            await reply.tell(
                w.count(
                    "That is too fast for me. Wait {n} second, then try again.",
                    "That is too fast for me. Wait {n} seconds, then try again.",
                    limited.seconds,
                )
            )
        except StorageError as error:
            log.warning("The database failed at table %s: %s", reply.table_id, error)
            await reply.tell(
                w.say("I cannot tell whether that was saved. Try again in a moment.")
                if isinstance(error, InDoubt)
                else w.say("I could not save that, so nothing has changed. Try again in a moment.")
            )
        except Exception:
            log.exception("An interaction failed at table %s", reply.table_id)
            await reply.tell(w.say("Sorry, something went wrong on my side. Please try again."))
        await reply.finish()
        self.delivery.answered(reply)

    async def table(self, reply: Reply, table_id: int) -> Table:
        """Return the table that a button names, if it is in the channel of the tap."""
        reply.table_id = table_id
        table = await self.tables.get(table_id)
        if table.channel_id != reply.channel_id or table.end.how:
            raise Refused(Why.TABLE_CLOSED)
        if table.paused_by(PausedBy.NO_TOKEN):
            table = await self.tables.act(table_id, stops.regain_access)
        language = language_of(table.language)
        if language != (reply.w.table_language or reply.w.language):
            reply.w = replace(reply.w, table_language=language)
        return table

    async def table_here(self, reply: Reply) -> Table:
        table_id = self.tables.id_in(reply.channel_id)
        if table_id is None:
            raise Refused(Why.NO_TABLE)
        return await self.table(reply, table_id)

    async def answer_in_public(self, reply: Reply, draw: Draw) -> bool:
        """Answer for all to see, and so in the server's language. Return whether it was shown."""
        settings = await self.database.read(servers.settings, reply.community)
        reply.w = self.delivery.context.words(settings.language or reply.locale)
        return await reply.public(draw)

    async def apply_words_only(self, reply: Reply) -> None:
        """Answer without pictures of cards if this person prefers that."""
        reply.w = replace(reply.w, words_only=(await self.person(reply)).words_only)

    async def person(self, reply: Reply) -> Seat:
        """Return whoever tapped, ready to be seated."""
        preferences = await self.database.read(people.preferences, reply.user_id)
        name = reply.interaction.user.display_name
        return Seat(name, reply.user_id).preferring(preferences)


class GameCog(commands.Cog):
    """The one base class. What cogs share beyond `Services` is plain functions."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.answering = services.answering
        self.costly = services.rate_limits.costly
        self.database = services.database
        self.tables = services.tables
        self.delivery = services.delivery
