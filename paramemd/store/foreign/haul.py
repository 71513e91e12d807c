"""What was found to import, in the spec's own form."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paramemd.store.entries import Entry
from paramemd.store.openmem import Row


@dataclass
class FoundEntity:
    path: str
    """Where it belongs below para/."""
    file: Path
    header: dict[str, Any] = field(default_factory=dict)
    entries: list[Any] = field(default_factory=list)
    summary: str = ""
    exported: bool = False
    """paramemd wrote it, so nothing in it needs to be filled in."""


@dataclass
class FoundMemory:
    row: Row
    entry: Entry
    """Its source and history, if paramemd has kept any."""


@dataclass
class Haul:
    entities: list[FoundEntity] = field(default_factory=list)
    memories: list[FoundMemory] = field(default_factory=list)
    last_memory_id: int = 0
    deleted: set[str] = field(default_factory=set)
    """The marks of the lines whose facts were deleted."""
    pages: dict[Path, str] = field(default_factory=dict)
    """The Markdown files of entities that have nothing else, each with its entity's path."""
    note_folders: list[Path] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def refuse(self, place: object, cause: object) -> None:
        reason = " ".join(str(getattr(cause, "strerror", None) or cause).split())[:200]
        self.problems.append(f"{place} was left out ({reason}). Put that right, and import again.")
