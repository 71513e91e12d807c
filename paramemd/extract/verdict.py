"""What the extractor is given to look things up in, and what it says about a passage."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from paramemd.model.claim import Claim
from paramemd.model.passage import Passage

BARRED = -10.0
"""The odds of a passage that can never be a fact."""


class Verdict(Struct, frozen=True):
    passage: Passage
    keep: bool
    sure: bool = True
    """False if a model should have a say."""
    odds: float = 0.0
    """The log odds that the passage is worth keeping. It is kept when they are above zero."""
    claims: tuple[Claim, ...] = ()
    """What is stored if it is kept."""
    before: str = ""
    """The text of the passage just before it, under the same heading."""


class Embeds(Protocol):
    @property
    def ready(self) -> bool: ...

    def embed(self, text: str) -> NDArray[np.float32]: ...


class Library(Protocol):
    """Everything that has been read so far."""

    @property
    def embedder(self) -> Embeds: ...

    def stamps(self) -> dict[str, str]: ...

    def passages(self, path: str, first_line: int, last_line: int) -> list[Passage]: ...

    def mentions(self, name: str, limit: int) -> list[Passage]: ...

    def vectors(self, passages: Sequence[Passage]) -> NDArray[np.float32]: ...


class Memo(Protocol):
    """Answers that outlive the process. Keys are digests and values are numbers, so no text is kept."""

    def recall(self, key: str) -> float | None: ...

    def remember(self, key: str, value: float) -> None: ...
