"""What each REST call does in the loopback Discord, and when Discord would refuse it."""

from tests.loopback import shapes
from tests.loopback.channels import (
    ANSWER_WITHIN,
    EPHEMERAL,
    MOST_FOLLOW_UPS,
    TOKEN_LIFE,
    Channel,
    Refusal,
    Role,
    User,
    snowflake,
)

MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9
ENTRY_POINT = 4  # A type of command.


class Rest:
    """A method takes the request's JSON and the blanks of its path, and returns the answer's."""

    def __init__(self, discord):
        self._discord = discord

    def routes(self):
        in_channel = "/channels/{channel}/messages"
        by_token = "/webhooks/{app}/{token}"
        role = "/guilds/{guild}/members/{user}/roles/{role}"
        return [
            ("POST", "/interactions/{id}/{token}/callback", self.answer),
            ("POST", by_token, self.follow_up),
            ("PATCH", by_token + "/messages/{message}", self.edit_by_token),
            ("DELETE", by_token + "/messages/{message}", self.delete_by_token),
            ("POST", in_channel, self.post),
            ("PATCH", in_channel + "/{message}", self.edit),
            ("DELETE", in_channel + "/{message}", self.delete),
            ("PUT", in_channel + "/pins/{message}", self.pin),
            ("GET", in_channel, self.history),
            ("GET", "/channels/{channel}", self.channel),
            ("PATCH", "/channels/{channel}", self.edit_thread),
            ("POST", "/channels/{channel}/threads", self.open_thread),
            ("POST", "/users/@me/channels", self.open_dm),
            ("POST", "/guilds/{guild}/roles", self.create_role),
            ("GET", "/guilds/{guild}/members/{user}", self.member),
            ("PUT", role, self.give_role),
            ("DELETE", role, self.take_role),
            ("GET", "/users/@me", self.log_in),
            ("GET", "/oauth2/applications/@me", self.application),
            ("GET", "/applications/@me", self.application),
            ("GET", "/gateway/bot", self.gateway),
            ("GET", "/applications/{app}/commands", self.commands),
            ("PUT", "/applications/{app}/commands", self.set_commands),
            ("GET", "/applications/{app}/emojis", self.emojis),
            ("POST", "/applications/{app}/emojis", self.add_emoji),
        ]

    def log_in(self, body):
        return shapes.user(shapes.BOT)

    def application(self, body):
        count = {"approximate_guild_count": len(self._discord.guilds)}
        return shapes.application() | count | self._discord.install_settings

    def gateway(self, body):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._discord.gateway.url, "shards": 1, "session_start_limit": limit}

    def commands(self, body, app):
        return self._discord.commands

    def set_commands(self, body, app):
        held, sent = ({it.get("type") for it in each} for each in (self._discord.commands, body))
        if ENTRY_POINT in held - sent:
            raise Refusal(400, 50240, "A bulk update cannot remove the Entry Point command.")
        self._discord.commands[:] = [
            {"id": str(snowflake()), "application_id": app, "version": "1", **it} for it in body
        ]
        return self._discord.commands

    def emojis(self, body, app):
        return {"items": self._discord.emojis}

    def add_emoji(self, body, app):
        if any(emoji["name"] == body["name"] for emoji in self._discord.emojis):
            raise Refusal(400, 50035, "Invalid Form Body")
        return self._discord.add_emoji(body["name"])

    def post(self, body, channel):
        channel = self._channel(channel)
        return shapes.message(channel.posted_before(body) or self._post(channel, body))

    def edit(self, body, channel, message):
        return self._edit(self._public(channel, message), body)

    def delete(self, body, channel, message):
        self._delete(self._public(channel, message))

    def pin(self, body, channel, message):
        self._public(channel, message)

    def history(self, body, channel):
        return [shapes.message(it) for it in self._channel(channel).seen_by(None)][:100]

    def open_dm(self, body):
        dms, user_id = self._discord.dms, int(body["recipient_id"])
        dms[user_id] = dms.get(user_id) or self._discord.add_dm_with_bot()
        return shapes.private_channel(dms[user_id], User("Somebody", user_id))

    def create_role(self, body, guild):
        role = shapes.role(Role(body["name"], 1, permissions=int(body["permissions"])))
        created = {"guild_id": guild, "role": role}
        self._discord.gateway.dispatch(int(guild), "GUILD_ROLE_CREATE", created)
        return role

    def member(self, body, guild, user):
        return shapes.any_member(int(user))

    def give_role(self, body, guild, user, role):
        self._discord.roles_given.add((int(guild), int(user), int(role)))

    def take_role(self, body, guild, user, role):
        self._discord.roles_given.discard((int(guild), int(user), int(role)))

    def open_thread(self, body, channel):
        parent = self._channel(channel)
        for word, code in parent.banned_words.items():
            if word in body["name"]:
                raise Refusal(400, code, "The name is not allowed")
        thread = Channel(parent.guild_id, parent, body["name"])
        self._discord.guilds[thread.guild_id].append(thread)
        self._discord.channels[thread.id] = thread
        self._discord.gateway.dispatch(thread.guild_id, "THREAD_CREATE", shapes.channel(thread))
        return shapes.channel(thread)

    def channel(self, body, channel):
        return shapes.channel(self._channel(channel))

    def edit_thread(self, body, channel):
        thread = self._channel(channel)
        thread.archived = body.get("archived", thread.archived)
        return shapes.channel(thread)

    def answer(self, body, id, token):
        interaction = self._discord.interactions.get(token)
        if interaction and interaction.answered.is_set():
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if interaction:
            interaction.took = interaction.age
        if interaction is None or interaction.took > ANSWER_WITHIN:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        if kind in (MESSAGE, THINKING):
            interaction.original = self._reply(interaction, data)
            interaction.thinking = kind == THINKING
        elif kind in (DEFERRED_UPDATE, UPDATE):
            # Whatever the flags say, the original is now the tapped message: perhaps the table.
            interaction.original = interaction.tapped
            if kind == UPDATE:
                self._edit(_existing(interaction.tapped), data)
        elif kind == FORM:
            interaction.form = data
        if kind in (MESSAGE, UPDATE):
            interaction.shown = interaction.original.text
        interaction.answered.set()
        return shapes.callback(interaction, kind)

    def follow_up(self, body, app, token):
        interaction = self._answered(token)
        if interaction.thinking:
            return self.edit_by_token(body, app, token, "@original")
        channel = interaction.channel
        if channel.installer and len(interaction.follow_ups) >= MOST_FOLLOW_UPS:
            raise Refusal(400, 40094, "This interaction has hit the maximum number of follow ups")
        message = self._reply(interaction, body, hidden=channel.hides_follow_ups)
        interaction.follow_ups.add(message.id)
        return shapes.message(message)

    def edit_by_token(self, body, app, token, message):
        interaction = self._answered(token)
        edited = self._edit(_reached(interaction, message), body)
        interaction.thinking = False
        return edited

    def delete_by_token(self, body, app, token, message):
        self._delete(_reached(self._answered(token), message))

    def _answered(self, token):
        interaction = self._discord.interactions.get(token)
        if interaction is None or not interaction.answered.is_set():
            raise Refusal(404, 10015, "Unknown Webhook")
        if interaction.age > TOKEN_LIFE:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        return interaction

    def _channel(self, channel_id):
        channel = self._discord.channels.get(int(channel_id))
        if channel is None:
            raise Refusal(404, 10003, "Unknown Channel")
        if not channel.has_bot:
            raise Refusal(403, 50001, "Missing Access")
        return channel

    def _public(self, channel_id, message_id):
        message = self._channel(channel_id).messages.get(int(message_id))
        return _existing(None if message is None or message.viewer else message)

    def _reply(self, interaction, body, *, hidden=False):
        hidden = hidden or interaction.user in interaction.channel.muted
        viewer = interaction.user if hidden or body.get("flags", 0) & EPHEMERAL else None
        return self._post(interaction.channel, body, viewer)

    def _post(self, channel, body, viewer=None):
        message = channel.post(body, viewer)
        self._announce("MESSAGE_CREATE", message)
        return message

    def _edit(self, message, body):
        message.channel.edit(message, body)
        self._announce("MESSAGE_UPDATE", message)
        return shapes.message(message)

    def _delete(self, message):
        message.channel.delete(message)
        self._announce("MESSAGE_DELETE", message)

    def _announce(self, event, message):
        if message.viewer is None and message.channel.has_bot and message.channel.guild_id:
            data = shapes.message_event(message)
            if event == "MESSAGE_DELETE":
                data = {key: data[key] for key in ("id", "channel_id", "guild_id")}
            self._discord.gateway.dispatch(message.channel.guild_id, event, data)


def _existing(message):
    if message is None or not message.exists:
        raise Refusal(404, 10008, "Unknown Message")
    return message


def _reached(interaction, message_id):
    """A token reaches its own response and its own follow-ups, and no other message."""
    original = interaction.original
    if message_id == "@original" or (original and int(message_id) == original.id):
        return _existing(original)
    own = int(message_id) in interaction.follow_ups
    return _existing(interaction.channel.messages.get(int(message_id)) if own else None)
