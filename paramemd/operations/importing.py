"""`import`: take in another store, leaving it as it is. What is here already is not added again."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from paramemd.errors import BadRequest, Problem
from paramemd.files import file_state
from paramemd.operations import mirror
from paramemd.operations.desk import change
from paramemd.operations.import_entities import Arrivals
from paramemd.operations.import_facts import add_memories
from paramemd.operations.import_notes import copy_note, notes_of
from paramemd.operations.methods import Request, Result
from paramemd.operations.summaries import redraw
from paramemd.operations.workspace import Workspace
from paramemd.sources.secrets import mask
from paramemd.store.foreign.haul import Haul
from paramemd.store.foreign.survey import survey
from paramemd.store.para import Unreadable

MOST_PROBLEMS = 100


class Import(Request):
    path: Annotated[str, Meta(max_length=4096)]
    """Absolute, since the daemon's working folder is not the caller's."""
    dry_run: bool = False


def import_store(ws: Workspace, request: Import) -> Result:
    """Each entity is written whole, so an import that is cut short is finished by running it again."""
    haul = survey(_source(request.path))
    notes = notes_of(haul)
    if not (haul.entities or haul.memories or haul.deleted or notes or haul.problems or haul.last_memory_id):
        raise Problem(f"{request.path} holds no facts, memories or notes. docs/moving.md lists what can be imported.")
    counts: Counter[str] = Counter(entities=0, facts=0, memories=0, notes=0, known=0)
    mirror.sync_shelves(ws)
    arrivals = Arrivals(ws, haul.entities, dry_run=request.dry_run)
    for entity in haul.entities:
        with _step(haul, entity.file):
            counts.update(change(ws, partial(arrivals.take, entity)))
    if haul.memories or haul.last_memory_id:
        with _step(haul, "The memories"):
            counts.update(change(ws, partial(add_memories, haul, dry_run=request.dry_run)))
    if not request.dry_run:
        with ws.locked():
            ws.tombstones.add_marks(haul.deleted)
            # Last, so that each summary is drawn once, with all the links to it.
            for path in ws.roster.undrawn(arrivals.touched):
                redraw(ws, path)
    for file, name in notes.items():
        with _step(haul, file), ws.locked():
            counts["notes"] += copy_note(ws.settings.memory_dir, file, name, dry_run=request.dry_run)
    return {"dry_run": request.dry_run, **counts, "added_to": arrivals.added, "problems": _told(haul.problems)}


def _source(path: str) -> Path:
    source = Path(path)
    if "\0" in path or not source.is_absolute():
        raise BadRequest(f"{path!r} is not an absolute path. Give the whole path.")
    if not (source.is_dir() or file_state(source)):
        raise Problem(
            f"There is no folder or file at {path}. Give a workspace, a PARA folder, a database or an export."
        )
    return source


def _told(problems: list[str]) -> list[str]:
    """A parser's complaint can quote a secret, and a file of some other data has a problem on every line."""
    more = len(problems) - MOST_PROBLEMS
    return [*map(mask, problems[:MOST_PROBLEMS]), *[f"{more:,} more parts were left out."] * (more > 0)]


@contextmanager
def _step(haul: Haul, what: object) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        haul.problems.append(f"{what} was left out, since {error}")
    except (OSError, ValueError, OverflowError) as error:
        haul.refuse(what, error)
