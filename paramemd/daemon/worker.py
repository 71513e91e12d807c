"""A task that does its work when it is woken, and after a failure tries again with longer and longer waits."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

import structlog

from paramemd.errors import Problem

FIRST_RETRY_SECONDS = 1.0

log = structlog.get_logger()


class Worker:
    def __init__(
        self,
        name: str,
        work: Callable[[], Awaitable[bool | None]],
        problems: dict[str, str],
        longest_wait: float = 30,
    ) -> None:
        """`work` returns True if something is left to try again later. A failure stays in `problems` until it ends."""
        self.name = name
        self._work = work
        self._problems = problems
        self._longest_wait = longest_wait
        self._woken = asyncio.Event()
        self._wait: float | None = None

    def wake(self) -> None:
        self._woken.set()

    def retry(self) -> None:
        """Wake it, unless it is backing off and will come round by itself."""
        if self._wait is None:
            self.wake()

    async def run(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), self._wait)
            self._woken.clear()
            last, self._wait = self._wait, None
            if await self._try():
                self._wait = min(2 * last if last else FIRST_RETRY_SECONDS, self._longest_wait)

    async def _try(self) -> bool:
        try:
            again = await self._work()
        except Problem as problem:
            if self._problems.get(self.name) != str(problem):
                log.warning("problem", part=self.name, problem=str(problem))
            self._problems[self.name] = str(problem)
        except Exception as error:
            log.exception("failure", part=self.name)
            self._problems[self.name] = f"{self.name} failed ({type(error).__name__}). See `paramemd logs`."
        else:
            if self._problems.pop(self.name, None):
                log.info("recovered", part=self.name)
            return bool(again)
        return True
