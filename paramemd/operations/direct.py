"""Running an operation with no daemon: catch up on what it needs, do it, and record what was read."""

import contextlib
import os
from collections.abc import Mapping
from typing import Any

import msgspec

from paramemd.errors import Problem
from paramemd.operations import intake, mirror
from paramemd.operations.access import record_accesses
from paramemd.operations.client import Progress
from paramemd.operations.methods import METHODS, Method, Result, bind
from paramemd.operations.relocate import finish_relocation
from paramemd.operations.workspace import Workspace
from paramemd.settings import Settings

EMBEDDED_IN_PASSING = 500
"""A search embeds this many new lines first, about a second's work. A checkpoint or the daemon does the rest."""


class Direct:
    def __init__(self, settings: Settings) -> None:
        self._ws = Workspace(settings)

    def call(self, method: str, params: Mapping[str, Any], progress: Progress | None) -> Result:
        if method == "checkpoint":
            import asyncio

            return asyncio.run(_checkpoint(self._ws, progress))
        operation = bind(method, params)

        def run(ws: Workspace) -> Result:
            _catch_up(ws, METHODS[method])
            return operation(ws)

        result: Result = msgspec.to_builtins(self._ws.attempt(run))
        # The answer is worth more than the count of its use.
        with contextlib.suppress(Problem):
            self._ws.attempt(record_accesses)
        return result

    def close(self) -> None:
        self._ws.close()


def _catch_up(ws: Workspace, method: Method) -> None:
    mirror.sync_shelves(ws)
    finish_relocation(ws)
    if method.needs_notes:
        if changed := intake.changed_notes(ws):
            intake.refill_ledger(ws)
        for path in changed:
            # A name that is not text cannot be indexed. A checkpoint reports it.
            if os.fsencode(path).decode(errors="replace") == path:
                intake.take_note(ws, path)
        if method.reads_only:
            ws.index.embed_some(EMBEDDED_IN_PASSING)


async def _checkpoint(ws: Workspace, progress: Progress | None) -> Result:
    from paramemd.logs import start_logging
    from paramemd.operations.checkpoint import checkpoint
    from paramemd.operations.pipeline import Pipeline
    from paramemd.operations.qmd import Qmd

    start_logging(ws.settings, console=False)
    pipeline = Pipeline(ws)
    try:
        result = await checkpoint(pipeline, progress)
    finally:
        await pipeline.close()
    try:
        await Qmd(ws.settings).update()
    except Problem as problem:
        result["problems"].append(str(problem))
    return result
