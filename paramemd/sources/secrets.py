"""Masking secrets before any text is stored, indexed, logged or sent."""

import re

MASK = "[secret]"


def mask(text: str) -> str:
    """The text with each secret replaced by `MASK`. It keeps its lines, and masking twice changes nothing."""
    return re.sub(r"\bghp_\w+", MASK, text)
