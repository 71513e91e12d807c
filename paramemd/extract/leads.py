"""Putting a heading or lead-in in front of a statement that makes no sense without it."""

import re
from functools import lru_cache

from paramemd.extract.cues import cues, word_cues
from paramemd.extract.features import below_title
from paramemd.extract.wording import CLOCK, is_activity, tidy
from paramemd.model import lexicon
from paramemd.model.claim import Subject
from paramemd.model.dates import MONTHS, WEEKDAYS
from paramemd.model.names import AGENT, name_key
from paramemd.model.passage import Passage
from paramemd.model.terms import is_negated
from paramemd.model.text import CJK, fold

MOST_LEAD_CHARACTERS = 90

_WORD = re.compile(rf"[{CJK}]{{1,4}}|[^\W\d_]+")
_BLAND_CUES = lexicon.words(
    "decide lesson remember summary done now status said project work rule prefer change fix fault todo plan"
)
_BLAND_WORDS = (
    lexicon.FUNCTION_WORDS
    | {*WEEKDAYS, *MONTHS, *(month[:3] for month in MONTHS)}
    | lexicon.words("""
        day daily memory things thing what made new major other general late early night info information fact facts
        technical personal people work quick final additional continued part happened utc am pm events event items
        points meeting call standup home life family taken built setup solution outcome conclusion findings discoveries
        reference current state big wins milestone milestones architecture admin changes root cause
    """)
)
_SENTENCE = re.compile(
    rf"\S+(?: [^\s(—–-]\S*){{0,6}}? (?:{lexicon.VERB}|go|use|run|live|stay|need|now|[a-z]+ed)\b(?!:)"
)
_LABELLED = re.compile(r"[^:：]{1,40}(?:: |：)")
_REFUSAL = re.compile(r"(?i)\b(?:rejected|ruled out|avoid|forbidden|banned|myths?|misconceptions?|false|outdated)\b")
_POINTS_BACK = re.compile(r"(?:This|That|These|Those|Both|All|It|Its|They|Their|Each|Same)\b")


def in_context(text: str, passage: Passage, subject: Subject | None) -> str:
    """A whole sentence under its subject's entity, or a line that is labelled as a lesson or a rule, needs neither."""
    own = set(name_key(subject.name)) if subject else set()
    words = set(_WORD.findall(fold(text)))
    labelled = _LABELLED.match(text)
    joint = " — " if labelled else ": "
    if denial := _denial(passage):
        return f"{denial}{joint}{text}"
    is_sentence = not (labelled or is_activity(text) or _POINTS_BACK.match(text)) and _SENTENCE.match(text)
    opens_with_subject = not labelled and own.intersection(name_key(text[:40])[:1])
    if labelled and cues(labelled[0]) & {"lesson", "rule", "said"} and len(text.split()) > 7:
        return text
    if opens_with_subject or (is_sentence and subject and (not passage.parent or own & words)):
        return text
    leads = [(lead, telling) for lead, telling in map(_lead, below_title(passage)) if telling]
    if not leads:
        return text
    (lead, telling), (topic, of_topic) = leads[0], leads[-1]
    if telling <= words or (telling <= own and (labelled or is_sentence)):
        return text
    # Where no entity tells what a fragment is about, the outermost heading has to.
    is_vague = not is_sentence and (subject is None or subject.path == AGENT) and len(telling) < 3
    if is_vague and of_topic.isdisjoint(telling | words):
        lead = f"{topic}, {lead}"
    return f"{lead}{joint}{text}"


def _denial(passage: Passage) -> str:
    """A short heading or lead-in, such as "Never:" or "Rejected options", without which the line says the opposite."""
    above = next(iter(below_title(passage)), "")
    label = tidy(above).rstrip(":：")
    introduces = len(label) <= MOST_LEAD_CHARACTERS and (above.endswith((":", "：")) or len(label.split()) <= 4)
    denies = _REFUSAL.search(label) or (is_negated(label) and "forget" not in label.lower())
    return label if introduces and denies else ""


@lru_cache(maxsize=256)
def _lead(text: str) -> tuple[str, set[str]]:
    """A heading or lead-in less its numbering, dates and asides, and those of its words that say something."""
    text = re.sub(rf"\([^()]*\)|\b\d{{4}}-\d\d-\d\d\b|^\d+[.)]\s|^About\s|\bID: \S+|{CLOCK}", "", tidy(text))
    parts = [part.strip(" -–—:：.") for part in re.split(r"\s[-–—]\s|: ", " ".join(text.split()))]
    telling = {part: {word for word in _WORD.findall(fold(part)) if not _is_bland(word)} for part in parts}
    lead = ", ".join(part for part in parts if telling[part])
    if len(lead) > MOST_LEAD_CHARACTERS or lead.endswith(('"', "”")):
        return "", set()
    return lead, set().union(*telling.values())


def _is_bland(word: str) -> bool:
    return word in _BLAND_WORDS or bool(word_cues(word) & _BLAND_CUES)
