"""The way from notes to facts: scan, extract, embed, and ask the model. The daemon and `checkpoint` both run it.

All writing happens in one thread, in short steps, so that a new line or a user's command never waits long.
"""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse
from typing import Concatenate, ParamSpec, TypeVar

import structlog

from paramemd.errors import Problem
from paramemd.extract.verdict import Verdict
from paramemd.operations import filing, intake, mirror, rounds, summaries
from paramemd.operations.consulting import Consulting
from paramemd.operations.relocate import finish_relocation
from paramemd.operations.workspace import Workspace
from paramemd.sources.openclaw.conversations import Conversations
from paramemd.sources.reading import Reading
from paramemd.store.ledger import Job, State

EMBEDDED_AT_ONCE = 32
SHELVES_AT_ONCE = 20

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()


class Pipeline:
    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.paused = False
        self.conversations = Conversations(ws.settings)
        self.consulting = Consulting(self)
        self.unscanned = 0
        self.knows_shelves = False
        """Until it does, a known entity would be taken for a new one."""
        self.done: Counter[str] = Counter()
        self.on_unclear: Callable[[], object] = lambda: None
        """Called when there may be new work for the model."""
        self._writer = ThreadPoolExecutor(1, "writer")
        self._working = asyncio.Lock()
        self._listening = asyncio.Lock()
        self.right_of_way = asyncio.Lock()
        """While it is held, the backlog starts no step. Otherwise each step of a scan would wait for one."""

    async def write(self, work: Callable[Concatenate[Workspace, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        step = partial(self.ws.attempt, work, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._writer, step)

    async def scan(self, live: Iterable[str] = ()) -> None:
        """Catch up with every file. One that has not changed is not opened, unless it is `live`: just written."""
        with self._counting(1):
            await self.write(intake.refill_ledger)
            await self.sync_shelves()
            await self.write(finish_relocation)
            await self.take_notes(list(live), live=True)
            await self.take_notes(await self.write(intake.changed_notes))
            await self.take_conversations()

    async def sync_shelves(self, paths: Iterable[str] | None = None) -> None:
        stale = await self.write(mirror.stale_shelves, paths)
        for part in rounds.in_parts(stale, SHELVES_AT_ONCE):
            await self.write(mirror.sync_shelves, part)
        self.knows_shelves |= paths is None
        if stale or paths is None:
            await self.write(_unblock)
            await self.write(summaries.redraw_due)

    async def take_notes(self, paths: list[str], *, live: bool = False) -> None:
        with self._counting(len(paths)) as tick:
            for path in paths:
                await self._take_note(path, live)
                tick()

    async def take_conversations(self) -> None:
        async with self._listening:
            readings = self.conversations.read(lambda path: self.ws.index.stamp(path), self.ws.memories.compressed_at)
            while await self.write(_take_next, readings):
                self.done["conversations"] += 1

    async def work(self) -> None:
        """Do all that needs no language model."""
        async with self._working:
            while await self._extract() or await self._step(_embed_some):
                pass

    async def settle(self, state: State, *, guess: bool) -> bool:
        """Put the next round of lines in a state through the built-in extractor. False if there were none."""
        batches = await self.write(rounds.next_round, state)
        history = len(batches) > 1
        held: list[Verdict] = []
        for jobs in batches:
            verdicts = await self._judge(jobs)
            held += filter(rounds.can_wait, verdicts)
            await self._file(list(filterfalse(rounds.can_wait, verdicts)), guess)
            if history and not await self._make_way(state, guess):
                break
        for part in rounds.by_subject(held):
            await self._file(part, guess)
            if history:
                await self._make_way(state, guess)
        return bool(batches)

    def backlog(self) -> dict[str, int]:
        reviewing = self.consulting.available
        return intake.backlog(self.ws, self.unscanned, reviewing, len(self.consulting.doubts) * reviewing)

    async def close(self) -> None:
        await self.consulting.close()
        await asyncio.get_running_loop().run_in_executor(self._writer, self.ws.close)
        self._writer.shutdown(wait=False)

    @contextmanager
    def _counting(self, files: int) -> Iterator[Callable[[], None]]:
        def tick() -> None:
            nonlocal files
            files -= 1
            self.unscanned -= 1

        self.unscanned += files
        try:
            yield tick
        finally:
            self.unscanned -= files

    async def _step(self, work: Callable[Concatenate[Workspace, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self.right_of_way:
            pass
        return await self.write(work, *args, **kwargs)

    async def _extract(self) -> bool:
        if self.paused or self.ws.settings.extractor == "off":
            return False
        if not await self.write(lambda ws: ws.ledger.next_jobs("waiting", 1)):
            return False
        guess = await self.consulting.must_guess()
        await self.settle("waiting", guess=guess)
        if not guess:
            self.on_unclear()
        return True

    async def _judge(self, jobs: Sequence[Job]) -> list[Verdict]:
        passages = await self.write(filing.passages_of, jobs)
        for part in rounds.in_parts(passages, EMBEDDED_AT_ONCE) if self.ws.embedder.ready else ():
            await self._step(lambda ws, some: ws.index.vectors(some), part)
        self.done["passages"] += len(passages)
        log.info("lines judged", path=jobs[0].path, lines=len(passages))
        return await self._step(filing.judge_passages, passages)

    async def _file(self, verdicts: Sequence[Verdict], guess: bool) -> None:
        self.consulting.doubts += await self._step(filing.file_verdicts, verdicts, guess=guess)

    async def _make_way(self, state: State, guess: bool) -> bool:
        """Let lines that were just written go first. False if the round should end, for a pause."""
        jobs = await self.write(lambda ws: ws.ledger.next_jobs(state, rounds.JUDGED_AT_ONCE))
        if jobs and jobs[0].live and not self.paused:
            await self._file(await self._judge(jobs), guess)
        return not self.paused

    async def _take_note(self, path: str, live: bool) -> None:
        try:
            await self.write(intake.take_note, path, live)
        except (Problem, sqlite3.Error):
            raise
        except Exception as error:
            # One note must not stop the others, whatever is in it.
            log.exception("note failed", path=ascii(path))
            self.ws.problems[f"note {path}"] = f"{path!a} could not be read ({type(error).__name__}). Please report it."
        else:
            self.ws.problems.pop(f"note {path}", None)
            self.done["notes"] += 1


def _take_next(ws: Workspace, readings: Iterator[Reading]) -> bool:
    with ws.locked():
        if reading := next(readings, None):
            intake.take(ws, reading, live=reading.from_line > 1)
    return reading is not None


def _embed_some(ws: Workspace) -> bool:
    return ws.index.embed_some(EMBEDDED_AT_ONCE) > 0


def _unblock(ws: Workspace) -> None:
    ws.problems.pop("filing", None)
    ws.ledger.unblock()
