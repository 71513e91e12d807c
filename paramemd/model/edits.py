"""Telling a line that was edited from one that went away while another came."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from paramemd.model.lexicon import NEGATIONS
from paramemd.model.passage import Mark, Passage
from paramemd.model.text import CJK, fold

LEAST_LIKENESS = 0.6
_FEW = 3
_LONGEST = 300
_WORD = re.compile(rf"[{CJK}]|[^\W_{CJK}]+")


class Edit(Struct, frozen=True):
    old: str
    """The hash that the line had."""
    grew: bool
    """It was still being written, so what it said before was never meant."""


def find_edits(old: Sequence[Passage], new: Sequence[Passage]) -> dict[str, Edit]:
    """By new hash. A long stretch that was rewritten as a shorter one is a digest, and corrects nothing."""
    edits = {}
    stayed = {passage.hash for passage in old} & {passage.hash for passage in new}
    arrivals = _stretches(new, stayed)
    for anchor, gone in _stretches(old, stayed).items():
        came = arrivals.get(anchor, [])
        for at, before in enumerate(gone):
            # Lines may also have been added after it since the note was last read.
            nearby = came[at : at + 1] if len(gone) > _FEW else came[: 2 * _FEW]
            if len(gone) > max(len(came), _FEW):
                break
            nearby = [after for after in nearby if _can_become(before, after, shorter=len(came) < len(gone))]
            scored = [(_likeness(before, after), after) for after in nearby if after.hash not in edits]
            likeness, after = max(scored, key=lambda pair: pair[0], default=(0.0, before))
            if likeness >= LEAST_LIKENESS and not _only_shortened(before, after):
                edits[after.hash] = Edit(before.hash, _grew(before, after))
    return edits


def _stretches(passages: Sequence[Passage], stayed: set[str]) -> dict[str, list[Passage]]:
    """The passages that are in one version only, by the hash of the last before them that is in both."""
    stretches: dict[str, list[Passage]] = {}
    anchor = ""
    for passage in passages:
        if passage.hash in stayed:
            anchor = passage.hash
        else:
            stretches.setdefault(anchor, []).append(passage)
    return stretches


def _can_become(before: Passage, after: Passage, *, shorter: bool) -> bool:
    """A line under another heading, or one about someone else in a note that was cut down, only looks like an edit."""
    if before.text == after.text or _grew(before, after):
        return True
    return before.headings[-1:] == after.headings[-1:] and not (shorter and _words(before)[:1] != _words(after)[:1])


def _words(passage: Passage) -> list[str]:
    return _WORD.findall(fold(passage.text))[:_LONGEST]


def _likeness(before: Passage, after: Passage) -> float:
    return 2.0 if _grew(before, after) else SequenceMatcher(None, _words(before), _words(after), False).ratio()


def _grew(before: Passage, after: Passage) -> bool:
    same_start = "".join(_words(after)).startswith("".join(_words(before)))
    return Mark.UNFINISHED in before.marks and before.line == after.line and same_start


def _only_shortened(before: Passage, after: Passage) -> bool:
    """Saying less does not make the rest untrue, unless what went was a negation."""
    old, new = set(_words(before)), set(_words(after))
    return new < old and not (old - new) & {*NEGATIONS, "t"}
