"""The coach's review of one person's finished hand."""

from bot.computer.review import Review
from bot.engine.views import SeatView
from bot.scoring.history import Deal
from bot.screens.coach.advice import advice, verdict
from bot.screens.kit.actions import LooksBack
from bot.screens.kit.components import Screen, button, panel, row, rule, text
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted
from bot.screens.play.deal_result import face_up
from bot.screens.play.narration import Names
from bot.screens.play.table_parts import suit_in_play, threat

MOST_CARDS_SHOWN = 30  # Of a larger hand, only the replay has the cards.
_OTHERS_LISTED = 3  # The next to play.


@fitted
def review_screen(w: Words, deal: Deal, review: Review) -> Screen:
    w = w.among(score.occupant for score in deal.scores)
    names = [w.name(score.occupant) for score in deal.scores].__getitem__
    parts, buttons = [], []
    for finding in review.findings:
        label = w.say("Move {made}", made=finding.index + 1)
        title = f"💡 **{label}**"
        if finding is review.best:
            title = "⭐ " + w.say("**Your best decision:** move {made}", made=finding.index + 1)
        position = _position(w, names, finding.view)
        *moves, why = advice(w, names, review, finding)
        parts += [rule(), text(title, *position, *moves, f"> {why}")]
        shown = LooksBack.REPLAY.id(deal.table_id, deal.number, finding.index + 1)
        buttons.append(button(label, shown))
    return panel(
        text(w.say("### Review of hand {number}", number=deal.number), *verdict(w, review)),
        *parts,
        row(*buttons or [button(w.say("Replay"), LooksBack.REPLAY.id(deal.table_id, deal.number))]),
        text(w.say("-# These are estimates, from only what you could see at the time.")),
        colour=BRAND_COLOUR,
    )


def _position(w: Words, names: Names, view: SeatView) -> list[str]:
    game = view.public
    facts = [w.say("{card} on top", card=w.capital(w.card(game.top)))]
    if game.suit is not game.top.suit:
        facts.append(suit_in_play(w, game))
    facts += filter(None, [threat(w, game)])
    if view.level:
        facts.append(w.say("level {n}", n=view.level))
    others = game.others(view.seat)[:_OTHERS_LISTED]
    facts.append(w.commas(f"{names(it)}\xa0({game.counts[it]})" for it in others))
    held = face_up(w, view.hand) if len(view.hand) <= MOST_CARDS_SHOWN else w.cards(len(view.hand))
    return ["-# " + " · ".join(facts), w.say("You held: {cards}", cards=held)]
