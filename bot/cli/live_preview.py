"""Makes simcord's preview, which is built for stepping through tests, run in real time.

This overrides private methods of simcord, whose version is therefore pinned.
"""

import asyncio
import itertools
import time
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from typing import Literal

import simcord
from aiohttp import web
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

BEAT_SECONDS = 0.1
_REMEMBERED_VIEWS = 64
_REMEMBERED_PICTURES = 1024
_FIRST_SELECT_ID = 1000  # Above any id that simcord gives a component.
# The page opens at the top of the lobby. From then on it follows the newest message, except
# between a scroll upwards and the next tap.
_FOLLOWING = """
const chat = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
let opening = "", scrolledUp = false, lastTop = 0, lastHeight = 0;
const topOf = (it) => it.getBoundingClientRect().top;
function follows() {
  const ids = [...list.querySelectorAll("[data-message-id]")].map((it) => it.dataset.messageId);
  if (opening === "") opening = ids.join();
  return !scrolledUp && opening !== ids.join();
}
chat.addEventListener("scroll", () => {
  if (chat.scrollHeight - chat.scrollTop - chat.clientHeight <= 60) scrolledUp = false;
  else if (chat.scrollTop < lastTop && chat.scrollHeight === lastHeight) scrolledUp = true;
  lastTop = chat.scrollTop;
  lastHeight = chat.scrollHeight;
});
list.addEventListener("click", (event) => {
  if (event.target.closest(".component-button")) { opening = null; scrolledUp = false; }
}, true);
new ResizeObserver(() => {
  const lobby = [...list.querySelectorAll(".channel-message")].at(-2); // Above the host's panel.
  if (follows()) chat.scrollTop = chat.scrollHeight;
  else if (lobby && !scrolledUp) chat.scrollTop += topOf(lobby) - topOf(chat);
}).observe(list);
"""
# What is replaced in simcord's page, by file.
_PATCHES = {
    "/preview.css": {
        # On a narrow page it moves a thumbnail under its text, but the top card belongs beside it.
        ".component-section { grid-template-columns: 1fr; }": "",
        # It turns any button blue under the mouse, and blue means that a card can be played.
        ".component-button:hover:": ".button-style-1:hover:",
        ".component-button:active:": ".button-style-1:active:",
    },
    "/timeline.js": {
        "ui.timeline.scrollHeight - ui.timeline.scrollTop - ui.timeline.clientHeight <= 1 ?": (
            "follows() ?"
        ),
        "export function initTimeline": _FOLLOWING + "export function initTimeline",
    },
}

_Reason = Literal[
    "initial", "refresh", "snapshot", "navigation", "query", "presentation", "action", "capture"
]
_Controls = dict[str, list[str]]  # The custom ids on each message, by its id.


class LiveEnv(simcord.Env):
    """The bot's timers fire only as the simulated clock is advanced, so no tap waits for one."""

    def _schedule_timer(
        self, record: object, callback: object, args: object, schedule_context: object
    ) -> None:
        """Set no real timer: it would advance the clock too, and two advances can deadlock."""


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for old, new in _PATCHES.get(request.path, {}).items():
            response.text = (response.text or "").replace(old, new)
        return response


class LivePreview(Preview):
    """While `keep_time` runs, the bot's clock moves and its messages appear by themselves."""

    def __init__(
        self,
        env: LiveEnv,
        channel: simcord.ChannelHandle,
        viewers: Sequence[simcord.MemberActor],
        assets: Mapping[str, tuple[str, bytes]],
        port: int,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=assets,
            port=port,
        )
        self._server = _Server(self, port)
        self._select_ids = itertools.count(_FIRST_SELECT_ID)
        self._turn = asyncio.Lock()  # simcord refuses operations that overlap.
        self._views: OrderedDict[tuple[str, object], _Controls] = OrderedDict()
        self._pictures: OrderedDict[tuple[str, str], tuple[str, bytes, str]] = OrderedDict()

    async def keep_time(self) -> None:
        """Return once the session is ended from the page."""
        then, calls = time.perf_counter(), len(self.env.http_requests)
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            async with self._turn:
                now = time.perf_counter()
                await self.env.advance_time(now - then)
                then = now
                if self._closed:
                    return
                if calls != len(self.env.http_requests):
                    calls = len(self.env.http_requests)
                    await self.refresh()

    def _publish(self, page: _Page, *, reason: _Reason = "action") -> None:
        self._advance_presentation_time()
        self._renumber_selects()
        if page.target_id == self._initial_target(page.viewer, page.channel_id):
            # simcord ties a page to the newest message and stays there. Untied, it follows.
            page.target_id = page.window_end_id = None
        super()._publish(page, reason=reason)
        self._views[page.id, page.revision] = self._controls()
        if len(self._views) > _REMEMBERED_VIEWS:
            self._views.popitem(last=False)
        for asset_id, asset in page.assets.items():
            if blob := self._blobs.get(asset.digest or ""):
                self._pictures[page.id, asset_id] = asset.contentType, blob.data, asset.filename
                self._pictures.move_to_end((page.id, asset_id))
        while len(self._pictures) > _REMEMBERED_PICTURES:
            self._pictures.popitem(last=False)

    async def _action(
        self, context_id: str | None, body: Mapping[str, object]
    ) -> dict[str, object]:
        """simcord refuses a tap if anything has changed since the page last looked.

        It names a button by its place, so the tap is sound if that message's buttons are the same.
        """
        async with self._turn:
            page = self._get_page(context_id)
            if isinstance(body, Mapping) and isinstance(at := body.get("published_revision"), int):
                seen, message = self._views.get((page.id, at)), str(body.get("target_id"))
                if seen is not None and seen.get(message) == self._controls().get(message):
                    body = {**body, "published_revision": page.revision}
            return await super()._action(context_id, body)

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **options: object
    ) -> tuple[str, bytes, str]:
        """Serve the bot's own pictures as they are.

        simcord would check each in a new process, and refuse the ninth that waits for one. It
        would also refuse a top card that has been covered since the page last looked.
        """
        if shown := self._pictures.get((self._get_page(context_id).id, asset_id)):
            return shown
        _, asset, body = self._authorized_asset(context_id, asset_id)
        return asset.contentType, body, asset.filename

    def _controls(self) -> _Controls:
        return {
            str(message.id): [it.get("custom_id", "") for it in walk_components(message.components)]
            for message in self.env.backend.messages.get(self.channel.id, {}).values()
        }

    def _renumber_selects(self) -> None:
        """The page remembers a select's value by its id, so each redrawn select needs a new one."""
        for message in self.env.backend.messages.get(self.channel.id, {}).values():
            for it in walk_components(message.components):
                if "options" in it and it.get("id", 0) < _FIRST_SELECT_ID:
                    it["id"] = next(self._select_ids)
