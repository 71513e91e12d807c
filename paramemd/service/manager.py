"""What systemd and launchd have in common."""

import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Literal

from paramemd.errors import Problem
from paramemd.settings import Settings

COMMAND_SECONDS = 60

State = Literal["running", "stopped", "failed"]


class Manager(ABC):
    """One workspace's service."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.name = f"paramemd-{settings.key}"

    @property
    @abstractmethod
    def file(self) -> Path: ...

    @property
    @abstractmethod
    def log_command(self) -> str:
        """It shows why the daemon did not start."""

    @abstractmethod
    def render(self) -> str: ...

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def start(self) -> None:
        """Now, afresh from its file, and at each login."""

    @abstractmethod
    def remove(self) -> None:
        """Stop it and delete its file."""

    def advice(self) -> list[str]:
        return []


def template(name: str) -> bytes:
    """The package's files of these names are links to those in systemd/ and launchd/."""
    return Path(__file__).with_name(name).read_bytes()


def run(*command: str, allowed: tuple[int, ...] = ()) -> str:
    """A program's output. `allowed` are exit codes that are no failure."""
    advice = "Try it in a login session, or start `paramemd run` from a supervisor of your own"
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=COMMAND_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Problem(f"Cannot run {command[0]} ({error}). {advice}.") from error
    if done.returncode and done.returncode not in allowed:
        cause = " ".join(done.stderr.split())[:200] or f"code {done.returncode}"
        raise Problem(f"`{' '.join(command[:3])}` failed ({cause}). {advice}.")
    return done.stdout
