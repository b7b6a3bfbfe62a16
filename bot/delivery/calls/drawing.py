"""Draws a screen and sends it, in an ever plainer form if it cannot be drawn or is refused."""

import itertools
import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from bot.delivery.calls.errors import PATIENCE, SERVER_ERROR, Draw, ErrorKind, Undelivered, call
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.tables.refusals import Refused
from storage.errors import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")

_SLOWEST_UPLOAD = 100_000  # Bytes a second.
_LARGE = 7000  # Bytes of components. Discord answers about 10,000 with a 500.
_MOST_SERVER_ERRORS = 3  # Of one screen, before the screen is taken to be their cause.


@dataclass(frozen=True, slots=True)
class Drawing:
    """A `Draw` that survives its own faults, with a plain form that lets people play on."""

    full: Draw
    plain: Draw | None = None

    @classmethod
    def of(cls, draw: Draw, plain: Draw | None = None) -> "Drawing":
        """A drawing keeps the plain form that it has."""
        return draw if isinstance(draw, Drawing) else cls(draw, plain)

    def __call__(self, w: Words) -> Screen:
        """Raises `Undelivered` if it fails and has no plain form."""
        try:
            return self.full(w)
        except (Refused, Undelivered):
            raise
        except Exception:
            if not w.nameless:
                log.exception("A screen could not be drawn, so it is drawn more plainly")
        if not w.nameless:
            return self(replace(w, nameless=True))  # Users' text is the likeliest cause.
        if self.plain:
            return Drawing(self.plain)(w)
        raise Undelivered(ErrorKind.REFUSED, "it cannot be drawn")


async def or_else(gathering: Awaitable[T], default: T, *, will_retry: bool = False) -> T:
    """Gather what a screen shows, or go without it.

    For a caller that `will_retry`, a failure of the database is raised, since it may pass.
    """
    try:
        return await gathering
    except Exception as error:
        if isinstance(error, Refused) or (will_retry and isinstance(error, StorageError)):
            raise
        if isinstance(error, StorageError):
            log.warning("A screen goes without some of its data: %s", error)
        else:
            log.exception("A screen goes without some of its data")
        return default


async def deliver(w: Words, draw: Draw, send: Callable[[Screen], Awaitable[T]]) -> T:
    """Send a screen. Raises `Undelivered`.

    While Discord refuses what is in it, it is sent in words, then without names, then plain.
    """
    drawing, last_resort, first = Drawing.of(draw), False, True
    while True:
        screen = drawing(w)
        try:
            return await call(send(screen), PATIENCE + screen.upload / _SLOWEST_UPLOAD)
        except Undelivered as failure:
            choked = failure.status == SERVER_ERROR and (not first or _may_choke_discord(screen))
            if not (choked or failure.about_contents) or last_resort:
                raise
            if w.emojis and failure.kind is not ErrorKind.AUTOMOD:
                w = replace(w, emojis={})
            elif not w.nameless:
                w = replace(w, nameless=True)
            elif drawing.plain:
                drawing, last_resort = Drawing(drawing.plain), True
            else:
                raise Undelivered(ErrorKind.REFUSED, f"in every form: {failure}") from None
            log.warning("Discord refused a message (%s), so it is sent more plainly", failure)
            first = False


def _may_choke_discord(screen: Screen) -> bool:
    """A 500 is usually an outage, in which a screen is kept whole for the next try."""
    errors = next(_server_errors(hash((screen.content, str(screen.components)))))
    return screen.size > _LARGE or errors >= _MOST_SERVER_ERRORS


@lru_cache(maxsize=4096)
def _server_errors(_screen_hash: int) -> Iterator[int]:
    return itertools.count(1)
