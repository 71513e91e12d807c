"""`delete`: make a fact, a memory, a line or a whole entity leave every file and index that paramemd owns."""

import contextlib
from collections.abc import Sequence

from msgspec.structs import replace

from paramemd.errors import Problem
from paramemd.files import sync_folder
from paramemd.model.fact import Fact, Sighting
from paramemd.model.names import OWNER, name_key
from paramemd.model.passage import LAST_LINE, Passage
from paramemd.model.record import MEMORIES
from paramemd.model.refs import is_entity, line_ref
from paramemd.model.shelf import Shelf
from paramemd.operations import mirror
from paramemd.operations.crossing import open_records
from paramemd.operations.desk import Desk, change
from paramemd.operations.detail import passages_at
from paramemd.operations.lookup import Name, find_entity, find_fact
from paramemd.operations.methods import Request, Result
from paramemd.operations.placing import is_waiting
from paramemd.operations.summaries import own_notes, redraw
from paramemd.operations.workspace import Workspace
from paramemd.store import timeline
from paramemd.store.para import FACTS, SUMMARY, Unreadable


class Delete(Request):
    ref: Name | int
    confirm: bool = False
    """Needed for a whole entity."""


def delete(ws: Workspace, request: Delete) -> Result:
    """Notes are never written to, so the result names the lines that still hold the text."""
    ref = str(request.ref)
    with ws.locked():
        entity = find_entity(ws, ref) if is_entity(ref) else None
        if entity and not request.confirm:
            raise Problem(f"This deletes {entity} with all its facts, for good. Confirm it with --yes.")
        passages = passages_at(ws, *place) if (place := line_ref(ref)) else []
        doomed = _doomed(Desk(ws), ref, entity, passages)
        sightings = [sighting for _, fact in doomed for sighting in fact.sightings if sighting.hash]
        wordings = {sighting.wording for sighting in sightings} | {passage.text for passage in passages}
        for path in {sighting.path for sighting in sightings}:
            passages += [passage for passage in ws.index.passages(path, 1, LAST_LINE) if passage.text in wordings]
        hashes = {sighting.hash for sighting in sightings} | {passage.hash for passage in passages}

        # First the mark that keeps the lines from being read again. If the rest is cut short, the user can repeat it.
        lines = [(seen, _stands_alone(shelf, seen)) for shelf, fact in doomed for seen in fact.sightings if seen.hash]
        ws.tombstones.add([*lines, *((passage, False) for passage in passages)], ws.today)
        ws.ledger.set_states({(passage.path, passage.hash): "deleted" for passage in passages})
        ws.index.purge(hashes)
        change(ws, lambda desk: _remove(desk, doomed, hashes))
        for path in [entity] if entity else [p for p in {shelf.path for shelf, _ in doomed} if _is_left_bare(ws, p)]:
            _remove_entity(ws, path)
        for date in {sighting.date for sighting in sightings} | {passage.date for passage in passages}:
            timeline.remove_events(ws.settings.memory_dir, date, hashes)
        ws.index.erase_removed()
        with contextlib.suppress(Unreadable):
            ws.memories.scrub()
    deleted = [shelf.ref(fact) for shelf, fact in doomed]
    return {"deleted": deleted, "entity": entity, "still_in": sorted({passage.ref for passage in passages})}


def _doomed(desk: Desk, ref: str, entity: str | None, passages: Sequence[Passage]) -> list[tuple[Shelf, Fact]]:
    if entity:
        shelf = desk.shelf(entity)
        return [(shelf, fact) for fact in shelf.facts.values()]
    records = desk.ws.index.records_from(passage.hash for passage in passages)
    return [find_fact(desk, found) for found in ([record.ref for record in records] if passages else [ref])]


def _stands_alone(shelf: Shelf, seen: Sighting) -> bool:
    """Whether the line is about the same subject under any heading."""
    return shelf.path in (MEMORIES, OWNER) or any(
        set(name_key(name)[:1]) & {*name_key(seen.wording)} for name in shelf.names
    )


def _is_left_bare(ws: Workspace, path: str) -> bool:
    """An entity in the inbox is there for its facts alone, and its name could give them away."""
    return is_waiting(path) and not (shelf := ws.load(path)).facts and not own_notes(ws, shelf)


def _remove(desk: Desk, doomed: list[tuple[Shelf, Fact]], hashes: set[str]) -> None:
    for old, fact in doomed:
        if fact.id in (shelf := desk.shelf(old.path)).facts:
            shelf.remove(fact.id, shelf.facts[fact.id].superseded_by)
    # Another fact from the same line quotes that line as its source.
    for path, sibling in open_records(desk, desk.ws.index.records_from(hashes)):
        quiet = (replace(seen, wording="") if seen.hash in hashes else seen for seen in sibling.sightings)
        desk.shelf(path).put(sibling.edit(sightings=tuple(quiet)))


def _remove_entity(ws: Workspace, path: str) -> None:
    """Other files that a person keeps in its folder are not paramemd's to delete."""

    def unlink(desk: Desk) -> None:
        for source in {*ws.roster.linked_from(path, dormant=True)} - {path, MEMORIES, *ws.roster.errors()}:
            shelf = desk.shelf(source)
            for fact in shelf.facts.values():
                shelf.put(fact.relinked(path, None))

    change(ws, unlink)
    leaving = ws.load(path)
    ws.tombstones.add_last_number(leaving.slug, leaving.last_number)
    neighbours = ws.roster.linked_to(path)
    folder = ws.para.root / path
    for name in (SUMMARY, FACTS):
        (folder / name).unlink(missing_ok=True)
    sync_folder(folder)
    with contextlib.suppress(OSError):
        folder.rmdir()
    mirror.sync_shelves(ws, [path])
    for neighbour in ws.roster.undrawn(neighbours):
        redraw(ws, neighbour)
    ws.on_write()
