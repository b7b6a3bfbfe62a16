"""Screens in the form that discord.py sends."""

import io
from typing import TypedDict

import discord
from discord import ui
from discord.http import MultipartParameters, handle_message_parameters
from discord.utils import MISSING

from bot.screens.kit.components import Component, Form, Screen

NO_MENTIONS = discord.AllowedMentions.none()
EPHEMERAL = discord.MessageFlags.ephemeral.flag
_COMPONENTS_V2 = discord.MessageFlags.components_v2.flag


class _Drawn(ui.LayoutView):
    """Carries finished components. Stopped, so that discord.py's view store never keeps it.

    That store leaks views without a time-out, and forces one on ephemeral views. Every click
    goes to the router instead.
    """

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        self.stop()

    def to_components(self) -> list[Component]:
        return [*self._screen.components]

    def has_components_v2(self) -> bool:
        return self._screen.content is None


class _DrawnForm(ui.Modal):
    def __init__(self, form: Form) -> None:
        super().__init__(title=form.title, custom_id=form.custom_id)
        self._form = form
        self.stop()

    def to_components(self) -> list[Component]:
        return [*self._form.fields]


class New(TypedDict, total=False):
    view: ui.LayoutView
    files: list[discord.File]
    allowed_mentions: discord.AllowedMentions


class Edit(TypedDict):
    view: ui.LayoutView
    attachments: list[discord.File]
    allowed_mentions: discord.AllowedMentions


def _files(screen: Screen) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name) for file in screen.attachments]


def new(screen: Screen) -> New:
    """Return the arguments that send a screen, but for its plain `content`."""
    mentions = NO_MENTIONS
    if screen.pings:
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in screen.pings]
    arguments = New(view=_Drawn(screen), allowed_mentions=mentions)
    if screen.attachments:
        arguments["files"] = _files(screen)
    return arguments


def new_request(
    screen: Screen, *, ephemeral: bool = False, nonce: str | None = None
) -> MultipartParameters:
    """Return what discord.py would send. Its own `send` would also parse the whole response."""
    return handle_message_parameters(
        screen.content or MISSING,
        nonce=nonce,
        flags=discord.MessageFlags(ephemeral=True) if ephemeral else MISSING,
        **new(screen),
    )


def edit(screen: Screen) -> Edit:
    """Return the arguments that replace a message. An edit ignores the client's mention rule."""
    return Edit(view=_Drawn(screen), attachments=_files(screen), allowed_mentions=NO_MENTIONS)


def edit_body(screen: Screen) -> dict[str, object]:
    """Return what discord.py would make of `edit`, for a screen without files."""
    return {
        "components": [*screen.components],
        "attachments": [],
        "allowed_mentions": {"parse": []},
    } | ({"flags": _COMPONENTS_V2} if screen.content is None else {})


def modal(form: Form) -> ui.Modal:
    return _DrawnForm(form)
