"""An entity's file of facts, whichever container it keeps them in."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paramemd.model.names import slug, title
from paramemd.store.foreign.haul import FoundEntity, Haul
from paramemd.store.foreign.places import place_of, type_in
from paramemd.store.foreign.spellings import bare, chain, respelled

_LISTS = ("facts", "items", "entries")
_TEXTS = ("fact", "content", "text")


def read_entity(haul: Haul, file: Path, values: list[Any], folders: Sequence[str], name: str) -> None:
    """`name` is that of the entity's folder or file, and `folders` are those above it."""
    header, items = _unpack(values)
    modified = datetime.date.fromtimestamp(file.stat().st_mtime)
    entries = []
    for number, item in enumerate(items, 1):
        try:
            entries.append(respelled(item, modified))
        except ValueError as error:
            haul.refuse(f"Entry {number} of {file}", error)
    if items and not entries:
        return
    if not header:
        entries = _latest_versions(entries)
    chain(entries)
    entity = new_entity(file, folders, name, header)
    entity.entries = entries
    dates = sorted(entry["created"] for entry in entries) or [str(modified)]
    entity.header = {"created": dates[0], "lastUpdated": dates[-1]} | entity.header
    haul.entities.append(entity)


def new_entity(file: Path, folders: Sequence[str], name: str, header: dict[str, Any]) -> FoundEntity:
    described = (header.get(key) for key in ("_metadata", "metadata"))
    stated = next((value for value in described if isinstance(value, dict)), {}) | header
    stated_type = str(stated.get("entity_type") or stated.get("type") or "")
    names = [given for given in (stated.get("name"), stated.get("entity"), name) if isinstance(given, str) and given]
    # The scripts file every name in another alphabet under "unnamed".
    path = place_of(folders, names[0] if name == "unnamed" else name, stated_type)
    folder = path.rpartition("/")[2]
    known = {"entity": folder, "entity_type": type_in([stated_type, *folders]) or "resources"}
    written_out = stated.get("name") or next((given for given in names if given != slug(given)), title(folder))
    if written_out != title(folder):
        known["name"] = str(written_out)
    return FoundEntity(path, file, {"createdReason": "Imported"} | header | known)


def _unpack(values: list[Any]) -> tuple[dict[str, Any], list[Any]]:
    """What describes the entity, and the items that should be facts."""
    header: dict[str, Any] = {}
    items: list[Any] = []
    for value in values:
        keys = {bare(key): key for key in value} if isinstance(value, dict) else {}
        if key := next((keys[name] for name in _LISTS if name in keys), None):
            held = value[key] or []
            if not isinstance(held, list):
                raise ValueError(f'its "{key}" is not a list')
            header |= {other: inner for other, inner in value.items() if other != key}
            items += held
        elif isinstance(value, list):
            items += value
        elif not keys.keys().isdisjoint(_TEXTS) or (keys and len(values) > 1):
            items.append(value)
        elif value != {}:
            raise ValueError("it holds no list of facts")
    return header, items


def _latest_versions(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A file that is only appended to changes an entry by writing it again."""
    return list({(entry["id"] or entry["created"], entry["fact"]): entry for entry in entries}.values())
