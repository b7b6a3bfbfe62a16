"""Every sentence that explains rules, generated from a `Rules`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from bot.engine.cards import Card, Rank, Suit
from bot.engine.choices import AfterDraw, LastCard, Length, NextLead, WildStarter
from bot.engine.rules import MIN_SEATS, OPTIONS, PRESETS, Rules
from bot.screens.kit.components import Component, Screen, panel, text
from bot.screens.kit.words import BRAND_COLOUR, Words, capital, gettext_noop
from bot.screens.setup.rule_choices import LISTED, ROLES, WORDING, phrase

_FEW = 3  # More pick-ups than this are counted, not listed, where room is short.
_FACES: list[Rank | Card] = [*Rank, *(Card(rank + suit) for rank in Rank for suit in Suit)]

_DRAWING = {
    (1, False): gettext_noop("If nothing goes, draw one card."),
    (3, False): gettext_noop("If nothing goes, draw until a card does, three at most."),
    ("until", False): gettext_noop("If nothing goes, draw until a card does."),
    (1, True): gettext_noop("Draw one card a turn, even if you could play."),
    (3, True): gettext_noop("Draw up to three cards a turn, even if you could play."),
    ("until", True): gettext_noop("Draw until a card goes, and more if you like."),
}
_AFTER_DRAWING = {
    (AfterDraw.MUST_PLAY, False): gettext_noop("If a card you draw goes, you must play it."),
    (AfterDraw.MAY_PLAY, False): gettext_noop("If a card you draw goes, you may play it or pass."),
    (AfterDraw.MUST_PLAY, True): gettext_noop("After your last draw, you must play if you can."),
    (AfterDraw.MAY_PLAY, True): gettext_noop(
        "After your last draw, you may pass even if a card goes."
    ),
}
_WILD_STARTERS = {
    WildStarter.OWN_SUIT: gettext_noop("If the starter is {wild}, its own suit is in play."),
    WildStarter.DEALER_NAMES: gettext_noop("If the starter is {wild}, the dealer names the suit."),
    WildStarter.BURY: gettext_noop("If the starter is {wild}, the next card is turned instead."),
    WildStarter.ANYTHING: gettext_noop("If the starter is {wild}, any card may follow."),
}


def summary(w: Words, rules: Rules) -> list[str]:
    """Return three short lines: what goes, the drawing rule, and how the match is won."""
    special = [w.say("{ranks} are wild", ranks=_wilds(w, rules))]
    special += [phrase(w, name, rank) for name, rank in _action_ranks(rules).items()]
    if len(rules.pickups) > _FEW:
        special.append(_pickups_counted(w, rules))
    else:
        special += [_pickup_phrase(w, key, size) for key, size in rules.pickups]
    drawing = w.say(_DRAWING[rules.draws, rules.free_draw])
    if rules.after_draw is AfterDraw.TURN_ENDS:
        drawing += " " + w.say("Drawing ends your turn.")
    length = capital(w.length(rules.length))
    return [
        w.say("Follow suit or rank. {special}.", special=capital(", ".join(special))),
        drawing,
        w.say("{length}: the highest total wins.", length=length)
        if rules.winner_collects
        else w.say("{length}: the lowest total wins.", length=length),
    ]


def differences(w: Words, rules: Rules) -> list[str]:
    """Return a phrase for each way in which play differs from the preset's, length aside."""
    preset = PRESETS[rules.preset]
    found = []
    for name, option in OPTIONS.items():
        value = getattr(rules, name)
        if name == "pickups":
            found += _pickup_changes(w, rules)
        elif name in LISTED and value != getattr(preset, name) and option.matters(rules):
            found.append(phrase(w, name, value))
    return found


def house_rules_line(w: Words, rules: Rules) -> str | None:
    found = differences(w, rules)
    return "-# " + w.say("House rules: {rules}", rules=" · ".join(found)) if found else None


def warning(w: Words, rules: Rules) -> str | None:
    if not rules.heavy_pickups:
        return None
    return "⚠️ " + w.say(
        "With so many cards to pick up, it may be that nobody can go out. A hand is stopped after "
        "{n} reshuffles. Fewer or smaller pick-ups make a better game.",
        n=rules.reshuffle_limit,
    )


