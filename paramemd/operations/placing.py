"""Which shelf a claim goes to, and when a subject has earned its way out of the inbox."""

import re
from collections.abc import Iterable
from functools import partial

from paramemd.model.claim import Subject
from paramemd.model.names import AGENT, FOLDERS, INBOX, OWNER, slug, title, type_of
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Shelf
from paramemd.operations.desk import Desk, change
from paramemd.operations.relocate import relocate
from paramemd.operations.workspace import Workspace
from paramemd.store.para import Unreadable

MOST_MENTIONS = 60
_STANDING = {OWNER: "The owner of this memory", AGENT: "The agent's own setup"}


def place(desk: Desk, subject: Subject | None) -> str:
    """The path of a subject's shelf, which is begun if there is none."""
    if subject is None:
        return MEMORIES
    names = desk.names
    candidates = (
        {subject.path} if subject.path in names or subject.path in _STANDING else names.candidates(subject.name)
    )
    if len(candidates) > 1:
        return MEMORIES
    path = candidates.pop() if candidates else None
    if path is None and subject.type == "people" and (path := names.known_by_first_name(subject.name)):
        desk.rename(desk.shelf(path), subject.name, desk.shelf(path).aliases)
    path = path or _new_path(desk.ws, subject)
    shelf = desk.shelf(path)
    if not (shelf.stamp or shelf.created):
        begin(desk, shelf, subject)
    elif is_waiting(path):
        shelf.reason = shelf.reason or subject.reason
    if aliases := [alias for alias in subject.aliases if not names.candidates(alias)]:
        desk.rename(shelf, shelf.name, (*shelf.aliases, *aliases))
    return path


def _new_path(ws: Workspace, subject: Subject) -> str:
    """A folder that a person made, with only a summary in it, is an entity already."""
    made = (path for folder in FOLDERS.values() if (ws.para.root / (path := f"{folder}/{slug(subject.name)}")).is_dir())
    return next(made, f"{FOLDERS[subject.type] if subject.reason else INBOX}/{slug(subject.name)}")


def begin(desk: Desk, shelf: Shelf, subject: Subject) -> None:
    shelf.created, shelf.reason = desk.ws.today, _STANDING.get(shelf.path, subject.reason)
    shelf.last_number = max(shelf.last_number, desk.ws.tombstones.last_number(shelf.slug))
    if shelf.path in _STANDING:
        shelf.name = desk.names.name(OWNER) if shelf.path == OWNER else title(shelf.slug)
    else:
        shelf.type = type_of(shelf.path) or subject.type
        desk.rename(shelf, subject.name, ())


def is_waiting(path: str) -> bool:
    return path.startswith(f"{INBOX}/")


def promote(ws: Workspace, paths: Iterable[str]) -> list[str]:
    """Move each entity to the folder that it has earned, and return the new paths."""
    moved = []
    for path in sorted(paths):
        try:
            target = change(ws, partial(_earned, path))
            if target != path:
                relocate(ws, path, target)
                moved.append(target)
        except Unreadable:
            continue
    return moved


def _earned(path: str, desk: Desk) -> str:
    shelf = desk.shelf(path)
    if not shelf.stamp or shelf.path in _STANDING:
        return shelf.path
    folder = shelf.path.rpartition("/")[0]
    threshold = desk.ws.settings.mention_threshold
    if is_waiting(shelf.path):
        if not shelf.reason and _mentions(desk, shelf) >= threshold:
            shelf.reason = f"Mentioned {threshold} or more times"
        folder = FOLDERS[shelf.type] if shelf.reason else INBOX
    # "priya" becomes "priya-raman" once the full name is known, unless a person or another tool made the folder.
    outgrown = shelf.type == "people" and slug(shelf.name).startswith(f"{shelf.slug}-")
    ours = outgrown and not any(fact.own_words for fact in shelf.facts.values())
    return f"{folder}/{slug(shelf.name) if ours else shelf.slug}"


def _mentions(desk: Desk, shelf: Shelf) -> int:
    """One fact said three times in a note is one mention. So are lines that differ only in their numbers."""
    stated = {(sighting.path, sighting.hash): fact.id for fact in shelf.facts.values() for sighting in fact.sightings}
    mentions: set[object] = {(path, fact_id) for (path, _), fact_id in stated.items()}
    short = [name.split()[0] for name in shelf.names if " " in name and desk.names.find(name.split()[0]) == shelf.path]
    for name in (*shelf.names, *short):
        for passage in desk.ws.index.mentions(name, MOST_MENTIONS):
            if (passage.path, passage.hash) not in stated and shelf.path in desk.names.named_in(passage.text):
                mentions.add(re.sub(r"\d+", "", passage.text))
    return len(mentions)
