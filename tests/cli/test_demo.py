"""`crazy-eights demo`, in real Chromium and as a process."""

import asyncio
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect
from simcord.components import walk_components

from bot.cli.demo import demo_settings, open_demo
from bot.tables.live import tables
from tests.camera import QUIET

BLUE = ".button-style-1"


@asynccontextmanager
async def running_demo(folder):
    async with open_demo(demo_settings(folder), port=0) as preview:
        clock = asyncio.create_task(preview.keep_time())
        try:
            yield preview
        finally:
            await preview.close()
            await clock


def is_click(response):
    return response.url.endswith("/api/action") and '"click"' in response.request.post_data


async def test_a_visitor_plays_a_whole_hand_and_the_next_is_dealt(
    tmp_path, monkeypatch, logged_errors
):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    monkeypatch.setattr(tables, "new_secret", lambda: "secret 405")
    monkeypatch.setenv("COMPUTER_PAUSE_SECONDS", "0.15")
    monkeypatch.setenv("DEAL_PAUSE_SECONDS", "0.3")
    monkeypatch.setenv("DOUBLE_TAP_SECONDS", "0")
    async with running_demo(tmp_path) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = await browser.new_page(viewport={"width": 1100, "height": 900})
        await page.goto(preview.url)
        channel, messages = page.locator("#channel-message-list"), page.locator(".channel-message")
        my_turn = messages.filter(has_text="Your turn").or_(messages.filter(has_text="Which suit"))
        main = my_turn.get_by_role("button", name=re.compile("Draw|Pass"))
        second_deal = messages.filter(has_text="· hand 2")

        async def tap(button):
            before = await channel.text_content()
            async with page.expect_response(is_click) as answer:
                await button.click()
            assert (await (await answer.value).json())["settlement"] == "settled"
            await expect(channel).not_to_have_text(before, timeout=30_000)

        await tap(messages.get_by_role("button", name="Start", exact=True).first)
        picture = messages.locator(".media-lightbox-trigger img").first
        await expect(picture).to_have_js_property("naturalWidth", 128, timeout=30_000)
        async with asyncio.timeout(120):
            while True:
                await my_turn.or_(second_deal).first.wait_for()
                if await second_deal.count():
                    break
                blue = my_turn.locator(BLUE)
                await tap(blue.first if await blue.count() else main)
        await expect(messages.get_by_role("button", name="Details")).to_have_count(1)
        await expect(messages.last.get_by_role("button").last).to_be_in_viewport()
        await my_turn.first.wait_for()
        top_card = second_deal.locator(".media-lightbox-trigger img").last
        await expect(top_card).to_have_js_property("naturalWidth", 128, timeout=30_000)
        await expect(page.locator(".emoji-unavailable, .media-unavailable")).to_have_count(0)
        await browser.close()


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
async def test_the_page_follows_new_messages_also_after_a_change_of_viewer(tmp_path):
    async with running_demo(tmp_path) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        )
        page = await browser.new_page(viewport={"width": 1100, "height": 500})
        await page.goto(preview.url)
        for viewer in (0, 1):
            await page.wait_for_selector("#preview-app[aria-busy=false]")
            await page.get_by_label("Viewing as").select_option(index=viewer)
            await expect(page.get_by_text("You are the host").last).to_be_visible(
                visible=not viewer
            )
            for words in (f"First for {viewer}", f"Second for {viewer}"):
                async with preview._turn:
                    await preview.viewers[2].send(preview.channel, "Chat\n" * 12 + words)
                    await preview.refresh()
                newest = page.locator(".channel-message").filter(has_text=words)
                await expect(newest).to_be_in_viewport(ratio=0.9, timeout=15_000)
        await browser.close()


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
async def test_the_demo_opens_at_its_title_and_shows_a_whole_hand_whose_grey_cards_stay_grey(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(tables, "new_secret", lambda: "secret 405")
    monkeypatch.setenv("COMPUTER_PAUSE_SECONDS", "0")
    async with running_demo(tmp_path) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        )
        page = await browser.new_page(viewport={"width": 1280, "height": 650})
        await page.goto(preview.url)
        await page.wait_for_selector("#preview-app[aria-busy=false]")
        messages = page.locator(".channel-message")
        await expect(messages.get_by_text("Crazy Eights · Classic")).to_be_in_viewport(ratio=1)
        await messages.get_by_role("button", name="Start", exact=True).first.click()
        hand = messages.filter(has_text="Your turn")
        await expect(hand).to_be_in_viewport(ratio=0.95, timeout=30_000)
        grey = hand.locator(".button-style-2").first
        await grey.hover()
        await expect(grey).to_have_css("background-color", "rgb(66, 67, 74)")
        await browser.close()


