"""From a query to its hits."""

import datetime

from paramemd.errors import Problem
from paramemd.model.passage import Passage
from paramemd.search.catalog import parse_ids
from paramemd.search.index import Index
from paramemd.search.query import Hit, Query, Source
from paramemd.search.words import terms

MAX_QUERY_CHARACTERS = 2000


def search(index: Index, query: Query, today: datetime.date) -> list[Hit]:
    if not query.text.strip():
        raise Problem("The query is empty. Give a few words or a question.")
    if len(query.text) > MAX_QUERY_CHARACTERS:
        raise Problem(f"The query is over {MAX_QUERY_CHARACTERS:,} characters long. Shorten it.")
    match = " OR ".join(f'"{term}"' for term in terms(query.text) or [""])
    best = "select group_concat(rowid) from (select rowid from words where words match ? order by rank limit ?)"
    items = index.entries.load(parse_ids(index.db.value(best, (match, query.limit))).tolist()).values()
    return [
        Hit(i.ref, "passage", i.text, 1, i.date, None, None, Source(i.path, i.line), False)
        if isinstance(i, Passage)
        else Hit(i.ref, i.kind, i.text, 1, i.date, i.entity, i.category, Source(i.path, i.line), bool(i.until))
        for i in items
    ]
