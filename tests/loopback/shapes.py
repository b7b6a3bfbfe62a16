"""Discord's JSON for the things that the loopback server holds."""

from tests.loopback.channels import EPHEMERAL, User

BOT = User("Crazy Eights", 1_100_000_000_000_000_001)
APPLICATION_ID = BOT.id

_LONG_AGO = "2024-01-01T00:00:00+00:00"
_EVERY_PERMISSION = str((1 << 51) - 1)
_AS_A_GUEST = str(1 << 14 | 1 << 15 | 1 << 17)  # Embed Links, Attach Files, Mention Everyone.


def user(who):
    return {
        "id": str(who.id),
        "username": who.name.lower(),
        "global_name": who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who is BOT,
    }


def _membership():
    return {"roles": [], "joined_at": _LONG_AGO, "flags": 0, "deaf": False, "mute": False}


def application():
    return {
        "id": str(APPLICATION_ID),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(User("Owner", 1)),
        "verify_key": "0" * 64,
        "flags": 0,
    }


def channel(it):
    return {
        "id": str(it.id),
        "guild_id": str(it.guild_id),
        "type": 0,
        "name": it.name,
        "position": 0,
        "permission_overwrites": [],
    } | (_thread(it) if it.parent else {})


def _thread(it):
    metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": _LONG_AGO}
    return {
        "type": 11,
        "parent_id": str(it.parent.id),
        "owner_id": str(BOT.id),
        "message_count": len(it.messages),
        "member_count": 1,
        "thread_metadata": metadata,
    }


def guild(guild_id, channels):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": _EVERY_PERMISSION}
    return {
        "id": str(guild_id),
        "name": "Card club",
        "owner_id": "1",
        "unavailable": False,
        "preferred_locale": "en-US",
        "member_count": 1,
        "roles": [everyone],
        "members": [{"user": user(BOT), **_membership()}],
        "channels": [channel(it) for it in channels if not it.parent],
        "threads": [channel(it) for it in channels if it.parent],
    }


def message(it):
    return {
        "id": str(it.id),
        "channel_id": str(it.channel.id),
        "type": 0,
        "author": user(BOT),
        "content": it.content,
        "components": it.components,
        "flags": it.flags | (EPHEMERAL if it.viewer else 0),
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
    }


def message_event(it):
    return {**message(it), "guild_id": str(it.channel.guild_id), "member": _membership()}


def interaction(it):
    return {
        "id": str(it.id),
        "application_id": str(APPLICATION_ID),
        "type": it.type,
        "data": it.data,
        "token": it.token,
        "version": 1,
        "channel_id": str(it.channel.id),
        "locale": "en-US",
        "entitlements": [],
        "attachment_size_limit": 10 << 20,
        **(_in_server(it) if it.channel.guild_id else _in_private(it)),
        **({"message": message(it.tapped)} if it.tapped else {}),
    }


def _owners(it):
    """The installer need not be the one who tapped."""
    return {"1": str(it.installer.id)} if it.installer else {"0": str(it.guild_id or 0)}


def _in_server(it):
    guild_id = str(it.channel.guild_id)
    return {
        "guild_id": guild_id,
        "guild": {"id": guild_id, "locale": "en-US", "features": []},
        "channel": channel(it.channel),
        "member": {"user": user(it.user), "permissions": str(it.user.permissions), **_membership()},
        "app_permissions": _EVERY_PERMISSION if it.channel.has_bot else _AS_A_GUEST,
        "guild_locale": "en-US",
        "context": 0,
        "authorizing_integration_owners": _owners(it.channel),
    }


def _in_private(it):
    where = {"id": str(it.channel.id), "type": it.channel.type, "recipients": [user(it.user)]}
    return {
        "channel": where | {"owner_id": str(it.user.id), "name": None, "icon": None},
        "user": user(it.user),
        "app_permissions": _AS_A_GUEST,
        "context": 1 if it.channel.has_bot else 2,
        "authorizing_integration_owners": _owners(it.channel),
    }


def command(written, options, focused=None):
    """Return the data of a command as typed: `command("eights play", {"computers": 1})`."""
    name, *subcommand = written.split()
    people = {key: it for key, it in options.items() if isinstance(it, User)}
    types = {str: 3, int: 4, bool: 5, User: 6}
    given = [{"name": key, "type": types[type(it)], "value": it} for key, it in options.items()]
    given = [it | {"value": str(it["value"].id)} if it["name"] in people else it for it in given]
    given = [it | {"focused": True} if it["name"] == focused else it for it in given]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    return {"id": "1", "name": name, "type": 1, "options": given} | (
        {"resolved": {"users": {str(it.id): user(it) for it in people.values()}}} if people else {}
    )


def callback(it, kind):
    answer = {"interaction": {"id": str(it.id), "type": it.type}}
    if it.original:
        answer["interaction"] |= {
            "response_message_id": str(it.original.id),
            "response_message_loading": it.thinking,
            "response_message_ephemeral": it.original.viewer is not None,
        }
    if it.shown is not None:
        answer["resource"] = {"type": kind, "message": message(it.original)}
    return answer
