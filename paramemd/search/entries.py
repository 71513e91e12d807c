"""What passages and records have in common in the index: an id, an outline and vectors."""

import json
from collections.abc import Iterable, Sequence
from hashlib import blake2b

import msgspec
import numpy as np

from paramemd.database import Database
from paramemd.model.passage import Passage
from paramemd.model.record import Record
from paramemd.model.text import fold
from paramemd.search.embedder import DIMENSIONS, WORD_DIMENSIONS, Embedder, Vectors, dequantise, quantise, signs

Item = Passage | Record

encode = msgspec.msgpack.encode
decode_passage = msgspec.msgpack.Decoder(Passage).decode
decode_record = msgspec.msgpack.Decoder(Record).decode


def wording(item: Item) -> tuple[str, str]:
    """Its own text and its context. An entry whose wording is the same can be kept when the rest changes."""
    return item.text, " ".join(item.context) if isinstance(item, Passage) else item.entity_name


class Entries:
    def __init__(self, db: Database, embedder: Embedder) -> None:
        self._db = db
        self._embedder = embedder

    def add(self, item: Item, outline: bytes) -> int:
        key = _key(_meaning(item))
        vector = self._stored(key)
        entry = self._db.execute(
            "insert into entries (day, text_key, outline, sketch) values (?, ?, ?, ?)",
            (item.date.toordinal(), key, outline, vector and _sketch(vector)),
        ).lastrowid
        assert entry is not None
        return entry

    def update(self, entry: int, item: Item, outline: bytes) -> None:
        self._db.execute(
            "update entries set day = ?, outline = ? where id = ? and outline != ?",
            (item.date.toordinal(), outline, entry, outline),
        )

    def remove(self, entries: Iterable[int]) -> None:
        self._db.connection.executemany("delete from entries where id = ?", [(entry,) for entry in entries])

    def load(self, entries: Sequence[int]) -> dict[int, Item]:
        """In one step of SQLite, as each step lets another thread take the interpreter."""
        listing = self._db.value(
            """
            select json_group_array(json_array(value, hex(passages.body), hex(records.body))) from json_each(?)
            left join passages on passages.id = value left join records on records.id = value
            """,
            (json.dumps(entries),),
        )
        return {
            entry: decode_passage(bytes.fromhex(passage)) if passage else decode_record(bytes.fromhex(record))
            for entry, passage, record in json.loads(listing)
            if passage or record
        }

    def embed_some(self, limit: int) -> int:
        if not self._embedder.ready:
            return 0
        rows = self._db.rows("select id from entries where sketch is null order by day desc, id desc limit ?", (limit,))
        return len(self.vectors(list(self.load([entry for (entry,) in rows]).values())))

    def vectors(self, items: Sequence[Item]) -> Vectors:
        texts = [_meaning(item) for item in items]
        known = {text: self._stored(_key(text)) for text in set(texts)}
        # The model runs before the transaction starts, so that no other writer waits for it.
        new = {text: self._embed(text) for text, vector in known.items() if not vector}
        if new:
            with self._db.transaction():
                for text, (vector, words) in new.items():
                    self._store(_key(text), vector, words)
        joined = b"".join(known[text] or new[text][0] for text in texts)
        return dequantise(np.frombuffer(joined, np.int8).reshape(-1, DIMENSIONS))

    def _embed(self, text: str) -> tuple[bytes, bytes]:
        meaning = self._embedder.read(text)
        words = np.array(list(meaning.words.values()) or [meaning.vector])
        return quantise(meaning.vector).tobytes(), signs(words[:, :WORD_DIMENSIONS])

    def _stored(self, key: int) -> bytes | None:
        vector: bytes | None = self._db.value("select vector from vectors where text_key = ?", (key,))
        return vector

    def _store(self, key: int, vector: bytes, words: bytes) -> None:
        # A vector that no entry holds would never be removed.
        if self._db.execute("update entries set sketch = ? where text_key = ?", (_sketch(vector), key)).rowcount:
            self._db.execute("insert or replace into vectors values (?, ?, ?)", (key, vector, words))


def _sketch(vector: bytes) -> bytes:
    return signs(np.frombuffer(vector, np.int8))


def _meaning(item: Item) -> str:
    """The text that is embedded. A fact such as "Works at Acme" needs its subject."""
    if isinstance(item, Record) and fold(item.entity_name) not in fold(item.text):
        return f"{item.entity_name}: {item.text}"
    return item.text


def _key(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)
