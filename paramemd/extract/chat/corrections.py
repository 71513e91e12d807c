"""Knowing when the user puts something right, and what is true then."""

import re

from paramemd.extract.chat.clauses import spelled_out
from paramemd.extract.chat.references import as_the_user
from paramemd.extract.proper import find_names
from paramemd.model import lexicon
from paramemd.model.terms import terms

_OBJECTION = lexicon.pattern(
    r"""(?:(?:(?P<firm>(?:(?:quick|small)\s)?correction|(?:that|this)\sis\s(?:wrong|incorrect|outdated|out\sof\sdate|not\s(?:right|true|correct))
            |wrong(?=[,.!:])|not\squite|you\s(?:got|have)\s(?:\w+\s){1,3}wrong|you\sare\s(?:wrong|mistaken)|I\smeant|I\smisspoke
            |falsch|das\sstimmt\snicht|c'est\sfaux)
        |(?:no+|nope|nah)(?=[,.!:]|\s(?:I|my|we|our|it|its|the|that|wait|no|s?he)\b|\s[-–—])|actually|wait(?=,)|sorry|oops
        |(?:nein|non|não|nee|нет)(?=,))\b[\s,.:;!—–-]*(?:wait\b[\s,]*)?|(?P<unspaced>不对|错了|不是)[，,])+"""
)
_INSTEAD_OF = re.compile(
    r"(?:,| [-–—]| and|(?<=\d)) \(?(?:not|nicht|pas) (?:(?:in|on|at|an?|the|my) )?(?P<old>[^,;()]{1,40}?)[.)]*$"
)
_NOT_BUT = re.compile(
    r"(?P<start>.+ (?:is|are|am))(?: not|n't) (?P<old>[^,;]{1,40})"
    r"(?:,? but|[,;] (?:it|s?he|they|I) (?:is|are|am)) (?P<new>.+?)\.?"
)
_BARE_VALUE = re.compile(
    r"(?:(?:it|that) is (?:actually |now )?|its )?(?:(?:in|on|at) )?(?P<value>[^\s,]+(?: [^\s,]+)??)(?: now)?\.?", re.I
)
_NAME_OR_NUMBER = re.compile(r"[^\Wa-z][\w:.-]*(?: [^\Wa-z]\w*){0,2}")
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


def objection(text: str) -> tuple[str, str]:
    """The words of protest that open a sentence, and the rest of it."""
    found = _OBJECTION.match(text)
    return (found[0], text[found.end() :]) if found else ("", text)


def corrects(statement: str, protest: str, reply: list[str]) -> bool:
    """A mere "no" or "actually" corrects only if the assistant had just said something on the same matter."""
    if _INSTEAD_OF.search(statement):
        return True
    if not (found := _OBJECTION.match(protest)):
        return False
    claimed = [
        sentence for sentence in reply if not re.match(r"(?:Do|Are|Is|Would|Shall|Should|Wh\w+|How)\b", sentence)
    ]
    return bool(found["firm"] or found["unspaced"] or set(terms(statement)) & set(terms(" ".join(claimed))))


def straightened(text: str) -> str:
    """ "X is not A, it is B" in the one form that the reconciler knows: "X is B, not A"."""
    found = _NOT_BUT.fullmatch(text)
    return found.expand(r"\g<start> \g<new>, not \g<old>") if found else text


def amended(text: str, reply: list[str]) -> str | None:
    """For "it's 5433, not 5432": the assistant's sentence with the new value. None unless just one place fits."""
    instead = _INSTEAD_OF.search(text)
    bare = _BARE_VALUE.fullmatch(text[: instead.start()] if instead else text)
    if not bare:
        return None
    new = bare["value"].rstrip(".")
    places = [
        (sentence, old)
        for sentence in reply
        if not sentence.endswith("?") and not re.search(r"\b(?:I|me|my)\b", sentence)
        for old in _values(sentence, new, instead["old"] if instead else None)
    ]
    if len(places) != 1:
        return None
    ((sentence, old),) = places
    return f"{as_the_user(spelled_out(sentence.replace(old, new).rstrip('.!')))}, not {old}"


def contrasted(statement: str, protest: str, reply: list[str]) -> str:
    """ "No, my dog is called Rex" after "Your dog is called Max" ends in ", not Max"."""
    if _INSTEAD_OF.search(statement) or not re.search(r"(?i)\bno|wrong|correct", protest):
        return statement
    new = statement.rstrip(".").split()
    for sentence in reply:
        old = as_the_user(spelled_out(sentence)).rstrip(".!").split()
        shared = next(
            (at for at, (one, other) in enumerate(zip(new, old, strict=False)) if one.lower() != other.lower()), 0
        )
        values = [" ".join(words[shared:]) for words in (new, old)]
        if terms(" ".join(new[:shared])) and all(map(_NAME_OR_NUMBER.fullmatch, values)):
            return f"{' '.join(new)}, not {values[1]}"
    return statement


def _values(sentence: str, new: str, old: str | None) -> list[str]:
    """Those of a sentence that the new one could stand in for."""
    if old:
        return re.findall(rf"(?<!\w){re.escape(old)}(?!\w)", sentence, re.IGNORECASE)
    if _NUMBER.fullmatch(new):
        return _NUMBER.findall(sentence)
    return [name.text for name in find_names(sentence) if name.start] if new.istitle() else []
