"""Secrets known by what they are called: `password is ...`, `API_KEY=...`, a table's "PIN" column."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paramemd.model.text import CJK
from paramemd.sources.secrets.shapes import Span
from paramemd.sources.secrets.values import Kind, secret_at

_LOCKS = "door|gate|alarm|safe|lock|lockbox|garage|keypad"
_LABELS: dict[Kind, str] = {
    "phrase": r"""(?:seed|recovery|backup|secret)[ _-](?:phrase|words)|mnemonic|wallet[ ]seed|frase[ ]semilla
        |сид-фраза|助记词""",
    "password": r"""pass(?:[ ]?word|[ ]?phrase|wd|wort)|pwd|pw|psk|(?<=_)pass|kennwort|contraseña|senha|palavra-passe
        |mot[ ]de[ ]passe|mdp|wachtwoord|lösenord|passord|adgangskode|salasana|hasło|heslo|jelszó|şifre(?:si)?|parola
        |пароль|密码|密碼|口令|パスワード|비밀번호|비번|mật[ ]khẩu|kata[ ]sandi""",
    "pin": rf"""pin(?:[ -]?(?:code|number))?|puk|cv[vc]2?|otp|passcode|ssn|social[ ]security[ ]number|geheimzahl
        |(?:{_LOCKS}|access|entry|security|verification|backup|recovery|2fa)[ ](?:codes?|combination|combo)
        |co(?:de|mbination)(?=[ ](?:for|to)[ ](?:[\w']+[ ]){{0,2}}(?:{_LOCKS})\b)
        |пин(?:-код)?|türcode|digicode|暗証番号|验证码""",
    "token": r"""token|secret|credentials?|creds|jeton|токен|令牌|密钥|秘钥|金鑰|トークン|apiキー|토큰|api[ ]키
        |(?:api|access|secret|private|license|licence|auth|app|account|master|admin|signing|encryption|recovery|service)
        [ _-]?key|api-schlüssel|(?:clave|chave|clé|chiave)[ ](?:de[ ])?api|api[ -]ключ""",
    "key": r"key|clave|ключ|login|pass",
}
_LABEL = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items()), re.VERBOSE)
_ANY_LABEL = re.compile("|".join(_LABELS.values()), re.VERBOSE)
_IS = r"""is|was|are|will[ ]be|to|as|ist|lautet|es|est|é|è|är|er|on|jest|je|là|это|adalah"""
_LINK = re.compile(
    rf"""(?:[_-](?:id|value|base|prod|dev|live|test|\d+))?["'`*_\]]{{0,4}}(?:[ ]?\([^()\n]{{1,40}}\)[*_]{{0,2}})?
    (?:(?P<about>[ ](?:for|of|to|on|at|fürs?|vom|de|del|do|da|du|di|per|para|pour|voor|van|от|для)
        (?:[ ][^\s:=,;]{{1,40}}){{1,5}}?)??
       (?:[*_`]{{0,2}}[ ]{{0,20}}(?P<sign>=>|->|:=|[:=：→|]|[-–—](?=[ ]))
         |(?:'s|(?:[ ](?:has|been|was|is|now|got|changed|reset|set|updated|rotated)){{0,3}}\s{{1,9}}(?:{_IS}))
          (?:[ ](?:now|still|just|jetzt|ahora|agora))?(?P<verb>:|(?=\s))
         |[ ]?(?P<particle>设置为|改成了?|改为|是|为|為|は|는|은)[:：]?)
      |(?=[ ]))
    (?:[*_]{{1,2}}(?=\s))?[ ]{{0,40}}(?P<below>(?:[>|]-?)?\r?\n\s{{0,40}}(?:```\w{{0,12}}\s{{1,40}}|[-*][ ])?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_LETTER = re.compile(rf"[^\W\d_{CJK}]")
_HARMLESS = re.compile(
    r"(?:[\[$]|[?&]\w*|\b(?:public|primary|foreign|cache|partition|session|idempotency|host|gpio|design)[ _-]?)$"
)
_TABLE = re.compile(r"^(?P<head>.*\|.*)\n[ |:]*-[ |:-]*\r?\n(?P<body>(?:.*\|.*\n?)+)", re.MULTILINE)
_CELL = re.compile(r"[^|\n]+")
_RULE = re.compile(r".{0,300}\n[ :]*\|[ |:]*--")
_NEXT_IN_LIST = re.compile(r"[`*]{0,2}(?:, | and | / )")


class Label(NamedTuple):
    kind: Kind
    start: int
    end: int


def find_labels(text: str) -> Iterator[Label]:
    # Lower case with every character in its place.
    lowered = text.replace("İ", "i").lower()
    # Named groups make a search far slower, so the kind is only asked where there is a label.
    for found in _ANY_LABEL.finditer(lowered):
        at = found.start()
        # A short label inside a word is chance ("spin", "monkey"), unless it starts a hump ("userPin").
        inside = at > 0 and _LETTER.match(text, at - 1) and len(found[0]) < 5 and _LETTER.match(text, at)
        if inside and not (text[at].isupper() and text[at - 1].islower()):
            continue
        if not _HARMLESS.search(lowered, max(0, at - 13), at) and (label := _LABEL.match(lowered, at)):
            yield Label(next(kind for kind in _LABELS if label[kind]), *label.span())


def spans(text: str, labels: list[Label]) -> Iterator[Span]:
    done = 0
    for label in labels:
        link = _LINK.match(text, label.end)
        if label.start < done or not link or (link["sign"] == "|" and _RULE.match(text, link.end())):
            continue
        span = secret_at(text, link.end(), label.kind, _force(link, label))
        while span:
            yield span
            done = span[1]
            following = _NEXT_IN_LIST.match(text, done)
            span = secret_at(text, following.end(), label.kind, 0) if following and label.kind == "pin" else None
    if "--" in text and "|" in text:
        for table in _TABLE.finditer(text):
            yield from _columns(table)


def _force(link: re.Match[str], label: Label) -> int:
    """How firmly the words say that a value follows: from 0 for a mere space to 3 for an assignment."""
    before = link.string[max(0, label.start - 2) : label.start]
    if link["below"]:
        return 1 if label.kind in ("phrase", "pin") else 0
    if link["sign"] in ("=", ":=") or (link["sign"] and link[0][0] in "\"'"):
        return 3
    if link["sign"] in (":", "：", "|") or link["verb"] or before == "--":
        return 2
    if link["verb"] is not None and link[0].split()[0] in ("to", "as", "on") and not link["about"]:
        return 0
    return int(bool(link["sign"] or link["particle"]) or link["verb"] is not None)


def _columns(table: re.Match[str]) -> Iterator[Span]:
    text = table.string
    kinds = {
        column: label.kind
        for column, cell in enumerate(_CELL.finditer(text, *table.span("head")))
        for label in find_labels(cell[0])
        if not cell[0][label.end :].strip(" *_`\r")
    }
    start = table.start("body")
    for row in table["body"].split("\n") if kinds else ():
        for column, cell in enumerate(_CELL.finditer(text, start, start + len(row))):
            if column in kinds and (span := secret_at(text, cell.end() - len(cell[0].lstrip()), kinds[column], 2)):
                yield span
        start += len(row) + 1
