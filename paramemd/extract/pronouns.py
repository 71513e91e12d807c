"""Putting a name in place of the pronoun that opens a statement."""

import re

from paramemd.extract.proper import find_names
from paramemd.extract.relations import RELATION, find_introduction
from paramemd.extract.subjects import person_in
from paramemd.extract.surroundings import Surroundings
from paramemd.model.names import OWNER
from paramemd.model.passage import Passage

MOST_LINES_BACK = 6

_PRONOUN = re.compile(
    r"(?:(?P<person>She|He|Lei|Lui|Ella|Él|Ela|Ele|Elle|Er|Hij|Zij|Она|Он)"
    r"|(?P<persons>His|Her)|(?P<thing>It|They)|(?P<things>Its|Their))\b(?=['’]s| )"
)
_NOUN_PHRASE = re.compile(r"The (?:[\w-]+ ){1,3}?(?=(?:is|was|has|are|will|[a-z]+(?:ed|s))\b)")
_GENDER = re.compile(r"(?:(She|Her)|(He|His))\b")
_SOMEONES = re.compile(rf"(?:\w+ )?\w+['’]s (?:[a-z-]+ )?{RELATION}\b")
_SOMEONE = re.compile(
    r"(?:(?<=\b[Mm]et )|(?<=alled )|(?<=with )|(?<=poke to )|(?<=alked to ))"
    rf"(?:the|an?|my|our) (?:[a-z-]+ )?(?:{RELATION}|[a-z]{{3,}}(?:er|or|ist|ian|man))\b"
    rf"|^(?:The|An?|My|Our) (?:[a-z-]+ )?{RELATION}\b"
)
_EMPTY_IT = re.compile(
    r"It(?:['’]s| is| was| takes| seems| helps| pays)\b.*\b(?:to|that|[A-Za-z]*[Dd]ay)\b|It (?:rain|snow)"
)


def opens_with_pronoun(text: str) -> bool:
    return bool(_PRONOUN.match(text) and not _EMPTY_IT.match(text))


def is_about_someone_else(text: str, around: Surroundings) -> bool:
    """For a resolved text. With nobody else around, its "she" would have become the owner."""
    return bool(around.profile.owner and (found := _PRONOUN.match(text)) and (found["person"] or found["persons"]))


def resolve_pronoun(text: str, said_before: str, passage: Passage, around: Surroundings) -> str:
    """`said_before` is what precedes the statement in its own passage."""
    pronoun = _PRONOUN.match(text)
    if not pronoun or _EMPTY_IT.match(text):
        return text
    earlier = [other.text for other in around.before(passage, MOST_LINES_BACK)]
    sources = [said_before, passage.parent, *earlier, *passage.headings[::-1]]
    if pronoun["person"] or pronoun["persons"]:
        name = _person(text, sources, around)
    else:
        name = next((_topic(source, around) for source in sources if source and not _PRONOUN.match(source)), None)
    if not name:
        return text
    rest = text[pronoun.end() :]
    if pronoun["thing"] == "They":
        return f"{name}: {text}"
    if pronoun["persons"] or pronoun["things"]:
        rest = f"'s{rest}"
    elif rest[0] != " ":
        rest = (" has" if re.match(r"..\s(?:got|been|\w+ed (?:to|from))\b", rest) else " is") + rest[2:]
    return name[0].upper() + name[1:] + rest


def _person(text: str, sources: list[str], around: Surroundings) -> str | None:
    """Who "he" or "she" is, by the nearest source that has anyone in it. Between two people it is not guessed."""
    for source in sources:
        if _PRONOUN.match(source):
            ours, theirs = _GENDER.match(text), _GENDER.match(source)
            if ours and theirs and ours.lastindex != theirs.lastindex:
                return None
        elif find_introduction(source):
            return person_in(source, around)
        elif relative := _SOMEONES.match(source):
            return relative[0]
        elif name := person_in(source, around):
            others = (other.text for other in find_names(source) if other.text not in name)
            return None if any(_is_person(other, around) for other in others) else name
        elif someone := _SOMEONE.search(source):
            return someone[0]
    # Where nobody has been named, an agent's "she" is its owner.
    return next(iter(around.profile.owner), None)


def _topic(text: str, around: Surroundings) -> str | None:
    """What "it" in the next sentence stands for, if this one opens with a thing."""
    if phrase := _NOUN_PHRASE.match(text):
        return phrase[0].strip()
    name = next((name.text for name in find_names(text) if not (name.start or name.doubtful)), None)
    return None if not name or _is_person(name, around) else name


def _is_person(name: str, around: Surroundings) -> bool:
    path = around.entity(name) or ""
    return path == OWNER or (path in around.names and around.names.type(path) == "people") or around.is_person(name)
