"""Discord's JSON for the things that the loopback server holds."""

from types import SimpleNamespace

from tests.loopback.channels import EPHEMERAL, Role, User

BOT = User("Crazy Eights", 1_100_000_000_000_000_001)
APPLICATION_ID = BOT.id
OWNER = User("Olga", 1, permissions=(1 << 53) - 1)  # Of the application, and of every server.
STAFF = Role("Staff", 1, permissions=1 << 13)
CHAMPION, _BOTS_ROLE = Role("Champion", 1), Role(BOT.name, 2)

_LONG_AGO = "2024-01-01T00:00:00+00:00"
_EVERY_PERMISSION = str(OWNER.permissions)
_VIEW_CHANNEL = str(1 << 10)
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


def _membership(*roles):
    ids = [str(it.id) for it in roles]
    return {"roles": ids, "joined_at": _LONG_AGO, "flags": 0, "deaf": False, "mute": False}


def role(it):
    allowed = str(it.permissions)
    return {"id": str(it.id), "name": it.name, "position": it.position, "permissions": allowed}


def application():
    return {
        "id": str(APPLICATION_ID),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER),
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
    metadata = {
        "archived": it.archived,
        "auto_archive_duration": 1440,
        "archive_timestamp": _LONG_AGO,
    }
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
        "owner_id": str(OWNER.id),
        "unavailable": False,
        "preferred_locale": "en-US",
        "member_count": 1,
        "roles": [everyone, *map(role, (CHAMPION, STAFF, _BOTS_ROLE))],
        "members": [{"user": user(BOT), **_membership(_BOTS_ROLE)}],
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
    member = _membership(_BOTS_ROLE)
    return {**message(it), "guild_id": str(it.channel.guild_id), "member": member}


def interaction(it):
    return {
        "id": str(it.id),
        "application_id": str(APPLICATION_ID),
        "type": it.type,
        "data": it.data,
        "token": it.token,
        "version": 1,
        "channel_id": str(it.channel.id),
        "locale": it.user.locale,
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


def private_channel(it, person):
    where = {"id": str(it.id), "type": it.type, "recipients": [user(person)]}
    return where | {"owner_id": str(person.id), "name": None, "icon": None}


def _in_private(it):
    return {
        "channel": private_channel(it.channel, it.user),
        "user": user(it.user),
        "app_permissions": _AS_A_GUEST,
        "context": 1 if it.channel.has_bot else 2,
        "authorizing_integration_owners": _owners(it.channel),
    }


def command(where, written, options, focused=None):
    """Return the data of a command as typed: `command(here, "eights play", {"computers": 1})`."""
    name, *subcommand = written.split()
    types = {str: 3, int: 4, bool: 5, User: 6, Role: 8}
    given = [
        {"name": key, "type": types[type(it)], "value": str(it.id) if hasattr(it, "id") else it}
        for key, it in options.items()
    ]
    given = [it | {"focused": True} if it["name"] == focused else it for it in given]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    named = _resolved(where, options.values())
    return {"id": "1", "name": name, "type": 1, "options": given, **named}


def user_command(where, name, person):
    """Return the data of an entry under Apps, on a person's menu."""
    target = {"target_id": str(person.id), **_resolved(where, [person])}
    return {"id": "1", "name": name, "type": 2, **target}


def any_member(user_id):
    """Nobody leaves a server here."""
    return _membership() | {"user": user(SimpleNamespace(id=user_id, name="Member"))}


def members_chunk(asked):
    """Without a privileged intent, only 100 ids can be asked for."""
    assert 0 < len(asked["user_ids"]) <= 100
    members = [any_member(it) for it in asked["user_ids"]]
    whole = {"chunk_index": 0, "chunk_count": 1, "nonce": asked["nonce"]}
    return {"guild_id": str(asked["guild_id"]), "members": members, **whole}


def _resolved(where, values):
    """In a server a person comes as a member too, whether or not the bot is one."""
    people = [it for it in values if isinstance(it, User)]
    member = _membership() | {"permissions": _VIEW_CHANNEL}
    found = {
        "users": {str(it.id): user(it) for it in people},
        "members": {str(it.id): member for it in people if where.guild_id},
        "roles": {str(it.id): role(it) for it in values if isinstance(it, Role)},
    }
    found = {kind: each for kind, each in found.items() if each}
    return {"resolved": found} if found else {}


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
