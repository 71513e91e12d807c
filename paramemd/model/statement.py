"""A shallow reading of a statement: what it is about, what it gives as values, and what it ends."""

import re
from functools import lru_cache

from msgspec import Struct

from paramemd.model import lexicon
from paramemd.model.dates import MONTHS, WEEKDAYS
from paramemd.model.lexicon import stem
from paramemd.model.text import CJK, fold

Terms = frozenset[str]


class Clause(Struct, frozen=True):
    text: str
    terms: Terms
    """What it asserts: stems of content words, without the subject, reasons and rejected alternatives."""
    all_terms: Terms
    names: tuple[str, ...]
    """Capitalised words in order, the subject's too."""
    phrases: tuple[tuple[str, ...], ...]
    topic: Terms
    """What stands before its verb or colon, other than the subject."""
    holder: Terms
    """Whose it is if not the subject's own: "brother" in "Ilse's brother lives in Graz"."""
    purpose: Terms
    quantities: dict[str, Terms]
    """By kind: date, time, weekday, money, number."""
    slots: dict[str, Terms]
    """Values of `home`, `employer`, `role` and `left`."""
    ends: tuple[tuple[str, ...], ...]
    """Things that it drops or swaps out."""
    passed_over: Terms
    """What it prefers something else to."""
    negated: bool
    changes: bool
    adds: bool
    lists: bool
    history: bool
    """It tells what used to be or what once happened, which no later news makes untrue."""
    defines: bool
    """It has the form "topic is value"."""


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


_WORD = re.compile(rf"[{CJK}]+|\d+(?:[.,:]\d+)*[^\W\d_{CJK}]*|[^\W_{CJK}]+(?:'t|\+\+|#)?|[,;:()→—–]")
_CJK_RUN = re.compile(f"[{CJK}]")
_VERB = "|".join(sorted(lexicon.VERBS))
_CLAUSE_BREAK = re.compile(
    rf"(?<=[a-z\d)][.!])\s+(?=[A-Z])|[;；。]\s*|,?\s(?:and|but)\s(?=(?:(?:she|he|they|it|we|now|also|still)\s)*(?:{_VERB})\b"
    rf"|(?:she|he|they|we|now)\s|(?:the|her|his|their|its)\s(?:\w+\s){{1,3}}(?:{_VERB})\b|(?:joined|moved|started)\b)"
)
_REASON = _pattern(
    r"[,(\s]\s?(?:because|since(?!\s\d)|due\sto|so\sthat|to\savoid|after|following|as\s(?:it|the|she|he))\b.*"
)
_THING = r"(?P<thing>[^,;:()→—–]{2,60}?)"
_STOP = r"(?=\s(?:for|to|in|on|at|as|with|and|but|from|by|last|this|now|any\s?more|altogether|entirely|completely)\b|\s?[,;:()→—–]|\s-\s|\.?$)"
_ENDINGS = [
    _pattern(pattern)
    for pattern in (
        rf"\b(?:switch|mov|migrat|chang|swapp|went|upgrad)\w*\s(?:[\w-]+\s){{0,4}}?(?:away\s|over\s)?(?:from|off)\s{_THING}{_STOP}",
        rf"\b(?:instead\sof|in\splace\sof|replac(?:es|ed|ing)(?!\s(?:by|with))|swapp(?:ed|ing)(?:\sout)?|t(?:ook|akes)\sover\sfrom)\s{_THING}{_STOP}",
        rf"""\b(?:no\slonger(?:\s(?:works|lives)\s(?:at|for|in|on))?|(?:gave|given|giving|gives)\sup(?:\son)?|stopped|quit|dropp(?:ed|ing)
            |ditch(?:ed|ing)|abandon(?:ed|ing)|cancell?(?:ed|ing)|scrapp(?:ed|ing)|sold|discontinued|shelved|retired|got\srid\sof
            |removed|uninstalled|disabled|decommissioned|shut\sdown)\s(?!(?:to|by|from|in|on|at|as|out)\b){_THING}{_STOP}""",
        rf"""(?:^|:\s){_THING}\s(?:(?:is|was|are|were|has\sbeen|have\sbeen|got)\s)?(?:now\s)?(?:replaced\s(?:by|with)|(?:dropped|cancell?ed|scrapped
            |discontinued|abandoned|shelved|retired|closed|shut\sdown|deprecated|decommissioned|removed|disabled|no\slonger\sused)
            (?=\s?[,;:(→—–]|\s(?:from|for\sgood|in\sfavou?r|and)\b|\s-|\.?$))""",
    )
]
_ARROW = _pattern(r"(?P<thing>[^\s→:]+(?:\s[^\s→:]+)??)\s?(?:→|->|=>)\s?(?P<new>[^\s→]+)")
_PASSED_OVER = _pattern(
    rf"(?:\b(?:prefer\w*|cho[os]\w+|picked|favou?rs)\s(?!to\b).{{1,60}}?\s(?:over|to|rather\sthan)|,\snot|\srather\sthan)\s{_THING}{_STOP}"
)
_FORMER_VALUE = _pattern(
    r"\((?:was|previously|formerly|up\sfrom|down\sfrom)\b[^)]*\)|\b(?:up\s|down\s)?from\s[$€£]?\d[^,;]{0,24}?(?=\sto\s|[,;]|\.?$)"
)

