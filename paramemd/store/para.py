"""The PARA folder: one subfolder for each entity, with its facts.json and summary.md."""

import datetime
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from paramemd.errors import Problem
from paramemd.files import file_state, saved_state, write_file
from paramemd.model import summary
from paramemd.model.dates import loose_date
from paramemd.model.fact import Fact
from paramemd.model.names import FOLDERS, title, type_of
from paramemd.model.shelf import Shelf, id_number
from paramemd.store.entries import decode_fact, encode_fact, number

FACTS = "facts.json"
SUMMARY = "summary.md"
MAX_FACTS_BYTES = 100_000_000


class Unreadable(Problem):
    """A store that is left untouched until someone repairs it."""


class ParaFolder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def states(self) -> dict[str, str]:
        """Each entity's path, with the state of its facts.json."""
        return dict(self._walk(""))

    def state(self, path: str, name: str = FACTS) -> str:
        return file_state(f"{self.root}/{path}/{name}")

    def load(self, path: str) -> Shelf:
        """An empty shelf if there is no such entity yet."""
        file = self.root / path / FACTS
        if not (state := saved_state(file)):
            return decode_shelf(path, {"facts": []}, datetime.date.today())
        try:
            status = file.stat()
            if status.st_size > MAX_FACTS_BYTES:
                raise ValueError(f"it is over {MAX_FACTS_BYTES // 10**6} MB")
            document = msgspec.json.decode(file.read_text(encoding="utf-8-sig"))
            if not (isinstance(document, dict) and isinstance(document.get("facts"), list)):
                raise ValueError('it has no "facts" list; `paramemd import` reads other shapes')
        except (OSError, ValueError, RecursionError) as error:
            raise Unreadable(f"{file} cannot be read ({error}). Repair it; its new facts wait until then.") from error
        shelf = decode_shelf(path, document, datetime.date.fromtimestamp(status.st_mtime))
        shelf.stamp = state
        return shelf

    def save(self, shelf: Shelf) -> None:
        for fact in shelf.facts.values():
            if fact.changed:
                shelf.put(replace(fact, stored=encode_fact(fact), changed=False))
        content = msgspec.json.format(msgspec.json.encode(encode_shelf(shelf)), indent=2) + b"\n"
        shelf.stamp = write_file(self.root / shelf.path / FACTS, content, expected=shelf.stamp)

    def read_summary(self, path: str) -> str:
        return _summary_text(self.root / path / SUMMARY) if self.state(path, SUMMARY) else ""

    def write_summary(self, path: str, generated: str, addition: str = "", former: Iterable[Fact] = ()) -> str:
        """Replace the generated part if it differs, and return the file's state.

        `addition` is a person's text. `former` facts have just changed.
        """
        file = self.root / f"{path}/{SUMMARY}"
        state = saved_state(file)
        existing = _summary_text(file) if state else ""
        text = summary.merged(existing, generated, path, lambda: [*self.load(path).facts.values(), *former])
        if addition not in text:
            text += f"\n{addition}\n"
        if text == existing:
            return state
        # What is wholly generated can be made again after a power cut, so it need not wait for the disk.
        return write_file(file, text.encode(errors="surrogateescape"), expected=state, sync=text != generated)

    def _walk(self, path: str) -> Iterator[tuple[str, str]]:
        try:
            with os.scandir(f"{self.root}/{path}") as entries:
                folders = [entry for entry in entries if entry.name[0] != "." and entry.is_dir()]
        except OSError:
            return
        for folder in folders:
            inner = f"{path}{folder.name}"
            if state := self.state(inner):
                yield inner, state
            # Entities hold no others, so their folders need no listing. Links are followed only near the top.
            if (not state or inner in FOLDERS.values()) and (not folder.is_symlink() or inner.count("/") < 2):
                yield from self._walk(f"{inner}/")


def _summary_text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="surrogateescape")


def decode_shelf(path: str, document: dict[str, Any], undated: datetime.date) -> Shelf:
    folder = path.rpartition("/")[2]
    aliases, kind = document.get("aliases"), str(document.get("entity_type"))
    shelf = Shelf(
        path=path,
        name=str(document.get("name") or title(folder)),
        type=type_of(path) or (kind if kind in FOLDERS else "resources"),
        aliases=tuple(map(str, aliases)) if isinstance(aliases, list) else (),
        created=loose_date(document.get("created")),
        updated=loose_date(document.get("lastUpdated")),
        reason=str(document.get("createdReason") or ""),
    )
    facts, strays = [], []
    for entry in document["facts"]:
        if isinstance(entry, dict) and isinstance(entry.get("fact"), str) and entry["fact"].strip():
            facts.append(decode_fact(entry, shelf.created or undated))
        else:
            strays.append(entry)
    shelf.stored = {**document, "facts": strays}
    ids = [fact.id for fact in facts] + [str(entry.get("id")) for entry in strays if isinstance(entry, dict)]
    shelf.last_number = max(int(number(document.get("lastId"), 0)), *map(id_number, ids), 0)
    for fact in facts:
        # The para-memory scripts reuse an id after a fact is deleted by hand.
        shelf.put(fact if fact.id and fact.id not in shelf.facts else fact.edit(id=shelf.new_id()))
    shelf.former.clear()
    return shelf


def encode_shelf(shelf: Shelf) -> dict[str, Any]:
    stored = shelf.stored
    document = {
        "entity": shelf.slug,
        "entity_type": shelf.type,
        "created": shelf.created and str(shelf.created),
        "lastUpdated": shelf.updated and str(shelf.updated),
        "createdReason": shelf.reason,
        **{key: value for key, value in stored.items() if key != "facts"},
    }
    if loose_date(stored.get("lastUpdated")) != shelf.updated:
        document["lastUpdated"] = str(shelf.updated)
    if shelf.reason:
        document["createdReason"] = shelf.reason
    if shelf.name != title(shelf.slug) or "name" in stored:
        document["name"] = shelf.name
    if shelf.aliases or isinstance(stored.get("aliases"), list):
        document["aliases"] = list(shelf.aliases)
    facts = [*map(encode_fact, shelf.facts.values()), *stored.get("facts", ())]
    return {**document, "lastId": shelf.last_number, "facts": facts}