def rules_screen(w: Words, rules: Rules, seats: int | None = None) -> Screen:
    """Tell the whole rules: for so many seats, or for any number that the preset allows."""
    return panel(
        text(
            "### " + w.say("{preset} rules", preset=w.preset(rules.preset)),
            house_rules_line(w, rules),
            w.say("Be the first to play all your cards."),
        ),
        _section(w.say("Your turn"), _playing(w, rules)),
        _section(w.say("Drawing"), _drawing(w, rules)),
        _section(w.say("Action cards"), _actions(w, rules, seats)),
        _section(w.say("Dealing"), _dealing(w, rules, seats)),
        _section(w.say("Scoring"), _scoring(w, rules)),
        _section(w.say("Card values"), _values(w, rules)),
        colour=BRAND_COLOUR,
    )


def face(w: Words, key: Rank | Card) -> str:
    """Return "twos" or "queen of spades"."""
    return w.ranks(key) if isinstance(key, Rank) else w.card(key)


def pickups_in_order(rules: Rules) -> list[tuple[Rank | Card, int]]:
    """Return whole ranks first, then single cards, each from ace to king."""
    return sorted(rules.pickups, key=lambda pickup: _FACES.index(pickup[0]))


def pickup_lines(w: Words, rules: Rules) -> Iterator[str]:
    """Yield a line for each size of pick-up."""
    for size in sorted({size for _, size in rules.pickups}):
        faces = w.all_of(face(w, key) for key, n in pickups_in_order(rules) if n == size)
        yield w.say(
            "**{faces}:** the next player picks up {n}.",
            faces=capital(faces),
            n=size,
        )


def _section(title: str, lines: Iterable[str]) -> Component | None:
    bullets = [f"- {line}" for line in lines]
    return text(f"**{title}**", *bullets) if bullets else None


def _wilds(w: Words, rules: Rules) -> str:
    return w.all_of([w.ranks(rules.wild), *[w.say("jokers")] * rules.jokers])


def _pickup_phrase(w: Words, key: Rank | Card, size: int) -> str:
    if not size:
        return w.say("{faces}: no pick-up", faces=face(w, key))
    if isinstance(key, Rank):
        return w.say("pick up {n} on {ranks}", n=size, ranks=w.ranks(key))
    return w.say("pick up {n} on the {card}", n=size, card=w.card(key))


def _pickups_counted(w: Words, rules: Rules) -> str:
    return w.count("{n} kind of pick-up", "{n} kinds of pick-up", len(rules.pickups))


def _pickup_changes(w: Words, rules: Rules) -> list[str]:
    usual, own = dict(PRESETS[rules.preset].pickups), dict(rules.pickups)
    changed = [key for key in _FACES if usual.get(key) != own.get(key)]
    if len(changed) > _FEW:
        return [_pickups_counted(w, rules)]
    return [_pickup_phrase(w, key, own.get(key, 0)) for key in changed]


def _playing(w: Words, rules: Rules) -> Iterator[str]:
    yield w.say("Play a card of the suit in play, or of the top card's rank.")
    yield w.say(
        "**{wilds} are wild:** play one on any suit, and name the suit to follow.",
        wilds=capital(_wilds(w, rules)),
    )
    if not rules.finish_on_wild:
        yield w.say("A wild does not go if it is your only card.")
    if rules.bursts:
        yield w.say("You may add more cards of the same rank, the last on top. Wilds go alone.")
        if rules.pickup_cards:
            yield w.say("A pick-up can be played together only with other pick-ups.")
    if rules.last_card is LastCard.CALLED:
        yield w.say("Tap **Last card!** before a play that leaves you one card, or draw 2.")


def _drawing(w: Words, rules: Rules) -> Iterator[str]:
    yield w.say(_DRAWING[rules.draws, rules.free_draw])
    if rules.after_draw is AfterDraw.TURN_ENDS:
        yield w.say("Drawing ends your turn.")
    else:
        yield w.say(_AFTER_DRAWING[rules.after_draw, rules.free_draw])
    yield w.say("If you can neither play nor draw, you pass.")
    if rules.reshuffle:
        yield w.say("When the stock runs out, the discards are shuffled into a new one.")
    else:
        yield w.say("When the stock runs out, play goes on without drawing.")


