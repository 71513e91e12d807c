"""The statement in a passage. Words are dropped or moved, and never made up."""

import re

from paramemd.model.passage import Passage

_PICTURES = re.compile("[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]")
CLOCK = r"~?\d\d?:\d\d(?::\d\d)?(?:\s?[AP]M|\s?[ap]m)?(?:\s[A-Z]{2,4}T\b|\sUTC|\sGMT\S*)?"
_STAMP = re.compile(rf"^[\[(]?(?:\d{{4}}-\d\d-\d\d\s)?{CLOCK}(?:\s?[-–]\s?{CLOCK})?[\])]?\s*[-–—:|]?\s*")
_PREAMBLE = re.compile(
    r"""^(?:(?:note(?:\sto\sself)?|nb|fyi|btw|update|correction|important|reminder|remember|fact|key\sfact|news|also|new)
    \s?(?::|\s[-–—])\s
    |(?:i\s)?(?:learned|learnt|found\sout|noted|heard|confirmed|remember|note)(?:\stoday)?\sthat\s
    |(?:it\s)?turns\sout,?\s(?:that\s)?
    |(?:also|actually|by\sthe\sway|for\sthe\srecord|for\s(?:future\s)?reference|apparently),\s)""",
    re.IGNORECASE | re.VERBOSE,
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
_PASSING_COLUMNS = re.compile(r"#|no\.?|id|status|state|ok|done|last .*|next run|result", re.IGNORECASE)
_PLAIN_COLUMNS = re.compile(r"value|notes?|details?|description|what|info|comment|decision|choice", re.IGNORECASE)
_JOB_COLUMNS = re.compile(r"job|cron|task|routine", re.IGNORECASE)


def tidy(text: str) -> str:
    """Without ticks, pictures, a timestamp or words that only introduce the statement."""
    text = _STAMP.sub("", " ".join(_PICTURES.sub(" ", text).split())).strip(" -–—|")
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


def _row(text: str) -> str:
    cells = [cell.partition(": ")[::2] if ": " in cell else ("", cell) for cell in _PICTURES.sub("", text).split(" | ")]
    cells = [
        (column, value.strip())
        for column, value in cells
        if value.strip(" -–—") and not _PASSING_COLUMNS.fullmatch(column)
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
