"""How text becomes the words that are indexed and the terms that are looked up."""

import re
import unicodedata

from paramemd.model import lexicon
from paramemd.model.text import CJK, fold

_UNSPACED = f"{CJK}\u0e00-\u0eff"
# `\w` leaves out the vowel signs of Indic and other scripts, which would cut their words to pieces.
_MARKS = "".join(mark for mark in map(chr, range(0x300, 0x1100)) if unicodedata.category(mark)[0] == "M")
_WORD = re.compile(rf"[{_UNSPACED}]|[a-z](?:\+\+|#)(?!\w)|(?:[^\W_{_UNSPACED}]|[{_MARKS}])+")
_CHUNK = re.compile(rf"([{_UNSPACED}]+)|[^\s,;{_UNSPACED}]+")
_CLITIC = re.compile(r"(?<=\w)'(?:s|d|m|ll|re|ve)\b|\b\w+n't\b")

STOP_WORDS = lexicon.words("""
    a about after again all also am an and any are as at be because been before being both but by can could did do
    does doing during each for from had has have having he her here hers herself him himself his how i if in into is
    it its itself just many me might more most much my myself no nor not of off on once only or other our ours out
    over own shall she should so some such than that the their theirs them themselves then there these they this
    those through to too under until up us very was we were what when where which while who whom whose why will with
    would you your yours
""")


def words(text: str) -> list[str]:
    """Folded words. In scripts without spaces each character is one, so that any run of them is a phrase."""
    return _WORD.findall(fold(text))


def spaced(text: str) -> str:
    """The form in which FTS5 is given text. It holds no quotes, so inside a pair of them it is never syntax."""
    return " ".join(words(text))


def terms(query: str) -> list[str]:
    """The words and phrases to look up. `ERR_4012` gives its parts and itself, so the exact form scores most."""
    found: list[str] = []
    for chunk in _CHUNK.finditer(_CLITIC.sub("", fold(query))):
        parts = words(chunk[0])
        if chunk[1]:
            found += [" ".join(parts[start : start + 2]) for start in range(max(len(parts) - 1, 1))]
        elif parts:
            found += [" ".join(parts), *parts]
    return list(dict.fromkeys(found))
