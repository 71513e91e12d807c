"""Where in the whole index a question's terms and dates occur."""

import math
import re
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from paramemd.model.names import OWNER
from paramemd.search.catalog import Ids
from paramemd.search.index import Index
from paramemd.search.outline import code
from paramemd.search.question import Question
from paramemd.search.words import spaced

Scores: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.bool_]

IN_CONTEXT = 0.8
"""What a term counts in a heading, a parent bullet or an entity's name, where it counts 1 in the text."""
ABSENT_PHRASE = 0.25
"""Words that are never side by side may just have been paired wrongly, as in scripts without spaces."""
DAYS_BEFORE, DAYS_AFTER = 2, 7
"""How fast a date fades outside the period. Things are more often written down after they happen than before."""

_IDENTIFIER = re.compile(r"[+#]|\d\D|\D\d|\d{3}")


class Term(NamedTuple):
    text: str
    own: Ids
    context: Ids
    """Both are sorted."""

    def strength(self, ids: Ids) -> Scores:
        return np.maximum(_among(ids, self.own), np.float32(IN_CONTEXT) * _among(ids, self.context))


class Matches:
    def __init__(self, index: Index, question: Question) -> None:
        self.question = question
        self.catalog = index.catalog
        self.centre = index.catalog.centre()
        self.terms = [Term(term, *index.keywords.find(term, *others)) for term, others in question.terms.items()]
        rarities = np.array([self._rarity(term) for term in self.terms], np.float32)
        self.shares: Scores = rarities / rarities.sum()
        """How much of the question each term is."""
        self.timeliness = self._timeliness(index)
        """For every id, 1 if it is dated in the question's period or names it, and less the further off it is."""

    def keywords(self) -> Scores:
        """For every id, the share of the question that it holds."""
        total = np.zeros(self.catalog.size, np.float32)
        for term, share in zip(self.terms, self.shares, strict=True):
            before = total[term.own]
            total[term.context] += IN_CONTEXT * share
            total[term.own] = before + share
        return total

    def identifiers(self, ids: Ids) -> Mask:
        """Whether each holds all that the question spells exactly, such as `ERR_4012`, `v2.3.1` or `C++`."""
        exact = [_among(ids, term.own) for term in self.terms if _IDENTIFIER.search(term.text)]
        return np.array(np.all(exact, axis=0)) if exact else np.zeros(len(ids), np.bool_)

    def subject(self, ids: Ids) -> Mask:
        """Whether each is about something that the question names."""
        outlines = self.catalog.outlines
        named = np.isin(outlines["lead"][ids], [code(term.text) for term in self.terms])
        return named | (outlines["entity"][ids] == code(OWNER)) if self.question.about_owner else named

    def _timeliness(self, index: Index) -> Scores:
        if not (period := self.question.period):
            return np.zeros(self.catalog.size, np.float32)
        days = self.catalog.outlines["day"][: self.catalog.size].astype(np.float32)
        distance = (period.first.toordinal() - days) / DAYS_BEFORE
        np.maximum(distance, (days - period.last.toordinal()) / DAYS_AFTER, out=distance)
        nearness: Scores = np.exp(-distance.clip(0, 20, out=distance), out=days)
        if period.name:
            nearness[index.keywords.find(spaced(period.name))[0]] = 1
        return nearness

    def _rarity(self, term: Term) -> float:
        count = max(len(term.own), len(term.context))
        rarity = math.log((self.catalog.count + 1) / (count + 0.5))
        return rarity * ABSENT_PHRASE if " " in term.text and not count else rarity


def _among(ids: Ids, members: Ids) -> Mask:
    found: Mask = np.searchsorted(members, ids, "right") > np.searchsorted(members, ids)
    return found
