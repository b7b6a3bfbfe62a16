"""Uploads the card art as application emojis. Until one exists, screens use words for it."""

import asyncio
import logging
from functools import partial

from bot.delivery.calls.errors import Undelivered, call_patiently
from bot.delivery.context import Context
from bot.screens.kit.components import Emoji
from bot.screens.pictures.names import EMOJIS
from bot.screens.pictures.subjects import emoji

log = logging.getLogger(__name__)

_MOST_REFUSALS = 3


async def upload_missing(context: Context) -> None:
    """Fill `context.emojis` as the emojis are found or made."""
    try:
        await _upload(context)
    except Undelivered as failure:
        log.warning("Some cards are shown in words, as their emojis are missing: %s", failure)


async def _upload(context: Context) -> None:
    client, known = context.client, context.emojis

    async def find() -> None:
        for found in await call_patiently(client.fetch_application_emojis):
            if found.name in EMOJIS:
                known[EMOJIS[found.name]] = Emoji(found.name, found.id)

    await find()
    refusals = []
    for name, key in EMOJIS.items():
        if key in known:
            continue
        image = await asyncio.to_thread(emoji, key)
        await context.throttle.wait()
        try:
            made = await call_patiently(
                partial(client.create_application_emoji, name=name, image=image)
            )
            known[key] = Emoji(name, made.id)
        except Undelivered as failure:
            await find()  # Another process of this bot may have made it.
            if key not in known:
                refusals.append(failure)
        if len(refusals) == _MOST_REFUSALS:
            break
    if refusals:
        raise refusals[-1]
