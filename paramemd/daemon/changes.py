"""From changed paths to the scans that they call for."""

import time
from heapq import nlargest
from pathlib import Path

from paramemd.files import file_state
from paramemd.model.passage import CONVERSATIONS
from paramemd.model.record import MEMORIES
from paramemd.operations import intake
from paramemd.operations.pipeline import Pipeline
from paramemd.operations.workspace import Workspace
from paramemd.sources import notes
from paramemd.store.para import FACTS

RECENT_NOTES = 200
FOLDERS_KEPT_SECONDS = 10


class Changes:
    """The daemon's own writes come here too. Their files are as it left them, so they lead to nothing."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._ws = pipeline.ws
        self._everything = True
        self._notes: set[str] = set()
        self._shelves: set[str] = set()
        self._talk = False
        self._busy = False
        self._memories = ""
        self._talk_folders: tuple[float, list[Path]] = (-float("inf"), [])
        self._recent: dict[str, str] = {}
        self._listed = 0

    @property
    def pending(self) -> int:
        return len(self._notes) + len(self._shelves) + self._talk + self._everything + self._busy

    def folders(self) -> list[Path]:
        if time.monotonic() > self._talk_folders[0] + FOLDERS_KEPT_SECONDS:
            self._talk_folders = time.monotonic(), self._pipeline.conversations.folders()
        return [self._ws.settings.memory_dir, self._ws.settings.para_dir, *self._talk_folders[1]]

    def note(self, paths: set[Path] | None) -> None:
        settings = self._ws.settings
        self._everything |= paths is None or self._ws.has_lost_a_database()
        # openmem.db can lie outside the watched folders.
        memories = file_state(settings.openmem_db) + file_state(f"{settings.openmem_db}-wal")
        if memories != self._memories:
            self._memories = memories
            self._shelves.add(MEMORIES)
        for path in paths or ():
            if any(path.is_relative_to(folder) for folder in self._talk_folders[1]):
                self._talk |= not path.name.endswith("-shm")
            elif path.name == FACTS and path.parent.parent.is_relative_to(settings.para_dir):
                self._shelves.add(path.parent.relative_to(settings.para_dir).as_posix())
            elif intake.is_note(self._ws, path):
                self._notes.add(intake.note_path(self._ws, path))
            elif not path.name.startswith(".") and (path.is_dir() or not (path.suffix or path.exists())):
                self._folder_changed(path)

    async def take(self) -> None:
        everything, changed, shelves, talk = self._everything, sorted(self._notes), self._shelves, self._talk
        self._everything, self._notes, self._shelves, self._talk, self._busy = False, set(), set(), False, True
        try:
            if everything:
                await self._pipeline.scan(live=changed)
                await self._pipeline.write(self._list_recent)
            else:
                await self._pipeline.take_notes(changed, live=True)
                await self._pipeline.sync_shelves(shelves)
                await self._pipeline.write(self._add_recent, changed)
                if talk:
                    await self._pipeline.take_conversations()
        except BaseException:
            self._everything = True
            raise
        finally:
            self._busy = False

    def overlooked(self) -> set[Path]:
        """Notes whose event is still on its way: new ones, and those of the latest that have changed."""
        ws, folder = self._ws, self._ws.settings.memory_dir
        paths = [path for path, state in self._recent.items() if file_state(f"{ws.settings.workspace}/{path}") != state]
        paths = [path for path in paths if not _is_read(ws, path)]
        if (listed := folder.stat().st_mtime_ns if folder.is_dir() else 0) != self._listed:
            paths = intake.changed_notes(ws)
            self._listed = self._listed if paths else listed
        return {ws.settings.workspace / path for path in paths if f"note {path}" not in ws.problems}

    def _folder_changed(self, path: Path) -> None:
        """Files can arrive or leave with their folder, and then have no events of their own."""
        para = self._ws.settings.para_dir
        if path.is_relative_to(para) and file_state(path / FACTS) and path.parent != para.parent:
            self._shelves.add(path.relative_to(para).as_posix())
        else:
            self._everything = True

    def _list_recent(self, ws: Workspace) -> None:
        paths = (path for path in ws.index.stamps() if not path.startswith(CONVERSATIONS))
        self._recent = {}
        self._add_recent(
            ws, nlargest(RECENT_NOTES, paths, key=lambda path: (path.rpartition("/")[2][:2] == "20", path))[::-1]
        )

    def _add_recent(self, ws: Workspace, paths: list[str]) -> None:
        states = {path: file_state(ws.settings.workspace / path) for path in paths}
        states = {path: state if _is_read(ws, path) else "?" for path, state in states.items()}
        older = [item for item in self._recent.items() if item[0] not in states]
        self._recent = dict([*older, *states.items()][-RECENT_NOTES:])


def _is_read(ws: Workspace, path: str) -> bool:
    state, stamp = file_state(ws.settings.workspace / path), ws.index.stamp(path)
    return notes.is_current(stamp, state) if state else stamp is None
