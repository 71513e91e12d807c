"""Finding the lines that a fact was written from, for methods that do not say. Doubt goes in the method's favour."""

from collections.abc import Collection, Sequence

from paramemd.model.passage import Passage
from paramemd.model.terms import terms
from paramemd.search.embedder import Embedder

LEAST_LIKENESS = 0.45
CLOSE_ENOUGH = 0.1
COVERED = 0.6


def source_lines(fact: str, passages: Sequence[Passage], wanted: Collection[int], embedder: Embedder) -> set[int]:
    """Its best match, and each wanted line that it also covers. Empty if the note says nothing like it."""
    words, vector = set(terms(fact)), embedder.embed(fact)
    likeness, covered = {}, set()
    for passage in passages:
        own = set(terms(passage.text))
        shared = len(words & own)
        alike = max(float(vector @ embedder.embed(passage.text)), shared / max(len(words), len(own), 1))
        likeness[passage.line] = max(alike, likeness.get(passage.line, 0))
        if passage.line in wanted and shared >= max(COVERED * len(own), 2):
            covered.add(passage.line)
    best = max(likeness.values(), default=0)
    close = [line for line, alike in likeness.items() if alike >= max(best - CLOSE_ENOUGH, LEAST_LIKENESS)]
    return covered.union(sorted(close, key=lambda line: (line not in wanted, -likeness[line]))[:1])
