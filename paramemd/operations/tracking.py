"""Keeping facts pointed at their lines as those move within a note, or move with it."""

import contextlib
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from paramemd.files import file_state
from paramemd.model.fact import Sighting
from paramemd.model.passage import LAST_LINE, Passage
from paramemd.model.record import MEMORIES
from paramemd.model.refs import split_ref
from paramemd.operations.workspace import Workspace
from paramemd.store.para import Unreadable


def follow_lines(ws: Workspace, before: Sequence[Passage], passages: Sequence[Passage]) -> None:
    """`before` is the same stretch of the note as it was last read."""
    lines = {passage.hash: passage.line for passage in reversed(before)}
    first = {passage.hash: passage for passage in reversed(passages)}
    moved = {key: passage for key, passage in first.items() if not passage.speaker and lines.get(key) != passage.line}
    if not (refs := [split_ref(record.ref) for record in ws.index.records_from(moved)]):
        return
    # Importing the desk is slow, and a search that only catches up on notes seldom needs it.
    from paramemd.operations.desk import Desk, change

    def edit(path: str, desk: Desk) -> None:
        shelf = desk.shelf(path)
        for fact in filter(None, (shelf.facts.get(fact_id) for place, fact_id in refs if place == path)):
            shelf.put(fact.edit(sightings=tuple(_followed(ws, seen, moved.get(seen.hash)) for seen in fact.sightings)))

    for path in dict(refs):
        with contextlib.suppress(Unreadable, PermissionError):
            change(ws, partial(edit, path))


def last_read(ws: Workspace, passages: Sequence[Passage]) -> list[Passage]:
    """What the ledger and the facts know of a note that the index has lost, so that an edit of it is still seen."""
    by_hash, by_line = {p.hash: p for p in passages}, {p.line: p for p in reversed(passages)}
    jobs = ws.ledger.present(passages[0].path, 1, LAST_LINE) if passages else []
    wordings: dict[str, str] = {}
    records = ws.index.records_from(job.hash for job in jobs if job.hash not in by_hash)
    for path in {record.entity or MEMORIES for record in records}:
        with contextlib.suppress(Unreadable):
            for fact in ws.load(path).facts.values():
                wordings |= {seen.hash: seen.wording for seen in fact.sightings}
    return [
        replace(by_hash[job.hash], line=job.line)
        if job.hash in by_hash
        else replace(by_line.get(job.line, passages[0]), hash=job.hash, line=job.line, text=wordings.get(job.hash, ""))
        for job in jobs
    ]


def _followed(ws: Workspace, seen: Sighting, passage: Passage | None) -> Sighting:
    """Its place in time stays as it was."""
    if passage is None or (seen.path, seen.line) == (passage.path, passage.line):
        return seen
    same_day = seen.date == passage.date or not (seen.dated or passage.dated)
    if seen.path != passage.path and (not same_day or file_state(ws.settings.workspace / seen.path)):
        return seen
    return replace(seen, path=passage.path, line=passage.line, rank=seen.rank or seen.line)
