"""The training notes as labelled passages."""

import datetime
import re
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from paramemd.extract.cues import cues
from paramemd.extract.features import is_sentence, section
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile
from paramemd.sources.markdown import cut

NOTES = Path(__file__).with_name("notes")
ROUTINE, ARGUABLE = "", "?"

_DECIDING = {"todo", "plan", "idea", "research", "decide", "lesson"}
"""Under such a heading, a line has its label because of the heading."""
_LABELLED = re.compile(r"(?:([POARHCL?])\|)?(.*)")


@dataclass(frozen=True)
class Note:
    workspace: str
    profile: Profile
    passages: list[Passage]
    labels: list[str]

    @property
    def style(self) -> str:
        return self.workspace.partition("-")[0]


def read_notes(folder: Path = NOTES) -> list[Note]:
    return [note for file in sorted(folder.glob("*.txt")) for note in _read_workspace(file)]


def _read_workspace(file: Path) -> list[Note]:
    head, *parts = re.split(r"^=== (.+)\n", file.read_text("utf-8"), flags=re.MULTILINE)
    names = (tuple(re.findall(rf"^{field}: (.+)", head, re.MULTILINE)) for field in ("owner", "agent"))
    profile = Profile(*names)
    notes = []
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        labels, lines = zip(*(_LABELLED.match(line).groups(ROUTINE) for line in body.split("\n")), strict=True)
        passages = cut("\n".join(lines), f"memory/{name}", datetime.date(2026, 1, 1))
        notes.append(Note(file.stem, profile, passages, [labels[passage.line - 1] for passage in passages]))
    return notes


def without_headings(note: Note) -> Note | None:
    """A note's whole sentences as a bare list, which is how many agents write."""
    lines = [
        (replace(passage, headings=(), form="bullet"), label)
        for passage, label in zip(note.passages, note.labels, strict=True)
        if passage.headings and is_sentence(passage) and not cues(section(passage)) & _DECIDING
    ]
    return Note(note.workspace, note.profile, *map(list, zip(*lines, strict=True))) if lines else None
