"""How close entries come to a question in meaning: as a whole, and word by word."""

import json
from typing import NamedTuple

import numpy as np
import simsimd

from paramemd.database import Database
from paramemd.search.catalog import Ids, parse_ids
from paramemd.search.embedder import DIMENSIONS, WORD_DIMENSIONS, Meaning, dequantise, quantise, unit
from paramemd.search.matches import Matches, Scores

WORD_CENTRE = 0.6
"""Words vary more than the lines that are their means, so they share less."""
UNRELATED = 0.1
"""The usual likeness of a word to the nearest word of a line about something else."""
SAME = 0.55
"""And to itself in another sentence. A keyword match counts for this much, with or without the model."""

_STORED = """
    select group_concat(key), group_concat(length(words)),
        cast(group_concat(vector, '') as blob), cast(group_concat(words, '') as blob)
    from json_each(?) cross join entries on entries.id = value cross join vectors using (text_key)
"""


class Likeness(NamedTuple):
    """Each has a column for each entry."""

    keywords: Scores
    """The share of the question's terms that it holds."""
    whole: Scores
    terms: Scores
    """A row for each term: 0 for unrelated, and about 1 for the same word in the same sense."""


def compare(db: Database, matches: Matches, ids: Ids) -> Likeness:
    exact = np.array([term.strength(ids) for term in matches.terms], np.float32).reshape(-1, len(ids))
    keywords = matches.shares @ exact
    # Keywords stand in for the vectors that are not there yet, so a line just saved can compete.
    likeness = Likeness(keywords, np.array(UNRELATED + (SAME - UNRELATED) * keywords, np.float32), exact)
    if meaning := matches.question.meaning:
        _add_meaning(likeness, db, matches, meaning, ids)
    return likeness


def _add_meaning(likeness: Likeness, db: Database, matches: Matches, meaning: Meaning, ids: Ids) -> None:
    ((listing, lengths, vectors, words),) = db.rows(_STORED, (json.dumps(ids.tolist()),))
    if not listing:
        return
    columns, terms = parse_ids(listing), [term.text for term in matches.terms]
    stored = dequantise(np.frombuffer(vectors, np.int8).reshape(-1, DIMENSIONS))
    likeness.whole[columns] = np.einsum("ij,j", unit(stored - matches.centre), unit(meaning.vector - matches.centre))
    if rows := [row for row, term in enumerate(terms) if term in meaning.words]:
        asked = unit(np.array([meaning.words[terms[row]] for row in rows])) - WORD_CENTRE * matches.centre
        counts = parse_ids(lengths) * 8 // WORD_DIMENSIONS
        nearest = np.maximum.reduceat(_cosines(asked[:, :WORD_DIMENSIONS], words), counts.cumsum() - counts, axis=1)
        cells = np.ix_(np.array(rows), columns)
        likeness.terms[cells] = np.maximum(likeness.terms[cells], (nearest - UNRELATED) / (SAME - UNRELATED))


def _cosines(vectors: Scores, signs: bytes) -> Scores:
    """Between each vector and each of the packed rows of signs."""
    levels = quantise(vectors)
    bits = np.unpackbits(np.frombuffer(signs, np.uint8)).view(np.int8).reshape(-1, WORD_DIMENSIONS)
    ones = np.asarray(simsimd.cdist(levels, bits, "dot", out_dtype="float32"))
    lengths = np.linalg.norm(levels.astype(np.float32), axis=1, keepdims=True) * WORD_DIMENSIONS**0.5
    cosines: Scores = (2 * ones - levels.sum(axis=1, keepdims=True, dtype=np.float32)) / lengths
    return cosines