async def test_the_demo_has_a_home_post_that_lists_its_lobby(tmp_path):
    async with open_demo(demo_settings(tmp_path), port=0) as preview:
        home, *_ = preview.env.backend.messages[preview.channel.id].values()
        assert "Open lobby" in str(home.components)


async def test_a_top_card_is_still_served_after_it_is_covered(tmp_path):
    async with open_demo(demo_settings(tmp_path), port=0) as preview:
        ada = preview.viewers[0]
        await ada.slash(preview.channel, "eights quick")
        page = preview._open_page()
        preview._publish(page)
        top_cards = [
            key for key, it in page.assets.items() if it.key.startswith("url:https://cdn.d")
        ]
        preview.env.backend.messages[preview.channel.id].clear()
        preview._publish(page)
        (served,) = [await preview._prepare_asset(page.id, key) for key in top_cards]
    assert served[1].startswith(b"\x89PNG")


async def test_a_tap_counts_after_the_page_was_redrawn_unless_its_buttons_moved(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("DOUBLE_TAP_SECONDS", "0")
    async with running_demo(tmp_path) as preview:
        page = preview._open_page()
        first_look = page.revision
        (lobby,) = (it for it in page.snapshot["messages"].values() if "Join" in str(it))
        keys = {
            it.get("label"): it.get("control_key") for it in walk_components(lobby["components"])
        }

        async def tap(label):
            tapped = {
                "protocol_version": 3,
                "request_id": label,
                "sequence": page.last_sequence + 1,
                "generation": page.generation,
                "bot_generation": page.snapshot["botGeneration"],
                "published_revision": first_look,
                "kind": "click",
                "target_id": lobby["id"],
                "control_key": keys[label],
            }
            return await preview._action(page.id, tapped)

        assert (await tap("Rules"))["settlement"] == "settled"
        assert page.revision > first_look
        assert (await tap("Start"))["settlement"] == "settled"
        assert "stale-revision" in str((await tap("Leave"))["diagnostics"])


def test_without_a_token_the_bare_command_gives_the_steps_and_a_demo_that_keeps_nothing(tmp_path):
    Path(".env").write_text("DATABASE_URL=sqlite:///mine.db\nSHARD_COUNT=4\nSHARD_IDS=3")
    environment = os.environ | {"BROWSER": "true", "TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [sys.executable, "-m", "bot"],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            said = ""
            for line in process.stdout:
                said += line
                if "http://127.0.0.1" in line:
                    break
            assert "Reset Token" in said
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(line.split()[-1]) as page:
                assert page.status == 200
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
            assert "Traceback" not in process.stdout.read()
        finally:
            process.kill()
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_a_port_in_use_is_named_whatever_the_hosts_own_settings(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = command("demo", "--no-browser", "--port", port, shard_ids="x", database_url="x")
    assert ran.status == 1
    assert ran.err.startswith(f"Port {port} is in use")


def test_without_its_extra_the_demo_says_how_to_install_it(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    ran = command("demo")
    assert (ran.status, "pip install '.[demo]'" in ran.err) == (2, True)


def test_a_demo_without_a_temporary_folder_says_so(command, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
        ran = command("demo", "--no-browser")
    assert (ran.status, ran.err.count("\n"), "Export TMPDIR" in ran.err) == (1, 1, True)
