"""When a line cannot stand alone, and whether a rewrite of it invents or loses anything."""

import re
from difflib import SequenceMatcher

from paramemd.model import lexicon
from paramemd.model.text import CJK, fold

_POINTERS = lexicon.words("it its he him his she her hers they them their this that these those")
_GLUE = lexicon.words("the a an is do has")
_SPELLED_OUT = {"are": "is", "re": "is", "s": "is", "does": "do", "have": "has", "ve": "has"}
_MOST_ADDED = 10

_TOKEN = re.compile(rf"[{CJK}]|\d+(?:[.,:/-]\d+)*|[^\W\d_{CJK}]+|[^\w\s.,:;!'\"—–-]|-(?=\d)")
_DUMMY_SUBJECT = re.compile(
    r"(?:it (?:is|was|takes) (?:\w+ ){1,3}(?:to|that)|th(?:is|at|ese|ose) (?!is |was |has |means ))"
)


def leans(text: str) -> bool:
    """Whether it opens with a word that points at something else."""
    words = _words(text)
    return bool(words) and words[0] in _POINTERS and not _DUMMY_SUBJECT.match(" ".join(words))


def faithful(rewrite: str, source: str, context: str) -> bool:
    """Whether the rewrite only puts words of the context where the source points.

    All else must stay, in its order, so no name, number, negation or condition can be added, lost or moved.
    """
    before, after = _words(source), _words(rewrite)
    matcher = SequenceMatcher(None, _stems(before), _stems(after), autojunk=False)
    known = f" {' '.join(_stems(_content(_words(context))))} "
    named = 0
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change == "equal":
            continue
        removed, added = set(before[start:end]), _content(after[new_start:new_end])
        if removed - _POINTERS - _GLUE or lexicon.NEGATIONS.intersection(added):
            return False
        if added and not (removed & _POINTERS and f" {' '.join(_stems(added))} " in known):
            return False
        named += len(added)
    return 0 < named <= _MOST_ADDED and not leans(rewrite)


def same_words(one: str, other: str) -> bool:
    return _stems(_content(_words(one))) == _stems(_content(_words(other)))


def _words(text: str) -> list[str]:
    plain = fold(text).replace("can't", "cannot").replace("won't", "will not").replace("n't", " not")
    return [_SPELLED_OUT.get(word, word) for word in _TOKEN.findall(plain)]


def _content(words: list[str]) -> list[str]:
    return [word for word in words if word not in _GLUE and word not in _POINTERS]


def _stems(words: list[str]) -> list[str]:
    """Only the ending that a change of number brings is let go: "they live" becomes "lives", but not "lived"."""
    return [re.sub(r"(?<=\w\w)(?:ies|es|[sey])$", "", word) for word in words]
