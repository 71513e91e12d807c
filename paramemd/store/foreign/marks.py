"""Deletion marks as they pass between stores: as digests, since the lines themselves are gone."""

from paramemd.files import write_file
from paramemd.store.tombstones import Tombstones


class Marks(Tombstones):
    def digests(self) -> set[str]:
        return self._read()

    def add_digests(self, digests: set[str]) -> None:
        if not digests <= self._read():
            lines = (f"{line}\n" for line in sorted(digests | self._digests))
            write_file(self._file, "".join(lines).encode(), expected=self._state)
