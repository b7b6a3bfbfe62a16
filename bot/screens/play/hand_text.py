"""What a hand says above its cards."""

from itertools import takewhile
from typing import assert_never

from bot.computer.reasons import Reason
from bot.engine import events
from bot.engine.cards import Cards
from bot.engine.choices import LastCard
from bot.engine.effects import Cancel
from bot.engine.legality import Fault
from bot.engine.moves import Catch, Draw, Move, Name, Pass, Play
from bot.engine.rules import Rules
from bot.screens.coach.reasons import reason_sentence
from bot.screens.kit.refusals import playable_cards
from bot.screens.kit.roles import seat_choice
from bot.screens.kit.words import Words, timestamp
from bot.screens.play import signs, teams
from bot.screens.play.narration import marked_card, marked_suit
from bot.screens.play.table_parts import after_the_threat, suit_in_play
from bot.tables.state.table import Phase
from bot.tables.views import HandView

_MOST_DRAWN_NAMED = 6
_RIVALS_LISTED = 3  # The next to play. Of the rest, only those who are close to going out.
_CLOSE_TO_OUT = 2


def lines(w: Words, view: HandView) -> list[str | None]:
    if not view.table.seats[view.own.seat].present:
        return [
            w.say("**A computer is playing for you.**"),
            w.say("If you are not back when the match ends, a loss counts but a win does not."),
        ]
    if not view.on_turn:
        return [*_waiting(w, view), _own_wild(w, view), _drawn(w, view)]
    facts = (
        None if view.table.mode.private else _facts(w, view)
    )  # The table is in the same message.
    return [_task(w, view), facts, _own_wild(w, view), _drawn(w, view), *_warnings(w, view)]


def may_call(view: HandView) -> bool:
    """Whether playing a single card now needs the last-card call."""
    own = view.own
    called = own.public.rules.last_card is LastCard.CALLED
    return called and view.on_turn and len(own.hand) == 2 and bool(own.offer.playable)


def _task(w: Words, view: HandView) -> str:
    game, offer, playable = view.own.public, view.own.offer, playable_cards(w, view.own)
    if view.automatic:
        return w.say("**Your turn:** there is no choice, so I move for you")
    if game.naming:
        return w.say("**Your turn:** choose a suit")
    if game.owed and offer.playable:
        return w.say("**Your turn:** draw {n} or play {playable}", n=game.owed, playable=playable)
    if game.owed:
        return w.say("**Your turn:** draw {n}", n=game.owed)
    if game.skip_threat and offer.playable:
        return w.say("**Your turn:** pass, or answer the skip with {playable}", playable=playable)
    if game.skip_threat:
        return w.say("**Your turn:** you are skipped, so pass")
    if offer.playable:
        return w.say("**Your turn:** play {playable}", playable=playable)
    if offer.can_draw and {Fault.LAST_CARD_WILD, Fault.LAST_CARD_ACTION} & {*offer.faults.values()}:
        return w.say("**Your turn:** you cannot finish with that card, so draw")
    if offer.can_draw:
        return w.say("**Your turn:** nothing to play, so draw")
    return w.say("**Your turn:** nothing to play, so pass")


def _facts(w: Words, view: HandView) -> str:
    own, game, seats = view.own, view.own.public, view.table.seats
    facts = [signs.on_top(w, game)]
    if not (game.naming or game.facing.threat or own.offer.playable):
        facts.append(suit_in_play(w, game))
    if game.facing.threat and game.suit:
        facts.append(after_the_threat(w, game.suit))
    counts = [f"{teams.mark(view.table, own.seat)}{_you(w, view)}\xa0({len(own.hand)})"]
    for step, seat in enumerate(game.others(own.seat), 1):
        if step <= _RIVALS_LISTED or game.counts[seat] <= _CLOSE_TO_OUT:
            counts.append(
                f"{teams.mark(view.table, seat)}{w.name(seats[seat])}\xa0({game.counts[seat]})"
            )
    return "-# " + " · ".join([*facts, w.commas(counts)])


def _own_wild(w: Words, view: HandView) -> str | None:
    """In a countdown, each player has a wild of their own."""
    own = view.own
    if not own.level:
        return None
    wilds = w.ranks(own.public.wild(own.seat))
    return w.say("Level {level}: **{wilds}** are wild for you.", level=own.level, wilds=wilds)


def _you(w: Words, view: HandView) -> str:
    """Somebody who shares a name needs to know which number is theirs."""
    seat = view.table.seats[view.own.seat]
    if seat.user_id in w.namesakes:
        return w.say("You, {name}", name=w.name(seat))
    return w.say("You")


def standstill(w: Words, view: HandView) -> str | None:
    """Say why nobody is to move."""
    if view.table.needs_resuming:
        return "⏸️ " + w.say("The match is paused.")
    if view.table.phase is Phase.BETWEEN:
        return w.say("-# The next hand starts soon, or when everyone is ready.")
    return None


