"""Records by their fields, with no question asked."""

import datetime
import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Literal, NamedTuple

from paramemd.database import Database
from paramemd.model.record import Record
from paramemd.search.entries import decode_record

_ORDERS = {"importance": "importance desc, day desc, id desc", "recent": "day desc, length(ref) desc, ref desc"}


class Tally(NamedTuple):
    """The active records of one kind and category."""

    kind: str
    category: str
    number: int
    importance: float
    """Their mean."""
    oldest: datetime.date
    newest: datetime.date


class Listing:
    def __init__(self, db: Database) -> None:
        self._db = db

    def select(
        self,
        *,
        kind: str | None = None,
        entity: str | None = None,
        category: str | None = None,
        since: datetime.date | None = None,
        until: datetime.date | None = None,
        history: bool = False,
        order: Literal["importance", "recent"] = "importance",
        limit: int = -1,
    ) -> Iterator[Record]:
        """One at a time, as there can be a great many. Superseded ones only with `history`."""
        tests = {
            "kind = ?": kind,
            "entity = ?": entity,
            "category = ?": category,
            "day >= ?": since and since.toordinal(),
            "day <= ?": until and until.toordinal(),
            "active >= ?": not history,
        }
        given = {test: value for test, value in tests.items() if value is not None}
        query = f"select body from records where {' and '.join(given)} order by {_ORDERS[order]} limit ?"
        with closing(self._db.execute(query, (*given.values(), limit))) as rows:
            yield from (decode_record(body) for (body,) in rows)

    def by_ref(self, refs: Iterable[str]) -> list[Record]:
        query = "select body from records where ref in (select value from json_each(?))"
        return [decode_record(body) for (body,) in self._db.rows(query, (json.dumps(list(refs)),))]

    def tallies(self) -> list[Tally]:
        """Largest first."""
        # By itself SQLite would follow an index, and so jump about in the table.
        query = """
            select kind, category, count(*), avg(importance), min(day), max(day) from records not indexed
            where active group by kind, category order by count(*) desc
        """
        return [
            Tally(kind, category, number, importance, *map(datetime.date.fromordinal, days))
            for kind, category, number, importance, *days in self._db.rows(query)
        ]
