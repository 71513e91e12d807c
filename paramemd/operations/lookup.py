"""From what a user typed to the entity or the fact that it means."""

from difflib import get_close_matches
from typing import Annotated

from msgspec import Meta

from paramemd.errors import Problem
from paramemd.model.fact import Fact
from paramemd.model.names import OWNER, NameBook, slug
from paramemd.model.record import MEMORIES
from paramemd.model.refs import split_ref
from paramemd.model.shelf import Shelf
from paramemd.operations.desk import Desk
from paramemd.operations.workspace import Workspace
from paramemd.sources.profile import read_profile
from paramemd.sources.secrets import mask

MAX_TEXT_CHARACTERS = 20_000

Name = Annotated[str, Meta(max_length=1000)]
Text = Annotated[str, Meta(max_length=MAX_TEXT_CHARACTERS)]
Importance = Annotated[float, Meta(ge=0, le=1)]


class UnknownEntity(Problem):
    def __init__(self, typed: str, like: list[str]) -> None:
        advice = f"Did you mean {' or '.join(like)}?" if like else "See `paramemd entity list`."
        super().__init__(f"No entity is called {typed!r}. {advice}")
        self.like = like


def find_entity(ws: Workspace, typed: str) -> str:
    """By its path, folder, name or alias."""
    path = typed.strip().strip("/").removeprefix("para/")
    if path != MEMORIES and path in ws.roster:
        return path
    name = path.rpartition("/")[2]
    found = ws.roster.in_folders_named(slug(name)) or _known_as(ws, name)
    if len(found) > 1:
        raise Problem(f"{typed!r} can mean {' or '.join(sorted(found)[:5])}. Give the path.")
    if found:
        return found.pop()
    raise UnknownEntity(typed, _spelt_like(ws, name))


def _known_as(ws: Workspace, name: str) -> set[str]:
    # A book of its own, since the workspace's belongs to the thread that writes.
    names = NameBook()
    for entity in ws.roster.entities():
        given = ("me", *read_profile(ws.settings.workspace).owner) if entity.path == OWNER else ()
        names.add(entity.path, entity.type, (entity.name, *entity.aliases, *given))
    return names.candidates(name)


def _spelt_like(ws: Workspace, name: str) -> list[str]:
    folders = {path: path.rpartition("/")[2] for path in sorted(ws.roster.stamps()) if path != MEMORIES}
    spellings = {part: path for path, folder in folders.items() for part in (folder.partition("-")[0], folder)}
    return list(dict.fromkeys(spellings[part] for part in get_close_matches(slug(name), spellings, n=3, cutoff=0.7)))


def find_fact(desk: Desk, ref: str | int) -> tuple[Shelf, Fact]:
    """A ref still works after its entity has left the inbox or been renamed."""
    path, fact_id = split_ref(str(ref))
    shelf = desk.shelf(path if path == MEMORIES else find_entity(desk.ws, path))
    # A merge gives new ids, so there the old ref would name another fact.
    folder = slug(path.rpartition("/")[2])
    moved = folder in shelf.stored.get("mergedFrom", ()) and path not in (shelf.path, shelf.slug)
    if fact_id not in shelf.facts or moved:
        raise Problem(f"There is no fact or memory {str(ref)!r}. `paramemd search` and `paramemd list` show refs.")
    return shelf, shelf.facts[fact_id]


def statement(text: str) -> str:
    """What a user gives to be stored, made safe to store."""
    if not text.strip():
        raise Problem("The text is empty. Give what should be remembered.")
    return mask(text.encode(errors="replace").decode().replace("\0", " ").strip())


def entity_name(typed: str) -> str:
    if not any(character.isalnum() for character in typed):
        raise Problem("The name has no letters or digits. Give another.")
    return " ".join(statement(typed).split())


def category_for(given: str, allowed: tuple[str, ...]) -> str:
    if given.lower() not in allowed:
        raise Problem(f"{given!r} is no category here. Use one of: {', '.join(allowed)}.")
    return given.lower()
