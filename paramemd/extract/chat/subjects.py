"""Whose fact a remark is. The extractor for notes has the first word, and is overruled where chat differs."""

import re

from msgspec.structs import replace

from paramemd.extract.chat.person import speaks_of_self
from paramemd.extract.chat.thread import Thread
from paramemd.extract.classifier import Score
from paramemd.extract.proper import find_names, is_well_known
from paramemd.extract.subjects import THE_OWNER
from paramemd.extract.surroundings import Surroundings
from paramemd.model import lexicon
from paramemd.model.claim import Subject
from paramemd.model.names import OWNER
from paramemd.model.passage import Passage

_KIN = lexicon.any_of(lexicon.RELATIVES - lexicon.ROLES - {"client", "cofounder", "co-founder", "colleague"})
# Any other "we" is taken to be a team or a business.
_HOUSEHOLD = lexicon.pattern(
    rf"""our\s(?:\w+\s)?(?:{_KIN}|house|home|flat|apartment|car|garden|anniversary|wedding|mortgage|baby)\b
    | we\s(?:\w+\s)?(?:live|married|celebrate|eat|moved\sto\s(?-i:[A-Z])\w+(?!\w|\sfor\s)|adopted\san?)\b
    | we\s(?:have|got|are)\s(?:\w+\s){{0,2}}(?:{_KIN}|dogs|cats|puppy|kitten|baby|twins)\b"""
)


def narrowed(score: Score, text: str) -> Score:
    """Without the kinds of fact that the remark's opening rules out. It is known not to be a rule."""
    ruled_out = ["rule"]
    if _is_personal(text):
        ruled_out += ["agent", "lesson", "project"]
    elif re.match(r"(?i)(?:we|our) ", text):
        ruled_out += ["agent"]
    elif _leading_name(text):
        ruled_out += ["agent", "lesson", "owner"]
    return replace(score, kinds=score.kinds | dict.fromkeys(ruled_out, -float("inf")))


def settled(found: Subject | None, remark: Passage, around: Surroundings) -> Subject | None:
    if _is_personal(remark.text):
        return found if found and _introduces(remark.text, found) else THE_OWNER
    if found and found.path == OWNER and (name := _leading_name(remark.text)) and around.entity(name) != OWNER:
        return Subject(name, "people")
    if found and found.type == "projects" and not _is_under_discussion(found, remark, around):
        return None
    return found


def _is_personal(text: str) -> bool:
    return speaks_of_self(text) or bool(_HOUSEHOLD.match(text))


def _leading_name(text: str) -> str | None:
    found = find_names(text[:1].upper() + text[1:])
    names = (name for name in found if not (name.start or name.doubtful or is_well_known(name.text)))
    return next((name.text for name in names), None)


def _introduces(text: str, subject: Subject) -> bool:
    """ "My sister Inês lives in Zürich" is about Inês, as it would be in a note."""
    return subject.type == "people" and bool(subject.reason) and not text.startswith("I ")


def _is_under_discussion(project: Subject, remark: Passage, around: Surroundings) -> bool:
    """One conversation lasts for months and covers everything, so only the last few messages count."""
    lately = [other for other in Thread.around(remark, around).before(remark) if other.date == remark.date]
    return any(project.name.lower() in other.text.lower() for other in (remark, *lately))
