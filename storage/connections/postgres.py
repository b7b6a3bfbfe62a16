"""The writing connection to PostgreSQL, which also holds the process's advisory locks."""

from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection, func, select, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import migrate
from storage.connections.address import Address
from storage.errors import InDoubt, StorageError, Unavailable, explained
from storage.shards import Shards

_START_LOCK = 0x8888_0001
_SHARD_LOCKS = 0x0888_8888  # The first of two keys; the second holds the count and the id.
_LOCK_NOT_AVAILABLE = "55P03"
# A prepared statement exists already, or is gone: the session is not the one that it was.
_SESSION_SWAPPED = ("42P05", "26000")

_HELD_BY_OTHERS = text(
    "SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND granted"
    f" AND classid = {_SHARD_LOCKS} AND objsubid = 2 AND pid <> pg_backend_pid()"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
_TRANSACTION_ID = text("SELECT txid_current()")
_STATUS = text("SELECT txid_status(:id)")
# So that the locks of a machine that lost power are freed in a minute, not in two hours.
_KEEPALIVES = text(
    "SELECT set_config('tcp_keepalives_idle', '30', false),"
    " set_config('tcp_keepalives_interval', '10', false),"
    " set_config('tcp_keepalives_count', '3', false)"
)


async def require_sessions(address: Address) -> None:
    """Refuse a pooler in transaction or statement mode, behind which locks protect nothing."""
    engine = address.engine(2)
    with explained(address.location):
        try:
            async with engine.connect() as first, engine.connect() as second:
                # Such a pooler lends both connections one session, or lends one of them two.
                firsts, seconds = await _sessions_of(first), await _sessions_of(second)
                if len(firsts) == len(seconds) == 1 and firsts != seconds:
                    return
        except DBAPIError as error:
            swapped = getattr(error.orig, "sqlstate", None) in _SESSION_SWAPPED
            if not swapped and "pooling mode" not in str(error.orig):
                raise
        finally:
            await engine.dispose()
    raise Unavailable(
        f"The database at {address.location} is behind a pooler, such as PgBouncer, in transaction "
        "or statement mode, where the bot's locks do not hold. Use the direct connection's URL, "
        "or put the pooler in session mode."
    )


async def _sessions_of(connection: AsyncConnection) -> set[int | None]:
    """Return the server's processes that serve a few transactions in a row."""
    sessions = set()
    for _ in range(3):
        sessions.add(await connection.scalar(select(func.pg_backend_pid())))
        await connection.rollback()
    return sessions


class PostgresLink:
    """Writes only on the connection that holds the locks, and takes them anew with a new one."""

    def __init__(self, address: Address, shards: Shards) -> None:
        self._address = address
        self._location = address.location
        self._engine = address.engine()
        self._shards = shards
        self._connection: AsyncConnection | None = None

    async def open(self) -> None:
        await require_sessions(self._address)
        await self._connected()

    async def transact(self, work: Callable[[Connection], None]) -> None:
        try:
            connection = await self._connected()
            try:
                await connection.run_sync(work)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                # The server restarted since the last write. Nothing is committed, so go again.
                connection = await self._connected()
                await connection.run_sync(work)
            transaction = await connection.scalar(_TRANSACTION_ID)
        except Exception:
            if self._connection is not None:
                await self._connection.rollback()
            raise
        try:
            await connection.commit()
        except Exception:
            if not await self._was_committed(transaction):
                raise

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.invalidate()  # Ends the session, and with it the locks.
            await connection.close()
        await self._engine.dispose()

    def check(self) -> None:
        """A server that is gone says so itself."""

    async def _was_committed(self, transaction: int) -> bool:
        """Ask on a new connection, since the answer to a commit can be lost on its way back."""
        status: str | None = None
        with suppress(StorageError), explained(self._location):
            await self.close()
            connection = await self._connected()
            status = await connection.scalar(_STATUS, {"id": transaction})
            await connection.rollback()
        if status not in ("committed", "aborted"):
            raise InDoubt(
                f"The database at {self._location} went away during a commit, which may be stored. "
                "Check that the server is running."
            )
        return status == "committed"

    async def _connected(self) -> AsyncConnection:
        if self._connection is not None and self._connection.invalidated:
            await self.close()  # Or SQLAlchemy would reconnect by itself, without the locks.
        if self._connection is None:
            self._connection = await self._engine.connect()
            try:
                await self._connection.run_sync(self._lock_and_migrate)
            except BaseException:
                await self.close()
                raise
        return self._connection

    def _lock_and_migrate(self, connection: Connection) -> None:
        connection.execute(_KEEPALIVES)
        connection.execute(select(func.pg_advisory_xact_lock(_START_LOCK)))
        # The server takes a moment to notice that the last holder was killed.
        connection.execute(text("SET LOCAL lock_timeout = '500ms'"))
        for shard in sorted(self._shards.ids):
            key = self._shards.count << 16 | shard
            try:
                connection.execute(select(func.pg_advisory_lock(_SHARD_LOCKS, key)))
            except DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
                    raise self._shards.taken(self._location, shard) from None
                raise
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        others = [divmod(key, 1 << 16) for key in connection.scalars(_HELD_BY_OTHERS)]
        self._shards.refuse_overlap(self._location, others)
        migrate.upgrade(connection, self._location, alone=not others)
        connection.commit()
