"""`/preferences`."""

import pytest

from storage import people


async def test_words_only_changes_a_hand_in_play_at_once_and_nobody_elses(club):
    ann, ben = club.members("Ann", "Ben")
    club.rig(["10H 4D", "9D 3S"], "3H 2D")
    await club.start(ann, ben)
    pictured, bens = ann.hand.labels, ben.hand.labels
    assert (await ann.slash("preferences")).private
    await ann.tap("Use words only")
    assert ann.hand.labels[:2] == ["4 of diamonds", "10 of hearts (playable)"]
    assert not any("emoji" in button for button in ann.hand.buttons)
    assert ben.hand.labels == bens
    await ann.tap("Use pictures")
    assert ann.hand.labels == pictured


@pytest.mark.parametrize("pings", [True, False])
async def test_a_player_out_of_touch_is_pinged_unless_they_turned_pings_off(club, pings):
    ann, ben = club.members("Ann", "Ben")
    club.rig(["10H 4D", "9D 3S"], "3H 2D")
    await club.start(ann, ben)
    await club.restart()
    if not pings:
        await ben.slash("preferences")
        await ben.tap("Turn pings off")
    await ann.tap("10H", ann.hand)
    assert any(f"<@{ben.id}>" in seen.stored.content for seen in club.public()) is pings


async def test_preferences_reach_the_next_table_and_leave_a_hidden_player_hidden(club):
    ann, database = club.member("Ann"), club.bot.services.database
    await database.write(people.change_preferences, ann.id, hidden=True)
    await ann.slash("preferences")
    await ann.tap("Turn pings off")
    await ann.tap("Use words only")
    assert await database.read(people.preferences, ann.id) == people.Preferences(False, True, True)
    await club.lobby(ann)
    (seat,) = club.state.seats
    assert (seat.pings, seat.words_only) == (False, True)
