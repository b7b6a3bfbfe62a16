"""The components that screens are made of, as Discord's JSON, and the limits on a message.

Plain dictionaries cost a fraction of discord.py's item classes to build, and they compare by
value, which lets delivery skip an edit that would change nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise
from math import ceil
from typing import TypeVar

import orjson

MOST_TEXT = 4000
MOST_CONTENT = 2000
MOST_BYTES = 9500  # Of components. Discord answers about 10,000 with a 500.
MOST_OPTIONS = 25
MOST_LABEL = 80
MOST_OPTION_LABEL = 100
_ROW = 1

Component = dict[str, object]
T = TypeVar("T")


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


@dataclass(frozen=True, slots=True)
class Emoji:
    name: str
    id: int

    def __str__(self) -> str:
        return f"<:{self.name}:{self.id}>"

    @property
    def url(self) -> str:
        return f"https://cdn.discordapp.com/emojis/{self.id}.png"


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True, repr=False)
class Screen:
    """One message. With `content` it is plain text, which notifies and is read aloud."""

    components: tuple[Component, ...] = ()
    content: str | None = None
    attachments: tuple[Attachment, ...] = ()
    pings: tuple[int, ...] = ()  # The only people whom it may notify.
    sound: bool = False  # Whether it is news to the whole channel.

    @property
    def sounds(self) -> bool:
        """Whether it is posted with a sound and a push notification. Most posts are silent."""
        return self.sound or bool(self.pings)

    def with_sound(self) -> "Screen":
        return replace(self, sound=True)

    def disabled(self) -> "Screen":
        """Return it with its rows of buttons and its selects greyed out."""
        return replace(self, components=tuple(map(_disabled, self.components)))

    @property
    def size(self) -> int:
        """The bytes that its components take in a request."""
        return len(orjson.dumps(self.components))

    @property
    def upload(self) -> int:
        """The bytes of its files."""
        return sum(len(file.data) for file in self.attachments)

    @property
    def fits(self) -> bool:
        """Whether it is within Discord's limits. Text is counted strictly, in UTF-16 units."""
        if self.size > MOST_BYTES:
            return False
        words = self.content or _text_in(self.components)
        return len(words.encode("utf-16-le")) // 2 <= (MOST_CONTENT if self.content else MOST_TEXT)


@dataclass(frozen=True, slots=True)
class Form:
    """A modal of up to five `field`s."""

    title: str
    custom_id: str
    fields: tuple[Component, ...]


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    chosen: bool = False
    description: str | None = None
    mark: str | None = None  # A Unicode emoji.


def _disabled(component: Component) -> Component:
    if isinstance(children := component.get("components"), list):
        return component | {"components": [*map(_disabled, children)]}
    return component | {"disabled": True} if "custom_id" in component else component


def _text_in(components: Iterable[Component]) -> str:
    """Buttons' labels do not count."""
    words = ""
    for component in components:
        if component["type"] == _ROW:
            continue
        if isinstance(content := component.get("content"), str):
            words += content
        elif isinstance(children := component.get("components"), list):
            words += _text_in(children)
    return words


def panel(
    *parts: Component | None, colour: int | None = None, attachments: Sequence[Attachment] = ()
) -> Screen:
    """Return a screen of one container. Parts that are None are left out."""
    container: Component = {
        "type": 17,
        "accent_color": colour,
        "components": [*filter(None, parts)],
    }
    return Screen((container,), attachments=tuple(attachments))


def notice(*lines: str | None) -> Screen:
    """Return a screen of text alone."""
    return Screen((text(*lines),))


def stack(*parts: Component | None) -> Screen:
    """Return a screen of parts with no container around them. Those that are None are left out."""
    return Screen(tuple(filter(None, parts)))


def plain_text(words: str, buttons: Component | None = None, pings: tuple[int, ...] = ()) -> Screen:
    """Return an ordinary message. Only that gives a push notification its words."""
    return Screen((buttons,) if buttons else (), content=words, pings=pings)


def text(*lines: str | None) -> Component:
    return {"type": 10, "content": "\n".join(filter(None, lines))}


def rule() -> Component:
    return {"type": 14}


def beside(words: Component, accessory: Component | None) -> Component:
    """Put a thumbnail or a button, if there is one, to the right of some text."""
    return {"type": 9, "components": [words], "accessory": accessory} if accessory else words


def thumbnail(url: str, alt: str) -> Component:
    return {"type": 11, "media": {"url": url}, "description": alt}


def picture(attachment: Attachment, alt: str) -> Component:
    media = {"url": f"attachment://{attachment.name}"}
    return {"type": 12, "items": [{"media": media, "description": alt[:1024]}]}


def download(attachment: Attachment) -> Component:
    return {"type": 13, "file": {"url": f"attachment://{attachment.name}"}}


def button(
    label: str,
    custom_id: str,
    style: Style = Style.GREY,
    emoji: Emoji | None = None,
    *,
    disabled: bool = False,
) -> Component:
    made: Component = {
        "type": 2,
        "label": label[:MOST_LABEL],
        "custom_id": custom_id,
        "style": int(style),
    }
    if emoji:
        made["emoji"] = {"name": emoji.name, "id": str(emoji.id)}
    if disabled:
        made["disabled"] = True
    return made


def tab(label: str, custom_id: str, chosen: bool) -> Component:
    """Return one of a set of buttons, in which those that are chosen are blue."""
    return button(label, custom_id, Style.BLUE if chosen else Style.GREY)


def link(label: str, url: str) -> Component:
    """Return a button that opens an address."""
    return {"type": 2, "label": label, "url": url, "style": 5}


def row(*items: Component | None) -> Component | None:
    """Return a row of up to five buttons, or of one select; None if there is nothing for it."""
    present = [*filter(None, items)]
    return {"type": _ROW, "components": present} if present else None


def evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Share items among as few rows as will do: nine make three rows of three, not 4, 4, 1."""
    count = ceil(len(items) / most)
    ends = [ceil(len(items) * (number + 1) / count) for number in range(count)]
    return [items[start:end] for start, end in pairwise([0, *ends])]


def rows(buttons: Sequence[Component], most: int) -> list[Component | None]:
    return [row(*it) for it in evenly(buttons, most)]


def select(custom_id: str, placeholder: str, options: Iterable[Option]) -> Component:
    choices = [
        {"label": cut_to_option(option.label), "value": option.value, "default": option.chosen}
        | ({"description": cut_to_option(option.description)} if option.description else {})
        | ({"emoji": {"name": option.mark}} if option.mark else {})
        for option in options
    ]
    return {"type": 3, "custom_id": custom_id, "placeholder": placeholder, "options": choices}


def cut_to_option(words: str) -> str:
    """Shorten an option's words by the stricter count of UTF-16 units, to whole characters."""
    return words.encode("utf-16-le")[: 2 * MOST_OPTION_LABEL].decode("utf-16-le", "ignore")


def channel_select(
    custom_id: str, placeholder: str, chosen: Iterable[int], types: Iterable[int], most: int = 1
) -> Component:
    """Return a select of the server's channels of these types, which can also be emptied."""
    return {
        "type": 8,
        "custom_id": custom_id,
        "placeholder": placeholder,
        "channel_types": [*types],
        "default_values": [{"id": str(it), "type": "channel"} for it in chosen],
        "min_values": 0,
        "max_values": most,
    }


def field(label: str, component: Component, description: str | None = None) -> Component:
    """Label one input of a form."""
    described = {"description": description} if description else {}
    return {"type": 18, "label": label, "component": component, **described}
