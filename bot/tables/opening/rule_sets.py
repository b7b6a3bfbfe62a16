"""Finding rules by name, and the sets of rules that a server has saved."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from bot.community import Community
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS, Rules
from bot.tables.refusals import Refused, Why
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import read_rules, read_setup, write_rules, write_setup
from storage import servers
from storage.database import Database
from storage.servers import ServerSettings

DEFAULT_SETUP = Setup(PRESETS[Preset.CLASSIC])

OTHER_NAMES = {
    Preset.CLASSIC: ("Crazy Eights", "Crazy 8s", "Ocho loco"),
    Preset.ACTION: ("Swedish Rummy", "Rockaway", "Last One"),
    Preset.MAU_MAU: ("Mau",),
    Preset.TSCHAU_SEPP: ("Tschau", "Ciao Sepp"),
    Preset.SWITCH: ("Black Jack", "Irish Switch"),
    Preset.HUIT_AMERICAIN: ("8 américain",),
    Preset.COUNTDOWN: ("Crazy Eights Countdown", "Crazy 8 Countdown"),
    Preset.SWAP: ("Swap Eights",),
    Preset.CRATES: ("Craits", "Creights"),
}
# Commercial games, which we only point away from. A server may give a saved set such a name.
_NEAREST = {
    Preset.MAYHEM: ("uno", "taki"),
    Preset.SWAP: ("ocho", "blazing8s", "blazingeights"),
    Preset.ACTION: ("whot",),
}


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Rules, and the name under which they are saved. A preset has none."""

    rules: Rules
    name: str | None = None
    user_id: int | None = None  # Who saved it.

    def chosen_in(self, setup: Setup) -> Setup:
        return replace(setup, rules=self.rules, rule_set=self.name)


@dataclass(frozen=True, slots=True)
class Editor:
    """Somebody who may change the sets that they saved or, as a manager, any."""

    user_id: int
    manager: bool

    def may_change(self, rule_set: RuleSet) -> bool:
        return self.manager or rule_set.user_id == self.user_id


class NameTaken(Exception):
    def __init__(self, by: RuleSet) -> None:
        self.by = by


def letters(name: str) -> str:
    """Return a name without its accents, spaces, punctuation and letter case."""
    folded = unicodedata.normalize("NFKD", name).casefold().replace("ı", "i")  # Turkish I.
    return "".join(filter(str.isalnum, folded))


def preset_named(name: str) -> Preset | None:
    known = {
        letters(it): preset for preset in Preset for it in (preset, *OTHER_NAMES.get(preset, ()))
    }
    return known.get(letters(name))


def nearest_preset(name: str) -> Preset | None:
    """Return the preset that is most like the commercial game with this name."""
    return next((preset for preset, games in _NEAREST.items() if letters(name) in games), None)


def find(saved: Sequence[RuleSet], name: str) -> RuleSet:
    """Return the saved set of this name, in any letter case."""
    for rule_set in saved:
        if servers.folded(rule_set.name or "") == servers.folded(name):
            return rule_set
    raise Refused(Why.UNKNOWN_RULES)


def named(saved: Sequence[RuleSet], name: str) -> RuleSet:
    """Return a saved set or a preset. The set may have had the name before a preset did."""
    try:
        return find(saved, name)
    except Refused:
        if preset := preset_named(name) or nearest_preset(name):
            return RuleSet(PRESETS[preset])
        raise


def same_game(rules: Rules, other: Rules) -> bool:
    names = (field.name for field in fields(Rules) if field.name != "length")
    return all(getattr(rules, name) == getattr(other, name) for name in names)


def with_rules(setup: Setup, rules: Rules) -> Setup:
    """Change the rules. They keep their set's name if only the length is new."""
    name = setup.rule_set if same_game(rules, setup.rules) else None
    return replace(setup, rules=rules, rule_set=name)


def default_setup(settings: ServerSettings) -> Setup:
    return read_setup(settings.setup) if settings.setup else DEFAULT_SETUP


async def load(database: Database, community: Community) -> list[RuleSet]:
    return [*map(_read, await database.read(servers.rule_sets, community))]


async def load_default(database: Database, community: Community) -> Setup:
    return default_setup(await database.read(servers.settings, community))


async def add(database: Database, community: Community, new: RuleSet) -> bool:
    """Save a set, and return False if there is no room. Raises `NameTaken`."""

    def edit(settings: ServerSettings, old: servers.RuleSet | None) -> servers.Edited:
        if old:
            raise NameTaken(_read(old))
        return settings, _stored(new)

    return await database.write(servers.change_rule_set, community, new.name or "", edit)


async def change(
    database: Database, community: Community, editor: Editor, name: str, rules: Rules | None
) -> RuleSet | None:
    """Replace a set's rules or, given none, delete it. The server's default follows its set.

    Raises `NameTaken` if the set is not the editor's to change.
    """
    new = RuleSet(rules, name, editor.user_id) if rules else None

    def edit(settings: ServerSettings, stored: servers.RuleSet | None) -> servers.Edited:
        if stored is None and rules is None:
            return settings, None  # A second tap on `Delete`.
        if stored is None:
            raise Refused(Why.UNKNOWN_RULES)
        if not editor.may_change(old := _read(stored)):
            raise NameTaken(old)
        if (default := default_setup(settings)).rule_set == old.name:
            default = (new or RuleSet(DEFAULT_SETUP.rules)).chosen_in(default)
            settings = replace(settings, setup=write_setup(default))
        return settings, _stored(new) if new else None

    await database.write(servers.change_rule_set, community, name, edit)
    return new


def _read(stored: servers.RuleSet) -> RuleSet:
    return RuleSet(read_rules(stored.rules), stored.name, stored.user_id)


def _stored(rule_set: RuleSet) -> servers.RuleSet:
    return servers.RuleSet(rule_set.name or "", write_rules(rule_set.rules), rule_set.user_id)
