"""What ties entries together: a line to the records made from it, and a superseded record to the latest value."""

import json
from collections import defaultdict

from paramemd.database import Database
from paramemd.search.catalog import Ids

Links = dict[int, list[int]]

_RECORDS = """
    select json_group_array(json_array(value, record)) from json_each(?)
    cross join passages on passages.id = value cross join sightings using (hash)
"""
# `union` ends a chain that someone has edited into a loop.
_SUCCESSORS = """
    with recursive chain (first, id, successor) as (
        select id, id, successor from records where id in (select value from json_each(?)) and successor is not null
        union select first, records.id, records.successor from chain cross join records on ref = chain.successor
    )
    select json_group_array(json_array(first, id)) from chain where id != first
"""


def records_of(db: Database, passages: Ids) -> Links:
    return _links(db, _RECORDS, passages)


def successors_of(db: Database, records: Ids) -> Links:
    """Every later value in each one's chain."""
    return _links(db, _SUCCESSORS, records)


def _links(db: Database, query: str, ids: Ids) -> Links:
    links: Links = defaultdict(list)
    for start, end in json.loads(db.value(query, (json.dumps(ids.tolist()),))):
        links[start].append(end)
    return links
