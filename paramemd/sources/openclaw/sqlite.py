"""Transcripts in an agent's SQLite file. It also holds logins, so only the transcript tables are ever queried."""

import sqlite3
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import zstandard

from paramemd.sources.openclaw.transcript import MAX_EVENT_BYTES, Cursor

SETTLE_SECONDS = 2
"""A commit shows in a file's time before it shows to readers, so the time of a fresh write proves nothing."""

_SESSIONS = """
    select session_id, session_key, {generation},
        (select max(seq) + 1 from transcript_events where session_id = windows.session_id),
        (select json_extract(event_json, '$.cwd') from transcript_events
            where session_id = windows.session_id and seq = 0 and json_valid(event_json))
    from session_windows windows
    where coalesce(chat_type, 'direct') = 'direct' and session_key not glob 'agent:*:cron:*'
    order by created_at
"""
_GENERATION = "(select generation from transcript_rewrite_watermarks where session_id = windows.session_id)"


@dataclass(frozen=True)
class Session:
    file: Path
    id: str
    key: str
    generation: str
    length: int
    cwd: str

    @property
    def state(self) -> str:
        return f"{self.generation}:{self.length}"

    def holds(self, cursor: Cursor) -> bool:
        return cursor.check == self.generation and cursor.line <= self.length

    def events(self, after: Cursor) -> Generator[tuple[Cursor, bytes]]:
        with _open(self.file) as database:
            packed = "event_zstd" if "event_zstd" in _columns(database, "transcript_events") else "null"
            query = f"""select seq + 1, cast(event_json as blob), {packed} from transcript_events
                where session_id = ? and seq >= ? and seq < ? order by seq"""
            for line, text, frame in database.execute(query, (self.id, after.line, self.length)):
                yield Cursor(line, check=self.generation), text or _unpack(frame)


@dataclass
class Store:
    file: Path
    _sessions: list[Session] = field(default_factory=list)
    _listed_at: list[tuple[int, float]] | None = None

    def sessions(self) -> list[Session]:
        """Its direct sessions. Opening the file wakes whatever watches it, so one that is unchanged stays shut."""
        if not self.file.is_file():
            return []
        statuses = [file.stat() for file in (self.file, Path(f"{self.file}-wal")) if file.exists()]
        state = [(status.st_size, status.st_mtime) for status in statuses if status.st_size]
        if state != self._listed_at:
            settled = all(abs(time.time() - written) > SETTLE_SECONDS for _, written in state)
            self._sessions = self._list()
            self._listed_at = state if settled else None
        return self._sessions

    def _list(self) -> list[Session]:
        with _open(self.file) as database:
            # Versions that keep transcripts in JSONL have this file too, for the logins alone.
            if not _columns(database, "transcript_events"):
                return []
            generation = _GENERATION if _columns(database, "transcript_rewrite_watermarks") else "null"
            rows = database.execute(_SESSIONS.format(generation=generation)).fetchall()
        return [
            Session(self.file, session_id, key, generation or "", length, str(cwd or ""))
            for session_id, key, generation, length, cwd in rows
            if length
        ]


def _open(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True))


def _columns(database: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in database.execute("select name from pragma_table_info(?)", (table,))}


def _unpack(frame: bytes | None) -> bytes:
    try:
        if not frame or zstandard.frame_content_size(frame) > MAX_EVENT_BYTES:
            return b""
        return zstandard.decompress(frame, MAX_EVENT_BYTES)
    except zstandard.ZstdError:
        return b""
