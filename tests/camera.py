"""Photographs the channel as one member sees it, through simcord's preview in Chromium."""

import asyncio
import io
import shutil

from PIL import Image
from playwright.async_api import async_playwright

from bot.cli.demo import emoji_pictures

PHONE, DESKTOP = 390, 760
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Leaves the channel alone on the page, without the preview's own controls.
_CHANNEL_ONLY = """#preview-app {position: fixed !important; inset: 0; z-index: 99999;
    width: 100vw !important; height: 100vh !important}"""


async def photograph(club, member, path, width=PHONE, height=844):
    """Save the bottom of the member's channel as a PNG."""
    assets = emoji_pictures(club.bot)
    preview = club.env.preview(
        member.channel, viewers=[member.actor], layout="channel", assets=assets
    )
    async with preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=_QUIET
        )
        page = await browser.new_page(viewport={"width": width, "height": height}, bypass_csp=True)
        one_at_a_time = asyncio.Lock()

        async def fetch(route):
            async with one_at_a_time:  # The preview refuses pictures while it is busy.
                await route.fulfill(response=await route.fetch())

        await page.route("**/assets/**", fetch)
        await page.goto(preview.url)
        await page.wait_for_selector("#channel-message-list > *")
        await page.add_style_tag(content=_CHANNEL_ONLY)
        await page.wait_for_selector("#preview-app[aria-busy=false]")
        for _ in range(3):  # Pictures load as they scroll into view, and move what is below.
            await page.evaluate("document.getElementById('channel-timeline').scrollTop = 1e9")
            await page.wait_for_timeout(400)
        shot = Image.open(io.BytesIO(await page.screenshot()))
        await page.unroute_all(behavior="ignoreErrors")
        await browser.close()
    shot.convert("RGB").save(path, optimize=True)
