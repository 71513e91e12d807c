"""The words of a text that say something, in a form that is the same however they are inflected."""

import re
from functools import lru_cache

from paramemd.model import lexicon
from paramemd.model.lexicon import stem
from paramemd.model.text import CJK, fold

Terms = frozenset[str]

_PUNCTUATION = ",;:()→—–"
WORD = re.compile(
    rf"[{CJK}]+|(?:(?<![^\s(])-)?\d+(?:[.,:]\d+)*[^\W\d_{CJK}]*|[^\W_{CJK}]+(?:'t|\+\+|#)?|[{_PUNCTUATION}]"
)
_CJK_RUN = re.compile(f"[{CJK}]")
_NEGATIVE_SIGN = re.compile(f"[不没沒别未{lexicon.CROSSES}]|ない|않")


def terms(text: str) -> list[str]:
    """The stems of a text's content words, in order."""
    return [term for word in WORD.findall(fold(text)) for term in word_terms(word)]


def is_negated(text: str) -> bool:
    return any(map(_is_negation, WORD.findall(fold(text)))) or bool(_NEGATIVE_SIGN.search(text))


def _is_negation(word: str) -> bool:
    return word in lexicon.NEGATIONS or word.endswith("n't")


@lru_cache(maxsize=16384)
def word_terms(word: str) -> tuple[str, ...]:
    if _CJK_RUN.match(word):
        return tuple(word[at : at + 2] for at in range(max(1, len(word) - 1)))
    if word in _PUNCTUATION or word in lexicon.FUNCTION_WORDS or _is_negation(word):
        return ()
    root = stem(word)
    if root in lexicon.FILLER_WORDS or root in lexicon.CHANGE_WORDS or word in ("longer", "anymore"):
        return ()
    return (lexicon.SYNONYMS.get(root, root.replace(",", "")),)
