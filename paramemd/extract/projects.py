"""Which project a passage is about, though it often does not say."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from paramemd.extract.cues import cues
from paramemd.extract.proper import find_names, is_ordinary, is_well_known
from paramemd.extract.surroundings import Surroundings
from paramemd.model import lexicon
from paramemd.model.claim import Subject
from paramemd.model.names import name_key, title
from paramemd.model.passage import Passage

_PROPER = r"[^\Wa-z\d_][\w'-]*(?<!'s)(?: [^\Wa-z\d_][\w-]*){0,2}"
_SLUG = r"[A-Za-z][\w-]{2,40}"
_PROJECT = r"(?i:project|projekt|proyecto|projeto|projet|progetto|проект)"
_CALLED = [
    re.compile(pattern)
    for pattern in (
        rf"\b{_PROJECT}(?: name)?(?::| is called| called| named|,)? [\"“«]?({_PROPER})",
        rf"\b({_PROPER})[ -](?:project|Projekt|MVP)\b|([A-Z][\w-]+) ?(?:项目|プロジェクト|프로젝트)",
        rf"\b(?:app|game|product|site|tool|book|podcast|newsletter)(?: is| will be)? "
        rf"(?:called|named|codenamed) [\"“]?({_PROPER})",
    )
]
_ADDRESSED = re.compile(
    rf"(?:[~/]|\b)(?:code|projects?|repos?|dev|work|www|Projects|Developer)/({_SLUG})(?![\w-]|\.\w)"
    rf"|\b(?:github|gitlab)\.com[/:][\w-]+/({_SLUG})|\.github\.io/({_SLUG})"
    rf"|\b({_SLUG})\.(?:vercel\.app|netlify\.app|pages\.dev|fly\.dev|web\.app|onrender\.com|herokuapp\.com)"
)
_UNDERTAKINGS = lexicon.words("""
    project renovation remodel extension conversion rebuild restoration redesign trip holiday vacation wedding move
    relocation thesis dissertation novel book podcast newsletter campaign fundraiser festival conference course garden
    allotment app website shop migration
