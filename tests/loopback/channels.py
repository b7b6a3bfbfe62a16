"""What the loopback Discord remembers: users, channels, messages and interactions."""

import asyncio
import itertools
import json
import secrets
import time
from dataclasses import dataclass, field

EPHEMERAL, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 12, 1 << 15
MOST_BYTES = 10_000  # Of components.
COMMAND, TAP, TYPING, SUBMISSION = 2, 3, 4, 5  # Types of interaction.
ANSWER_WITHIN = 3
TOKEN_LIFE = 15 * 60
NONCE_LIFE = 3 * 60
MOST_FOLLOW_UPS = 5  # Of an interaction that only a user's installation allows.
TEXT, DM, GROUP_DM = 0, 1, 3  # Types of channel.

_EPOCH_MS = 1_420_070_400_000
_counter = itertools.count()


def snowflake():
    """Return an id that is greater than every earlier one."""
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_counter) % (1 << 22)


def move_on(seconds):
    """Date ids later from now on. The bot reads the time from them too."""
    global _EPOCH_MS
    _EPOCH_MS -= round(seconds * 1000)


class Refusal(Exception):
    """One of Discord's errors."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.body = status, {"code": code, "message": message}


@dataclass(frozen=True)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    permissions: int = 0
    locale: str = "en-US"


@dataclass(frozen=True)
class Role:
    """Every server begins with the same roles."""

    name: str
    position: int
    id: int = field(default_factory=snowflake)
    permissions: int = 0


def _walk(components):
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))
        if accessory := component.get("accessory"):
            yield accessory


@dataclass(eq=False)
class Message:
    """One of the bot's. With a `viewer` it is ephemeral, and only they see it."""

    channel: "Channel"
    viewer: User | None = None
    id: int = field(default_factory=snowflake)
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list)
    text: str = ""
    buttons: dict = field(default_factory=dict)  # By custom_id.
    posted_at: float = field(default_factory=time.monotonic)
    selects: dict = field(default_factory=dict)  # By custom_id.
    written_at: float = 0

    def write(self, body):
        components = body.get("components", self.components)
        content = body.get("content", self.content) or ""
        parts = [*_walk(components)]
        ids = [part["custom_id"] for part in parts if "custom_id" in part]
        text = content or "\n".join(part["content"] for part in parts if part["type"] == 10)
        if len(parts) > 40 or len(text) > 4000 or len({*ids}) < len(ids):
            raise Refusal(400, 50035, "Invalid Form Body")
        if content and (self.flags | body.get("flags", 0)) & COMPONENTS_V2:
            raise Refusal(400, 50035, "The content field cannot be used with components V2")
        if len(json.dumps(components, ensure_ascii=False, separators=",:").encode()) > MOST_BYTES:
            raise Refusal(500, 0, "500: Internal Server Error")
        self.components, self.content, self.text = components, content, text
        self.buttons = {it["custom_id"]: it for it in parts if it["type"] == 2 and "url" not in it}
        self.selects = {part["custom_id"]: part for part in parts if part["type"] in (3, 8)}
        self.flags |= body.get("flags", 0) & ~EPHEMERAL
        self.written_at = time.monotonic()

    def button(self, label):
        """Return the `custom_id` of the first button with this label, or None."""
        return next((id for id, it in self.buttons.items() if it.get("label") == label), None)

    @property
    def sounded(self):
        return not (self.viewer or self.flags & SILENT)

    @property
    def exists(self):
        return self.id in self.channel.messages


@dataclass(eq=False)
class Channel:
    guild_id: int | None
    parent: "Channel | None" = None  # Of a thread.
    name: str = "games"
    id: int = field(default_factory=snowflake)
    messages: dict = field(default_factory=dict)  # By id, oldest first.
    nonces: dict = field(default_factory=dict)
    watchers: list = field(default_factory=list)  # Called with each message written or deleted.
    type: int = TEXT
    has_bot: bool = True  # Whether the bot's user is in it, so that channel calls work.
    installer: User | None = None  # Whose app it is, if the server has not installed it.
    muted: set = field(default_factory=set)  # Users all of whose answers are made ephemeral.
    banned_words: dict = field(default_factory=dict)  # In threads' names, with the error's code.
    archived: bool = False  # Of a thread.
    hides_follow_ups: bool = False  # As a preview of user installs did in DMs.

    def post(self, body, viewer=None):
        message = Message(self, viewer)
        message.write(body)
        self.messages[message.id] = message
        if body.get("enforce_nonce"):
            self.nonces[body["nonce"]] = message, time.monotonic() + NONCE_LIFE
        self._tell(message)
        return message

    def posted_before(self, body):
        """Return the message that this nonce has lately posted, even if it has been deleted."""
        message, until = self.nonces.get(body.get("nonce"), (None, 0))
        return message if body.get("enforce_nonce") and time.monotonic() < until else None

    def edit(self, message, body):
        message.write(body)
        self._tell(message)

    def delete(self, message):
        del self.messages[message.id]
        self._tell(message)

    def seen_by(self, user):
        """Yield what a user sees, newest first. For None, only the public messages."""
        return (it for it in reversed(self.messages.values()) if it.viewer in (None, user))

    def _tell(self, message):
        for watcher in self.watchers:
            watcher(message)


@dataclass(eq=False)
class Interaction:
    """A tap or a command, and what the bot has answered."""

    user: User
    channel: Channel
    data: dict
    tapped: Message | None = None
    type: int = COMMAND
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(150))
    sent_at: float = field(default_factory=time.monotonic)
    took: float | None = None  # Seconds until the answer came, even if it came too late.
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    shown: str | None = None  # The text that the answer itself carried. A deferral has none.
    original: Message | None = None
    thinking: bool = False
    form: dict | None = None  # The one that the answer opened.
    follow_ups: set = field(default_factory=set)

    @property
    def age(self):
        return time.monotonic() - self.sent_at

    async def wait(self, seconds=ANSWER_WITHIN):
        """Return whether the bot answered within so many seconds."""
        try:
            async with asyncio.timeout(seconds):
                return await self.answered.wait()
        except TimeoutError:
            return False
