"""Whose fact a remark is. The extractor for notes has the first word, and is overruled where chat differs."""

import re

from msgspec.structs import replace

from paramemd.extract.chat.person import speaks_of_self
from paramemd.extract.chat.thread import Thread
from paramemd.extract.classifier import Score
from paramemd.extract.proper import find_names, is_well_known
from paramemd.extract.subjects import THE_OWNER
from paramemd.extract.surroundings import Surroundings
from paramemd.model.claim import Subject
from paramemd.model.names import AGENT
from paramemd.model.passage import Passage
from paramemd.model.statement import terms

MOST_FACTS_LOOKED_AT = 20


def narrowed(score: Score, text: str) -> Score:
    """Without the kinds of fact that the remark's opening rules out. It is known not to be a rule."""
    ruled_out = ["rule"]
    if speaks_of_self(text):
        ruled_out += ["agent", "lesson", "project"]
    elif re.match(r"(?i)(?:we|our) ", text):
        ruled_out += ["agent"]
    elif any(not (name.start or name.doubtful or is_well_known(name.text)) for name in find_names(text)):
        ruled_out += ["agent", "lesson", "owner"]
    return replace(score, kinds=score.kinds | dict.fromkeys(ruled_out, -float("inf")))


def settled(found: Subject | None, remark: Passage, around: Surroundings) -> Subject | None:
    if speaks_of_self(remark.text):
        return found if found and _introduces(remark.text, found) else THE_OWNER
    if found and found.type == "projects" and not _is_under_discussion(found, remark, around):
        return None
    return found


def holder_of_mistake(text: str, old: str, around: Surroundings) -> Subject | None:
    """The entity with a fact that has the old value, and says nothing else that the correction does not."""
    for record in around.library.records_with(old, MOST_FACTS_LOOKED_AT):
        if record.entity and {*terms(record.text)} - {*terms(record.entity_name)} <= {*terms(text)}:
            return Subject(record.entity_name, around.names.type(record.entity), record.entity)
    return None


def _introduces(text: str, subject: Subject) -> bool:
    """ "My sister Inês lives in Zürich" is about Inês. "My sister is Inês" is about the user."""
    is_relative = subject.type == "people" and bool(subject.reason) and subject.path != AGENT
    return is_relative and bool(re.match(rf"(?i:my) (?:(?!is )\S+ ){{1,3}}\(?{re.escape(subject.name)}\S* \w", text))


def _is_under_discussion(project: Subject, remark: Passage, around: Surroundings) -> bool:
    """One conversation lasts for months and covers everything, so only the last few messages count."""
    lately = [other for other in Thread.around(remark, around).before(remark) if other.date == remark.date]
    return any(project.name.lower() in other.text.lower() for other in (remark, *lately))
