"""What the two transcript formats have in common."""

from collections.abc import Generator
from typing import Protocol

from msgspec import Struct

MAX_EVENT_BYTES = 32_000_000


class Cursor(Struct, frozen=True, array_like=True):
    """The place after the last event that was read."""

    line: int = 0
    offset: int = 0
    check: str = ""
    """Tells whether what lies before it has been rewritten since."""


class Transcript(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def key(self) -> str:
        """Such as `agent:main:telegram:direct:111`."""

    @property
    def state(self) -> str:
        """It changes when the transcript does."""

    @property
    def cwd(self) -> str:
        """The folder that the agent ran in, or an empty string."""

    def holds(self, cursor: Cursor) -> bool:
        """Whether reading can go on from a cursor."""

    def events(self, after: Cursor) -> Generator[tuple[Cursor, bytes]]:
        """Each event's JSON, which is empty if it cannot be had, with the place after it."""
