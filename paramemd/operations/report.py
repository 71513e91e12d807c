"""`report`: all that is known, in the compact form that the page is drawn from. It is not an access."""

import datetime

from msgspec import Struct

from paramemd.model.fact import Fact
from paramemd.model.names import group_of
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Shelf
from paramemd.operations.methods import Request, Result
from paramemd.operations.mirror import masked_record
from paramemd.operations.summaries import own_notes
from paramemd.operations.workspace import Workspace
from paramemd.sources.profile import read_profile
from paramemd.sources.secrets import mask
from paramemd.store.para import Unreadable


class ShownFact(Struct, omit_defaults=True):
    ref: str
    text: str
    category: str
    date: datetime.date
    tier: str | None = None
    """Only an active fact has one."""
    until: datetime.date | None = None
    successor: str | None = None
    path: str | None = None
    line: int | None = None
    wording: str = ""
    """Its source line, if that differs from its text."""
    repeats: int = 0
    pinned: bool = False
    provisional: bool = False


class ShownEntity(Struct):
    path: str
    name: str
    group: str
    """Its type, or `inbox` or `archives`."""
    aliases: list[str]
    notes: str
    facts: list[ShownFact]


def report(ws: Workspace, request: Request) -> Result:
    shelves, problems = {}, []
    for path in (*sorted(ws.para.states()), MEMORIES):
        try:
            shelves[path] = ws.load(path)
        except Unreadable as error:
            problems.append(str(error))
    memories = shelves.pop(MEMORIES, Shelf(MEMORIES))
    pairs = {(path, link) for path, shelf in shelves.items() for fact in shelf.active() for link in fact.links}
    return {
        "today": ws.today,
        "agent": next(map(mask, read_profile(ws.settings.workspace).agent), None),
        "tiers": ws.tiers,
        "entities": [_entity(ws, shelf) for shelf in shelves.values()],
        "links": sorted({(min(pair), max(pair)) for pair in pairs if pair[1] in shelves and pair[0] != pair[1]}),
        "memories": _facts(ws, memories),
        "problems": problems,
    }


def _entity(ws: Workspace, shelf: Shelf) -> ShownEntity:
    name, aliases, group = mask(shelf.name), [*map(mask, shelf.aliases)], group_of(shelf.path, shelf.type)
    return ShownEntity(shelf.path, name, group, aliases, own_notes(ws, shelf), _facts(ws, shelf))


def _facts(ws: Workspace, shelf: Shelf) -> list[ShownFact]:
    """Latest first."""
    latest_first = sorted(shelf.facts.values(), key=lambda fact: fact.source.order, reverse=True)
    return [_fact(ws, shelf, fact) for fact in latest_first]


def _fact(ws: Workspace, shelf: Shelf, fact: Fact) -> ShownFact:
    record = masked_record(shelf, fact)
    return ShownFact(
        *(record.ref, record.text, record.category, record.date),
        tier=ws.tiers.of(fact, ws.today) if fact.active and record.entity else None,
        until=record.until,
        successor=record.successor,
        path=record.path,
        line=record.line,
        wording="" if fact.source.wording == record.text else mask(fact.source.wording),
        repeats=len(fact.sightings) - 1,
        pinned=fact.pinned,
        provisional=fact.provisional,
    )
