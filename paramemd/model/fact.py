"""Facts, the sightings behind them, and the shelves that hold them."""

import datetime
import re
from dataclasses import dataclass, field
from typing import Any, Self

from msgspec import Struct, structs

from paramemd.model.record import MEMORIES, Record

FACT_CATEGORIES = ("relationship", "milestone", "status", "preference", "context")
MEMORY_CATEGORIES = ("fact", "insight", "preference", "correction", "event", "general")


class Sighting(Struct, frozen=True, omit_defaults=True):
    """One time that something was stated."""

    date: datetime.date
    path: str
    line: int
    text: str
    """The statement, able to stand alone."""
    hash: str = ""
    """Of the passage. Empty for a fact that a person or another tool added."""
    wording: str = ""
    """The passage as it was written, masked."""
    dated: bool = True
    session: str = ""
    rank: float = 0
    """Its place among its note's lines in the order of writing, if that is not its line number."""
    time: str = ""
    """Known for a message, and for what was written on the day that it was read."""
    channel: str = ""

    @property
    def order(self) -> tuple[datetime.date, str, bool, str, float, str, str]:
        """Sorts sightings as they were written. A day's main note comes before those with a time or a topic."""
        note = self.path.removesuffix(".md")
        return self.date, self.time, not note, note, self.rank or self.line, self.text, self.hash

    def is_same(self, other: "Sighting") -> bool:
        """Whether the two are one occasion, wherever its line has moved since."""
        return (self.date, self.hash, self.text) == (other.date, other.hash, other.text)


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entry of facts.json or a row of openmem.db."""

    id: str
    text: str
    category: str
    sightings: tuple[Sighting, ...]
    """Never empty, and earliest first."""
    active: bool = True
    last_accessed: datetime.date | None = None
    access_count: int = 1
    superseded_by: str | None = None
    """An id on the same shelf, or a ref that holds `#` on another."""
    superseded_on: datetime.date | None = None
    links: tuple[str, ...] = ()
    importance: float = 0.5
    pinned: bool = False
    provisional: bool = False
    """A best guess, which a model may still withdraw."""
    own_words: bool = False
    """A person or another tool chose the text, so paramemd never rewords or withdraws it."""
    corrected: bool = False
    """Its line was corrected. It is history, and no later sighting revives it."""
    stored: dict[str, Any] = {}
    """As it was read, so that unknown keys and odd values survive a write."""
    changed: bool = True

    @property
    def source(self) -> Sighting:
        return self.sightings[0]

    @property
    def created(self) -> datetime.date:
        return self.source.date

    def follows(self, other: "Fact") -> bool:
        """Whether it is known to have been stated after the other last was."""
        return self.source.dated and self.source.order > other.sightings[-1].order

    def edit(self, **changes: Any) -> Self:
        """A copy with these values, or the fact itself if it has them already."""
        if all(getattr(self, name) == value for name, value in changes.items()):
            return self
        return structs.replace(self, **changes, changed=True)

    def accessed(self, today: datetime.date) -> Self:
        """Counted at most once a day, so that one busy session cannot make a fact hot for good."""
        if self.last_accessed == today:
            return self
        return self.edit(last_accessed=today, access_count=self.access_count + 1)

    def relinked(self, old: str, new: str | None) -> Self:
        return self.edit(links=tuple(filter(None, dict.fromkeys(new if link == old else link for link in self.links))))

    def retired(self, by: str | None, on: datetime.date) -> Self:
        return self.edit(active=False, superseded_by=by, superseded_on=on)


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
