"""A fact or a memory in the one flat form that search, lists and reports share."""

import datetime
from typing import Literal

from msgspec import Struct

MEMORIES = "openmem"
"""The shelf of rows in openmem.db. Every other shelf is an entity's path, such as `areas/people/alice`."""


class Record(Struct, frozen=True, omit_defaults=True):
    ref: str
    """`areas/people/alice#ali-001` for a fact, `12` for a memory."""
    kind: Literal["fact", "memory"]
    text: str
    date: datetime.date
    """When it was first stated."""
    category: str
    entity: str | None = None
    entity_name: str = ""
    """Facts such as "Works at Acme" do not name their subject, so it is searched along with the text."""
    importance: float = 0.5
    access_count: int = 0
    until: datetime.date | None = None
    """When it was superseded. None while it is active."""
    successor: str | None = None
    """The ref of what superseded it."""
    path: str | None = None
    line: int | None = None
    sightings: tuple[tuple[str, datetime.date], ...] = ()
    """The hash and date of each passage that stated it."""
    links: tuple[str, ...] = ()
    """Paths of related entities."""
