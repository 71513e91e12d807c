"""Hot, warm and cold: how recently and how often a fact was used."""

import datetime
import math
from typing import Literal

from msgspec import Struct

from paramemd.model.fact import Fact

Tier = Literal["hot", "warm", "cold"]


class Tiers(Struct, frozen=True):
    hot_days: int = 7
    warm_days: int = 30
    frequent: int = 10

    def of(self, fact: Fact, today: datetime.date) -> Tier:
        idle = self._idle_days(fact, today)
        return "hot" if idle <= self.hot_days else "warm" if idle <= self.warm_days else "cold"

    def next_turn(self, fact: Fact, today: datetime.date) -> datetime.date | None:
        """The day on which it will cool if it stays unused. None if it never will."""
        idle = self._idle_days(fact, today)
        if self._resists(fact) or idle > self.warm_days:
            return None
        days = (self.hot_days if idle <= self.hot_days else self.warm_days) - idle + 1
        return today + datetime.timedelta(min(days, 36500))

    def _resists(self, fact: Fact) -> bool:
        return fact.pinned or fact.access_count >= self.frequent

    def _idle_days(self, fact: Fact, today: datetime.date) -> int:
        return 0 if self._resists(fact) else (today - (fact.last_accessed or fact.created)).days


def prominence(fact: Fact, today: datetime.date) -> float:
    """How much a fact deserves a place in a prompt that asks for nothing in particular. Always above zero."""
    stated = max((today - fact.sightings[-1].date).days, 0)
    used = max((today - (fact.last_accessed or fact.created)).days, 0)
    lasting = fact.category in ("preference", "relationship")
    recency = math.exp(-stated / 30) + math.exp(-used / 7) / 2
    use = math.log1p(max(fact.access_count, 0)) / 2
    return 1 + 3 * fact.pinned + fact.importance + lasting / 2 + recency + use - fact.provisional / 2
