"""Taps on the pages of house rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import BaseModel, Field

from bot.delivery.calls.reply import Reply
from bot.engine import edits
from bot.engine.cards import JOKER, Card, Rank, Suit
from bot.engine.choices import CARD_VALUES, RulesError
from bot.engine.edits import FACES, Choices, Face
from bot.engine.rules import OPTIONS, Page, Rules
from bot.screens.kit.actions import InPanel
from bot.screens.setup import forms, house_rules
from bot.screens.setup.house_rules import InHouseRules, Note
from bot.screens.setup.rule_choices import LISTED
from bot.tables.opening import rule_sets
from bot.tables.steps import lobby
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.kit.forms import read_form
from cogs.setup.panel import Panel, hosted, hosting
from cogs.setup.typed import length_meant

_FACES = {str(face): face for face in FACES}
_Subject = Annotated[str, Field(pattern=f"^({'|'.join([*LISTED, *FACES])})$")]
_Counted = Annotated[str, Field(pattern=f"^({'|'.join([*Rank, JOKER])})$")]

_Ranks = Annotated[str, Field(pattern=f"^(({'|'.join(Rank)}),?)+$")]
_Suits = Annotated[str, Field(pattern=f"^(({'|'.join(Suit)}),?)*$")]


class _Pickups(BaseModel):
    ranks: list[Rank]
    suits: list[Suit] = []
    size: tuple[str]


class _Length(BaseModel):
    count: str


class _Points(BaseModel):
    points: str


class HouseRules(GameCog):
    @on_tap(InPanel.HOUSE_RULES)
    async def first_page(self, reply: Reply, table_id: int) -> None:
        await self.page(reply, table_id, Page.CARDS)

    @on_tap(InHouseRules.PAGE)
    @read_only
    async def page(self, reply: Reply, table_id: int, page: Page) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await _show(panel, page)

    @on_tap(InHouseRules.CARD)
    @read_only
    async def card(self, reply: Reply, table_id: int, face: Rank | Card) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await _show(panel, face)

    @on_tap(InHouseRules.SET)
    async def choose(self, reply: Reply, table_id: int, name: _Subject, value: str) -> None:
        settle = InHouseRules.SETTLE.id(table_id, name, value)
        await self._choose(reply, table_id, _home(name), [(name, value)], settle)

    @on_tap(InHouseRules.SETTLE)
    async def settle(self, reply: Reply, table_id: int, name: _Subject, value: str) -> None:
        await self._choose(reply, table_id, _home(name), [(name, value)], None)

    @on_tap(InHouseRules.RESET)
    async def reset(self, reply: Reply, table_id: int, page: Page) -> None:
        await self._edit(reply, table_id, page, edits.reset)

    @on_tap(InHouseRules.LENGTH)
    async def length(self, reply: Reply, table_id: int, written: str) -> None:
        length = length_meant(reply.w, written)
        await self._edit(reply, table_id, Page.SCORING, lambda it: replace(it, length=length))

    @on_tap(InHouseRules.ASK_LENGTH)
    async def ask_length(self, reply: Reply, table_id: int) -> None:
        table = await hosted(self.services, reply, table_id)
        await reply.form(forms.length_form(reply.w, table_id, table.setup.rules))

    @on_tap(InHouseRules.OWN_LENGTH)
    async def own_length(self, reply: Reply, table_id: int) -> None:
        await self.length(reply, table_id, read_form(reply, _Length).count)

    @on_tap(InHouseRules.ASK_POINTS)
    async def ask_points(self, reply: Reply, table_id: int, name: _Counted) -> None:
        await hosted(self.services, reply, table_id)
        await reply.form(forms.points_form(reply.w, table_id, _FACES[name]))

    @on_tap(InHouseRules.POINTS)
    async def points(self, reply: Reply, table_id: int, name: _Counted) -> None:
        face, entered = _FACES[name], read_form(reply, _Points).points.strip()
        if not entered.isdecimal() or (points := int(entered[:9])) not in CARD_VALUES:
            raise Declined(reply.w.say("A card is worth 0 to 100 points. Enter just the number."))
        await self._edit(reply, table_id, face, lambda it: edits.with_points(it, face, points))

    @on_tap(InHouseRules.ASK_PICKUPS)
    async def ask_pickups(self, reply: Reply, table_id: int) -> None:
        table = await hosted(self.services, reply, table_id)
        await reply.form(forms.pickups_form(reply.w, table_id, table.setup.rules))

    @on_tap(InHouseRules.ADD_PICKUPS)
    async def add_pickups(self, reply: Reply, table_id: int) -> None:
        entered = read_form(reply, _Pickups)
        pickups = ",".join(entered.ranks), ",".join(entered.suits), entered.size[0]
        settle = InHouseRules.SETTLE_PICKUPS.id(table_id, *pickups)
        await self._choose(reply, table_id, Page.CARDS, _pickups(*pickups), settle)

    @on_tap(InHouseRules.SETTLE_PICKUPS)
    async def settle_pickups(
        self, reply: Reply, table_id: int, ranks: _Ranks, suits: _Suits, size: str
    ) -> None:
        await self._choose(reply, table_id, Page.CARDS, _pickups(ranks, suits, size), None)

    async def _choose(
        self, reply: Reply, table_id: int, page: Page | Face, choices: Choices, settle: str | None
    ) -> None:
        """Offer the button `settle` if the choices clash. Without one, settle the clash at once."""
        edit = partial(edits.edit, choices=choices, settle=settle is None)
        await self._edit(reply, table_id, page, edit, choices, settle)

    async def _edit(
        self,
        reply: Reply,
        table_id: int,
        page: Page | Face,
        edit: Callable[[Rules], Rules],
        choices: Choices = (),
        settle: str | None = None,
    ) -> None:
        """Explain any clash in the panel, since redrawing it also resets the select."""
        async with hosting(self.services, reply, table_id) as panel:
            before = panel.table.setup.rules
            try:
                await panel.act(lobby.set_up, lambda it: rule_sets.with_rules(it, edit(it.rules)))
                note = house_rules.changed(reply.w, before, panel.table.setup.rules)
            except RulesError as clash:
                note = house_rules.clashed(reply.w, before, clash, choices, settle)
            await _show(panel, page, note)


async def _show(panel: Panel, page: Page | Face, note: Note | None = None) -> None:
    if isinstance(page, Page):
        await panel.show(partial(house_rules.house_rules_panel, page=page, note=note))
    else:
        await panel.show(partial(house_rules.card_panel, face=page, note=note))


def _pickups(ranks: str, suits: str, size: str) -> Choices:
    """Without suits, whole ranks are meant."""
    return [(rank + suit, size) for rank in ranks.split(",") for suit in suits.split(",")]


def _home(name: str) -> Page | Face:
    """Return the page on which an option, or a face's role, is chosen."""
    return OPTIONS[name].page if name in OPTIONS else _FACES[name]
