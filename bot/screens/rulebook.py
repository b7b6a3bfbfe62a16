"""Every sentence that explains rules, generated from a `Rules`."""

from bot.engine.rules import Rules
from bot.screens.components import Screen, notice
from bot.screens.words import Words


def summary(w: Words, rules: Rules) -> list[str]:
    return [w.say("Follow suit or rank. {wilds} are wild.", wilds=w.ranks(rules.wild))]


def differences(w: Words, rules: Rules) -> list[str]:
    return []


def rules_screen(w: Words, rules: Rules, seats: int | None = None) -> Screen:
    return notice(*summary(w, rules))
