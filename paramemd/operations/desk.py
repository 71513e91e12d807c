"""Changing shelves: open them, edit them in memory, and write back what differs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from paramemd.errors import Problem
from paramemd.files import FileChanged
from paramemd.model.compare import Judge
from paramemd.model.fact import Fact
from paramemd.model.names import AGENT, OWNER, NameBook
from paramemd.model.reconcile import Reconciler
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Change, Shelf
from paramemd.operations import mirror
from paramemd.operations.summaries import redraw
from paramemd.operations.workspace import Workspace
from paramemd.sources.profile import read_profile

SHELVES_KEPT_OPEN = 12
FACTS_KEPT_OPEN = 4000
"""Of entities, at about 3 KB each. The entity that was used last stays open whatever its size."""
MOST_TRIES = 8

T = TypeVar("T")


@dataclass
class OpenShelf:
    shelf: Shelf
    header: tuple[object, ...]
    """As last read or written."""
    reconciler: Reconciler | None = None


def change(ws: Workspace, edit: Callable[["Desk"], T]) -> T:
    """Run an edit under the lock and write it. If someone else wrote a file meanwhile, start again."""
    with ws.locked():
        for _ in range(MOST_TRIES):
            desk = Desk(ws)
            try:
                result = edit(desk)
                desk.commit_all()
            except BaseException as error:
                ws.open_shelves.clear()
                ws.name_book = None
                if not isinstance(error, FileChanged):
                    raise
            else:
                return result
    raise Problem("Another program keeps rewriting the same file. Try again when it is done.")


def name_book(ws: Workspace) -> NameBook:
    version = ws.roster.mark("names")
    if ws.name_book is None or ws.name_book[0] != version:
        ws.name_book = version, NameBook()
        for entity in ws.roster.entities():
            ws.name_book[1].add(entity.path, entity.type, (entity.name, *entity.aliases))
    names = ws.name_book[1]
    profile = read_profile(ws.settings.workspace)
    for path, kind, given in ((OWNER, "people", (*profile.owner, "User")), (AGENT, "resources", profile.agent)):
        stored = [name for entity in ws.roster.entities(path) for name in (entity.name, *entity.aliases)]
        if given or stored:
            names.add(path, kind, (*given, *stored))
    return names


class Desk:
    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self._open: dict[str, OpenShelf] = {}
        self._names: NameBook | None = None

    @property
    def names(self) -> NameBook:
        self._names = self._names or name_book(self.ws)
        return self._names

    def shelf(self, path: str) -> Shelf:
        """An entity that does not exist yet is an empty shelf, which is written once it has a fact."""
        return self._opened(path).shelf

    def is_begun(self, path: str) -> bool:
        return path in self._open and bool(self._open[path].shelf.facts)

    def reconciler(self, path: str) -> Reconciler:
        opened = self._opened(path)
        names = self.names.names(path)
        if opened.reconciler is None or opened.reconciler.judge.names != names:
            opened.reconciler = Reconciler(opened.shelf, self.judge(names))
        return opened.reconciler

    def judge(self, names: tuple[str, ...] = ()) -> Judge:
        return Judge(names, self.ws.embedder.similarity)

    def put(self, shelf: Shelf, fact: Fact) -> Fact:
        """Put a fact whose text no reconciler has seen."""
        if reconciler := self._opened(shelf.path).reconciler:
            reconciler.note(fact)
        return shelf.put(fact)

    def rename(self, shelf: Shelf, name: str, aliases: tuple[str, ...]) -> None:
        shelf.name, shelf.aliases = name, tuple(alias for alias in dict.fromkeys(aliases) if alias != name)
        self.names.add(shelf.path, shelf.type, shelf.names)

    def commit_all(self) -> None:
        for path in list(self._open):
            self.commit(path)

    def commit(self, path: str) -> None:
        """Write one shelf. Shelves are written in the order in which they were opened."""
        ws, opened = self.ws, self._open.pop(path, None)
        if opened is None:
            return
        ws.open_shelves.pop(path, None)
        shelf = opened.shelf
        changes, renamed = shelf.changes(), _header(shelf) != opened.header
        if changes or (renamed and shelf.stamp):
            self._write(shelf, changes, renamed=renamed)
        shelf.former.clear()
        opened.header = _header(shelf)
        ws.open_shelves[path] = opened
        _close_least_used(ws.open_shelves)

    def _write(self, shelf: Shelf, changes: list[Change], *, renamed: bool) -> None:
        ws = self.ws
        indexed = ws.roster.stamp(shelf.path) == shelf.stamp and not renamed
        linked = ws.roster.linked_to(shelf.path)
        if shelf.path == MEMORIES:
            ws.memories.save(shelf, changes)
        else:
            if renamed or any(_is_news(*pair) for pair in changes):
                shelf.updated = ws.today
            ws.para.save(shelf)
            ws.on_write()
        current = ws.name_book and ws.name_book[0] == ws.roster.mark("names") and ws.name_book[1] is self._names
        mirror.index_shelf(ws, shelf, changes if indexed else None)
        if current and self._names:
            ws.name_book = ws.roster.mark("names"), self._names
        redraw(ws, shelf.path, former=[before for before, _ in changes if before])
        for target in ws.roster.undrawn({*linked} ^ {*ws.roster.linked_to(shelf.path)}):
            redraw(ws, target)

    def _opened(self, path: str) -> OpenShelf:
        if path not in self._open:
            opened = self.ws.open_shelves.get(path)
            if opened is None or not opened.shelf.stamp or opened.shelf.stamp != self.ws.state(path):
                opened = OpenShelf(shelf := self.ws.load(path), _header(shelf))
            self._open[path] = opened
        return self._open[path]


def _close_least_used(shelves: dict[str, OpenShelf]) -> None:
    """The memories stay open, since they take the longest to read again."""
    sizes = {path: len(opened.shelf.facts) for path, opened in shelves.items() if path != MEMORIES}
    for path in list(sizes)[:-1]:
        if len(sizes) > SHELVES_KEPT_OPEN or sum(sizes.values()) > FACTS_KEPT_OPEN:
            del shelves[path], sizes[path]


def _header(shelf: Shelf) -> tuple[object, ...]:
    return shelf.name, shelf.type, shelf.aliases, shelf.reason, shelf.stored


def _is_news(before: Fact | None, after: Fact | None) -> bool:
    """Being read does not update an entity."""
    return not before or not after or (before.sightings, before.active) != (after.sightings, after.active)
