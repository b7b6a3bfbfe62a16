"""An answer with a large file is deferred first, and is seen by those it was meant for."""

import discord
import pytest

from bot.screens.kit.components import Attachment, download, panel, text
from tests.club import Seen

FILE = Attachment("hand.json", b" " * 20_000)


def with_file(w):
    return panel(text("The file"), download(FILE), attachments=[FILE])


@pytest.fixture
async def ask(club, under_way):
    """Have Alice use a command or tap a message, and answer her through `answer`."""
    alice, _ = await under_way()

    async def ask(where, answer):
        async def on_interaction(interaction):
            async with club.bot.services.answering(interaction) as reply:
                await answer(reply)

        async def ignore(interaction):
            return False

        club.bot.extra_events["on_interaction"] = [on_interaction]
        club.bot.tree.interaction_check = ignore
        since = len(club.env.http_requests)
        if where == "command":
            await alice.actor.slash(club.channel, "help")
        else:
            tapped = alice.hand if where == "hand" else club.table
            await alice.actor.click(tapped.handle, custom_id=tapped.buttons[0]["custom_id"])
        return club.env.http_requests[since:]

    return ask


def showing(club, words):
    messages = club.env.backend.messages[club.channel.id].values()
    return [seen for it in messages if words in (seen := Seen(club.env, it)).text]


@pytest.mark.parametrize("where", ["command", "hand", "table"])
@pytest.mark.parametrize("how", ["private", "update", "public"])
async def test_a_file_follows_a_deferral_and_leaves_the_table_alone(club, ask, where, how):
    table = club.table.text
    answer, _upload = await ask(where, lambda reply: getattr(reply, how)(with_file))
    kinds = discord.InteractionResponseType
    deferral = (
        kinds.deferred_channel_message if where == "command" else kinds.deferred_message_update
    )
    assert answer.json["type"] == deferral.value
    (shown,) = showing(club, "The file")
    assert shown.stored.attachments
    assert shown.private == (how != "public")
    assert club.table.text == table


async def test_a_small_file_is_the_answer_itself(club, ask):
    small = Attachment("hand.json", b"{}")
    screen = panel(text("The file"), download(small), attachments=[small])
    assert len(await ask("hand", lambda reply: reply.private(lambda w: screen))) == 1
    (shown,) = showing(club, "The file")
    assert shown.private
    assert shown.stored.attachments


@pytest.mark.parametrize("failures", [1, 2])
async def test_private_words_never_take_the_place_of_a_public_file_that_failed(club, ask, failures):
    async def answer(reply):
        await reply.public(with_file)
        await reply.tell("A secret")

    club.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005, times=failures)
    await ask("command", answer)
    assert [seen.private for seen in showing(club, "A secret")] == [True]
    assert [seen.private for seen in showing(club, "did not accept the file")] == [False]
