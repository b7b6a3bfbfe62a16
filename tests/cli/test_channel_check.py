"""`check --channel`, against the loopback Discord."""

import re

import pytest

from bot.screens.pictures.names import EMOJIS
from tests.loopback.channels import Refusal
from tests.loopback.rest import Rest

pytestmark = pytest.mark.usefixtures("painter")


def failures(ran):
    return re.findall(r"^FAIL (\w+) +(.*)$", ran.out, re.MULTILINE)


async def test_every_screen_is_posted_edited_and_deleted_and_the_thread_is_closed(discord, host):
    channel, discord.requests = discord.add_channel(), []
    for name in EMOJIS:
        discord.add_emoji(name)
    ran = await host("check", "--channel", channel.id)

    assert (ran.status, failures(ran)) == (0, [])
    assert "with cards as pictures" in ran.out
    assert re.search(r"ok   Result +Posted with its picture", ran.out)
    calls = [it.name for it in discord.calls if it.channel_id == channel.id]
    assert calls == ["channel", *["post", "edit", "delete"] * 7, "open_thread"]
    (thread,) = (it for it in discord.channels.values() if it.parent)
    assert (thread.archived, thread.messages, channel.messages) == (True, {}, {})
    posts = [it.body for it in discord.requests if it.path.endswith("/messages")]
    assert all(body["allowed_mentions"] == {"parse": []} for body in posts)
    assert "Poplar" in str(posts[1]), "a full table"


async def test_what_discord_refuses_is_told_in_its_words_and_the_rest_is_still_tried(
    discord, host, monkeypatch
):
    def no_pictures(self, message, body):
        if "attachment://" in str(body):
            raise Refusal(400, 50035, "Invalid\nForm Body")
        return edit(self, message, body)

    edit, channel = Rest._edit, discord.add_channel()
    monkeypatch.setattr(Rest, "_edit", no_pictures)
    channel.banned_words["Crazy"] = 50013
    ran = await host("check", "--channel", channel.id)

    (result, why), (thread, cure) = failures(ran)
    assert (ran.status, result, thread) == (1, "Result", "Thread")
    assert why.startswith("Discord would not edit it: Invalid Form Body (status 400, code 50035)")
    assert cure.endswith("the permissions that the invite link asks for.")
    assert "ok   House rules" in ran.out
    assert channel.messages == {}


async def test_a_wrong_or_hidden_channel_gets_its_cure(discord, host):
    hidden = discord.add_channel()
    hidden.has_bot = False
    for channel_id, cure in ((5, "Copy Channel ID"), (hidden.id, "Let the bot see this channel")):
        ran = await host("check", "--channel", channel_id)
        ((subject, said),) = failures(ran)
        assert (ran.status, subject, cure in said) == (1, "Channel", True)
    assert (await host("check", "--channel", "#games")).status == 2
