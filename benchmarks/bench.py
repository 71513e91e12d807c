"""What the benchmarks share: a workspace that is kept between runs, its daemon, and timing."""

import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import psutil

from benchmarks.corpus import LAST_DAY
from paramemd.errors import Problem
from paramemd.operations.client import ask_daemon
from paramemd.settings import load_settings

PROGRAM = Path(sys.executable).with_name("paramemd")


class Bench:
    """A home of its own in `folder`. Only the embedding model is shared with the user's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.root = self.folder / "workspace"
        self.scratch_note = self.root / "memory" / f"{LAST_DAY}-later.md"
        own = ("PARA_", "OPENMEM_", "OPENCLAW_", "XDG_", "QMD_")
        self.env = {
            "HF_HOME": str(Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "huggingface")),
            **{name: value for name, value in os.environ.items() if not name.startswith(own)},
            "HOME": str(self.folder),
            "PARA_WORKSPACE": str(self.root),
            "PARA_CACHE_DIR": str(self.folder / "cache"),
            "PARA_SOCKET": str(self.folder / "control.sock"),
            "PARA_EXTRACTOR": "off",
            "PARA_QMD": "off",
        }
        self.settings = load_settings(environ=self.env)
        self.peak_mb = 0
        """Of the daemon that stopped last."""

    def keep(self) -> None:
        for folder in self._state():
            shutil.copytree(folder, self.folder / "kept" / folder.name, dirs_exist_ok=True)

    def restore(self) -> None:
        """Undo what a run has done since `keep`."""
        for file in (self.scratch_note, *(self.root / "memory").glob("openmem*")):
            file.unlink(missing_ok=True)
        for folder in self._state():
            shutil.rmtree(folder)
            shutil.copytree(self.folder / "kept" / folder.name, folder)

    def run(self, *command: str | Path) -> str:
        return subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True, check=True).stdout

    def call(self, method: str, **params: object) -> dict:
        return ask_daemon(self.settings, method, params)

    def append(self, line: str, note: Path | None = None) -> None:
        with (note or self.scratch_note).open("a", encoding="utf-8") as stream:
            stream.write(f"- {line}\n")

    def save_and_find(self, word: str) -> None:
        """Return when a new line with this word is a hit."""
        self.append(f"The locker code is {word}.")
        wait_for(lambda: any(word in hit["text"] for hit in self.call("search", query=word)["results"]), 0.02)

    def settle(self, step: float = 0.005) -> None:
        """Return when the backlog is empty. Asking for the status spares a new line the watcher's pause."""
        while any((status := self.call("status"))["backlog"].values()):
            if status["problems"]:
                sys.exit(f"{status['problems'][0]} If another version built {self.folder}, give a new folder.")
            time.sleep(step)

    @contextlib.contextmanager
    def daemon(self, extractor: str = "off") -> Iterator[psutil.Process]:
        with (self.folder / "daemon.out").open("wb") as output:
            environment = self.env | {"PARA_EXTRACTOR": extractor}
            process = subprocess.Popen([PROGRAM, "run"], env=environment, stdout=output, stderr=output)

        def answers() -> bool:
            if process.poll() is not None:
                sys.exit(f"The daemon stopped. See {output.name}.")
            with contextlib.suppress(Problem):
                return bool(self.call("status"))
            return False

        wait_for(answers, 0.1)
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()
            _, process.returncode, usage = os.wait4(process.pid, 0)
            self.peak_mb = round(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)

    def _state(self) -> list[Path]:
        return [self.folder / "cache", self.root / ".paramemd", self.root / "para"]


def wait_for(condition: Callable[[], object], step: float) -> None:
    while not condition():
        time.sleep(step)


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def median(work: Callable[[], object], rounds: int) -> float:
    return round(statistics.median(milliseconds(work) for _ in range(rounds)), 1)


def resident_mb(process: psutil.Process) -> int:
    return round(process.memory_info().rss / 1e6)


def spread(times: Iterable[float]) -> dict[str, float]:
    cuts = statistics.quantiles(times, n=20, method="inclusive")
    return {"median_ms": round(cuts[9], 1), "p95_ms": round(cuts[18], 1)}
