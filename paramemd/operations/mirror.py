"""Keeping what derives from a shelf true to it: its records in the index and its row in the roster."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from paramemd.files import file_state
from paramemd.model.fact import Fact
from paramemd.model.names import title, type_of
from paramemd.model.passage import CONVERSATIONS
from paramemd.model.record import MEMORIES, Record
from paramemd.model.refs import split_ref
from paramemd.model.shelf import Change, Shelf, id_number
from paramemd.operations.workspace import Workspace
from paramemd.sources import notes
from paramemd.sources.secrets import mask
from paramemd.store.ledger import Key, State
from paramemd.store.para import Unreadable


def sync_shelves(ws: Workspace, paths: Iterable[str] | None = None) -> list[str]:
    """Index what people and other tools have changed, and return which shelves those were. No store is written."""
    changed = stale_shelves(ws, paths)
    for path in changed:
        # Under the index's own lock, so that a slower process cannot put back what it read earlier.
        with ws.index.db.transaction():
            _sync(ws, path)
    return changed


def stale_shelves(ws: Workspace, paths: Iterable[str] | None = None) -> list[str]:
    if paths is None:
        states, known = {**ws.para.states(), MEMORIES: _state(ws, MEMORIES)}, ws.roster.stamps()
    else:
        states = {path: _state(ws, path) for path in paths}
        known = {path: ws.roster.stamp(path) for path in states}
    return sorted(path for path in states.keys() | known.keys() if states.get(path, "") != known.get(path, ""))


def index_shelf(ws: Workspace, shelf: Shelf, only: Collection[Change] | None = None) -> None:
    """`only` narrows the work to these changes, if the rest is known to be indexed."""
    facts = shelf.facts.values() if only is None else [after for _, after in only if after]
    refs = None if only is None else {shelf.ref(fact) for pair in only for fact in pair if fact}
    with ws.index.db.transaction():
        ws.index.put_records(shelf.path, [masked_record(shelf, fact) for fact in facts], only=refs)
        ws.roster.put(shelf, ws.tiers, ws.today)


def masked_record(shelf: Shelf, fact: Fact) -> Record:
    """Other tools and people store text unmasked."""
    record = shelf.record(fact)
    return replace(record, text=mask(record.text), category=mask(record.category)) if fact.own_words else record


def _state(ws: Workspace, path: str) -> str:
    try:
        return ws.state(path)
    except Unreadable:
        return f"unreadable {file_state(ws.settings.openmem_db)}"


def _sync(ws: Workspace, path: str) -> None:
    state = _state(ws, path)
    if not state:
        ws.index.put_records(path, [])
        ws.roster.remove(path)
        return
    try:
        shelf = ws.load(path)
    except Unreadable as error:
        ws.roster.put_error(path, state, title(path.rpartition("/")[2]), type_of(path), str(error))
    else:
        _reopen_lost_lines(ws, shelf)
        index_shelf(ws, shelf)


def _reopen_lost_lines(ws: Workspace, shelf: Shelf) -> None:
    """A store whose ids have run backwards was not edited but put back, as by git. The notes still have the rest."""
    lost: dict[Key, State] = {}
    kind, entity = ("memory", None) if shelf.path == MEMORIES else (None, shelf.path)
    for record in ws.index.listing.select(kind=kind, entity=entity, history=True):
        if record.path and record.sightings and id_number(split_ref(record.ref)[1]) > shelf.last_number:
            stamp, state = ws.index.stamp(record.path), file_state(ws.settings.workspace / record.path)
            if notes.is_current(stamp, state) or record.path.startswith(CONVERSATIONS):
                lost[record.path, record.sightings[0][0]] = "waiting"
    if lost:
        ws.ledger.set_states(lost)
