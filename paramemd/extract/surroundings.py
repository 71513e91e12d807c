"""What the rest of the notes say that bears on a passage. Each look-up has a fixed limit."""

import datetime
import re
from dataclasses import dataclass, field

from paramemd.extract.proper import find_names
from paramemd.extract.verdict import Library
from paramemd.model.names import AGENT, OWNER, NameBook, name_key
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile

NEARBY_LINES = 60
RECENT_DAYS = 14
RECENT_NOTES = 3
MOST_MENTIONS = 12

_SOFTWARE = r"(?i:(?:sub-?)?agents?|bot)"


@dataclass
class Surroundings:
    """Lives for one batch of passages, so that it asks the library each thing once."""

    library: Library
    names: NameBook
    profile: Profile
    _mentions: dict[str, list[Passage]] = field(default_factory=dict)
    _blocks: dict[tuple[str, int], list[Passage]] = field(default_factory=dict)

    def entity(self, name: str) -> str | None:
        """The path of the entity that a name is known to mean."""
        key = name_key(name)
        for path, aliases in ((OWNER, self.profile.owner), (AGENT, self.profile.agent)):
            if key in map(name_key, aliases):
                return path
        return self.names.find(name)

    def nearby(self, passage: Passage) -> list[Passage]:
        """At least `NEARBY_LINES` on each side of it, in reading order."""
        block = passage.line // NEARBY_LINES
        return [other for step in (-1, 0, 1) for other in self._block(passage.path, block + step)]

    def before(self, passage: Passage, limit: int) -> list[Passage]:
        """What leads up to it under the same heading, nearest first."""
        earlier = []
        for other in self.nearby(passage):
            if other.line > passage.line or (other.line, other.text) == (passage.line, passage.text):
                break
            earlier.append(other)
        return [other for other in earlier[: -limit - 1 : -1] if other.headings == passage.headings]

    def recent(self, passage: Passage) -> list[Passage]:
        """The start of the daily notes just before its own."""
        folder = passage.path.rpartition("/")[0]
        notes = []
        for days in range(1, RECENT_DAYS + 1):
            path = f"{folder}/{passage.date - datetime.timedelta(days)}.md"
            if opening := self._block(path, 0):
                notes.append(opening + self._block(path, 1))
            if len(notes) == RECENT_NOTES:
                break
        return [other for note in notes for other in note]

    def mentions(self, name: str) -> list[Passage]:
        if name not in self._mentions:
            self._mentions[name] = self.library.mentions(name, MOST_MENTIONS)
        return self._mentions[name]

    def is_proper(self, name: str) -> bool:
        """Whether running text gives it a capital more often than not."""
        texts = [passage.text for passage in self.mentions(name) if passage.form != "heading"]
        capital = sum(any(found.text == name and not found.opens for found in find_names(text)) for text in texts)
        return capital > sum(self.in_lower_case(name, text) for text in texts)

    @staticmethod
    def in_lower_case(name: str, text: str) -> bool:
        return bool(re.search(rf"(?<!\S){re.escape(name.lower())}(?![\w/-]|\.\w)", text))

    def is_software(self, name: str) -> bool:
        """Sub-agents and bots are often given human names."""
        it = re.escape(name)
        called = re.compile(
            rf"\b(?i:sub-?agents?|spawned)\W+(?:\w+(?:,| and) )*{it}\b"
            rf"|\b{it} (?:\(?(?:\w+ )?|is (?:an?|the|my|our) (?:\w+ )?(?=sub|bot)){_SOFTWARE}[\s).,]"
            rf"|\b{it}\b.{{0,40}}\bare (?:\w+ )?sub-?agents|agents/{it.lower()}\b"
        )
        listed = re.compile(r"\bsub-?agents?\b|\bagent (?:team|fleet|roster)", re.IGNORECASE)
        return any(
            called.search(f"{passage.text} ")
            or (passage.text.startswith(name) and any(map(listed.search, passage.context)))
            for passage in self.mentions(name)
        )

    def _block(self, path: str, number: int) -> list[Passage]:
        if (path, number) not in self._blocks:
            first = number * NEARBY_LINES
            self._blocks[path, number] = self.library.passages(path, first, first + NEARBY_LINES - 1)
        return self._blocks[path, number]
