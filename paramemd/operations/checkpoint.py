"""`checkpoint`: read everything new, and return when the backlog is empty."""

import asyncio
import contextlib
from collections import Counter

from paramemd.errors import Problem
from paramemd.extract.ollama.client import ModelFault
from paramemd.operations.client import Progress
from paramemd.operations.methods import Result
from paramemd.operations.pipeline import Pipeline
from paramemd.operations.runs import record_run
from paramemd.operations.workspace import Workspace

MOST_FAULTS_IN_A_ROW = 6
PROGRESS_SECONDS = 0.25


async def checkpoint(pipeline: Pipeline, progress: Progress | None = None) -> Result:
    """`progress` is told the backlog from time to time."""
    ws = pipeline.ws
    if pipeline.paused:
        raise Problem("The daemon is paused. Run `paramemd resume` first.")
    done, calls = Counter(pipeline.done), pipeline.consulting.consultant.calls
    reporter = progress and asyncio.create_task(_report(pipeline, progress))
    try:
        await pipeline.scan()
        await fetch_embedder(ws)
        await pipeline.write(lambda ws: ws.ledger.forgive())
        await _drain(pipeline)
    finally:
        if reporter:
            reporter.cancel()
    await pipeline.write(record_run, "checkpoint")
    if await pipeline.write(lambda ws: ws.ledger.count("blocked")):
        raise Problem(ws.problems.get("filing", "Some facts cannot be stored yet. See `paramemd status`."))
    if not ws.embedder.ready and await pipeline.write(lambda ws: ws.index.unembedded()) > 0:
        raise Problem(ws.problems["embedder"])
    done = pipeline.done - done
    return {
        "notes": done["notes"],
        "passages": done["passages"],
        "model_calls": max(pipeline.consulting.consultant.calls - calls, 0),
        "extractor": pipeline.consulting.extractor,
        "backlog": await pipeline.write(lambda ws: pipeline.backlog()),
        "problems": await pipeline.write(lambda ws: ws.all_problems()) + pipeline.conversations.problems,
    }


async def fetch_embedder(ws: Workspace) -> None:
    try:
        if not ws.embedder.ready:
            await asyncio.to_thread(ws.embedder.fetch)
        ws.problems.pop("embedder", None)
    except Problem as problem:
        ws.problems["embedder"] = f"Search uses keywords alone. {problem}"


async def _drain(pipeline: Pipeline) -> None:
    faults, least = 0, float("inf")
    while True:
        await pipeline.work()
        try:
            await pipeline.consulting.work()
            # The model's verdicts made new facts, which have yet to be embedded.
            return await pipeline.work()
        except ModelFault as fault:
            left = await pipeline.write(lambda ws: ws.ledger.count("unclear", "guessed"))
            faults, least = faults * (left >= least) + 1, min(left, least)
            if faults >= MOST_FAULTS_IN_A_ROW or (fault.absent and pipeline.ws.settings.extractor == "ollama"):
                raise Problem(f"{fault} No line is lost: {left} wait for the model.") from fault
            await asyncio.sleep(faults / 10)


async def _report(pipeline: Pipeline, progress: Progress) -> None:
    while True:
        with contextlib.suppress(Problem):
            progress(await pipeline.write(lambda ws: pipeline.backlog()))
        await asyncio.sleep(PROGRESS_SECONDS)
