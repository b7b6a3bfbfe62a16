"""Photographs the channel as one member sees it, through the demo's page in Chromium."""

import io
import shutil
from contextlib import asynccontextmanager

from PIL import Image
from playwright.async_api import async_playwright

from bot.cli.demo import emoji_pictures
from bot.cli.live_preview import LivePreview

PHONE, DESKTOP = 390, 760
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Leaves the channel alone on the page, without the preview's own controls.
_CHANNEL_ONLY = """#preview-app {position: fixed !important; inset: 0; z-index: 99999;
    width: 100vw !important; height: 100vh !important}"""
# The preview has only a dark theme. These colours come close to Discord's light one.
_LIGHT = """:root {--discord-bg: #fff; --discord-text: #1f2024; --discord-subtle: #53555c;
    --discord-muted: #5c5e66; --component-surface: #f6f6f7; --component-border: #dcdde0;
    --subtle-surface: #c4c9ce; --code-surface: #ebedf5}
    #preview-app, .channel-header, .channel-composer {background: #fff; color: #1f2024}
    .select-trigger {background: #fff !important; border-color: #c4c9ce !important}
    .mention, .command-mention {color: #3c45a5 !important; background: #dee0fc !important}
    .button-style-2 {background: #e3e4e8 !important}
    .button-style-2, .message-content, #preview-app code {color: #1f2024 !important}"""


@asynccontextmanager
async def on_screen(club, member, width=PHONE, height=844, *, light=False):
    """Give a browser's page that shows the bottom of the member's channel."""
    preview = LivePreview(club.env, member.channel, [member.actor], emoji_pictures(club.bot), 0)
    async with preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        )
        page = await browser.new_page(viewport={"width": width, "height": height}, bypass_csp=True)
        await page.goto(preview.url)
        await page.wait_for_selector("#channel-message-list > *")
        await page.add_style_tag(content=_CHANNEL_ONLY + _LIGHT * light)
        await page.wait_for_selector("#preview-app[aria-busy=false]")
        for _ in range(2):  # Pictures load as they scroll into view, and move what is below.
            await page.evaluate("document.getElementById('channel-timeline').scrollTop = 1e9")
            await page.wait_for_timeout(300)
        yield page
        await browser.close()


async def photograph(club, member, path, *size, light=False):
    """Save the bottom of the member's channel as a PNG."""
    async with on_screen(club, member, *size, light=light) as page:
        shot = Image.open(io.BytesIO(await page.screenshot()))
    shot.convert("RGB").save(path, optimize=True)
