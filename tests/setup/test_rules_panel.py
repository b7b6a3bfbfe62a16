"""Finding one's way round the host's panel: how far a change is, clashes, and staying put."""

import pytest

from bot.engine import edits
from bot.engine.choices import Length
from bot.engine.options import house_rules
from bot.engine.rules import OPTIONS
from bot.screens.setup.rule_choices import LISTED, written
from tests.scenes import abroad
from tests.setup.test_house_rules import chosen, fill, hosting, lobby_text, pick, taps


async def controls_by_distance(host):
    """Walk the panel from the lobby. Return how many taps operate each button and select option."""
    distances, visited = {}, set()
    frontier = [(None, 0)]
    for way, taps_so_far in frontier:
        if way:
            await host.send_id(host.last, way)
            await host.club.wait(0.2)  # Or this would be turned away as a flood.
        for control in host.last.parts(2, 3):
            action, _, *arguments = control["custom_id"].split(":")
            if action in ("house", "hr-page", "hr-card") and control["custom_id"] not in visited:
                visited.add(control["custom_id"])
                frontier.append((control["custom_id"], taps_so_far + 1))
            for option in control.get("options", ()):  # One tap opens a select, and one picks.
                distances.setdefault((action, *arguments, option["value"]), taps_so_far + 2)
            distances.setdefault((action, *arguments), taps_so_far + 1)
    return distances


async def test_any_one_change_is_at_most_six_taps_from_the_lobby_with_its_clash_settled(club):
    ann = club.member("Ann")
    await club.lobby(ann, rules="switch")
    every_option_matters = {"starter": "acts", "finish_on_wild": True, "swap": "7", "jokers": True}
    await club.set_options(ann, every_option_matters | {"pickups": {"2": 2, "JK": 4}})
    distances = await controls_by_distance(ann)

    by_card = {*edits.RANK_ROLES, "jokers", "pickups", "cancel"}
    assert {*OPTIONS} == {*LISTED, *by_card, "length"}
    changes = [(face, role) for face in edits.FACES for role in edits.roles_for(face)]
    changes += [(it, written(value)) for it in {*LISTED} - by_card for value in OPTIONS[it].choices]
    settling = 1
    assert max(distances["hr-set", *change] for change in changes) + settling <= 6
    # A form takes a tap for each field, and one to submit.
    assert max(distances["hr-ask-points", face] for face in ("A", "7", "K")) + 2 <= 6
    await ann.send_id(ann.last, f"hr-ask-length:{club.state.id}")
    assert distances["hr-ask-length",] + len(ann.result.modal["components"]) + 1 <= 6
    assert distances["length", "500 points"] <= 6


async def test_the_furthest_change_takes_five_taps_and_its_clash_is_settled_in_place(club):
    ann = club.member("Ann")
    await club.lobby(ann, rules="party")
    panel = ann.last
    await taps("House rules", "J", "Hearts", "Cancel pick-up")(ann)
    assert "works only with **pick-ups stack**" in ann.last.text
    assert house_rules(club.state.setup.rules) == {}
    await ann.tap("Apply these changes")
    assert house_rules(club.state.setup.rules) == {"pass_on_pickups": True, "cancel": ["JH"]}
    assert ann.last.id == panel.id


@pytest.mark.parametrize(
    ("choose", "reason", "offer"),
    [
        (
            pick("Drawing", "How many to draw", "Draw up to three cards"),
            "**Drawing ends your turn** works only with **draw one card**.",
            "draw up to three cards · after drawing, must play",
        ),
        (
            pick("Dealing", "Pack", "32 cards: 7 to ace"),
            "A pack of 32 cards has no twos.",
            "32 cards: 7 to ace · twos: no pick-up",
        ),
        (
            taps("8", "Skip"),
            "Eights cannot be wild and do something else too.",
            "jacks are wild · eights skip",
        ),
        (
            fill("Cards", "Add pick-ups…", ranks=["8", "10"], size=["3"]),
            "Eights cannot be wild and do something else too.",
            "jacks are wild · pick up 3 on eights · pick up 3 on tens",
        ),
    ],
)
async def test_a_clash_is_explained_with_a_change_that_would_work(club, choose, reason, offer):
    ann = await hosting(club)
    await choose(ann)
    assert f"{reason}\nThis would work: {offer}" in ann.last.text
    assert "House rules" not in lobby_text(club)
    await ann.tap("Apply these changes")
    assert f"House rules: {offer}\n" in lobby_text(club)


