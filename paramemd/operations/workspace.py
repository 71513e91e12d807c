"""One workspace's stores, its lock, and recovery when a database is lost."""

import datetime
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from paramemd.database import Database, discard, is_corruption
from paramemd.errors import Problem, StartRefused
from paramemd.files import file_state, make_folder, write_file
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Shelf
from paramemd.model.tiers import Tiers
from paramemd.operations.roster import Roster
from paramemd.search.embedder import Embedder
from paramemd.search.index import Index
from paramemd.settings import Settings
from paramemd.store.ledger import Ledger
from paramemd.store.openmem import OpenMem
from paramemd.store.para import ParaFolder
from paramemd.store.tombstones import Tombstones

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from paramemd.model.names import NameBook
    from paramemd.operations.desk import OpenShelf

LOCK_SECONDS = 30

P = ParamSpec("P")
T = TypeVar("T")


class Workspace:
    """One thread at a time may change it. Others may search it meanwhile."""

    def __init__(self, settings: Settings) -> None:
        if not settings.workspace.is_dir():
            raise StartRefused(f"{settings.workspace} is not a folder. Run `paramemd init`, or change PARA_WORKSPACE.")
        self.settings = settings
        self.para = ParaFolder(settings.para_dir)
        self.memories = OpenMem(settings.openmem_db)
        self.tombstones = Tombstones(settings.para_dir)
        self.embedder = Embedder()
        self.problems: dict[str, str] = {}
        """What is wrong at the moment, by the part that found it."""
        self.accesses: deque[str] = deque(maxlen=100_000)
        """Refs that were read and not yet recorded."""
        self.open_shelves: dict[str, OpenShelf] = {}
        """Least recently used first."""
        self.name_book: tuple[str, NameBook] | None = None
        self.on_write: Callable[[], object] = lambda: None
        self.on_loss: Callable[[], object] = lambda: None
        """Called when the index or the ledger had to be started afresh, and must be filled again."""
        self._opening = threading.RLock()
        self._cache: tuple[Index, Roster] | None = None
        self._ledger: Ledger | None = None

    @property
    def today(self) -> datetime.date:
        return datetime.date.today()

    @property
    def tiers(self) -> Tiers:
        return Tiers(self.settings.hot_days, self.settings.warm_days, self.settings.high_freq_threshold)

    @property
    def index(self) -> Index:
        return (self._cache or self._open_cache())[0]

    @property
    def roster(self) -> Roster:
        return (self._cache or self._open_cache())[1]

    @property
    def ledger(self) -> Ledger:
        with self._opening:
            if self._ledger is None:
                self._ledger = Ledger(self._ledger_file)
                if not file_state(ignore := self.settings.state_dir / ".gitignore"):
                    write_file(ignore, b"*\n")
            return self._ledger

    def state(self, shelf: str) -> str:
        """It changes when the shelf's store does. Empty if there is none."""
        return self.memories.state() if shelf == MEMORIES else self.para.state(shelf)

    def load(self, shelf: str) -> Shelf:
        return self.memories.load() if shelf == MEMORIES else self.para.load(shelf)

    def all_problems(self) -> list[str]:
        return list(
            dict.fromkeys([*self.problems.copy().values(), *self.roster.errors().values(), *self.ledger.warnings()])
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other paramemd processes from writing. It can be nested."""
        make_folder(self.settings.state_dir)
        try:
            held = self._lock.acquire()
        except TimeoutError as error:
            raise Problem(f"Another paramemd has been writing for over {LOCK_SECONDS} s. Try again.") from error
        with held:
            yield

    def attempt(self, work: Callable[Concatenate["Workspace", P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a piece of work. A lost index or ledger is started afresh, and a failing disk becomes a `Problem`."""
        try:
            self._replace(lambda db: db.is_gone())
            try:
                return work(self, *args, **kwargs)
            except sqlite3.DatabaseError as error:
                if not is_corruption(error):
                    raise
                self._discard_corrupt()
                return work(self, *args, **kwargs)
        except (OSError, sqlite3.OperationalError) as error:
            places = f"{self.settings.workspace} and {self.settings.cache}"
            raise Problem(f"A file could not be used ({error}). Check the room and permissions in {places}.") from error

    def has_lost_a_database(self) -> bool:
        return any(db.is_gone() for db in self._databases())

    def close(self) -> None:
        for db in self._databases():
            db.close()
        self.memories.close()
        self._cache = self._ledger = None

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.settings.state_dir / "write.lock", timeout=LOCK_SECONDS, mode=0o600)

    @property
    def _ledger_file(self) -> Path:
        return self.settings.state_dir / "ledger.db"

    def _open_cache(self) -> tuple[Index, Roster]:
        with self._opening:
            if self._cache is None:
                index = Index(self.settings.cache, self.embedder)
                self._cache = index, Roster(index.db)
            return self._cache

    def _databases(self) -> list[Database]:
        return [holder.db for holder in (self._cache and self._cache[0], self._ledger) if holder]

    def _discard_corrupt(self) -> None:
        with self._opening:
            for file in (self._ledger_file, self.settings.cache / "index.db"):
                if file.exists() and not _is_sound(file):
                    discard(file)
            # A connection that met the damage is no more use, even if the file has been put right since.
            self._replace(lambda db: True)
            self.on_loss()

    def _replace(self, lost: Callable[[Database], bool]) -> None:
        """Another thread may be using the old connections, so they are left to close when it lets go."""
        for db in filter(lost, self._databases()):
            with self._opening:
                if not db.path.exists():
                    discard(db.path)
                if self._ledger and db is self._ledger.db:
                    self._ledger = None
                elif self._cache and db is self._cache[0].db:
                    self._cache = None
            self.on_loss()


def _is_sound(file: Path) -> bool:
    try:
        db = Database(file, "", durable=False)
        try:
            return bool(db.value("pragma quick_check") == "ok")
        finally:
            db.close()
    except sqlite3.DatabaseError as error:
        return not is_corruption(error)
