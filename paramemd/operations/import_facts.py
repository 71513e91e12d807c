"""Telling imported facts and memories from those that are here, and adding the new ones with their history."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from paramemd.model.fact import Fact
from paramemd.model.passage import digest
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Shelf
from paramemd.operations.desk import Desk
from paramemd.operations.masking import masked
from paramemd.operations.workspace import Workspace
from paramemd.store.entries import Entry, number
from paramemd.store.foreign.haul import Haul
from paramemd.store.openmem import Row, to_fact

MARK = "imported"
"""The key of a digest by which an entry is still known after someone has corrected its text."""


class _Twins:
    """Finds the fact that an arriving one repeats. A value that returns on a later day is another fact."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._facts = {sign: fact for fact in facts for sign in (*_signs(fact), _text(fact.text))}

    def of(self, fact: Fact) -> Fact | None:
        signs = [*_signs(fact), *([] if fact.source.dated else [_text(fact.text)])]
        return next((self._facts[sign] for sign in signs if sign in self._facts), None)


def with_marks(entries: list[Entry]) -> list[Entry]:
    """An id that would not work in a ref is left for a new one to be given."""
    for entry in entries:
        entry.setdefault(MARK, digest(entry["fact"], "" if entry["source"].get("undated") else entry["created"]))
        entry["id"] = "" if "#" in entry["id"] else entry["id"]
    return entries


def marked(fact: Fact) -> Fact:
    """For a fact that is about to be reworded, so that an older copy of it is still known."""
    return fact.edit(stored=fact.stored | {MARK: _mark(fact)})


def unknown_facts(ws: Workspace, here: Shelf, arriving: Shelf) -> list[Fact]:
    twins = _Twins(here.facts.values())
    return [fact for fact in arriving.facts.values() if not twins.of(fact) and not _was_deleted(ws, fact)]


def add_facts(desk: Desk, here: Shelf, arriving: Shelf, fresh: list[Fact]) -> None:
    """They get new ids and meet the facts here, so that the newer of two values wins."""
    if fresh:
        desk.reconciler(here.path).absorb(fresh)
        twins = _Twins(here.facts.values())
        places = {fact.id: twin.id for fact in arriving.facts.values() if (twin := twins.of(fact))}
        _restore_chains(here, arriving.facts.values(), places, {fact.id for fact in fresh})


def add_memories(haul: Haul, desk: Desk, *, dry_run: bool) -> Counter[str]:
    """A memory keeps its id if this workspace has not got that far."""
    here = desk.ws.load(MEMORIES) if dry_run else desk.shelf(MEMORIES)
    twins = _Twins(here.facts.values())
    # OpenMem holds a text once, and masking can make two rows the same.
    current: dict[str, Fact] = {}
    edited = {_origin(row): row for row in desk.ws.memories.rows() if row["updated_at"] != row["created_at"]}
    arriving, places, fresh = [], {}, set()
    for memory in sorted(haul.memories, key=lambda memory: memory.row["id"]):
        row = masked(memory.row)
        arriving.append(fact := to_fact(row, masked(memory.entry)))
        if twin := twins.of(fact) or (current.get(fact.text) if fact.active else None):
            places[fact.id] = twin.id
        elif not fact.source.hash and (later := edited.get(_origin(row))) and _is_newer(later, row):
            places[fact.id] = str(later["id"])
        elif not _was_deleted(desk.ws, fact):
            here.last_number = max(here.last_number, row.pop("id") - 1)
            pointer = fact.superseded_by if "#" in (fact.superseded_by or "") else None
            new = replace(fact, id=here.new_id(), superseded_by=pointer, stored={"row": row}, changed=True)
            here.put(new) if dry_run else desk.put(here, new)
            current |= {new.text: new} if new.active else {}
            places[fact.id] = new.id
            fresh.add(fact.id)
    _restore_chains(here, arriving, places, fresh)
    if fresh:
        here.last_number = max(here.last_number, haul.last_memory_id)
    return Counter(memories=len(fresh), known=len(arriving) - len(fresh))


def _restore_chains(here: Shelf, arriving: Iterable[Fact], places: dict[str, str], fresh: set[str]) -> None:
    """Repeat each replacement that a new fact takes part in. `places` gives each arriving id's id here."""
    for old in arriving:
        heir = old.superseded_by or ""
        if (
            old.id in places
            and heir in places
            and places[old.id] != places[heir]
            and not fresh.isdisjoint((old.id, heir))
        ):
            fact, successor = here.facts[places[old.id]], here.facts[places[heir]]
            if not fact.active:
                here.put(fact.edit(superseded_by=fact.superseded_by or successor.id))
            elif fact.sightings[-1].date <= successor.created:
                here.put(fact.retired(successor.id, old.superseded_on or successor.created))


def _signs(fact: Fact) -> Iterator[object]:
    """The surest first. The last are the line or the moment that it came from, which no rewording changes."""
    for seen in fact.sightings:
        yield _text(seen.text), seen.date, fact.active
    if fact.active:
        yield _text(fact.text), "active"
    for seen in fact.sightings:
        yield _text(seen.text), seen.date
    yield _mark(fact)
    # Only `add` gives a time to the millisecond and no hash.
    if fact.source.hash or "." in fact.source.time:
        yield fact.source.hash or fact.source.time, fact.created


def _mark(fact: Fact) -> str:
    return str(fact.stored.get(MARK) or digest(_text(fact.text), str(fact.created)))


def _origin(row: Row) -> tuple[object, ...]:
    """All that a row of OpenMem's keeps when it is reworded and given another id."""
    return row["created_at"], row["source"], row["session_id"]


def _is_newer(row: Row, other: Row) -> bool:
    return number(row["updated_at"], 0) > number(other["updated_at"], 0)


def _text(text: str) -> str:
    """Other tools store text unmasked."""
    return str(masked(text, "fact")).strip()


def _was_deleted(ws: Workspace, fact: Fact) -> bool:
    return any(seen.wording and ws.tombstones.covers(seen, seen.wording, seen.hash) for seen in fact.sightings)
