"""The records of an export, one to a line."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from paramemd.model.record import MEMORIES
from paramemd.store.entries import Entry
from paramemd.store.foreign.haul import FoundEntity, Haul
from paramemd.store.foreign.memories import MemoryId, read_row

# No part of it starts with a dot, so it cannot leave para/.
_Path = Annotated[str, Meta(pattern=r"^[^./\x00][^/\x00]*(?:/[^./\x00][^/\x00]*)*\Z", max_length=1000)]


class EntityRecord(Struct, tag="entity", tag_field="kind"):
    entity: _Path
    header: dict[str, Any]
    """Its facts.json, with only those entries under `facts` that are no facts."""
    summary: str
    """Its summary.md without the generated lines."""


class FactRecord(Struct, tag="fact", tag_field="kind"):
    ref: str
    entity: _Path
    content: str
    category: str
    status: str
    entry: Entry
    """As in facts.json. The keys beside it are for people and scripts to read."""


class MarksRecord(Struct, tag="marks", tag_field="kind"):
    deleted: list[Annotated[str, Meta(pattern=r"^\w+\Z")]]
    last_memory_id: MemoryId


def records_in(values: list[Any]) -> list[Any] | None:
    """None if the values are not those of an export by paramemd or by OpenMem."""
    first = values[0] if values and isinstance(values[0], dict) else {}
    if isinstance(first.get("records"), list):
        return list(first["records"])
    ours = first.get("kind") in ("entity", "fact", "memory", "marks") and first.keys() & {"header", "entry", "deleted"}
    return values if ours or _is_memory(first) else None


def read_export(haul: Haul, file: Path, records: list[Any]) -> None:
    entities: dict[str, FoundEntity] = {}

    def entity(path: str) -> FoundEntity:
        if path == MEMORIES:
            raise ValueError(f"no entity can be called {MEMORIES}")
        return entities.setdefault(path, FoundEntity(path, file, exported=True))

    for number, value in enumerate(records, 1):
        try:
            if _is_memory(value):
                read_row(haul, file, value, value.get("entry", {}))
                continue
            match msgspec.convert(value, EntityRecord | FactRecord | MarksRecord):
                case EntityRecord(path, header, summary):
                    entity(path).entries += msgspec.convert(header.pop("facts", []), list)
                    entity(path).header, entity(path).summary = header, summary
                case FactRecord(entity=path, entry=entry):
                    entity(path).entries.append(entry)
                case MarksRecord(deleted, last_memory_id):
                    haul.deleted.update(deleted)
                    haul.last_memory_id = max(haul.last_memory_id, last_memory_id)
        except ValueError as error:
            haul.refuse(f"Record {number} of {file}", error)
    haul.entities += entities.values()


def _is_memory(value: object) -> bool:
    return isinstance(value, dict) and value.keys() >= {"content", "importance", "created_at", "updated_at"}
