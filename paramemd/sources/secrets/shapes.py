"""Secrets that give themselves away by their own form, or by the form of the address or command around them."""

import re
from collections.abc import Iterator

from paramemd.model import lexicon

Span = tuple[int, int]

_TOKENS = r"""
    gh[pousr]_[A-Za-z0-9]{8,} | github_pat_\w{20,} | gl(?:pat|dt|rt|ptt)-[\w-]{16,}
    | sk[-_](?=[\w-]{0,60}\d)[\w-]{16,} | [rs]k_(?:live|test)_\w{10,} | whsec_[\w+/=]{16,}
    | x(?:ox[a-z]|app)-[A-Za-z0-9-]{10,} | A[KS]IA[A-Z0-9]{16}\b | AIza[\w-]{30,} | ya29\.[\w.-]{20,}
    | GOCSPX-[\w-]{16,}
    | 1//0[\w-]{30,} | SG\.[\w-]{16,}\.[\w-]{16,} | pypi-Ag[\w-]{30,} | AGE-SECRET-KEY-1\w{30,} | hvs\.[\w-]{20,}
    | (?:hf|npm|gsk|r8|ntn|secret|sbp|shp(?:at|ss|ca)|lin_api|do[opr]_v1|dckr_pat|figd|glsa|sntry[su]|nfp|re|pcsk
    |moltbook_sk)
        _(?=[\w-]{0,40}\d)(?=[\w-]{0,12}[A-Za-z0-9]{16})[\w-]{20,}
    | (?:xai|pplx|tvly|nvapi|tskey|xkeysib|fc|csk)-(?=[\w-]{0,40}\d)(?=[\w-]{0,30}[A-Za-z0-9]{16})[\w-]{20,}
    | ATATT3[\w=-]{30,} | dapi[a-f0-9]{32} | nsec1[a-z0-9]{50,} | xprv[A-Za-z0-9]{100,}
    | eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]+){0,3}                  # JWT
    | [MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}                   # Discord bot
    | (?:bot)?\d{6,12}:AA[\w-]{30,}                             # Telegram bot
"""
_URL_PART = r"""[^\s&#"'`<>()\[\]|*]"""
_ARGUMENT = r"""["']?(?P<secret>(?![$<\[{-])[^\s"'`]+)"""

# A pattern runs only on text that holds one of its cues, as most text holds none.
_SHAPES = [
    (cues.split(), re.compile(pattern, re.VERBOSE | re.ASCII))
    for cues, pattern in (
        ("://", r"://[^\s:/@]{0,200}:(?P<secret>(?![$<\[{]|\d+[/?])[^\s/]{1,200})@(?=[\w\[])"),
        ("://", r"://(?P<secret>(?=[a-zA-Z]{0,40}\d)\w{20,200})@"),
        ("=", rf"""[?&\#;](?i:(?:[\w-]{{0,30}}[_-])?(?:token|api_?key|secret|password|passwd|pwd|sig|signature|auth|jwt)
            |(?:key|code)(?=={_URL_PART}{{16}}))=(?P<secret>(?![${{]){_URL_PART}{{3,}}(?<![.,]))"""),
        ("hook hc-ping", r"""(?:hooks\.slack\.com/(?:services|workflows|triggers)
        |discord(?:app)?\.com/api/(?:v\d+/)?webhooks
            |webhook\.office\.com/webhookb2|hooks\.zapier\.com/hooks/catch|open-apis/bot/v2/hook|hc-ping\.com
            |hook\.\w{1,8}\.make\.com)/(?P<secret>[\w/@-]{12,})"""),
        ("bearer", r"(?i:bearer)[ ]+`?(?P<secret>(?=[\w.~+/-]{0,40}(?:\d|[a-z][A-Z]))[\w.~+/-]{8,}=*(?<!\.))"),
        ("authorization", r"""(?i:authorization)["'*`]*:[ "'*`]{0,5}(?i:basic|token|bot|bearer|apikey)[ ]
            (?P<secret>(?![A-Z]+_|[a-z]{1,14}\b)[\w.~+/:-]{6,}=*)"""),
        ("cookie:", r"(?i:cookie):[ ]?[\w.-]{1,60}=(?P<secret>(?![$<\[{])[^\s\"'`]{8,}(?:(?<=;)[ ][^\s\"'`]+)*)"),
        ("curl", rf"[ ](?:-u|--user)[ =][\"']?[^\s:]{{1,80}}:{_ARGUMENT}"),
        ("sshpass redis-cli", rf"(?:sshpass[ ]-p|redis-cli[ ].{{0,80}}?-a)[ ]?{_ARGUMENT}"),
        ("login", rf"\w[ ]login[ ](?:.{{0,80}}?[ ])?-p[ ]{_ARGUMENT}"),
        ("mysql mariadb", rf"(?:mysql|mariadb)\w{{0,5}}[ ].{{0,80}}?(?<=[ ])-p{_ARGUMENT}"),
    )
]  # fmt: skip
_ANY_CUE = re.compile(lexicon.any_of({cue for cues, _ in _SHAPES for cue in cues}))
_TOKEN = re.compile(rf"(?<![\w-])(?:{_TOKENS})", re.VERBOSE | re.ASCII)
_LONG_WORD = re.compile(r"[!-~]{12,}")
# A block that was cut short has no last line, and ends with its run of base64.
_PRIVATE_KEY = re.compile(
    r"""-----BEGIN[ A-Z0-9]{0,30}PRIVATE[ ]KEY[ A-Z]{0,10}-----
    (?:(?:[\s>]|\\[rn])*+(?:[A-Za-z0-9+/=]{16,}+|(?:Proc-Type|DEK-Info|Version|Comment):.*))*+
    (?:(?:[\s>A-Za-z0-9+/=.…]|\\[rn]){0,200}-----END[ A-Z0-9]{0,50}-----)?""",
    re.VERBOSE,
)
_CARD = re.compile(r"(?<![\w.:/#=-])(?:4\d|5[1-5]|2[2-7]|3[47]|6[025])\d\d([ -]?)\d{4,6}\1\d{4,5}(?:\1\d{4})?(?![\w-])")
_CARD_WORD = re.compile(r"card|visa|amex|kart|cart[aeã]|tarjeta|kaart|карт|卡|カード|카드", re.IGNORECASE)


def spans(text: str) -> Iterator[Span]:
    lowered = text.lower()
    for cues, pattern in _SHAPES if _ANY_CUE.search(lowered) else ():
        if any(cue in lowered for cue in cues):
            yield from (found.span("secret") for found in pattern.finditer(text))
    for word in _LONG_WORD.finditer(text):
        yield from (found.span() for found in _TOKEN.finditer(text, *word.span()))
    yield from (found.span() for found in _PRIVATE_KEY.finditer(text))
    yield from (found.span() for found in _CARD.finditer(text) if _is_card(found))


def _is_card(found: re.Match[str]) -> bool:
    """One long id in ten passes the check digit by chance, so it must also be grouped like a card or called one."""
    digits = [int(digit) for digit in reversed(found[0]) if digit.isdigit()]
    checksum = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    called_one = _CARD_WORD.search(found.string, max(0, found.start() - 60), found.end() + 30)
    return len(digits) in (15, 16) and checksum % 10 == 0 and bool(found[1] or called_one)
