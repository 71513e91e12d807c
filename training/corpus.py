"""The training notes as labelled passages."""

import datetime
import re
from dataclasses import dataclass
from pathlib import Path

from paramemd.model.passage import Passage
from paramemd.model.profile import Profile
from paramemd.sources.markdown import cut

NOTES = Path(__file__).with_name("notes")
ROUTINE, ARGUABLE = "", "?"

_LABELLED = re.compile(r"(?:([POARHCL?])\|)?(.*)")


@dataclass(frozen=True)
class Note:
    workspace: str
    profile: Profile
    passages: list[Passage]
    labels: list[str]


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
