"""Masking secrets before any text is stored, indexed, logged or sent."""

import re
from collections.abc import Iterable

from paramemd.model.text import MASK
from paramemd.sources.secrets import labels, shapes, strays
from paramemd.sources.secrets.shapes import Span
from paramemd.sources.secrets.values import Kind

ODD_SPACE = re.compile(r"[^\S \t\r\n]")
"""A non-breaking space and its like, which pasted text is full of."""
_LINE = re.compile(r"[^\s>][^\r\n]*")


def mask(text: str) -> str:
    """The text with each secret replaced by `MASK`. It keeps its lines, and masking twice changes nothing."""
    # A mask changes what stands around the next value, which can show that it is a secret too.
    while (masked := _masked(text, _spans(text))) != text:
        text = masked
    return text


def mask_under(lead: str, text: str) -> str:
    """If `lead`, a heading or a parent bullet, says that secrets follow, they need no label of their own."""
    return mask_answer(strays.announced(lead), text)


def mask_answer(kind: Kind | None, text: str) -> str:
    """For a text that is expected to hold this kind of secret."""
    return _masked(text, strays.spans_under(text, kind)) if kind else text


def _spans(text: str) -> set[Span]:
    text = ODD_SPACE.sub(" ", text).replace("\t", " ")
    named = list(labels.find_labels(text))
    return {*shapes.spans(text), *labels.spans(text, named), *strays.spans(text, named)}


def _masked(text: str, spans: Iterable[Span]) -> str:
    parts: list[str] = []
    done = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done:
            parts += text[done:start], _LINE.sub(MASK, text[start:end])
        elif end > done:
            parts += re.findall(r"[\r\n]", text[done:end])
        done = max(done, end)
    return "".join([*parts, text[done:]])
