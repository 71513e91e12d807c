"""The few numbers about each entry that ranking needs, packed so that all of them fit in memory."""

import datetime
import re
from zlib import crc32

import numpy as np

from paramemd.model.lexicon import RELATIVES
from paramemd.model.passage import Passage
from paramemd.model.record import Record
from paramemd.search.dates import tells_time
from paramemd.search.words import words

OUTLINE = np.dtype(
    [
        ("kind", "u1"),  # A value of KINDS, or 0 where there is no entry.
        ("traits", "u1"),
        ("length", "<u2"),  # In words.
        ("day", "<i4"),
        ("lead", "<u4"),
        ("shape", "<u4"),  # Shared by lines that differ only in their numbers.
        ("source", "<i4"),
        ("previous", "<i4"),  # The passage before it under the same headings.
        ("until", "<i4"),
        ("entity", "<u4"),
        ("category", "<u4"),
        ("importance", "<f4"),
    ]
)

KINDS = {"passage": 1, "fact": 2, "memory": 3}
FOREVER = datetime.date.max.toordinal()

_ARTICLES = ("the", "a", "an")
_SPECIFIC = re.compile(r'\d|[a-z] ["A-Z][A-Za-z]{2}')
_NUMBER = re.compile(r"\b\w*\d\w*")


class Trait:
    MINOR = 1
    """A heading or a line of code."""
    ASKS = 2
    TELLS_TIME = 4
    REPLY = 8
    """The agent said it in a conversation."""
    SPECIFIC = 16
    """It holds a name or a number."""


def code(text: str) -> int:
    """A number that stands for a text in comparisons."""
    return crc32(text.encode(errors="replace"))


def outline_passage(passage: Passage, source: int, previous: int) -> bytes:
    traits = Trait.MINOR * (passage.form in ("heading", "code")) | Trait.REPLY * (passage.speaker == "assistant")
    return _pack(passage, traits, kind=KINDS["passage"], source=source, previous=previous, until=FOREVER)


def outline_record(record: Record) -> bytes:
    return _pack(
        record,
        0,
        kind=KINDS[record.kind],
        # A record was judged worth keeping, so it is never routine.
        shape=code(record.ref),
        until=record.until.toordinal() if record.until else FOREVER,
        entity=code(record.entity or ""),
        category=code(record.category),
        importance=record.importance,
    )


def lead(item: Passage | Record) -> str:
    """The word that most often names the subject. "Dana's brother lives in Graz" is about the brother."""
    own = _first_word(item.text)
    named = isinstance(item, Record) and own not in RELATIVES and _first_word(item.entity_name)
    return named or own


def _first_word(text: str) -> str:
    """Past any time of day or article, and past the owner of a relative."""
    first, *rest = [word for word in words(text[:60]) if not word.isdigit() and word not in _ARTICLES] or [""]
    return next((word for word in rest[1:3] if rest[0] == "s" and word in RELATIVES), first)


def _pack(item: Passage | Record, traits: int, **fields: float) -> bytes:
    own = words(item.text)
    traits |= Trait.ASKS * ("?" in item.text) | Trait.TELLS_TIME * tells_time(own)
    fields = {
        "traits": traits | Trait.SPECIFIC * bool(_SPECIFIC.search(item.text)),
        "length": min(len(own), 0xFFFF),
        "day": item.date.toordinal(),
        "lead": code(lead(item)),
        "shape": code(_NUMBER.sub("0", " ".join(own))),
        **fields,
    }
    return np.array(tuple(fields.get(name, 0) for name in OUTLINE.names or ()), OUTLINE).tobytes()
