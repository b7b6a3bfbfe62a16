"""Settings as hosts really write them, and what they are told when one is wrong."""

import logging
import re
from pathlib import Path

import pytest

from bot.cli.environment import load_settings
from bot.cli.failures import Failure
from bot.cli.logs import start_logging
from bot.settings import Settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
CLEAN = "DISCORD_TOKEN=abc.def\nSHARD_COUNT=4\nSHARD_IDS=0,1\nLOG_LEVEL=DEBUG\n"


def loaded(contents):
    Path(".env").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return load_settings()


@pytest.mark.parametrize(
    "written",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.lower(),
        CLEAN.replace("=", " = ").replace("\n", "  \n\n  "),
        re.sub("=(.*)", r'="\1"', CLEAN),
        re.sub("(.*)=(.*)", r"export \1='\2' # mine", CLEAN),
        CLEAN.replace("\n", "  # mine\n") + "DATABASE_URL= # the default",
        CLEAN.replace("0,1", "[1, 0]"),
        CLEAN.replace("0,1", "0 1,"),
        CLEAN.replace("abc", "Bot abc"),
        CLEAN + "DISCORD_TOKEN=\nMETRICS_PORT=\nDATABASE_URL=''\nEDITOR=vi",
    ],
)
def test_an_untidy_env_file_means_the_same_as_a_clean_one(written):
    meant = Settings(discord_token="abc.def", shard_count=4, shard_ids=[0, 1], log_level="DEBUG")
    assert loaded(written) == meant


def test_the_environment_outranks_the_file_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("SHARD_IDS", "3")
    monkeypatch.setenv("LOG_LEVEL", "")
    settings = loaded(CLEAN)
    assert (settings.shard_ids, settings.log_level) == ([3], "DEBUG")


@pytest.mark.parametrize("kept", ['"{}"', "'{}'", ' "{}" # mine\r'])
def test_quotes_that_docker_keeps_are_no_part_of_any_setting(monkeypatch, kept):
    example = dict(re.findall(r"^#? ?([A-Z_]+)=(.*)", EXAMPLE.read_text(), re.MULTILINE))
    example |= {"DISCORD_TOKEN": "abc.def", "DATABASE_URL": "sqlite:///eights.db"}
    meant = Settings(**{name.lower(): value for name, value in example.items()})
    for name, value in example.items():
        monkeypatch.setenv(name, kept.format(value))
    assert load_settings() == Settings() == meant
    assert meant.database_url == "sqlite:///eights.db"


@pytest.mark.parametrize("name", [name.upper() for name in Settings.model_fields])
def test_a_comment_that_docker_keeps_in_a_value_is_refused_by_name(monkeypatch, name):
    for value in ("sqlite:///hunter2.db  # the default", "1\t#hunter2", " # hunter2"):
        monkeypatch.setenv(name, value)
        told = f"{name}: it holds a # comment.*Correct that in the environment"
        with pytest.raises(Failure, match=told) as failure:
            load_settings()
        assert (failure.value.status, "hunter2" in str(failure.value)) == (2, False)


@pytest.mark.parametrize("url", ["sqlite:///club #2/eights.db", "postgres://a:${b}#c@host/db"])
def test_a_quoted_value_is_taken_as_written(monkeypatch, url):
    assert loaded(f'DATABASE_URL="{url}" # mine').database_url == url
    monkeypatch.setenv("DATABASE_URL", f'"{url}" # mine')
    assert loaded("").database_url == url


