"""openmem.db, read and written so that OpenMem's own tools keep working. Reading never changes the file."""

import datetime
import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from paramemd.database import Database
from paramemd.files import FileChanged, file_state
from paramemd.model.fact import Fact, Sighting
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Change, Shelf
from paramemd.store.entries import Entry, decode_fact, encode_fact, number
from paramemd.store.para import Unreadable

COLUMNS = (
    "id",
    "content",
    "category",
    "source",
    "importance",
    "session_id",
    "created_at",
    "updated_at",
    "access_count",
)
_SELECT = f"select {', '.join(COLUMNS)} from memories"

Row = dict[str, Any]
Read = Callable[[str, str], list[Any]]
"""Given a table and a query of it, the rows. There are none if the table is missing."""


class OpenMem:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._db: Database | None = None
        self._opening = threading.Lock()

    def state(self) -> str:
        """Empty if there is no database."""
        if stamps := self._read("paramemd_state", "select stamp from paramemd_state"):
            return str(stamps[0][0])
        log = file_state(f"{self.path}-wal")
        return file_state(self.path) + ("" if log.startswith("0:") else log)

    def rows(self, ids: Sequence[str] | None = None, limit: int = -1) -> list[Row]:
        condition = "true" if ids is None else "id in (select value from json_each(?))"
        order = "importance desc, created_at desc, id desc"
        query = f"{_SELECT} where {condition} order by {order} limit ?"
        found = self._read("memories", query, (limit,) if ids is None else (json.dumps(ids), limit))
        return [dict(zip(COLUMNS, row, strict=True)) for row in found]

    def access_counts(self) -> dict[str, float]:
        return {
            str(row_id): number(count, 0)
            for row_id, count in self._read("memories", "select id, access_count from memories")
        }

    def load(self) -> Shelf:
        shelf = Shelf(MEMORIES, stamp=self.state(), last_number=last_id(self._read))
        for row, entry in all_rows(self._read):
            # Not with `put`, which would count it as a change.
            shelf.facts[str(row["id"])] = _settled(to_fact(row, entry))
            shelf.last_number = max(shelf.last_number, row["id"])
        return shelf

    def save(self, shelf: Shelf, changes: Iterable[Change]) -> None:
        with self.writing(expected=shelf.stamp) as db:
            # What leaves goes first, since a value that returns can have the same content.
            for before, after in sorted(changes, key=lambda change: bool(change[1] and change[1].active)):
                if after:
                    shelf.put(self._write(db, after, before))
                elif before:
                    db.execute("delete from memories where id = ?", (before.id,))
                    db.execute("delete from paramemd_memories where id = ?", (before.id,))
            db.execute(
                "insert into sqlite_sequence select 'memories', 0 "
                "where not exists (select 1 from sqlite_sequence where name = 'memories')"
            )
            db.execute("update sqlite_sequence set seq = max(seq, ?) where name = 'memories'", (shelf.last_number,))
            shelf.stamp = str(db.value("update paramemd_state set stamp = random() returning stamp"))

    def count_reads(self, reads: Mapping[str, int]) -> None:
        with self.writing() as db:
            for row_id, count in reads.items():
                db.execute("update memories set access_count = access_count + ? where id = ?", (count, row_id))

    def compressed_at(self, session: str) -> int | None:
        """When OpenMem, not paramemd, compressed a session."""
        rows = self._read(
            "paramemd_sessions", "select inherited_at from paramemd_sessions where session_id = ?", (session,)
        )
        query = "select compressed_at from compressed_sessions where session_id = ?"
        rows = rows or self._read("compressed_sessions", query, (session,))
        return rows[0][0] if rows else None

    def record_session(self, session: str, file: str, added: int) -> None:
        with self.writing() as db:
            db.execute("insert or ignore into paramemd_sessions values (?, ?)", (session, self.compressed_at(session)))
            db.execute(
                "insert into compressed_sessions (session_id, session_file, compressed_at, memory_count) "
                "values (?, ?, ?, ?) on conflict (session_id) do update "
                "set compressed_at = excluded.compressed_at, memory_count = memory_count + excluded.memory_count",
                (session, file, int(time.time()), added),
            )

    def scrub(self) -> None:
        """Leave no trace of deleted text. FTS5 keeps its words until segments are merged."""
        if self.state():
            with self.writing() as db:
                db.execute("insert into memories_fts (memories_fts) values ('optimize')")

    @contextmanager
    def writing(self, expected: str | None = None) -> Iterator[Database]:
        """A transaction on a database that has every table, and whose state is `expected`."""
        with self._faults():
            if expected is not None and self.state() != expected:
                raise FileChanged(self.path)
            db = self._open()
            if not self._has("paramemd_delete"):
                db.create(Path(__file__).with_suffix(".sql").read_text())
                expected = None
            with db.transaction():
                if expected is not None and self.state() != expected:
                    raise FileChanged(self.path)
                yield db
            # A copy or a commit of the one file is then whole, and no stale log meets a file put in its place.
            db.scrub()

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _write(self, db: Database, fact: Fact, old: Fact | None) -> Fact:
        now = int(time.time())
        retired = db.value("select retired from paramemd_memories where id = ?", (fact.id,))
        live = self.rows([fact.id])
        row = live[0] if live else json.loads(retired) if retired else _new_row(fact, now)
        if old:
            changes = {"content": "text", "category": "category", "importance": "importance"}
            edited = {
                key: getattr(fact, name) for key, name in changes.items() if getattr(fact, name) != getattr(old, name)
            }
            row |= {**edited, "updated_at": now} if edited else {}
            row |= {"created_at": _timestamp(fact.source)} if fact.created != old.created else {}
        entry = encode_fact(replace(fact, changed=True))
        record = (fact.id, json.dumps(entry, ensure_ascii=False), None if fact.active else json.dumps(row))
        db.execute("insert or replace into paramemd_memories values (?, ?, ?)", record)
        if not fact.active:
            db.execute("delete from memories where id = ?", (fact.id,))
        elif live:
            settings = ", ".join(f"{column} = ?" for column in COLUMNS)
            db.execute(f"update or ignore memories set {settings} where id = ?", (*row.values(), fact.id))
        else:
            db.execute(f"insert or ignore into memories ({', '.join(COLUMNS)}) values (?{', ?' * 8})", [*row.values()])
        return _settled(fact)

    def _read(self, table: str, query: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._faults():
            return self._open().rows(query, parameters) if file_state(self.path) and self._has(table) else []

    def _has(self, name: str) -> bool:
        return bool(self._open().value("select 1 from sqlite_master where name = ?", (name,)))

    def _open(self) -> Database:
        with self._opening:
            if self._db is None or self._db.is_gone():
                self._db = Database(self.path, "", durable=True)
            return self._db

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cure = "Close the program that holds it" if "locked" in str(error) else "Repair it or make room"
            raise Unreadable(f"{self.path} cannot be used ({error}). {cure}; new memories wait until then.") from error


def all_rows(read: Read) -> Iterator[tuple[Row, Entry]]:
    """Current and retired memories in the order of their ids, each with paramemd's entry if it has one."""
    rows = {row[0]: dict(zip(COLUMNS, row, strict=True)) for row in read("memories", _SELECT)}
    entries = {}
    for row_id, entry, retired in read("paramemd_memories", "select id, entry, retired from paramemd_memories"):
        entries[row_id] = entry
        if retired:
            rows.setdefault(row_id, json.loads(retired))
    # Each is let go as it is given, so that a large store is not in memory twice.
    for row_id in sorted(rows):
        yield rows.pop(row_id), json.loads(entries.pop(row_id, "{}"))


def last_id(read: Read) -> int:
    """The highest id that was ever given out, as SQLite records it."""
    found = read("sqlite_sequence", "select seq from sqlite_sequence where name = 'memories'")
    return max((int(seq) for (seq,) in found), default=0)


def to_fact(row: Row, entry: Entry) -> Fact:
    """The row is what other tools edit, so it wins over paramemd's own entry."""
    seconds = min(max(number(row["created_at"], 0), 0), 2**35)
    columns = {
        "id": str(row["id"]),
        "fact": str(row["content"]),
        "category": row["category"] or "general",
        "importance": min(max(number(row["importance"], 0.5), 0), 1),
        "created": str(datetime.date.fromtimestamp(seconds)),
        "accessCount": row["access_count"],
    }
    return decode_fact(entry | columns, datetime.date.today())


def _settled(fact: Fact) -> Fact:
    """Its entry is paramemd's own and can be made again. Keeping it would treble what a memory takes up."""
    return replace(fact, stored={}, changed=False)


def _new_row(fact: Fact, now: int) -> Row:
    """Columns that a fact has no field for can be given under `row` in its stored entry."""
    first = fact.source
    source = f"session:{first.session}" if first.session else f"note:{first.path}" if first.path else "manual"
    created = now if first.date == datetime.date.today() and not first.time else _timestamp(first)
    values = (int(fact.id), fact.text, fact.category, source, fact.importance, first.session or None, created, now, 0)
    given = fact.stored.get("row") or {}
    return {column: given.get(column, value) for column, value in zip(COLUMNS, values, strict=True)}


def _timestamp(sighting: Sighting) -> int:
    return int(datetime.datetime.fromisoformat(f"{sighting.date}T{sighting.time or '12:00'}").timestamp())
