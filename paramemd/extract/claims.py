"""From a passage that is worth keeping to the claim that is stored."""

import math
import re

from msgspec.structs import replace

from paramemd.extract.aliases import aliases_of
from paramemd.extract.classifier import Score
from paramemd.extract.cues import cues
from paramemd.extract.leads import in_context
from paramemd.extract.pronouns import is_about_someone_else, resolve_pronoun
from paramemd.extract.relations import apart
from paramemd.extract.subjects import find_subject
from paramemd.extract.surroundings import Surroundings
from paramemd.extract.wording import lift, statement
from paramemd.model.claim import Claim
from paramemd.model.dates import resolve_relative
from paramemd.model.fact import Sighting
from paramemd.model.names import OWNER
from paramemd.model.passage import Passage

_MILESTONE = re.compile(
    r"\b(?:launched|shipped|released|went live|signed|finished|completed|passed|graduated|promoted|married|won)\b", re.I
)
_RELATION = re.compile(r"\b(?:works (?:at|for|with)|reports to|manages|joined|married to|leads)\b")
_CORRECTION = re.compile(r"\b(?:mistake|correct(?:ion|ed)|wrong)\b", re.I)


def make_claims(passage: Passage, score: Score, around: Surroundings) -> tuple[Claim, ...]:
    """One for each thing in it that can change by itself."""
    claim = make_claim(passage, score, around)
    texts = apart(claim.sighting.text)
    if len(texts) == 1 or not claim.subject:
        return (claim,)
    return tuple(
        replace(claim, sighting=replace(claim.sighting, text=text), category=_fact_category(text, ""), pinned=False)
        for text in texts
    )


def make_claim(passage: Passage, score: Score, around: Surroundings) -> Claim:
    kind = score.likeliest()
    text = statement(passage)
    activity, text = lift(text) if kind in ("owner", "person", "rule") else ("", text)
    text = resolve_pronoun(text, activity, passage, around)
    subject = None if is_about_someone_else(text, around) else find_subject(text, passage, score, around)
    if subject and (aliases := aliases_of(subject.name, text)):
        subject = replace(subject, aliases=aliases)
    text = in_context(resolve_relative(text, passage.date) if passage.dated else text, passage, subject)
    sighting = Sighting(
        passage.date, passage.path, passage.line, text, passage.hash, passage.text, passage.dated, passage.session
    )
    sighting = replace(sighting, time=passage.time, channel=passage.channel)
    category = _fact_category(passage.text, kind) if subject else _memory_category(passage.text, kind)
    is_rule = kind == "rule" and (subject is None or subject.type != "people" or subject.path == OWNER)
    return Claim(sighting, category, subject, pinned=is_rule, importance=_importance(score))


def _fact_category(text: str, kind: str) -> str:
    if kind == "rule" or "prefer" in cues(text):
        return "preference"
    if "kin" in cues(text) or _RELATION.search(text):
        return "relationship"
    if _MILESTONE.search(text):
        return "milestone"
    return "status" if cues(text) & {"change", "goal", "status"} else "context"


def _memory_category(text: str, kind: str) -> str:
    if kind == "lesson":
        return "correction" if _CORRECTION.search(text) else "insight"
    return "event" if _MILESTONE.search(text) else "fact"


def _importance(score: Score) -> float:
    """From 0.4 for a doubtful line to 0.8 for a clear one, and more for a rule."""
    return round(0.6 + 0.2 * math.tanh((score.odds - 2) / 3) + 0.1 * (score.likeliest() == "rule"), 1)