def _waiting(w: Words, view: HandView) -> list[str]:
    """A hand is not redrawn for others' moves, so it says when it last saw the table.

    Discord counts that time up by itself, which keeps the line true without another call.
    """
    table, game = view.table, view.own.public
    lines = [w.say("**Your hand** · {cards}", cards=w.cards(len(view.own.hand)))]
    if why := standstill(w, view):
        lines.append(why)
    elif not table.mode.private:
        facts = [suit_in_play(w, game), w.say("{card} on top", card=w.card(game.top))]
        name = w.name(table.seats[game.turn])
        if game.owed:
            facts.append(w.say("{name} must pick up {cards}", name=name, cards=w.cards(game.owed)))
        if game.skip_threat:
            facts.append(w.say("{name} is being skipped", name=name))
        when = timestamp(int(table.clock.since))
        lines.append("-# " + w.say("As of {when}: {facts}", when=when, facts=" · ".join(facts)))
    return lines


def _drawn(w: Words, view: HandView) -> str | None:
    if not view.drawn:
        return None
    cards, history = _named(w, view.drawn), reversed(view.own.public.history)
    takes = [it for it in history if isinstance(it, events.Took) and it.seat == view.own.seat]
    if takes and isinstance(takes[0], events.ForgotCall):
        return "🙊 " + w.say("You did not call last card, so you drew {cards}.", cards=cards)
    if _just(view, events.PlaysAfterPaying):
        return w.say("You picked up {cards}, and may still play.", cards=cards)
    own_draw = takes and isinstance(takes[0], events.Drew)  # Other cards can come off turn.
    if own_draw and view.on_turn and not view.own.public.mid_turn:
        return w.say("-# Last turn you drew {cards}.", cards=cards)
    drew = sum(it.count for it in takewhile(lambda it: isinstance(it, events.Drew), takes))
    if 0 < drew < len(view.drawn):
        return w.say(
            "You picked up {owed}. You then had an ordinary turn, to play or draw, and drew "
            "{cards}.",
            owed=_named(w, view.drawn[:-drew]),
            cards=_named(w, view.drawn[-drew:]),
        )
    return w.say("You drew {cards}.", cards=cards)


def _named(w: Words, cards: Cards) -> str:
    if len(cards) > _MOST_DRAWN_NAMED:
        return w.cards(len(cards))
    return w.all_of(marked_card(w, card, "") for card in cards)


def _just(view: HandView, kind: type[events.Event]) -> bool:
    """Whether it is this seat's turn because of such an event, and it has not moved since."""
    told = (it for it in reversed(view.own.public.history) if not isinstance(it, events.TurnEnded))
    return view.on_turn and isinstance(next(told), kind)


def _warnings(w: Words, view: HandView) -> list[str | None]:
    own, rules = view.own, view.own.public.rules
    found = []
    if _just(view, events.PlaysAgain):
        found.append("🔂 " + w.say("You play again."))
    cancels = [card for card in own.offer.playable if isinstance(rules.effects[card], Cancel)]
    if cancels and own.public.owed:
        cards = w.capital(w.any_of(map(w.card, dict.fromkeys(cancels))))
        found.append("🛡️ " + w.say("{cards} cancels the pick-up.", cards=cards))
    return [*found, call_reminder(w, view) if may_call(view) else None]


def call_reminder(w: Words, view: HandView) -> str | None:
    """Warn of the price of a missing call, before a play that would leave one card."""
    rules = view.own.public.rules
    if rules.last_card is not LastCard.CALLED or view.table.seats[view.own.seat].armed:
        return None
    return w.say(
        "🔔 Tap **{call}** before you play, or you draw {cards}.",
        call=w.call(rules.preset),
        cards=w.cards(rules.call_penalty),
    )


def hint(w: Words, view: HandView, move: Move, reason: Reason) -> str:
    w = w.among(view.table.seats + view.table.door.waiting)
    names = [w.name(seat) for seat in view.table.seats]
    suggestion = _suggestion(w, view.own.public.rules, names, move)
    return f"{suggestion}\n{reason_sentence(w, names.__getitem__, reason)}"


def _suggestion(w: Words, rules: Rules, names: list[str], move: Move) -> str:
    match move:
        case Draw():
            return w.say("The hard computer would draw.")
        case Pass():
            return w.say("The hard computer would pass.")
        case Name(suit):
            return w.say("The hard computer would choose {suit}.", suit=marked_suit(w, suit))
        case Catch(seat):
            return w.say("The hard computer would catch {name}.", name=names[seat])
        case Play(cards):
            played = w.all_of(marked_card(w, card) for card in cards)
            advice = w.say("The hard computer would play {played}.", played=played)
            if move.target is not None:
                words = seat_choice(rules, cards[-1]).hint
                advice = w.say(words, played=played, name=names[move.target])
            if move.suit:
                advice = w.say(
                    "The hard computer would play {played} and choose {suit}.",
                    played=played,
                    suit=marked_suit(w, move.suit),
                )
            return (
                w.sentences(advice, w.say("It would call last card first."))
                if move.call
                else advice
            )
        case _:
            assert_never(move)
