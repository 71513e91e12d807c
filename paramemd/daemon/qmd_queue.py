"""Running qmd once after a burst of changes, and never twice at a time."""

import asyncio
import time

import structlog

from paramemd.daemon.worker import Worker
from paramemd.operations.methods import Result
from paramemd.operations.qmd import DEFAULT_INDEX, Qmd
from paramemd.settings import Settings

log = structlog.get_logger()


class QmdQueue:
    def __init__(self, settings: Settings, problems: dict[str, str]) -> None:
        self.qmd = Qmd(settings)
        self.worker = Worker("qmd", self._update, problems, longest_wait=300)
        self._burst: tuple[float, float] | None = None
        """When the changes that qmd has not seen began, and when the last came."""
        self._failed = False

    def changed(self) -> None:
        now = time.monotonic()
        self._burst = (self._burst[0] if self._burst else now, now)
        self.worker.wake()

    def status(self) -> Result:
        index, state = self.qmd.index, "on" if self.qmd.program else "off"
        if not self.qmd.program and self.qmd.settings.qmd.lower() == "auto":
            state = "not installed"
        note = f"The default index is not used, since {self.qmd.reason}. " if self.qmd.reason else ""
        note += f"Search with `qmd --index {index} search WORDS -c para`." if index not in (None, DEFAULT_INDEX) else ""
        return {"state": state, "index": index, "pending": state == "on" and bool(self._burst), "note": note}

    async def _update(self) -> None:
        if not (self._burst or self._failed):
            return
        while self._burst:
            settings, (first, last) = self.qmd.settings, self._burst
            wait = min(last + settings.qmd_quiet, first + settings.qmd_longest_wait) - time.monotonic()
            if wait > 0:
                await asyncio.sleep(wait)
            else:
                self._burst = None
        self._failed = True
        await self.qmd.update()
        self._failed = False
        if self.qmd.program:
            log.info("qmd updated", index=self.qmd.index)
