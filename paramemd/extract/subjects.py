"""Whose fact a statement is."""

import re

from msgspec.structs import replace

from paramemd.extract.classifier import Score
from paramemd.extract.cues import cues
from paramemd.extract.projects import find_project, is_project, project_above
from paramemd.extract.proper import Name, find_names, is_ordinary, is_well_known
from paramemd.extract.surroundings import Surroundings
from paramemd.model import lexicon
from paramemd.model.claim import Subject
from paramemd.model.names import AGENT, OWNER
from paramemd.model.passage import Passage

THE_OWNER = Subject("User", "people", OWNER)
THE_AGENT = Subject("Agent setup", "resources", AGENT)

OWNER_WORDS = (
    r"(?i:(?:the|my|our) (?:user|human|owner)|user(?=['’]s| [a-z]+(?:s|ed)\b| can| will)"
    r"|(?:der|die) (?:be)?nutzer(?:in)?|(?:el|la|o|a) usu[aá]ri[oa]|l['’](?:utilisat(?:eur|rice)|utente)"
    r"|de gebruiker|пользователь)\b|用户|主人|ユーザー|사용자"
)
_OWNER = re.compile(OWNER_WORDS)
_RELATIVE = "|".join(sorted(lexicon.RELATIVES, key=len, reverse=True))
_INTRODUCES = re.compile(
    rf"(?:['’]s|\b(?i:his|her|their|my|our)) (?:[\w-]+ ){{0,2}}?(?:{_RELATIVE})(?:,|:| is| is called| named)? \(?$"
)
_PLACED = re.compile(r"\b(?:in|at|to|on|near|into|of|for|via|the|nach|bei|en|em|à|a|в) $")
_PREDICATE = re.compile(r"['’]s?\s|:|,|\s[-–—(]|\s[^\W\dA-Z]|[^\x00-\u2fff]|$")
_COMPANY = re.compile(
    r"\b(?:Inc|Ltd|LLC|GmbH|Corp|Co|AG|BV|Oy|AB|Labs?|Group|Studios?|Bank|Systems|Partners|Logistics|Software)$"
)
_TYPES = {"person": "people", "owner": "people", "company": "companies", "project": "projects"}


