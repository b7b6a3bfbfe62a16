"""Positions written out as a hand record would have them."""

from dataclasses import replace

from bot.engine import play
from bot.engine.cards import Card
from bot.engine.moves import read_move
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.engine.views import PublicView, SeatView


def cards(text):
    return tuple(map(Card, text.split()))


def scene(preset, hands, stock, moves=(), totals=(), whole_pack=False, **options):
    """Return seat 0's view after the moves. The last seat deals."""
    rules = replace(PRESETS[Preset(preset)], **options)
    hands, stock = tuple(map(cards, hands)), cards(stock)
    if whole_pack:
        stock += tuple(card for card in rules.cards(len(hands)) if card not in sum(hands, stock))

    def reshuffle(discards, _):
        return discards

    position, history = play.start(rules, len(hands) - 1, hands, stock, reshuffle)
    for move in moves:
        position, events = play.apply(position, read_move(move), reshuffle)
        history += events
    return SeatView.at(position, PublicView.at(position, history, totals), 0)
