"""Whose fact a statement is. A wrong entity is worse than none, so a new one takes more than a capital letter."""

import re

from msgspec.structs import replace

from paramemd.extract.classifier import Score
from paramemd.extract.cues import cues
from paramemd.extract.projects import SIGNIFICANT, find_project, is_project, project_above
from paramemd.extract.proper import ACTS, Name, find_names, is_ordinary, is_well_known
from paramemd.extract.relations import find_introduction
from paramemd.extract.surroundings import Surroundings
from paramemd.model import lexicon
from paramemd.model.claim import Subject
from paramemd.model.names import AGENT, OWNER
from paramemd.model.passage import Passage

THE_OWNER = Subject("User", "people", OWNER)
THE_AGENT = Subject("Agent setup", "resources", AGENT)
CLOSE = "Direct relationship with the user"
CLEAR_LEAD = 1.2
"""In log odds, between two kinds."""

_OWNER = re.compile(
    r"(?i:(?:the|my|our) (?:user|human|owner)|user(?=['’]s| [a-z]+(?:s|ed)\b| (?:is|has|can|will|now|no|does))"
    r"|(?:der|die) (?:be)?nutzer(?:in)?|(?:el|la|o|a) usu[aá]ri[oa]|l['’](?:utilisat(?:eur|rice)|utente)"
    r"|de gebruiker|пользователь)\b|用户|主人|ユーザー|사용자"
)
_PLACED = re.compile(r"\b(?:in|at|to|on|near|into|of|for|via|the|nach|bei|en|em|à|a|в) $")
_CONTINUES = re.compile(r":|,|\s[-–—(→]|\s[^\W\dA-Z]|[^\x00-\u2fff]|$")
_COMPANY = re.compile(
    r" (?:Inc|Ltd|LLC|GmbH|Corp|Co|AG|BV|Oy|AB|Labs?|Group|Studios?|Bank|Systems|Partners|Logistics|Software)$"
)
_ABOUT = re.compile(r"\W*(?:(?i:about|notes on|new contact:?|contact:|client:|(?:call|meeting|chat|lunch) with) )?")
_NO_ONE = lexicon.RELATIVES | lexicon.ROLES | lexicon.words("everyone everybody someone somebody people staff team")
_TYPES = {"person": "people", "owner": "people", "company": "companies", "project": "projects"}


