"""Every sentence that explains rules, generated from a `Rules`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from bot.engine.cards import JOKER, Card, Rank, Suit, pack_ranks
from bot.engine.choices import AfterDraw, LastCard, Length, NextLead, Starter, WildStarter
from bot.engine.rules import MIN_SEATS, OPTIONS, PRESETS, Rules
from bot.screens.kit.components import Component, Screen, panel, text
from bot.screens.kit.words import BRAND_COLOUR, Words, capital, gettext_noop
from bot.screens.setup.rule_choices import LISTED, ROLES, WORDING, phrase

_FEW = 3  # More pick-ups than this are counted, not listed, where room is short.
_FACES: list[Rank | Card] = [*Rank, *(Card(rank + suit) for rank in Rank for suit in Suit), JOKER]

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
    special += [phrase(w, rules, name, rank) for name, rank in _action_ranks(rules).items()]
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
        elif name == "cancel" and value != preset.cancel:
            found.append(w.count("{n} card cancels", "{n} cards cancel", len(value)))
        elif name in LISTED and value != getattr(preset, name) and option.matters(rules):
            found.append(phrase(w, rules, name, value))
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
    ranks = w.say("cards of your level") if rules.countdown else w.ranks(rules.wild)
    return w.all_of([ranks, *[w.say("jokers")] * (rules.jokers and rules.is_wild(JOKER))])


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
    if not rules.wild_on_wild:
        yield w.say("A wild does not go on a wild.")
    if not rules.finish_on_wild:
        yield w.say("A wild does not go if it is your only card.")
    if rules.has_actions and not rules.finish_on_action:
        yield w.say("Your last card cannot be an action card.")
    if rules.runs:
        yield w.say(
            "You may play a run: each card has the rank of the one before, or is next to it in the "
            "same suit, with the ace beside the king and the two. Wilds go alone."
        )
    elif rules.bursts:
        yield w.say("You may add more cards of the same rank, the last on top. Wilds go alone.")
        if rules.pickup_cards:
            yield w.say("A pick-up can be played together only with other pick-ups.")
    if rules.last_card is LastCard.CALLED:
        yield w.say(
            "Tap **Last card!** before a play that leaves you one card, or draw {n}.",
            n=rules.call_penalty,
        )
    if rules.countdown:
        yield w.say(
            "Everyone starts on level {n}. Empty your hand to drop a level and take that many "
            "cards. On level 1 aces are wild, and emptying your hand wins. It is a long game.",
            n=rules.countdown,
        )


def _drawing(w: Words, rules: Rules) -> Iterator[str]:
    yield w.say(_DRAWING[rules.draws, rules.free_draw])
    if rules.after_draw is AfterDraw.TURN_ENDS:
        yield w.say("Drawing ends your turn.")
    elif rules.after_draw is AfterDraw.DRAWN_ONLY:
        yield w.say("After drawing, you may play the card you drew, or pass.")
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
        if name == "skip" and rules.answer_skips:
            line += " " + w.say("They may answer with a skip, which moves it on.")
        yield line
    yield from pickup_lines(w, rules)
    whole_ranks = {*_action_ranks(rules).values(), *dict(rules.pickups)}
    if any(card.rank in whole_ranks for card in rules.pickup_cards + rules.cancel):
        yield w.say("A card that is named here does that instead of what its rank does.")
    yield from _paying(w, rules)
    if rules.runs and rules.has_actions:
        yield w.say("Of a run, only the last card acts, with those like it just before.")
    elif rules.bursts and rules.has_actions:
        yield w.say("When several are played at once, each one counts.")


def _action_ranks(rules: Rules) -> dict[str, Rank]:
    return {name: rank for name in ROLES if name != "wild" and (rank := getattr(rules, name))}


def _paying(w: Words, rules: Rules) -> Iterator[str]:
    if JOKER in rules.pickup_cards:
        yield w.say("A joker goes on any card, and any card may follow it.")
    if rules.cancel:
        cards = capital(w.all_of(map(w.card, rules.cancel)))
        yield w.say("**{cards}:** cancel a pick-up that you owe.", cards=cards)
    if not rules.pickups:
        return
    if rules.pass_on_pickups and rules.mixed_pickups:
        yield w.say("Answer a pick-up with any other to pass the sum on. Otherwise draw it all.")
    elif rules.pass_on_pickups:
        yield w.say(
            "Answer a pick-up with another of its rank to pass the sum on. Otherwise draw it all."
        )
    if rules.play_after_paying:
        yield w.say("Whoever picks up still has their turn.")
    else:
        yield w.say("Whoever picks up loses their turn.")


def _dealing(w: Words, rules: Rules, seats: int | None) -> Iterator[str]:
    table_sizes = [seats] if seats else range(MIN_SEATS, rules.most_seats + 1)
    dealt = _by_seats(w, table_sizes, lambda n: w.cards(rules.deal_size(n)))
    packs = _by_seats(w, table_sizes, lambda n: w.count("{n} pack", "{n} packs", rules.packs(n)))
    yield w.say("Each hand: {cards}.", cards=dealt)
    yield w.say("In play: {packs}.", packs=packs)
    if rules.pack != 52:
        lowest = w.rank(pack_ranks(rules.pack)[1])
        yield w.say("A pack has {n} cards, from {lowest} to ace.", n=rules.pack, lowest=lowest)
    yield w.say("A starter is turned up. The player after the dealer leads.")
    if rules.starter is Starter.ACTS:
        wild = w.one_of(rules.wild_rank(rules.countdown or 0))
        yield w.say(_WILD_STARTERS[rules.wild_starter], wild=wild)
    elif rules.starter is Starter.PLAIN:
        yield w.say("Cards go under the stock until a plain one is turned.")
    else:
        yield w.say("The starter has no effect, and its own suit is in play.")
    if rules.jokers:
        yield w.say("Each pack has two jokers. A joker is never the starter.")
    if rules.has_actions and rules.starter is Starter.ACTS:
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
    if rules.wild_out_doubles and rules.finish_on_wild:
        yield w.say("If the winner goes out on a wild, the points are doubled.")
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
    if rules.countdown:
        yield w.say("Each card that you hold, or would take on a lower level: **1**")
        return
    whole_ranks = tuple(it for it in rules.pickups if isinstance(it[0], Rank))
    ranks_only = replace(rules, pickups=whole_ranks, cancel=())
    worth: dict[int, list[str]] = defaultdict(list)
    numbered = False
    for rank in pack_ranks(rules.pack):
        value = ranks_only.value(Card(rank + Suit.CLUBS))
        if str(value) == rank:
            numbered = True
        else:
            worth[value].append(w.ranks(rank))
    if rules.jokers:
        worth[rules.value(JOKER)].append(w.say("jokers"))
    singles = [
        it for it in rules.pickup_cards + rules.cancel if rules.value(it) != ranks_only.value(it)
    ]
    if len(singles) > _FEW:
        worth[rules.value(singles[0])].append(w.say("every other action card"))
    elif singles:
        worth[rules.value(singles[0])] += map(w.card, singles)
    for value in sorted(worth, reverse=True):
        yield f"{capital(w.all_of(worth[value]))}: **{value}**"
    if numbered:
        yield w.say("Other cards: their number")