def _actions(w: Words, rules: Rules, seats: int | None) -> Iterator[str]:
    for name, rank in _action_ranks(rules).items():
        line = w.say(WORDING[name].rule, ranks=capital(w.ranks(rank)))
        if name == "reverse" and seats in (None, 2):
            line += " " + (
                w.say("With two players, they skip instead.")
                if rules.reverse_skips
                else w.say("With two players, they do nothing.")
            )
        yield line
    yield from pickup_lines(w, rules)
    whole_ranks = {*_action_ranks(rules).values(), *dict(rules.pickups)}
    if any(card.rank in whole_ranks for card in rules.pickup_cards):
        yield w.say("A card that is named here does that instead of what its rank does.")
    if rules.pickups and rules.pass_on_pickups:
        yield w.say(
            "Answer a pick-up with another of its rank to pass the sum on; a wild will not do. "
            "Otherwise draw it all and lose your turn."
        )
    elif rules.pickups:
        yield w.say("Whoever picks up loses their turn.")
    if rules.bursts and _has_actions(rules):
        yield w.say("When several are played at once, each one counts.")


def _action_ranks(rules: Rules) -> dict[str, Rank]:
    return {name: rank for name in ROLES if name != "wild" and (rank := getattr(rules, name))}


def _has_actions(rules: Rules) -> bool:
    return bool(_action_ranks(rules) or rules.pickups)


def _dealing(w: Words, rules: Rules, seats: int | None) -> Iterator[str]:
    table_sizes = [seats] if seats else range(MIN_SEATS, rules.most_seats + 1)
    dealt = _by_seats(w, table_sizes, lambda n: w.cards(rules.deal_size(n)))
    packs = _by_seats(w, table_sizes, lambda n: w.count("{n} pack", "{n} packs", rules.packs(n)))
    yield w.say("Each hand: {cards}.", cards=dealt)
    yield w.say("In play: {packs}.", packs=packs)
    yield w.say("A starter is turned up. The player after the dealer leads.")
    yield w.say(_WILD_STARTERS[rules.wild_starter], wild=w.one_of(rules.wild))
    if rules.jokers:
        yield w.say("Each pack has two jokers. A joker is never the starter.")
    if _has_actions(rules):
        yield w.say("An action starter acts as if the dealer had played it.")
    if rules.length != Length("hands", 1):
        if rules.next_lead is NextLead.WINNER:
            yield w.say("The winner of a hand leads the next.")
        else:
            yield w.say("After each hand, the deal moves one seat on.")


def _by_seats(w: Words, table_sizes: Iterable[int], amount: Callable[[int], str]) -> str:
    """Return "5 cards", or "7 cards for 2 players, 5 cards for 3–7 players"."""
    runs = [(words, [*sizes]) for words, sizes in groupby(table_sizes, amount)]
    if len(runs) == 1:
        return runs[0][0]
    return ", ".join(
        w.say(
            "{amount} for {number} players",
            amount=words,
            number=f"{sizes[0]}–{sizes[-1]}" if sizes[1:] else sizes[0],
        )
        for words, sizes in runs
    )


def _scoring(w: Words, rules: Rules) -> Iterator[str]:
    if rules.winner_collects:
        yield w.say(
            "The winner of a hand scores the cards that the others hold. **Highest total wins.**"
        )
    else:
        yield w.say("When a hand ends, you score the cards you still hold. **Lowest total wins.**")
    if rules.length.unit == "points":
        yield w.say(
            "The match ends after the hand in which a total reaches {points} points.",
            points=rules.length.count,
        )
    else:
        yield w.count("The match is {n} hand.", "The match is {n} hands.", rules.length.count)
    yield w.say("If play is stuck, the fewest points held win the hand.")
    if rules.reshuffle_limit:
        yield w.say("Play counts as stuck after {n} reshuffles.", n=rules.reshuffle_limit)


def _values(w: Words, rules: Rules) -> Iterator[str]:
    ranks_only = replace(rules, pickups=tuple(it for it in rules.pickups if it[0] in [*Rank]))
    worth: dict[int, list[str]] = defaultdict(list)
    numbered = False
    for rank in Rank:
        card = Card(rank + Suit.CLUBS)
        if ranks_only.is_wild(card):
            worth[ranks_only.value(card)].append(_wilds(w, rules))
        elif str(ranks_only.value(card)) == rank:
            numbered = True
        else:
            worth[ranks_only.value(card)].append(w.ranks(rank))
    singles = [card for card in rules.pickup_cards if rules.value(card) != ranks_only.value(card)]
    if len(singles) > _FEW:
        worth[rules.value(singles[0])].append(w.say("every card that is a pick-up"))
    elif singles:
        worth[rules.value(singles[0])] += map(w.card, singles)
    for value in sorted(worth, reverse=True):
        yield f"{capital(w.all_of(worth[value]))}: **{value}**"
    if numbered:
        yield w.say("Other cards: their number")
