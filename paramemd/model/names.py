"""Entities' names: their folders, and telling which entity a name or a text means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from paramemd.model.text import CJK, fold

OWNER = "areas/people/user"
AGENT = "resources/agent-setup"
INBOX = "inbox"
ARCHIVES = "archives"
FOLDERS = {"people": "areas/people", "companies": "areas/companies", "projects": "projects", "resources": "resources"}

_SYMBOLS = str.maketrans({"&": " and ", "+": " plus ", "#": " sharp "})
# qmd skips folders with these names, so an entity in one would never be found.
_UNSEARCHED = {"build", "dist", "vendor", "node-modules"}
_TITLES = {"dr", "mr", "mrs", "ms", "prof", "sir", "the"}
_LEGAL_FORMS = {"inc", "ltd", "llc", "gmbh", "corp", "co", "plc", "ag", "bv", "sa", "oy", "ab"}
_TOKEN = re.compile(rf"[{CJK}]|[^\W_{CJK}]+(?:\+\+|#)?")
_SHORTEST_INFLECTED = 6


def slug(name: str) -> str:
    """A folder name that keeps any script's letters and cannot name another folder."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in fold(name).translate(_SYMBOLS))
    text = "-".join("".join(kept).split()).encode()[:120].decode(errors="ignore").strip("-") or "unnamed"
    return f"{text}-topic" if text in _UNSEARCHED else text


def title(folder: str) -> str:
    return folder.replace("-", " ").title()


def type_of(path: str) -> str:
    """The entity type that a path implies, or an empty string."""
    folder = path.rpartition("/")[0]
    return next((kind for kind, place in FOLDERS.items() if folder == place), "")


def group_of(path: str, kind: str) -> str:
    """What an entity is listed under: its type, unless it is in the inbox or the archives."""
    top = path.partition("/")[0]
    return top if top in (INBOX, ARCHIVES) else kind


@lru_cache(maxsize=4096)
def name_key(name: str) -> tuple[str, ...]:
    """The words of a name that identify it, so `Dr. José` and `jose` agree."""
    words = _TOKEN.findall(fold(name).replace("&", " and "))
    while len(words) > 1 and words[0] in _TITLES:
        del words[0]
    while len(words) > 1 and words[-1] in _LEGAL_FORMS:
        del words[-1]
    return tuple(words)


class NameBook:
    """Finds entities by name in time that does not depend on how many there are."""

    def __init__(self) -> None:
        self._entries: dict[str, tuple[str, tuple[str, ...]]] = {}
        self._exact: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._by_first_word: dict[str, set[str]] = defaultdict(set)

    def __contains__(self, path: str) -> bool:
        return path in self._entries

    def name(self, path: str) -> str:
        return self._entries[path][1][0]

    def names(self, path: str) -> tuple[str, ...]:
        return self._entries[path][1] if path in self._entries else ()

    def type(self, path: str) -> str:
        return self._entries[path][0]

    def add(self, path: str, kind: str, names: Iterable[str]) -> None:
        self.remove(path)
        self._entries[path] = (kind, tuple(names))
        for key in filter(None, map(name_key, self._entries[path][1])):
            self._exact[key].add(path)
            self._by_first_word[key[0]].add(path)

    def remove(self, path: str) -> None:
        _, names = self._entries.pop(path, ("", ()))
        for key in filter(None, map(name_key, names)):
            self._exact[key].discard(path)
            self._by_first_word[key[0]].discard(path)

    def candidates(self, name: str) -> set[str]:
        """Every entity that a name can mean. More than one means that it must not be guessed."""
        key = name_key(name)
        if exact := self._exact.get(key):
            return {OWNER} if OWNER in exact else set(exact)
        if len(key) != 1:
            return set()
        (word,) = key
        # People and companies go by their first word. "Garden" does not mean "Garden Shed".
        short = {path for path in self._by_first_word.get(word, ()) if self.type(path) in ("people", "companies")}
        return short or self._inflected(word)

    def find(self, name: str) -> str | None:
        found = self.candidates(name)
        return found.pop() if len(found) == 1 else None

    def known_by_first_name(self, full_name: str) -> str | None:
        """The person who so far has only this full name's first word, if nobody else shares it."""
        key = name_key(full_name)
        paths = self._exact.get(key[:1], set())
        if len(key) < 2 or key[1].isdigit() or len(paths) != 1 or self._by_first_word[key[0]] != paths:
            return None
        (path,) = paths
        alone = all(len(name_key(name)) == 1 for name in self._entries[path][1])
        return path if alone and path != OWNER and self.type(path) == "people" else None

    def named_in(self, text: str) -> list[str]:
        """The entities that a text names, in order. A name written in lower case counts only if it is stored so."""
        words = _TOKEN.findall(text.replace("&", " and "))
        keys = [fold(word) for word in words]
        found: dict[str, None] = {}
        at = 0
        while at < len(words):
            path, length = self._longest_at(words, keys, at)
            if path:
                found[path] = None
            at += length
        return list(found)

    def _longest_at(self, words: list[str], keys: list[str], at: int) -> tuple[str | None, int]:
        if self._by_first_word.get(keys[at]):
            for length in range(min(8, len(keys) - at), 0, -1):
                paths = self._exact.get(tuple(keys[at : at + length]), ())
                if len(paths) == 1:
                    (path,) = paths
                    if length > 1 or not words[at].islower() or self.name(path).islower():
                        return path, length
        following = words[at + 1] if at + 1 < len(words) else ""
        if not words[at][0].isupper() or following.istitle() or following.isdigit():
            return None, 1
        return self.find(words[at]), 1

    def _inflected(self, word: str) -> set[str]:
        """Languages such as Finnish add case endings to names. People are left out: Marian is not Maria."""
        for length in range(len(word) - 2, max(_SHORTEST_INFLECTED, len(word) - 4) - 1, -1):
            if paths := {path for path in self._exact.get((word[:length],), ()) if self.type(path) == "projects"}:
                return paths
        return set()
