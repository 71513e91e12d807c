"""The small classifier: is a passage worth keeping, and what kind of fact would it be?"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from zlib import crc32

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from paramemd.extract.features import below_title, features, is_sentence, section
from paramemd.extract.urgency import bonus
from paramemd.extract.verdict import Library
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile

KINDS = ("project", "owner", "rule", "agent", "person", "company", "lesson")
WEIGHTS = files(__package__) / "weights.npz"
LIST_SHARE = 0.3
"""How much of a fragment's score comes from the list that it is in."""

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
    found = [features(passage, profile) for passage in passages]
    sums = predict(WEIGHTS, found, meanings(passages, library) if library.embedder.ready else None)
    sums += LIST_SHARE * (_means_of_lists(passages, sums) - sums)
    sums[:, 0] += [bonus(passage.text) for passage in passages]
    return [Score(odds, dict(zip(KINDS, kinds, strict=True))) for odds, *kinds in sums.tolist()]


def predict(weights: Traversable, found: Sequence[set[str]], dense: Matrix | None) -> Matrix:
    """A linear model's sums, one row for each set of features. Without `dense`, it goes by the words alone."""
    model = _load(str(weights))
    table, bias = (model["words_alone"], model["bias_alone"]) if dense is None else (model["words"], model["bias"])
    sums: Matrix = np.array([table[_rows(model["keys"], some)].sum(axis=0, dtype=np.float32) for some in found])
    if dense is not None:
        sums += dense @ model["meanings"]
    return sums + bias


def meanings(passages: Sequence[Passage], library: Library) -> Matrix:
    """Each passage's embedding beside that of what it stands under. Search needs both, so they cost nothing."""
    above = [replace(passage, text=passage.parent or section(passage) or passage.text) for passage in passages]
    own, context = np.split(library.vectors([*passages, *above]), 2)
    present = np.array([[bool(passage.parent or section(passage))] for passage in passages])
    return np.hstack([own, context * present])


def is_listed(passage: Passage) -> bool:
    """The fragments under one heading or lead-in tend to be of one kind. A whole sentence speaks for itself."""
    return bool(below_title(passage)) and not is_sentence(passage) and passage.form != "heading"


def feature_key(feature: str) -> int:
    return crc32(feature.encode(errors="replace"))


def _means_of_lists(passages: Sequence[Passage], sums: Matrix) -> Matrix:
    lists = defaultdict(list)
    for at, passage in enumerate(passages):
        if is_listed(passage):
            lists[passage.context].append(at)
    means = sums.copy()
    for rows in lists.values():
        means[rows] = sums[rows].mean(axis=0)
    return means


def _rows(keys: Matrix, found: set[str]) -> NDArray[np.intp]:
    wanted = np.sort(np.fromiter(map(feature_key, found), np.uint32))
    rows = np.searchsorted(keys, wanted) % len(keys)
    known: NDArray[np.intp] = rows[keys[rows] == wanted]
    return known


@cache
def _load(file: str) -> dict[str, Matrix]:
    with np.load(file) as arrays:
        return dict(arrays)
