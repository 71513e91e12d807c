"""Transcripts as OpenClaw kept them up to 2026.7.1: a JSONL file for each session, and an index."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO

import msgspec

from paramemd.files import file_state
from paramemd.sources.openclaw.events import parse
from paramemd.sources.openclaw.transcript import MAX_EVENT_BYTES, Cursor

CHECKED_BYTES = 1024
_FILE_NAME = re.compile(r"(?P<id>[\w-]+?)(?:-topic-[\w-]+)?\.jsonl(?:\.reset\.[\w.-]+Z)?")


class _Entry(msgspec.Struct, rename="camel"):
    session_id: str | None = None
    chat_type: str | None = None
    usage_family_session_ids: list[str] | None = None


@dataclass(frozen=True)
class Session:
    file: Path
    id: str
    key: str
    state: str

    @property
    def cwd(self) -> str:
        with self.file.open("rb") as stream:
            header = parse(stream.readline(MAX_EVENT_BYTES))
        return header.cwd if header else ""

    def holds(self, cursor: Cursor) -> bool:
        with self.file.open("rb") as stream:
            return cursor.check == _check(stream, cursor.offset)

    def events(self, after: Cursor) -> Generator[tuple[Cursor, bytes]]:
        line = after.line
        with self.file.open("rb") as stream:
            stream.seek(after.offset)
            while text := stream.readline(MAX_EVENT_BYTES):
                if len(text) == MAX_EVENT_BYTES:
                    while text and not text.endswith(b"\n"):
                        text = stream.readline(MAX_EVENT_BYTES)
                    text = b"too long"
                elif not text.endswith(b"\n") and not parse(text):
                    return  # It is still being written.
                if text.strip():
                    line, offset = line + 1, stream.tell()
                    yield Cursor(line, offset, _check(stream, offset)), text


def sessions(folder: Path) -> list[Session]:
    """The direct sessions, oldest first. A file that the index does not list could be a group's, and is left out."""
    index = folder / "sessions.json"
    if not index.is_file():
        return []
    entries = msgspec.json.decode(index.read_text(encoding="utf-8-sig"), type=dict[str, _Entry])
    keys = {
        session_id: key
        for key, entry in entries.items()
        if entry.chat_type in (None, "direct")
        for session_id in (*(entry.usage_family_session_ids or ()), entry.session_id)
    }
    # Of two files with one id, the live one sorts first and so is kept.
    names = (_FILE_NAME.fullmatch(file.name) for file in sorted(folder.iterdir(), reverse=True))
    files = {name["id"]: folder / name[0] for name in names if name}
    return [
        Session(files[session_id], session_id, key, state)
        for session_id, key in keys.items()
        if session_id and session_id in files and (state := file_state(files[session_id]))
    ]


def _check(stream: BinaryIO, offset: int) -> str:
    """A digest of the bytes just before an offset, which is where it leaves the stream."""
    start = stream.seek(max(0, offset - CHECKED_BYTES))
    return blake2b(stream.read(offset - start), digest_size=8).hexdigest()
