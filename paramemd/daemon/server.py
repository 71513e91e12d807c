"""The daemon's life: start, run, stop."""

import asyncio
import contextlib
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator

import structlog
from filelock import FileLock

from paramemd import __version__
from paramemd.daemon.control import Control
from paramemd.daemon.heap import share_one_heap
from paramemd.daemon.requests import Requests
from paramemd.daemon.tasks import Tasks
from paramemd.errors import Problem, StartRefused
from paramemd.files import make_folder
from paramemd.logs import start_logging
from paramemd.operations.access import record_accesses
from paramemd.operations.pipeline import Pipeline
from paramemd.operations.workspace import Workspace
from paramemd.settings import Settings

STOP_SECONDS = 4
# A search hands the interpreter over at each call into SQLite or numpy, and must get it back soon from the writer.
SWITCH_SECONDS = 0.0001

log = structlog.get_logger()


def run(load: Callable[[], Settings]) -> None:
    """Serve until told to stop. `load` gives the settings, and is asked again on each reload."""
    os.umask(0o077)
    share_one_heap()
    sys.setswitchinterval(SWITCH_SECONDS)
    ws = Workspace(load())
    with _only_daemon(ws.settings):
        start_logging(ws.settings, console=True)
        asyncio.run(_Daemon(ws, load).serve())


class _Daemon:
    def __init__(self, ws: Workspace, load: Callable[[], Settings]) -> None:
        self._ws = ws
        self._stopping = asyncio.Event()
        self._reloading: asyncio.Task[None] | None = None
        self._pipeline = Pipeline(ws)
        self._tasks = Tasks(self._pipeline)
        self._requests = Requests(self._pipeline, self._tasks, load, self._ask_to_stop)

    async def serve(self) -> None:
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, self._ask_to_stop)
        loop.add_signal_handler(signal.SIGHUP, self._ask_to_reload)
        settings = self._ws.settings
        async with Control(settings, self._requests.handle).listening(), asyncio.TaskGroup() as group:
            running = [group.create_task(task()) for task in self._tasks.all()]
            log.info("started", version=__version__, workspace=str(settings.workspace), socket=str(settings.socket))
            await self._stopping.wait()
            for task in running:
                task.cancel()
        with contextlib.suppress(Problem):
            await self._pipeline.write(record_accesses)
        await self._pipeline.close()
        log.info("stopped")

    def _ask_to_stop(self) -> None:
        """Every write is safe to cut short, so a step that outlasts the deadline is simply abandoned."""
        deadline = threading.Timer(STOP_SECONDS, _abandon)
        deadline.daemon = True
        deadline.start()
        self._stopping.set()

    def _ask_to_reload(self) -> None:
        async def reload() -> None:
            with contextlib.suppress(Problem):
                await self._requests.reload()

        self._reloading = asyncio.create_task(reload())


def _abandon() -> None:
    logging.shutdown()
    os._exit(0)


@contextlib.contextmanager
def _only_daemon(settings: Settings) -> Iterator[None]:
    try:
        for folder in (settings.state_dir, settings.memory_dir, settings.para_dir):
            make_folder(folder)
        held = FileLock(settings.daemon_lock, mode=0o600).acquire(blocking=False)
    except TimeoutError as error:
        raise StartRefused(f"A daemon is already running on {settings.workspace}. See `paramemd status`.") from error
    except OSError as error:
        raise Problem(f"Cannot write to {error.filename} ({error.strerror}). Make it writable.") from error
    with held:
        yield
