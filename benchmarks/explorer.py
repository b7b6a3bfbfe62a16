"""Types commands and taps buttons against a stopwatch, and notes which it has tried.

Buttons are found by their action, never by their label.
"""

import random
from collections import Counter
from collections.abc import Callable, Container
from functools import partial

from benchmarks.stopwatch import Stopwatch, Timing
from tests.loopback.channels import Channel, Interaction, Message, User
from tests.loopback.players import Party, Player, choice
from tests.loopback.server import LoopbackDiscord

# In forms. Any other field gets a number, or any of its options. Eights clash with pick-ups.
_ENTERED = {"name": "Fridays", "zone": "Lisbon", "ranks": ["8"]}
_VARIANTS = {"hr-page": 6, "hr-card": 2}  # So many are tapped, since they lead to other buttons.
_SELECT, _CHANNEL_SELECT, _TEXT_INPUT = 3, 8, 4


def _action(custom_id: str) -> str:
    return custom_id.partition(":")[0]


class Explorer:
    """It acts as `regular` in `channel`, unless told who else. It explores no `scripted` action."""

    stopwatch: Stopwatch
    channel: Channel

    def __init__(self, discord: LoopbackDiscord, regular: User, scripted: Container[str]) -> None:
        self.timings: dict[str, Timing] = {}  # The worst of each.
        self.covered = Counter[str]()
        self._discord, self._regular, self._scripted = discord, regular, scripted
        self._chance = random.Random()
        self._tapped: set[str] = set()
        self._offered: dict[tuple[Channel, User], dict[str, tuple[Message, dict]]] = {}

    async def play(self, *users: User, moves: int = 150) -> None:
        party = Party(self._discord, self.channel, 0)
        players = [Player(party, user) for user in users]
        for _ in range(moves):
            if (mover := next((it for it in players if it.on_turn), None)) is None:
                return
            await self._press(mover.user, choice(mover.hand))

    async def slash(
        self, command: str, user: User | None = None, *, explore: bool = True, **options: object
    ) -> None:
        user, name = user or self._regular, command.split()[0]
        if any(it["name"] == name for it in self._discord.commands):
            given = (f"{key}:{getattr(it, 'name', it)}" for key, it in options.items())
            typing = partial(self._discord.slash, user, self.channel, command, **options)
            await self.time(f"/{command}", user, typing, *given)
            if explore:
                await self.explore(user)

    def _look(self, user: User) -> dict[str, tuple[Message, dict]]:
        """Return all that a person has been offered in this channel, by id, the newest first.

        A button works even after its screen has been replaced, so none needs finding again.
        """
        offered = self._offered.setdefault((self.channel, user), {})
        for message in sorted(self.channel.seen_by(user), key=lambda it: it.written_at):
            for custom_id, part in (message.buttons | message.selects).items():
                offered.pop(custom_id, None)
                offered[custom_id] = message, part
        return {id: it for id, it in reversed(offered.items()) if not it[1].get("disabled")}

    async def tap(
        self, action: str, user: User | None = None, *, about: str = "", pick: str = ""
    ) -> None:
        """Tap the newest button of a kind, with `about` among its arguments, if there is one.

        In a select, take an option with `pick` in its label.
        """
        user = user or self._regular
        for custom_id in self._look(user):
            if _action(custom_id) == action and (not about or about in custom_id.split(":")):
                await self._press(user, custom_id, pick)
                return

    async def explore(self, user: User | None = None) -> None:
        """Tap each kind of button that is on offer and has not been tried, and where it leads."""
        user = user or self._regular
        while custom_id := next(filter(self._is_new, self._look(user)), None):
            await self._press(user, custom_id)

    def _is_new(self, custom_id: str) -> bool:
        action = _action(custom_id)
        wanted = action not in self._scripted and self.covered[action] < _VARIANTS.get(action, 1)
        return wanted and custom_id not in self._tapped

    async def _press(self, user: User, custom_id: str, pick: str = "") -> None:
        (message, part), picked = self._look(user)[custom_id], None
        if part["type"] == _SELECT:
            others = [it for it in part["options"] if not it["default"] and pick in it["label"]]
            picked = self._chance.choice(others or part["options"])["value"]
        elif part["type"] == _CHANNEL_SELECT:
            picked = str(self.channel.id)
        self._tapped.add(custom_id)
        tapping = partial(self._discord.tap, user, message, custom_id, picked)
        tap = await self.time(_action(custom_id), user, tapping)
        if tap.form:
            fields = (it["component"] for it in tap.form["components"])
            entries = {it["custom_id"]: self._entry(it) for it in fields}
            submitting = partial(self._discord.submit, tap, **entries)
            await self.time(_action(tap.form["custom_id"]), user, submitting)

    def _entry(self, field: dict) -> str | list[str]:
        if field["custom_id"] in _ENTERED:
            return _ENTERED[field["custom_id"]]
        if field["type"] == _TEXT_INPUT:
            return str(self._chance.randint(2, 9))
        return [self._chance.choice(field["options"])["value"]]

    async def time(
        self, name: str, user: User, send: Callable[[], Interaction], *details: str
    ) -> Interaction:
        interaction, timing = await self.stopwatch.time(self.channel, user, send)
        self.covered[name] += 1
        what = " ".join((name, *details))
        self.timings[what] = max(timing, self.timings.get(what, timing))
        return interaction
