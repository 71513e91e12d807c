"""The statement in a passage. Words are dropped or moved, and never made up."""

import re

from paramemd.extract.proper import ACTS, find_names
from paramemd.model import lexicon
from paramemd.model.dates import MONTH_PATTERN, WEEKDAYS
from paramemd.model.passage import Passage

_PICTURES = re.compile(
    f"(?![{lexicon.CROSSES}])[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]"
)
CLOCK = r"~?\d\d?:\d\d(?::\d\d)?(?:\s?[AP]M|\s?[ap]m)?(?:\s[A-Z]{2,4}T\b|\sUTC|\sGMT\S*)?"
_STAMP = re.compile(rf"^[\[(]?(?:\d{{4}}-\d\d-\d\d\s)?{CLOCK}(?:\s?[-–]\s?{CLOCK})?[\])]?\s*[-–—:|]?\s*")
_BARE_TIME = re.compile(r"\d\d?:\d\d(?!:)")
"""As people write one. Brackets, seconds or a date are a log's."""
_GOES_ON = re.compile(r"(?:is|are|works|suits|to|until|till|and|or|on|every|sharp)\b")
_NAMES_A_DAY = lexicon.pattern(rf"""
    \b(?:{lexicon.any_of(WEEKDAYS)}s?|week(?:day|end)s?|tomorrow|every|daily|weekly|monthly
    |\d\d?(?:st|nd|rd|th)?\s(?:{MONTH_PATTERN})|(?:{MONTH_PATTERN})\s\d\d?|on\s\d{{4}}-\d\d-\d\d)\b""")
_FINITE_VERB = re.compile(rf"\b(?:{lexicon.VERB}|[A-Za-z]{{2,}}ed)\b")
_DASHES = re.compile(r"^(?:[ –—|]|-(?!\d|-[a-z]))+|(?<![ –—|-])[ –—|-]+$")
"""At either end, but not the sign of "-18" or "--force"."""
_PREAMBLE = lexicon.pattern(
    r"""^(?:(?:note(?:\sto\sself)?|nb|fyi|btw|update|correction|important|reminder|remember|fact|key\sfact|news|also|new)
    \s?(?::|\s[-–—])\s
    |(?:i\s)?(?:learned|learnt|found\sout|noted|heard|confirmed|remember|note)(?:\stoday)?\sthat\s
    |(?:it\s)?turns\sout,?\s(?:that\s)?
    |(?:also|actually|by\sthe\sway|for\sthe\srecord|for\s(?:future\s)?reference|apparently),\s)"""
)
_WHO = r"(?:[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)?|she|he|[Tt]he user|my human)"
_REPORTED = re.compile(
    rf"^({_WHO}) (?:also )?(?:said|says|mentioned|told (?:me|us)|confirmed)(?: today)?(?: that)? "
    r"(?:s?he|(his|her))(['’]s)?(?= )"
)
_ACTIVITY = re.compile(
    r"(?:I |We )?(?:[A-Za-z]{2,}ed|Re(?:did|wrote|made|built|ran|sent)|Met|Had|Sent|Spoke|Made|Wrote"
    r"|Took|Bought|Left|Ran|Put|Kept|Cut|Got|Call|Lunch|Chat)\b"
)
_TRAIT = (
    r"(?:(?:really|only|always|never|now|also) )?(?:prefers|likes|loves|hates|dislikes|finds|wants|needs"
    r"|can['’]?t|cannot|doesn['’]t|does not|won['’]t|is|has|[a-z]+s(?<=[^s']s))\b"
)
_ASIDE = re.compile(
    rf"(?:,? (?:since|because|as|who(?= ))|[;.:]| [-–—]|, and)(?: (?:turns out|apparently))? ((?:{_WHO}) {_TRAIT}.*)"
)
_PASSING_COLUMNS = re.compile(r"#|no\.?|id|status|state|done|last .*|next run|result", re.IGNORECASE)
_SWITCHED_OFF = re.compile(r"\W*(?:disabled|paused|off|inactive|cancell?ed|dropped|rejected|removed)\b", re.IGNORECASE)
_PLAIN_COLUMNS = re.compile(r"value|notes?|details?|description|what|info|comment|decision|choice", re.IGNORECASE)
_JOB_COLUMNS = re.compile(r"job|cron|task|routine", re.IGNORECASE)


def tidy(text: str) -> str:
    """Without ticks, pictures, a timestamp or words that only introduce the statement."""
    text = _DASHES.sub("", _without_stamp(" ".join(_PICTURES.sub(" ", text).split())))
    bare = _REPORTED.sub(lambda found: found[1] + ("'s" if found[2] or found[3] else ""), _PREAMBLE.sub("", text))
    return text if bare == text or not bare else _capitalised(bare)


def statement(passage: Passage) -> str:
    return tidy(_row(passage.text) if passage.form == "row" else passage.text)


def lift(text: str) -> tuple[str, str]:
    """What was done, and the lasting thing that was said of someone in passing. Most lines have only the latter."""
    aside = _ASIDE.search(text) if is_activity(text) else None
    return (text[: aside.start()], _capitalised(aside[1])) if aside else ("", text)


def is_activity(text: str) -> bool:
    return bool(_ACTIVITY.match(text))


def _without_stamp(text: str) -> str:
    """A time that opens a line tells when it was written, unless the line needs it.

    It does when the time is its subject, or when it is a diary entry: a day, but no verb and no other time.
    """
    rest = _STAMP.sub("", text)
    if rest == text or not _BARE_TIME.match(text):
        return rest
    acts = any(not (name.start or name.doubtful) and ACTS.match(rest, name.end) for name in find_names(rest))
    is_entry = _NAMES_A_DAY.search(rest) and not (acts or _FINITE_VERB.search(rest) or re.search(CLOCK, rest))
    return text if is_entry or _GOES_ON.match(rest) else rest


def _row(text: str) -> str:
    cells = [cell.partition(": ")[::2] if ": " in cell else ("", cell) for cell in _PICTURES.sub("", text).split(" | ")]
    cells = [
        (column, value.strip())
        for column, value in cells
        if value.strip(" -–—") and (_SWITCHED_OFF.match(value) or not _PASSING_COLUMNS.fullmatch(column))
    ]
    if len(cells) < 2:
        return text
    (kind, name), *rest = cells
    parts = [value if not column or _PLAIN_COLUMNS.fullmatch(column) else f"{column} {value}" for column, value in rest]
    if _JOB_COLUMNS.search(kind) and re.search(CLOCK, when := rest[0][1]):
        return ", ".join([f"{name} runs {'at ' * when[0].isdigit()}{when}", *parts[1:]])
    return f"{name}: {', '.join(parts)}"


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].isalpha() and text.split()[0].islower() else text