_PROPER = r"(?P<value>(?-i:[^\Wa-z\d_][\w&'.-]*(?:\s(?:&\s)?[^\Wa-z\d_][\w&'.-]*){0,4}))"
_ROLE = rf"(?P<value>(?:[\w-]+\s){{0,3}}(?:{'|'.join(sorted(lexicon.ROLES))})\b(?:\sof\s\w+)?)"
_SLOTS = [
    (slot, _pattern(pattern))
    for slot, pattern in (
        ("home", rf"""\b(?:liv(?:es?|ing)|resides?|based|settled|located|headquartered|wohnt|lebt|vive|habite|abita|mora|woont|жив[её]т)
            \s(?:[\w-]+\s){{0,5}}?(?:in|near|outside|en|à|a|em|в)\s(?:the\s)?{_PROPER}"""),
        ("home", rf"\b(?:home|office|headquarters|hq|location|city)(?:\sis|\sare|:)?\s(?:now\s)?(?:in\s|(?<=:\s)){_PROPER}"),
        ("home", rf"""\b(?:moved|relocated|emigrated|returned\sto\slive)\s(?:back\s|house\s|home\s|(?:its|their)\s(?:[\w-]+\s){{1,2}})?
            (?:from\s[^,;]{{2,30}}?\s)?(?:(?:in)?to\s(?:an?\s[\w\s-]{{3,30}}?\s)?)?(?:to|in)\s(?:the\s)?{_PROPER}"""),
        ("home", rf"\b(?:nach\s(?=\w+\s(?:um)?gezogen)|mud(?:ó|ou)(?:-se)?\s(?:a|para)\s|déménagé\sà\s|trasferit[oa]\sa\s|verhuisd\snaar\s|переехала?\sв\s){_PROPER}"),
        ("home", rf"(?:住在|搬到|搬去)了?(?P<value>[{CJK}]{{2,8}})"),
        ("employer", rf"""\b(?:work(?:s|ing)|employed|job|position|role|hired|arbeitet|trabaja|travaille|lavora|trabalha|werkt)
            \s(?:(?:now|jetzt|ahora|full-time|as\s[\w\s-]{{3,40}}?)\s)?(?:at|for|by|with(?<=job\swith)|bei|en|chez|da|presso|na|bij)\s(?:the\s)?{_PROPER}"""),
        ("employer", rf"\b(?:(?:re)?joined|started\sat|employer(?:\sis|:))\s{_PROPER}(?!\w|\s(?:for|on\sthe|call|meeting))"),
        ("employer", rf"\b(?:{'|'.join(sorted(lexicon.ROLES))})(?:\sof\s\w+)?\sat\s(?:the\s)?{_PROPER}"),
        ("role", r"\b(?:promoted\s(?:from\s[\w\s]{3,30}?\s)?to|(?:title|role)(?:\sis|:)(?:\snow)?|works\sas|retrained\sas)\s(?:an?\s|the\s)?(?P<value>[\w-]+(?:\s(?!at\b|in\b|on\b)[\w-]+){0,3})"),
        ("role", rf"(?:\b(?:is|as|became|appointed)|:|^)\s?(?:now\s)?(?:an?\s|the\s)?(?!(?:user|owner)\b){_ROLE}(?=\s(?:at|on|for|in|with)\b|[,.]|$)"),
        ("left", rf"\b(?:left|quit|resigned\sfrom|retired\sfrom|laid\soff\s(?:from|by)|moved\s(?:out\sof|away\sfrom))\s(?:(?:her|his|their)\sjob\sat\s)?(?:the\s)?{_PROPER}"),
    )
]  # fmt: skip
_PASTIME = _pattern(
    r"\b(?:club|choir|team|band|gym|society|group|league|board|party|volunteer\w*|part-time|freelanc\w+)\b"
)

