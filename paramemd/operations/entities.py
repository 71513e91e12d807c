"""`entity list|show|merge|rename|archive|restore`."""

from typing import Literal

from msgspec import structs

from paramemd.errors import Problem
from paramemd.model.names import AGENT, ARCHIVES, FOLDERS, INBOX, OWNER, slug
from paramemd.operations.add import EntityType
from paramemd.operations.desk import Desk
from paramemd.operations.detail import brief
from paramemd.operations.lookup import Name, entity_name, find_entity
from paramemd.operations.methods import Request, Result
from paramemd.operations.relocate import relocate
from paramemd.operations.roster import Entity
from paramemd.operations.summaries import own_notes
from paramemd.operations.workspace import Workspace
from paramemd.sources.secrets import mask


class ListEntities(Request):
    type: Literal[EntityType, "inbox", "archives"] | None = None


class Named(Request):
    entity: Name


class Show(Named):
    history: bool = False


class Merge(Named):
    into: Name


class Rename(Named):
    name: Name
    type: EntityType | None = None


def list_entities(ws: Workspace, request: ListEntities) -> Result:
    wanted = (e for e in ws.roster.entities() if request.type in (None, e.type, e.path.partition("/")[0]))
    return {"entities": [_row(entity) for entity in wanted]}


def show(ws: Workspace, request: Show) -> Result:
    path, desk = find_entity(ws, request.entity), Desk(ws)
    shelf = desk.shelf(path)
    desk.commit_all()
    facts = sorted(shelf.facts.values() if request.history else shelf.active(), key=lambda fact: fact.source.order)
    return {
        **_row(ws.roster.entities(path)[0]),
        "created": shelf.created,
        "reason": mask(shelf.reason),
        "links": sorted({*ws.roster.linked_to(path), *ws.roster.linked_from(path)}),
        "notes": own_notes(ws, shelf),
        "facts": [brief(ws, shelf, fact) for fact in reversed(facts)],
    }


def merge(ws: Workspace, request: Merge) -> Result:
    old, new = _movable(ws, request.entity), find_entity(ws, request.into)
    if old == new:
        raise Problem(f"Both names mean {old}. Give two different entities.")
    return _move(ws, old, new)


def rename(ws: Workspace, request: Rename) -> Result:
    """The old name stays as an alias, so later notes that use it follow."""
    old, name = find_entity(ws, request.entity), entity_name(request.name)
    folder = FOLDERS[request.type] if request.type else old.rpartition("/")[0]
    new = old if old in (OWNER, AGENT) else f"{folder}/{slug(name)}".lstrip("/")
    return _move(ws, old, _vacant(ws, old, new), name)


def archive(ws: Workspace, request: Named) -> Result:
    old = _movable(ws, request.entity)
    if old.startswith(f"{ARCHIVES}/"):
        raise Problem(f"{old} is archived already. `paramemd entity restore` brings it back.")
    return _move(ws, old, _vacant(ws, old, f"{ARCHIVES}/{old.rpartition('/')[2]}"))


def restore(ws: Workspace, request: Named) -> Result:
    """It also takes an entity out of the inbox."""
    old = find_entity(ws, request.entity)
    if not old.startswith((f"{ARCHIVES}/", f"{INBOX}/")):
        raise Problem(f"{old} is not archived. `paramemd entity list --type archives` shows what is.")
    return _move(ws, old, _vacant(ws, old, f"{FOLDERS[ws.load(old).type]}/{old.rpartition('/')[2]}"))


def _move(ws: Workspace, old: str, new: str, name: str = "") -> Result:
    relocate(ws, old, new, name)
    return {**_row(ws.roster.entities(new)[0]), "from": old}


def _movable(ws: Workspace, typed: str) -> str:
    if (path := find_entity(ws, typed)) in (OWNER, AGENT):
        raise Problem(f"{path} has a fixed place. Merge the other entity into it, or move single facts with `update`.")
    return path


def _vacant(ws: Workspace, old: str, new: str) -> str:
    if new != old and (ws.state(new) or new in (OWNER, AGENT)):
        raise Problem(f"{new} exists. Choose another name, or join the two with `paramemd entity merge {old} {new}`.")
    return new


def _row(entity: Entity) -> Result:
    row = structs.asdict(entity) | {"active": entity.hot + entity.warm + entity.cold}
    del row["broken_chains"]
    return row
