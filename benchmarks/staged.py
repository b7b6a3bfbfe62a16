"""What an evening cannot wait for, stored before the bot starts: rare cards, and yesterday."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from bot.daily import days
from bot.engine.cards import Card
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.engine.shuffles import deal_code
from bot.scoring.daily import DAY
from bot.screens.kit.words import Words
from bot.screens.play.hand import hand_screen, step_screen
from bot.screens.play.table import table_screen
from bot.tables.state.setup import TURN_SECONDS
from bot.tables.state.snapshots import write_rules
from bot.tables.state.table import Table
from bot.tables.steps import turns
from bot.tables.views import HandView
from storage import daily
from storage.database import Database
from tests.loopback import seeding

# Buttons that depend on the cards, and a game in which each comes up.
RARE = {
    "pass": Preset.SWAP,
    "wild": Preset.CLASSIC,
    "draw": Preset.CLASSIC,
    "name": Preset.ACTION,
    "call": Preset.ACTION,
    "play": Preset.LAST_CARD,
    "catch": Preset.MAYHEM,
    "hand-catch": Preset.MAYHEM,
}
NAMES = "Eve", "Fay"
_MOST_MATCHES = 500


def offering(action: str) -> tuple[Table, Card | None]:
    """Return a table of two whose player to move has this button, perhaps after tapping a card."""
    for number in range(_MOST_MATCHES):
        dealt = seeding.dealt(f"staged {number}", 2, rules=PRESETS[RARE[action]])
        for table in seeding.moments(dealt):
            if table.deal_number > 1:
                break
            for card, screen in _screens(table):
                if f"'{action}:" in screen:
                    return _unhurried(table), card
    raise LookupError(f"no hand has the button {action}")


def _screens(table: Table) -> Iterator[tuple[Card | None, str]]:
    w, view = Words(), HandView.of(table, table.to_move)
    both = hand_screen(w, view), table_screen(w, view.table, view.table.game)
    yield None, str([it.components for it in both])
    for card in view.own.offer.playable:
        if turns.needs_another_tap(table, table.seats[table.to_move].user_id, view.stamp, (card,)):
            yield card, str(step_screen(w, view, (card,)).components)


def _unhurried(table: Table) -> Table:
    """Its clock would make calls while something else is being timed."""
    seats = tuple(replace(it, name=NAMES[n], pings=False) for n, it in enumerate(table.seats))
    return replace(table, seats=seats, setup=replace(table.setup, turn_seconds=TURN_SECONDS[-1]))


async def reveal_yesterday(database_url: str) -> None:
    day = datetime.now(UTC).date() - DAY
    deal = daily.DailyDeal(day, deal_code("yesterday", 0), write_rules(days.rules(day)), par=10)
    database = await Database.open(database_url)
    try:
        await database.write(daily.propose, deal)
        await database.write(daily.reveal, day, wait_for_players=False)
    finally:
        await database.close()