_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS if name != "may") + "|sept"
_QUANTITY = _pattern(rf"""
    (?P<date>\b\d{{4}}-\d\d(?:-\d\d)?|\b\d\d?(?:st|nd|rd|th|\.)?\s(?:of\s)?(?:{_MONTH}|may)\b(?:,?\s\d{{4}})?|\bq[1-4]\b(?:\s\d{{4}})?
        |\b(?:{_MONTH}|(?-i:May))\b(?:\s\d\d?(?:st|nd|rd|th)?\b)?(?:,?\s\d{{4}})?|\b\d\d?[./]\d\d?[./]\d{{4}}|\d\d?月\d\d?[日号]|\b\d\d?(?:st|nd|rd|th)\b(?=\sof|\.?$))
    |(?P<time>\b\d\d?(?::\d\d)?\s?[ap]m\b|\b\d\d?:\d\d|\bnoon\b|\bmidnight\b)
    |(?P<weekday>\b(?:{"|".join(WEEKDAYS)})s?\b|\b(?:daily|weekly|fortnightly|monthly|quarterly|hourly)\b)
    |(?P<money>[$€£¥₹]\s?\d[\d,.]*\s?[km]?\b|\b\d[\d,.]*\s?[km]?\s?(?:[€元]|(?:euros?|dollars?|pounds?|francs?|kron[ea]r|usd|eur|gbp|chf)\b))
    |(?P<number>(?<![a-z\d_-])v?\d+(?:[.,]\d+)*k?|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve)\b)
""")
_NUMBERED_NAME = re.compile(r"\b([A-Z][a-z]+) (\d{1,3})\b(?![.,:]\d)(?=:| (?:is|has|was|uses|runs|costs|now)\b)")
_PAST = _pattern(
    r"\b(?:used\sto|formerly|previously|once\s\w+ed|grew\sup|born|originally|früher|lived|worked|was\s(?:an?|based))\b"
)
_LASTING_PAST = lexicon.words("""
    chose picked decided agreed adopted bought joined started began selected settled went got hired booked approved signed
    switched moved set took based located called named married employed hosted scheduled planned used stored fixed capped
""")
_IRREGULAR_PAST = lexicon.words("won lost met ran built wrote broke spent sent paid found made gave")
_STATIVE = lexicon.words(
    ": is are was runs starts opens closes ends meets happens launches ships expires renews costs listens takes will"
)
_NEGATIVE_CJK = re.compile("[不没沒别未]|ない|않")
_DISLIKE = _pattern(
    r"\b(?:can(?:'t|not)\s(?:stand|bear)|(?:does|do)(?:\snot|n't)\s(?:like|enjoy|love)|no\slonger\s(?:likes|enjoys|loves)|(?:has\s)?(?:gone|went)\soff)\b"
)


@lru_cache(maxsize=4096)
def read(text: str, subject: Terms = frozenset()) -> tuple[Clause, ...]:
    """`subject` holds the terms of the names that the statement is filed under, which tell nothing new."""
    text = _NUMBERED_NAME.sub(r"\1\2", _DISLIKE.sub("dislikes", text.replace("’", "'")))
    parts = [part.strip() for part in _CLAUSE_BREAK.split(text) if part.strip()] or [text]
    clauses = [_clause(parts[0], subject, frozenset())]
    return (*clauses, *(_clause(part, subject, clauses[0].holder) for part in parts[1:]))


def terms(text: str) -> list[str]:
    """The stems of a text's content words, in order."""
    return [term for word in _WORD.findall(fold(text)) for term in _word_terms(word)]


@lru_cache(maxsize=16384)
def _word_terms(word: str) -> tuple[str, ...]:
    if _CJK_RUN.match(word):
        return tuple(word[at : at + 2] for at in range(max(1, len(word) - 1)))
    if not word[0].isalnum() or word in lexicon.FUNCTION_WORDS or word in lexicon.NEGATIONS or word.endswith("n't"):
        return ()
    root = stem(word)
    if root in lexicon.FILLER_WORDS or root in lexicon.CHANGE_WORDS or word in ("longer", "anymore"):
        return ()
    return (lexicon.SYNONYMS.get(root, root.replace(",", "")),)


