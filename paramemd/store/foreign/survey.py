"""Finding all that can be imported from a folder or a file. Nothing there is changed."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from paramemd.files import file_state
from paramemd.model.dates import loose_date
from paramemd.store.foreign import documents, memories
from paramemd.store.foreign.exports import read_export, records_in
from paramemd.store.foreign.fact_files import new_entity, read_entity
from paramemd.store.foreign.haul import Haul
from paramemd.store.foreign.places import UNTYPED, group_of
from paramemd.store.para import SUMMARY
from paramemd.store.tombstones import Tombstones

MAX_DEPTH = 6
MAX_PAGE_BYTES = 4_000_000
SET_ASIDE = "facts.original.json"
"""Where a facts.json of another shape is kept, once one in the spec's shape has taken its name."""

_ROOTS = ("para", "life", "knowledge")
_FACT_FILES = ("facts", "items", Path(SET_ASIDE).stem)
_NO_ENTITIES = ("readme", "index", "template", "_template", "_index")
_EXPORT = re.compile(rb'\W*(?:kind|records|id)"')


def survey(source: Path) -> Haul:
    haul = Haul()
    if not source.is_dir():
        _read_file(haul, source, source.parent.parts[-3:])
        return haul
    files, folders = _listing(haul, source)
    roots = [folder for folder in folders if folder.name.lower() in _ROOTS]
    haul.note_folders = [folder for folder in folders if folder.name.lower() == "memory"]
    for folder in haul.note_folders:
        inner_files, inner_folders = _listing(haul, folder)
        files += [file for file in inner_files if file.stem.lower() == "openmem"]
        roots += [inner for inner in inner_folders if group_of(inner.name) == UNTYPED]
    for file in files:
        if _is_store(file):
            _read_file(haul, file, source.parts[-2:])
    # Beside a root or notes lies the rest of a workspace, where a folder of projects is more likely to hold code.
    in_workspace = bool(roots or haul.note_folders)
    for root in roots:
        _walk(haul, root, [root.name], pages=True)
    if in_workspace:
        for folder in folders:
            if group_of(folder.name):
                _walk(haul, folder, [folder.name], pages=False)
    else:
        _walk(haul, source, source.parts[-2:] if any(map(is_fact_file, files)) else [source.name], pages=True)
    return haul


def _walk(haul: Haul, folder: Path, names: Sequence[str], *, pages: bool) -> None:
    """`names` are those of the folder and of the ones above it. `pages` lets Markdown alone make an entity."""
    files, folders = _listing(haul, folder)
    own = list(filter(is_fact_file, files))
    for file in own:
        _read_file(haul, file, names)
    with _reading(haul, folder):
        haul.deleted |= Tombstones(folder).marks()
    if pages and not own:
        _read_pages(haul, files, names)
    for inner in folders:
        # A link is followed only near the top, where it cannot loop.
        if len(names) < (3 if inner.is_symlink() else MAX_DEPTH):
            _walk(haul, inner, [*names, inner.name], pages=pages and (not own or bool(group_of(folder.name))))


def _read_pages(haul: Haul, files: list[Path], names: Sequence[str]) -> None:
    """In a folder that groups entities each file is one. In a folder just below, all the files are."""
    grouping = bool(group_of(names[-1]))
    for file in files:
        # An archive can hold daily notes as well as entities.
        if grouping and (file.stem.lower() in _NO_ENTITIES or loose_date(file.stem)):
            continue
        if grouping and file.suffix.lower() in documents.SUFFIXES:
            _read_file(haul, file, names)
        elif file.suffix.lower() == ".md" and any(map(group_of, names[-2:])):
            *above, name = [*names, file.stem] if grouping else names
            haul.entities.append(entity := new_entity(file, above, name, {}))
            haul.pages[file] = entity.path


def _read_file(haul: Haul, file: Path, names: Sequence[str]) -> None:
    with _reading(haul, file):
        if not file_state(file):
            raise ValueError("it is not a regular file")
        if file.suffix.lower() in memories.SUFFIXES:
            memories.read_database(haul, file)
            return
        values = documents.read_values(file, lambda line: haul.refuse(f"Line {line} of {file}", "it is not valid JSON"))
        if (records := records_in(values)) is not None:
            read_export(haul, file, records)
            return
        if not values and not (is_fact_file(file) and file.suffix.lower() in documents.LINES):
            raise ValueError("it is empty")
        *above, name = names if is_fact_file(file) else [*names, file.stem]
        read_entity(haul, file, values, above, name)
        if is_fact_file(file) and haul.entities and haul.entities[-1].file == file:
            haul.entities[-1].summary = _summary(haul, file.parent)


def _summary(haul: Haul, folder: Path) -> str:
    for file in _listing(haul, folder)[0]:
        if file.name.lower() == SUMMARY:
            with _reading(haul, file):
                return documents.read_text(file, MAX_PAGE_BYTES)
    return ""


def is_fact_file(file: Path) -> bool:
    return file.stem.lower() in _FACT_FILES and file.suffix.lower() in documents.SUFFIXES


def _is_store(file: Path) -> bool:
    """Whether a file at the top of the folder is an OpenMem database or an export."""
    if file.suffix.lower() in memories.SUFFIXES:
        return file.stem.lower() == "openmem"
    if is_fact_file(file) or file.suffix.lower() not in (".json", *documents.LINES) or not os.access(file, os.R_OK):
        return False
    with file.open("rb") as stream:
        start = stream.read(100_000)
    return bool(_EXPORT.match(start) and re.search(rb'"(?:header|updated_at|last_memory_id)"', start))


def _listing(haul: Haul, folder: Path) -> tuple[list[Path], list[Path]]:
    """Its regular files and its folders, without hidden ones."""
    with _reading(haul, folder):
        shown = sorted(path for path in folder.iterdir() if path.name[0] != "." and path.name != "node_modules")
        return [path for path in shown if file_state(path)], [path for path in shown if path.is_dir()]
    return [], []


@contextmanager
def _reading(haul: Haul, path: Path) -> Iterator[None]:
    try:
        # A name that is not text could be neither stored nor shown.
        str(path).encode()
        yield
    except UnicodeError:
        haul.refuse(str(path).encode(errors="replace").decode(), "it is not UTF-8")
    except (OSError, ValueError) as error:
        haul.refuse(path, error)
