"""What the classifier sees of a passage besides its embedding: words, shape, Markdown and what it stands under."""

import re
from functools import lru_cache
from itertools import combinations, pairwise

from paramemd.extract.cues import cues, word_cues
from paramemd.extract.proper import is_ordinary, is_well_known
from paramemd.model import lexicon
from paramemd.model.dates import MONTHS, WEEKDAYS
from paramemd.model.passage import Mark, Passage
from paramemd.model.profile import Profile
from paramemd.model.text import CJK, fold

MOST_CHARACTERS = 600
"""The start of a line is enough to judge it by."""

_TOKEN = re.compile(
    rf"""(?P<URL>https?://\S+|\b[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|app|dev|ai|co|example|[a-z]{{2}}(?=/))\b\S*)
    |(?P<MAIL>\b[\w.+-]+@[\w.-]+)|(?P<HANDLE>[@\#][^\W\d][\w-]+)|(?P<HOME>~/\S+|(?<!\S)/[\w.-]+/\S*)
    |(?P<FILE>\b[\w/-]+\.[a-z]{{2,4}}\b)|(?P<DATE>\b\d{{4}}-\d\d-\d\d)|(?P<TIME>\b\d\d?:\d\d|\b\d\d?\s?[aApP][mM]\b)
    |(?P<MONEY>[$€£¥₽]\s?\d[\d,.]*|\b\d[\d,.]*\s?[€₽元])|(?P<RATIO>\b\d+/\d+|\b\d[\d.]*\s?%)
    |(?P<HASH>\b(?=[a-f]*\d)[\da-f]{{7,}}\b)|(?P<VERSION>\bv?\d+(?:\.\d+)+)|(?P<NUMBER>\d[\d,]*)
    |(?P<unspaced>[{CJK}]+)|(?P<word>[^\W\d{CJK}][^\W{CJK}]*(?:['’]t\b)?)|(?P<sign>['’]s\b|->|[^\w\s])""",
    re.VERBOSE,
)
_LABEL = re.compile(r"([^:：]{1,40})(?::\s|：)")
_TITLE = re.compile(rf"20\d\d|(?i:^\W*(?:{'|'.join(WEEKDAYS)})\b|^(?:{'|'.join(MONTHS)}) \d)")
_CLOSED = lexicon.FUNCTION_WORDS | lexicon.NEGATIONS
_OWNER_WORDS = frozenset(("user", "human", "owner", "nutzer", "usuario", "utilisateur", "пользователь"))
_KEPT_MARKS = frozenset("bBcnitql")


def features(passage: Passage, profile: Profile) -> set[str]:
    text = passage.text[:MOST_CHARACTERS]
    words, shapes = _read(text, profile)
    own = cues(text)
    found = {f"form {passage.form}", f"size {_size(words)}", f"end {shapes[-1] if shapes else ''}"}
    found.update(f"mark {mark}" for mark in passage.marks if mark in _KEPT_MARKS)
    found.update(f"word {word}" for word in words)
    # Without its names, what was learnt about one person holds for the next.
    general = [shape if shape in ("NAME", "PRODUCT") else word for word, shape in zip(words, shapes, strict=True)]
    found.update(f"pair {one} {other}" for one, other in pairwise(["^", *general]))
    found.update(f"opening {' '.join(general[:length])}" for length in (2, 3, 4))
    found.update(f"shape {one} {other}" for one, other in pairwise(shapes))
    found.update(f"has {shape}" for shape in shapes if shape.isupper())
    found.update(name for cue in own for name in (f"cue {cue}", f"cue {cue} in {passage.form}"))
    found.add(f"numbers {min(4, sum(shape in ('NUMBER', 'RATIO') for shape in shapes))}")

    found |= _opening("start", words, shapes)
    if label := _LABEL.match(text):
        length = len(_read(label[0], profile)[0])
        found |= _opening("value", words[length:], shapes[length:]) | _around("label", label[1], profile)
        found.add(f"labelled {Mark.BOLD_START in passage.marks} {passage.form}")

    above = section(passage)
    near = cues(passage.parent or above) or {"none"}
    found |= _around("heading", above, profile) | _around("parent", passage.parent, profile)
    found.update(*(_around("outer", outer, profile) for outer in below_title(passage)[1:2]))
    found.update(f"under {cue}" for cue in near)
    found.update(f"under {cue} start {shapes[0]}" for cue in near if shapes)

    # A linear model cannot tell by itself that a time means one thing beside "every" and another beside "today".
    signs = sorted({*own, *(shape for shape in shapes if shape.isupper())})
    found.update(f"both {one} {other}" for one, other in combinations(signs, 2))
    found.update(f"under {cue} with {sign}" for cue in near for sign in signs)
    return found


