"""Statements that introduce someone by how they relate to another, as "Oona's cousin Ilse lives in Bonn" does."""

import re

from msgspec import Struct

from paramemd.extract.proper import Name, find_names
from paramemd.model import lexicon

RELATION = lexicon.any_of(lexicon.RELATIVES | lexicon.ROLES)
_TIE = (
    r"(?P<tie>(?:(?P<holder>(?:[\w.-]+ )?[\w-]+)['’]s|(?i:his|her|their|my|our)) "
    rf"(?:[\w-]+ ){{0,2}}?{RELATION}(?:-in-law)?)"
)
_BEFORE = re.compile(rf"{_TIE}(?P<joint>,|:| is| is called| named)? \(?")
_AFTER = re.compile(rf"(?P<joint>,| is|) \(?{_TIE}(?:[,)]|\.?$)")
_PREDICATE = re.compile(r"[,)]? ((?!and |but |who |from |at |in |of )[a-z].* .*)")


class Introduction(Struct, frozen=True):
    name: Name
    tie: str
    """Such as "Oona's cousin"."""
    holder: str
    """Whose relative it is. Empty where a pronoun stands for them."""
    predicate: str
    """What else is said of the person, if anything."""


def find_introduction(text: str) -> Introduction | None:
    for name in find_names(text)[:3]:
        if found := _BEFORE.fullmatch(text, 0, name.start):
            end = name.end
        elif not name.start and (found := _AFTER.match(text, name.end)):
            end = found.end()
        else:
            continue
        predicate = None if (found["joint"] or "").startswith(" is") else _PREDICATE.fullmatch(text, end)
        return Introduction(name, found["tie"], found["holder"] or "", predicate[1] if predicate else "")
    return None


def apart(text: str) -> list[str]:
    """The tie and the rest as two statements, so that a move does not retire the cousin with her old home."""
    found = find_introduction(text)
    if not (found and found.predicate):
        return [text]
    tie = found.tie if found.holder and not found.holder.startswith("The ") else found.tie[0].lower() + found.tie[1:]
    tie = re.sub(r"^User\b", "the user", tie)
    return [f"{found.name.text} is {tie}.", f"{found.name.text} {found.predicate}"]
