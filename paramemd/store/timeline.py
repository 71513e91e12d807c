"""The day's timeline note: passing events from conversations. paramemd owns it and never reads it as a note."""

import datetime
from collections.abc import Collection
from pathlib import Path

from paramemd.files import file_state, write_file
from paramemd.model.fact import Sighting
from paramemd.model.summary import inline


def add_event(folder: Path, event: Sighting) -> None:
    """Its line ends in the passage's hash, by which `delete` finds it."""
    file = folder / f"{event.date}-timeline.md"
    state = file_state(file)
    existing = file.read_bytes() if state else f"# Timeline of {event.date}\n\n".encode()
    if (start := f"- {inline(event.text)} <!-- ".encode()) not in existing:
        line = start + f"{event.hash} -->\n".encode()
        write_file(file, existing + b"\n" * (not existing.endswith(b"\n")) + line, expected=state)


def remove_events(folder: Path, date: datetime.date, hashes: Collection[str]) -> None:
    file = folder / f"{date}-timeline.md"
    if state := file_state(file):
        lines = file.read_bytes().splitlines(keepends=True)
        marks = tuple(f"<!-- {passage_hash} -->".encode() for passage_hash in hashes)
        if (kept := [line for line in lines if not line.rstrip().endswith(marks)]) != lines:
            write_file(file, b"".join(kept), expected=state)
