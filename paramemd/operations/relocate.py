"""Moving an entity, or merging it into another, with all that points to it.

The plan is written down first and every step can be repeated, so a move that is cut short is finished later.
"""

import contextlib
from pathlib import Path

import msgspec

from paramemd.files import file_state, make_folder, sync_folder, write_file
from paramemd.model.fact import Fact
from paramemd.model.names import type_of
from paramemd.model.shelf import Shelf
from paramemd.model.summary import hand_written
from paramemd.operations import mirror
from paramemd.operations.desk import Desk, change
from paramemd.operations.summaries import draw_summary, redraw
from paramemd.operations.workspace import Workspace
from paramemd.store.para import FACTS, SUMMARY, Unreadable


class _Plan(msgspec.Struct):
    old: str
    new: str
    name: str
    former_names: tuple[str, ...]


def relocate(ws: Workspace, old: str, new: str, name: str = "") -> None:
    """If `new` exists it absorbs `old`. A `name` replaces the entity's, which stays as an alias."""
    with ws.locked():
        finish_relocation(ws)
        mirror.sync_shelves(ws, {old, new})
        source, target = ws.load(old), ws.load(new)
        plan = _Plan(old, new, name or (target if target.stamp else source).name, source.names)
        write_file(_plan_file(ws), msgspec.json.encode(plan))
        finish_relocation(ws)


def finish_relocation(ws: Workspace) -> None:
    file = _plan_file(ws)
    if not file_state(file):
        return
    with ws.locked():
        with contextlib.suppress(FileNotFoundError, msgspec.DecodeError):
            _carry_out(ws, msgspec.json.decode(file.read_bytes(), type=_Plan))
        file.unlink(missing_ok=True)


def _plan_file(ws: Workspace) -> Path:
    return ws.settings.state_dir / "move.json"


def _carry_out(ws: Workspace, plan: _Plan) -> None:
    old, new = ws.para.root / plan.old, ws.para.root / plan.new
    if old != new and old.is_dir():
        if new.exists():
            _merge(ws, plan)
            _move_the_rest(old, new)
        else:
            make_folder(new.parent)
            old.rename(new)
            sync_folder(new.parent)
        sync_folder(old.parent)
    change(ws, lambda desk: _adopt(desk, plan))
    neighbours = ws.roster.linked_to(plan.old)
    for path in (plan.new, plan.old):
        mirror.sync_shelves(ws, [path])
    _repoint(ws, plan, {})
    for path in ws.roster.undrawn([plan.new, *neighbours]):
        redraw(ws, path)


def _adopt(desk: Desk, plan: _Plan) -> None:
    shelf = desk.shelf(plan.new)
    shelf.type = type_of(plan.new) or shelf.type
    shelf.stored = {**shelf.stored, "entity": shelf.slug, "entity_type": shelf.type}
    desk.rename(shelf, plan.name, (*shelf.aliases, *plan.former_names))
    # The old path is still in the book.
    desk.ws.name_book = None


def _merge(ws: Workspace, plan: _Plan) -> None:
    source = ws.load(plan.old)
    ids = change(ws, lambda desk: _absorb(desk, source, plan))
    _repoint(ws, plan, ids)
    if ws.state(plan.new):
        draw_summary(ws, plan.new, addition=hand_written(ws.para.read_summary(plan.old), source))


def _absorb(desk: Desk, source: Shelf, plan: _Plan) -> dict[str, str]:
    """Copy the facts that are not there yet, and return the id that each now has."""
    target = desk.shelf(plan.new)
    desk.rename(target, plan.name, (*target.aliases, *plan.former_names))
    merged = sorted({source.slug, *source.stored.get("mergedFrom", ()), *target.stored.get("mergedFrom", ())})
    target.stored = source.stored | target.stored | {"facts": _strays(source, target), "mergedFrom": merged}
    target.created, target.reason = target.created or source.created, target.reason or source.reason
    desk.reconciler(plan.new).absorb([fact for fact in source.facts.values() if not target.holding(fact.source)])
    return {fact.id: holder.id for fact in source.facts.values() if (holder := target.holding(fact.source))}


def _strays(source: Shelf, target: Shelf) -> list[object]:
    """Entries that are not facts."""
    return [
        *target.stored["facts"],
        *(entry for entry in source.stored["facts"] if entry not in target.stored["facts"]),
    ]


def _move_the_rest(old: Path, new: Path) -> None:
    for name in (FACTS, SUMMARY):
        (old / name).unlink(missing_ok=True)
    for file in list(old.iterdir()):
        place = new / file.name
        while place.exists():
            place = place.with_name(f"{old.name}-{place.name}")
        file.rename(place)
    old.unlink() if old.is_symlink() else old.rmdir()


def _repoint(ws: Workspace, plan: _Plan, ids: dict[str, str]) -> None:
    def repointed(fact: Fact, path: str) -> Fact:
        fact = fact.relinked(plan.old, plan.new).relinked(path, None)
        shelf, _, fact_id = (fact.superseded_by or "").rpartition("#")
        return fact.edit(superseded_by=f"{plan.new}#{ids.get(fact_id, fact_id)}") if shelf == plan.old else fact

    def edit(desk: Desk) -> None:
        for path in {plan.new, *ws.roster.linked_from(plan.old, dormant=True)} - {plan.old}:
            with contextlib.suppress(Unreadable):
                shelf = desk.shelf(path)
                for fact in shelf.facts.values():
                    shelf.put(repointed(fact, path))

    change(ws, edit)
