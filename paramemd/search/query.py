"""What a search asks and what it gives back."""

import datetime
from typing import Literal

from msgspec import Struct

Kind = Literal["fact", "memory", "passage"]


class Query(Struct, frozen=True):
    text: str
    limit: int = 10
    entity: str | None = None
    """An entity's path, such as `areas/people/alice`."""
    category: str | None = None
    kind: Kind | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    """The last day that is included."""
    as_of: datetime.date | None = None
    """Only what was held true on this day."""
    history: bool = False
    """Superseded records and their lines too, and the agent's own replies."""


class Source(Struct, frozen=True):
    path: str | None
    line: int | None


class Hit(Struct, frozen=True):
    ref: str
    kind: Kind
    text: str
    score: float
    """Higher is better. Scores compare within one search only."""
    date: datetime.date
    entity: str | None
    category: str | None
    source: Source
    superseded: bool
    speaker: str | None = None
    """`user` or `assistant`, for a passage from a conversation."""
