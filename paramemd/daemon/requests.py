"""Answering what comes over the socket."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import structlog
from msgspec.structs import replace

from paramemd.daemon.tasks import Tasks
from paramemd.errors import Problem, UnknownMethod
from paramemd.logs import start_logging
from paramemd.operations.checkpoint import checkpoint
from paramemd.operations.client import Progress
from paramemd.operations.methods import METHODS, Request, Result, bind, parse
from paramemd.operations.pipeline import Pipeline
from paramemd.operations.status import overview
from paramemd.operations.workspace import Workspace
from paramemd.settings import Settings
from paramemd.sources.openclaw.conversations import Conversations

READERS = 2
_FIXED = ("workspace", "memory_dir", "para_dir", "cache_dir", "openmem_db", "socket")

log = structlog.get_logger()


class _Checkpoint(Request):
    progress: bool = False


class Requests:
    def __init__(
        self, pipeline: Pipeline, tasks: Tasks, load: Callable[[], Settings], stop: Callable[[], None]
    ) -> None:
        self._pipeline = pipeline
        self._ws = pipeline.ws
        self._tasks = tasks
        self._load = load
        self._stop = stop
        self._started = time.monotonic()
        self._readers = ThreadPoolExecutor(READERS, "reader")

    async def handle(self, method: str, params: dict[str, Any], progress: Progress) -> Result:
        match method:
            case "status":
                return await self._status()
            case "checkpoint":
                return await checkpoint(
                    self._pipeline, progress if parse(method, params, _Checkpoint).progress else None
                )
            case "pause" | "resume":
                return self._pause(method == "pause")
            case "reload":
                return await self.reload()
            case "stop":
                self._stop()
                return {"stopping": True, "pid": os.getpid()}
        if method not in METHODS:
            raise UnknownMethod(f"There is no method {method[:80]!r}. Methods are named as the commands.")
        if not self._pipeline.knows_shelves:
            await self._pipeline.sync_shelves()
        if METHODS[method].reads_only:
            result = await self._read(lambda ws: bind(method, params)(ws))
        else:
            result = await self._pipeline.write(lambda ws: bind(method, params)(ws))
            self._tasks.extractor.wake()
        if self._ws.accesses:
            self._tasks.accountant.wake()
        self._tasks.sweeper.wake()
        return result

    async def reload(self) -> Result:
        """Bad settings leave the old ones in force."""
        old = self._ws.settings
        try:
            new = self._load()
        except Problem as problem:
            self._ws.problems["settings"] = f"{problem} The old settings are still in force."
            log.warning("reload refused", problem=str(problem))
            raise Problem(self._ws.problems["settings"]) from problem
        self._ws.problems.pop("settings", None)
        changed = [name for name in Settings.__struct_fields__ if getattr(new, name) != getattr(old, name)]
        self._ws.settings = replace(new, **{name: getattr(old, name) for name in _FIXED})
        start_logging(self._ws.settings, console=True)
        self._pipeline.conversations = Conversations(self._ws.settings)
        await self._pipeline.consulting.reconfigure()
        self._tasks.reconfigure()
        log.info("reloaded", changed=changed)
        return {"changed": changed, "needs_restart": [name for name in changed if name in _FIXED]}

    def _pause(self, paused: bool) -> Result:
        self._pipeline.paused = paused
        self._tasks.extractor.wake()
        self._tasks.consultant.wake()
        log.info("paused" if paused else "resumed")
        return {"paused": paused}

    async def _read(self, work: Callable[[Workspace], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._ws.attempt, work)

    async def _status(self) -> Result:
        pipeline, changes, conversations = self._pipeline, self._tasks.changes, self._pipeline.conversations

        def read(ws: Workspace) -> Result:
            # In the order in which work moves on, so that nothing slips between two counts.
            pending = 0 if pipeline.unscanned else changes.pending
            backlog = pipeline.backlog()
            late = set() if pending or backlog["extract"] else changes.overlooked()
            return overview(ws) | {
                "backlog": {key: n + pending + len(late) for key, n in backlog.items()},
                "late": late,
            }

        try:
            status = await self._read(read)
        except Problem as problem:
            unknown = {"extract": 1, "index": 1}
            status = {"workspace": str(self._ws.settings.workspace), "backlog": unknown, "problems": [str(problem)]}
        if late := status.pop("late", None):
            self._tasks.changed(late)
        return status | {
            "running": True,
            "pid": os.getpid(),
            "uptime_seconds": round(time.monotonic() - self._started),
            "paused": pipeline.paused,
            "extractor": pipeline.consulting.extractor,
            "notes_read": pipeline.done["notes"],
            "model_calls": pipeline.consulting.consultant.calls,
            "next_runs": self._tasks.schedule.next_runs(),
            "qmd": self._tasks.qmd.status(),
            "skipped": conversations.skipped_report(),
            "problems": status["problems"] + conversations.problems,
        }
