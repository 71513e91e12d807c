"""SQLite files as paramemd uses them: private, in WAL mode, with one connection for each thread."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from paramemd.files import make_folder

BUSY_SECONDS = 3


class Database:
    def __init__(self, path: Path, schema: str, *, durable: bool) -> None:
        """Open or create the file. `schema` runs on every open. A `durable` file syncs each commit."""
        self.path = path
        self._durable = durable
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        if not path.exists():
            make_folder(path.parent)
            # SQLite gives its side files the mode of this one.
            path.touch(mode=0o600)
        self._inode = path.stat().st_ino
        try:
            self.connection.executescript(f"pragma journal_mode = wal; {schema}")
        except sqlite3.Error:
            self.close()
            raise

    @property
    def connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            self._connections.append(connection)
            connection.execute(f"pragma synchronous = {'full' if self._durable else 'normal'}")
            connection.execute("pragma secure_delete = on")
            self._local.connection = connection
        return connection

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        return self.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. A transaction inside another joins it."""
        connection = self.connection
        if connection.in_transaction:
            yield connection
            return
        connection.execute("begin immediate")
        with connection:
            yield connection

    def create(self, script: str, unless: str = "select 0") -> None:
        """Run a script as one transaction, unless a query shows that another process got there first."""
        try:
            self.connection.executescript(f"begin immediate; {script}; commit")
        except sqlite3.OperationalError:
            self.connection.rollback()
            if not self.value(unless):
                raise

    def scrub(self) -> None:
        """Empty the write-ahead log, where deleted text would otherwise linger."""
        self.execute("pragma wal_checkpoint(truncate)")

    def is_gone(self) -> bool:
        """Whether the file was deleted or replaced since it was opened."""
        try:
            return self.path.stat().st_ino != self._inode
        except FileNotFoundError:
            return True

    def close(self) -> None:
        for connection in self._connections:
            connection.close()


def is_corruption(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def discard(path: Path) -> None:
    """Delete a database with its side files."""
    for suffix in ("", "-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