""")
_UNDERTAKING = re.compile(
    rf"(?:(?i:the|our|her|his|their) |^)((?:[^\W\d]+ ){{0,2}}?(?i:{'|'.join(sorted(_UNDERTAKINGS))}))\b"
)
_PARTS = re.compile(r"\s[-–—|/]\s|[:：(),—–]")


def find_project(passage: Passage, around: Surroundings) -> Subject | None:
    """The nearest evidence decides. Where it points to two projects, there is no answer."""
    if named := _named(passage.text, around) or _addressed([passage.text], around):
        return named[0]
    if above := project_above(passage, around):
        return above
    if undertaking := _undertaking(passage, around):
        return undertaking
    nearby = around.nearby(passage)
    section = [other for other in nearby if other.headings[:2] == passage.headings[:2]]
    found = _evident(section, around) or _evident(nearby, around) or _evident(around.recent(passage), around)
    return replace(found[0], named=False) if len(found) == 1 else None


def project_above(passage: Passage, around: Surroundings) -> Subject | None:
    for text in passage.context:
        if found := _named(text, around) or (_titled(text, around) if len(text) < 80 else []):
            return found[0]
    return None


def is_project(name: str, around: Surroundings) -> bool:
    """Whether some line calls it a project, or gives it a folder or a repository."""
    texts = [passage.text for passage in around.mentions(name)]
    marked = [found for text in texts for found in (*_called(text), *_slugs(text))]
    return name_key(name) in map(name_key, marked)


def _evident(passages: list[Passage], around: Surroundings) -> list[Subject]:
    texts = [passage.text for passage in passages]
    found = [subject for text in texts for subject in _named(text, around)] + _addressed(texts, around)
    found += [
        subject
        for passage in passages
        if passage.form == "heading"
        for subject in _titled(passage.text, around, strict=True)
    ]
    return list({subject.path or "".join(name_key(subject.name)): subject for subject in reversed(found)}.values())


def _named(text: str, around: Surroundings) -> list[Subject]:
    names = around.names
    known = [names.name(path) for path in names.named_in(text) if names.type(path) == "projects"]
    return _projects([*_called(text), *known], around, "Significant project")


def _addressed(texts: Iterable[str], around: Surroundings) -> list[Subject]:
    return _projects(
        [_as_written(slug, around) for text in texts for slug in _slugs(text)], around, "Significant project"
    )


def _titled(heading: str, around: Surroundings, *, strict: bool = False) -> list[Subject]:
    """The project that a heading names. Most capitalised headings name only a feature, a tool or a kind of line."""
    for name in find_names(heading):
        words = name.text.split()
        for length in range(len(words), 0, -1):
            start = " ".join(words[:length])
            if not (is_well_known(start) or cues(words[length - 1])) and is_project(start, around):
                return _projects([start], around, "Significant project")
        rare = " ".join(word for word in words if not is_ordinary(word) and not cues(word))
        if rare and rare in name.text and not is_well_known(name.text) and not around.is_software(rare):
            coined = re.search("[a-z][A-Z]", rare) or (rare.isascii() and around.is_proper(rare))
            alone = not strict and rare.isascii() and rare == _PARTS.split(heading)[0].strip()
            if coined or alone:
                return _projects([rare], around)
    return []


def _undertaking(passage: Passage, around: Surroundings) -> Subject | None:
    """A project that goes by everyday words, such as "the kitchen renovation"."""
    headings = [_PARTS.split(heading)[0].strip() for heading in passage.context]
    for text in (*headings, passage.text):
        if found := _UNDERTAKING.search(text):
            words = found[1].lower().removesuffix(" project").split()
            whole_heading = text in headings and found.end() == len(text)
            if (whole_heading or len(words) > 1) and not cues(" ".join(words[:-1])) and words != ["project"]:
                plain = not {*words} & (lexicon.FUNCTION_WORDS | lexicon.VERBS) and not words[0].endswith("ed")
                if plain and (projects := _projects([" ".join(words).capitalize()], around)):
                    return projects[0]
    return None


def _projects(names: list[str], around: Surroundings, reason: str = "") -> list[Subject]:
    """Less the names that are known to be something else."""
    paths = {name: around.entity(name) for name in names}
    return [
        Subject(name, "projects", path or "", reason)
        for name, path in paths.items()
        if not path or (path in around.names and around.names.type(path) == "projects")
    ]


@lru_cache(maxsize=1024)
def _called(text: str) -> tuple[str, ...]:
    names = []
    for found in (found for pattern in _CALLED for found in pattern.finditer(text)):
        words = found[found.lastindex or 1].split()
        # "Project Status" and "New project" name nothing.
        kept = [word for word in words if not (cues(word) or word.lower() in _NO_NAMES or word.endswith("ed"))]
        if kept and (name := " ".join(kept)) in found[0] and not is_well_known(name):
            names.append(name)
    return tuple(names)


_NO_NAMES = (
    lexicon.FUNCTION_WORDS
    | lexicon.ROLES
    | lexicon.VERBS
    | lexicon.words("""
    new old side big small first second third current active another other one personal management board folder id
    neues nuevo novo nouveau новый timeline kickoff ref
""")
)


def _slugs(text: str) -> list[str]:
    found = (match[match.lastindex or 1] for match in _ADDRESSED.finditer(text)) if "/" in text or "." in text else ()
    return [slug for slug in found if not is_well_known(slug) and not cues(slug.replace("-", "x").replace("_", "x"))]


def _as_written(slug: str, around: Surroundings) -> str:
    """A folder's name as running text spells it."""
    spelling = re.compile(re.sub("[-_]", "[-_ ]", slug), re.IGNORECASE)
    written = (found[0] for passage in around.mentions(slug) for found in spelling.finditer(passage.text))
    return min((name for name in written if not name.islower()), default=title(slug.replace("_", "-")))
