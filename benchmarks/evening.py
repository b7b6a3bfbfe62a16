"""An evening on which a server's regular tries everything, against a stopwatch.

Commands and the buttons that lead somewhere for good are scripted. Any other kind of button is
tapped where it first appears, so a new one is timed without being named here.
"""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

from benchmarks.boards import GUILD
from benchmarks.history import REGULAR
from benchmarks.stopwatch import Stopwatch, Timing
from tests.loopback.channels import Channel, Interaction, Message, User
from tests.loopback.players import Party, Player, choice
from tests.loopback.server import LoopbackDiscord
from tests.loopback.shapes import OWNER, STAFF

_MOVES = {"card", "play", "wild", "swap", "name", "draw", "pass", "call", "catch"}
_SCRIPTED = _MOVES | {
    *("join", "leave", "accept", "decline", "computer", "start", "start-alone", "resume", "kick"),
    *("rematch", "deal", "solo", "thread", "aside", "again", "quick-end", "ready", "result-ready"),
    *("pause", "unpause", "leave-confirmed", "end-confirmed", "call-off", "end-agree"),
    *("end-object", "admit", "daily-play", "daily-practise", "forget-confirmed", "set-language"),
    *("hide", "pref-words", "enter", "withdraw", "begin", "cancel-tournament", "remove-entrant"),
    *("mod-ban", "mod-reset", "mod-void", "home-play", "home-quick", "ping-join"),
}
_TYPED = {"name": "Fridays", "zone": "Lisbon"}  # In forms. Any other field gets a number.
_VARIANTS = {"hr-page": 6, "hr-card": 2}  # So many are tapped, since they lead to other buttons.
_SELECT, _CHANNEL_SELECT, _TEXT_INPUT = 3, 8, 4


def _action(custom_id: str) -> str:
    return custom_id.partition(":")[0]


