"""The few facts on a shelf that a statement is worth comparing with, found without reading the rest."""

from collections import defaultdict
from collections.abc import Callable
from heapq import nlargest
from itertools import islice

from paramemd.model.compare import Judge
from paramemd.model.fact import Fact
from paramemd.model.shelf import Shelf

MOST_NEIGHBOURS = 40
MOST_FACTS_PER_KEY = 200
"""A word that more of a shelf's facts share tells little, so only the latest are found through it."""


class Neighbours:
    def __init__(self, shelf: Shelf, judge: Judge) -> None:
        self._shelf = shelf
        self._judge = judge
        self._by_key: dict[str, dict[str, None]] = defaultdict(dict)
        self._kinds: list[Callable[[str], set[str]]] = []
        """The kinds of key that have been asked for so far. Slots cost ten times what words do, and are rare."""

    def note(self, fact: Fact) -> None:
        for kind in self._kinds:
            self._index(fact, kind)

    def of(self, text: str) -> list[Fact]:
        """Those that share its rarest keys."""
        shared: dict[str, float] = defaultdict(float)
        for kind in (self._judge.keys, self._judge.slots):
            keys = kind(text)
            if keys and kind not in self._kinds:
                self._kinds.append(kind)
                for fact in self._shelf.facts.values():
                    self._index(fact, kind)
            for ids in filter(None, map(self._by_key.get, sorted(keys))):
                for fact_id in islice(reversed(ids), MOST_FACTS_PER_KEY):
                    shared[fact_id] += 1 / len(ids)
        facts = (fact for fact in map(self._shelf.facts.get, shared) if fact and not fact.corrected)
        return nlargest(MOST_NEIGHBOURS, facts, key=lambda fact: shared[fact.id])

    def _index(self, fact: Fact, kind: Callable[[str], set[str]]) -> None:
        for text in {sighting.text for sighting in fact.sightings}:
            for key in kind(text):
                self._by_key[key][fact.id] = None
