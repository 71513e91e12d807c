"""What a text's words signal, in any of the languages that cues.txt covers."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from paramemd.model.text import CJK, fold

_WORD = re.compile(rf"[{CJK}]+|[^\W\d_{CJK}]+(?:'t)?")
_UNSPACED = re.compile(f"[{CJK}]")


@lru_cache(maxsize=1024)
def cues(text: str) -> frozenset[str]:
    return frozenset(cue for word in _WORD.findall(fold(text)) for cue in word_cues(word))


@lru_cache(maxsize=8192)
def word_cues(word: str) -> frozenset[str]:
    """For a folded word, or a run of characters in a script without spaces."""
    if _UNSPACED.match(word):
        keys = [word[at : at + length] for at in range(len(word)) for length in range(1, 7)]
    else:
        keys = [word, *(f"{word[:length]}*" for length in range(3, min(len(word), 14) + 1))]
    return frozenset(cue for key in keys for cue in _table().get(key, ()))


@cache
def _table() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    cue = ""
    for word in re.sub("#.*", "", files(__package__).joinpath("cues.txt").read_text("utf-8")).split():
        if word.endswith(":"):
            cue = word[:-1]
        else:
            table.setdefault(fold(word), []).append(cue)
    return table
