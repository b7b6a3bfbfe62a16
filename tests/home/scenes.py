"""Short ways to give a server a home post, to read it, and to find players from it."""

from bot.home.poster import EDIT_EVERY
from tests.scenes import STOCK, plain

BUTTONS = ["Play", "Quick game", "Daily deal", "Ping me", "Leaderboard"]


async def set_up(club):
    """Have a manager post the home in the club's channel, and return them."""
    admin = club.member("Admin", manage_guild=True, manage_events=True, manage_messages=True)
    await admin.slash("eights-home")
    return admin


def homes(club, channel=None):
    return [it for it in club.public(channel) if {"Ping me", "Leaderboard"} <= {*it.labels}]


def home(club):
    (post,) = homes(club)
    return post


async def reads(club):
    """Return the post's words, once it has had its time to catch up."""
    await club.wait(EDIT_EVERY + 2)
    return plain(home(club))


def edits(club):
    path = f"/messages/{home(club).id}"
    return sum(it.method == "PATCH" and it.path.endswith(path) for it in club.env.http_requests)


async def tap(member, label):
    return await member.tap(label, home(member.club))


async def listed(club, *names):
    """Return new members who have tapped `Ping me`."""
    members = club.members(*names)
    for member in members:
        await tap(member, "Ping me")
    return members


def calls(club, channel=None):
    return [it for it in club.public(channel) if "Stop pinging me" in it.labels]


def notified(club, words):
    """For each post with these words, the ids of the people whom Discord may notify."""
    posts = (it.json for it in club.env.http_requests if it.path.endswith("/messages"))
    return [
        {*map(int, it["allowed_mentions"].get("users", ()))} for it in posts if words in str(it)
    ]


async def find_players(host):
    """Open a lobby, look for players, and close it again. Return the ids of those pinged."""
    before = len(notified(host.club, "looking for players for"))
    await host.slash("eights play")
    await host.tap("Find players")
    await host.slash("eights end")
    return set().union(*notified(host.club, "looking for players for")[before:])


async def win_from_lobby(club, host):
    """The host starts a match of one hand against one guest, and wins it."""
    await host.pick("Length", "1 hand")
    with club.monkeypatch.context() as this_match_only:
        outer, club.monkeypatch = club.monkeypatch, this_match_only
        club.rig(["7H", "2H"], STOCK)
        club.monkeypatch = outer
        await host.tap("Start")
        await host.tap("7H")
