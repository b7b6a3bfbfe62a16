"""Plays a game night with the real bot, and photographs it for the docs: `make screenshots`.

With GALLERY set to a folder, every screen on the way is also saved there at phone width in both
themes, and at desktop width.
"""

import os
from pathlib import Path

from tests.camera import DESKTOP, PHONE, photograph
from tests.daily import scenes as daily
from tests.home import scenes as home
from tests.scenes import DAY, seat, store
from tests.settings.test_channels import choose

IMAGES = Path(__file__).parent.parent / "docs" / "images"
HANDS = ["4C JC 8D 2H QH 5S 10S", "5C 5D 6D 7S", "AH 6C 9D", "8S 3C 4D 10H 2C"]


async def test_photograph_a_game_night(club):
    alice, bob, chandra = club.members("Alice", "Bob", "Chandra")
    club.env.backend.bot_user.name = "Crazy Eights"
    gallery = os.environ.get("GALLERY")

    async def look(name, *, docs=False):
        if docs:
            await photograph(club, alice, IMAGES / f"{name}.png")
        if gallery:
            await photograph(club, alice, Path(gallery, f"{name}-phone.png"))
            await photograph(club, alice, Path(gallery, f"{name}-light.png"), light=True)
            await photograph(club, alice, Path(gallery, f"{name}-desktop.png"), DESKTOP)

    await alice.slash("help")
    await look("help", docs=True)
    await club.lobby(alice, bob, chandra, rules="action", length="3", computers=1)
    await look("lobby", docs=True)
    await alice.tap("House rules")
    await look("house-rules", docs=True)
    await alice.tap("Done")

    with club.monkeypatch.context() as first_deal_only:
        club.monkeypatch = first_deal_only
        club.rig(HANDS, "KC 3D 4H 5H 6H 7H 9H JH 2S 3S 4S 10S JS QS KH")
        await alice.tap("Start")
    for player, label in [(alice, "4C"), (bob, "6C"), (chandra, "8S"), (chandra, "Hearts (1)")]:
        await player.tap(label)
    await look("game", docs=True)
    await alice.tap("8D")
    await look("wild")
    await alice.tap("Back")
    await alice.tap("2H")
    await photograph(club, bob, IMAGES / "game-light.png", light=True)

    await club.play_out(alice, bob, chandra)
    await look("end-of-match", docs=True)
    await alice.slash("leaderboard")
    await look("leaderboard", docs=True)
    await alice.tap("Replay")
    await look("replay")
    for command in ("stats", "history", "rules", "preferences", "privacy"):
        await alice.slash(command)
        await look(command)

    assert "Alice" in club.public()[-1].text  # The evening reached the leaderboard.


async def test_photograph_a_run(club):
    alice, bob = club.members("Alice", "Bob")
    club.env.backend.bot_user.name = "Crazy Eights"
    club.rig(["4C 5C 5D 6D 9H 10S 5H", "3S 7S KD JH 2C 8D QS"], "9C 9D 3D 4H 2H 3H 6H 7H KH QH")
    await club.start(alice, bob, rules="switch")
    await alice.tap("4C")
    assert "Play" in (await alice.tap("5C")).labels
    await photograph(club, alice, IMAGES / "run.png")


async def test_photograph_a_hands_result(club):
    players = club.members("Alice", "Bob", "Chandra", "Dev", "Emma", "Farid")
    club.env.backend.bot_user.name = "Crazy Eights"
    club.rig(["7H", "KS QS 4C", "2C 9D", "8S 3D JH", "AH", "10C 6D"], "7C 3D")
    await club.start(*players)
    await players[0].tap("7H")
    await players[2].tap("Ready")
    assert "Ready: 1 of 6" in players[1].last.text
    await photograph(club, players[1], IMAGES / "result.png")


async def test_photograph_a_home(club):
    club.env.backend.bot_user.name = "Crazy Eights"
    admin = await home.set_up(club)
    alice, bob, chandra, dev = club.members("Alice", "Bob", "Chandra", "Dev")
    await choose(admin, "Channel for champions", club.channel)
    for winner, loser in [(alice, dev), (bob, dev), (alice, dev), (chandra, dev)]:
        await store(club, seat(winner), seat(loser), at=daily.now(club))
    club.rig(daily.HANDS, daily.STOCK)
    for _ in range(2):
        await daily.deal(club)
        await daily.play(bob, *daily.WIN)
        await daily.play(dev, *daily.LOSS)
        await daily.until_midnight(club, 5)
    admin.channel = club.guild.create_text_channel("cups")
    await admin.slash("tournament create", name="Friday Cup")
    alice.channel = club.guild.create_text_channel("cards")
    await alice.slash("eights play")
    await home.reads(club)

    async def both_themes(member, name):
        await photograph(club, member, IMAGES / f"{name}.png", PHONE, 720)
        await photograph(club, member, IMAGES / f"{name}-light.png", PHONE, 720, light=True)

    await both_themes(chandra, "home")
    await home.tap(chandra, "Ping me")
    await alice.tap("Find players")
    chandra.channel = alice.channel
    await both_themes(chandra, "find-players")
    await club.env.advance_time(30 * DAY)
    await both_themes(club.member("Eve"), "champions")
    assert "champions" in club.public()[-1].text
