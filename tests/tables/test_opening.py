"""From what somebody asked for to a lobby."""

from dataclasses import replace

import pytest

from bot.computer.levels import Level
from bot.engine.choices import Length
from bot.tables.live import ledger
from bot.tables.opening import lobbies
from bot.tables.opening.lobbies import LobbyRequest
from bot.tables.refusals import Why
from bot.tables.state.origin import ChosenDeal
from bot.tables.state.seats import Presence
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import write_rules, write_setup
from storage import servers
from tests.storage.scenes import save_rule_set
from tests.tables.scenes import (
    ACTION,
    ANN,
    BIRCH,
    BO,
    CHANNEL,
    CLASSIC,
    CY,
    FAMILY,
    GUILD,
    MAPLE,
    PARTY,
    TABLE,
    lobby_of,
    match_of,
    moved,
    refused,
)  # fmt: skip

CODE = "10ABCDEFGHJKMNPQ"


async def opened(database, **request):
    return await lobbies.new_lobby(
        database, LobbyRequest(**request), ANN, GUILD, CHANNEL, "en", 1000
    )


async def win(database, table):
    """Store a table, and the play with which its first seat goes out."""
    table = replace(table, match=replace(table.match, deal=replace(table.match.deal, code=CODE)))
    await database.save(ledger.change(None, table, 1, 1000))
    await database.save(ledger.change(table, moved(table, 1010, "7C"), 2, 1010))


@pytest.mark.parametrize(
    ("written", "unit", "count"),
    [
        ("1 hand", "hands", 1),
        (" 20  HANDS ", "hands", 20),
        ("3", "hands", 3),
        ("50", "points", 50),
        ("To 1000pts", "points", 1000),
    ],
)
def test_a_length_is_read_however_it_is_typed(written, unit, count):
    assert lobbies.read_length(written) == Length(unit, count)


@pytest.mark.parametrize("written", ["", "0", "21", "49", "1001", "50 hands", "3 points", "long"])
def test_a_length_out_of_range_is_refused(written):
    with refused(Why.UNKNOWN_LENGTH):
        lobbies.read_length(written)


async def test_a_lobby_is_classic_unless_its_opener_asks_for_more(database):
    table = await opened(database)
    assert table == lobby_of(ANN, id=table.id, evening=table.id)
    length = Length("points", 500)
    other = await opened(database, rules=" Party", length=length, computers=1, level=Level.EASY)
    assert other.setup == Setup(replace(PARTY, length=length), level=Level.EASY)
    assert other.seats == (ANN, replace(MAPLE, level=Level.EASY))
    assert other.id != table.id
    assert len((await opened(database, computers=6)).seats) == 7
    with refused(Why.TOO_MANY_COMPUTERS):
        await opened(database, computers=7)


async def test_a_lobby_takes_the_servers_defaults_and_saved_rules(database):
    setup, saved = Setup(FAMILY, 20, level=Level.HARD), replace(CLASSIC, jokers=True)
    settings = servers.ServerSettings(write_setup(setup), "de")
    await database.write(servers.save_settings, GUILD, settings)
    await database.write(save_rule_set, GUILD, "Friday Night", write_rules(saved))
    table = await opened(database)
    assert (table.setup, table.language) == (setup, "de")
    assert (await opened(database, rules=" friday  NIGHT")).setup == replace(
        setup, rules=saved, rule_set="Friday Night"
    )
    with refused(Why.UNKNOWN_RULES):
        await opened(database, rules="friday")


async def test_a_set_saved_before_a_preset_took_its_name_keeps_that_name(database):
    saved = replace(CLASSIC, jokers=True)
    await database.write(save_rule_set, GUILD, "Switch", write_rules(saved))
    assert (await opened(database, rules="switch")).setup.rules == saved
    assert (await opened(database, rules="Pesten")).setup.rules.preset == "pesten"


async def test_a_deal_code_opens_one_deal_with_the_same_rules_dealer_and_seats(database):
    await win(database, match_of(ANN, BO, CY, rules=FAMILY, hands=("7C", "KD", "3H")))
    table = await opened(database, deal="10ab-cdef ghjk-mnpq")
    assert table.origin.chosen == ChosenDeal(CODE, 2, 3, sharer=0, host_seat=0, levels=(None,) * 3)
    assert table.setup.rules == replace(FAMILY, length=Length("hands", 1))
    for request, why in [
        ({"deal": CODE[::-1]}, Why.UNKNOWN_DEAL),
        ({"deal": "no code"}, Why.UNKNOWN_DEAL),
        ({"deal": CODE, "rules": "party"}, Why.RULES_FIXED),
        ({"deal": CODE, "length": Length("hands", 2)}, Why.RULES_FIXED),
        ({"deal": CODE, "computers": 3}, Why.TOO_MANY_COMPUTERS),
    ]:
        with refused(why):
            await opened(database, **request)


async def test_a_rematch_keeps_the_setup_the_computers_and_the_evenings_wins(database):
    setup, hands = Setup(ACTION, 20), ("7C", "KD", "3H")
    await win(database, match_of(BO, BIRCH, ANN, rules=ACTION, hands=hands, setup=setup, evening=6))
    table = await opened(database, rematch=TABLE)
    invited = replace(BO, presence=Presence.INVITED)
    assert (table.setup, table.seats) == (setup, (invited, BIRCH, ANN))
    assert (table.origin.evening, table.origin.tally) == (6, ((BO, 1),))
    with refused(Why.UNKNOWN_MATCH):
        await opened(database, rematch=TABLE + 1)
