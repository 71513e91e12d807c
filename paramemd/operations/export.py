"""`export`: all that is stored, as records from which `import` makes the same store again."""

from collections.abc import Iterator

import msgspec

from paramemd.files import file_state
from paramemd.model import summary
from paramemd.model.fact import Fact
from paramemd.model.shelf import Shelf
from paramemd.operations.masking import masked
from paramemd.operations.methods import Request, Result
from paramemd.operations.workspace import Workspace
from paramemd.sources.secrets import mask
from paramemd.store.entries import encode_fact
from paramemd.store.foreign.exports import EntityRecord, FactRecord, MarksRecord
from paramemd.store.foreign.haul import Haul
from paramemd.store.foreign.memories import read_database
from paramemd.store.openmem import to_fact
from paramemd.store.para import Unreadable, encode_shelf


def export(ws: Workspace, request: Request) -> Result:
    """A store that cannot be read is named in `problems`. Exporting is not an access."""
    records: list[object] = []
    problems = []
    memories = Haul()
    with ws.locked():
        for path in sorted(ws.para.states()):
            try:
                records += _entity_records(ws, ws.para.load(path))
            except Unreadable as error:
                problems.append(str(error))
        if file_state(database := ws.settings.openmem_db):
            try:
                read_database(memories, database)
            except ValueError as error:
                problems.append(f"{database} cannot be read ({error}). Repair it.")
        deleted = sorted(ws.tombstones.marks())
    for memory in sorted(memories.memories, key=lambda memory: memory.row["id"]):
        fact = to_fact(memory.row, memory.entry)
        entry = encode_fact(msgspec.structs.replace(fact, stored={}, changed=True))
        records.append({"kind": "memory", **masked(memory.row), "status": _status(fact), "entry": masked(entry)})
    if deleted or memories.last_memory_id > max((memory.row["id"] for memory in memories.memories), default=0):
        records.append(MarksRecord(deleted, memories.last_memory_id))
    return {"records": records, "problems": problems + memories.problems}


def _entity_records(ws: Workspace, shelf: Shelf) -> Iterator[EntityRecord | FactRecord]:
    text = ws.para.read_summary(shelf.path).encode(errors="replace").decode()
    # The marks stay, to show which of a person's words stood above the generated part and which below.
    marks = f"{summary.START}\n{summary.END}\n"
    outline = summary.hand_written(text, shelf) and summary.merged(text, marks, shelf.path, shelf.facts.values)
    header = encode_shelf(shelf) | {"facts": shelf.stored["facts"]}
    yield EntityRecord(shelf.path, masked(header), mask(outline))
    for fact in shelf.facts.values():
        entry = masked(encode_fact(fact))
        yield FactRecord(shelf.ref(fact), shelf.path, entry["fact"], mask(fact.category), _status(fact), entry)


def _status(fact: Fact) -> str:
    return "active" if fact.active else "superseded"