def find_subject(text: str, passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """`text` is the passage's statement, with its pronouns resolved."""
    stated = replace(passage, text=text)
    if found := _introduced(text, around) or _leader(stated, score, around) or _holder_above(stated, score, around):
        return found
    match score.likeliest():
        case "owner" | "rule":
            return THE_OWNER
        case "agent":
            return THE_AGENT
        case "project":
            return _project_or_rival(stated, score, around)
        case "person" | "company":
            return _mentioned(stated, score, around) or _project_or_rival(stated, score, around)
    return None


def person_in(text: str, around: Surroundings) -> str | None:
    """The name that "he" or "she" in the next sentence most likely stands for."""
    if introduction := find_introduction(text):
        return introduction.name.text
    for name in find_names(text):
        if path := around.entity(name.text):
            if _known(name.text, path, around).type == "people":
                return name.text
        elif _could_be_party(name, text, around) and not _COMPANY.search(name.text):
            return name.text
    return found[0] if (found := _OWNER.search(text)) else None


def _introduced(text: str, around: Surroundings) -> Subject | None:
    found = find_introduction(text)
    if not found:
        return None
    name = found.name.text
    close = not found.holder or _OWNER.match(f"{found.holder}'s") or around.entity(found.holder) == OWNER
    person = _known(name, path, around) if (path := around.entity(name)) else Subject(name, "people")
    return replace(person, reason=CLOSE) if close and person != THE_OWNER else person


def _leader(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The grammatical subject, if it is a name and the statement is about it."""
    text, kind = passage.text, score.likeliest()
    first = next((name for name in find_names(text) if text[: name.start].lower() in ("", "the ", "project ")), None)
    if _OWNER.match(text) or (first and around.entity(first.text) == OWNER):
        if kind == "agent":
            return THE_AGENT
        return (find_project(passage, around) if kind == "project" else None) or THE_OWNER
    if first is None or not ((acts := ACTS.match(text, first.end)) or _CONTINUES.match(text, first.end)):
        return None
    if (path := around.entity(first.text)) and not (first.doubtful and kind in ("rule", "lesson")):
        known = _known(first.text, path, around)
        decides = kind == "project" and known.type == "people" and "decide" in cues(text)
        return (find_project(passage, around) if decides else None) or known
    # Grace, Mark and Emily look like everyday words.
    if not (_could_be_party(first, text, around) or (acts and kind == "person" and _is_given_name(first, around))):
        return None
    if is_project(around, first.text):
        return Subject(first.text, "projects", reason=SIGNIFICANT)
    return _new_leader(first.text, passage, score, around, acts=bool(acts and around.is_english(passage)))


def _new_leader(name: str, passage: Passage, score: Score, around: Surroundings, *, acts: bool) -> Subject | None:
    """Any word has a capital at the start of a line. It is a name if the line is about someone, or a verb follows."""
    kind = score.likeliest()
    if kind in ("person", "company"):
        return _new(name, passage, score, around)
    if not acts or kind in ("lesson", "agent"):
        return None
    if around.is_person(name):
        return (find_project(passage, around) if kind == "project" else None) or _new(name, passage, score, around)
    if score.likeliest(*_TYPES) != "project":
        return _new(name, passage, score, around)
    # "Keydb holds the sessions" is about the project that uses it.
    stands_out = kind == "project" and (not is_ordinary(name) or around.is_proper(name))
    return project_above(passage, around) or (_new(name, passage, score, around) if stands_out else None)


def _holder_above(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The person or company whose name heads the line, as in a list of what is known about them."""
    kind = score.likeliest()
    if kind in ("lesson", "agent") or _names_owner(passage.text, around):
        return None
    for text in passage.context[:2]:
        name = next((name for name in find_names(text) if _ABOUT.fullmatch(text, 0, name.start)), None)
        if not name or len(text) > 80:
            continue
        alone = text[name.end :][:2] in ("", ":", " (", " -", " —", " –", ", ")
        if path := around.entity(name.text):
            known = _known(name.text, path, around)
            if known.type == "companies" or (known.type == "people" and (kind != "project" or alone)):
                return known
        elif alone and _could_be_party(name, text, around) and not is_ordinary(name.text):
            is_full_name = text == passage.parent and " " in name.text and around.is_english(passage)
            if kind in ("person", "company") or (kind != "project" and is_full_name):
                return _new(name.text, passage, score, around)
    return None


def _mentioned(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The first person or company that the line names."""
    wanted = _TYPES[score.likeliest("person", "company")]
    for name in find_names(passage.text):
        if path := around.entity(name.text):
            if path != OWNER and (known := _known(name.text, path, around)).type == wanted:
                return known
        elif not (name.opens and is_ordinary(name.text)) and _could_be_party(name, passage.text, around):
            return _new(name.text, passage, score, around)
    return THE_OWNER if _names_owner(passage.text, around) else None


def _project_or_rival(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The less that points to a project, the more another kind of fact gets the benefit of the doubt."""
    project = find_project(passage, around)
    rival = score.likeliest("owner", "rule", "agent", "lesson")
    lead = score.kinds["project"] - score.kinds[rival]
    if project and lead > (-CLEAR_LEAD if project.named else 0.5):
        return project
    if score.kinds[score.likeliest()] - score.kinds[rival] > CLEAR_LEAD or rival == "lesson":
        return None
    return replace(THE_AGENT if rival == "agent" else THE_OWNER, named=False)


def _could_be_party(name: Name, text: str, around: Surroundings) -> bool:
    """Not a place, a common product, a label or an everyday word with a capital."""
    if is_well_known(name.text) or (name.start > 4 and _PLACED.search(text[: name.start])) or name.text.isupper():
        return False
    if (cues(name.text) and " " not in name.text) or (is_ordinary(name.text) and text[name.end :].startswith(":")):
        return False
    if name.doubtful:
        return around.is_proper(name.text) or is_project(around, name.text)
    return not (name.opens and around.is_common(name.text))


def _is_given_name(name: Name, around: Surroundings) -> bool:
    word = name.text.lower()
    return not (name.start or word in _NO_ONE or cues(word) or is_well_known(word) or around.is_common(name.text))


def _new(name: str, passage: Passage, score: Score, around: Surroundings) -> Subject:
    if around.is_software(name):
        return THE_AGENT
    kinds = ("person", "company") if around.is_person(name) else _TYPES
    kind = "companies" if _COMPANY.search(name) else _TYPES[score.likeliest(*kinds)]
    if kind == "projects":
        return Subject(name, kind, reason=SIGNIFICANT if "goal" in cues(passage.text) else "")
    close = _names_owner(passage.text, around) and cues(passage.text) & {"kin", "firm"}
    return Subject(name, kind, reason=CLOSE if close else "")


def _known(name: str, path: str, around: Surroundings) -> Subject:
    return {OWNER: THE_OWNER, AGENT: THE_AGENT}.get(path) or Subject(name, around.names.type(path), path)


def _names_owner(text: str, around: Surroundings) -> bool:
    return bool(_OWNER.search(text)) or any(around.entity(name.text) == OWNER for name in find_names(text))