def find_subject(text: str, passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """`text` is the passage's statement, with its pronouns resolved."""
    kind = score.likeliest()
    stated = replace(passage, text=text)
    if leader := _leader(stated, score, around):
        return leader
    if kind == "rule":
        return THE_OWNER
    if holder := _holder_above(stated, score, around):
        return holder
    match kind:
        case "owner":
            return THE_OWNER
        case "agent":
            return THE_AGENT
        case "project":
            return find_project(stated, around) or _known_in(text, around) or _owner_in(text, around)
        case "person" | "company":
            return (
                _mentioned(stated, score, around) or _owner_in(text, around) or _by_second_kind(stated, score, around)
            )
    return None


def person_in(text: str, around: Surroundings) -> str | None:
    """The name that "he" or "she" in the next sentence most likely stands for."""
    for name in find_names(text):
        path = around.entity(name.text)
        introduces = any(_INTRODUCES.search(text[name.end : other.start]) for other in find_names(text))
        if path == OWNER and not introduces:
            return name.text
        if path and path in around.names:
            if path != OWNER and around.names.type(path) == "people":
                return name.text
        elif not path and _could_be_party(name, text, around) and not _COMPANY.search(name.text):
            return name.text
    return found[0] if (found := _OWNER.search(text)) else None


def _leader(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The grammatical subject, if it is a name and the statement is about it."""
    text, kind = passage.text, score.likeliest()
    names = find_names(text)
    first = names[0] if names and text[: names[0].start].lower() in ("", "the ", "project ") else None
    if relative := _relative(text, around):
        return relative
    if _OWNER.match(text) or (first and around.entity(first.text) == OWNER):
        return (find_project(passage, around) if kind == "project" else None) or THE_OWNER
    if first is None or not _PREDICATE.match(text, first.end):
        return None
    if (path := around.entity(first.text)) and not (first.doubtful and kind in ("rule", "lesson")):
        known = _known(first.text, path, around)
        decides = kind == "project" and known.type == "people" and "decide" in cues(text)
        return (find_project(passage, around) if decides else None) or known
    if not _could_be_party(first, text, around):
        return None
    if is_project(first.text, around):
        return Subject(first.text, "projects", reason="Significant project")
    if kind in ("rule", "lesson", "agent"):
        return None
    if score.likeliest(*_TYPES) == "project":
        # "Redis holds the sessions" is about the project that uses it.
        return project_above(passage, around) or (
            None
            if is_ordinary(first.text) and not around.is_proper(first.text)
            else _new(first.text, passage, score, around)
        )
    return _new(first.text, passage, score, around)


def _relative(text: str, around: Surroundings) -> Subject | None:
    """Inês, in "Dana's sister Inês lives in Zürich"."""
    names = find_names(text)
    for name in names[:3]:
        if (found := _INTRODUCES.search(text[: name.start])) and len(text[: found.start()].split()) <= 2:
            holder = text[: found.start()]
            close = not holder or _OWNER.match(f"{holder}'s") or around.entity(holder) == OWNER
            path = around.entity(name.text)
            if path:
                return replace(
                    _known(name.text, path, around), reason="Direct relationship with the user" if close else ""
                )
            return Subject(name.text, "people", reason="Direct relationship with the user" if close else "")
    return None


def _holder_above(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The person or company whose name heads the line, as in a list of what is known about them."""
    if score.likeliest() in ("lesson", "agent") or _owner_in(passage.text, around):
        return None
    for text in passage.context[:2]:
        names = find_names(re.sub(r"^(?i:about|notes on|new contact:?) ", "", text))
        if not names or names[0].start > 3 or len(text) > 80:
            continue
        name = names[0].text
        if path := around.entity(name):
            known = _known(name, path, around)
            if known.type == "companies" or (known.type == "people" and score.likeliest() != "project"):
                return known
        elif score.likeliest() == "project" or is_ordinary(name) or is_well_known(name) or cues(name):
            continue
        elif score.likeliest() != "owner" or around.is_proper(name) or " " in name:
            return _new(name, passage, score, around)
    return None


def _mentioned(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The first person or company that the line names, or else what it stands under."""
    wanted = _TYPES[score.likeliest("person", "company")]
    for text in (passage.text, *passage.context[:2]):
        for name in find_names(text):
            if path := around.entity(name.text):
                if path != OWNER and (known := _known(name.text, path, around)).type == wanted:
                    return known
            elif _could_be_party(name, text, around) and not (text != passage.text and is_ordinary(name.text)):
                return _new(name.text, passage, score, around)
    return None


def _by_second_kind(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    match score.likeliest("project", "owner", "lesson"):
        case "project":
            return find_project(passage, around)
        case "owner":
            return THE_OWNER
    return None


def _could_be_party(name: Name, text: str, around: Surroundings) -> bool:
    """Not a place, a common product or an everyday word with a capital."""
    if is_well_known(name.text) or (name.start > 4 and _PLACED.search(text[: name.start])):
        return False
    if is_ordinary(name.text) and (name.text.isupper() or cues(name.text) or text[name.end :].startswith(":")):
        return False
    if name.doubtful:
        return around.is_proper(name.text) or is_project(name.text, around)
    return not name.opens or not any(
        around.in_lower_case(name.text, other.text) for other in around.mentions(name.text)
    )


def _new(name: str, passage: Passage, score: Score, around: Surroundings) -> Subject:
    kind = "companies" if _COMPANY.search(name) else _TYPES[score.likeliest(*_TYPES)]
    if around.is_software(name):
        return THE_AGENT
    if kind == "projects":
        return Subject(name, kind, reason="Significant project" if "goal" in cues(passage.text) else "")
    close = _owner_in(passage.text, around) and cues(passage.text) & {"kin", "firm"}
    return Subject(name, kind, reason="Direct relationship with the user" if close else "")


def _known(name: str, path: str, around: Surroundings) -> Subject:
    return {OWNER: THE_OWNER, AGENT: THE_AGENT}.get(path) or Subject(name, around.names.type(path), path)


def _known_in(text: str, around: Surroundings) -> Subject | None:
    return next((_known(around.names.name(path), path, around) for path in around.names.named_in(text)), None)


def _owner_in(text: str, around: Surroundings) -> Subject | None:
    named = _OWNER.search(text) or any(around.entity(name.text) == OWNER for name in find_names(text))
    return THE_OWNER if named else None
