"""The search index: what goes in, and the look-ups that do not rank."""

import datetime
from collections.abc import Iterable, Sequence
from pathlib import Path

from paramemd.database import Database
from paramemd.model.passage import Passage
from paramemd.model.record import Record
from paramemd.search.embedder import Embedder, Vectors


class Index:
    db: Database

    def __init__(self, folder: Path, embedder: Embedder) -> None:
        """Open or create `folder / "index.db"`. An index in an older layout is emptied."""

    # Sources: notes and conversations.

    def stamps(self) -> dict[str, str]:
        """Each indexed source's path, with the stamp that was given to `put_passages`."""

    def stamp(self, path: str) -> str | None: ...

    def put_passages(self, path: str, stamp: str, passages: Sequence[Passage], from_line: int = 1) -> None:
        """Replace the source's passages from `from_line` on. Unchanged ones keep their vectors."""

    def remove_source(self, path: str) -> None: ...

    def passages(self, path: str, first_line: int, last_line: int) -> list[Passage]:
        """In reading order."""

    def mentions(self, name: str, limit: int) -> list[Passage]:
        """Passages whose own text holds these words in this order, whatever their case or accents."""

    # Shelves: an entity's facts, or the memories.

    def put_records(self, shelf: str, records: Sequence[Record]) -> None:
        """Replace all of a shelf's records, touching only those that changed. None removes the shelf."""

    def records_from(self, hashes: Iterable[str]) -> list[Record]:
        """Records, superseded ones too, that have a sighting with one of these passage hashes."""

    def records_with(self, words: str, limit: int) -> list[Record]:
        """Active records whose text holds all these words."""

    def records(
        self,
        *,
        kind: str | None = None,
        entity: str | None = None,
        category: str | None = None,
        since: datetime.date | None = None,
        until: datetime.date | None = None,
        history: bool = False,
        limit: int | None = None,
    ) -> list[Record]:
        """By importance, then newest first. Superseded ones only with `history`."""

    def purge(self, hashes: Iterable[str]) -> None:
        """Drop passages by hash, and leave no trace in the files of them or of records removed before."""

    # Embeddings.

    def unembedded(self) -> int:
        """How many passages and records still lack a vector. Cheap at any size."""

    def embed_some(self, limit: int) -> int:
        """Embed up to `limit` of them, newest first, and return how many were done."""

    def vectors(self, passages: Sequence[Passage]) -> Vectors:
        """Unit vectors of the passages' own texts. Missing ones are embedded and stored now, so none is done twice."""

    def close(self) -> None: ...
