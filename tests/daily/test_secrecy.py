"""Nothing gives the deal away or helps until its day is over, and then anyone can play it."""

import json

from bot.daily import days
from bot.engine.shuffles import write_code
from storage import daily
from tests.daily.scenes import LOSS, WIN, begin, deal, held, play, until_midnight
from tests.scenes import file_of, newest, plain, ranking
from tests.storage.scenes import everything


async def exported(club, member):
    await member.slash("privacy")
    return json.loads(file_of(club, await member.tap("Export"))[1])


async def delete(member):
    await member.slash("privacy")
    await member.tap("Delete…")
    await member.tap("Delete forever")


async def test_a_made_up_hint_button_gives_no_hint(club, today, alice):
    hand = await begin(alice)
    stamp = hand.cards[0][1]["custom_id"].split(":")[1:5]
    for action in ("hint", "hint-confirmed"):
        told = await alice.send_id(hand, ":".join([action, *stamp]))
        assert told.text == "The daily deal has no hints."


async def test_the_record_is_sealed_until_midnight(club, today, alice):
    result = await play(alice, *WIN)
    assert "of spades" not in result.text
    table_id = (await club.bot.services.database.read(daily.attempt, alice.id, today.day)).table_id
    ways_in = [f"{it}:{table_id}:1" for it in ("replay", "record", "review")]
    ways_in += [f"step:{table_id}:1:2:2", f"daily-past:{today.day}", f"daily-practise:{today.day}"]
    for custom_id in ways_in:
        assert "stays secret" in (await alice.send_id(result, custom_id)).text
    assert "Daily deal" in (await alice.slash("history")).text
    await alice.tap("Open")
    assert "stays secret" in (await alice.pick("Replay a hand", "Hand 1")).text
    await alice.slash("eights play", deal=today.code)
    assert club.state is None
    mine = await exported(club, alice)
    assert (mine["moves"], mine["deals"][0]["code"]) == ([], None)
    assert mine["daily_attempts"][0]["score"] == 95
    shown = json.dumps([[it.text, it.buttons] for it in alice.sees()] + [mine])
    assert today.code not in shown.replace("-", "")

    await until_midnight(club, 2)
    assert write_code(today.code) in (await alice.send_id(result, ways_in[0])).text
    mine = await exported(club, alice)
    assert (len(mine["moves"]), mine["deals"][0]["code"]) == (4, today.code)
    await alice.slash("eights play", deal=today.code)
    assert club.state.origin.chosen.code == today.code


async def test_after_the_day_anyone_can_play_it_for_no_score(club, today, alice):
    await play(alice, *LOSS)
    await until_midnight(club, 2)
    await deal(club)
    bob = club.member("Bob")
    await bob.slash("daily")
    assert "Par is +17" in plain(await bob.tap("Previous deal"))
    assert "Hint" in (await bob.tap("Play this deal")).labels
    for card in WIN:
        await bob.tap(card)
    assert write_code(today.code) in bob.last.text
    assert ranking(await bob.slash("leaderboard", by="wins")) == []
    assert "Play" in (await bob.slash("daily")).labels

    await alice.slash("daily")
    assert "You lost" in (await alice.tap("Previous deal")).text
    assert "Review of hand" in (await alice.tap("Review")).text
    assert "as dealt" in (await alice.tap("Replay", newest(alice, "You lost"))).text


async def test_deleting_my_data_buys_no_second_attempt_and_leaves_nothing(club, today, alice):
    bob = club.member("Bob")
    await play(alice, *LOSS)
    await play(bob, "7H")
    for member in (alice, bob):
        await delete(member)
        told = await member.send_id(await member.slash("daily"), f"daily-play:{today.day}")
        assert ("deleted your data" in told.text, held(told)) == (True, [])
    assert ranking(await alice.slash("leaderboard", by="daily")) == []

    await until_midnight(club, days.GRACE + 2)
    stored = await club.bot.services.database.read(everything)
    assert stored["daily_deletions"] == stored["daily_attempts"] == set()
    assert str(alice.id) not in repr(stored)
    await deal(club)
    assert "Streak: 1 day" in plain(await play(alice, *LOSS))
