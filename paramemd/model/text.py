"""Small text helpers that comparing and searching share."""

import re
import unicodedata

CJK = "\u1100-\u11ff\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"
"""Scripts whose words are not set apart by spaces, as the inside of a character class."""

MASK = "[secret]"

_ACCENT_ON_LATIN = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


def fold(text: str) -> str:
    """Lower case without accents on Latin letters. Marks in other scripts make different letters, and stay."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT_ON_LATIN.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)
