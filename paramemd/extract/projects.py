"""Which project a passage is about, though it often does not say."""

import re

from msgspec.structs import replace

from paramemd.extract.cues import cues
from paramemd.extract.features import below_title
from paramemd.extract.project_names import COUNTS, called, slugs, squashed, undertaking
from paramemd.extract.proper import ACTS, find_names, is_ordinary, is_well_known
from paramemd.extract.surroundings import Surroundings, remembered, short
from paramemd.model.claim import Subject
from paramemd.model.names import title
from paramemd.model.passage import Passage
from paramemd.model.text import CJK

SIGNIFICANT = "Significant project"

_OTHER_SCRIPT = re.compile(f"[а-я{CJK}]")
_ASIDE = re.compile(r"\([^()]*\)")
_PARTS = re.compile(r"\s[-–—|/]\s|[:：(),—–]")


def find_project(passage: Passage, around: Surroundings) -> Subject | None:
    """The nearest evidence decides. Where it points to two projects, there is no answer."""
    if stated := _stated(around, passage.text):
        return stated[0]
    if above := project_above(passage, around) or _undertaking(passage, around):
        return above
    found = _inferred(around, around.block_of(passage), _section(passage))
    return replace(found[0], named=False) if len(found) == 1 else None


def project_above(passage: Passage, around: Surroundings) -> Subject | None:
    """A project that is known to be one comes before a word that merely looks like a name."""
    context = [text for text in passage.context if len(text) < 80]
    certain = (found for text in context for found in _stated(around, text) or _marked(around, text))
    likely = (found for text in context[::-1] for found in _coined(around, text, around.is_english(passage)))
    return next(certain, None) or next(likely, None)


@remembered
def is_project(around: Surroundings, name: str) -> bool:
    """Whether some line calls it a project, or gives it a folder or a repository."""
    texts = {passage.text for spelling in {name, squashed(name)} for passage in around.mentions(spelling)}
    return any(squashed(found) == squashed(name) for text in texts for found in (*called(text), *slugs(text)))


@remembered
def _inferred(around: Surroundings, block: Passage, section: tuple[str, ...]) -> list[Subject]:
    own = [other for other in around.nearby(block) if _section(other) == section]
    if found := _evident(around, own):
        return found
    # A section that is headed by some other name is not about the project next door.
    names = (name.text for heading in section for name in find_names(heading) if not name.opens)
    foreign = around.is_english(block) and any(
        not (is_ordinary(name) or is_well_known(name) or around.entity(name)) for name in names
    )
    return [] if foreign else _evident_widely(around, block)


@remembered
def _evident_widely(around: Surroundings, block: Passage) -> list[Subject]:
    return _evident(around, around.nearby(block)) or _evident(around, around.recent(block))


def _section(passage: Passage) -> tuple[str, ...]:
    """Its outermost heading, if it has or is one."""
    return below_title(passage)[-1:] or (passage.text,) * (passage.form == "heading")


def _evident(around: Surroundings, passages: list[Passage]) -> list[Subject]:
    passages = short(passages)
    found = [subject for passage in passages for subject in _stated(around, passage.text)]
    found += [subject for one in passages if one.form == "heading" for subject in _marked(around, one.text)]
    distinct: dict[str, Subject] = {}
    for subject in sorted(found, key=lambda subject: len(subject.name)):
        # "kilnbook-api" is a part of Kilnbook.
        if not squashed(subject.name).startswith(tuple(distinct)):
            distinct[squashed(subject.name)] = subject
    return list(distinct.values())


@remembered
def _stated(around: Surroundings, text: str) -> list[Subject]:
    names = around.names
    known = [names.name(path) for path in names.named_in(text) if names.type(path) == "projects"]
    addressed = [_as_written(around, slug) for slug in slugs(text)]
    return _projects([*called(text), *known, *addressed], around, SIGNIFICANT)


@remembered
def _marked(around: Surroundings, heading: str) -> list[Subject]:
    """The words of a heading that other lines show to be a project's name."""
    for name in find_names(heading):
        words = name.text.split()[:4]
        for start in (" ".join(words[:length]) for length in range(len(words), 0, -1)):
            if not (is_well_known(start) or cues(start.split()[-1])) and is_project(around, start):
                return _projects([start], around, SIGNIFICANT)
    return []


@remembered
def _coined(around: Surroundings, heading: str, english: bool) -> list[Subject]:
    """A heading's name. Most capitalised headings name only a feature, a tool or a kind of line."""
    for name in find_names(_ASIDE.sub("", heading)):
        words = [word for word in name.text.split() if not (cues(word) or word.lower() in COUNTS)]
        rare = " ".join(word for word in words if not is_ordinary(word))
        found = rare or " ".join(words)
        if not (found and found.isascii() and found in name.text) or is_well_known(name.text) or found.isupper():
            continue
        alone = found == _PARTS.split(heading)[0].strip() and not around.is_common(found)
        if rare:
            legible = english or _OTHER_SCRIPT.search(heading)
            stands_out = re.search("[a-z][A-Z]", rare) or (legible and (alone or around.is_proper(rare)))
        else:
            stands_out = english and name.opens and (around.is_proper(found) or (alone and _acts(found, around)))
        if stands_out and not (around.is_software(found) or around.is_person(found)):
            return _projects([found], around)
    return []


def _acts(name: str, around: Surroundings) -> bool:
    """Whether a sentence has it for a subject, with no article."""
    texts = (passage.text for passage in around.mentions(name) if passage.text.endswith("."))
    return any(text.startswith(name) and ACTS.match(text, len(name)) for text in texts)


def _undertaking(passage: Passage, around: Surroundings) -> Subject | None:
    found = [undertaking(_PARTS.split(heading)[0].strip(), whole=True) for heading in below_title(passage)]
    names = [name for name in (*found, undertaking(passage.text, whole=False)) if name]
    return next(iter(_projects(names, around)), None)


def _projects(names: list[str], around: Surroundings, reason: str = "") -> list[Subject]:
    """Less the names that are known to be something else."""
    paths = {name: around.entity(name) for name in names}
    return [
        Subject(name, "projects", path or "", reason)
        for name, path in paths.items()
        if not path or (path in around.names and around.names.type(path) == "projects")
    ]


@remembered
def _as_written(around: Surroundings, slug: str) -> str:
    """A folder's name as running text spells it."""
    spelling = re.compile(re.sub("[-_]", "[-_ ]", slug), re.IGNORECASE)
    written = (found[0] for passage in around.mentions(slug) for found in spelling.finditer(passage.text))
    return min((name for name in written if not name.islower()), default=title(slug.replace("_", "-")))
