"""Acting on verdicts: each claim to its shelf, and each passage's fate to the ledger."""

from collections.abc import Sequence

from paramemd.extract.builtin import appraise
from paramemd.extract.verdict import Verdict
from paramemd.model.passage import LAST_LINE, Passage
from paramemd.model.record import MEMORIES
from paramemd.operations import crossing, placing
from paramemd.operations.clerk import Clerk
from paramemd.operations.crossing import Doubt
from paramemd.operations.desk import change, name_book
from paramemd.operations.relocate import finish_relocation
from paramemd.operations.workspace import Workspace
from paramemd.sources.profile import read_profile
from paramemd.store.ledger import Job
from paramemd.store.para import Unreadable


def passages_of(ws: Workspace, jobs: Sequence[Job]) -> list[Passage]:
    """The jobs' text, which only the index has. A job whose line is no longer there is closed."""
    found: dict[str, Passage] = {}
    wanted = {job.hash for job in jobs}
    lines = sorted({job.line for job in jobs})
    spans = [(lines[0], lines[-1])] if lines[-1] - lines[0] < 4 * len(lines) else [(line, line) for line in lines]
    for first, last in spans:
        for passage in ws.index.passages(jobs[0].path, first, last):
            if passage.hash in wanted:
                found.setdefault(passage.hash, passage)
    if missing := [job for job in jobs if job.hash not in found]:
        with ws.locked():
            ws.ledger.drop(job for job in ws.ledger.jobs(jobs[0].path, wanted - found.keys()) if job in missing)
            # If the note has the line after all, reading the whole of it again brings the job back.
            if ws.index.stamp(jobs[0].path):
                ws.index.put_passages(jobs[0].path, "", [], LAST_LINE)
    return list(found.values())


def judge_passages(ws: Workspace, passages: Sequence[Passage]) -> list[Verdict]:
    return appraise(passages, ws.index, name_book(ws), read_profile(ws.settings.workspace)) if passages else []


def file_verdicts(ws: Workspace, verdicts: Sequence[Verdict], *, guess: bool) -> list[Doubt]:
    """With `guess`, unsure ones are acted on and do not wait for a model.

    The ledger is written last, and every step before it can be repeated.
    """
    if not verdicts:
        return []
    with ws.locked():
        finish_relocation(ws)
        # The line may have changed while a model was being asked, or another process may have filed it.
        work = [(job, v) for v in verdicts for job in ws.ledger.jobs(v.passage.path, [v.passage.hash]) if job.is_open]
        clerk = change(ws, lambda desk: Clerk(desk, guess).file(work))
        if clerk.filed:
            change(ws, lambda desk: crossing.follow_up(desk, clerk.filed, clerk.begun))
        names = name_book(ws)
        mentioned = {named for _, verdict in work for named in names.named_in(verdict.passage.text)}
        placing.promote(ws, {*filter(placing.is_waiting, mentioned), *clerk.shelves.keys() - {MEMORIES}})
        _record_sessions(ws, work, clerk)
        ws.ledger.set_states(clerk.states)
    return clerk.doubts


def _record_sessions(ws: Workspace, work: Sequence[tuple[Job, Verdict]], clerk: Clerk) -> None:
    """A conversation's verdicts come by themselves."""
    if work and (session := work[0][1].passage.session):
        try:
            ws.memories.record_session(session, work[0][0].path, sum(map(len, clerk.shelves.values())))
        except Unreadable as error:
            ws.problems["filing"] = str(error)