def test_empty_quotes_in_the_environment_hide_nothing(monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", '""')
    monkeypatch.setenv("METRICS_PORT", '""')
    settings = loaded(CLEAN)
    assert (settings.log_level, settings.metrics_port) == ("DEBUG", None)


def test_a_bad_setting_is_traced_to_where_it_was_set(monkeypatch, tmp_path):
    with pytest.raises(Failure, match=re.escape(f"in {tmp_path / '.env'}.")):
        loaded("LOG_LEVEL=loud")
    monkeypatch.setenv("LOG_LEVEL", "loud")
    with pytest.raises(Failure, match="Correct that in the environment"):
        loaded(CLEAN)


@pytest.mark.parametrize(
    ("file", "written", "exported", "told"),
    [
        ("notes", "", {}, "is not in the environment, and {folder}/.env does not exist"),
        ("notes", "", {"discord_token": '""'}, "is empty in the environment"),
        ("notes", "", {"bot_token": "hunter2"}, "BOT_TOKEN is set, but"),
        (".env/pyvenv.cfg", "", {}, ".env is a folder"),
        (".env", "LOG_LEVEL=INFO", {}, ".env has no line for it"),
        (".env", EXAMPLE.read_text(), {}, ".env has nothing after DISCORD_TOKEN="),
        (".env", "# DISCORD_TOKEN=hunter2", {}, ".env has a # before it"),
        (".env", "token=hunter2", {}, " TOKEN is set, but"),
        (".env.txt", "\ufeffDISCORD_TOKEN=hunter2", {}, ".env.txt has one, but"),
        (".env.example", "DISCORD_TOKEN='hunter2'", {}, ".env.example has one, but"),
    ],
)
def test_without_a_token_the_bot_says_where_it_looked_and_what_it_saw(
    command, tmp_path, file, written, exported, told
):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(written, encoding="utf-8")
    ran = command("run", **exported)
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert told.format(folder=tmp_path) in ran.err
    assert "Reset Token" in ran.err
    assert "hunter2" not in ran.err


@pytest.mark.parametrize(
    ("written", "proxy"),
    [
        ("https_proxy=http://127.0.0.1:3128", "http://127.0.0.1:3128/"),
        ("HTTPS_PROXY=127.0.0.1:3128\nNO_PROXY=localhost", "http://127.0.0.1:3128/"),
        ("HTTPS_PROXY=127.0.0.1:3128\nNO_PROXY=localhost, .discord.com", None),
        ("HTTPS_PROXY=127.0.0.1:3128\nNO_PROXY=*", None),
        ("HTTPS_PROXY=127.0.0.1:3128\nDISCORD_API_URL=http://127.0.0.1:8080/api/v10", None),
        ("HTTPS_PROXY=127.0.0.1:3128\nDISCORD_GATEWAY_URL=ws://127.0.0.1:8081", None),
        ("HTTPS_PROXY=socks5://127.0.0.1:1080", None),
    ],
)
def test_the_proxy_is_for_encrypted_addresses_that_are_not_exempt(written, proxy):
    assert loaded(written).proxy == proxy


def test_the_example_names_every_setting_and_changes_none():
    assert loaded(EXAMPLE.read_bytes()) == Settings()
    named = re.findall(r"^#? ?([A-Z_]+)=", EXAMPLE.read_text(), re.MULTILINE)
    assert sorted(named) == sorted(name.upper() for name in Settings.model_fields)


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("DISCORD_TOKEN=hunter2".encode("utf-16"), "not UTF-8"),
        ("DISCORD_TOKEN=hunter2".encode("utf-16-le"), "in UTF-8"),
        ("# café\nDISCORD_TOKEN=hunter2".encode("cp1252"), "not UTF-8"),
        ('# mine\n\nDATABASE_URL="hunter2', "Line 3"),
        ("hunter2", "Line 1"),
        ("DISCORD_TOKEN=hunter2\ndiscord_token=other", "DISCORD_TOKEN has two values"),
        ("DISCORD_TOKEN=hunter2 x", "DISCORD_TOKEN: it holds a space"),
        ("METRICS_PORT=hunter2", "METRICS_PORT"),
        ("LOG_LEVEL=hunter2", "LOG_LEVEL: choose one of DEBUG"),
        ("DISCORD_API_URL=hunter2", "DISCORD_API_URL"),
        ("DISCORD_GATEWAY_URL=http://a:hunter2@127.0.0.1", "DISCORD_GATEWAY_URL"),
        ("COMPUTER_PAUSE_SECONDS=-1", "COMPUTER_PAUSE_SECONDS"),
        ("DEAL_PAUSE_SECONDS=nan", "DEAL_PAUSE_SECONDS"),
        ("DISCORD_CALLS_PER_SECOND=0", "DISCORD_CALLS_PER_SECOND"),
        ("SHARD_COUNT=2\nSHARD_IDS=hunter2", "such as 0,1"),
        ("SHARD_IDS=0\nDISCORD_TOKEN=hunter2", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2\nDISCORD_TOKEN=hunter2", "from 0 to 1"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(written, told):
    with pytest.raises(Failure, match=told) as failure:
        loaded(written)
    assert failure.value.status == 2
    assert "hunter2" not in str(failure.value)


def test_a_misspelt_name_is_pointed_out(capsys):
    loaded("DATABSE_URL=sqlite:///mine.db")
    assert "Did you mean DATABASE_URL?" in capsys.readouterr().err


def test_printed_settings_hold_no_secret():
    settings = Settings(discord_token="hunter2", database_url="postgresql://a:hunter2@host/db")
    assert "hunter2" not in f"{settings} {settings!r}"


def test_a_name_cannot_forge_a_line_of_the_log_and_no_token_gets_in(capsys):
    start_logging(Settings(discord_token="hunter2"))
    name = "Eve\n2030-01-01 CRITICAL bot: \x1b[2Jforged\u2028"
    try:
        raise OSError(f"{name} hunter2 /webhooks/1/hunter3/messages postgresql://a:hunter4@host")
    except OSError:
        logging.getLogger("bot.tables").exception("%s failed", name)
    first, *rest = capsys.readouterr().err.splitlines()
    assert first.endswith(r"Eve\n2030-01-01 CRITICAL bot: \x1b[2Jforged\u2028 failed")
    assert "Traceback" in rest[0]
    assert all(line.startswith("    | ") for line in rest)
    assert not re.search("hunter|\x1b", rest[-1] + rest[-2])
