"""How far to trust a model's confidence, from its scores on probe lines whose answers are known."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

from msgspec import Struct

# Measured in standard errors above chance. A model that guesses clears it about once in 200 times.
_SIGNIFICANT = 2.6
# The built-in extractor has seen the same line, so part of what a model knows has been counted already.
_NEW_SHARE = 0.7
_LARGEST_WEIGHT = 6.0
_FURTHEST = 1.5


class Trust(Struct, frozen=True):
    weight: float = 0.0
    """The log odds that a score typical of a line worth keeping adds. Zero for a model that is not asked."""
    centre: float = 0.0
    """The score that tells nothing either way. Models lean, so it is seldom zero."""
    spread: float = 1.0
    """Half the distance between the typical scores of the two kinds of line."""

    @property
    def reach(self) -> float:
        """No answer moves the odds further than this."""
        return self.weight * _FURTHEST

    def evidence(self, score: float) -> float:
        return self.weight * max(-_FURTHEST, min(_FURTHEST, (score - self.centre) / self.spread))


def calibrate(lasting: Sequence[float], routine: Sequence[float]) -> Trust:
    """From the scores that a model gave to each kind of probe."""
    high, low = fmean(lasting), fmean(routine)
    area = auc(lasting, routine)
    error = math.sqrt((len(lasting) + len(routine) + 1) / (12 * len(lasting) * len(routine)))
    if area < 0.5 + _SIGNIFICANT * error or high <= low:
        return Trust()
    # Two bell curves with this AUC lie `gap` apart, and at the peak of one the log odds are gap² / 2.
    gap = math.sqrt(2) * NormalDist().inv_cdf(min(area, 0.999))
    weight, spread = min(_NEW_SHARE * gap**2 / 2, _LARGEST_WEIGHT), (high - low) / 2
    # Doubtful lines look more lasting than routine probes do, and junk costs more than a miss. So the less a model has
    # shown, the nearer to the lasting probes a line must score to gain by it.
    return Trust(weight, low + spread * (2 - weight / _LARGEST_WEIGHT), spread)


def auc(high: Sequence[float], low: Sequence[float]) -> float:
    """The chance that one of the first scores is above one of the second."""
    return fmean((one > other) + (one == other) / 2 for one in high for other in low)
