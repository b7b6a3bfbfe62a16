"""A host saves the table's rules for the server, and corrects or deletes their own sets."""

from pydantic import BaseModel

from bot.community import is_server
from bot.delivery.calls.reply import Reply
from bot.engine.rules import Rules
from bot.screens.kit.escaping import escape, tidy
from bot.screens.kit.words import Words
from bot.screens.setup import forms, saved_sets
from bot.screens.setup.saved_sets import LONGEST_NAME, InSavedSets
from bot.tables.opening import rule_sets
from bot.tables.opening.rule_sets import Editor, NameTaken, RuleSet
from bot.tables.steps import lobby
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.forms import read_form
from cogs.setup.panel import Panel, hosted, hosting
from storage.servers import MAX_RULE_SETS


class _Name(BaseModel):
    name: str


def editor(reply: Reply) -> Editor:
    return Editor(reply.user_id, reply.interaction.permissions.manage_guild)


def _not_theirs(reply: Reply, rule_set: RuleSet) -> Declined:
    w, name = reply.w, escape(rule_set.name or "")
    return Declined(
        w.say(
            "Someone else saved **{name}**, and changing it needs **Manage Server**. Save your "
            "rules under another name.",
            name=name,
        )
        if is_server(reply.community)
        else w.say("Someone else saved **{name}**. Save your rules under another name.", name=name)
    )


def _no_room(w: Words) -> str:
    if not w.has_bot_user:
        return w.say(
            "There is room for only {most} rule sets here. Replace one of yours, "
            "or ask whoever saved one to delete it.",
            most=MAX_RULE_SETS,
        )
    return w.say(
        "This server has reached its limit of {most} rule sets. Replace one of yours, or ask "
        "someone with **Manage Server** to delete one in `/eights-settings`.",
        most=MAX_RULE_SETS,
    )


class SavedSets(GameCog):
    @on_tap(InSavedSets.ASK_NAME)
    async def ask_name(self, reply: Reply, table_id: int) -> None:
        await hosted(self.services, reply, table_id)
        await reply.form(forms.name_form(reply.w, table_id))

    @on_tap(InSavedSets.SAVE)
    async def save(self, reply: Reply, table_id: int) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            name = " ".join(tidy(read_form(reply, _Name).name, LONGEST_NAME + 1).split())
            if fault := saved_sets.name_fault(reply.w, name):
                raise Declined(fault)
            new = RuleSet(panel.table.setup.rules, name, reply.user_id)
            try:
                added = await rule_sets.add(self.database, reply.community, new)
            except NameTaken as taken:
                await self._confirm(panel, taken.by)
                return
            if added:
                await self._saved(panel, new)
                return
            await self._list(panel, "⚠️ " + _no_room(reply.w))

    @on_tap(InSavedSets.LIST)
    async def list_or_pick(self, reply: Reply, table_id: int, name: str | None = None) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            if name is None:
                await self._list(panel, None)
            else:
                saved = await rule_sets.load(self.database, reply.community)
                await self._confirm(panel, rule_sets.find(saved, name))

    @on_tap(InSavedSets.REPLACE)
    async def replace(self, reply: Reply, table_id: int, name: str) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            if new := await self._change(reply, name, panel.table.setup.rules):
                await self._saved(panel, new)

    @on_tap(InSavedSets.DELETE)
    async def delete(self, reply: Reply, table_id: int, name: str) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await self._change(reply, name, None)
            await self._list(panel, reply.w.say("**{name}** is deleted.", name=escape(name)))

    async def _change(self, reply: Reply, name: str, rules: Rules | None) -> RuleSet | None:
        try:
            return await rule_sets.change(
                self.database, reply.community, editor(reply), name, rules
            )
        except NameTaken as taken:
            raise _not_theirs(reply, taken.by) from None

    async def _confirm(self, panel: Panel, old: RuleSet) -> None:
        if not editor(panel.reply).may_change(old):
            raise _not_theirs(panel.reply, old)
        setup = await rule_sets.load_default(self.database, panel.reply.community)
        default = setup.rule_set == old.name
        await panel.show(lambda w, it: saved_sets.confirm_change(w, it.id, old, default=default))

    async def _saved(self, panel: Panel, new: RuleSet) -> None:
        await panel.act(lobby.set_up, new.chosen_in)
        note = panel.reply.w.say(
            "Saved as **{name}**. It is now in the list of games.", name=escape(new.name or "")
        )
        await self._list(panel, note)

    async def _list(self, panel: Panel, note: str | None) -> None:
        saved = await rule_sets.load(self.database, panel.reply.community)
        own = [*filter(editor(panel.reply).may_change, saved)]
        await panel.show(lambda w, table: saved_sets.sets_panel(w, table.id, own, note))
