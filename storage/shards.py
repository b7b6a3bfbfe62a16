"""Which communities a process serves."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.community import Community, is_server
from storage.errors import InUse, StorageError

MAX_SHARDS = 32_767  # The count and an id share one 32-bit PostgreSQL lock key.


@dataclass(frozen=True, slots=True)
class Shards:
    count: int
    ids: frozenset[int]

    @classmethod
    def of(cls, count: int | None, ids: Sequence[int] | None) -> "Shards":
        """No count means the one shard of an unsharded bot; no ids means all of them."""
        count = 1 if count is None else count
        if not 1 <= count <= MAX_SHARDS or not all(0 <= shard < count for shard in ids or ()):
            raise StorageError(
                f"SHARD_COUNT must be 1 to {MAX_SHARDS}, and each of SHARD_IDS less than it."
            )
        return cls(count, frozenset(ids or range(count)))

    def shard_of(self, community: Community) -> int:
        """Discord sends the events of DMs and group DMs to shard 0."""
        return (community >> 22) % self.count if is_server(community) else 0

    def serves(self, community: Community) -> bool:
        return self.shard_of(community) in self.ids

    def refuse_overlap(self, location: str, held: Sequence[tuple[int, int]]) -> None:
        """Raise `InUse` unless we can run beside the (count, id) shards that others hold.

        Under another count the same server falls to another id, so counts must agree.
        """
        for count, shard in held:
            if count != self.count:
                raise InUse(
                    f"Another process uses the database at {location} with SHARD_COUNT={count}, "
                    f"not {self.count}. Stop it first: all processes need the same count."
                )
            if shard in self.ids:
                raise self.taken(location, shard)

    def taken(self, location: str, shard: int) -> InUse:
        if self.count == 1:
            return InUse(
                f"Another process is already using the database at {location}. "
                "Stop it first, or give this one its own DATABASE_URL."
            )
        return InUse(
            f"Another process already serves shard {shard} from the database at {location}. "
            "Stop it first, or give this one other SHARD_IDS."
        )
