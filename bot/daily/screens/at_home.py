"""The daily deal's part of a server's home post."""

from bot.daily.screens.day import InDaily, signed
from bot.scoring.daily import ServerDay
from bot.screens.kit.components import Component, button, text
from bot.screens.kit.words import Words


def daily_button(w: Words) -> Component:
    return button(w.say("Daily deal"), InDaily.TODAY)


def yesterday(w: Words, day: ServerDay) -> Component:
    went = w.say("**Yesterday's deal** · {won} of {played} won", won=day.won, played=day.finished)
    notes = []
    if day.best:
        who, score = day.best
        notes.append(w.say("Best: {name}, {score}", name=w.name(who), score=signed(score)))
    if day.streak > 1:
        notes.append("🔥 " + w.count("{n} day in a row here", "{n} days in a row here", day.streak))
    return text(f"📅 {went}", "-# " + " · ".join(notes) if notes else None)
