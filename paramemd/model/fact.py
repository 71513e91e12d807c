"""Facts, and the sightings behind them."""

import datetime
from typing import Any, Self

from msgspec import Struct, structs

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
