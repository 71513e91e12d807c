"""What the extractor makes of a passage, before it is reconciled with what is known."""

from msgspec import Struct

from paramemd.model.fact import Sighting


class Subject(Struct, frozen=True):
    name: str
    type: str
    """`people`, `companies`, `projects` or `resources`."""
    path: str = ""
    """Set when it is known to be this entity."""
    reason: str = ""
    """Why it deserves an entity at once. Empty if it must first be mentioned often enough."""
    named: bool = True
    """False when it was inferred, and the passage does not say so."""
    aliases: tuple[str, ...] = ()


class Claim(Struct, frozen=True):
    sighting: Sighting
    category: str
    """A fact's category if there is a subject, else a memory's."""
    subject: Subject | None = None
    pinned: bool = False
    provisional: bool = False
    importance: float = 0.5
    links: tuple[str, ...] = ()
