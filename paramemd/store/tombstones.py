"""Marks that keep deleted lines from being read again. They live with the facts, so no new ledger revives a line.

A mark is a digest and the last day to which it applies, as `<digest>_<YYYYMMDD>`.
What is written after a deletion is news. A deleted entity leaves a mark of its last id, so that none is reused.
"""

import datetime
import re
from collections.abc import Iterable
from pathlib import Path

from paramemd.files import file_state, write_file
from paramemd.model.fact import Sighting
from paramemd.model.passage import Passage, digest
from paramemd.model.shelf import id_number
from paramemd.model.text import fold

_CLOCK = re.compile(r"^\W*\d\d?:\d\d\b")


class Tombstones:
    def __init__(self, para_dir: Path) -> None:
        self._file = para_dir / ".deleted"
        self._state = ""
        self._last_days: dict[str, str] = {}

    def add(self, lines: Iterable[tuple[Passage | Sighting, bool]], today: datetime.date) -> None:
        """Each comes with whether it means the same wherever it stands. "Due on 3 May" does not."""
        marks = []
        for line, anywhere in lines:
            words = _words(line.text if isinstance(line, Passage) else line.wording)
            keys = (line.hash, digest(words, str(line.date)), *[digest(words)] * anywhere)
            marks += [f"{key}_{max(today, line.date):%Y%m%d}" for key in keys]
        self.add_marks(marks)

    def add_last_number(self, slug: str, number: int) -> None:
        self.add_marks([f"{_ids_key(slug)}_{number:09}"])

    def last_number(self, slug: str) -> int:
        """The highest id that a deleted entity with this folder name had given out."""
        return id_number(self._read().get(_ids_key(slug), ""))

    def marks(self) -> set[str]:
        return {f"{key}_{day}" for key, day in self._read().items()}

    def add_marks(self, new: Iterable[str]) -> None:
        if (marks := self.marks().union(new)) != self.marks():
            write_file(self._file, "".join(f"{mark}\n" for mark in sorted(marks)).encode(), expected=self._state)

    def covers(self, line: Passage | Sighting, text: str, line_hash: str = "") -> bool:
        """Whether a text of this line, or one that it stands under, was deleted."""
        last_days, words = self._read(), _words(text)
        day = f"{line.date:%Y%m%d}" if line.dated else "0"
        return any(last_days.get(key, "") >= day for key in (line_hash, digest(words, str(line.date)), digest(words)))

    def without(self, passages: list[Passage]) -> list[Passage]:
        """The other passages, no longer quoting a deleted line as their parent or heading."""
        if not self._read():
            return passages
        gone = {passage.text for passage in passages if self.covers(passage, passage.text, passage.hash)}
        quoted = {text: passage for passage in passages for text in passage.context}
        gone |= {text for text, passage in quoted.items() if self.covers(passage, text)}
        return [passage.unquoting(gone) for passage in passages if passage.text not in gone]

    def _read(self) -> dict[str, str]:
        if (state := file_state(self._file)) != self._state:
            marks = sorted(self._file.read_text(errors="replace").split()) if state else []
            self._last_days, self._state = dict(mark.partition("_")[::2] for mark in marks), state
        return self._last_days


def _ids_key(slug: str) -> str:
    """So short that it cannot confirm a guess at the name. Two names that share one merely skip some ids."""
    return f"ids{digest(slug)[:4]}"


def _words(text: str) -> str:
    """A line stays the same line with a time in front, or with other capitals and punctuation."""
    return " ".join(re.findall(r"\w+", fold(_CLOCK.sub("", text))))
