"""The daemon's background work, and what wakes each part of it."""

import asyncio
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import structlog

from paramemd.daemon.changes import Changes
from paramemd.daemon.heap import give_back
from paramemd.daemon.qmd_queue import QmdQueue
from paramemd.daemon.schedule import Schedule
from paramemd.daemon.watcher import Watcher
from paramemd.daemon.worker import Worker
from paramemd.extract.ollama.client import ModelFault
from paramemd.operations.access import record_accesses
from paramemd.operations.checkpoint import fetch_embedder
from paramemd.operations.decay import Decay, decay
from paramemd.operations.pipeline import Pipeline
from paramemd.operations.recall import Search, search
from paramemd.operations.runs import Job, last_runs, record_run

ACCESS_BATCH_SECONDS = 1

log = structlog.get_logger()


class Tasks:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        ws = self._ws = pipeline.ws
        self.changes = Changes(pipeline)
        self.qmd = QmdQueue(ws.settings, ws.problems)
        self.schedule = Schedule(self._start_job)
        self.scanner = Worker("scanning", self._scan, ws.problems)
        self.extractor = Worker("extraction", self._extract, ws.problems)
        self.consultant = Worker("consulting", self._consult, ws.problems)
        self.accountant = Worker("access tracking", self._record_accesses, ws.problems)
        self.sweeper = Worker("giving back memory", give_back, ws.problems)
        self._fetcher = Worker("download", self._fetch, ws.problems, longest_wait=900)
        self._unblocker = Worker("retry", self._unblock, ws.problems, longest_wait=120)
        self._timekeeper = Worker("schedule", self._run_jobs, ws.problems)
        self._due: set[Job] = set()
        self._planned = False
        self._scanned = asyncio.Event()
        self._fetch_tried = asyncio.Event()

    def all(self) -> list[Callable[[], Coroutine[Any, Any, None]]]:
        loop = asyncio.get_running_loop()
        self._ws.on_write = lambda: loop.call_soon_threadsafe(self.qmd.changed)
        self._ws.on_loss = lambda: loop.call_soon_threadsafe(self._start_afresh)
        self._pipeline.on_unclear = self.consultant.retry
        for starter in (self._fetcher, self._timekeeper, self.consultant):
            starter.wake()
        self.qmd.changed()
        watcher = Watcher(self.changes.folders, self.changed, self._ws.problems)
        workers = (self.scanner, self.extractor, self.consultant, self.accountant, self.qmd.worker)
        quiet = (self.sweeper, self._fetcher, self._unblocker, self._timekeeper)
        return [watcher.run, self.schedule.run, *(worker.run for worker in (*workers, *quiet))]

    def changed(self, paths: set[Path] | None) -> None:
        self.changes.note(paths)
        if self.changes.pending:
            self.scanner.wake()
        para = self._ws.settings.para_dir
        if any(path.suffix in (".md", ".json") and path.is_relative_to(para) for path in paths or ()):
            self.qmd.changed()

    def reconfigure(self) -> None:
        self.qmd.qmd.settings = self._ws.settings
        self.qmd.changed()
        self.schedule.plan(self._ws.settings, {})
        self.changed(None)
        self.consultant.wake()

    def _start_afresh(self) -> None:
        self._pipeline.knows_shelves = False
        self.changed(None)

    async def _scan(self) -> None:
        async with self._pipeline.right_of_way:
            await self.changes.take()
        self._scanned.set()
        self.extractor.wake()

    async def _extract(self) -> None:
        # Lines are judged better with embeddings, so the first try at getting the model is waited for.
        await self._fetch_tried.wait()
        await self._scanned.wait()
        await self._pipeline.work()
        self.sweeper.wake()
        if "filing" in self._ws.problems:
            self._unblocker.retry()

    async def _consult(self) -> bool:
        consulting = self._pipeline.consulting
        try:
            await consulting.must_guess()
            await self._fetch_tried.wait()
            await self._scanned.wait()
            await consulting.work()
        except ModelFault:
            return True
        finally:
            self.extractor.wake()
        return "model" in self._ws.problems

    async def _fetch(self) -> bool:
        await fetch_embedder(self._ws)
        self._fetch_tried.set()
        if self._ws.embedder.ready:
            # The first search loads the model and the index, which a user's should not have to.
            await self._pipeline.write(search, Search(query="memory", track=False))
            self.extractor.wake()
        return not self._ws.embedder.ready

    async def _unblock(self) -> bool:
        """A lock that is let go or a mode that is put right sends no event that would say so."""
        await self._pipeline.sync_shelves()
        await self._pipeline.work()
        return "filing" in self._ws.problems

    async def _record_accesses(self) -> None:
        await asyncio.sleep(ACCESS_BATCH_SECONDS)
        await self._pipeline.write(record_accesses)

    def _start_job(self, job: Job) -> None:
        self._due.add(job)
        self._timekeeper.wake()

    async def _run_jobs(self) -> None:
        write = self._pipeline.write
        if not self._planned:
            self.schedule.plan(self._ws.settings, await write(last_runs))
            self._planned = True
        await self._scanned.wait()
        if "checkpoint" in self._due:
            await write(lambda ws: ws.ledger.forgive())
            await write(record_run, "checkpoint")
            self._due.discard("checkpoint")
            self.changed(None)
            self.consultant.wake()
        if decays := self._due & {"quick_decay", "full_decay"}:
            result = await write(decay, Decay(quick="full_decay" not in decays))
            self._due -= decays
            counts = {key: len(value) if isinstance(value, list) else value for key, value in result.items()}
            log.info("full decay" if "full_decay" in decays else "quick decay", **counts)
