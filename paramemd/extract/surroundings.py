"""What the rest of the notes say that bears on a passage. Each look-up has a fixed limit."""

import datetime
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from paramemd.extract.guards import MOST_CHARACTERS
from paramemd.extract.proper import find_names
from paramemd.extract.verdict import Library
from paramemd.model.names import AGENT, OWNER, NameBook, name_key
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile

NEARBY_LINES = 60
RECENT_DAYS = 14
RECENT_NOTES = 3
MOST_MENTIONS = 12

_ENGLISH = re.compile(r" (?:the|and|to|of|for|with|is|on|at|from|has|not)(?= )")
_FOREIGN = re.compile(
    r" (?:und|für|mit|auf|nicht|de|del|la|el|con|para|com|les|et|di|che|het|ja|och|[а-я]+)(?= )|[\u3040-\ud7af]{4}"
)
_LISTS_AGENTS = re.compile(r"\bsub-?agents?\b|\bagent (?:team|fleet|roster)", re.IGNORECASE)
_CALLED_SOFTWARE = re.compile(
    r"\b(?i:sub-?agents?|spawned)\W+(?:\w+(?:,| and) )*¤|¤.{0,40}\bare (?:\w+ )?sub-?agents|agents/¤"
    r"|¤ (?:\(?(?:\w+ )?|is (?:an?|the|my|our) (?:\w+ )?(?=sub|bot))(?i:(?:sub-?)?agents?|bot)(?:[\s).,]|$)"
)
_TREATED_AS_PERSON = re.compile(
    r"¤ (?:also )?(?:said|says|asked|told|wants|wanted|likes|prefers|replied|approved|requested|gave|thinks)\b"
    r"|\b(?i:met|told|ask|asked|thanked|remind|reminded|(?:call|chat|talked|spoke|lunch|meeting) with) ¤"
    r"|\b(?i:feedback|message|request|instructions) from ¤"
)
_TREATED_AS_COMPANY = re.compile(
    r"\b(?:(?:work(?:s|ed|ing)?|started|job|employed) at|(?:CEO|CTO|CFO|acquired|bought) (?:of|at|by)) ¤|joined ¤ as"
    r"|¤(?: is|,) (?:an?|our) (?:[\w-]+ ){0,3}(?:company|firm|business|agency|startup|supplier|vendor|charity|studio)\b"
)
"""In these, `¤` stands for the name."""

P = ParamSpec("P")
T = TypeVar("T")


def remembered(look_up: Callable[Concatenate["Surroundings", P], T]) -> Callable[Concatenate["Surroundings", P], T]:
    """Answer each question once for each `Surroundings`."""

    @wraps(look_up)
    def answer(around: "Surroundings", /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (look_up, args, *kwargs.items())
        if key not in around.answers:
            around.answers[key] = look_up(around, *args, **kwargs)
        known: T = around.answers[key]
        return known

    return answer


@dataclass
class Surroundings:
    """Lives for one batch of passages, during which neither the library nor the names change."""

    library: Library
    names: NameBook
    profile: Profile
    answers: dict[Hashable, Any] = field(default_factory=dict)

    @remembered
    def entity(self, name: str) -> str | None:
        """The path of the entity that a name is known to mean."""
        key = name_key(name)
        for path, aliases in ((OWNER, self.profile.owner), (AGENT, self.profile.agent)):
            if key in map(name_key, aliases):
                return path
        return self.names.find(name)

    @staticmethod
    def block_of(passage: Passage) -> Passage:
        """One stand-in for all the passages that have the same lines nearby."""
        return Passage(passage.path, passage.line // NEARBY_LINES * NEARBY_LINES, passage.date, "", "")

    def nearby(self, passage: Passage) -> list[Passage]:
        """At least `NEARBY_LINES` on each side of it, in reading order."""
        block = passage.line // NEARBY_LINES
        return [other for step in (-1, 0, 1) for other in self._block(passage.path, block + step)]

    def before(self, passage: Passage, limit: int) -> list[Passage]:
        """What leads up to it under the same heading, nearest first."""
        earlier = []
        for other in self.nearby(passage):
            if other.line > passage.line or (other.line == passage.line and other.text == passage.text):
                break
            earlier.append(other)
        return [other for other in short(earlier[: -limit - 1 : -1]) if other.headings == passage.headings]

    def recent(self, passage: Passage) -> list[Passage]:
        """The start of the daily notes just before its own."""
        folder = passage.path.rpartition("/")[0]
        notes = []
        for days in range(1, min(RECENT_DAYS + 1, passage.date.toordinal())):
            path = f"{folder}/{passage.date - datetime.timedelta(days)}.md"
            if opening := self._block(path, 0):
                notes.append(opening + self._block(path, 1))
            if len(notes) == RECENT_NOTES:
                break
        return [other for note in notes for other in note]

    @remembered
    def mentions(self, name: str) -> list[Passage]:
        return short(self.library.mentions(name, MOST_MENTIONS))

    @remembered
    def is_proper(self, name: str) -> bool:
        """Whether running text gives it a capital more often than not."""
        texts = [passage.text for passage in self.mentions(name) if passage.form not in ("heading", "code")]
        capital = sum(any(found.text == name and not found.opens for found in find_names(text)) for text in texts)
        return capital > sum(_in_lower_case(name, text) for text in texts)

    def is_common(self, name: str) -> bool:
        """Whether some line writes it as an everyday word."""
        texts = (passage.text for passage in self.mentions(name) if passage.form != "code")
        return name != name.lower() and any(_in_lower_case(name, text) for text in texts)

    def is_english(self, passage: Passage) -> bool:
        """Only there does an unknown word suggest a name. A mixed note counts as the language that prevails."""
        return self._is_english(passage.path, passage.line // NEARBY_LINES)

    @remembered
    def is_software(self, name: str) -> bool:
        """Sub-agents and bots are often given human names."""
        return any(
            _CALLED_SOFTWARE.search(passage.text.replace(name, "¤").replace(f"/{name.lower()}/", "/¤/"))
            or (passage.text.startswith(name) and any(map(_LISTS_AGENTS.search, passage.context)))
            for passage in self.mentions(name)
        )

    def is_person(self, name: str) -> bool:
        """Whether some line has it speak, wish or be spoken to."""
        return self._is_treated(name, _TREATED_AS_PERSON)

    def is_company(self, name: str) -> bool:
        return self._is_treated(name, _TREATED_AS_COMPANY)

    @remembered
    def _is_treated(self, name: str, usage: re.Pattern[str]) -> bool:
        return any(usage.search(passage.text.replace(name, "¤")) for passage in self.mentions(name))

    @remembered
    def _is_english(self, path: str, number: int) -> bool:
        text = " ".join(other.text for other in self._block(path, number))
        return len(_ENGLISH.findall(text)) >= len(_FOREIGN.findall(text))

    @remembered
    def _block(self, path: str, number: int) -> list[Passage]:
        first = number * NEARBY_LINES
        return self.library.passages(path, first, first + NEARBY_LINES - 1) if number >= 0 else []


def short(passages: list[Passage]) -> list[Passage]:
    """Less pasted texts and reports, which are no evidence and slow to look through."""
    return [passage for passage in passages if len(passage.text) <= MOST_CHARACTERS]


def _in_lower_case(name: str, text: str) -> bool:
    return name.lower() in (word.strip(".,;:!?()") for word in text.split())
