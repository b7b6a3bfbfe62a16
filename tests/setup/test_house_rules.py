"""A host sets house rules by taps."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pytest

from bot.engine.cards import Rank, Suit
from bot.engine.choices import Length
from bot.engine.options import house_rules
from bot.engine.presets import Preset
from bot.engine.rules import OPTIONS, PRESETS, Page
from bot.screens.setup.house_rules import InHouseRules
from bot.screens.setup.saved_sets import InSavedSets


def position(club):
    return club.state.match.deal.position


def held(club):
    return [len(hand) for hand in position(club).hands]


def turn(club):
    return "AB"[position(club).turn]


def totals(club):
    return club.state.match.totals


def pick(page, menu, label):
    async def choose(host):
        await host.tap(page)
        await host.pick(menu, label)

    return choose


def taps(*labels):
    async def choose(host):
        for label in labels:
            await host.tap(label, host.last)

    return choose


def more(rank, role):
    async def choose(host):
        await host.tap(rank, host.last)
        await host.pick("More effects", role)

    return choose


def fill(page, opener, **entries):
    async def choose(host):
        await host.tap(page)
        await host.tap(opener)
        await host.submit(entries)

    return choose


@dataclass
class Scene:
    """The same cards and taps, first under the preset and then with one house rule."""

    preset: str
    choose: Callable
    sentence: str
    cards: str | None  # "Ann's hand / Ben's hand / the stock"; None for a real shuffle.
    taps: str  # "A:7H" has Ann tap that card; "deal" waits for the next deal.
    look: Callable
    usually: object
    now: object


# fmt: off
SCENES = {
    "deal": Scene(
        "classic", pick("Dealing", "Cards dealt", "Deal 6 cards each"), "Each player gets 6 cards.",
        None, "", held, [7, 7], [6, 6]),
    "draws": Scene(
        "family", pick("Drawing", "How many to draw", "Draw until you can play"),
        "draw until you can.", "KS 4D / 9D 3S / 7C 2D 3D 5D 6H 9C", "A:Draw",
        held, [3, 2], [7, 2]),
    "free_draw": Scene(
        "family", pick("Drawing", "When to draw", "Draw even if you can play"),
        "even if you could play", "7H 4D / 9D 3S / 7C 2D 3D", "",
        lambda club: "Draw" in club.ann.hand.labels, False, True),
    "after_draw": Scene(
        "family", pick("Drawing", "After drawing", "Drawing ends your turn"),
        "Drawing ends your turn.", "KS 4D / 9D 3S / 7C 2C 3D", "A:Draw", turn, "A", "B"),
    "reshuffle": Scene(
        "family", pick("Drawing", "When the draw pile runs out", "Reshuffle the discards"),
        "shuffled into a new one", "7H 4H 5H / 7D 3S / 7C", "A:7H B:7D",
        lambda club: position(club).drawable, False, True),
    "wild": Scene(
        "classic", taps("J", "Wild"), "Jacks are wild",
        "JS 4D / 9D 3S / 7C 2D", "A:JS", lambda club: "Hearts (0)" in club.ann.hand.labels,
        False, True),
    "wild_starter": Scene(
        "classic",
        pick("Dealing", "If the first card turned up is wild", "First wild: play any card"),
        "any card can be played on it", "KS 4D / 9D 3S / 8C 2D", "A:KS", held, [2, 2], [1, 2]),
    "finish_on_wild": Scene(
        "classic", pick("Finishing", "Finishing with a wild", "Last card cannot be wild"),
        "last card cannot be a wild", "8S / 9D 3S / 7C 2D", "A:8S", held, [0, 2], [1, 2]),
    "skip": Scene(
        "classic", taps("7", "Skip"), "Sevens skip",
        "7H 4D / 9D 3S / 3H 2D", "A:7H", turn, "B", "A"),
    "reverse": Scene(
        "classic", taps("9", "Reverse"), "Nines reverse",
        "9H 4D / 5D 3S / 6D 4S / 3H 2D", "A:9H", lambda club: position(club).turn, 1, 2),
    "reverse_skips": Scene(
        "action", pick("Playing", "A reverse with two players", "2 players: reverse skips"),
        "they skip instead", "AH 4D 5D / 9D 3S / 3H 2D", "A:AH", turn, "B", "A"),
    "pickups": Scene(
        "classic", taps("Q", "Spades", "+5"),
        "**Queen of spades:** the next player picks up 5.",
        "QS 4D / 9D 3H / 3S 2D 3D 5D 6D 7D 9H", "A:QS", held, [1, 2], [1, 7]),
    "pass_on_pickups": Scene(
        "party", pick("Playing", "Answering a pick-up", "Pick-ups stack"),
        "pass on the total", "2H 4D 5D / 2S 3S 4S / 3H 6D 7D 9D", "A:2H B:2S",
        lambda club: (position(club).owed, held(club)), (0, [2, 5]), (4, [2, 2])),
    "bursts": Scene(
        "classic", pick("Playing", "Several cards at once", "Play several of a rank"),
        "several cards of the same rank", "7H 7S 4D / 9D 3S / 3H 2D", "A:7H A:7S A:Play",
        held, [2, 2], [1, 2]),
    "jokers": Scene(
        "classic", taps("Joker", "Wild"), "Eights and jokers are wild",
        None, "", lambda club: len(position(club).stock), 37, 39),
    "last_card": Scene(
        "classic", pick("Finishing", "Last card", "Call last card or draw 2"), "Tap **Last card!**",
        "7H 4D / 9D 3S / 3H 2D 5D 6D", "A:7H", held, [1, 2], [3, 2]),
    "values": Scene(
        "classic", pick("Scoring", "Card values", "Wilds 40, action cards 20"), "Eights: **40**",
        "7H / 8D 3S / 3H 2D", "A:7H", totals, (0, 53), (0, 43)),
    "winner_collects": Scene(
        "classic", pick("Scoring", "Who scores", "Winner collects the points"),
        "Highest total wins", "7H / 9D 3S / 3H 2D", "A:7H", totals, (0, 12), (12, 0)),
    "length": Scene(
        "classic", fill("Scoring", "Another length…", count=" 53 "),
        "reaches 53 points", "7H / 8D 3S / 3H 2D", "A:7H deal",
        lambda club: club.state is None, False, True),
    "next_lead": Scene(
        "classic", pick("Dealing", "Who plays first in the next hand", "Take turns to play first"),
        "the next player deals", "7H / 9D 3S / 3H 2D", "A:7H deal", turn, "A", "B"),
    "pack": Scene(
        "classic", pick("Dealing", "Pack", "32 cards: 7 to ace"), "32 cards, from 7 to ace",
        None, "", lambda club: len(position(club).stock), 37, 17),
    "countdown": Scene(
        "classic", pick("Dealing", "Countdown", "Count down from level 3"), "starts on level 3",
        "7H / 9D 3S / 4H 2D 5D", "A:7H", held, [0, 2], [2, 2]),
    "starter": Scene(
        "action", pick("Dealing", "The first card turned up", "First card has no effect"),
        "The first card has no effect", "7H 4D / 9D 3S / QH 2D", "", turn, "B", "A"),
    "wild_on_wild": Scene(
        "classic", pick("Playing", "A wild on a wild", "No wild on a wild"),
        "cannot be played on a wild",
        "8S / 9D 3S / 8C 2D", "A:8S", held, [0, 2], [1, 2]),
    "answer_skips": Scene(
        "party", pick("Playing", "Answering a skip", "Skips can be answered"), "Answer a skip",
        "QH 4D / QD 3S / 3H 2D", "A:QH", turn, "A", "B"),
    "again": Scene(
        "classic", taps("7", "Play again"), "Sevens play again",
        "7H 4D / 9D 3S / 3H 2D", "A:7H", turn, "B", "A"),
    "mixed_pickups": Scene(
        "last-card", pick("Playing", "Which pick-ups stack", "Stack any pick-ups"),
        "with any other", "2H 4D 6D / 5S 3S 4S / 3H 7D", "A:2H B:5S",
        lambda club: position(club).owed, 2, 7),
    "cancel": Scene(
        "action", taps("J", "Diamonds", "Cancel pick-up"), "cancel a pick-up",
        "2H 4D 6D / JD 3S 4S / 3H 7D", "A:2H B:JD", lambda club: position(club).owed, 2, 0),
    "play_after_paying": Scene(
        "party", pick("Drawing", "After picking up", "May play after picking up"),
        "you may still play", "2H 4D / 9D 3S / 3H 6D 7D", "A:2H", turn, "A", "B"),
    "runs": Scene(
        "last-card", pick("Playing", "Runs", "Play runs in a suit"), "You may play a run",
        "6H 7H 4D 9S / 9D 3S / 3H 2D", "A:6H A:7H A:Play", held, [3, 2], [2, 2]),
    "finish_on_action": Scene(
        "party", pick("Finishing", "Finishing with an action card", "No finishing with an action"),
        "cannot be an action card", "QH / 9D 3S / 3H 2D", "A:QH",
        lambda club: club.state is None, True, False),
    "call_penalty": Scene(
        "action", pick("Finishing", "Forgetting to call", "Forget to call: draw 1 card"),
        "you draw 1.",
        "7H 4D / 9D 3S / 3H 2D 5D 6D", "A:7H", held, [3, 2], [2, 2]),
    "wild_out_doubles": Scene(
        "classic", pick("Scoring", "Winning with a wild", "Win with a wild: double"), "are doubled",
        "8H / 9D 3S / 3H 2D", "A:8H", totals, (0, 12), (0, 24)),
    "swap": Scene(
        "classic", more("7", "Swap hands"), "Sevens swap",
        "7H 4D / 9D 3S 5S / 3H 2D", "A:7H", held, [1, 3], [3, 1]),
    "swap_with": Scene(
        "mayhem", pick("Playing", "Whom to swap with", "Swap with the next player"),
        "always with the next player", "7H 4D 6D / 9D / 3S 4S / 3H 2D", "A:7H",
        lambda club: sum("Swap with" in it for it in club.ann.hand.labels), 2, 0),
    "rotate": Scene(
        "classic", more("7", "Pass hands"), "Sevens pass every hand",
        "7H 4D / 9D 3S / 4S 5S 6S / 3H 2D", "A:7H", held, [1, 2, 3], [3, 1, 2]),
    "all_draw": Scene(
        "classic", more("7", "All draw"), "everyone else draws one card",
        "7H 4D / 9D 3S / 4S 5S / 3H 2D 5D", "A:7H", held, [1, 2, 2], [1, 3, 3]),
    "across": Scene(
        "classic", more("7", "Across +1"), "the player after next draws",
        "7H 4D / 9D 3S / 4S 5S / 3H 2D 5D", "A:7H", held, [1, 2, 2], [1, 2, 3]),
    "colour_wild": Scene(
        "classic", more("7", "Colour wild"), "Sevens are wild too",
        "7S / 9D 3S / 3H 2D", "A:7S", held, [1, 2], [0, 2]),
    "raises": Scene(
        "mayhem", more("9", "Raise +1"), "and add one to it",
        "2H 4D 6D / 9D 3S 4S / 3H 5D", "A:2H B:9D", lambda club: position(club).owed, 2, 3),
    "joker_names_suit": Scene(
        "pesten", pick("Playing", "The suit after a joker", "A joker chooses the suit"),
        "you choose the next suit", "JK 4D 6D / 9D 3S / 3H 2D", "A:JK",
        lambda club: "Diamonds (2)" in club.ann.hand.labels, False, True),
    "last_card_acts": Scene(
        "action", pick("Finishing", "The card that you finish with", "Last card has its effect"),
        "Your last card has its effect too", "2H / 9D 3S / 3H 4D 5D", "A:2H",
        lambda club: club.state is None, True, False),
    "teams": Scene(
        "classic", pick("Scoring", "Teams", "Two teams, with 4, 6 or 8"), "two teams",
        "7H / 9D / 3S / 4S / 3H 2D", "A:7H",
        lambda club: club.state.places(club.state.match.totals), [1, 4, 2, 3], [1, 2, 1, 2]),
}
# fmt: on


async def play(club, people, scene, option=None):
    """Play the scene in a channel of its own. Return the rules text and what was seen."""
    club.channel = club.guild.create_text_channel(option or "usual")
    *hands, stock = (scene.cards or "//").split("/")
    players = people[: len(hands)]
    for player in players:
        player.channel = club.channel
    club.ann = ann = players[0]
    if scene.cards:
        club.rig(hands, stock)
    await club.lobby(*players, rules=scene.preset)
    if option:
        await ann.tap("House rules")
        await scene.choose(ann)
        with_length = ["length"] * (option == "countdown")
        assert [*house_rules(club.state.setup.rules)] == [option, *with_length]
    told = (await players[1].tap("Rules")).text
    await ann.tap("Start", next(seen for seen in club.public() if "Start" in seen.labels))
    for tap in scene.taps.split():
        if tap == "deal":
            await club.wait(8)
            continue
        player, label = players["AB".index(tap[0])], tap[2:]
        if label != "Play" or label in player.hand.labels:
            await player.tap(label, player.hand)
    return told, scene.look(club)


@pytest.mark.parametrize("option", OPTIONS)
async def test_a_house_rule_changes_both_play_and_the_rules_text(club, option):
    people, scene = club.members("Ann", "Ben", "Cat", "Dan"), SCENES[option]
    told, seen = await play(club, people, scene)
    assert (scene.sentence in told, seen) == (False, scene.usually)
    told, seen = await play(club, people, scene, option)
    assert (scene.sentence in told, seen) == (True, scene.now)


async def hosting(club, preset="action", **permissions):
    host = club.member("Ann", **permissions)
    await club.lobby(host, rules=preset)
    await host.tap("House rules")
    return host


def lobby_text(club):
    return next(seen for seen in reversed(club.public()) if "Start" in seen.labels).text


def chosen(seen):
    return [it["label"] for menu in seen.parts(3) for it in menu["options"] if it["default"]]


async def save(host, name):
    await host.tap("Save as…")
    return (await host.submit({"name": name})).text


async def test_the_lobby_lists_house_rules_until_they_are_reset(club):
    ann = await hosting(club)
    await pick("Drawing", "When the draw pile runs out", "Never reshuffle")(ann)
    await taps("Cards", "Joker", "Wild", "Back")(ann)
    await pick("Scoring", "Length", "5 hands")(ann)
    assert "House rules: never reshuffle · jokers are wild too\n" in lobby_text(club)
    await ann.tap("Reset")
    assert "House rules" not in lobby_text(club)
    assert club.state.setup.rules == replace(PRESETS[Preset.ACTION], length=Length("hands", 5))
    assert "You are the host" in (await ann.tap("Done")).text


async def test_pick_ups_are_added_several_at_once(club):
    ann = await hosting(club)
    await fill("Cards", "Add pick-ups…", ranks=["2", "3"], size=["4"])(ann)
    await fill("Cards", "Add pick-ups…", ranks=["J"], suits=["C", "S"], size=["5"])(ann)
    assert dict(club.state.setup.rules.pickups) == {"2": 4, "3": 4, "JC": 5, "JS": 5}


async def test_the_host_and_the_lobby_are_warned_of_pick_ups_that_keep_a_hand_from_ending(club):
    ann = await hosting(club)
    await fill("Cards", "Add pick-ups…", ranks=["2", "3", "4", "5"], size=["5"])(ann)
    assert "stopped after 15 reshuffles" in ann.last.text
    assert "stopped after 15 reshuffles" in lobby_text(club)
    await ann.tap("Reset")
    assert "reshuffles" not in ann.last.text + lobby_text(club)


async def test_a_length_that_cannot_be_is_refused_with_the_limits(club):
    ann = await hosting(club)
    await ann.tap("Scoring")
    for count in ("21", "0", "49", "1001", "60 hands", "lots"):
        await ann.tap("Another length…")
        assert "1 to 20 hands" in (await ann.submit({"count": count})).text
    assert club.state.setup.rules == PRESETS[Preset.ACTION]


async def test_only_the_host_sets_house_rules_and_only_in_the_lobby(club):
    ann, ben = await hosting(club), club.member("Ben")
    await ben.tap("Join")
    table = club.state.id
    for custom_id, values in [
        (InHouseRules.SET.id(table, "jokers"), ["true"]),
        (InHouseRules.PAGE.id(table, "cards"), []),
        (InHouseRules.ASK_PICKUPS.id(table), []),
        (InSavedSets.SAVE.id(table), []),
    ]:
        assert "Only the host" in (await ben.send_id(ben.last, custom_id, values=values)).text
    made_up = await ann.send_id(ann.last, InHouseRules.SET.id(table, "deal"), values=["99"])
    assert "not one of the choices" in made_up.text
    unfilled = await ann.send_id(ann.last, InHouseRules.ADD_PICKUPS.id(table))
    assert "could not read that form" in unfilled.text
    await ann.tap("Start")
    await ann.send_id(ann.hand, InHouseRules.SET.id(table, "jokers"), values=["true"])
    assert club.state.setup.rules == PRESETS[Preset.ACTION]


async def test_every_screen_holds_the_most_pick_ups_and_ten_long_names(club):
    """simcord refuses any message that is beyond one of Discord's limits."""
    ann = await hosting(club, "classic", manage_guild=True)
    ranks = [rank.value for rank in Rank if rank is not Rank.EIGHT]
    await fill("Cards", "Add pick-ups…", ranks=ranks, size=["1"])(ann)
    for size, suit in enumerate(Suit, 2):
        await ann.tap("Add pick-ups…")
        await ann.submit({"ranks": ranks, "suits": [suit.value], "size": [str(size)]})
    assert len(club.state.setup.rules.pickups) == 60
    await pick("Playing", "Several cards at once", "Play several of a rank")(ann)
    await pick("Scoring", "Card values", "Wilds 40, action cards 20")(ann)
    for page in Page:
        shown = await ann.send_id(ann.last, InHouseRules.PAGE.id(club.state.id, page))
        assert "60 kinds of pick-up" in shown.text
    await club.wait(1)
    names = [f"{number}:" + "*🃏" * 14 for number in range(10)]
    for name in names:
        assert "Saved as" in await save(ann, name)
    assert "reached its limit" in await save(ann, "One more")
    await club.wait(1)
    assert "king of spades" in (await ann.slash("rules")).text
    await ann.tap("Done")
    await ann.pick("Rules", names[9])
    await ann.slash("eights-settings")
    cut = [f"{name[:9]}…" for name in names]  # Whole, they would not fit beside all the settings.
    assert "60 kinds of pick-up" in (await ann.pick("Default rules", cut[0])).text
    await ann.pick("Delete a rule set", cut[9])
    assert "9 of 10" in (await ann.tap("Delete")).text