class Evening:
    def __init__(self, discord: LoopbackDiscord) -> None:
        self.timings: dict[str, Timing] = {}  # The worst of each.
        self.covered = Counter[str]()
        self._discord, self._chance = discord, random.Random()
        self._tapped: set[str] = set()
        self._offered: dict[tuple[Channel, User], dict[str, tuple[Message, dict]]] = {}
        discord.guilds[GUILD] = []
        self._channels = [discord.add_channel(GUILD) for _ in range(12)]
        self._ann = replace(OWNER, name="Ann", id=REGULAR)
        self._ben, self._cleo, self._dev = (
            User(name, REGULAR + it) for it, name in enumerate(("Ben", "Cleo", "Dev"), 1)
        )

    async def spend(self, stopwatch: Stopwatch) -> None:
        self._stopwatch = stopwatch
        await stopwatch.settle()
        for scene in (
            self._look_around,
            self._set_up_tables,  # Before any lobby has closed, or its buttons would only refuse.
            self._play_a_match,
            self._play_a_party_game,
            self._play_alone,
            self._hold_a_tournament,
            self._manage,
        ):
            self._channel: Channel = self._channels.pop()
            await scene()

    async def _look_around(self) -> None:
        for command in ("help", "rules", "stats", "history", "achievements", "seasons"):
            await self._slash(command)
        await self._slash("help", rules="pesten")
        for command in ("stats", "history", "achievements"):
            await self._slash(command, self._ben, player=self._ann)
        for by in ("rating", "wins", "points", "solo"):
            await self._slash("leaderboard", by=by, period=self._chance.choice(("week", "all")))
        for period in ("week", "month", "all"):
            await self._slash("leaderboard", by="daily", period=period)
        await self._slash("leaderboard", by="daily")
        for command in ("leaderboard", "preferences", "privacy"):
            await self._slash(command)
        for option in ("rules", "length"):
            typing = self._discord.type_in, self._ann, self._channel, "eights play", option, "m"
            await self._time(f"typing {option}", self._ann, partial(*typing))

    async def _play_a_match(self) -> None:
        ann, ben = self._ann, self._ben
        await self._slash("eights play", length="2 hands", explore=False)
        await self._tap("join", ben)
        await self._tap("start")
        await self._explore(ann)
        for command in ("table", "hand", "games", "pause"):
            await self._slash(f"eights {command}")
        await self._tap("resume", ben)
        await self._play(ann, ben)
        await self._tap("ready")
        for player in (ann, ben):
            await self._tap("result-ready", player)
        await self._play(ann, ben)
        await self._explore(ann)
        await self._tap("rematch")
        await self._tap("start")
        await self._tap("start-alone")
        for action in ("deal", "aside"):
            await self._tap(action)

    async def _play_a_party_game(self) -> None:
        ann, ben, cleo = self._ann, self._ben, self._cleo
        await self._slash("eights challenge", player=ben, rules="mayhem", explore=False)
        await self._tap("accept", ben)
        await self._tap("join", cleo)
        await self._tap("start")
        await self._play(ann, ben, cleo, moves=25)
        for action in ("more", "pause", "unpause"):
            await self._tap(action)
        await self._slash("eights kick", player=cleo)
        await self._slash("eights end", ben, explore=False)
        await self._tap("end-confirmed", ben)
        await self._tap("end-object")
        await self._slash("eights leave", ben, explore=False)
        await self._tap("leave-confirmed", ben)
        await self._slash("eights end", explore=False)
        await self._tap("end-confirmed")

    async def _set_up_tables(self) -> None:
        name = "Challenge to Crazy Eights"
        using = partial(self._discord.use_menu, self._ann, self._channel, name, self._cleo)
        await self._time(f"/{name}", self._ann, using)
        await self._tap("decline", self._cleo)
        for action, who in (("join", self._ben), ("leave", self._ben), ("join", self._dev)):
            await self._tap(action, who)
        await self._tap("computer")
        await self._explore(self._ann)
        for action in ("seats", "kick"):
            await self._tap(action)
        await self._slash("eights play", self._ben, explore=False)
        await self._tap("thread", self._ben)
        await self._slash("preferences", self._cleo)
        await self._tap("ping-me", self._cleo)
        await self._slash("eights end")
        await self._slash("eights play", computers=3)
        await self._tap("ping-join", self._cleo)

    async def _play_alone(self) -> None:
        await self._slash("eights quick")
        for action in ("quick-end", "end-confirmed", "again"):
            await self._tap(action)
        await self._slash("help", explore=False)
        await self._tap("solo")
        self._channel = self._channels.pop()
        await self._slash("daily")
        await self._tap("daily-play")
        await self._play(self._ann, moves=60)
        await self._explore(self._ann)
        await self._tap("daily-practise")

    async def _hold_a_tournament(self) -> None:
        await self._slash("tournament role", OWNER, role=STAFF)
        await self._slash("tournament create", name="Cup", length="1 hand")
        await self._slash("tournament edit", starts="in 3 hours")
        for player in (self._ann, self._ben, self._cleo, self._dev):
            await self._tap("enter", player)
        await self._tap("withdraw", self._dev)
        await self._slash("tournament remove", player=self._cleo)
        await self._tap("remove-entrant")
        await self._tap("enter", self._dev)
        await self._tap("begin")
        for command in ("standings", "pause", "resume", "cancel"):
            await self._slash(f"tournament {command}")
        await self._tap("cancel-tournament")
        await self._slash("tournament history")

    async def _manage(self) -> None:
        await self._slash("eights-home")
        for action in ("home-play", "home-quick"):
            await self._tap(action, self._dev)
        await self._slash("eights-moderate ban", player=self._cleo)
        await self._tap("mod-ban")
        await self._slash("eights-moderate unban", player=self._cleo)
        await self._slash("eights-moderate export")
        lately = f"{datetime.now(UTC) - timedelta(days=2):%F}"
        await self._slash(
            "eights-moderate void", OWNER, player=self._cleo, since=lately, explore=False
        )
        await self._tap("mod-void", OWNER)
        await self._slash("eights-moderate log")
        await self._slash("eights-moderate reset", player=self._dev)
        await self._tap("mod-reset")
        await self._slash("eights-settings")
        await self._slash("preferences")
        await self._tap("pref-words")
        await self._slash("privacy")
        for action in ("hide", "forget", "forget-confirmed"):
            await self._tap(action)
        await self._slash("eights-settings")
        await self._tap("set-language")

    async def _play(self, *users: User, moves: int = 150) -> None:
        party = Party(self._discord, self._channel, 0)
        players = [Player(party, user) for user in users]
        for _ in range(moves):
            if (mover := next((it for it in players if it.on_turn), None)) is None:
                return
            await self._press(mover.user, choice(mover.hand))

    async def _slash(
        self, command: str, user: User | None = None, *, explore: bool = True, **options: object
    ) -> None:
        user, name = user or self._ann, command.split()[0]
        if any(it["name"] == name for it in self._discord.commands):
            given = (f"{key}:{getattr(it, 'name', it)}" for key, it in options.items())
            typing = partial(self._discord.slash, user, self._channel, command, **options)
            await self._time(f"/{command}", user, typing, *given)
            if explore:
                await self._explore(user)

    def _look(self, user: User) -> dict[str, tuple[Message, dict]]:
        """Return all that a person has been offered in this channel, by id, the newest first.

        A button works even after its screen has been replaced, so none needs finding again.
        """
        offered = self._offered.setdefault((self._channel, user), {})
        for message in sorted(self._channel.seen_by(user), key=lambda it: it.written_at):
            for custom_id, part in (message.buttons | message.selects).items():
                offered.pop(custom_id, None)
                offered[custom_id] = message, part
        return {id: it for id, it in reversed(offered.items()) if not it[1].get("disabled")}

    async def _tap(self, action: str, user: User | None = None) -> None:
        """Tap the newest button of a kind. If the cards gave none, it is reported as not timed."""
        user = user or self._ann
        if custom_id := next((it for it in self._look(user) if _action(it) == action), None):
            await self._press(user, custom_id)

    async def _explore(self, user: User) -> None:
        while custom_id := next(filter(self._is_new, self._look(user)), None):
            await self._press(user, custom_id)

    def _is_new(self, custom_id: str) -> bool:
        action = _action(custom_id)
        wanted = action not in _SCRIPTED and self.covered[action] < _VARIANTS.get(action, 1)
        return wanted and custom_id not in self._tapped

    async def _press(self, user: User, custom_id: str) -> None:
        (message, part), picked = self._look(user)[custom_id], None
        if part["type"] == _SELECT:
            picked = self._chance.choice(part["options"])["value"]
        elif part["type"] == _CHANNEL_SELECT:
            picked = str(self._channel.id)
        self._tapped.add(custom_id)
        tapping = partial(self._discord.tap, user, message, custom_id, picked)
        tap = await self._time(_action(custom_id), user, tapping)
        if tap.form:
            fields = (it["component"] for it in tap.form["components"])
            entries = {it["custom_id"]: self._entry(it) for it in fields}
            submitting = partial(self._discord.submit, tap, **entries)
            await self._time(_action(tap.form["custom_id"]), user, submitting)

    def _entry(self, field: dict) -> str | list[str]:
        if field["type"] == _TEXT_INPUT:
            return _TYPED.get(field["custom_id"], str(self._chance.randint(2, 9)))
        return [self._chance.choice(field["options"])["value"]]

    async def _time(
        self, name: str, user: User, send: Callable[[], Interaction], *details: str
    ) -> Interaction:
        interaction, timing = await self._stopwatch.time(self._channel, user, send)
        self.covered[name] += 1
        what = " ".join((name, *details))
        self.timings[what] = max(timing, self.timings.get(what, timing))
        return interaction
