"""`add`: remember something by hand, as a fact about an entity or as a loose memory."""

import datetime
from typing import Literal

from paramemd.errors import Problem
from paramemd.model.claim import Claim, Subject
from paramemd.model.dates import clock
from paramemd.model.fact import FACT_CATEGORIES, MEMORY_CATEGORIES, Fact, Sighting
from paramemd.model.names import AGENT, FOLDERS, INBOX, OWNER, slug, title, type_of
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Shelf
from paramemd.operations import crossing, placing
from paramemd.operations.desk import Desk, change
from paramemd.operations.detail import describe
from paramemd.operations.lookup import (
    Importance,
    Name,
    Text,
    UnknownEntity,
    category_for,
    entity_name,
    find_entity,
    statement,
)
from paramemd.operations.methods import Request, Result
from paramemd.operations.workspace import Workspace
from paramemd.sources.secrets import mask

EntityType = Literal["people", "companies", "projects", "resources"]


class Add(Request):
    text: Text
    entity: Name | None = None
    type: EntityType | None = None
    """Of the entity, if it is new."""
    category: Name | None = None
    importance: Importance = 0.5
    source: Name = "manual"
    session_id: Name | None = None
    pin: bool = False


def add(ws: Workspace, request: Add) -> Result:
    """What is known already is not stored again, though its importance can rise."""

    def edit(desk: Desk) -> tuple[Shelf, Fact, Fact | None]:
        shelf = shelf_for(desk, request.entity, request.type) if request.entity else desk.shelf(MEMORIES)
        sighting = Sighting(ws.today, "", 0, statement(request.text), time=clock(datetime.datetime.now()))
        fact = (_add_fact if request.entity else _add_memory)(desk, shelf, sighting, request)
        fact = fact.edit(importance=max(fact.importance, request.importance), pinned=fact.pinned or request.pin)
        return shelf, shelf.put(fact.edit(provisional=False)), shelf.former[fact.id]

    with ws.locked():
        shelf, fact, before = change(ws, edit)
        if request.entity and len(shelf.facts) == 1:
            change(ws, lambda desk: crossing.link_back(desk, shelf.path))
    raised = before is not None and fact.importance > before.importance
    return describe(ws, shelf, fact) | {"added": before is None, "updated": raised}


def shelf_for(desk: Desk, typed: str, kind: str | None) -> Shelf:
    """An entity's shelf, begun if it is new. A name close to a known one is taken for a slip, unless it has a type."""
    folder, _, name = mask(typed).strip().strip("/").rpartition("/")
    kind = kind or type_of(f"{folder}/x") or (folder if folder in FOLDERS else None)
    if folder and not kind:
        name = f"{folder}/{name}"
    standing = {"user": OWNER, "me": OWNER, "agent-setup": AGENT}.get(slug(name)) or desk.names.find(name)
    try:
        path = find_entity(desk.ws, typed)
        if not kind or desk.names.type(path) == kind or placing.is_waiting(path):
            return desk.shelf(path)
    except UnknownEntity as unknown:
        if unknown.like and not kind and standing not in (OWNER, AGENT):
            raise Problem(f"{unknown} To make a new entity, give its type.") from unknown
    name = entity_name(name)
    name = title(name) if folder and name == slug(name) else name
    place = f"{FOLDERS[kind] if kind else INBOX}/{slug(name)}"
    shelf = desk.shelf(standing if standing in (OWNER, AGENT) else place)
    if not shelf.stamp:
        placing.begin(desk, shelf, Subject(name, kind or "resources", reason="Added by hand" if kind else ""))
    return shelf


def _add_fact(desk: Desk, shelf: Shelf, sighting: Sighting, request: Add) -> Fact:
    category = category_for(request.category or "context", FACT_CATEGORIES)
    links = crossing.links_of(desk, shelf.path, Claim(sighting, category))
    claim = Claim(sighting, category, importance=request.importance, links=links)
    same = (fact for fact in shelf.active() if fact.text == sighting.text)
    return next(same, None) or desk.reconciler(shelf.path).add(claim, desk.ws.today, own_words=True)


def _add_memory(desk: Desk, shelf: Shelf, sighting: Sighting, request: Add) -> Fact:
    """As in OpenMem, only the very same text is a duplicate, and no other memory is touched."""
    category = category_for(request.category or "general", MEMORY_CATEGORIES)
    if same := next((fact for fact in shelf.active() if fact.text == sighting.text), None):
        return same
    memory = Fact(
        id=shelf.new_id(),
        text=sighting.text,
        category=category,
        sightings=(sighting,),
        importance=1.0 if request.pin else request.importance,
        access_count=0,
        own_words=True,
        stored={"row": {"source": mask(request.source), "session_id": request.session_id and mask(request.session_id)}},
    )
    return desk.put(shelf, memory)
