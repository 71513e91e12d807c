"""`get`: one fact or memory with its source line and its earlier values, or one line of a note."""

from paramemd.errors import Problem
from paramemd.model.fact import Fact, Sighting
from paramemd.model.passage import Passage
from paramemd.model.record import MEMORIES
from paramemd.model.refs import line_ref
from paramemd.model.shelf import Shelf
from paramemd.operations.desk import Desk
from paramemd.operations.lookup import Name, find_fact
from paramemd.operations.methods import Request, Result
from paramemd.operations.mirror import masked_record
from paramemd.operations.recall import listed
from paramemd.operations.workspace import Workspace
from paramemd.sources.secrets import mask


class Get(Request):
    ref: Name | int
    track: bool = True


def get(ws: Workspace, request: Get) -> Result:
    if place := line_ref(request.ref):
        passages = passages_at(ws, *place)
        first, text = passages[0], " ".join(passage.text for passage in passages)
        source = {"path": first.path, "line": first.line}
        return {"ref": first.ref, "kind": "passage", "text": text, "date": first.date, "entity": None, "source": source}
    desk = Desk(ws)
    shelf, fact = find_fact(desk, request.ref)
    desk.commit_all()
    if request.track:
        ws.accesses.append(shelf.ref(fact))
    return describe(ws, shelf, fact)


def passages_at(ws: Workspace, path: str, line: int) -> list[Passage]:
    if passages := ws.index.passages(path, line, line):
        return passages
    raise Problem(f"Nothing was read at {path}:{line}. `paramemd search` shows refs.")


def describe(ws: Workspace, shelf: Shelf, fact: Fact) -> Result:
    """A memory also has its columns of openmem.db."""
    row = ws.memories.rows([fact.id]) if shelf.path == MEMORIES else []
    summary = brief(ws, shelf, fact)
    return {
        **summary,
        **(row[0] | {"content": summary["text"], "origin": row[0]["source"]} if row else {}),
        "source": _source(fact.source),
        "repeats": [_source(sighting) for sighting in fact.sightings[1:]],
        "history": [brief(ws, shelf, earlier) for earlier in shelf.history(fact)],
    }


def brief(ws: Workspace, shelf: Shelf, fact: Fact) -> Result:
    record = masked_record(shelf, fact)
    return listed(record) | {
        "status": "active" if fact.active else "superseded",
        "superseded_by": record.successor,
        "superseded_on": record.until,
        "tier": ws.tiers.of(fact, ws.today) if fact.active and record.entity else None,
        "pinned": fact.pinned,
        "provisional": fact.provisional,
        "access_count": fact.access_count,
        "last_accessed": fact.last_accessed,
        "links": fact.links,
        "source": _source(fact.source),
    }


def _source(sighting: Sighting) -> Result:
    wording = mask(sighting.wording) or None
    return {"path": sighting.path or None, "line": sighting.line or None, "date": sighting.date, "wording": wording}
