"""Changing rules one choice at a time, as a host does, and settling the clashes that follow."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.cards import JOKER, Card, Rank, Suit, pack_ranks
from bot.engine.choices import ONE_HAND, PICKUP_SIZES, ByFace, RulesError, Values, read_choice
from bot.engine.clashes import NeedClash, NeedJokerPickUp, NoPlainCard, PackClash, RoleClash
from bot.engine.effects import Wild
from bot.engine.options import with_options
from bot.engine.rules import OPTIONS, PARTY_ROLES, PRESETS, ROLE_EFFECTS, Rules, read_options

Face = Rank | Card
Choices = Sequence[tuple[str, str]]  # An option and its value, or a face and its role.

PLAIN, CANCEL = "plain", "cancel"
RANK_ROLES = [*ROLE_EFFECTS]
SIZES = [*map(str, PICKUP_SIZES)]
FACES: list[Face] = [*Rank, *(Card(rank + suit) for rank in Rank for suit in Suit), JOKER]

_WILD_ROLES = {name for name, effect in ROLE_EFFECTS.items() if issubclass(effect, Wild)}
_JOKER_PICKUP = "4"  # For an option that needs one.
_USUAL_WILDS = (Rank.EIGHT, Rank.JACK, Rank.ACE, *Rank)


def roles_for(face: Face) -> list[str]:
    """Return the roles that a face can have. A number is the size of a pick-up."""
    if isinstance(face, Rank):
        return [PLAIN, *RANK_ROLES, *SIZES]
    return [PLAIN, *(("wild", "swap") if face is JOKER else (CANCEL,)), *SIZES]


def offered(rules: Rules, option: str) -> list[object]:
    """Return the values of an option, without those that a countdown rules out."""
    barring = [it for it in OPTIONS[option].needs if it.option == "countdown" and rules.countdown]
    return [it for it in OPTIONS[option].choices if not any(need.when(it) for need in barring)]


def roles_offered(rules: Rules, face: Face) -> list[str]:
    unused = [*PARTY_ROLES, *["wild"] * isinstance(face, Rank)] if rules.countdown else []
    return [role for role in roles_for(face) if role not in unused]


def roles(rules: Rules) -> dict[Face, str]:
    """Return the role of each face that is not plain: ranks first, then single cards.

    A plain single card does what its rank does, and a plain joker is not in the pack.
    """
    draft = _Draft(rules)
    return {face: role for face in FACES if (role := draft.role_of(face)) != PLAIN}


def edit(rules: Rules, choices: Choices, *, settle: bool = False) -> Rules:
    """Give options their values, and faces their roles. Raises `RulesError`.

    With `settle`, whatever clashes with the choices gives way. What needs an option that is
    switched off always does.
    """
    draft = _Draft(rules)
    for name, value in choices:
        draft.choose(name, value)
    switched_off = any(draft.values.get(name) is False for name in draft.asked)
    for _ in FACES:
        try:
            return _fit_length(rules, draft.rules())
        except (NeedClash, PackClash, RoleClash) as clash:
            if not (settle or switched_off):
                raise
            draft.give_way(clash)
    return _fit_length(rules, draft.rules())


def _fit_length(before: Rules, rules: Rules) -> Rules:
    """One countdown is a whole match, so turning it on or off changes the length too."""
    if rules.countdown and not before.countdown:
        return replace(rules, length=ONE_HAND)
    if before.countdown and not rules.countdown and rules.length == ONE_HAND:
        return replace(rules, length=PRESETS[rules.preset].length)
    return rules


def with_points(rules: Rules, face: Face, points: int) -> Rules:
    """Change what one rank, or the joker, counts. The other ranks keep their values."""
    standard = replace(rules, values=Values.STANDARD)
    own = {it: points_of(rules, it) for it in (*Rank, JOKER)} | {face: points}
    differing = {it: n for it, n in own.items() if n != points_of(standard, it)}
    return with_options(rules, {"values": differing})


def points_of(rules: Rules, face: Face) -> int:
    """Return what a face counts. A rank's single cards may count more, as action cards."""
    if isinstance(face, Card):
        return rules.value(face)
    return min(rules.value(Card(face + suit)) for suit in Suit)


