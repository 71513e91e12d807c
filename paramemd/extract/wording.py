"""Making a passage stand alone. Words are dropped or brought in from its context, and never made up."""

import re

from paramemd.extract.cues import word_cues
from paramemd.model import lexicon
from paramemd.model.claim import Subject
from paramemd.model.names import name_key
from paramemd.model.passage import Passage
from paramemd.model.text import CJK, fold

MOST_LEAD_CHARACTERS = 90

_PICTURES = re.compile("[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]")
_CLOCK = r"~?\d\d?:\d\d(?::\d\d)?(?:\s?[AP]M|\s?[ap]m)?(?:\s[A-Z]{2,4}T\b|\sUTC|\sGMT\S*)?"
_STAMP = re.compile(rf"^[\[(]?(?:\d{{4}}-\d\d-\d\d\s)?{_CLOCK}(?:\s?[-–]\s?{_CLOCK})?[\])]?\s*[-–—:|]?\s*")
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
    r"(?:I |We )?(?:[A-Za-z]+ed|Re[a-z]+|Met|Had|Sent|Spoke|Made|Wrote|Took|Bought|Left|Ran|Put"
    r"|Kept|Cut|Got|Call|Lunch|Chat)\b"
)
_TRAIT = (
    r"(?:(?:really|only|always|never|now|also) )?(?:prefers|likes|loves|hates|dislikes|finds|wants|needs"
    r"|can['’]?t|cannot|doesn['’]t|does not|won['’]t|is|has|[a-z]+s(?<=[^s']s))\b"
)
_ASIDE = re.compile(
    rf"(?:,? (?:since|because|as|who(?= ))|[;.:]| [-–—]|, and)(?: (?:turns out|apparently))? ((?:{_WHO}) {_TRAIT}.*)"
)
_WORD = re.compile(rf"[{CJK}]{{1,4}}|[^\W\d_]+")
_BLAND_CUES = {
    "decide",
    "lesson",
    "remember",
    "summary",
    "done",
    "now",
    "status",
    "said",
    "project",
    "work",
    "rule",
    "prefer",
    "change",
}
_BLAND_WORDS = lexicon.FUNCTION_WORDS | lexicon.words("""
    day daily memory things thing what made new major other general late early night info information fact facts
    technical personal people work quick final additional continued part happened utc am pm events event items
    points context
    monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september
    october november december jan feb mar apr jun jul aug sep oct nov dec meeting call standup home life family
""")
_VERB = re.compile(
    rf"\S+(?: \S+){{0,6}}? (?:{'|'.join(sorted(lexicon.VERBS))}|go|use|run|live|stay|need|now|[a-z]+ed)\b(?<!:)"
)
_LABELLED = re.compile(r"[^:：]{1,40}(?:: |：)")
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
    aside = _ASIDE.search(text) if _ACTIVITY.match(text) else None
    return (text[: aside.start()], _capitalised(aside[1])) if aside else ("", text)


def in_context(text: str, passage: Passage, subject: Subject | None) -> str:
    """With its lead-in or heading in front, unless it is a whole statement that has no need of them."""
    own = set(name_key(subject.name)) if subject else set()
    labelled = _LABELLED.match(text)
    is_sentence = not labelled and _VERB.match(text) and not _ACTIVITY.match(text)
    if is_sentence and (not passage.parent or own & set(name_key(text))):
        return text
    for above in passage.context:
        lead = _lead(above)
        telling = {word for word in _WORD.findall(fold(lead)) if not _is_bland(word)}
        if not telling or len(lead) > MOST_LEAD_CHARACTERS:
            continue
        if telling <= set(_WORD.findall(fold(text))) or (telling <= own and (labelled or is_sentence)):
            return text
        return (
            f"{lead} — {text}"
            if labelled or ": " in lead or (above != passage.parent and telling - own)
            else f"{lead}: {text}"
        )
    return text


def _lead(text: str) -> str:
    """A heading or lead-in, less its numbering, dates and asides."""
    text = re.sub(rf"\([^()]*\)|\b\d{{4}}-\d\d-\d\d\b|^\d+[.)]\s|{_CLOCK}", "", tidy(text))
    parts = re.split(r"\s[-–—]\s|: ", " ".join(text.split()))
    telling = [part for part in parts if not all(map(_is_bland, _WORD.findall(fold(part))))]
    return ", ".join(part.strip(" -–—:：.") for part in telling)


def _is_bland(word: str) -> bool:
    return word in _BLAND_WORDS or bool(word_cues(word) & _BLAND_CUES)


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
    if _JOB_COLUMNS.search(kind) and re.search(_CLOCK, when := rest[0][1]):
        return ", ".join([f"{name} runs {'at ' * when[0].isdigit()}{when}", *parts[1:]])
    return f"{name}: {', '.join(parts)}"


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].isalpha() and text.split()[0].islower() else text
