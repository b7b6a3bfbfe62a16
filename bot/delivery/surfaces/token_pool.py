"""The tokens through which one table's public messages can be posted and edited."""

from collections.abc import Awaitable, Callable, Iterator

from bot.delivery.calls.drawing import deliver
from bot.delivery.calls.errors import Draw, ErrorKind, Undelivered, call
from bot.delivery.calls.reply import Reply
from bot.delivery.calls.tokens import PublicMessage, Token
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words

_MOST_TOKENS = 24
_MOST_OF_ONE_PERSON = 3  # Or somebody whose posts are hidden could crowd out the others.
_KEPT_FOR_HAND = 1  # Of a token's follow-ups.
_UNUSABLE = (
    ErrorKind.DEAD_TOKEN,
    ErrorKind.RATE_LIMITED,
    ErrorKind.NEEDS_A_TAP,
    ErrorKind.NO_PERMISSION,
    ErrorKind.TOO_LATE,
)


class TokenPool:
    """Calls raise `Undelivered`. A token that Discord has refused is not used again."""

    def __init__(self) -> None:
        self._tokens: list[Token] = []  # The newest first.
        self._messages: dict[int, PublicMessage] = {}
        self.unanswered: Reply | None = None  # Waits for the table, which may be its answer.
        self.hidden_from_others: set[int] = set()  # People whose last post was made ephemeral.

    def add(self, reply: Reply) -> None:
        self._tokens.insert(0, reply.token)
        own = [token for token in self._tokens if token.user_id == reply.user_id]
        if len(own) > _MOST_OF_ONE_PERSON:
            self._tokens.remove(own[-1])
        del self._tokens[_MOST_TOKENS:]
        if reply.tapped_message:
            self._keep(reply.tapped_message)

    @property
    def live(self) -> bool:
        return any(token.seconds_left for token in self._tokens)

    @property
    def posts_left(self) -> float:
        return sum(token.follow_ups - _KEPT_FOR_HAND for token in self._able_to_post())

    @property
    def shows_all(self) -> bool:
        """Whether a post can be expected to come out public."""
        return any(token.user_id not in self.hidden_from_others for token in self._able_to_post())

    def seconds_left(self, message_id: int) -> float:
        """Return for how long a message can still be edited through a token."""
        message = self._messages.get(message_id)
        return message.token.seconds_left if message else 0

    async def post(self, w: Words, draw: Draw, *, skip_hidden: bool = False) -> list[PublicMessage]:
        """Try one person's token after another's, until a message comes out public.

        Return what was posted: at least one message, of which all but the last are hidden.
        """
        posted: list[PublicMessage] = []
        skipped = {*self.hidden_from_others} if skip_hidden else set()
        for token, send in self._senders(skipped):
            try:
                message = await deliver(w, draw, send)
            except Undelivered as failure:
                if failure.kind not in _UNUSABLE:
                    raise
                if token in self._tokens and failure.kind is not ErrorKind.NEEDS_A_TAP:
                    self._tokens.remove(token)
                continue
            posted.append(self._keep(message))
            if not message.hidden:
                self.hidden_from_others.discard(token.user_id)
                break
            self.hidden_from_others.add(token.user_id)
            skipped.add(token.user_id)
        if not posted:
            raise Undelivered(ErrorKind.NEEDS_A_TAP, "no token can post")
        return posted

    async def edit(self, message_id: int, w: Words, draw: Draw) -> None:
        await self._use(message_id, lambda message: deliver(w, draw, message.edit))

    async def delete(self, message_id: int) -> None:
        await self._use(message_id, lambda message: call(message.delete()))
        self._messages.pop(message_id, None)

    async def _use(self, message_id: int, use: Callable[[PublicMessage], Awaitable[None]]) -> None:
        if not self.seconds_left(message_id):
            raise Undelivered(ErrorKind.DEAD_TOKEN, "no token reaches the message")
        message = self._messages[message_id]
        try:
            await use(message)
        except Undelivered as failure:
            unusable = failure.kind in (*_UNUSABLE, ErrorKind.MESSAGE_GONE)
            if unusable and self._messages.get(message_id) is message:
                del self._messages[message_id]
            if failure.kind is ErrorKind.DEAD_TOKEN and message.token in self._tokens:
                self._tokens.remove(message.token)
            raise

    def _senders(
        self, skipped: set[int]
    ) -> Iterator[tuple[Token, Callable[[Screen], Awaitable[PublicMessage]]]]:
        if reply := self.unanswered:
            yield reply.token, reply.post
        for token in self._able_to_post():
            if token.user_id not in skipped:
                yield token, token.post

    def _able_to_post(self) -> list[Token]:
        return [it for it in self._tokens if it.seconds_left and it.follow_ups > _KEPT_FOR_HAND]

    def _keep(self, message: PublicMessage) -> PublicMessage:
        self._messages = {key: it for key, it in self._messages.items() if it.token.seconds_left}
        self._messages[message.id] = message
        return message