def reset(rules: Rules) -> Rules:
    """Go back to the preset, but keep the length."""
    return _fit_length(rules, replace(PRESETS[rules.preset], length=rules.length))


class _Draft:
    """Options that may still clash, which `Rules` cannot hold."""

    def __init__(self, rules: Rules) -> None:
        self._before = rules
        self.values: dict[str, object] = {name: getattr(rules, name) for name in OPTIONS}
        self.roles: dict[Face, str] = {face: str(size) for face, size in rules.pickups}
        self.roles |= dict.fromkeys(rules.cancel, CANCEL)
        self.asked: set[str] = set()

    def rules(self) -> Rules:
        pickups: ByFace = tuple((face, int(it)) for face, it in self.roles.items() if it in SIZES)
        cancel = tuple(face for face, it in self.roles.items() if it == CANCEL)
        return replace(self._before, **self.values | {"pickups": pickups, "cancel": cancel})  # type: ignore[arg-type]

    def role_of(self, face: Face) -> str:
        if face in self.roles:
            return self.roles[face]
        if face is JOKER and self.values["swap"] is not JOKER:
            return "wild" if self.values["jokers"] else PLAIN
        unused = "wild" if self.values["countdown"] else None
        return next((it for it in RANK_ROLES if self.values[it] is face and it != unused), PLAIN)

    def choose(self, name: str, value: str) -> None:
        if name not in OPTIONS:
            face = read_choice(name, FACES)
            self._give_role(face, read_choice(value, roles_for(face)))
        elif isinstance(chosen := read_options({name: value})[name], Rank | Card):
            self._give_role(chosen, name)
        else:
            self.values[name] = chosen
            self.asked.add(name)

    def give_way(self, clash: RulesError) -> None:
        """Change one thing that was not asked for, to resolve this clash."""
        match clash:
            case NeedClash(option=option, need=NeedJokerPickUp()):
                if option in self.asked:
                    self._give_role(JOKER, _JOKER_PICKUP)
                else:
                    self.values[option] = False
            case NeedClash(need=need) if need.option not in self.asked:
                self.values[need.option] = need.value
            case NeedClash(option="pickups"):
                del self.roles[JOKER]
            case NeedClash(option="cancel"):
                self.roles = {face: it for face, it in self.roles.items() if it != CANCEL}
            case NeedClash(option=option):
                self.values[option] = getattr(Rules, option)  # Its default.
            case PackClash() if "pack" not in self.asked:
                self.values["pack"] = 52
            case PackClash(face=face) if self.role_of(face) != "wild":
                self._clear(face)
            case RoleClash(face=rank) if self.role_of(rank) in self.asked & _WILD_ROLES:
                for suit in Suit:
                    self._clear(Card(rank + suit))
            case RoleClash(face=rank) if self.role_of(rank) in _WILD_ROLES - {"wild"}:
                self._clear(rank)
            case _:
                self._move_wild()

    def _give_role(self, face: Face, role: str) -> None:
        was_wild = self.role_of(face) == "wild"
        self._clear(face)
        self.asked.add(role)
        if face is JOKER:
            self.values["jokers"] = role != PLAIN
            if role == "swap":
                self.values[role] = face
            if role not in SIZES:
                self.values["joker_names_suit"] = False
        elif role in RANK_ROLES:
            self.values[role] = face
        elif role == PLAIN and was_wild:
            self._move_wild()
        if role in SIZES or role == CANCEL:
            self.roles[face] = role

    def _clear(self, face: Face) -> None:
        """Take a face's role away, unless it is wild: some rank always is."""
        self.roles.pop(face, None)
        self.values |= {it: None for it in RANK_ROLES if it != "wild" and self.values[it] is face}

    def _move_wild(self) -> None:
        taken = {self.values[it] for it in RANK_ROLES}
        taken |= {face.rank if isinstance(face, Card) else face for face in self.roles}
        in_pack = pack_ranks(int(str(self.values["pack"])))
        free = [rank for rank in _USUAL_WILDS if rank in in_pack and rank not in taken]
        if not free:
            raise NoPlainCard
        self.values["wild"] = free[0]
