"""Whether an entry is a hit at all. The nearest entry to a question is not always near."""

import math

import numpy as np

from paramemd.search.matches import Mask, Matches
from paramemd.search.scoring import Signals

MOST_KEYWORDS = 0.5
SOME_KEYWORDS = 0.15
LOOSE_MEANING = 0.2


def relevant(matches: Matches, signals: Signals, wanted: Mask) -> Mask:
    """Loose matches come along once some entry shows that the store knows the topic."""
    if not matches.terms:
        return wanted & (signals["date"] >= 1)
    if not (wanted & _convincing(matches, signals)).any():
        return np.zeros_like(wanted)
    loose = signals["keywords"] > 0
    if _is_understood(matches):
        loose |= np.maximum(signals["meaning"], signals["answers"]) > LOOSE_MEANING
    return wanted & loose


def _convincing(matches: Matches, signals: Signals) -> Mask:
    keywords = signals["keywords"]
    # Something that is asked about by name, or a day that is asked about, is in the store.
    named: Mask = (keywords > 0) & ((signals["subject"] > 0) | (signals["date"] >= 1))
    if not _is_understood(matches):
        return named | (keywords >= SOME_KEYWORDS)
    close: Mask = signals["terms"] + 2 * signals["meaning"] >= _beyond_chance(matches.catalog.count)
    return named | close | (keywords >= MOST_KEYWORDS)


def _is_understood(matches: Matches) -> bool:
    return matches.question.meaning is not None and matches.question.meaning.familiar


def _beyond_chance(entries: int) -> float:
    """The more entries there are, the closer the closest unrelated one comes."""
    return min(0.6 + 0.065 * math.log(entries), 1.2)
