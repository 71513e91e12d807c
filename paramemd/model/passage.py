"""The unit that is read, searched and judged: one bullet, sentence or table row with its context."""

import datetime
from collections.abc import Container
from hashlib import blake2b
from typing import Literal, Self

from msgspec import Struct, structs

Form = Literal["bullet", "sentence", "row", "heading", "code", "message"]

LAST_LINE = 2**62
CONVERSATIONS = "openclaw/"
"""How the path of every conversation starts."""


def digest(*parts: str) -> str:
    return blake2b("\x1f".join(parts).encode(errors="replace"), digest_size=8).hexdigest()


class Passage(Struct, frozen=True, omit_defaults=True):
    """Every text in it is plain (no Markdown marks) and has its secrets masked."""

    path: str
    """Relative to the workspace for a note, `openclaw/<agent>/<session>` for a conversation."""
    line: int
    """Counted from 1. Sentences of one paragraph or message can share a line."""
    date: datetime.date
    text: str
    hash: str
    """Of the text and what it stands under, so it survives a move to another line or note."""
    form: Form = "bullet"
    headings: tuple[str, ...] = ()
    """Outermost first."""
    parent: str = ""
    """The bullet, bold line or lead-in that it hangs from."""
    marks: str = ""
    """Markdown that was stripped, one letter each: see `Mark`."""
    dated: bool = True
    """False when the date is only the day on which the note was first seen."""
    speaker: Literal["", "user", "assistant"] = ""
    session: str = ""
    time: str = ""
    """When a message was sent, as local `HH:MM:SS`."""
    channel: str = ""

    @property
    def ref(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def context(self) -> tuple[str, ...]:
        """What it stands under, nearest first."""
        return (*filter(None, [self.parent]), *reversed(self.headings))

    def unquoting(self, texts: Container[str]) -> Self:
        """A copy that has none of these texts as its parent or heading."""
        headings = tuple(heading for heading in self.headings if heading not in texts)
        return structs.replace(self, parent="" if self.parent in texts else self.parent, headings=headings)


class Mark:
    BOLD = "b"
    BOLD_START = "B"
    CODE = "c"
    NUMBERED = "n"
    NESTED = "i"
    TASK = "t"
    QUOTED = "q"
    STRUCK = "s"
    LEADS = "l"
    """Other passages hang from it."""
    UNFINISHED = "u"
    """It ends a file that has no final newline, so it may still grow."""
