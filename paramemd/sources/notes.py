"""Finding daily notes, dating them, and reading only what is new in them."""

import datetime
import os
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from paramemd.errors import Problem
from paramemd.files import file_state
from paramemd.model.dates import AmbiguousDate, find_date
from paramemd.model.passage import Passage, digest
from paramemd.sources.markdown import Place, cut_from
from paramemd.sources.reading import Reading

MAX_NOTE_BYTES = 4_000_000
MAX_LINE_CHARACTERS = 50_000

_NOTE_NAME = re.compile(r"(?!\.|\d{4}-\d\d-\d\d-timeline\.md$).*\.(?:md|markdown)", re.IGNORECASE | re.DOTALL)
_SESSION_NOTE = re.compile(r"\s*# Session: \d{4}-\d\d-\d\d")
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w\"'-]+:)(?:.*\n){1,200}?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_FRONT_DATE = re.compile(r"^(?:date|created|day)[ \t]*:(.*)", re.IGNORECASE | re.MULTILINE)
_DERIVED = re.compile(
    # OpenClaw's dreaming, to its end mark or, while that is still being written, to the next heading.
    r"\n(?:## (?:Light|REM|Deep) Sleep\s{1,9})?<!-- openclaw:dreaming:(?:\w+):start -->"
    r"(?:(?:\n(?!<!-- openclaw:).*+)*+\n<!-- openclaw:dreaming:\w+:end -->|(?:\n(?!#).*+)*+)"
    # What the para-memory scripts appended. It has no end mark, so one paragraph or one list is taken.
    r"|\n## \d\d:\d\d - Checkpoint[ \t]*(?:(?:\n[-*] .*)+|(?:\n[^-*#\n].*)+)?"
    r"|<!--(?:[^<-]|-(?!->)){0,2000}+-->"
)
_UNDECODED = re.compile("[\udc80-\udcff]")


class _Stamp(msgspec.Struct, array_like=True):
    file: str
    start: str = ""
    """A digest of the date and of all the lines before `place`."""
    place: Place = Place()


def is_note(folder: Path, file: Path) -> bool:
    if not file.is_relative_to(folder):
        return False
    return bool(_NOTE_NAME.fullmatch(file.name)) and all(map(_is_read, file.relative_to(folder).parts[:-1]))


def find_notes(folder: Path) -> Iterator[tuple[str, str]]:
    """Each note's path below the folder, and its state. Links to folders are not followed, since they can loop."""
    for parent, folders, files in os.walk(folder):
        folders[:] = filter(_is_read, folders)
        prefix = os.path.relpath(parent, folder).removeprefix(".")
        for name in filter(_NOTE_NAME.fullmatch, files):
            if state := file_state(f"{parent}/{name}"):
                yield f"{prefix}/{name}".lstrip("/"), state


def is_current(stamp: str | None, state: str) -> bool:
    return stamp is not None and stamp.startswith(f'["{state}"')


def read_note(folder: Path, file: Path, path: str, stamp: str | None, first_seen: datetime.date) -> Reading:
    """A note that cannot be read gives no passages and a warning, and is tried again when it changes."""
    state = file_state(file)
    try:
        last = msgspec.json.decode(stamp or '[""]', type=_Stamp)
        return _cut(_text(file), file.relative_to(folder), path, state, last, first_seen)
    except (Problem, PermissionError) as error:
        cause = error if isinstance(error, Problem) else "permission denied; make it readable"
        return Reading(path, _encode(_Stamp(state)), [], warning=f"{path} was not read: {cause}.")


def _is_read(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name.lower() not in ("dreaming", "node_modules")


def _text(file: Path) -> str:
    if file.stat().st_size > MAX_NOTE_BYTES:
        raise Problem(f"it is over {MAX_NOTE_BYTES // 10**6} MB; split it")
    text = file.read_text(encoding="utf-8-sig", errors="surrogateescape")
    if "\0" in text:
        raise Problem("it is not UTF-8 text; save it as UTF-8")
    return "" if _SESSION_NOTE.match(text) else text


def _cut(text: str, name: Path, path: str, state: str, last: _Stamp, first_seen: datetime.date) -> Reading:
    front = _FRONT_MATTER.match(text)
    date, doubt = _date(name, front[0] if front else "")
    if front:
        text = _blank(front) + text[front.end() :]
    lines = _DERIVED.sub(_blank, f"\n{text}")[1:].split("\n")
    warning = _drop_unreadable(lines) or doubt

    def start(place: Place) -> str:
        return digest(str(date), *lines[: place.line])

    place = last.place if last.place.line <= len(lines) and start(last.place) == last.start else Place()
    passages, after = cut_from(place, lines, Passage(path, 0, date or first_seen, "", "", dated=bool(date)))
    return Reading(
        path, _encode(_Stamp(state, start(after), after)), passages, place.line, warning and f"{path}: {warning}."
    )


def _date(name: Path, front_matter: str) -> tuple[datetime.date | None, str]:
    """`name` is the path below the notes folder. A date above that, such as a backup's, is not the note's."""
    doubt = ""
    for text in (name.name, *_FRONT_DATE.findall(front_matter), name.as_posix()):
        try:
            if date := find_date(text):
                return date, ""
        except AmbiguousDate as error:
            doubt = f"read as undated, since {error}"
    return None, doubt


def _drop_unreadable(lines: list[str]) -> str:
    """Blank the lines that cannot be read, and say what is wrong with the first."""
    warning = ""
    for at, line in enumerate(lines):
        too_long = len(line) > MAX_LINE_CHARACTERS
        if too_long or (not line.isascii() and _UNDECODED.search(line)):
            lines[at] = ""
            cause = f"over {MAX_LINE_CHARACTERS:,} characters; split it" if too_long else "not UTF-8; save it as UTF-8"
            warning = warning or f"line {at + 1} was left out, as it is {cause}"
    return warning


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _encode(stamp: _Stamp) -> str:
    return msgspec.json.encode(stamp).decode()
