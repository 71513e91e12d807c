"""The day's timeline note: passing events from conversations. paramemd owns it and never reads it as a note."""

import datetime
from pathlib import Path

from paramemd.files import file_state, write_file


def add_event(folder: Path, date: datetime.date, text: str) -> None:
    file = folder / f"{date}-timeline.md"
    state = file_state(file)
    existing = file.read_bytes() if state else f"# Timeline of {date}\n\n".encode()
    line = f"- {' '.join(text.split())}\n".encode()
    if line not in existing:
        write_file(file, existing + b"\n" * (not existing.endswith(b"\n")) + line, expected=state)
