"""The rules and the guide at their largest, for `tests/kit/test_limits.py`."""

from itertools import product

from bot.daily.screens.day import today_button
from bot.screens.help import guide, rulebook
from bot.tables.opening.rule_sets import RuleSet
from tests.kit.extremes import ALL_RULES, ID
from tests.kit.worst import FILE, ten_sets, worst


@worst(rulebook.rules_screen, names=False)
def rulebooks(draw, w, crowd):
    name = ten_sets(crowd)[0].name
    return (draw(rules, seats, name, FILE) for rules in ALL_RULES for seats in (None, 2))


@worst(guide.help_screen, names=False)
def guides(draw, w, crowd):
    name = ten_sets(crowd)[0].name
    commands = "eights rules tournament seasons achievements leaderboard stats preferences privacy"
    ids = dict.fromkeys(commands.split(), ID)
    lessons = FILE, FILE
    for rules, page in product(ALL_RULES, range(4)):
        yield draw(page, RuleSet(rules, name), "x" * 40, ids, [today_button(w)], FILE, lessons)
    for rules in ALL_RULES:
        yield draw(0, RuleSet(rules), "", dict.fromkeys(ids))
