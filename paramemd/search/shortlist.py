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
_LEADERS = 3

_MEANING, _SUBJECT, _DATE, _NEWER = 3.0, 0.2, 0.6, 1e-6


def shortlist(matches: Matches, wanted: Mask, limit: int) -> Ids:
    """The best entries of different shapes, and enough repeats to fill the hits."""
    literal = _literal_scores(matches, wanted)
    rough = _meaning_scores(matches)
    rough *= wanted
    rough += literal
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
    return np.unique(np.concatenate([*picked, _latest_repeats(matches.catalog, picked[0][:_LEADERS], literal)]))


def with_neighbours(catalog: Catalog, ids: Ids) -> Ids:
    before, after = catalog.before(ids), catalog.after(ids)
    return np.setdiff1d(np.concatenate([ids, before, after, catalog.after(after)]), [0])


def _literal_scores(matches: Matches, wanted: Mask) -> Scores:
    literal = matches.keywords()
    if matches.question.period:
        literal += _DATE * matches.timeliness
    literal *= wanted
    return literal


def _meaning_scores(matches: Matches) -> Scores:
    catalog = matches.catalog
    if not (meaning := matches.question.meaning):
        return np.zeros(catalog.size, np.float32)
    sketch = np.frombuffer(signs(meaning.vector - matches.centre), np.uint8).reshape(1, SKETCH_BYTES)
    distances = simsimd.cdist(sketch, catalog.sketches[: catalog.size], "hamming", dtype="bin8", out_dtype="float32")
    scores: Scores = DIMENSIONS - np.asarray(distances)[0]
    scores *= _MEANING / DIMENSIONS
    return scores


def _latest_repeats(catalog: Catalog, leaders: Ids, literal: Scores) -> Ids:
    """For each, the latest line of its shape that matches as well. Among thousands, it would seldom be picked."""
    shapes, days = catalog.outlines["shape"], catalog.outlines["day"]
    latest = []
    for leader in leaders[literal[leaders] > 0]:
        rivals = np.flatnonzero(literal >= literal[leader])
        repeats = rivals[shapes[rivals] == shapes[leader]][::-1]
        latest.append(repeats[days[repeats].argmax()])
    return np.array(latest, np.intp)


def _closer_look(matches: Matches, ids: Ids, rough: Scores) -> Scores:
    closer: Scores = rough[ids] + _SUBJECT * matches.subject(ids) + _NEWER * matches.catalog.outlines["day"][ids]
    return closer


def _best(scores: Scores, count: int) -> Ids:
    """The ids with the highest scores above 0, and all that tie with the last of them."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else 0
    return np.flatnonzero(scores >= least if least else scores)
