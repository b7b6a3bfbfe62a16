"""An evening on which a server's regular tries every command and every kind of button.

Commands and the buttons that lead somewhere for good are scripted. Any other kind of button is
tapped where it first appears, so a new one is timed without being named here.
"""

import asyncio
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import bot.app  # noqa: F401  # Its cogs fill `HANDLED_ACTIONS`.
from benchmarks import staged
from benchmarks.boards import GUILD
from benchmarks.explorer import Explorer
from benchmarks.history import REGULAR, Size, seeded
from benchmarks.stopwatch import Stopwatch
from cogs.kit.base import HANDLED_ACTIONS
from tests.loopback import seeding
from tests.loopback.channels import User
from tests.loopback.nights import NO_PAUSES
from tests.loopback.players import Party, is_table
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.shapes import CHAMPION, OWNER, STAFF

KEPT_IN = Path(tempfile.gettempdir(), "crazy-eights-features")

_SETTINGS = NO_PAUSES | {"deal_pause_seconds": 60, "backups_kept": 0}
_SCRIPTED = {
    *("card", *staged.RARE),
    *("join", "leave", "accept", "decline", "computer", "start", "start-alone", "resume", "kick"),
    *("rematch", "deal", "solo", "thread", "aside", "again", "quick-end", "ready", "result-ready"),
    *("pause", "unpause", "leave-confirmed", "end-confirmed", "call-off", "end-agree"),
    *("end-object", "admit", "daily-play", "daily-practise", "forget-confirmed", "set-language"),
    *("hide", "pref-words", "enter", "withdraw", "begin", "cancel-tournament", "remove-entrant"),
    *("sets-delete", "set-start", "move-one-night", "skip-night", "stop-repeating", "next-round"),
    *("mod-ban", "mod-reset", "mod-void", "home-play", "home-quick", "ping-join", "find-players"),
}
_SUBCOMMAND = 1
_REFRESHED_WITHIN = 3  # Seconds from a start, in which the stored tables are shown again.

ANN = replace(OWNER, name="Ann", id=REGULAR)
BEN, CLEO, DEV, EVE, FAY = (
    User(name, REGULAR + it) for it, name in enumerate(("Ben", "Cleo", "Dev", *staged.NAMES), 1)
)


def _commands(commands: list[dict], prefix: str = "/") -> Iterator[str]:
    for command in commands:
        below = [it for it in command.get("options", ()) if it["type"] == _SUBCOMMAND]
        name = prefix + command["name"]
        yield from _commands(below, f"{name} ") if below else [name]


