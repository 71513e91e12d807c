"""The classifier for chat: is a remark a lasting fact, a standing rule, a passing event, or nothing?"""

import re
from collections.abc import Sequence
from importlib.resources import files

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from paramemd.extract.chat.person import third_person
from paramemd.extract.classifier import Matrix, Score, classify, predict
from paramemd.extract.features import features
from paramemd.extract.verdict import Library
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile

INTENTS = ("event", "fact", "nothing", "rule")
WEIGHTS = files(__package__) / "weights.npz"

_NOTE_ODDS_SCALE = 0.15
_SIGNS = {
    name: re.compile(rf"\b(?:{pattern})\b")
    for name, pattern in {
        "points": "this|that|it|these|those|here|there|one",
        "moment": "today|tonight|tomorrow|yesterday|again|yet|already|just|still|earlier|later|right now|last night"
        "|for now|at the moment|this (?:morning|afternoon|evening|week|weekend|month|time)",
        "habit": r"always|never|usually|every|each|ever|whenever|from now on|going forward|in (?:the )?future"
        r"|in general|by default|rarely|\w+days|weekends|mornings|evenings|nights",
        "span": "years?|since|ago",
        "ongoing": r"(?:am|is|are) (?:\w+ )?\w+ing",
        "you": "you",
    }.items()
}


class Intent(Struct, frozen=True):
    lasting: float
    """The log odds that it is a fact or a rule."""
    rule: float
    event: float
    is_order: bool
    """Whether it is more likely a rule than a fact."""


def judge(remarks: Sequence[Passage], library: Library) -> list[Intent]:
    """The passages' texts are still in the first person."""
    if not remarks:
        return []
    dense = meanings(remarks, library) if library.embedder.ready else None
    return [_intent(sums) for sums in predict(WEIGHTS, list(map(signs, remarks)), dense)]


def signs(remark: Passage) -> set[str]:
    found = features(replace(remark, text=remark.text.rstrip(".。")), Profile())
    text = remark.text.lower()
    words = text.split()
    found.update(f"opens {' '.join(words[:length])}" for length in (2, 3))
    for name in (name for name, sign in _SIGNS.items() if sign.search(text)):
        found |= {f"sign {name}", f"sign {name} after {words[0]}"}
    return found


def meanings(remarks: Sequence[Passage], library: Library) -> Matrix:
    """Each remark's embedding, and what the classifier for notes, which has seen far more lines, makes of it."""
    odds = np.array([[score.odds] for score in as_notes(remarks, library)], np.float32)
    return np.hstack([library.vectors(remarks), odds * _NOTE_ODDS_SCALE])


def as_notes(remarks: Sequence[Passage], library: Library) -> list[Score]:
    lines = [replace(remark, text=third_person(remark.text, None), form="bullet") for remark in remarks]
    return classify(lines, library, Profile())


def _intent(sums: Matrix) -> Intent:
    def odds(*intents: str) -> float:
        chosen = np.isin(INTENTS, intents)
        return float(np.logaddexp.reduce(sums[chosen]) - np.logaddexp.reduce(sums[~chosen]))

    return Intent(odds("fact", "rule"), odds("rule"), odds("event"), odds("rule") > odds("fact"))
