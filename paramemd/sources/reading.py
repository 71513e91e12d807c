"""What reading a note or a conversation gives."""

from msgspec import Struct

from paramemd.model.passage import Passage


class Reading(Struct, frozen=True):
    path: str
    stamp: str
    """Lets the next reading of this source skip all that it has in common with this one."""
    passages: list[Passage]
    """All of the source's passages from `from_line` on."""
    from_line: int = 1
    warning: str = ""
