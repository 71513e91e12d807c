"""`search` and `list`."""

import datetime
from heapq import nlargest
from typing import Annotated, Literal

from msgspec import Meta, structs

from paramemd.model.record import Record
from paramemd.operations.lookup import Name, find_entity
from paramemd.operations.methods import Request, Result
from paramemd.operations.workspace import Workspace
from paramemd.search import ranking
from paramemd.search.query import Hit, Kind, Query, Source

MOST_HITS = 1000


class Filters(Request, kw_only=True):
    entity: Name | None = None
    category: Name | None = None
    kind: Kind | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    history: bool = False


class Search(Filters, kw_only=True):
    query: str
    limit: Annotated[int, Meta(ge=1, le=MOST_HITS)] = 10
    as_of: datetime.date | None = None
    track: bool = True


class Listing(Filters, kw_only=True):
    limit: Annotated[int, Meta(ge=1, le=2**62)] = 10
    order: Literal["importance", "recent", "access"] = "importance"


def search(ws: Workspace, request: Search) -> Result:
    query = Query(request.query, request.limit, as_of=request.as_of, **_filters(ws, request))
    hits = ranking.search(ws.index, query, ws.today)
    if request.track:
        ws.accesses.extend(hit.ref for hit in hits if hit.kind != "passage" and not hit.superseded)
    return {"results": hits}


def list_records(ws: Workspace, request: Listing) -> Result:
    """Listing is not an access, or memory would keep itself warm."""
    filters = _filters(ws, request)
    if request.order == "access":
        # A memory's count is kept in openmem.db alone.
        counts = ws.memories.access_counts()
        everything = ws.index.listing.select(**filters)
        records = nlargest(request.limit, everything, key=lambda record: counts.get(record.ref, record.access_count))
    else:
        records = list(ws.index.listing.select(**filters, order=request.order, limit=request.limit))
    return {"results": [listed(record) for record in records]}


def listed(record: Record) -> Result:
    """In the form of a hit, with importance as the score."""
    source = Source(record.path, record.line)
    details = (record.importance, record.date, record.entity, record.category, source, record.until is not None)
    return structs.asdict(Hit(record.ref, record.kind, record.text, *details)) | {"importance": record.importance}


def _filters(ws: Workspace, request: Filters) -> Result:
    values = {field: getattr(request, field) for field in Filters.__struct_fields__}
    category = request.category and request.category.lower()
    return values | {"entity": request.entity and find_entity(ws, request.entity), "category": category}
