"""Watching folders that may be deleted, made again, or beyond the system's limit on watches."""

import asyncio
import threading
import time
from collections.abc import Callable
from pathlib import Path

import structlog
from watchfiles import Change
from watchfiles._rust_notify import RustNotify

STEP_MS = 150
DEBOUNCE_MS = 300
TICK_MS = 2000
POLL_SECONDS = 0.75
RETRY_SECONDS = 60

log = structlog.get_logger()


class Watcher:
    """It works in a thread of its own, and calls back on the event loop."""

    def __init__(
        self,
        folders: Callable[[], list[Path]],
        changed: Callable[[set[Path] | None], None],
        problems: dict[str, str],
    ) -> None:
        """`changed` gets the paths, which are none on a quiet tick, or None when anything may have changed."""
        self._folders = folders
        self._changed = changed
        self._problems = problems
        self._stopping = threading.Event()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            await asyncio.to_thread(self._watch_on, lambda paths: loop.call_soon_threadsafe(self._changed, paths))
        finally:
            self._stopping.set()

    def _watch_on(self, report: Callable[[set[Path] | None], object]) -> None:
        while not self._stopping.is_set():
            try:
                self._watch(report)
            except FileNotFoundError:
                self._stopping.wait(STEP_MS / 1000)
            except (OSError, RuntimeError) as error:
                self._poll(report, error)

    def _watch(self, report: Callable[[set[Path] | None], object]) -> None:
        """Return when the folders are no longer the ones being watched."""
        wanted = self._folders()
        roots = _identities(wanted)
        # `watchfiles.awatch` does not say when its watches are in place, and the scan must come after that.
        with RustNotify([str(real) for real in roots], False, False, 0, True, True) as notify:
            self._problems.pop("watcher", None)
            report(None)
            while True:
                tick = TICK_MS if len(roots) == len(wanted) else 2 * STEP_MS
                events = notify.watch(DEBOUNCE_MS, STEP_MS, tick, self._stopping)
                changes = set() if isinstance(events, str) else {(Change(kind), Path(path)) for kind, path in events}
                # A folder made again can get its old inode back.
                lost = any(kind == Change.deleted and path in roots for kind, path in changes)
                if self._stopping.is_set() or lost or _identities(wanted := self._folders()) != roots:
                    return
                report({_as_given(path, roots) for _, path in changes})

    def _poll(self, report: Callable[[set[Path] | None], object], error: Exception) -> None:
        cause = str(error).partition(" about [")[0]
        if "watcher" not in self._problems:
            log.warning("polling instead of watching", cause=cause)
        self._problems["watcher"] = (
            f"Files are polled, since they cannot be watched ({cause}). "
            "On Linux, raise fs.inotify.max_user_watches and max_user_instances."
        )
        until = time.monotonic() + RETRY_SECONDS
        while time.monotonic() < until and not self._stopping.is_set():
            report(None)
            self._stopping.wait(POLL_SECONDS)


def _identities(folders: list[Path]) -> dict[Path, tuple[Path, int]]:
    """Events name real paths, so each folder is listed under its own."""
    return {folder.resolve(): (folder, folder.stat().st_ino) for folder in folders if folder.is_dir()}


def _as_given(path: Path, roots: dict[Path, tuple[Path, int]]) -> Path:
    real = max((root for root in roots if path.is_relative_to(root)), key=lambda root: len(root.parts), default=None)
    return roots[real][0] / path.relative_to(real) if real else path
