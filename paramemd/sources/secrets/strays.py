"""Secrets that stand apart from their label: under a heading, in answer to a question, or after a user name."""

import re
from collections.abc import Iterator
from functools import lru_cache

from paramemd.sources.secrets.labels import last_label
from paramemd.sources.secrets.shapes import Span
from paramemd.sources.secrets.values import Kind, looks_made_up, secret_at

_WORD = re.compile(r"[^\s=:`\"“”()|][^\s=`\"“”|]*")
# "Wifi password" and "Passwords for the NAS" head secrets. "Password reset flow" does not.
_AFTER_HEADING_LABEL = re.compile(r"(?:s|e|er)?(?:\W*$| (?:for|of|to|and|&) | ?[(:/])")
_LOGIN = re.compile(
    r"""\b(?:log-?\s?ins?|sign-?in|credentials|creds|account|user(?:name)?\s?/\s?pass(?:word)?|logged\sin\s(?:as|with))\b
    [^\n/]{0,60}?[\w`*](?:\s/\s|[/:]|,\s|\sand\s)[`*"]{0,2}(?P<value>[^\s`"|/]{6,200})(?![^\s`"|])""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKING = re.compile(r"[?？]|\b(?:need|paste|send|give|tell|enter|share)\b", re.IGNORECASE)
_TRAILING = ".,;:)*'?"


@lru_cache(maxsize=256)
def announced(lead: str) -> Kind | None:
    """The kind of secret that a heading says will follow."""
    found = last_label(lead)
    return found[0] if found and found[0] != "key" and _AFTER_HEADING_LABEL.match(lead, found[1]) else None


def requested(message: str) -> Kind | None:
    """The kind of secret that a message ends by asking for."""
    ending = message[-200:]
    found = last_label(ending) if _ASKING.search(ending) else None
    return found[0] if found and found[0] != "key" else None


def spans_under(text: str, kind: Kind) -> Iterator[Span]:
    """A text that is all one value, and each word that no one would write but as a secret."""
    if (whole := secret_at(text, 0, kind, 1)) and not text[whole[1] :].strip(_TRAILING):
        yield whole
    for word in _WORD.finditer(text):
        if looks_made_up(value := word[0].rstrip(_TRAILING)):
            yield word.start(), word.start() + len(value)


def spans(text: str) -> Iterator[Span]:
    """The second of a pair, as in "login: admin / ..."."""
    for login in _LOGIN.finditer(text):
        if looks_made_up(value := login["value"].rstrip(_TRAILING)):
            yield login.start("value"), login.start("value") + len(value)
