"""The facts that are read and written together, and the ids that they are given."""

import datetime
import re
from dataclasses import dataclass, field
from typing import Any

from paramemd.model.fact import Fact, Sighting
from paramemd.model.record import MEMORIES, Record

Change = tuple[Fact | None, Fact | None]
"""A fact as it was and as it is. None if it is new, or gone."""


@dataclass
class Shelf:
    """An entity with its facts, or (at the path `MEMORIES`) all the rows of openmem.db."""

    path: str
    name: str = ""
    type: str = ""
    """`people`, `companies`, `projects` or `resources`. In the inbox and the archives, where it would go."""
    aliases: tuple[str, ...] = ()
    created: datetime.date | None = None
    updated: datetime.date | None = None
    reason: str = ""
    facts: dict[str, Fact] = field(default_factory=dict)
    last_number: int = 0
    """The highest id ever given out here, so that none is reused."""
    stored: dict[str, Any] = field(default_factory=dict)
    stamp: str = ""
    """The state of its file when it was read. Empty if there was none."""
    former: dict[str, Fact | None] = field(default_factory=dict)
    """By id, how each fact that was put or removed since then had been. None for one that is new."""

    @property
    def slug(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def names(self) -> tuple[str, ...]:
        return (*filter(None, [self.name]), *self.aliases)

    def new_id(self) -> str:
        self.last_number += 1
        return str(self.last_number) if self.path == MEMORIES else f"{self.slug[:3]}-{self.last_number:03}"

    def put(self, fact: Fact) -> Fact:
        self.former.setdefault(fact.id, self.facts.get(fact.id))
        self.facts[fact.id] = fact
        return fact

    def remove(self, fact_id: str, heir: str | None) -> None:
        """What it had superseded stays retired, and points to `heir`."""
        for older in [fact for fact in self.facts.values() if fact.superseded_by == fact_id]:
            self.put(older.retired(heir, self.ended(older) or older.created))
        self.former.setdefault(fact_id, self.facts.pop(fact_id))

    def changes(self) -> list[Change]:
        """What differs from its file. Facts never change in place, so a changed one is another object."""
        pairs = ((before, self.facts.get(fact_id)) for fact_id, before in self.former.items())
        return [(before, after) for before, after in pairs if before is not after]

    def active(self) -> list[Fact]:
        return [fact for fact in self.facts.values() if fact.active]

    def holding(self, sighting: Sighting) -> Fact | None:
        return next(
            (fact for fact in self.facts.values() if any(seen.is_same(sighting) for seen in fact.sightings)), None
        )

    def history(self, fact: Fact) -> list[Fact]:
        """What it replaced, and what those replaced, latest first."""
        earlier: dict[str, Fact] = {}
        heirs = {fact.id}
        while older := [old for old in self.facts.values() if old.superseded_by in heirs and old.id not in earlier]:
            earlier |= {old.id: old for old in older}
            heirs = {old.id for old in older}
        earlier.pop(fact.id, None)
        return sorted(earlier.values(), key=lambda old: old.source.order, reverse=True)

    def ref(self, fact: Fact) -> str:
        return fact.id if self.path == MEMORIES else f"{self.path}#{fact.id}"

    def successor(self, fact: Fact) -> str | None:
        """The ref of what superseded a fact."""
        pointer = fact.superseded_by
        if pointer is None or "#" in pointer:
            return pointer and pointer.removeprefix(f"{MEMORIES}#")
        return self.ref(self.facts[pointer]) if pointer in self.facts else None

    def ended(self, fact: Fact) -> datetime.date | None:
        """When a fact stopped being true. Other tools do not record it, so the successor's date stands in."""
        if fact.active:
            return None
        successor = self.facts.get(fact.superseded_by or "")
        return fact.superseded_on or max(fact.sightings[-1].date, (successor or fact).created)

    def record(self, fact: Fact) -> Record:
        loose = self.path == MEMORIES
        return Record(
            ref=self.ref(fact),
            kind="memory" if loose else "fact",
            text=fact.text,
            date=fact.created,
            category=fact.category,
            entity=None if loose else self.path,
            entity_name=self.name,
            importance=fact.importance,
            access_count=0 if loose else fact.access_count,
            until=self.ended(fact),
            successor=self.successor(fact),
            path=fact.source.path or None,
            line=fact.source.line or None,
            sightings=tuple((sighting.hash, sighting.date) for sighting in fact.sightings if sighting.hash),
            links=fact.links,
        )


def id_number(fact_id: str) -> int:
    found = re.search(r"(?:^|-)(\d{1,9})$", fact_id)
    return int(found[1]) if found else 0
