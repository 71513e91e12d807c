"""What is in view of an entity: all that its summary and a prompt need, and far less than its shelf.

Time only ever cools a fact, so a gist can be carried from day to day without opening the shelf again.
"""

import datetime
from collections.abc import Callable
from typing import Self

from msgspec import Struct, structs

from paramemd.model.fact import FACT_CATEGORIES, Fact, Sighting
from paramemd.model.shelf import Shelf
from paramemd.model.tiers import Tier, Tiers


class Gist(Struct, frozen=True):
    path: str
    name: str
    created: datetime.date | None
    updated: datetime.date | None
    reason: str
    links: list[str]
    tiers: Tiers
    day: datetime.date
    facts: list[Fact]
    """Those that are hot or warm on that day, without their sources."""
    cold: int

    @classmethod
    def of(cls, shelf: Shelf, tiers: Tiers, today: datetime.date, mask: Callable[[str], str]) -> Self:
        """`mask` hides the secrets in what people and other tools stored."""
        active = shelf.active()
        lively = [_bare(fact, mask) for fact in active if tiers.of(fact, today) != "cold"]
        links = sorted({link for fact in active for link in fact.links})
        name, reason, cold = mask(shelf.name), mask(shelf.reason), len(active) - len(lively)
        return cls(shelf.path, name, shelf.created, shelf.updated, reason, links, tiers, today, lively, cold)

    def on(self, later: datetime.date) -> Self:
        lively = [fact for fact in self.facts if self.tiers.of(fact, later) != "cold"]
        return structs.replace(self, day=later, facts=lively, cold=self.cold + len(self.facts) - len(lively))

    def in_tier(self, tier: Tier) -> list[Fact]:
        return [fact for fact in self.facts if self.tiers.of(fact, self.day) == tier]

    def next_turn(self) -> datetime.date | None:
        return min(filter(None, (self.tiers.next_turn(fact, self.day) for fact in self.facts)), default=None)


def _bare(fact: Fact, mask: Callable[[str], str]) -> Fact:
    return structs.replace(
        fact,
        text=mask(fact.text) if fact.own_words else fact.text,
        category=fact.category if fact.category in FACT_CATEGORIES else mask(fact.category),
        sightings=(Sighting(fact.sightings[-1].date, "", 0, ""),),
        last_accessed=fact.last_accessed or fact.created,
        stored={},
    )
