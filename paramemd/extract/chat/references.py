"""Filling in what a message leaves to the conversation: who "she" is, what "yes" agrees to, a name's capital."""

import re

from paramemd.extract.chat.clauses import spelled_out, without_chatter
from paramemd.extract.proper import find_names, is_ordinary, is_well_known
from paramemd.extract.subjects import person_in
from paramemd.extract.surroundings import Surroundings
from paramemd.model import lexicon
from paramemd.model.names import OWNER

_RELATIVE = lexicon.any_of(lexicon.RELATIVES)
_KIN = re.compile(rf"\b(?i:my|our) (?:[\w-]+ )?{_RELATIVE}\b(?![ -]in[ -]law)(?P<name> [A-Z]\w+(?: [A-Z]\w+)?)?")
_PRONOUN = re.compile(r"(?:(?P<person>s?he|(?P<persons>his|her))|it|(?P<things>its|their)|they)\b(?= )", re.IGNORECASE)
_THING = re.compile(r"(?i:my|our|the) (?:[\w-]+ ){1,3}?(?=(?:is|are|has|[a-z]+s)\b)")
_NAMING = re.compile(
    rf"""(?:\b(?:(?:lives?|living|based|born|grew\ up)\ in|moved\ (?:back\ )?to|works?\ (?:at|for)|started\ at
        |joined|am\ from|called|named|name\ is|(?:my|our)\ {_RELATIVE}(?=\ \w+\ (?:is|has|[a-z]+s)\b))|,\ not)
    \ (?P<name>[^\W\dA-Z_]+(?:\ [^\W\dA-Z_]+)?)\b(?![.@/-]\w)""",
    re.VERBOSE,
)
# A lone word here is a place, even if it is also an everyday word.
_PLACE = re.compile(
    r"\b((?:(?:lives?|based|born|grew up) in|moved (?:back )?to) )(?!(?:it|one|th\w+|town)\b)([a-z]+)"
    r"(?=[,.]|$| (?:now|last|in|with|since|and|but|so|for)\b)"
)

_YES = re.compile(r"(?:yes|yeah|yep|yup|correct|exactly|that is right|I (?:do|am))(?:,? I (?:do|am))?\W*", re.I)
_ASKS_WHETHER = re.compile(
    r"(?:So,? )?(?:Do (you .*)|Are you (.*)|Is (your \w+) (.*)|(your? .*), (?:right|correct))\?", re.I
)
_ASKS_FOR = [
    (re.compile(rf"(?:And,? |So,? )?{question}\?", re.IGNORECASE), answer)
    for question, answer in (
        (r"(?:where|(?:which|what) (?:city|town|country)) (?:do you live|are you based)(?: in)?(?: now)?", "I live in"),
        (r"(?:where|who) do you work(?: for)?(?: now)?", "I work at"),
        (r"(?:what|when|who) is your ([\w' -]{3,40})", r"my \1 is"),
        (r"(?:what|which) ([\w -]{3,30}) (?:are you in|do you use)", r"my \1 is"),
    )
]
_SWAPPED = {"you are": "I am", "you were": "I was", "your": "my", "you": "I"}


def with_capitals(text: str, around: Surroundings) -> str:
    """Names typed in lower case, where their place in the sentence shows that they are names."""

    def capitalised(found: re.Match[str]) -> str:
        words = found["name"].split()
        count = next((at for at, word in enumerate(words) if is_ordinary(word) or word.endswith("s") * at), len(words))
        count = 2 if len(words) == 2 and around.entity(found["name"]) else count or bool(around.entity(words[0]))
        return found[0].removesuffix(found["name"]) + " ".join([*map(str.title, words[:count]), *words[count:]])

    typed_with_capitals = re.search(r" (?!I\b)[A-Z]", text)
    if typed_with_capitals:
        return text
    return _NAMING.sub(capitalised, _PLACE.sub(lambda found: found[1] + found[2].title(), text))


def resolved(text: str, earlier: list[str], around: Surroundings) -> str | None:
    """With a name for the pronoun that opens it, or None if the user's last sentences give none."""
    pronoun = _PRONOUN.match(text)
    if not pronoun:
        return text
    find = _person if pronoun["person"] else _thing
    sources = (without_chatter(spelled_out(source)) for source in earlier)
    name = next((find(with_capitals(source, around), around) for source in sources if not _PRONOUN.match(source)), None)
    possessive = "'s" if pronoun["persons"] or pronoun["things"] else ""
    return name and f"{name}{possessive}{text[pronoun.end() :]}"


def answered(text: str, question: str) -> str | None:
    """The statement that a short answer makes, together with the assistant's question about the user."""
    question = spelled_out(re.sub(r"(?i)\b(what|when|who)['’]s\b", r"\1 is", question))
    if re.search(r"\b(?:I|me|want|like to|need|mean|sure|ready|ok|okay|or|it|this|that)\b", question):
        return None
    if _YES.fullmatch(text) and (asked := _ASKS_WHETHER.fullmatch(question)):
        does, is_, whose, what, said = asked.groups()
        return as_the_user(does or said or (f"you are {is_}" if is_ else f"{whose} is {what}"))
    value = re.sub(r"(?i)^(?:it is |in |at )+", "", without_chatter(text))
    words = value.lower().rstrip(".").split()
    if 0 < len(words) <= 4 and "?" not in value and not {*words} & {"i", "why", "idk", "skip", *lexicon.NEGATIONS}:
        for pattern, opening in _ASKS_FOR:
            if asked := pattern.fullmatch(question):
                return f"{asked.expand(opening)} {value}"
    return None


def as_the_user(text: str) -> str:
    """The assistant's words about the user, as the user would say them."""
    return re.sub(r"(?i)\b(?:you are|you were|your|you)\b", lambda found: _SWAPPED[found[0].lower()], text)


def _person(text: str, around: Surroundings) -> str | None:
    if kin := _KIN.search(text):
        if kin["name"] or not (name := person_in(text, around)):
            return kin[0]
    else:
        name = person_in(text[:1].upper() + text[1:], around)
    return name if name and around.entity(name) != OWNER and "user" not in name.lower() else None


def _thing(text: str, around: Surroundings) -> str | None:
    names = [name.text for name in find_names(text) if not name.doubtful and not is_well_known(name.text)]
    if names and (text.startswith(names[0]) or f"called {names[0]}" in text):
        return names[0]
    return thing[0].strip() if (thing := _THING.match(text)) else None
