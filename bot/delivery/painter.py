"""Draws pictures in another process: in a thread they would take turns with every tap."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVarTuple

from bot.workers import Workers

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")

PAINTERS = Workers(1)
_PATIENCE = 15


async def paint(draw: Callable[[*Args], bytes], *args: *Args) -> bytes | None:
    """Return the picture, or None if it is late or fails: the numbers are worth sending alone."""
    try:
        async with asyncio.timeout(_PATIENCE):
            return await PAINTERS.run(draw, *args)
    except Exception as error:
        log.warning("A message goes without its picture: %r", error)
        return None
