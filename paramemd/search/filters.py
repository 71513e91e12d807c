"""Which entries a query lets through."""

import datetime

from paramemd.search.catalog import Catalog, Ids
from paramemd.search.matches import Mask
from paramemd.search.outline import KINDS, Trait, code
from paramemd.search.query import Query


def wanted(catalog: Catalog, query: Query) -> Mask:
    """For every id, whether it passes the filters. Superseded records do, since they lead to their successors."""
    outlines = catalog.outlines[: catalog.size]
    mask: Mask = outlines["kind"] == KINDS[query.kind] if query.kind else outlines["kind"] > 0
    if not (query.kind or query.history):
        # What the agent said may be a guess, or an echo of a memory that has been replaced since.
        mask &= outlines["traits"] & Trait.REPLY == 0
    if query.entity:
        mask &= outlines["entity"] == code(query.entity)
    if query.category:
        mask &= outlines["category"] == code(query.category)
    if query.since:
        mask &= outlines["day"] >= query.since.toordinal()
    for last in filter(None, (query.until, query.as_of)):
        mask &= outlines["day"] <= last.toordinal()
    return mask


def superseded(catalog: Catalog, query: Query, ids: Ids) -> Mask:
    """Whether each had stopped being true by the day that the query is about."""
    day = query.as_of or datetime.date.max - datetime.timedelta(1)
    ended: Mask = catalog.outlines["until"][ids] <= day.toordinal()
    return ended
