"""Recording which facts and memories were read. It is what keeps a fact from going cold."""

import contextlib
from collections import defaultdict

from paramemd.model.record import MEMORIES
from paramemd.model.refs import split_ref
from paramemd.operations.desk import Desk, change
from paramemd.operations.workspace import Workspace
from paramemd.store.para import Unreadable


def record_accesses(ws: Workspace) -> None:
    reads: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    while ws.accesses:
        path, fact_id = split_ref(ws.accesses.popleft())
        reads[path][fact_id] += 1

    def touch(desk: Desk) -> None:
        shelf = desk.shelf(path)
        for fact in filter(None, map(shelf.facts.get, reads[path])):
            shelf.put(fact.accessed(ws.today) if fact.active else fact)

    for path in reads:
        with contextlib.suppress(Unreadable, PermissionError):
            if path == MEMORIES:
                ws.memories.count_reads(reads[path])
            else:
                change(ws, touch)
