"""`update`: put a fact or a memory right. What the user has touched is never reworded or withdrawn."""

from msgspec.structs import replace

from paramemd.errors import Problem
from paramemd.model.claim import Claim
from paramemd.model.fact import FACT_CATEGORIES, MEMORY_CATEGORIES, Fact
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Shelf
from paramemd.operations import crossing
from paramemd.operations.add import EntityType, shelf_for
from paramemd.operations.desk import Desk, change
from paramemd.operations.detail import describe
from paramemd.operations.import_facts import marked
from paramemd.operations.lookup import Importance, Name, Text, category_for, find_fact, statement
from paramemd.operations.methods import Request, Result
from paramemd.operations.workspace import Workspace


class Update(Request):
    ref: Name | int
    text: Text | None = None
    category: Name | None = None
    importance: Importance | None = None
    pin: bool | None = None
    revive: bool = False
    entity: Name | None = None
    """Move it there."""
    type: EntityType | None = None


def update(ws: Workspace, request: Update) -> Result:
    if request == Update(request.ref):
        raise Problem("Nothing to change. Give new text, a category, an importance, a pin or an entity.")

    def edit(desk: Desk) -> tuple[Shelf, Fact]:
        # The new place is opened first and so written first: a crash between the two leaves a copy, not a gap.
        target = shelf_for(desk, request.entity, request.type) if request.entity else None
        shelf, fact = find_fact(desk, request.ref)
        if target and target is not shelf:
            shelf, fact = target, _move(desk, shelf, fact, target)
        return shelf, desk.put(shelf, _edited(desk, shelf, fact, request))

    return describe(ws, *change(ws, edit))


def _edited(desk: Desk, shelf: Shelf, fact: Fact, request: Update) -> Fact:
    loose = shelf.path == MEMORIES
    fact = fact.edit(provisional=False, own_words=fact.own_words or bool(request.text or request.entity))
    if request.revive:
        fact = fact.edit(active=True, superseded_by=None, superseded_on=None, corrected=False)
    if request.text is not None:
        text = statement(request.text)
        if loose and (
            twin := next((other for other in shelf.active() if other.text == text and other.id != fact.id), None)
        ):
            raise Problem(f"Memory {twin.id} already says that. Delete one of the two.")
        fact = marked(fact).edit(text=text, sightings=tuple(replace(seen, text=text) for seen in fact.sightings))
        fact = (
            fact if loose else fact.edit(links=crossing.links_of(desk, shelf.path, Claim(fact.source, fact.category)))
        )
    if request.category is not None:
        fact = fact.edit(category=category_for(request.category, MEMORY_CATEGORIES if loose else FACT_CATEGORIES))
    if request.pin is not None:
        # Memories have no tiers. Importance is what keeps one in view.
        fact = fact.edit(pinned=request.pin, importance=1.0 if loose and request.pin else fact.importance)
    return fact if request.importance is None else fact.edit(importance=request.importance)


def _move(desk: Desk, shelf: Shelf, fact: Fact, target: Shelf) -> Fact:
    """Whatever it had wrongly retired in its old place comes back."""
    links = crossing.links_of(desk, target.path, Claim(fact.source, fact.category))
    category = fact.category if fact.category in FACT_CATEGORIES or shelf.path != MEMORIES else "context"
    stored = {} if shelf.path == MEMORIES else fact.stored
    moved = fact.edit(
        links=links, category=category, stored=stored, active=True, superseded_by=None, superseded_on=None
    )
    if target.holding(fact.source) is None:
        desk.reconciler(target.path).absorb([moved.edit(corrected=False)])
    desk.reconciler(shelf.path).withdraw(shelf.put(fact.edit(own_words=False, corrected=False)), lambda sighting: True)
    arrived = target.holding(fact.source)
    assert arrived
    return arrived
