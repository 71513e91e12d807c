"""The day's timeline note: passing events from conversations. paramemd owns it and never reads it as a note."""

import datetime
from collections.abc import Iterable
from pathlib import Path

from paramemd.files import file_state, write_file


def add_event(folder: Path, date: datetime.date, text: str) -> None:
    file = folder / f"{date}-timeline.md"
    state = file_state(file)
    existing = file.read_bytes() if state else f"# Timeline of {date}\n\n".encode()
    if (line := _line(text)) not in existing:
        write_file(file, existing + b"\n" * (not existing.endswith(b"\n")) + line, expected=state)


def remove_events(folder: Path, date: datetime.date, texts: Iterable[str]) -> None:
    file = folder / f"{date}-timeline.md"
    if state := file_state(file):
        lines, unwanted = file.read_bytes().splitlines(keepends=True), set(map(_line, texts))
        if not unwanted.isdisjoint(lines):
            write_file(file, b"".join(line for line in lines if line not in unwanted), expected=state)


def _line(text: str) -> bytes:
    return f"- {' '.join(text.split())}\n".encode()
