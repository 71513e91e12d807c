"""The launchd agent."""

import os
import plistlib
import re
import shlex
import time
from pathlib import Path

from paramemd.files import make_folder
from paramemd.service import launch
from paramemd.service.manager import Manager, State, run, template

UNLOAD_SECONDS = 15
_NOT_LOADED, _STILL_STOPPING = 113, 36


class Launchd(Manager):
    @property
    def file(self) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{self.name}.plist"

    @property
    def log_command(self) -> str:
        return f"tail {shlex.quote(str(self._log))}"

    def render(self) -> str:
        agent = plistlib.loads(template("paramemd.plist")) | {
            "Label": self.name,
            "ProgramArguments": launch.command("service", "run"),
            "EnvironmentVariables": launch.environment(self.settings),
            "StandardErrorPath": str(self._log),
        }
        return plistlib.dumps(agent, sort_keys=False).decode()

    def state(self) -> State:
        description = self._describe()
        if re.search(r"^\s*pid = \d", description, re.MULTILINE):
            return "running"
        return "failed" if re.search(r"^\s*last exit code = [1-9]", description, re.MULTILINE) else "stopped"

    def start(self) -> None:
        self._unload()
        make_folder(self._log.parent)
        run("launchctl", "enable", self._target)
        run("launchctl", "bootstrap", self._domain, str(self.file))

    def remove(self) -> None:
        self._unload()
        self.file.unlink()

    @property
    def _domain(self) -> str:
        return f"gui/{os.getuid()}"

    @property
    def _target(self) -> str:
        return f"{self._domain}/{self.name}"

    @property
    def _log(self) -> Path:
        return Path.home() / "Library/Logs" / f"{self.name}.log"

    def _describe(self) -> str:
        """Empty if the agent is not loaded."""
        return run("launchctl", "print", self._target, allowed=(_NOT_LOADED,))

    def _unload(self) -> None:
        if self._describe():
            run("launchctl", "bootout", self._target, allowed=(_STILL_STOPPING,))
        # bootout can return before the daemon has gone, and until then the agent cannot be loaded again.
        deadline = time.monotonic() + UNLOAD_SECONDS
        while self._describe() and time.monotonic() < deadline:
            time.sleep(0.2)
