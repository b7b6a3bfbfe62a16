"""Private screens speak the player's language, and public ones the server's."""

import discord
import pytest
import simcord

from bot.screens.kit.languages import LANGUAGES, language_of
from bot.screens.kit.words import Words
from cogs.kit import sync

HANDS = ["2C 3C 8D 5C", "2C 3C 4C 5C"]


@pytest.fixture
def locales(monkeypatch):
    """Discord's locale for each member's id, and under "server" for the server."""
    locales, plain = {}, simcord.interactions.base_payload

    def localised(backend, **details):
        record, payload = plain(backend, **details)
        payload["locale"] = locales.get(details["user_id"], "en-US")
        payload["guild_locale"] = locales.get("server", "en-US")
        return record, payload

    monkeypatch.setattr(simcord.interactions, "base_payload", localised)
    return locales


def newest(member, label):
    return [seen for seen in member.sees() if label in seen.labels][-1]


@pytest.fixture
async def german_server(club, locales):
    """Ana reads Spanish and Bob English. They have been dealt in, and Ana leads."""
    ana, bob = club.members("Ana", "Bob")
    locales |= {"server": "de", ana.id: "es-419"}
    club.rig(HANDS, "KC KD KH KS")
    await ana.slash("eights play", rules="family")
    await bob.tap("Dabei")
    await ana.tap("Empezar")
    return ana, bob


async def test_the_table_is_in_the_servers_language_and_each_hand_in_its_players(german_server):
    ana, bob = german_server
    assert "**Ana** ist dran" in newest(ana, "Mein Blatt").text
    assert "**Te toca:** juega" in ana.hand.text
    assert "**Your hand** · 4 cards" in bob.hand.text
    await ana.tap("8D")
    await ana.tap("Tréboles (3)")
    assert "**Your turn:** play" in bob.hand.text
    await bob.tap("2C")
    assert "**Te toca:** juega" in ana.hand.text  # Redrawn without her asking.


async def test_announcements_are_in_the_servers_language_whoever_moved(club, german_server):
    ana, _ = german_server
    await ana.tap("8D")
    await ana.tap("Tréboles (3)")
    (told,) = (seen.text for seen in club.public() if seen.stored.content)
    assert told.startswith("Ana wünscht sich")
    assert told.endswith("**Kreuz**.")


async def test_a_refusal_is_in_the_language_of_whoever_tapped(club, locales, german_server):
    carla = club.member("Carla")
    locales[carla.id] = "es-ES"
    assert (await carla.tap("Mein Blatt")).text.startswith("No juegas en esta mesa.")


async def test_after_a_restart_the_table_and_its_pings_keep_their_language(club, german_server):
    ana, bob = german_server
    await club.restart()
    await bob.tap("Mein Blatt")
    await club.wait(61)  # The clock moves for Ana, with no interaction to take a locale from.
    assert "also habe ich für Ana gespielt" in newest(bob, "Dabei").text
    await bob.tap("4C")
    (ping,) = (seen for seen in club.public() if seen.text.startswith(f"<@{ana.id}>"))
    assert ping.text == f"<@{ana.id}>, du bist bei Crazy Eights dran."
    assert "**Te toca:**" in (await ana.tap("Mein Blatt", ping)).text


async def test_the_servers_setting_beats_its_discord_locale(club, locales):
    uwe = club.member("Uwe", manage_guild=True)
    locales |= {"server": "de", uwe.id: "de"}
    await uwe.slash("eights-settings")
    assert "Servereinstellungen" in (await uwe.pick("Sprache", "Español")).text
    await club.restart()
    club.rig(["2C", "9H"], "KC KD")
    await uwe.slash("eights play", rules="action")
    assert "Modo Acción" in newest(uwe, "Unirme").text
    await uwe.tap("Starten")
    await uwe.tap("2C")
    assert not newest(uwe, "Repasar").private
    assert "Uwe gana la partida" in newest(uwe, "Revancha").text
    assert "Partidas ganadas" in (await uwe.slash("leaderboard", by="wins")).text
    own = await uwe.tap("Semana")
    assert own.private
    assert "Gewonnene Partien · Diese Woche" in own.text


async def test_a_language_that_the_bot_lacks_gets_english(club, locales):
    yui = club.member("Yui")
    locales |= {"server": "ja", yui.id: "ja"}
    await yui.slash("eights play")
    assert "Classic rules" in newest(yui, "Join").text
    assert "You are the host" in newest(yui, "House rules").text


async def test_a_preset_can_be_typed_as_the_player_reads_it(club, locales):
    ana = club.member("Ana")
    locales[ana.id] = "es-ES"
    assert "Modo Clásico" in (await ana.slash("rules", rules=" CLÁSICO")).text
    await ana.slash("eights play", rules="fiesta")
    assert "Party rules" in newest(ana, "Join").text


def described(entries):
    for entry in entries:
        yield entry
        yield from described(entry.get("options", []))


async def test_commands_are_described_in_every_language_under_unique_english_names(club):
    commands = await sync.payload(club.bot.tree)
    menu_entry = discord.AppCommandType.user.value  # Discord gives those no description.
    entries = [*described(it for it in commands if it["type"] != menu_entry)]
    for entry in entries:
        translations = entry.get("description_localizations", {})
        assert {*map(language_of, translations)} == {
            it for it in LANGUAGES if Words(it).say(entry["description"]) != entry["description"]
        }, entry["name"]
        assert all(len(it) <= 100 for it in translations.values())
        assert not entry.get("name_localizations")
    for siblings in (commands, *(entry.get("options", []) for entry in entries)):
        assert len({it["name"] for it in siblings}) == len(siblings)
    choices = {it["value"]: it for entry in entries for it in entry.get("choices", [])}
    assert choices["hard"]["name_localizations"]["es-419"] == "difícil"
    assert choices["week"]["name_localizations"]["de"] == "Woche"


async def test_advice_names_a_button_as_the_table_shows_it(club, german_server):
    _, bob = german_server
    await bob.slash("eights pause")
    resume = next(seen for seen in reversed(club.public()) if seen.labels).labels[0]
    assert resume != "Resume"
    assert f"tap **{resume}** on it" in (await bob.tap("2C")).text
