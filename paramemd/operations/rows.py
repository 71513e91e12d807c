"""`rows.search`, `rows.list` and `rows.update`: the same operations, with results in the form of OpenMem's rows."""

import datetime
import time
from collections.abc import Sequence

from msgspec import structs

from paramemd.operations import recall, update
from paramemd.operations.methods import Result
from paramemd.operations.workspace import Workspace
from paramemd.sources.secrets import mask


def search(ws: Workspace, request: recall.Search) -> Result:
    hits = [structs.asdict(hit) for hit in recall.search(ws, request)["results"]]
    rows = _rows(ws, hits)
    for row, hit in zip(rows, hits, strict=True):
        del row["session_id"]
        # As in FTS5, the lowest is the best.
        row["fts_rank"] = -round(hit["score"], 3)
    return {"count": len(rows), "memories": rows}


def list_rows(ws: Workspace, request: recall.Listing) -> Result:
    rows = _rows(ws, recall.list_records(ws, request)["results"])
    return {"count": len(rows), "memories": rows}


def update_row(ws: Workspace, request: update.Update) -> Result:
    updated = update.update(ws, request)
    return {"updated": True, "memory": _rows(ws, [updated])[0]}


def _rows(ws: Workspace, hits: Sequence[Result]) -> list[Result]:
    """A memory is a real row. A fact or a line of a note is given the same columns, and its ref for an id."""
    stored = {
        record.ref: {"importance": record.importance, "access_count": record.access_count, "entity": record.entity_name}
        for record in ws.index.listing.by_ref(hit["ref"] for hit in hits if hit["kind"] == "fact")
    }
    if numbers := [hit["ref"] for hit in hits if hit["kind"] == "memory"]:
        stored |= {str(row["id"]): row | {"source": mask(str(row["source"]))} for row in ws.memories.rows(numbers)}
    return [_row(hit, stored.get(hit["ref"], {})) for hit in hits]


def _row(hit: Result, stored: Result) -> Result:
    day: datetime.date = hit["date"]
    source = hit["source"]
    path = source["path"] if isinstance(source, dict) else source.path
    row = {"id": hit["ref"], "content": "", "category": hit["category"] or "note", "source": path or "manual"}
    row |= {"importance": 0.5, "session_id": None, "access_count": 0} | stored | {"content": hit["text"]}
    for column in ("created_at", "updated_at"):
        try:
            moment = datetime.datetime.fromtimestamp(row[column])
        except (KeyError, TypeError, ValueError, OverflowError, OSError):
            # Only a memory has a time of day, and OpenMem lets anything into these columns.
            moment = datetime.datetime.combine(day, datetime.time())
            row[column] = int(time.mktime(day.timetuple()))
        row[f"{column}_human"] = moment.isoformat(" ", "minutes")
    return row
