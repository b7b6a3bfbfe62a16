"""Private screens speak the player's language, and public ones the server's."""

import asyncio
import itertools
import shutil

import discord
import pytest
import simcord

from bot.screens.kit.languages import LANGUAGES, OWN_NAMES, language_of
from bot.screens.kit.words import Words
from cogs.kit import sync
from tests.club import Club
from tests.kit.each_language import EVERY_LANGUAGE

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
    assert not newest(uwe, "Detalles").private
    assert "Uwe gana la partida" in newest(uwe, "Revancha").text
    assert "Partidas ganadas" in (await uwe.slash("leaderboard", by="wins")).text
    own = await uwe.tap("Semana")
    assert own.private
    assert "Gewonnene Partien · Diese Woche" in own.text


async def test_a_language_that_the_bot_lacks_gets_english(club, locales):
    yui = club.member("Yui")
    locales |= {"server": "th", yui.id: "th"}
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


@pytest.fixture(scope="module")
def commands(tmp_path_factory, new_database):
    """The commands as Discord is sent them."""

    async def sent():
        file = shutil.copy(new_database, tmp_path_factory.mktemp("commands"))
        with pytest.MonkeyPatch.context() as monkeypatch:
            club = Club(f"sqlite+aiosqlite:///{file}", monkeypatch)
            await club.open()
            try:
                return await sync.payload(club.bot.tree)
            finally:
                await club.close()

    return asyncio.run(sent())


def units(words):
    return len(words.encode("utf-16-le")) // 2


def longest(entry, field):
    """Of a field's translations, Discord counts only the longest."""
    return max(
        map(units, (entry.get(field, ""), *entry.get(f"{field}_localizations", {}).values()))
    )


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
def test_commands_and_choices_are_translated_within_discords_limits(commands, language):
    w = Words(language)
    locales = [it.value for it in discord.Locale if language_of(it) == language]
    assert locales, "Discord has no such language"
    menu_entry = discord.AppCommandType.user.value  # Discord gives those no description.
    entries = [*described(it for it in commands if it["type"] != menu_entry)]
    fields = [(it, "description") for it in entries]
    fields += [(choice, "name") for it in entries for choice in it.get("choices", [])]
    for (entry, field), locale in itertools.product(fields, locales):
        said = entry.get(f"{field}_localizations", {}).get(locale, entry[field])
        assert said == w.say(entry[field])
        assert units(said) <= 100, said


def test_a_command_with_its_longest_translations_is_within_discords_total(commands):
    for command in commands:
        entries = [*described([command])]
        choices = [choice for it in entries for choice in it.get("choices", [])]
        total = sum(longest(it, "name") + longest(it, "description") for it in entries + choices)
        assert total + sum(units(str(it["value"])) for it in choices) <= 8000, command["name"]


def test_commands_have_unique_english_names_and_translated_choices(commands):
    entries = [*described(commands)]
    assert not any(entry.get("name_localizations") for entry in entries)
    for siblings in (commands, *(entry.get("options", []) for entry in entries)):
        assert len({it["name"] for it in siblings}) == len(siblings)
    choices = {it["value"]: it for entry in entries for it in entry.get("choices", [])}
    assert choices["hard"]["name_localizations"]["es-419"] == "difícil"
    assert choices["week"]["name_localizations"]["de"] == "Woche"


async def test_a_length_can_be_typed_as_the_player_reads_it(club, locales):
    uwe = club.member("Uwe")
    locales[uwe.id] = "de"
    await uwe.slash("eights play", length="\N{FULLWIDTH DIGIT FOUR} Runden")
    assert "4 hands" in newest(uwe, "Join").text


async def test_advice_names_a_button_as_the_table_shows_it(club, german_server):
    _, bob = german_server
    await bob.slash("eights pause")
    resume = next(seen for seen in reversed(club.public()) if seen.labels).labels[0]
    assert resume != "Resume"
    assert f"tap **{resume}** on it" in (await bob.tap("2C")).text


def test_every_language_is_offered_under_its_own_name():
    known = {it: Words(it).capital(Words(it).locale.display_name) for it in LANGUAGES}
    assert known == OWN_NAMES
