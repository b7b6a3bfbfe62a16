"""The newest messages of a table's channel, which tell how far up an older one has been pushed."""

_HAND_BURIED_UNDER = 3
_TABLE_BURIED_UNDER = 12  # About a phone's screen of chat.


class Chat:
    """A hand is private and cheap to send again, so it moves down sooner than the table does."""

    def __init__(self) -> None:
        self._newest_ids: list[int] = []  # Later messages have greater ids.

    def saw(self, message_id: int) -> None:
        """Note a new message. An announcement is seen both when sent and through the gateway."""
        self._newest_ids = sorted({*self._newest_ids, message_id})[-_TABLE_BURIED_UNDER:]

    def forget(self, message_id: int) -> None:
        self._newest_ids = [other for other in self._newest_ids if other != message_id]

    def ends_with(self, message_id: int | None) -> bool:
        return self._newest_ids[-1:] == [message_id]

    def buries_hand(self, message_id: int) -> bool:
        return self._below(message_id) >= _HAND_BURIED_UNDER

    def buries_table(self, message_id: int, to_come: int = 0) -> bool:
        return self._below(message_id) + to_come >= _TABLE_BURIED_UNDER

    def _below(self, message_id: int) -> int:
        return sum(other > message_id for other in self._newest_ids)