def _clause(text: str, subject: Terms, holder: Terms) -> Clause:
    def content(part: str) -> tuple[str, ...]:
        return tuple(term for term in terms(part) if term not in subject)

    core = _FORMER_VALUE.sub("", _REASON.sub("", text) or text)
    slots = {
        slot: frozenset(terms(found["value"])) for slot, pattern in reversed(_SLOTS) if (found := pattern.search(core))
    }
    if _PASTIME.search(core):
        slots.pop("employer", None)
    live, ends, passed_over = _without_alternatives(core)
    written = _WORD.findall(live)
    words = [fold(word) for word in written]
    verb_at = _verb_position(written, words, subject)
    before = words[:verb_at]
    quantities: dict[str, Terms] = {}
    for found in _QUANTITY.finditer(live):
        kind = str(found.lastgroup)
        quantities[kind] = quantities.get(kind, frozenset()) | frozenset(terms(found[0]))
    negated = any(word in lexicon.NEGATIONS or word.endswith("n't") for word in words) or _NEGATIVE_CJK.search(live)
    verb = words[verb_at] if verb_at < len(words) else ""
    changes = bool(ends) or core != text and _FORMER_VALUE.search(text) or "→" in core
    changes = changes or any(stem(word) in lexicon.CHANGE_WORDS for word in map(fold, _WORD.findall(core)))
    happened = (verb.endswith("ed") or verb in _IRREGULAR_PAST) and verb not in _LASTING_PAST and not changes
    purpose = re.search(r"\b(?:for|as) (?!now\b)([^,;:()]+?)(?= (?:to|from|in|on|at|now)\b|[,;:(]|$)", core)
    return Clause(
        text=text,
        terms=frozenset(content(live)),
        all_terms=frozenset(content(text)),
        names=tuple(fold(word) for word in _WORD.findall(text) if word[0].isupper() and _word_terms(fold(word))),
        phrases=_phrases(words, verb_at, subject),
        topic=frozenset(content(" ".join(before))) if verb else frozenset(),
        holder=_holder(words, verb_at, subject) or holder,
        purpose=frozenset(content(purpose[1])) if purpose else frozenset(),
        quantities=quantities,
        slots=slots,
        ends=tuple(filter(None, map(content, ends))),
        passed_over=frozenset(content(passed_over)),
        negated=bool(negated),
        changes=bool(changes),
        adds=bool(re.search(r"\b(?:also|too|as well|another|second|additional|extra|auch|también|aussi)\b", core)),
        lists=any(word in ("and", "or") for word in words) or " + " in live,
        history=bool(_PAST.search(core) or (happened and not slots)),
        defines=verb in _STATIVE,
    )


def _without_alternatives(text: str) -> tuple[str, list[str], str]:
    """The text less what it ends or passes over, then those two."""
    ends = []
    for pattern in _ENDINGS:
        if (found := pattern.search(text)) and not re.search(
            r"(?:\bnot|\bnever|n't) (?:\w+ )?$", text[: found.start()]
        ):
            ends.append(found["thing"])
            text = f"{text[: found.start()]} {text[found.end() :]}"
    # One arrow between two values is an update. A chain of steps, or a cause and its effect, is not.
    if not ends and len(re.findall("→|->|=>", text)) == 1 and (arrow := _ARROW.search(text)):
        old = arrow["thing"].split()[-1]
        if all(re.search(r"\d", side) for side in (old, arrow["new"])):
            text = text.replace(old, "", 1).replace("->", "→")
        elif re.search(r"\b(?:switch|swap|mov|migrat|chang|renam)\w+", text, re.IGNORECASE):
            ends.append(old)
            text = text.replace(old, "", 1)
        else:
            text = text.replace("→", ",")
    if found := _PASSED_OVER.search(text):
        cut = found.start() if found[0].startswith(",") else found.start("thing")
        return text[:cut] + text[found.end() :], ends, found["thing"]
    return text, ends, ""


def _verb_position(written: list[str], words: list[str], subject: Terms) -> int:
    """Where the predicate starts: at a colon after a label, or at the first word that looks like a verb."""
    has_topic = False
    for at, word in enumerate(words):
        after_name = at > 0 and stem(words[at - 1]) in subject
        looks_finite = (
            written[at].islower() and len(word) > 3 and (word.endswith("ed") or (after_name and word[-1] == "s"))
        )
        if word in lexicon.VERBS or (looks_finite and at > 0 and words[at - 1] not in ("the", "a", "s", ":")):
            return at
        if word in (":", "→") and has_topic:
            return at
        has_topic |= any(term not in subject and term not in lexicon.LIST_LABELS for term in _word_terms(word))
    return len(words)


def _holder(words: list[str], verb_at: int, subject: Terms) -> Terms:
    before = words[:verb_at]
    if before and stem(before[-1]) in subject:
        return frozenset()
    return frozenset(word for word in before if word in lexicon.RELATIVES and {"s", "her", "his", "their"} & {*before})


def _phrases(words: list[str], verb_at: int, subject: Terms) -> tuple[tuple[str, ...], ...]:
    """Runs of content words, which stand in for noun phrases."""
    runs: list[list[str]] = [[]]
    for at, word in enumerate(words):
        found = [term for term in _word_terms(word) if term not in subject]
        if found and at != verb_at and word not in lexicon.VERBS:
            runs[-1] += found
        else:
            runs += [found, []] if found else [[]]
    return tuple(tuple(run) for run in runs if run)
