"""Counts what a default match of six costs its channel: `pytest -s tests/noise.py`.

A move takes four seconds, and somebody chats after every second one. With AUTO_DRAW set, every
player has forced turns taken for them.
"""

import itertools
import os

from tests.camera import on_screen

NAMES = "Alice", "Bob", "Chandra", "Dev", "Emma", "Farid"
SCREEN = 844
SECONDS_A_MOVE = 4


async def test_count_a_match_of_six(club):
    players = club.members(*NAMES)
    club.env.backend.bot_user.name = "Crazy Eights"
    if os.environ.get("AUTO_DRAW"):
        for player in players:
            await player.slash("preferences")
            await player.tap("Draw for me")
    first_call, moves, chat = len(club.env.http_requests), itertools.count(), []

    async def before_a_move(mover):
        await club.wait(SECONDS_A_MOVE)
        if next(moves) % 2:
            chat.append(await mover.actor.send(club.channel, "nice one"))
        return not mover.on_turn

    await club.start(*players)
    await club.play_out(*players, each_step=before_a_move)

    calls = club.env.http_requests[first_call:]
    sent = [it.json or {} for it in calls if it.method == "POST" and it.path.endswith("/messages")]
    for message in chat:
        club.env.backend.messages[club.channel.id].pop(message.id)
    async with on_screen(club, club.member("Spectator")) as page:
        boxes = [await it.bounding_box() for it in await page.locator(".channel-message").all()]
    assert len(boxes) == len(club.public())
    assert "the match" in club.public()[-1].text
    counts = {
        "hands": sum(" hand " in seen.text.split("\n")[0] for seen in club.public()),
        "chat messages": len(chat),
        "taps": sum(it.path.endswith("/callback") for it in calls) - 1,  # One is the command.
        "public posts": len(sent),
        "posts that notify": sum(not body.get("flags", 0) & 1 << 12 for body in sent),
        "table posts": sum("'My hand'" in str(body) and not body.get("content") for body in sent),
        "screens of results": round(sum(box["height"] for box in boxes) / SCREEN, 2),
    }
    print("", *(f"{name}: {count}" for name, count in counts.items()), sep="\n")
