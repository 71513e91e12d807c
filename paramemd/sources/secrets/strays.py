"""Secrets that stand apart from their label: elsewhere in its sentence, under a heading, or after a user name."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from paramemd.model.text import CJK
from paramemd.sources.secrets.labels import Label, find_labels
from paramemd.sources.secrets.shapes import Span
from paramemd.sources.secrets.values import Kind, looks_made_up, secret_at

REACH = 120
"""How many characters can stand between a label and a secret in its sentence."""

_WORD = re.compile(rf"(?![:()])[^\s=`\"“”|，。：{CJK}]+")
# "Wifi password" and "Passwords for the NAS" head secrets. "Password reset flow" does not.
_AFTER_HEADING_LABEL = re.compile(r"(?:s|e|er)?(?:\W*$| (?:for|of|to|and|&) | ?[(:/])")
_IN_GENERAL = re.compile(
    r"(?!s?\b)[a-z]|s?[ _-](?:polic|reset|manager|hash|field|flow|prompt|auth|protect|rule|store|page|form)", re.I
)
"""After a label, these show that the sentence is about such secrets in general."""
_SENTENCE_BREAK = re.compile(r"[\n。]|\. ")
_LOOKS = {
    # Not a git hash, a UUID, a product, a path, or words with an HTML entity.
    "password": re.compile(r"(?![\da-f-]+\W*$|1[Pp]assword|(?:[\w.-]+/){2}|.*&#?\w+;)"),
    # Tokens are often spoken of, so only a long run of both cases counts.
    "token": re.compile(r"(?!0x)(?=.*[a-z])(?=.*[A-Z])[\w-]{0,16}[A-Za-z0-9]{20}"),
    "pin": re.compile(r"(?<![\w.:-])(?!20[23]\d\b)(\d{4,8}) is (?:\S+ ){1,2}$"),
}
_LOGIN = re.compile(
    r"""(?:\b(?:log-?\s?ins?|sign-?in|credentials|creds|account|user(?:name)?\s?/\s?pass(?:word)?|logged\sin\s(?:as|with))\b
        [^\n/]{0,60}?[\w`*](?:\s/\s|[/:]|,\s|\sand\s)
      | @[\w.-]{4,60}`?\s/\s | \bpass\s?:\s?)
    [`*"]{0,2}(?P<value>[^\s`"|/]{6,200})(?![^\s`"|])""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKING = re.compile(r"[?？]|\b(?:need|paste|send|give|tell|enter|share)\b", re.IGNORECASE)
_TRAILING = ".,;:)*'?"


@lru_cache(maxsize=256)
def announced(lead: str) -> Kind | None:
    """The kind of secret that a heading says will follow."""
    label = _last_label(lead)
    return label.kind if label and _AFTER_HEADING_LABEL.match(lead, label.end) else None


def requested(message: str) -> Kind | None:
    """The kind of secret that a message ends by asking for."""
    ending = message[-200:]
    label = _last_label(ending)
    return label.kind if label and _ASKING.search(ending) else None


def spans_under(text: str, kind: Kind) -> Iterator[Span]:
    """A text that is all one value, and each word that no one would write but as a secret."""
    if (whole := secret_at(text, 0, kind, 1)) and not text[whole[1] :].strip(_TRAILING):
        yield whole
    yield from _made_up(_WORD.finditer(text))


def spans(text: str, labels: list[Label]) -> Iterator[Span]:
    """The second of a pair, as in "login: admin / ...", and what looks like a secret in a sentence that names one."""
    yield from _made_up(_LOGIN.finditer(text), "value")
    for label in labels:
        if label.kind not in _LOOKS or _IN_GENERAL.match(text, label.end):
            continue
        before = _SENTENCE_BREAK.split(text[max(0, label.start - REACH) : label.start])[-1]
        after = _SENTENCE_BREAK.split(text[label.end : label.end + REACH])[0]
        if label.kind == "pin":
            yield from (pin.span(1) for pin in _LOOKS["pin"].finditer(text, label.start - len(before), label.start))
        else:
            words = _WORD.finditer(text, label.start - len(before), label.end + len(after))
            yield from _made_up(word for word in words if _is_whole(word) and _LOOKS[label.kind].match(word[0]))


def _is_whole(word: re.Match[str]) -> bool:
    """The end of the reach can fall inside a word, and a part of one is not judged."""
    beside = word.string[word.start() - 1 : word.start()] + word.string[word.end() : word.end() + 1]
    return not re.search("[A-Za-z0-9]", beside)


def _made_up(words: Iterable[re.Match[str]], group: int | str = 0) -> Iterator[Span]:
    for word in words:
        if looks_made_up(value := word[group].rstrip(_TRAILING)):
            yield word.start(group), word.start(group) + len(value)


def _last_label(text: str) -> Label | None:
    """Unless it is a bare "key", which mostly means something else."""
    return next((label for label in [*find_labels(text)][-1:] if label.kind != "key"), None)