def section(passage: Passage) -> str:
    """The nearest heading, unless that is only the note's dated title."""
    return next(iter(below_title(passage)[bool(passage.parent) :]), "")


def below_title(passage: Passage) -> tuple[str, ...]:
    """What it stands under, nearest first, less the note's dated title."""
    return passage.context[:-1] if passage.headings and _TITLE.search(passage.headings[0]) else passage.context


def is_sentence(passage: Passage) -> bool:
    """Written out in full, and not hanging from another line."""
    return passage.text.endswith((".", "。")) and not passage.parent


def _opening(place: str, words: list[str], shapes: list[str]) -> set[str]:
    """How a statement opens says most about it: an order, a report of work, or a subject and its verb."""
    skip = next((at for at, shape in enumerate(shapes) if shape[0].isalpha() and shape != "TIME"), 0)
    first = words[skip] if words else ""
    return {
        f"{place} {first}",
        *(f"{place} shape {' '.join(shapes[skip : skip + length])}" for length in (1, 2, 3)),
        *(f"{place} cue {cue}" for cue in word_cues(first)),
    }


@lru_cache(maxsize=256)
def _around(place: str, text: str, profile: Profile) -> frozenset[str]:
    words, shapes = _read(text, profile)
    return frozenset(
        (
            f"{place} size {_size(words)}",
            # What "Decided" means as a heading it also means as a label or a lead-in.
            *(f"{where} word {word}" for word in words[:12] for where in (place, "above")),
            *(f"{place} has {shape}" for shape in shapes if shape.isupper()),
            *(f"{where} cue {cue}" for cue in cues(text) for where in (place, "above")),
        )
    )


def _read(text: str, profile: Profile) -> tuple[list[str], list[str]]:
    """A text's words, with names and values made general, and the rough part that each plays."""
    words: list[str] = []
    shapes: list[str] = []
    for token in _TOKEN.finditer(text):
        kind = str(token.lastgroup)
        if kind == "unspaced":
            pairs = [token[0][at : at + 2] for at in range(max(1, len(token[0]) - 1))]
            words += pairs
            shapes += ["x"] * len(pairs)
            continue
        if kind == "word":
            word, shape = _word(token[0], profile)
        else:
            word = shape = fold(token[0]).replace("->", "→") if kind == "sign" else kind
        words.append(word)
        shapes.append(shape)
    return words, shapes


@lru_cache(maxsize=8192)
def _word(written: str, profile: Profile) -> tuple[str, str]:
    word = fold(written)
    if word in _OWNER_WORDS or any(written in name.split() for name in profile.owner):
        return "OWNER", "OWNER"
    if any(written in name.split() for name in profile.agent):
        return "AGENT", "AGENT"
    if word in _CLOSED:
        return word, word
    if "_" in word or re.search(r"^[a-z]+[A-Z]", written):
        return "CODE", "CODE"
    if written[0].isupper() and not is_ordinary(written):
        return word[:6], "PRODUCT" if is_well_known(written) else "NAME"
    ending = next((ending for ending in ("ed", "ing", "ly", "s") if word.endswith(ending) and len(word) > 3), "")
    case = "CAPITALS" if written.isupper() and len(word) > 1 else "X" if written[0].isupper() else "x"
    return word[:6] + ending, "verb" if word in lexicon.VERBS and not ending else f"{case}{ending}"


def _size(words: list[str]) -> int:
    return min(int((len(words) * 2) ** 0.5), 9)
