"""The first stage: a rough score for every entry, to pick the few that are worth a close look."""

import numpy as np
import simsimd

from paramemd.search.catalog import SKETCH_BYTES, Catalog, Ids
from paramemd.search.embedder import DIMENSIONS, signs
from paramemd.search.matches import Mask, Matches, Scores

SHORTLIST = 100
"""How many are picked beyond the number of hits that were asked for."""
_WIDER = 10
_ROUNDS = 4

_KEYWORDS, _MEANING, _SUBJECT, _DATE, _NEWER = 1.0, 3.0, 0.2, 0.6, 1e-6


def shortlist(matches: Matches, wanted: Mask, limit: int) -> Ids:
    """The best entries of different shapes, and enough repeats to fill the hits."""
    rough = _rough_scores(matches, wanted)
    shapes = matches.catalog.outlines["shape"]
    size = SHORTLIST + limit
    picked: list[Ids] = []
    for _ in range(_ROUNDS):
        ids = _best(rough, size * _WIDER)
        ids = ids[np.argsort(-_closer_look(matches, ids, rough), kind="stable")]
        firsts = np.sort(np.unique(shapes[ids], return_index=True)[1])
        picked += [ids[firsts[:size]], ids[:limit]]
        if len(firsts) >= size // 2 or len(ids) < size * _WIDER:
            break
        # Routine lines took most of the places, and others may be hidden behind them.
        rough[np.isin(shapes[: len(rough)], shapes[ids[firsts]])] = 0
    return np.unique(np.concatenate(picked))


def with_neighbours(catalog: Catalog, ids: Ids) -> Ids:
    before, after = catalog.before(ids), catalog.after(ids)
    return np.setdiff1d(np.concatenate([ids, before, after, catalog.after(after)]), [0])


def _rough_scores(matches: Matches, wanted: Mask) -> Scores:
    """Above 0 for all that might be hits."""
    rough = matches.keywords() * np.float32(_KEYWORDS)
    if meaning := matches.question.meaning:
        sketch = np.frombuffer(signs(meaning.vector - matches.centre), np.uint8).reshape(1, SKETCH_BYTES)
        distances = simsimd.cdist(
            sketch, matches.catalog.sketches[: len(rough)], "hamming", dtype="bin8", out_dtype="float32"
        )
        rough += _MEANING * (1 - np.asarray(distances)[0] / DIMENSIONS)
    if matches.question.period:
        rough += _DATE * matches.timeliness(np.arange(len(rough)))
    rough *= wanted
    return rough


def _closer_look(matches: Matches, ids: Ids, rough: Scores) -> Scores:
    closer: Scores = rough[ids] + _SUBJECT * matches.subject(ids) + _NEWER * matches.catalog.outlines["day"][ids]
    return closer


def _best(scores: Scores, count: int) -> Ids:
    """The ids with the highest scores above 0, and all that tie with the last of them."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else 0
    return np.flatnonzero(scores >= least if least else scores)
