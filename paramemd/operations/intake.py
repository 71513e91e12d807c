"""Taking in what is new in notes and conversations: into the ledger, then into the index. No model is involved."""

import contextlib
import datetime
from collections.abc import Iterable
from pathlib import Path

from paramemd.files import file_state
from paramemd.model.dates import clock
from paramemd.model.edits import find_edits
from paramemd.model.passage import CONVERSATIONS, LAST_LINE, Passage
from paramemd.operations import tracking
from paramemd.operations.workspace import Workspace
from paramemd.sources import notes
from paramemd.sources.reading import Reading


def note_path(ws: Workspace, file: Path) -> str:
    """A note's name in refs and sources: relative to the workspace, if it is inside."""
    return str(file.relative_to(ws.settings.workspace) if file.is_relative_to(ws.settings.workspace) else file)


def is_note(ws: Workspace, file: Path) -> bool:
    """para/ can lie inside the notes folder, as when that is a whole vault."""
    memory_dir, para_dir = ws.settings.memory_dir, ws.settings.para_dir
    return notes.is_note(memory_dir, file) and (
        not file.is_relative_to(para_dir) or memory_dir.is_relative_to(para_dir)
    )


def changed_notes(ws: Workspace) -> list[str]:
    """Newest first, and those that are gone last, so that a note which only moved keeps its embeddings."""
    prefix = f"{note_path(ws, ws.settings.memory_dir)}/".removeprefix("./")
    states = {prefix + path: state for path, state in notes.find_notes(ws.settings.memory_dir)}
    stamps = ws.index.stamps()
    changed = [path for path, state in states.items() if not notes.is_current(stamps.get(path), state)]
    changed = [path for path in changed if path in stamps or is_note(ws, ws.settings.workspace / path)]
    gone = [path for path in stamps if path not in states and not path.startswith(CONVERSATIONS)]
    return sorted(changed, key=lambda path: path.rpartition("/")[2], reverse=True) + gone


def take_note(ws: Workspace, path: str, live: bool = False) -> None:
    file = ws.settings.workspace / path
    with ws.locked():
        stamp = ws.index.stamp(path)
        if file_state(file) and is_note(ws, file):
            with contextlib.suppress(FileNotFoundError):
                saved = datetime.datetime.fromtimestamp(file.stat().st_mtime)
                first_seen = ws.ledger.first_seen(path) or ws.today
                reading = notes.read_note(ws.settings.memory_dir, file, path, stamp, first_seen)
                take(ws, reading, live=live or stamp is not None, saved=saved)
        elif stamp is not None:
            take(ws, Reading(path, "", []), live=False)
            ws.index.remove_source(path)
    ws.on_write()


def take(ws: Workspace, reading: Reading, *, live: bool, saved: datetime.datetime | None = None) -> None:
    path = reading.path
    with ws.locked():
        passages = ws.tombstones.without(reading.passages)
        indexed = ws.index.stamp(path) is not None
        before = ws.index.passages(path, reading.from_line, LAST_LINE) if indexed else tracking.last_read(ws, passages)
        edits = find_edits(before, passages)
        accounted_for = {*(passage.hash for passage in passages), *(edit.old for edit in edits.values())}
        _rescue(ws, [passage for passage in before if indexed and passage.hash not in accounted_for])
        tracking.follow_lines(ws, before, passages)
        recent = bool(passages) and passages[0].dated and passages[0].date >= ws.today
        # When an older note was last saved says little of when each of its lines was written.
        time = clock(saved) if saved and recent and saved.date() == passages[0].date else ""
        ws.ledger.see(path, passages, reading.from_line, edits, live=live or recent, time=time)
        ws.ledger.warn(path, reading.warning)
        with ws.index.db.transaction():
            ws.index.put_passages(path, reading.stamp, passages, reading.from_line)
            _note_ledger(ws)


def refill_ledger(ws: Workspace) -> None:
    """If the ledger was lost, or put back to an earlier state, give it what the index has seen."""
    with ws.locked():
        identity, serial = ws.ledger.version()
        known, _, known_serial = ws.roster.mark("ledger").partition(" ")
        if known and (known != identity or int(known_serial) > serial):
            for path in ws.index.stamps():
                ws.ledger.see(path, ws.index.passages(path, 1, LAST_LINE), 1, {}, live=False)
            _note_ledger(ws)


def _note_ledger(ws: Workspace) -> None:
    ws.roster.set_mark("ledger", " ".join(map(str, ws.ledger.version())))


def _rescue(ws: Workspace, leaving: Iterable[Passage]) -> None:
    """A line that is overwritten before its turn is judged now, while its text is still at hand."""
    by_hash = {passage.hash: passage for passage in leaving}
    if not by_hash or ws.settings.extractor == "off":
        return
    jobs = ws.ledger.jobs(next(iter(by_hash.values())).path, by_hash)
    if due := {job.hash for job in jobs if job.state in ("waiting", "blocked", "unclear")}:
        # Importing the extractor is slow, and a search that only catches up on notes seldom needs it.
        from paramemd.operations.filing import file_verdicts, judge_passages

        file_verdicts(ws, judge_passages(ws, [by_hash[key] for key in by_hash if key in due]), guess=True)


def backlog(ws: Workspace, unscanned: int, reviewing: bool = False, doubts: int = 0) -> dict[str, int]:
    """Earlier guesses count only while there is a model to review them."""
    lines = ws.ledger.count("waiting", "blocked", "unclear") + (ws.ledger.count("guessed") if reviewing else 0)
    lines = 0 if ws.settings.extractor == "off" else lines + doubts
    return {"extract": unscanned + lines, "index": unscanned + ws.index.unembedded()}
