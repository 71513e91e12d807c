"""Digests of the lines whose facts were deleted. They live with the facts, so that no new ledger revives them."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from paramemd.files import file_state, write_file
from paramemd.model.passage import Passage, digest


class Tombstones:
    def __init__(self, para_dir: Path) -> None:
        self._file = para_dir / ".deleted"
        self._state = ""
        self._digests: set[str] = set()

    def add(self, wordings: Iterable[str]) -> None:
        self.add_digests(map(digest, wordings))

    def add_digests(self, new: Iterable[str]) -> None:
        digests = self.digests() | set(new)
        if digests != self._digests:
            write_file(self._file, "".join(f"{line}\n" for line in sorted(digests)).encode(), expected=self._state)

    def without(self, passages: list[Passage]) -> list[Passage]:
        """The other passages, no longer quoting a deleted line as their parent or heading."""
        if not (digests := self.digests()):
            return passages
        return [
            replace(
                passage,
                parent="" if digest(passage.parent) in digests else passage.parent,
                headings=tuple(heading for heading in passage.headings if digest(heading) not in digests),
            )
            for passage in passages
            if digest(passage.text) not in digests
        ]

    def digests(self) -> set[str]:
        if (state := file_state(self._file)) != self._state:
            self._digests = set(self._file.read_text(errors="replace").split()) if state else set()
            self._state = state
        return self._digests