async def test_switching_an_option_off_takes_along_what_needs_it_and_says_so(club):
    ann = await hosting(club, "switch")
    await pick("Playing", "Several cards at once", "Play one card at a time")(ann)
    assert "Changed: play one card at a time · no runs" in ann.last.text


async def test_making_the_wild_rank_plain_says_which_is_wild_instead(club):
    ann = await hosting(club, "mau-mau")
    await taps("J", "Plain")(ann)
    assert "Changed: aces are wild" in ann.last.text


async def test_a_rank_is_given_its_own_value(club):
    ann = await hosting(club, "mau-mau")
    await taps("K", "Worth 10 points…")(ann)
    assert "0 to 100 points" in (await ann.submit({"points": "101"})).text
    await ann.tap("Worth 10 points…")
    assert "Worth 4 points…" in (await ann.submit({"points": " 4 "})).labels
    assert dict(club.state.setup.rules.values) == {"A": 11, "J": 20, "K": 4}


async def test_chat_does_not_throw_the_host_out_of_house_rules(club):
    ann, bob = await hosting(club), club.member("Bob")
    await ann.tap("Drawing")
    first = club.public()[0].id
    await club.wait(60)
    for _ in range(12):
        await bob.actor.send(club.channel, "hurry up")
    await ann.pick("When the draw pile runs out", "Never reshuffle")
    await bob.tap("Join")
    assert club.state.posting.message_id != first
    assert "**House rules** · Drawing" in ann.last.text
    assert "Never reshuffle" in chosen(ann.last)
    assert "You are the host" in (await ann.tap("Join")).text


async def test_seats_follows_who_comes_and_goes(club):
    ann, bob = club.members("Ann", "Bob")
    await club.lobby(ann)
    await ann.tap("Seats")
    await bob.tap("Join")
    await ann.pick("Pick a seat", "Bob")
    assert "Kick" in ann.last.labels
    await bob.tap("Leave")
    assert "You are alone so far" in ann.last.text
    assert "Kick" not in ann.last.labels


async def test_a_host_who_is_in_house_rules_gets_their_hand_when_the_match_starts(club):
    ann = await hosting(club)
    await ann.tap("Start")
    assert [seen.id for seen in ann.sees() if seen.private] == [ann.hand.id]


async def test_giving_a_role_to_one_rank_says_which_lost_it(club):
    ann = club.member("Ann")
    await club.lobby(ann, rules="action")
    await taps("House rules", "K", "Skip")(ann)
    assert "queens have no effect" in ann.last.text.partition("Changed:")[2].splitlines()[0]


async def test_changed_rules_are_named_in_the_menu_and_their_preset_can_be_picked_again(club):
    ann = club.member("Ann")
    await club.lobby(ann, rules="action")
    before = club.state.setup.rules
    await taps("House rules", "K", "Skip", "Back", "Done")(ann)
    assert "Action rules, changed" in chosen(ann.last)
    assert "Action rules, changed" in chosen(await ann.pick("Rules", "Action rules, changed"))
    await ann.pick("Rules", "Action rules")
    assert club.state.setup.rules == before


async def test_a_countdown_as_a_house_rule_is_one_hand_and_hides_no_other_length(club):
    ann = club.member("Ann")
    await club.lobby(ann)
    await ann.tap("House rules")
    await ann.send_id(ann.last, f"hr-set:{club.state.id}:countdown:5")
    assert "1 hand" in ann.last.text.partition("Changed:")[2].splitlines()[0]
    assert club.state.setup.rules.length == Length("hands", 1)
    await ann.tap("Reset")
    assert club.state.setup.rules.length == Length("points", 100)
    await club.lobby(ann := abroad(club, ann), rules="countdown", length="100 points")
    assert {"From level 8", "To 100 points"} <= {*chosen(ann.last)}


async def test_crates_offers_half_a_ladder_and_then_the_whole_again(club):
    ann = club.member("Ann")
    await club.lobby(ann, rules="crates")
    for hands in (8, 15):
        await ann.pick("Length", f"{hands} hands")
        assert club.state.setup.rules.length.count == hands


async def test_a_countdown_hides_the_party_games_options(club):
    ann = await hosting(club, "countdown")
    assert (await ann.tap("7", ann.last)).parts(3) == []
    await taps("Back", "Finishing")(ann)
    offered = {it["value"] for menu in ann.last.parts(3) for it in menu["options"]}
    assert ("called" in offered, "caught" in offered) == (True, False)
    assert "Last card has no effect" not in chosen(ann.last)
