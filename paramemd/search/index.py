"""The search index: what goes in, and the look-ups that do not rank."""

import json
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from paramemd.model.passage import LAST_LINE, Passage
from paramemd.model.record import Record
from paramemd.search.catalog import Catalog
from paramemd.search.embedder import Embedder, Vectors
from paramemd.search.entries import Entries, decode_passage, decode_record, encode, wording
from paramemd.search.keywords import Keywords
from paramemd.search.listing import Listing
from paramemd.search.outline import outline_passage, outline_record
from paramemd.search.schema import open_database
from paramemd.search.words import spaced


class Index:
    def __init__(self, folder: Path, embedder: Embedder) -> None:
        """Open or create `folder / "index.db"`. An index in an older layout is emptied."""
        self.db = open_database(folder / "index.db")
        self.embedder = embedder
        self.entries = Entries(self.db, embedder)
        self.keywords = Keywords(self.db)
        self.listing = Listing(self.db)
        self.catalog = Catalog(self.db)

    # Sources: notes and conversations.

    def stamps(self) -> dict[str, str]:
        """Each indexed source's path, with the stamp that was given to `put_passages`."""
        return dict(self.db.rows("select path, stamp from sources"))

    def stamp(self, path: str) -> str | None:
        stamp: str | None = self.db.value("select stamp from sources where path = ?", (path,))
        return stamp

    def put_passages(self, path: str, stamp: str, passages: Sequence[Passage], from_line: int = 1) -> None:
        """Replace the source's passages from `from_line` on. Unchanged ones keep their vectors."""
        with self.db.transaction():
            source = self.db.value(
                "insert into sources (path, stamp) values (?, ?) "
                "on conflict (path) do update set stamp = excluded.stamp returning id",
                (path, stamp),
            )
            old: dict[tuple[str, str], deque[tuple[int, Passage]]] = defaultdict(deque)
            for entry, passage in self._passages(path, from_line, LAST_LINE):
                old[wording(passage)].append((entry, passage))
            entry, before = self._passage_before(source, from_line)
            place, added = 0, {}
            for passage in passages:
                if passage.line < from_line:
                    continue
                follows = before is not None and before.headings == passage.headings
                place = place + 1 if before is not None and before.line == passage.line else 0
                outline = outline_passage(passage, source, previous=entry if follows else 0)
                if same := old[wording(passage)]:
                    entry, _ = same.popleft()
                    self.entries.update(entry, passage, outline)
                else:
                    entry = self.entries.add(passage, outline)
                    added[entry] = passage
                self.db.execute(
                    "insert into passages values (?, ?, ?, ?, ?, ?) on conflict (id) do update "
                    "set (line, place, hash, body) = (excluded.line, excluded.place, excluded.hash, excluded.body) "
                    "where (place, body) != (excluded.place, excluded.body)",
                    (entry, source, passage.line, place, passage.hash, encode(passage)),
                )
                before = passage
            # Last, so that a line which only moved under another heading finds its vector still there.
            removed = dict(chain.from_iterable(old.values()))
            self.entries.remove(removed)
            self.keywords.change(removed, added)

    def remove_source(self, path: str) -> None:
        with self.db.transaction():
            self.put_passages(path, "", [])
            self.db.execute("delete from sources where path = ?", (path,))

    def passages(self, path: str, first_line: int, last_line: int) -> list[Passage]:
        """In reading order."""
        return [passage for _, passage in self._passages(path, first_line, last_line)]

    def mentions(self, name: str, limit: int) -> list[Passage]:
        """Passages whose own text holds these words in this order, whatever their case or accents."""
        phrase = spaced(name)
        found = map(decode_passage, self.keywords.bodies("passages", [phrase]))
        # The index matches stems, to which "Roberts" is "Robert".
        return list(islice((passage for passage in found if f" {phrase} " in f" {spaced(passage.text)} "), limit))

    # Shelves: an entity's facts, or the memories.

    def put_records(self, shelf: str, records: Sequence[Record], *, only: Collection[str] | None = None) -> None:
        """Replace a shelf's records, or `only` those with these refs. Unchanged ones are not touched."""
        with self.db.transaction():
            if only is None:
                old = dict(self.db.rows("select body, id from records where shelf = ?", (shelf,)))
            else:
                some = "select body, records.id from json_each(?) cross join records on ref = value and shelf = ?"
                old = dict(self.db.rows(some, (json.dumps(list(only)), shelf)))
            new = {encode(record): record for record in records}
            removed = {entry: decode_record(body) for body, entry in old.items() if body not in new}
            # Every access changes a record. With a new id each time, the catalog would grow with use alone.
            kept, added = {(record.ref, wording(record)): entry for entry, record in removed.items()}, {}
            for body, record in new.items():
                if body in old:
                    continue
                if entry := kept.get((record.ref, wording(record))):
                    self.entries.update(entry, record, outline_record(record))
                    self.db.execute("delete from sightings where record = ?", (entry,))
                    del removed[entry]
                else:
                    entry = self.entries.add(record, outline_record(record))
                    added[entry] = record
                self._put_record(entry, shelf, record, body)
            self.entries.remove(removed)
            self.keywords.change(removed, added)

    def records_from(self, hashes: Iterable[str]) -> list[Record]:
        """Records, superseded ones too, that have a sighting with one of these passage hashes."""
        rows = self.db.rows(
            "select body from records where id in "
            "(select record from sightings where hash in (select value from json_each(?)))",
            (json.dumps(list(hashes)),),
        )
        return [decode_record(body) for (body,) in rows]

    def records_with(self, words: str, limit: int) -> list[Record]:
        """Active records whose text holds all these words."""
        found = map(decode_record, self.keywords.bodies("records", spaced(words).split()))
        return list(islice((record for record in found if record.until is None), limit))

    def purge(self, hashes: Iterable[str]) -> None:
        """Drop passages by hash."""
        doomed = set(hashes)
        with self.db.transaction():
            for path, stamp in self.db.rows(
                "select path, stamp from sources where id in "
                "(select source from passages where hash in (select value from json_each(?)))",
                (json.dumps(list(doomed)),),
            ):
                self.put_passages(path, stamp, _without(self.passages(path, 1, LAST_LINE), doomed))

    def erase_removed(self) -> None:
        """Leave no trace in the files of what was dropped. It takes time in proportion to the whole index."""
        self.keywords.erase_removed()
        self.db.scrub()

    # Embeddings.

    def unembedded(self) -> int:
        """How many passages and records still lack a vector. Cheap at any size."""
        return int(self.db.value("select unembedded from counts"))

    def embed_some(self, limit: int) -> int:
        """Embed up to `limit` of them, newest first, and return how many were done."""
        return self.entries.embed_some(limit)

    def vectors(self, passages: Sequence[Passage]) -> Vectors:
        """Unit vectors of the passages' own texts. Missing ones are embedded and stored now, so none is done twice."""
        return self.entries.vectors(passages)

    def close(self) -> None:
        self.db.close()

    def _passages(self, path: str, first_line: int, last_line: int) -> list[tuple[int, Passage]]:
        rows = self.db.rows(
            "select id, body from passages where source = (select id from sources where path = ?) "
            "and line between ? and ? order by line, place",
            (path, first_line, last_line),
        )
        return [(entry, decode_passage(body)) for entry, body in rows]

    def _passage_before(self, source: int, line: int) -> tuple[int, Passage | None]:
        rows = self.db.rows(
            "select id, body from passages where source = ? and line < ? order by line desc, place desc limit 1",
            (source, line),
        )
        return (rows[0][0], decode_passage(rows[0][1])) if rows else (0, None)

    def _put_record(self, entry: int, shelf: str, record: Record, body: bytes) -> None:
        filters = (record.kind, record.entity, record.category, record.importance, record.date.toordinal())
        self.db.execute(
            "replace into records values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (entry, shelf, record.ref, record.successor, *filters, not record.until, body),
        )
        self.db.connection.executemany(
            "insert or ignore into sightings values (?, ?)", [(seen, entry) for seen, _ in record.sightings]
        )


def _without(passages: list[Passage], hashes: set[str]) -> list[Passage]:
    """The other passages, no longer quoting the dropped ones as their parent or heading."""
    texts = {passage.text for passage in passages if passage.hash in hashes}
    return [passage.unquoting(texts) for passage in passages if passage.hash not in hashes]
