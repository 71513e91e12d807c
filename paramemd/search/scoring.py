"""The second stage: the signals that score each shortlisted entry."""

import datetime
from typing import TypeAlias

import numpy as np

from paramemd.search.catalog import Catalog, Ids
from paramemd.search.likeness import UNRELATED, Likeness
from paramemd.search.matches import Mask, Matches, Scores
from paramemd.search.outline import KINDS, Trait

Signals: TypeAlias = dict[str, Scores | Mask]

WEIGHTS = {
    # Fitted to questions about conversations.
    "terms_nearby": 5.5,
    "meaning": 2.0,
    "answers": 3.5,
    "note_terms": 3.5,
    "note_meaning": 1.5,
    "subject": 2.5,
    "date": 5.0,
    "length": 0.5,
    "tells_when": 2.2,
    "tells_time": 0.4,
    "specific": 0.7,
    "asks": -0.6,
    # Set by hand, since those have no facts, headings or updates.
    "terms": 0.5,
    "all_keywords": 2.0,
    "identifiers": 4.0,
    "record": 1.0,
    "importance": 1.0,
    "minor": -1.0,
    "age": -0.1,
    "outdated": -0.4,
}
NEARBY = {-2: 0.6, -1: 0.8, 1: 0.6, 2: 0.5}
"""What a term counts when it is this many lines away."""
LONG = 50
"""More words than this earn nothing."""


def signals(matches: Matches, ids: Ids, likeness: Likeness, today: datetime.date) -> Signals:
    """`ids` are sorted."""
    outlines, question = matches.catalog.outlines[ids], matches.question
    around = _around(matches, ids)
    padded = np.pad(likeness.terms, ((0, 0), (0, 1)))
    nearby = np.maximum.reduce([likeness.terms, *(share * padded[:, around[step]] for step, share in NEARBY.items())])
    asks = outlines["traits"] & Trait.ASKS > 0
    is_record = outlines["kind"] != KINDS["passage"]
    # A record is in no note, so it is given one to itself.
    in_note = _best_in_group(np.vstack([likeness.whole, likeness.terms]), np.where(is_record, -ids, outlines["source"]))
    tells_time = outlines["traits"] & Trait.TELLS_TIME > 0
    days = outlines["day"]
    return {
        "terms_nearby": matches.shares @ nearby,
        "terms": matches.shares @ likeness.terms,
        "keywords": likeness.keywords,
        "all_keywords": likeness.keywords**4,
        "identifiers": matches.identifiers(ids),
        "meaning": likeness.whole,
        "answers": np.append((likeness.whole - UNRELATED) * asks, 0)[around[-1]],
        "note_terms": matches.shares @ in_note[1:],
        "note_meaning": in_note[0],
        "subject": matches.subject(ids),
        "date": matches.timeliness[ids],
        # A short line says little, but a short record was judged worth keeping.
        "length": np.log(np.where(is_record, LONG / 2, outlines["length"].clip(1, LONG))),
        "tells_when": tells_time & question.asks_when,
        "tells_time": tells_time,
        "specific": is_record | (outlines["traits"] & Trait.SPECIFIC > 0),
        "asks": asks,
        "record": is_record,
        "importance": (outlines["importance"].clip(0, 1) - 0.5) * is_record,
        "minor": outlines["traits"] & Trait.MINOR > 0,
        "age": _log_age(today.toordinal() - days),
        "outdated": _log_age(days.max() - days) * question.asks_now,
    }


def score(catalog: Catalog, ids: Ids, signals: Signals, found: Mask) -> Scores:
    """Of those that are `found`. Lines that differ only in numbers that were not asked for tie, so the latest wins."""
    total = np.sum([weight * signals[name] for name, weight in WEIGHTS.items()], axis=0)[found]
    literal = np.rint((signals["keywords"] + 2 * signals["date"])[found] * 1000).astype(np.intp)
    tied: Scores = _best_in_group(total[None], catalog.outlines["shape"][ids[found]] + (literal << 32))[0]
    return tied


def _around(matches: Matches, ids: Ids) -> dict[int, Ids]:
    """For each step, the position in `ids` of the line that far from each, or one past the end."""
    catalog = matches.catalog
    before, after = catalog.before(ids), catalog.after(ids)
    neighbours = np.array([catalog.before(before), before, after, catalog.after(after)])
    at = np.searchsorted(ids, neighbours)
    return dict(zip(NEARBY, np.where(np.append(ids, -1)[at] == neighbours, at, len(ids)), strict=True))


def _best_in_group(scores: Scores, groups: Ids) -> Scores:
    """Each column becomes the greatest of the columns in its group."""
    order = groups.argsort()
    names, starts = np.unique(groups[order], return_index=True)
    return np.maximum.reduceat(scores[:, order], starts, axis=1)[:, np.searchsorted(names, groups)]


def _log_age(days: Ids) -> Scores:
    return np.array(np.log1p(days.clip(0) / 7), np.float32)