class Evening(Explorer):
    def __init__(self, discord: LoopbackDiscord) -> None:
        super().__init__(discord, ANN, _SCRIPTED)
        discord.guilds[GUILD] = []
        self._channels = [discord.add_channel(GUILD) for _ in range(13 + len(staged.RARE))]

    @property
    def missed(self) -> set[str]:
        """The commands and the kinds of button that have not been tried."""
        return {*_commands(self._discord.commands), *HANDLED_ACTIONS.values()} - {*self.covered}

    async def spend(self, folder: Path, size: Size, latency: float) -> None:
        """Run a bot in this folder, on a server of this size, and go through every scene."""
        discord = self._discord
        await asyncio.to_thread(shutil.copy, seeded(KEPT_IN, size), folder / "games.db")
        await self._stage(sqlite_in(folder))
        async with BotProcess(discord, folder, **_SETTINGS) as process:
            await until(lambda: discord.gateway.connected() and discord.commands, 300)
            discord.conditions.latency = latency
            self.stopwatch = Stopwatch(discord, process)
            await asyncio.sleep(_REFRESHED_WITHIN)
            await self.stopwatch.settle()
            for scene in (
                self._look_around,
                self._set_up_tables,  # Before a lobby has closed, or its buttons would only refuse.
                self._choose_rules,
                self._play_rare_cards,
                self._play_a_match,
                self._play_a_party_game,
                self._play_alone,
                self._play_the_daily_deal,
                self._play_in_a_group_dm,
                self._hold_a_series,
                self._hold_a_tournament,
                self._manage,
            ):
                self.channel = self._channels.pop()
                await scene()
            assert not process.errors, process.log
            await process.stop()

    async def _stage(self, database_url: str) -> None:
        self._staged, placed = [], []
        for action in staged.RARE:
            table, card = staged.offering(action)
            party = Party(self._discord, self._channels.pop(), 2)
            party.players[0].user, party.players[1].user = EVE, FAY
            placed.append(seeding.place(party, table))
            self._staged.append((party.channel, party.players[table.to_move].user, card, action))
        await seeding.store(database_url, placed)
        await staged.reveal_yesterday(database_url)

    async def _look_around(self) -> None:
        for command in ("help", "rules", "stats", "history", "achievements", "seasons"):
            await self.slash(command)
        await self.slash("help", rules="pesten")
        for command in ("stats", "history", "achievements"):
            await self.slash(command, BEN, player=ANN)
        for by in ("rating", "wins", "points", "solo"):
            await self.slash("leaderboard", by=by, period=self._chance.choice(("week", "all")))
        for period in ("week", "month", "all"):
            await self.slash("leaderboard", by="daily", period=period)
        await self.slash("leaderboard", by="daily")
        for command in ("leaderboard", "preferences", "privacy"):
            await self.slash(command)
        for option in ("rules", "length"):
            typing = self._discord.type_in, ANN, self.channel, "eights play", option, "m"
            await self.time(f"typing {option}", ANN, partial(*typing))

    async def _set_up_tables(self) -> None:
        name = "Challenge to Crazy Eights"
        using = partial(self._discord.use_menu, ANN, self.channel, name, CLEO)
        await self.time(f"/{name}", ANN, using)
        await self.tap("decline", CLEO)
        for action, who in (("join", BEN), ("leave", BEN), ("join", DEV)):
            await self.tap(action, who)
        await self.tap("computer")
        await self.explore()
        for action in ("sets-delete", "panel", "seats"):
            await self.tap(action)
        await self.tap("seats", pick=DEV.name)
        await self.tap("kick")
        await self.slash("eights play", BEN, explore=False)
        await self.tap("thread", BEN)
        await self.slash("preferences", CLEO)
        await self.tap("ping-me", CLEO)
        await self.slash("eights end", explore=False)
        await self.slash("eights play", rules="crates", computers=3, explore=False)
        for action in ("teams", "teams", "teams-change", "teams-shuffle", "find-players"):
            await self.tap(action)
        await self.tap("ping-join", CLEO)

    async def _choose_rules(self) -> None:
        """Exploring has changed the first lobby's rules at random, and may have hidden options."""
        await self.slash("eights play", rules="countdown", explore=False)
        await self.tap("countdown")
        await self.slash("eights end", explore=False)
        self.channel = self._channels.pop()
        await self.slash("eights play", rules="classic", explore=False)
        await self.tap("house")
        await self.tap("hr-ask-pickups")
        await self.tap("hr-settle-pickups")
        await self.tap("hr-page", about="playing")
        await self.tap("hr-set", about="runs")
        await self.tap("hr-settle")
        await self.tap("hr-page", about="scoring")
        await self.explore()
        await self.tap("hr-ask-name")  # The server's settings will offer to delete it.
        await self.slash("eights end", explore=False)

    async def _play_rare_cards(self) -> None:
        await self.slash("eights games", EVE)
        for self.channel, user, card, action in self._staged:  # noqa: B020
            await self.tap("hand", user)
            if card:
                await self.tap("card", user, about=str(card))
                await self.tap("page", user)
            await self.tap(action, user)
        await self.slash("eights end", EVE, explore=False)
        await self.tap("call-off", EVE)
        await self.tap("end-agree", FAY)

    async def _play_a_match(self) -> None:
        await self.slash("eights play", length="2 hands", explore=False)
        await self.tap("join", BEN)
        await self.tap("start")
        await self.explore()
        for command in ("table", "hand", "games", "pause"):
            await self.slash(f"eights {command}")
        await self.tap("resume", BEN)
        unknown = self._discord.tap, ANN, next(self.channel.seen_by(None)), "no-such-button"
        await self.time("an unknown button", ANN, partial(*unknown))
        await self.tap("back")
        await self.play(ANN, BEN)
        for action in ("result-details", "replay", "jump", "ready"):
            await self.tap(action)
        await self.tap("result-ready", BEN)
        await self.play(ANN, BEN)
        await self.explore()
        for action in ("rematch", "start", "start-alone"):
            await self.tap(action)
        await self.tap("join", CLEO)
        await self.tap("admit", about="0")
        for action in ("deal", "aside", "deal-seat"):
            await self.tap(action)

    async def _play_a_party_game(self) -> None:
        await self.slash("eights challenge", player=BEN, rules="mayhem", explore=False)
        await self.tap("accept", BEN)
        await self.tap("join", CLEO)
        await self.tap("start")
        await self.play(ANN, BEN, CLEO, moves=10)
        for action in ("more", "pause", "unpause"):
            await self.tap(action)
        await self.slash("eights kick", player=CLEO)
        await self.slash("eights end", BEN, explore=False)
        await self.tap("end-confirmed", BEN)
        await self.tap("end-object")
        await self.slash("eights leave", BEN, explore=False)
        await self.tap("leave-confirmed", BEN)
        await self.slash("eights end", explore=False)
        await self.tap("end-confirmed")

    async def _play_the_daily_deal(self) -> None:
        await self.slash("daily")
        await self.tap("daily-play")
        await self.play(ANN)
        await self.explore()
        for action in ("daily-past", "daily-practise"):
            await self.tap(action)

    async def _play_alone(self) -> None:
        await self.slash("eights quick", BEN)
        await self.slash("eights quick", BEN, explore=False)
        for action in ("quick-end", "again"):
            await self.tap(action, BEN)
        await self.slash("help", DEV, explore=False)
        await self.tap("solo", DEV)

    async def _play_in_a_group_dm(self) -> None:
        self.channel = self._discord.add_without_bot(ANN)
        await self.slash("eights play", computers=1, explore=False)
        await self.tap("start")
        await self.slash("eights end", explore=False)
        for action in ("end-confirmed", "preferences"):
            await self.tap(action)

    async def _hold_a_series(self) -> None:
        """The champion's role is deleted during its first night."""
        home, players = self.channel, (ANN, BEN, CLEO, DEV)
        await self.slash("tournament role", OWNER, role=CHAMPION, explore=False)
        for typed in ("", "in 3 h"):  # Discord asks for suggestions once the option is picked.
            typing = self._discord.type_in, ANN, home, "tournament create", "starts", typed
            await self.time("typing starts", ANN, partial(*typing))
        night = {"starts": "in 3 hours", "repeat": "weekly", "format": "knockout"}
        await self.slash("tournament create", name="League", length="1 hand", **night)
        await self.slash("tournament edit", starts="in 4 hours")
        await self.tap("move-one-night")
        for player in players:
            await self.tap("enter", player)
        await self.tap("begin")
        await self.tap("begin", about="1")
        deleted = {"guild_id": str(GUILD), "role_id": str(CHAMPION.id)}
        self._discord.gateway.dispatch(GUILD, "GUILD_ROLE_DELETE", deleted)
        channels = self._discord.channels.values()
        self.channel = await until(lambda: next((it for it in channels if it.parent is home), None))
        await until(lambda: any(map(is_table, self.channel.seen_by(None))))
        for player in players:
            await self.tap("hand", player)
        await self.play(*players)
        self.channel = home
        for action in ("create-champion-role", "give-champion-role"):
            await self.tap(action, OWNER)
        await self.slash("tournament history")
        for action in ("skip-night", "stop-repeating"):
            await self.slash("tournament cancel", explore=False)
            await self.tap(action)

    async def _hold_a_tournament(self) -> None:
        await self.slash("tournament role", OWNER, role=STAFF)
        await self.slash("tournament create", name="Cup", length="1 hand")
        await self.slash("tournament edit", starts="in 3 hours")
        await self.tap("set-start")
        for player in (ANN, BEN, CLEO, DEV, EVE):
            await self.tap("enter", player)
        await self.tap("withdraw", DEV)
        await self.slash("tournament remove", player=CLEO)
        await self.tap("remove-entrant")
        await self.tap("enter", DEV)
        await self.tap("begin")
        await self.slash("tournament pause")
        await self.tap("next-round")
        for command in ("standings", "pause", "resume", "cancel"):
            await self.slash(f"tournament {command}")
        await self.tap("cancel-tournament")

    async def _manage(self) -> None:
        await self.slash("eights-home")
        for action in ("home-play", "home-quick"):
            await self.tap(action, EVE)
        await self.slash("eights-moderate ban", player=CLEO)
        await self.tap("mod-ban")
        await self.slash("eights-moderate unban", player=CLEO)
        await self.slash("eights-moderate export")
        lately = f"{datetime.now(UTC) - timedelta(days=2):%F}"
        await self.slash("eights-moderate void", OWNER, player=CLEO, since=lately, explore=False)
        await self.tap("mod-void", OWNER)
        await self.slash("eights-moderate void", OWNER, explore=False)  # Ann may have lost it.
        for action in ("match-void", "mod-void-match"):
            await self.tap(action, OWNER)
        await self.slash("eights-moderate log")
        await self.slash("eights-moderate reset", player=DEV)
        await self.tap("mod-reset")
        await self.slash("eights-settings")
        await self.slash("preferences")
        await self.tap("pref-words")
        await self.slash("privacy")
        for action in ("hide", "forget", "forget-confirmed"):
            await self.tap(action)
        await self.slash("eights-settings")
        await self.tap("set-language")
