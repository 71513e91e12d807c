"""The model's share of the backlog: unclear lines, earlier guesses, and doubts about what replaces what."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

import structlog

from paramemd.extract.ollama.client import ModelFault
from paramemd.extract.ollama.consultant import Consultant
from paramemd.extract.verdict import Verdict
from paramemd.operations import crossing, filing
from paramemd.operations.workspace import Workspace
from paramemd.store.ledger import MOST_FAILURES, Job

if TYPE_CHECKING:
    from paramemd.operations.pipeline import Pipeline

ASKED_AT_ONCE = 48
RECHECK_SECONDS = 15
MOST_DOUBTS = 1000

log = structlog.get_logger()


class _LedgerMemo:
    """The ledger can be replaced while a consultant lives."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws

    def recall(self, key: str) -> float | None:
        return self._ws.ledger.recall(key)

    def remember(self, key: str, value: float) -> None:
        self._ws.ledger.remember(key, value)


class Consulting:
    def __init__(self, pipeline: "Pipeline") -> None:
        self._pipeline = pipeline
        self._ws = pipeline.ws
        self._asking = asyncio.Lock()
        self._checked = -float("inf")
        self._has_answered = False
        self.consultant = Consultant(self._ws.settings, _LedgerMemo(self._ws))
        self.available = False
        self.doubts: deque[crossing.Doubt] = deque(maxlen=MOST_DOUBTS)

    @property
    def extractor(self) -> str:
        """The one in use."""
        chosen = self._ws.settings.extractor
        return chosen if chosen != "auto" else "ollama" if self.available else "builtin"

    async def must_guess(self) -> bool:
        """Whether unclear lines get the built-in's best guess, for want of a model to wait for."""
        if self._ws.settings.extractor == "auto" and time.monotonic() > self._checked + RECHECK_SECONDS:
            await self._check()
        return self.extractor == "builtin"

    async def work(self) -> None:
        """Raises `ModelFault` if lines are left waiting for a model that fails."""
        async with self._asking:
            fault = await self._check()
            while not self._pipeline.paused and self.extractor != "off":
                if self.extractor == "builtin":
                    more = await self._pipeline.settle("unclear", guess=True)
                elif fault and await self._pipeline.write(lambda ws: ws.ledger.count("unclear")) > 0:
                    raise fault
                else:
                    more = not fault and (await self._ask_lines() or await self._ask_doubt())
                if not more:
                    return

    async def reconfigure(self) -> None:
        old, self.consultant = self.consultant, Consultant(self._ws.settings, _LedgerMemo(self._ws))
        self._checked = -float("inf")
        await old.close()

    async def close(self) -> None:
        await self.consultant.close()

    async def _check(self) -> ModelFault | None:
        self._checked = time.monotonic()
        wanted = self._ws.settings.extractor in ("auto", "ollama")
        try:
            if wanted:
                await self.consultant.connect()
        except ModelFault as fault:
            self._report(fault)
            self.available = not fault.absent
            return fault
        jobs = await self._pipeline.write(_next_jobs) if wanted and self.available else []
        if not jobs:
            self._ws.problems.pop("model", None)
        self.available = wanted
        return None

    def _report(self, fault: ModelFault) -> None:
        if self._ws.problems.get("model") != str(fault):
            log.warning("model fault", problem=str(fault))
        self._ws.problems["model"] = str(fault)

    async def _ask_lines(self) -> bool:
        write = self._pipeline.write
        if not (jobs := await write(_next_jobs)):
            return False
        verdicts = await write(filing.judge_passages, await write(filing.passages_of, jobs))
        calls = self.consultant.calls
        try:
            settled = iter(await self.consultant.settle([verdict for verdict in verdicts if not verdict.sure]))
        except ModelFault as fault:
            if await self._gives_up(fault, jobs, verdicts):
                return True
            raise
        self._has_answered |= self.consultant.calls > calls
        self._ws.problems.pop("model", None)
        verdicts = [verdict if verdict.sure else next(settled) for verdict in verdicts]
        self.doubts += await write(filing.file_verdicts, verdicts, guess=False)
        return True

    async def _gives_up(self, fault: ModelFault, jobs: Sequence[Job], verdicts: Sequence[Verdict]) -> bool:
        """A line that keeps failing on a model that answers others gets the built-in's guess, and is tried later."""
        self._report(fault)
        if fault.absent:
            return False
        ceiling = MOST_FAILURES if self._has_answered else MOST_FAILURES - 1
        failures = {job.key: min(job.failures + 1, ceiling) for job in jobs}
        given_up = MOST_FAILURES in failures.values()
        if given_up and jobs[0].state == "unclear":
            await self._pipeline.write(filing.file_verdicts, verdicts, guess=True)
        await self._pipeline.write(lambda ws: ws.ledger.set_failures(failures))
        return given_up

    async def _ask_doubt(self) -> bool:
        if not self.doubts:
            return False
        doubt = self.doubts[0]
        try:
            if await self.consultant.replaces(doubt.later, doubt.earlier):
                await self._pipeline.write(crossing.confirm, doubt)
        except ModelFault as fault:
            # Both facts stay, which is the safe outcome.
            self._report(fault)
        self.doubts.popleft()
        return True


def _next_jobs(ws: Workspace) -> list[Job]:
    queues = (ws.ledger.next_jobs(state, ASKED_AT_ONCE) for state in ("unclear", "guessed"))
    return min(filter(None, queues), key=lambda jobs: jobs[0].failures, default=[])
