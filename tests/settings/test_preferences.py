"""`/preferences`."""

import pytest

from bot.preferences import Preferences
from storage import people
from storage.scores import history
from tests.scenes import nonces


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
    assert await database.read(people.preferences, ann.id) == Preferences(False, True, True)
    await club.lobby(ann)
    (seat,) = club.state.seats
    assert (seat.pings, seat.words_only) == (False, True)


async def with_ben_drawn_for(club, hands, stock, **options):
    ann, ben = club.members("Ann", "Ben")
    await ben.slash("preferences")
    await ben.tap("Draw for me")
    club.rig(hands, stock)
    await club.start(ann, ben, **options)
    return ann, ben


async def test_a_turn_with_no_choice_is_taken_for_whoever_asked_and_counts_as_their_own(club):
    ann, ben = await with_ben_drawn_for(club, ["10H 4H", "9D 3S"], "3H 2D 5S", rules="action")
    await ann.tap("Last card!")
    await ann.tap("10H")
    assert "You drew" in ben.hand.text
    assert (club.state.seats[1].turns, club.state.seats[1].missed) == (1, 0)
    table_id = club.state.id
    await ann.tap("4H")
    deal = await club.bot.services.database.read(history.deal, club.guild.id, table_id, 1)
    assert [(it.seat, it.by) for it in deal.moves] == [(0, "person"), (1, "person"), (0, "person")]


async def test_no_card_is_played_for_them_and_nobody_else_is_drawn_for(club):
    ann, ben = await with_ben_drawn_for(club, ["10H 4D 4C", "9D 3S"], "3H 2D 5H 6C 7C")
    await ann.tap("10H")
    assert (len(ben.hand.cards), ben.on_turn) == (4, True)
    await ben.tap("5H")
    await club.wait(10)
    assert "nothing to play, so draw" in ann.hand.text


async def test_a_player_out_of_touch_is_pinged_only_if_the_draw_leaves_them_a_choice(club):
    ann, ben = await with_ben_drawn_for(club, ["10H 4H 6H", "9D 3S"], "3H 2D 2C 2S 5H 6C")
    await club.restart(computer_pause_seconds=1)
    await ann.tap("10H", ann.hand)
    await club.wait(2)
    assert nonces(club, f"<@{ben.id}>") == []
    await ann.tap("4H", ann.hand)
    await club.wait(2)
    assert club.public()[-1].stored.ping_user_ids == [ben.id]
