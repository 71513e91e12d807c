"""Every entry's outline and sketch in arrays indexed by id, kept in step with the file."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from paramemd.database import Database
from paramemd.search.embedder import DIMENSIONS, Vectors
from paramemd.search.outline import OUTLINE
from paramemd.search.schema import CHANGES_KEPT

Ids: TypeAlias = NDArray[np.intp]

SKETCH_BYTES = DIMENSIONS // 8
_CHUNK = 20_000
_SAMPLE = 1000
_FEW = 100
_PACKED = f"""
    group_concat(id),
    cast(group_concat(outline, '') as blob),
    cast(group_concat(coalesce(sketch, zeroblob({SKETCH_BYTES})), '') as blob)
"""


def parse_ids(listing: str | None) -> Ids:
    """Read what `group_concat` made. One row costs one hand-off of the interpreter lock, where many cost many."""
    return np.fromstring(listing or "", np.intp, sep=",")


class Catalog:
    """Id 0 is never an entry, so it stands for "none" and can be looked up like any other."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._lock = threading.Lock()
        self._serial = 0
        self.size = 1
        self.count = 0
        """How many of the `size` ids are in use."""
        self.outlines = np.zeros(1, OUTLINE)
        self.sketches = np.zeros((1, SKETCH_BYTES), np.uint8)
        self._following = np.zeros(1, np.int32)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Inside, the arrays and this thread's queries show one and the same moment."""
        with self._lock:
            self._db.execute("savepoint snapshot")
            try:
                self._catch_up()
                yield
            finally:
                self._db.execute("release snapshot")

    def before(self, ids: Ids) -> Ids:
        return self.outlines["previous"][ids].astype(np.intp)

    def after(self, ids: Ids) -> Ids:
        following = self._following[ids].astype(np.intp)
        # A link is not cleared when the passage that it leads to moves or goes.
        return np.where((self.before(following) == ids) & (ids > 0), following, 0)

    def centre(self) -> Vectors:
        """About the mean of all vectors: what every line shares, such as its language. With few lines, less of it."""
        sample = self.sketches[: self.size : self.size // _SAMPLE + 1]
        sample = sample[sample.any(axis=1)]
        balance = 2 * np.unpackbits(sample, axis=1).sum(axis=0, dtype=np.int16) - len(sample)
        # A small shift of a normal variable shifts the mean of its sign by sqrt(2 / pi) times as much.
        return np.array(balance / (len(sample) + _FEW) * (np.pi / 2 / DIMENSIONS) ** 0.5, np.float32)

    def _catch_up(self) -> None:
        ((serial, last_id),) = self._db.rows(
            "select coalesce((select max(serial) from changes), 0), coalesce((select seq from sqlite_sequence), 0)"
        )
        if serial == self._serial:
            return
        self._grow(last_id + 1)
        if 0 < serial - self._serial <= CHANGES_KEPT:
            changed = "select distinct entry from changes where serial > ?"
            ids = parse_ids(self._db.value(f"select group_concat(entry) from ({changed})", [self._serial]))
            self.count -= int(np.count_nonzero(self.outlines["kind"][ids]))
            self.outlines[ids] = 0
            self._read(f"id in ({changed})", self._serial)
        else:
            self.outlines[:] = self.count = 0
            for first in range(0, self.size, _CHUNK):
                self._read("id >= ? and id < ?", first, first + _CHUNK)
        self._serial = serial

    def _read(self, condition: str, *parameters: int) -> None:
        ((listing, outlines, sketches),) = self._db.rows(f"select {_PACKED} from entries where {condition}", parameters)
        if listing:
            ids = parse_ids(listing)
            self.count += len(ids)
            self.outlines[ids] = np.frombuffer(outlines, OUTLINE)
            self.sketches[ids] = np.frombuffer(sketches, np.uint8).reshape(-1, SKETCH_BYTES)
            self._following[self.before(ids)] = ids

    def _grow(self, size: int) -> None:
        self.size = size
        if size > len(self.outlines):
            room = size + size // 8
            self.outlines = _extended(self.outlines, room)
            self.sketches = _extended(self.sketches, room)
            self._following = _extended(self._following, room)


def _extended(array: NDArray[Any], length: int) -> NDArray[Any]:
    longer = np.zeros((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer
