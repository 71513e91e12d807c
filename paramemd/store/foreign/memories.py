"""The rows of an OpenMem database, read without changing it."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import msgspec

from paramemd.store.entries import Entry
from paramemd.store.foreign.documents import read_text
from paramemd.store.foreign.haul import FoundMemory, Haul
from paramemd.store.openmem import all_rows, last_id

SUFFIXES = (".db", ".sqlite", ".sqlite3", ".sql")
_MOST_MILLIONS_OF_STEPS = 200
_MOST_GROWTH = 20

MemoryId = Annotated[int, msgspec.Meta(lt=2**53)]
"""It leaves ids to be given out after it."""


class _Columns(msgspec.Struct, kw_only=True):
    id: MemoryId
    content: str
    category: str = "general"
    source: str = "manual"
    importance: float | str = 0.5
    session_id: str | None = None
    created_at: int | float | str
    updated_at: int | float | str
    access_count: int = 0


def read_database(haul: Haul, file: Path) -> None:
    """Memories that paramemd has retired there come too. `file` can also be a dump of SQL."""
    try:
        with closing(_open(file)) as db:
            db.execute("begin")
            tables = {name for (name,) in db.execute("select name from sqlite_master where type = 'table'")}
            if tables and tables.isdisjoint(("memories", "compressed_sessions")):
                raise ValueError("it is not an OpenMem database")

            def read(table: str, query: str) -> list[Any]:
                return db.execute(query).fetchall() if table in tables else []

            haul.last_memory_id = max(haul.last_memory_id, msgspec.convert(last_id(read), MemoryId))
            for row, entry in all_rows(read):
                read_row(haul, file, row, entry)
    except (sqlite3.Error, TypeError) as error:
        raise ValueError(error) from error


def read_row(haul: Haul, file: Path, row: dict[str, Any], entry: object) -> None:
    try:
        columns = msgspec.structs.asdict(msgspec.convert(row, _Columns, strict=False))
        haul.memories.append(FoundMemory(columns, msgspec.convert(entry, Entry)))
    except msgspec.ValidationError as error:
        haul.refuse(f"Memory {row.get('id')} of {file}", error)


def _open(file: Path) -> sqlite3.Connection:
    dump = file.suffix.lower() == ".sql"
    # Recent rows can be in the log alone. With no log, even a reader would leave side files behind.
    mode = "mode=ro" if Path(f"{file.resolve()}-wal").exists() else "immutable=1"
    db = sqlite3.connect(":memory:" if dump else f"{file.resolve().as_uri()}?{mode}", uri=True, isolation_level=None)
    db.text_factory = lambda text: text.decode(errors="replace")
    if dump:
        # A dump is a program, so it gets no other file and only so much time and room.
        steps = count()
        db.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        db.set_progress_handler(lambda: next(steps) > _MOST_MILLIONS_OF_STEPS, 1_000_000)
        db.execute(f"pragma max_page_count = {1000 + _MOST_GROWTH * file.stat().st_size // 4096}")
        db.executescript(read_text(file))
    return db
