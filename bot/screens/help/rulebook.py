"""Every sentence that explains rules, generated from a `Rules`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from types import UnionType

from bot.engine import crates
from bot.engine.cards import JOKER, Card, Rank, Suit, pack_ranks
from bot.engine.choices import (
    ONE_HAND,
    AfterDraw,
    LastCard,
    NextLead,
    Starter,
    WildStarter,
)
from bot.engine.edits import FACES, Face
from bot.engine.effects import Action, AnswersAnyDebt, MovesHands, Wild
from bot.engine.rules import MIN_SEATS, PARTY_ROLES, ROLE_EFFECTS, Rules
from bot.screens.help import card_roles, summary
from bot.screens.kit.components import Attachment, Screen, panel, text
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.roles import ROLES
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted

_AFTER_DRAWING = {
    (AfterDraw.MUST_PLAY, False): gettext_noop("If you draw a playable card, you must play it."),
    (AfterDraw.MAY_PLAY, False): gettext_noop(
        "If you draw a playable card, you may play it or pass."
    ),
    (AfterDraw.MUST_PLAY, True): gettext_noop("After your last draw, you must play if you can."),
    (AfterDraw.MAY_PLAY, True): gettext_noop(
        "After your last draw, you may pass even if you can play."
    ),
}
_WILD_STARTERS = {
    WildStarter.OWN_SUIT: gettext_noop("If the first card is {wild}, its own suit counts."),
    WildStarter.DEALER_NAMES: gettext_noop(
        "If the first card is {wild}, the dealer chooses the suit."
    ),
    WildStarter.BURY: gettext_noop("If the first card is {wild}, another is turned up."),
    WildStarter.ANYTHING: gettext_noop(
        "If the first card is {wild}, any card can be played on it."
    ),
}


@fitted
def rules_screen(
    w: Words,
    rules: Rules,
    seats: int | None = None,
    saved_as: str | None = None,
    roles: Attachment | None = None,
) -> Screen:
    """Tell the whole rules: for so many seats, or for any number that the preset allows."""
    changes = None if w.brief else summary.house_rules_line(w, rules, saved_as)
    dealing = [*_dealing(w, rules, seats)]
    sections = [
        (w.say("Your turn"), [*_playing(w, rules)]),
        (w.say("Drawing"), [*_drawing(w, rules)]),
        (w.say("Action cards"), [*_actions(w, rules, seats)]),
        (w.say("Dealing"), dealing),
        (w.say("Scoring"), [*_scoring(w, rules, seats)]),
        (w.say("Card values"), [*_values(w, rules)]),
    ]
    while True:
        screen = panel(
            text("### " + summary.title(w, rules.preset, saved_as)),
            card_roles.shown(w, rules, roles),
            text(changes, summary.aim(w, rules)),
            *(text(f"**{title}**", *bullets(lines)) for title, lines in sections if lines),
            colour=BRAND_COLOUR,
            attachments=[roles] if roles else [],
        )
        if screen.fits or not w.brief:
            return screen
        # The dealing gives way first, since nobody needs it to play.
        longest = dealing if dealing[1:] else max((lines for _, lines in sections), key=len)
        longest[-2:] = ["…"]


def _pickups(w: Words, rules: Rules) -> Iterator[str]:
    """Yield a line for each size of pick-up."""
    sizes = dict(rules.pickups)
    for size in sorted({*sizes.values()}):
        faces = w.all_of(summary.face_name(w, it) for it in FACES if sizes.get(it) == size)
        yield w.say("**{faces}:** the next player picks up {n}.", faces=w.capital(faces), n=size)


def bullets(lines: Iterable[str]) -> list[str]:
    return [f"- {line}" for line in lines]


def _playing(w: Words, rules: Rules) -> Iterator[str]:
    yield w.say("Play a card of the current suit, or of the top card's rank.")
    yield from special_plays(w, rules)
    yield from finishing(w, rules)


def special_plays(w: Words, rules: Rules) -> Iterator[str]:
    """Tell what there is to a turn besides following suit or rank, and action cards."""
    if rules.countdown:
        yield w.say(
            "Everyone starts on level {n}. When you play your last card, you drop one level and "
            "take as many cards as your new level. Your level is also your wild rank (aces on "
            "level 1). Finish level 1 to win.",
            n=rules.countdown,
        )
    yield w.say(
        "**{wilds} are wild:** play one on any suit, and choose the next suit.",
        wilds=w.capital(summary.wilds(w, rules)),
    )
    yield from _roles(w, rules, Wild)
    if rules.joker_names_suit:
        yield w.say("A joker can be played on any card, and you choose the next suit.")
    if rules.runs:
        yield w.say(
            "You may play a run: each card has the same rank as the one before, or is one "
            "higher or lower in the same suit. The ace is next to both the king and the two. "
            "Wilds are played alone."
        )
    elif rules.bursts:
        yield w.say("You may play several cards of the same rank at once. Wilds are played alone.")
        if rules.pickup_cards:
            yield w.say("A pick-up can be played together only with other pick-ups.")


def finishing(w: Words, rules: Rules) -> Iterator[str]:
    yield from surprises(w, rules)
    if rules.last_card_acts and rules.has_actions:
        yield w.say(
            "Your last card has its effect too. A pick-up is played out before the hand ends, "
            "and can come back to you."
        )


def surprises(w: Words, rules: Rules) -> Iterator[str]:
    """Tell what catches a newcomer out, most of it at the end of a hand."""
    if not rules.wild_on_wild:
        yield w.say("A wild cannot be played on a wild.")
    no_last_action = rules.has_actions and not rules.finish_on_action
    if no_last_action and not rules.finish_on_wild:
        yield w.say("Your last card cannot be a wild or an action card.")
    elif not rules.finish_on_wild:
        yield w.say("Your last card cannot be a wild.")
    elif no_last_action:
        yield w.say("Your last card cannot be an action card.")
    if rules.last_card is LastCard.CALLED:
        yield w.say(
            "Tap **{call}** before a play that leaves you one card. If you forget, you draw {n}.",
            call=w.call(rules.preset),
            n=rules.call_penalty,
        )
    elif rules.last_card is LastCard.CAUGHT:
        yield w.say(
            "Tap **{call}** before a play that leaves you one card. If you forget and a rival "
            "taps **Catch!** before your next turn, you draw {n}. If you did call, they draw one.",
            call=w.call(rules.preset),
            n=rules.call_penalty,
        )


def _roles(w: Words, rules: Rules, kind: type | UnionType) -> Iterator[str]:
    """Tell the party roles of one kind."""
    for name, face in summary.role_faces(rules).items():
        if name in PARTY_ROLES and issubclass(ROLE_EFFECTS[name], kind):
            yield _role(w, rules, name, face)


def _role(w: Words, rules: Rules, name: str, face: Face, seats: int | None = None) -> str:
    role, ranks = ROLES[ROLE_EFFECTS[name]], w.capital(summary.face_name(w, face))
    if name == "again" and rules.last_card_acts and rules.finish_on_action:
        return w.say("**{ranks} play again.** Finish with one, and you draw a card.", ranks=ranks)
    more = role.more(w, rules, seats) if role.more else None
    return w.sentences(w.say(role.rule, ranks=ranks), more)


def party_actions(w: Words, rules: Rules) -> Iterator[str]:
    """Tell the action cards that a caption under a picture cannot explain."""
    return _roles(w, rules, Action)


def partners(w: Words, rules: Rules, seats: int | None = None) -> Iterator[str]:
    if rules.teams and (seats is None or rules.has_teams(seats)):
        yield w.say(
            "With 4, 6 or 8 players there are **two teams**, who sit alternately. Partners add "
            "up their points."
        )


def threes(w: Words, rules: Rules) -> Iterator[str]:
    if rules.pairs_threes:
        yield w.say(
            "Each **three** that you hold pairs with your highest card other than an eight or a "
            "three, and the pair counts only {pair}. A three on its own counts **{alone}**.",
            pair=crates.PAIRED_THREE,
            alone=f"−{-crates.LONE_THREE}",
        )


def _drawing(w: Words, rules: Rules) -> Iterator[str]:
    yield w.say(summary.DRAWING[rules.draws, rules.free_draw])
    if rules.after_draw is AfterDraw.TURN_ENDS:
        yield w.say("Drawing ends your turn.")
    elif rules.after_draw is AfterDraw.DRAWN_ONLY:
        yield w.say("After drawing, you may play the card you drew, or pass.")
    else:
        yield w.say(_AFTER_DRAWING[rules.after_draw, rules.free_draw])
    yield w.say("If you can neither play nor draw, you pass.")
    if rules.reshuffle:
        yield w.say("When the draw pile runs out, the discards are shuffled into a new one.")
    else:
        yield w.say("When the draw pile runs out, play continues without drawing.")


def _actions(w: Words, rules: Rules, seats: int | None) -> Iterator[str]:
    for name, face in summary.role_faces(rules).items():
        if name not in PARTY_ROLES:
            yield _role(w, rules, name, face, seats)
    yield from party_actions(w, rules)
    yield from _pickups(w, rules)
    whole_ranks = {*summary.role_faces(rules).values(), *dict(rules.pickups)}
    if any(card.rank in whole_ranks for card in rules.pickup_cards + rules.cancel):
        yield w.say("A card with its own effect does not also have its rank's effect.")
    if any(isinstance(it, MovesHands) for it in rules.effects.values()):
        yield w.say("If a card that moves hands is your last, you win, and no hand moves.")
    if JOKER in rules.pickup_cards and not rules.joker_names_suit:
        yield w.say("A joker can be played on any card, and any card on a joker.")
    yield from answers(w, rules)
    if rules.pickups and rules.play_after_paying:
        yield w.say("After picking up, you may still play.")
    elif rules.pickups:
        yield w.say("Picking up ends your turn.")
    if rules.runs and rules.has_actions:
        yield w.say(
            "In a run, only the last card has an effect, or the last few if they are alike."
        )
    elif rules.bursts and rules.has_actions:
        yield w.say("When several are played at once, each one counts.")
    whole: list[Face] = [*Rank, JOKER]
    alone = [it for it in whole if any(map(rules.is_played_alone, _cards_of(it)))]
    if rules.bursts and alone:
        faces = w.all_of(summary.face_name(w, face) for face in alone)
        yield w.say("{ranks} are always played alone.", ranks=w.capital(faces))


def _cards_of(face: Face) -> list[Card]:
    return [Card(face + suit) for suit in Suit] if isinstance(face, Rank) else [face]


def answers(w: Words, rules: Rules) -> Iterator[str]:
    """Tell what can be played against a skip or a pick-up."""
    if rules.skip and rules.answer_skips:
        yield w.say("Answer a skip with another skip to pass it on. Otherwise you lose your turn.")
    if rules.cancel:
        cards = w.capital(w.all_of(map(w.card, rules.cancel)))
        yield w.say("**{cards}:** play one to cancel a pick-up against you.", cards=cards)
    if not rules.pickups:
        return
    if rules.pass_on_pickups and rules.mixed_pickups:
        yield w.say(
            "Answer a pick-up with any other pick-up to pass on the total. Otherwise you pick "
            "it all up."
        )
    elif rules.pass_on_pickups:
        yield w.say(
            "Answer a pick-up with another of the same rank to pass on the total. Otherwise you "
            "pick it all up."
        )
    yield from _roles(w, rules, AnswersAnyDebt)


def _dealing(w: Words, rules: Rules, seats: int | None) -> Iterator[str]:
    table_sizes = [seats] if seats else range(MIN_SEATS, rules.most_seats + 1)
    dealt = _by_seats(w, table_sizes, lambda n: w.cards(rules.deal_size(n)))
    packs = _by_seats(w, table_sizes, lambda n: w.count("{n} pack", "{n} packs", rules.packs(n)))
    if rules.deal == "ladder":
        yield w.say(
            "Each player gets 8 cards in the first hand and one fewer in each of the next, down "
            "to 1. Then it goes back up."
        )
    else:
        yield w.say("Each player gets {cards}.", cards=dealt)
    yield w.say("The game uses {packs}.", packs=packs)
    if rules.pack != 52:
        lowest = w.rank(pack_ranks(rules.pack)[1])
        yield w.say("A pack has {n} cards, from {lowest} to ace.", n=rules.pack, lowest=lowest)
    yield w.say("The first card is turned up. The player after the dealer plays first.")
    if rules.starter is Starter.ACTS:
        wild = w.any_of(map(w.one_of, rules.wild_ranks(rules.countdown or 0)))
        yield w.say(_WILD_STARTERS[rules.wild_starter], wild=wild)
    elif rules.starter is Starter.PLAIN:
        yield w.say("If the first card is a wild or an action card, another is turned up.")
    else:
        yield w.say("The first card has no effect, and its own suit counts.")
    if rules.jokers:
        yield w.say("Each pack has two jokers. A joker is never the first card.")
    if rules.has_actions and rules.starter is Starter.ACTS:
        yield w.say("If the first card is an action card, it acts as if the dealer had played it.")
        if any(isinstance(rules.effects[it], MovesHands) for it in filter(rules.can_start, Card)):
            yield w.say("The first card never moves hands.")
    if rules.length != ONE_HAND:
        if rules.next_lead is NextLead.WINNER:
            yield w.say("The winner of a hand plays first in the next.")
        else:
            yield w.say("After each hand, the next player deals.")


def _by_seats(w: Words, table_sizes: Iterable[int], amount: Callable[[int], str]) -> str:
    """Return "5 cards", or "7 cards for 2 players, 5 cards for 3–7 players"."""
    runs = [(words, [*sizes]) for words, sizes in groupby(table_sizes, amount)]
    if len(runs) == 1:
        return runs[0][0]
    return w.commas(
        w.say(
            "{amount} for {number} players",
            amount=words,
            number=f"{sizes[0]}–{sizes[-1]}" if sizes[1:] else sizes[0],
        )
        for words, sizes in runs
    )


def _scoring(w: Words, rules: Rules, seats: int | None) -> Iterator[str]:
    yield summary.how_to_score(w, rules)
    yield from partners(w, rules, seats)
    yield from threes(w, rules)
    if rules.wild_out_doubles and rules.finish_on_wild:
        yield w.say("If the winner finishes with a wild, the points are doubled.")
    yield summary.how_long(w, rules)
    if rules.length.unit == "points" and rules.teams and (seats is None or rules.has_teams(seats)):
        yield w.say("In teams, it is the partners' average that must reach it.")
    yield w.say("If play is stuck, whoever holds the fewest points wins the hand.")
    if rules.reshuffle_limit:
        yield w.say("Play counts as stuck after {n} reshuffles.", n=rules.reshuffle_limit)


def _values(w: Words, rules: Rules) -> Iterator[str]:
    if rules.countdown:
        yield w.say("Each card that you hold, or would take on a lower level: **1**")
        return
    whole_ranks = tuple(it for it in rules.pickups if isinstance(it[0], Rank))
    ranks_only = replace(rules, pickups=whole_ranks, cancel=(), joker_names_suit=False)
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
    if len(singles) > summary.FEW:
        worth[rules.value(singles[0])].append(w.say("every other action card"))
    elif singles:
        worth[rules.value(singles[0])] += map(w.card, singles)
    for value in sorted(worth, reverse=True):
        yield f"{w.capital(w.all_of(worth[value]))}: **{value}**"
    if numbered and not rules.pairs_threes:
        yield w.say("Other cards: face value")
