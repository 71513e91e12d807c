"""The small classifier: is a passage worth keeping, and what kind of fact would it be?"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from zlib import crc32

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from paramemd.extract.features import features, section
from paramemd.extract.verdict import Library
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile

KINDS = ("project", "owner", "rule", "agent", "person", "company", "lesson")
WEIGHTS = files(__package__) / "weights.npz"

Matrix = NDArray[np.float32]


class Score(Struct, frozen=True):
    odds: float
    """The log odds that it is worth keeping."""
    kinds: dict[str, float]
    """If it is kept, the log odds of each of `KINDS` against the others."""

    def likeliest(self, *among: str) -> str:
        return max(among or KINDS, key=self.kinds.__getitem__)


def classify(passages: Sequence[Passage], library: Library, profile: Profile) -> list[Score]:
    if not passages:
        return []
    weights = _weights()
    rows = [_rows(features(passage, profile)) for passage in passages]
    if library.embedder.ready:
        sums = _sums(weights["words"], rows) + weights["bias"] + meanings(passages, library) @ weights["meanings"]
    else:
        sums = _sums(weights["words_alone"], rows) + weights["bias_alone"]
    return [Score(odds, dict(zip(KINDS, kinds, strict=True))) for odds, *kinds in sums.tolist()]


def meanings(passages: Sequence[Passage], library: Library) -> Matrix:
    """Each passage's embedding beside that of what it stands under. Search needs both, so they cost nothing."""
    above = [replace(passage, text=passage.parent or section(passage) or passage.text) for passage in passages]
    own, context = np.split(library.vectors([*passages, *above]), 2)
    present = np.array([[bool(passage.parent or section(passage))] for passage in passages])
    return np.hstack([own, context * present])


def feature_key(feature: str) -> int:
    return crc32(feature.encode(errors="replace"))


def _rows(found: set[str]) -> NDArray[np.intp]:
    keys = _weights()["keys"]
    wanted = np.sort(np.fromiter(map(feature_key, found), np.uint32))
    rows = np.searchsorted(keys, wanted) % len(keys)
    known: NDArray[np.intp] = rows[keys[rows] == wanted]
    return known


def _sums(table: Matrix, rows: list[NDArray[np.intp]]) -> Matrix:
    return np.array([table[some].sum(axis=0, dtype=np.float32) for some in rows])


@cache
def _weights() -> dict[str, Matrix]:
    with WEIGHTS.open("rb") as file:
        return dict(np.load(file))
