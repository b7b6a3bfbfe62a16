import asyncio
import json

from bot.preferences import Preferences
from bot.scoring.boards import Board, Period
from bot.scoring.results import Occupant
from bot.tables.live.awards import Awards
from storage import blocks, people, servers
from storage.scores import boards, history
from tests.storage.exports import exported
from tests.storage.scenes import (
    ANN,
    BOB,
    GUILD,
    NOW,
    OTHER_GUILD,
    Workers,
    be_challenged_and_ask_for_dms,
    be_moderated,
    change,
    everything,
    move,
    play_the_daily_deal,
    played,
    take_off_the_boards,
    win_a_season,
    win_a_tournament,
)


async def test_an_export_holds_my_data_and_nobody_elses_nor_a_live_card(db):
    assert await db.read(people.preferences, ANN.user_id) == Preferences(True, False, False)
    await db.write(people.change_preferences, ANN.user_id, pings=False)
    await db.save(played(ANN, BOB))
    await db.write(be_moderated, ANN.user_id)
    await Awards(db, Workers()).catch_up()
    await db.save(change(1, people=frozenset([ANN.user_id]), moves=(move(7),)))
    await db.write(take_off_the_boards, ANN.user_id)
    await db.write(win_a_tournament, ANN.user_id)
    await db.write(win_a_season, ANN.user_id)
    mine = servers.RuleSet("Mine", "{}", ANN.user_id)
    await db.write(servers.change_rule_set, GUILD, "Mine", lambda it, old: (it, mine))
    await db.write(be_challenged_and_ask_for_dms, ANN.user_id)
    await db.write(play_the_daily_deal, ANN.user_id)
    await db.write(blocks.block, ANN.user_id, 0.5)

    text = json.dumps(await exported(db, ANN))
    data = json.loads(text)
    assert data["preferences"] == {
        "pings": False,
        "words_only": False,
        "hidden": False,
        "auto_draw": False,
    }
    assert data["matches"][0]["rating_change"] == 16
    assert data["deals"][0]["ended_at"] == "2026-03-18T20:00:00+00:00"
    assert [made["notation"] for made in data["moves"]] == ["play 2H"]
    assert [name for name, it in data.items() if not it] == []
    assert "Bob" not in text
    assert str(BOB.user_id) not in text


async def test_forgetting_me_leaves_no_trace_in_any_server_and_others_results_whole(db):
    game = played(ANN, BOB)
    await db.save(game)
    await db.save(played(BOB, ANN, community=OTHER_GUILD))
    await db.write(people.change_preferences, ANN.user_id, words_only=True)
    bobs = await exported(db, BOB)

    await db.write(people.forget, ANN.user_id)

    stored = str(await db.read(everything))
    assert "Ann" not in stored
    assert str(ANN.user_id) not in stored
    assert await exported(db, BOB) == bobs
    found = await db.read(history.match, GUILD, game.table_id)
    assert [score.occupant for score in found.scores] == [Occupant("", None, None), BOB]
    (line,) = (await db.read(boards.page, GUILD, Board.RATING, Period.ALL, NOW)).lines
    assert (line.name, line.rating) == ("Bob", 984)


async def test_preferences_changed_by_three_processes_at_once_all_take_effect(url, start):
    changes = [{"hidden": True}, {"pings": False}, {"words_only": True}]
    three = [await start(url, 3, [shard]) for shard in range(3)]
    await asyncio.gather(
        *(
            db.write(people.change_preferences, ANN.user_id, **changed)
            for db, changed in zip(three, changes, strict=True)
        )
    )
    assert await three[0].read(people.preferences, ANN.user_id) == Preferences(False, True, True)
