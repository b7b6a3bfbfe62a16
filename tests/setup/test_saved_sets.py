"""Rules that are saved for the server: their names, their owners, and the default."""

from dataclasses import replace

from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.tables.opening import rule_sets
from bot.tables.state.setup import Setup
from tests.settings.test_privacy import delete
from tests.setup.test_house_rules import chosen, hosting, lobby_text, pick, save, taps
from tests.storage.exports import exported

CLASSIC = PRESETS[Preset.CLASSIC]
JOKERS = replace(CLASSIC, jokers=True)


async def saved(club):
    sets = await rule_sets.load(club.bot.services.database, club.guild.id)
    return {it.name: it.rules for it in sets}


async def with_a_set(club, name="Ours"):
    """Ann has saved Classic with jokers, and is back on the first page of her panel."""
    ann = await hosting(club, "classic")
    await taps("Joker", "Wild", "Back")(ann)
    await save(ann, name)
    await ann.tap("Done")
    return ann


async def change_drawing(host):
    await host.tap("House rules")
    await pick("Drawing", "When the draw pile runs out", "Never reshuffle")(host)


async def test_a_saved_set_shows_under_its_name_and_classic_can_then_be_picked(club):
    ann = await with_a_set(club)
    await ann.pick("Length", "5 hands")
    assert "### Crazy Eights · Ours\n" in lobby_text(club)
    assert "Classic rules, but: jokers are wild too" in lobby_text(club)
    assert chosen(ann.last)[0] == "Ours"
    await ann.pick("Rules", "Classic rules")
    assert club.state.setup == Setup(CLASSIC)


async def test_the_table_its_rules_and_the_result_carry_the_sets_name(club):
    ann = await with_a_set(club)
    await ann.pick("Length", "1 hand")
    club.rig(["7H", "2H"], "7C 3D")
    await ann.tap("Start")
    assert "-# Ours" in club.table.text
    assert "### Ours" in (await ann.tap("Rules")).text
    await ann.tap("7H")
    assert "-# Ours" in club.public()[-1].text


async def test_once_the_rules_are_changed_neither_the_set_nor_its_preset_is_chosen(club):
    ann = await with_a_set(club)
    await change_drawing(ann)
    assert "Ours" not in lobby_text(club)
    assert chosen(await ann.tap("Done"))[:2] == ["Classic rules, changed", "To 100 points"]


async def test_saved_rules_are_offered_by_name_and_played_another_day(club):
    ann = await with_a_set(club, "  Friday   late ")
    await ann.slash("eights end")
    await club.restart()
    offered = await ann.actor.autocomplete(club.channel, "rules", "rules", "fri")
    assert [it["value"] for it in offered] == ["Friday late"]
    assert "### Friday late" in (await ann.slash("rules", rules="FRIDAY late")).text
    await club.lobby(ann, rules="friday late")
    assert club.state.setup == Setup(JOKERS, rule_set="Friday late")


async def test_a_name_must_be_visible_and_no_preset_and_stays_text(club):
    ann = await hosting(club)
    for name in (" CLASSIC ", "party rules", "Black Jack", "prsi"):
        assert "is a built-in game" in await save(ann, name)
    assert "1 to 30 characters" in await save(ann, " \u200b\u200d ")
    assert await saved(club) == {}
    told = await save(ann, "@everyone **x** [a](b)") + lobby_text(club)
    assert not any(markup in told for markup in ("@everyone", "**x**", "[a](b)"))
    assert [*await saved(club)] == ["@everyone **x** [a](b)"]


async def test_saving_over_my_own_set_asks_first(club):
    ann = await with_a_set(club, "Ours: 2")
    await change_drawing(ann)
    assert "is already saved" in await save(ann, "OURS: 2")
    await ann.tap("Keep")
    assert await saved(club) == {"Ours: 2": JOKERS}
    await save(ann, "OURS: 2")
    await ann.tap("Replace")
    assert await saved(club) == {"Ours: 2": replace(JOKERS, reshuffle=False)}


async def test_somebody_elses_set_is_changed_only_by_a_manager(club):
    ann = await with_a_set(club)
    await ann.slash("eights end")
    ben = await hosting(club)
    assert "needs **Manage Server**" in await save(ben, "ours")
    for action in ("sets-replace", "sets-delete"):
        told = await ben.send_id(ben.last, f"{action}:{club.state.id}:Ours")
        assert "needs **Manage Server**" in told.text
    await ben.tap("Done")
    assert "You have none" in (await ben.tap("Saved rule sets")).text
    assert await saved(club) == {"Ours": JOKERS}
    await ben.slash("eights end")

    manager = await hosting(club, manage_guild=True)
    assert "is already saved" in await save(manager, "ours")
    await manager.tap("Replace")
    assert await saved(club) == {"Ours": PRESETS[Preset.ACTION]}


async def test_the_default_follows_its_set_when_its_owner_corrects_it_and_deletes_it(club):
    ann, manager = await with_a_set(club), club.member("Max", manage_guild=True)
    await manager.slash("eights-settings")
    await manager.pick("Default rules", "Ours")
    await change_drawing(ann)
    await save(ann, "Ours")
    await ann.tap("Replace")
    assert "never reshuffle" in (await manager.slash("eights-settings")).text
    assert "this server's default" in (await ann.pick("Your rule sets", "Ours")).text
    await ann.tap("Delete")
    assert await saved(club) == {}
    await save(ann, "Ours")  # A new set of that name is not the default.
    assert chosen(await manager.slash("eights-settings"))[0] == "Classic rules"


async def test_who_saved_a_set_is_exported_and_deleted_and_the_set_stays(club):
    ann, database = await with_a_set(club), club.bot.services.database
    (owner,) = club.state.seats
    assert [it["name"] for it in (await exported(database, owner))["rule_sets"]] == ["Ours"]
    await delete(ann)
    (kept,) = await rule_sets.load(database, club.guild.id)
    assert (kept.name, kept.user_id) == ("Ours", None)


async def test_history_names_the_set(club):
    ann = await with_a_set(club)
    await ann.pick("Length", "1 hand")
    club.rig(["7H", "2H"], "7C 3D")
    await ann.tap("Start")
    await ann.tap("7H")
    assert "· Ours · 1 hand" in (await ann.slash("history")).text
    assert "-# Ours · 1 hand" in (await ann.tap("Open")).text
