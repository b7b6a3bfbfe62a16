"""The container's entry point, with `echo` in the place of the bot."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "deploy" / "back-off.sh"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}


@pytest.fixture(autouse=True)
def mark(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return tmp_path / "crazy-eights-started"


def said(command):
    return subprocess.run([SCRIPT, "echo", command], check=True, timeout=60, **PIPES).stdout


@pytest.mark.parametrize("temporary", [".", "absent"], ids=["usual", "no temporary folder"])
def test_a_second_start_waits_and_can_be_stopped_while_other_commands_go_ahead(
    monkeypatch, tmp_path, temporary
):
    monkeypatch.setenv("TMPDIR", str(tmp_path / temporary))
    assert said("run") == "run\n"
    assert said("check") == "check\n"
    with subprocess.Popen([SCRIPT, "echo", "run"], start_new_session=True, **PIPES) as again:
        try:
            assert "Waiting" in again.stdout.readline()
            again.terminate()
            assert again.wait(60) == 0
        finally:
            with suppress(ProcessLookupError):  # Its `sleep` would go with the container.
                os.killpg(again.pid, signal.SIGKILL)


@pytest.mark.parametrize("ago", [120, -3600], ids=["long enough", "the clock was set back"])
def test_a_later_start_does_not_wait(mark, ago):
    mark.write_text(str(int(time.time()) - ago))
    assert said("run") == "run\n"


def test_with_nowhere_to_write_the_bot_starts_and_the_host_is_told(mark):
    for name in (mark.name, f".{mark.name}"):  # File modes do not stop root.
        Path(name).symlink_to("absent/file")
    warning, started = said("run").splitlines()
    assert ("Mount a writable volume" in warning, started) == (True, "run")
