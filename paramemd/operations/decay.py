"""`decay`: move facts between the tiers of their summaries. It opens no shelf for that."""

from paramemd.operations import mirror, placing
from paramemd.operations.desk import Desk, change
from paramemd.operations.methods import Request, Result
from paramemd.operations.roster import tier_counts
from paramemd.operations.runs import record_run
from paramemd.operations.summaries import redraw_due
from paramemd.operations.workspace import Workspace


class Decay(Request):
    quick: bool = False


def decay(ws: Workspace, request: Decay) -> Result:
    """The full cycle also checks links and chains, and names projects gone cold. Nothing is ever deleted."""
    with ws.locked():
        mirror.sync_shelves(ws)
        findings = {} if request.quick else _inspect(ws)
        rewritten = redraw_due(ws)
        entities = ws.roster.entities()
        record_run(ws, "quick_decay")
        if not request.quick:
            record_run(ws, "full_decay")
            cold = (entity for entity in entities if entity.cold and not (entity.hot or entity.warm))
            findings["cold_projects"] = [entity.path for entity in cold if entity.path.startswith("projects/")]
            findings["broken_chains"] = [entity.path for entity in entities if entity.broken_chains]
    errors = list(ws.roster.errors().values())
    counts = {"entities": len(entities), **tier_counts(entities), "summaries_rewritten": rewritten}
    return {**counts, **findings, "problems": errors}


def _inspect(ws: Workspace) -> dict[str, list[str]]:
    promoted = placing.promote(ws, filter(placing.is_waiting, ws.roster.stamps()))
    known = ws.roster.stamps()
    dangling = [(source, target) for source, target in ws.roster.links() if target not in known]
    broken = change(ws, lambda desk: [f"{link[0]} -> {link[1]}" for link in dangling if not _mend(desk, *link)])
    return {"promoted": promoted, "broken_links": broken}


def _mend(desk: Desk, source: str, target: str) -> bool:
    """Point a link such as `people/Ann Lee` at the one entity that it can mean."""
    found = desk.names.find(target.rstrip("/").rpartition("/")[2])
    if found is None or found not in desk.ws.roster or source in desk.ws.roster.errors():
        return False
    shelf = desk.shelf(source)
    for fact in shelf.facts.values():
        shelf.put(fact.relinked(target, found))
    return True
