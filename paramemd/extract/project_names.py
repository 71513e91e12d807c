"""The ways in which a text gives a project's name."""

import re
from functools import lru_cache

from paramemd.extract.cues import cues
from paramemd.extract.proper import is_well_known
from paramemd.model import lexicon
from paramemd.model.dates import WEEKDAYS
from paramemd.model.names import name_key

_PROPER = r"[A-ZÀ-ÞА-Я][\w'-]*(?<!'s)(?: [A-ZÀ-ÞА-Я][\w-]*){0,2}"
_SLUG = r"[A-Za-z][\w-]{2,40}"
_MAY_CALL = re.compile(r"pro[jyg]e|проект|MVP|项目|プロジェクト|프로젝트|called|named", re.IGNORECASE)
_CALLED = [
    re.compile(pattern)
    for pattern in (
        r"\b(?i:project|projekt|proyecto|projeto|projet|progetto|проект|项目名称)"
        rf"(?: name)?(?::| is called| called| named|,|：)? ?[\"“«]?\b({_PROPER})",
        rf"\b({_PROPER})[ -](?:project|Project|Projekt|MVP)\b|([A-Z][\w-]+) ?(?:项目|プロジェクト|프로젝트)",
        r"\b(?:app|game|product|site|tool|book|podcast|newsletter)(?: is| will be)? (?:called|named|codenamed) "
        rf"[\"“]?({_PROPER})",
    )
]
COUNTS = lexicon.COUNTS.keys() - {"one"} | {"several", "many"}
_NO_NAMES = (
    COUNTS
    | lexicon.FUNCTION_WORDS
    | lexicon.ROLES
    | lexicon.VERBS
    | {*WEEKDAYS}
    | lexicon.words("""
        new old side big small first second third current active another other one personal management board folder id
        neues nuevo novo nouveau новый timeline kickoff ref tracking overview
    """)
)
_ADDRESSED = re.compile(
    rf"(?:[~/]|\b)(?:code|projects?|repos?|dev|work|www|Projects|Developer)/({_SLUG})(?![\w-]|\.\w| [A-Z]\w*/)"
    rf"|\b(?:github|gitlab)\.com[/:][\w-]+/({_SLUG})|\.github\.io/({_SLUG})"
    rf"|\b({_SLUG})\.(?:vercel\.app|netlify\.app|pages\.dev|fly\.dev|web\.app|onrender\.com|herokuapp\.com)"
)
_UNDERTAKINGS = lexicon.words("""
    project renovation remodel extension conversion rebuild restoration redesign trip holiday vacation wedding move
    relocation thesis dissertation novel book podcast newsletter campaign fundraiser festival conference course garden
    allotment app website shop migration
""")
_UNDERTAKING = re.compile(
    rf"(?:(?i:the|our|her|his|their) |^)((?:[^\W\d]+ ){{0,2}}?(?i:{lexicon.any_of(_UNDERTAKINGS)}))\b"
)
_JOURNEY = re.compile(rf"(?:Trip|Holiday|Vacation) (?:to|in) {_PROPER}")


@lru_cache(maxsize=1024)
def called(text: str) -> tuple[str, ...]:
    """The names that it calls projects."""
    names = []
    for found in (found for pattern in _CALLED if _MAY_CALL.search(text) for found in pattern.finditer(text)):
        words = found[found.lastindex or 1].split()
        # "Project Status" and "New project" name nothing.
        kept = [word for word in words if not (cues(word) or word.lower() in _NO_NAMES or _is_participle(word))]
        if kept and (name := " ".join(kept)) in found[0] and not is_well_known(name):
            names.append(name)
    return tuple(names)


@lru_cache(maxsize=1024)
def slugs(text: str) -> tuple[str, ...]:
    """The names of the code folders, repositories and hosted sites in it."""
    if not re.search(r"/|\.(?:app|dev|com)", text):
        return ()
    found = (match[match.lastindex or 1] for match in _ADDRESSED.finditer(text))
    return tuple(slug for slug in found if not (is_well_known(slug) or cues(squashed(slug)) or "workspace" in slug))


def undertaking(text: str, *, whole: bool) -> str | None:
    """A project that goes by everyday words, such as "the kitchen renovation". One word will do if it is all."""
    if whole and _JOURNEY.fullmatch(text):
        return text
    found = _UNDERTAKING.search(text)
    if not found:
        return None
    words = found[1].lower().removesuffix(" project").split()
    enough = len(words) > 1 or (whole and found.end() == len(text))
    plain = not ({*words} & _NO_NAMES or _is_participle(words[0]) or cues(" ".join(words[:-1])))
    name = " ".join(words).capitalize()
    return name if enough and plain and words != ["project"] and not is_well_known(name) else None


def _is_participle(word: str) -> bool:
    return word.endswith("ed") and lexicon.stem(word.lower()) != word.lower()


def squashed(name: str) -> str:
    """The same for `Kiln Book`, `KilnBook` and `kiln-book`."""
    return "".join(name_key(name))
