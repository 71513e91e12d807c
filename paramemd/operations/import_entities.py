"""Where an imported entity goes, and how it is begun there or joined to the one that is there."""

import contextlib
import dataclasses
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from paramemd.files import file_state, sync_folder, write_file
from paramemd.model.names import AGENT, FOLDERS, OWNER, NameBook, name_key
from paramemd.model.shelf import Shelf
from paramemd.model.summary import hand_written
from paramemd.operations import mirror
from paramemd.operations.desk import Desk, name_book
from paramemd.operations.import_facts import add_facts, unknown_facts, with_marks
from paramemd.operations.masking import masked
from paramemd.operations.summaries import draw_summary
from paramemd.operations.workspace import Workspace
from paramemd.sources.secrets import mask
from paramemd.store.foreign.haul import FoundEntity
from paramemd.store.foreign.survey import SET_ASIDE
from paramemd.store.para import FACTS, SUMMARY, Unreadable, decode_shelf


class Arrivals:
    def __init__(self, ws: Workspace, entities: Sequence[FoundEntity], *, dry_run: bool) -> None:
        self.added: dict[str, int] = {}
        """How many facts each entity gained."""
        self.touched: set[str] = set()
        self._ws = ws
        self._dry_run = dry_run
        self._rehearsed: dict[str, Shelf] = {}
        self._existing = set(ws.roster.stamps())
        self._places = {entity.path: entity.path for entity in entities}
        names = name_book(ws)
        self._places = _apart({entity.path: self._place(entity, names) for entity in entities}, self._existing)
        self._folders = Counter(path.rpartition("/")[2] for path in self._places)
        self._by_folder = {path.rpartition("/")[2]: place for path, place in self._places.items()}

    def take(self, entity: FoundEntity, desk: Desk) -> Counter[str]:
        path = self._places[entity.path]
        arriving = self._shelf(entity, path)
        if own := self._own_path(entity.file):
            if self._reads_the_same(own, arriving):
                return Counter(known=len(arriving.facts))
            self._set_aside(own)
        if self._dry_run:
            return self._rehearse(arriving, replaced=own == path)
        here = desk.shelf(path)
        fresh = unknown_facts(self._ws, here, arriving)
        self.touched |= {path, *(link for fact in fresh for link in fact.links)}
        if here.stamp:
            desk.rename(here, here.name, (*here.aliases, *arriving.names))
            here.stored = arriving.stored | here.stored
            add_facts(desk, here, arriving, fresh)
            desk.commit(path)
        else:
            # Not through the desk, which would date the entity today.
            self._ws.para.save(_holding_only(arriving, {fact.id for fact in fresh}))
            mirror.sync_shelves(self._ws, [path])
        self._keep_summary(entity, arriving, path)
        return self._counted(path, len(fresh), len(arriving.facts) - len(fresh), new=not here.stamp)

    def _place(self, entity: FoundEntity, names: NameBook) -> str:
        """Its own path, unless the entity is here under another: renamed, merged, archived, or as the owner."""
        arriving = decode_shelf(entity.path, entity.header | {"facts": []}, self._ws.today)
        if entity.path in self._existing or not (other := names.find(arriving.name)):
            return entity.path
        keys = list(map(name_key, names.names(other)))
        merged = name_key(arriving.name) in keys[1:]
        renamed = name_key(arriving.name) == keys[0] and other not in self._places
        alike = names.type(other) == arriving.type or merged
        # An export is put back as it was, so USER.md alone moves nothing in it.
        present = other in self._existing or (other in (OWNER, AGENT) and not entity.exported)
        return other if (merged or renamed) and alike and present else entity.path

    def _shelf(self, entity: FoundEntity, path: str) -> Shelf:
        entries = masked(entity.entries)
        document = masked(entity.header) | {"facts": entries if entity.exported else with_marks(entries)}
        shelf = decode_shelf(entity.path, document, self._ws.today)
        if path != shelf.path:
            shelf.path = path
            shelf.stored["entity"] = shelf.slug
        shelf.created = shelf.created or (None if entity.exported else self._ws.today)
        for fact in list(shelf.facts.values()):
            fact = fact.edit(links=tuple(map(self._link, fact.links)))
            # Ids on a shelf that was here before are not those of the other store.
            holder, _, _ = (fact.superseded_by or "").rpartition("#")
            shelf.put(fact.edit(superseded_by=None) if self._places.get(holder) in self._existing else fact)
        return shelf

    def _link(self, link: str) -> str:
        return self._by_folder[link] if self._folders[link] == 1 else self._places.get(link, link)

    def _own_path(self, file: Path) -> str | None:
        """The entity's path, if the file is one of this workspace's own."""
        folder, root = file.parent.resolve(), self._ws.para.root.resolve()
        return (
            folder.relative_to(root).as_posix() if file.name == FACTS and folder.parent.is_relative_to(root) else None
        )

    def _reads_the_same(self, path: str, arriving: Shelf) -> bool:
        with contextlib.suppress(Unreadable):
            own = self._ws.load(path).facts.values()
            states = {(masked(fact.text, "fact").strip(), fact.active) for fact in own}
            return all((fact.text, fact.active) in states for fact in arriving.facts.values())
        return False

    def _set_aside(self, path: str) -> None:
        folder = self._ws.para.root / path
        if file_state(folder / SET_ASIDE):
            raise ValueError(f"{SET_ASIDE} beside it is in the way")
        if not self._dry_run:
            (folder / FACTS).rename(folder / SET_ASIDE)
            sync_folder(folder)
            mirror.sync_shelves(self._ws, [path])

    def _rehearse(self, arriving: Shelf, *, replaced: bool) -> Counter[str]:
        path = arriving.path
        new = path not in self._rehearsed and (replaced or path not in self._existing)
        here = self._rehearsed[path] = self._rehearsed.get(path) or (Shelf(path) if new else self._ws.load(path))
        fresh = unknown_facts(self._ws, here, arriving)
        here.facts |= {f"new {len(here.facts) + number}": fact for number, fact in enumerate(fresh)}
        return self._counted(path, len(fresh), len(arriving.facts) - len(fresh), new=new)

    def _keep_summary(self, entity: FoundEntity, arriving: Shelf, path: str) -> None:
        """Add each paragraph that a person wrote there and that is not here."""
        ws, text = self._ws, mask(entity.summary)
        written = hand_written(text, dataclasses.replace(arriving, path=entity.path))
        existing = mask(ws.para.read_summary(path))
        if written and not existing and entity.path == path:
            write_file(ws.para.root / path / SUMMARY, text.encode(), expected=ws.para.state(path, SUMMARY))
        elif missing := [part for part in written.split("\n\n") if part.strip() not in existing]:
            draw_summary(ws, path, addition="\n\n".join(missing))

    def _counted(self, path: str, added: int, known: int, *, new: bool) -> Counter[str]:
        if added or new:
            self.added[path] = self.added.get(path, 0) + added
        return Counter(entities=int(new), facts=added, known=known)


def _apart(places: dict[str, str], existing: set[str]) -> dict[str, str]:
    """With no entity inside another's folder, where it would not be seen."""
    holders = {str(folder) for path in existing for folder in Path(path).parents}
    entities = {*places.values(), *existing} - holders - {*FOLDERS.values()}

    def free(path: str) -> str:
        if path in holders:
            return f"{path}/{path.rpartition('/')[2]}"
        outer = next((str(folder) for folder in reversed(Path(path).parents) if str(folder) in entities), None)
        return outer + path.removeprefix(outer).replace("/", "-") if outer else path

    return {path: place if place in existing else free(place) for path, place in places.items()}


def _holding_only(shelf: Shelf, ids: set[str]) -> Shelf:
    kept = replace(shelf, facts=dict(shelf.facts))
    for fact_id in shelf.facts.keys() - ids:
        kept.remove(fact_id, kept.facts[fact_id].superseded_by)
    return kept
