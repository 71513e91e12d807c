"""Whether what follows a secret's name is its value, or only says something about it."""

import re
from typing import Literal

from paramemd.model.text import CJK
from paramemd.sources.secrets.shapes import Span

Kind = Literal["phrase", "password", "pin", "token", "key"]

_QUOTED = re.compile(
    r"""[*_]{0,2}(?:`([^`\n]{1,4000})`|"([^"\n]{1,4000})"|'([^'\n]{1,400})'|[“„«「]([^”“»」\n]{1,400}))"""
)
_IN_VALUE = rf"[^\s`\"|，。；、（）{CJK}]"
_BARE = re.compile(rf"\*{{0,2}}({_IN_VALUE}{{1,200}})")
_REST = re.compile(f"{_IN_VALUE}*")
_ENDS = re.compile(
    r"""[*.,;!)]{0,4}[ \r]{0,40}(?:$|[|，。(#]|(?<=[.,;])\s|[-–—]\s|(?:and|but|btw|now)\b)""", re.MULTILINE
)
_DIGITS = re.compile(r"""[*`"']{0,3}(\d(?:[ -]?\d){2,15}[#*]?)(?![\w%]|[.,:/-]\d)""", re.ASCII)
_WORDS = re.compile(r"[a-z]{2,12}(?:[ ][a-z]{2,12}){2,7}")
_SEED = re.compile(
    r"""[*`"'“]{0,3}((?:(?:\d\d?[.)][ ]?)?[a-z]{3,8}\b[\s,]{0,8}){11,23}(?:\d\d?[.)][ ]?)?[a-z]{3,8}\b)"""
)
_POINTER = re.compile(
    r"""\[secret\].* | [<(\[][a-zA-Z_ -]*[>)\]]? | \$[A-Z_]+ | \$[({].* | \{.* | %\w+%
    | (?:~|\.{1,2})/.* | /[a-z.][\w.-]{0,20}(?:/[\w.-]*)+ | \w+://.*
    | [A-Z][A-Z0-9]*(?:_[A-Z][A-Z0-9]*)+ | [*x•.…_-]+ | (?i:your|my)[_-][a-zA-Z_-]+
    | (?:os|process|env|config|settings|self)[.:].* | \w+[_-](?:\.{3}|…)
    | [\w./-]*\.(?:env|json|ya?ml|toml|txt|md|pem|key|kdbx|conf|py|js|ts|sh) | \d{4}-\d\d-\d\d | \w+\(.* | 1[Pp]assword
    | [\w.+-]+@[a-z-]+\.[a-z.]+ | \d+[-+]?(?:chars?|characters?|digits?|bits?|days?|hours?|min|[hdkKM])
    | (?i:sha-?\d+|argon2\w*|pbkdf2|base64|oauth2?|aes-?\d+\S*|ed25519|[hre]s256|2fa|wpa\d|none|null|true|false|str
    |string|redacted)""",
    re.VERBOSE,
)
_SMALL_WORDS = re.compile(
    r"""\b(?:the|an?|in|on|at|to|of|is|was|are|for|with|from|not|no|and|or|it|its|my|her|his|their|our|your|that|this
    |too|very|see|as|by|has|have|be|been|will|should|must|can|der|die|das|im|ist|nicht|el|la|en|de|le|dans|un|una)\b""",
    re.VERBOSE,
)
_STATE = re.compile(
    r"""(?i)[a-z]{3,}(?:ed|ing)|used|yes|n/a|tbd|todo|ok|okay|fine|good|bad|set|unset|reset|same|different
    |empty|blank|(?:in)?correct|wrong|right|(?:in)?valid|weak|strong|long|short|old|new|unknown|optional|mandatory
    |(?:in)?secure
    |safe|secret|private|hidden|lost|forgotten|gone|stale|broken|there|here|above|below|default|temporary|done|off|on
    |(?:in)?active|present|ready|necessary|case-sensitive|bitwarden|keepass\w*|lastpass|keychain|vault|bcrypt|env|what
    |it|this|that
    |falsch|abgelaufen|geändert|incorrecta|incorrecte?|errada|sbagliata|неверный""",
    re.VERBOSE,
)
_NAME = re.compile(r"(?:[A-Za-z]+|\d+(?:\.\d+)*[a-z]?|[a-z]+\d{1,2})(?:[-_./:](?:[A-Za-z]+|\d+[a-z]?|[a-z]\d))+")


def secret_at(text: str, at: int, kind: Kind, force: int) -> Span | None:
    """The secret that starts here, if any. With more `force` in the words before it, plainer values count."""
    if kind == "phrase":
        seed = _SEED.match(text, at)
        return seed.span(1) if seed and len(_SMALL_WORDS.findall(seed[1])) < 3 else None
    if kind == "pin" and (digits := _DIGITS.match(text, at)):
        is_year = re.fullmatch(r"20[23]\d|\d{4}-\d\d-\d\d", digits[1])
        return digits.span(1) if force or (len(digits[1]) > 3 and not is_year) else None
    if kind == "password" and force and (words := _WORDS.match(text, at)):
        is_prose = _SMALL_WORDS.search(words[0]) or any(map(_STATE.fullmatch, words[0].split()[:2]))
        if not is_prose and _ENDS.match(text, words.end()):
            return words.span()
    found = _QUOTED.match(text, at) or _BARE.match(text, at)
    if not found:
        return None
    quoted = found.re is _QUOTED
    start, end = found.span(found.lastindex or 0)
    value = text[start:end] if quoted else text[start:end].rstrip(".,;:)}*'?")
    if len(value) < 3 or _POINTER.fullmatch(value[:200]) or (force < 3 and not quoted and _STATE.fullmatch(value)):
        return None
    if not _is_value(value[:200], kind, force, quoted, alone=quoted or bool(_ENDS.match(text, start + len(value)))):
        return None
    # Only a value's start is judged, so that a long one which is turned down is not read again for each label in it.
    rest = None if quoted else _REST.match(text, end)
    return start, rest.end() if rest and rest[0] else start + len(value)


def looks_made_up(word: str) -> bool:
    """Letters with digits or signs among them, and not a path, an address, a version or a model's name."""
    word = word[:200]
    mixed = re.search(r"[A-Za-z].*[A-Za-z]", word) and re.search(r"\d|\w[!@#$%^&*+]+\w", word)
    return bool(mixed and len(word) >= 7 and word.isascii() and not (_POINTER.fullmatch(word) or _NAME.fullmatch(word)))


def _is_value(value: str, kind: Kind, force: int, quoted: bool, alone: bool) -> bool:
    letters, digits = bool(re.search(r"[^\W\d_]", value)), bool(re.search(r"\d", value))
    odd = (letters and digits) or bool(re.search(r"\w[!@#$%^&*+=]+\w|[a-z][A-Z].*[a-z][A-Z]", value))
    if kind == "password":
        if force == 0:
            return len(value) >= 6 and (odd or value.isdigit()) and " " not in value
        return force == 3 or quoted or odd or (len(value) > 3 and (digits or (alone and letters)))
    if " " in value:
        return False
    if kind == "pin":
        return force > 0 and letters and digits and not _NAME.fullmatch(value)
    if kind == "key":
        return odd and force > 0 and len(value) >= 16 and not _NAME.fullmatch(value)
    if force == 3:
        return len(value) > 5 and (letters or len(value) > 9)
    if force == 0:
        return odd and len(value) >= 16 and not _NAME.fullmatch(value)
    return (odd and len(value) >= 6) or (alone and len(value) >= 20 and value.isascii())
