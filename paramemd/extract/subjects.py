"""Whose fact a statement is. A wrong entity is worse than none, so a new one takes more than a capital letter."""

import re

from msgspec.structs import replace

from paramemd.extract.classifier import Score
from paramemd.extract.cues import cues
from paramemd.extract.parties import could_be_party, is_given_name
from paramemd.extract.projects import SIGNIFICANT, find_project, is_project, project_above
from paramemd.extract.proper import ACTS, find_names, is_ordinary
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
_CONTINUES = re.compile(r":|,|\s[-–—(→]|\s[^\W\dA-Z]|[^\x00-\u2fff]|$")
_COMPANY = re.compile(
    r" (?:Inc|Ltd|LLC|GmbH|Corp|Co|AG|BV|Oy|AB|Labs?|Group|Studios?|Bank|Systems|Partners|Logistics|Software)$"
)
_ABOUT = re.compile(r"\W*(?:(?i:about|notes on|new contact:?|contact:|client:|(?:call|meeting|chat|lunch) with) )?")
_HEARD_FROM = re.compile(r"[\w'’ -]{2,40}? (?:said|says|confirmed|mentioned|told (?:me|us))(?: that)? (?=[^\W\da-z])")
_OPENINGS = ("", "the ", "project ", "met ", "met with ")
_TYPES = {"person": "people", "owner": "people", "company": "companies", "project": "projects"}


def find_subject(text: str, passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """`text` is the passage's statement, with its pronouns resolved."""
    stated = replace(passage, text=text)
    if heard := _HEARD_FROM.match(text):
        # "Oona said that Ilse lives in Bonn" is about Ilse.
        told_of = _leader(replace(passage, text=text[heard.end() :]), score, around)
        if told_of and told_of.type == "people":
            return told_of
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
    if introduced := _introduced(text, around):
        return introduced.name
    for name in find_names(text):
        if path := around.entity(name.text):
            if _known(name.text, path, around).type == "people":
                return name.text
        elif could_be_party(name, text, around) and not _COMPANY.search(name.text):
            return name.text
    return found[0] if (found := _OWNER.search(text)) else None


def _introduced(text: str, around: Surroundings) -> Subject | None:
    found = find_introduction(text)
    if not found:
        return None
    name = found.name.text
    close = not found.holder or _OWNER.match(f"{found.holder}'s") or around.entity(found.holder) == OWNER
    if found.name.start and not (close or found.predicate):
        # "Piet's daughter is Runa" tells more about Piet.
        name = found.holder
    person = _known(name, path, around) if (path := around.entity(name)) else Subject(name, "people")
    return replace(person, reason=CLOSE) if close and person != THE_OWNER else person


def _leader(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The grammatical subject, if it is a name and the statement is about it."""
    text, kind = passage.text, score.likeliest()
    first = next((name for name in find_names(text) if text[: name.start].lower() in _OPENINGS), None)
    if _OWNER.match(text) or (first and around.entity(first.text) == OWNER):
        if kind == "agent":
            return THE_AGENT
        return (find_project(passage, around) if _is_for_project(text, kind) else None) or THE_OWNER
    if first is None or not ((acts := ACTS.match(text, first.end)) or _CONTINUES.match(text, first.end)):
        return None
    if (path := around.entity(first.text)) and not (first.doubtful and kind in ("rule", "lesson")):
        known = _known(first.text, path, around)
        decides = kind == "project" and known.type == "people" and "decide" in cues(text)
        return (find_project(passage, around) if decides else None) or known
    if acts and around.is_software(first.text):
        return THE_AGENT
    if not (could_be_party(first, text, around) or (acts and kind == "person" and is_given_name(first, around))):
        return None
    return _new_leader(first.text, passage, score, around, acts=bool(acts and around.is_english(passage)))


def _is_for_project(text: str, kind: str) -> bool:
    return kind == "project" or ("decide" in cues(text) and bool(re.search(r" for [A-Z]", text)))


def _new_leader(name: str, passage: Passage, score: Score, around: Surroundings, *, acts: bool) -> Subject | None:
    """Any word has a capital at the start of a line. It is a name if the line is about someone, or a verb follows."""
    kind = score.likeliest()
    if kind in ("person", "company") or passage.text.startswith("Met ") or is_project(around, name):
        return _new(name, passage, score, around)
    if not acts or kind in ("lesson", "agent"):
        return None
    if around.is_person(name):
        return (find_project(passage, around) if kind == "project" else None) or _new(name, passage, score, around)
    if score.likeliest(*_TYPES) != "project" or around.is_company(name):
        return _new(name, passage, score, around)
    # "Keydb holds the sessions" is about the project that uses it, and so is "Keydb closed → Valkey".
    is_whole = kind == "project" and not re.search("→|: ", passage.text)
    stands_out = is_whole and (not is_ordinary(name) or around.is_proper(name))
    return project_above(passage, around) or (_new(name, passage, score, around) if stands_out else None)


def _holder_above(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The one whose name heads the line, as in a list of what is known about them."""
    kind = score.likeliest()
    for text in passage.context[:2] if kind != "lesson" else ():
        name = next((name for name in find_names(text) if _ABOUT.fullmatch(text, 0, name.start)), None)
        if not name or len(text) > 80:
            continue
        alone = text[name.end :][:2] in ("", ":", " (", " -", " —", " –", ", ")
        is_profile = alone and text.lower().startswith("about ")
        if not is_profile and (kind == "agent" or _names_owner(passage.text, around)):
            return None
        if path := around.entity(name.text):
            known = _known(name.text, path, around)
            if is_profile or known.type == "companies" or (known.type == "people" and (kind != "project" or alone)):
                return known
        elif alone and could_be_party(name, text, around) and not is_ordinary(name.text):
            # A line such as "Lives in Turku" has left its subject to the heading.
            hangs = text == passage.parent or (
                kind == "owner" and passage.text.partition(" ")[0].lower() in lexicon.VERBS
            )
            is_full_name = hangs and " " in name.text and around.is_english(passage)
            if kind in ("person", "company") or (kind != "project" and (is_full_name or is_profile)):
                return _new(name.text, passage, score, around)
    return None


def _mentioned(passage: Passage, score: Score, around: Surroundings) -> Subject | None:
    """The first person or company that the line names."""
    wanted = _TYPES[score.likeliest("person", "company")]
    for name in find_names(passage.text):
        if path := around.entity(name.text):
            if path != OWNER and (known := _known(name.text, path, around)).type == wanted:
                return known
        elif not (name.opens and is_ordinary(name.text)) and could_be_party(name, passage.text, around):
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


def _new(name: str, passage: Passage, score: Score, around: Surroundings) -> Subject:
    if around.is_software(name):
        return THE_AGENT
    if is_project(around, name):
        return Subject(name, "projects", reason=SIGNIFICANT)
    kinds = ("person", "company") if around.is_person(name) else _TYPES
    kind = "companies" if _COMPANY.search(name) or around.is_company(name) else _TYPES[score.likeliest(*kinds)]
    if kind == "projects":
        return Subject(name, kind, reason=SIGNIFICANT if "goal" in cues(passage.text) else "")
    close = _names_owner(passage.text, around) and cues(passage.text) & {"kin", "firm"}
    return Subject(name, kind, reason=CLOSE if close else "")


def _known(name: str, path: str, around: Surroundings) -> Subject:
    return {OWNER: THE_OWNER, AGENT: THE_AGENT}.get(path) or Subject(name, around.names.type(path), path)


def _names_owner(text: str, around: Surroundings) -> bool:
    return bool(_OWNER.search(text)) or any(around.entity(name.text) == OWNER for name in find_names(text))
