"""Screens in the form that discord.py sends."""

import io
from typing import TypedDict

import discord
from discord import ui

from bot.screens.kit.components import Component, Form, Screen


class _Drawn(ui.View):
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
    content: str
    view: ui.View
    files: list[discord.File]
    silent: bool
    allowed_mentions: discord.AllowedMentions


class Edit(TypedDict):
    content: str | None
    view: ui.View
    attachments: list[discord.File]
    allowed_mentions: discord.AllowedMentions


def _files(screen: Screen) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name) for file in screen.attachments]


def new(screen: Screen) -> New:
    """Return the arguments that send a screen."""
    mentions = discord.AllowedMentions.none()
    mentions.users = [*map(discord.Object, screen.pings)] or False
    arguments = New(view=_Drawn(screen), allowed_mentions=mentions, silent=not screen.sounds)
    if screen.content:
        arguments["content"] = screen.content
    if screen.attachments:
        arguments["files"] = _files(screen)
    return arguments


def edit(screen: Screen) -> Edit:
    """Return the arguments that replace all of a message.

    Discord refuses to turn a plain message into components unless its `content` is cleared.
    """
    return Edit(
        content=screen.content,
        view=_Drawn(screen),
        attachments=_files(screen),
        allowed_mentions=discord.AllowedMentions.none(),
    )


def modal(form: Form) -> ui.Modal:
    return _DrawnForm(form)
