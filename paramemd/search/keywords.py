"""The full-text table. An entry has two rows in it: its own words at twice its id, and its context in the next."""

from collections.abc import Iterator, Mapping
from contextlib import closing

from paramemd.database import Database
from paramemd.search.catalog import Ids, parse_ids
from paramemd.search.entries import Item, wording
from paramemd.search.words import spaced


class Keywords:
    """Phrases are in the form that `spaced` gives, and match by their stems."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def change(self, removed: Mapping[int, Item], added: Mapping[int, Item]) -> None:
        """All at once and in order, as FTS5 writes a segment whenever ids fall or another table is written."""
        connection = self._db.connection
        # The table keeps no copy of the words, so it has to be told which to take out.
        connection.executemany("insert into words (words, rowid, text) values ('delete', ?, ?)", _rows(removed))
        connection.executemany("insert into words (rowid, text) values (?, ?)", _rows(added))

    def erase_removed(self) -> None:
        """FTS5 only marks words as deleted until their segments are merged."""
        self._db.execute("insert into words (words) values ('optimize')")

    def find(self, *phrases: str) -> tuple[Ids, Ids]:
        """The entries that hold any of the phrases in their own text, and those that do in their context."""
        match = " OR ".join(f'"{phrase}"' for phrase in phrases)
        rows = parse_ids(self._db.value("select group_concat(rowid) from words where words match ?", (match,)))
        in_context = rows & 1 == 1
        return rows[~in_context] >> 1, rows[in_context] >> 1

    def bodies(self, table: str, phrases: list[str]) -> Iterator[bytes]:
        """Of the rows whose own text holds all the phrases, latest indexed first, read only as far as needed."""
        query = f"""
            select body from words cross join {table} on id = words.rowid / 2
            where words match ? and words.rowid % 2 = 0 order by words.rowid desc
        """
        match = " AND ".join(f'"{phrase}"' for phrase in phrases or [""])
        with closing(self._db.execute(query, (match,))) as rows:
            yield from (body for (body,) in rows)


def _rows(items: Mapping[int, Item]) -> Iterator[tuple[int, str]]:
    for entry in sorted(items):
        yield from ((row, spaced(text)) for row, text in enumerate(wording(items[entry]), 2 * entry) if text)
