"""The register of screens at their worst, which each feature's `worst_screens.py` adds to."""

from bot.engine.play import MOST_MOVES
from bot.scoring.achievements import ACHIEVEMENTS
from bot.scoring.results import MoveMade, Mover
from bot.screens.kit.components import Attachment
from bot.screens.setup import saved_sets
from bot.tables.opening.rule_sets import RuleSet
from bot.tables.state.origin import ChosenDeal
from storage.scores import history as stored
from storage.servers import MAX_RULE_SETS
from tests.kit.extremes import CODE, DEALS, ID, NAMES, SEATS, SIXTY_PICKUPS, Crowd

CROWDS = [Crowd(name) for name in NAMES.values()]
FILE = Attachment("file.png", b"png")
BOTH = (False, True)
ALL_KEYS = [it.key for it in ACHIEVEMENTS]
MANY = 9_999_999
CHOSEN = ChosenDeal(CODE, 0, SEATS, 1, 1)
WORST = {}


def worst(screen, *, names=True):
    """Register a generator that draws `screen` at its worst, given `draw`, `w` and a crowd."""

    def register(cases):
        WORST[screen] = cases, CROWDS if names else CROWDS[-1:]
        return cases

    return register


def ten_sets(crowd):
    names = (crowd.name[: saved_sets.LONGEST_NAME - 1] + str(n) for n in range(MAX_RULE_SETS))
    return [RuleSet(SIXTY_PICKUPS, name) for name in names]


def stored_deal(crowd):
    moves = (MoveMade(DEALS, MOST_MOVES - 2, 0, "draw", Mover.CLOCK),)
    return stored.Deal(ID, DEALS, CODE, "{}", True, crowd.deal_scores(1), moves)
