"""Short ways to give a server a past, and to read what the bot says of it."""

import re

import discord

from bot.scoring.results import Occupant
from tests.storage import scenes

HOSTILE = "@everyone [x](http://a.b) # **"
RED = 4
DAY = 24 * 60 * 60
STOCK = "7C 3D 4D 5D 6D 9D 10D JD 2S 3S 4S 5S 6S 9S 10S JS"


async def win(club, winner, *losers, **options):
    """Play a match of one hand. The losers hold 2, 3, 4... points, in the order given."""
    seats = 1 + len(losers) + options.get("computers", 0)
    club.rig(["7H", "2H", "3H", "4H"][:seats], STOCK)
    await club.start(winner, *losers, length="1", **options)
    await winner.tap("7H")


def seat(member):
    return Occupant(member.name, member.id, None)


def strangers(count):
    return [Occupant(f"Guest {number}", 2**61 + number, None) for number in range(count)]


async def store(club, *occupants, **fields):
    """Store a finished match without playing it. The occupants place in the order given."""
    fields = {"community": club.guild.id, "at": club.bot.services.tables.clock()} | fields
    await club.bot.services.database.save(scenes.played(*occupants, **fields))


def ranking(seen):
    """Return a board's lines as (place, name, score), with the reader's own if it is added."""
    return re.findall(r"^\**(🥇|🥈|🥉|\d+)\.?\** \*\*(.+)\*\* · (.+)$", seen.text, re.MULTILINE)


def file_of(club, seen):
    (attachment,) = seen.handle.attachments
    return attachment.filename, club.env.backend.cdn.get(attachment.url)


def plain(seen):
    """Return a message's words without its emojis and bold type."""
    return re.sub(r"\xa0(<:\w+:\d+>)+|<:\w+:\d+> ?|\*\*", "", seen.text)


def code_on(seen):
    return re.search(r"Deal `(.+)`", seen.text)[1]


def newest(member, words):
    return next(seen for seen in reversed(member.sees()) if words in seen.text)


def shows_hostile_name_as_text(seen):
    return "everyone" in seen.text and not re.search(r"@everyone|\]\(|http://|# \*\*\*", seen.text)


def channel_without_files(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    return club.guild.create_text_channel("no-files", overwrites=denied)


def without_bot_user(club):
    club.bot._connection._remove_guild(club.bot.get_guild(club.guild.id))


def abroad(club, member):
    """Return the same person in a new server that has the bot too."""
    guild = club.env.create_guild("Elsewhere")
    there = type(member)(club, guild.add_member(member.actor.user), member.name)
    there.channel = guild.create_text_channel("games")
    return there


async def lead(club, leader, *trailing, **options):
    """Begin a match in which the first seat wins every hand. The second hand has just begun."""
    club.rig(["7H", "KH", "QH"][: 1 + len(trailing) + options.get("computers", 0)], STOCK)
    await club.start(leader, *trailing, **{"length": "2"} | options)
    await leader.tap("7H")
    await club.wait(8)


async def call_and_move(member):
    """Make a move, after any call that the hand offers, whatever the game's word for it."""
    for button in member.hand.buttons:
        if button["style"] == RED:
            await member.press(member.hand, button)
    await member.move()


async def leave(member):
    await member.slash("eights leave")
    return await member.tap("Leave the match", member.last)


async def end(member, how="End the match"):
    await member.slash("eights end")
    return await member.tap(how, member.last)


def nonces(club, words):
    """Of the posts with these words. Discord drops a post that repeats one; simcord does not."""
    posts = (it.json for it in club.env.http_requests if it.path.endswith("/messages"))
    return [body["nonce"] for body in posts if words in str(body)]
