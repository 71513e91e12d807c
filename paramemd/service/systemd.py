"""The systemd user unit."""

import os
import re
from pathlib import Path

from paramemd.service import launch
from paramemd.service.manager import Manager, State, run, template

_PLAIN = re.compile(r"[\w@+=:,./-]+", re.ASCII)
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "%": "%%"})


class Systemd(Manager):
    @property
    def file(self) -> Path:
        return Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser() / "systemd/user" / self._unit

    @property
    def log_command(self) -> str:
        return f"journalctl --user -e -u {self._unit}"

    def render(self) -> str:
        variables = launch.environment(self.settings).items()
        ours = {
            "Description": [f"paramemd for {_word(str(self.settings.workspace))}"],
            "ExecStart": [_command_line(launch.command("run"))],
            "Environment": [_word(f"{name}={value}") for name, value in variables],
        }
        unwritten, lines = dict(ours), []
        for line in template("paramemd.service").decode().splitlines():
            key = line.partition("=")[0]
            lines += [f"{key}={value}" for value in unwritten.pop(key, ())] if key in ours else [line]
        return "\n".join([*lines, ""])

    def state(self) -> State:
        active = _systemctl("show", self._unit, "--property=ActiveState", "--value").strip()
        # A unit that is activating has crashed, and waits to be started again.
        return "stopped" if active == "inactive" else "failed" if active in ("failed", "activating") else "running"

    def start(self) -> None:
        _systemctl("daemon-reload")
        _systemctl("enable", self._unit)
        self._forget_failures()
        _systemctl("restart", self._unit)

    def remove(self) -> None:
        _systemctl("disable", "--now", self._unit)
        self._forget_failures()
        self.file.unlink()
        _systemctl("daemon-reload")

    def advice(self) -> list[str]:
        return ["To keep it running while you are logged out, run `loginctl enable-linger` once."]

    @property
    def _unit(self) -> str:
        return f"{self.name}.service"

    def _forget_failures(self) -> None:
        """Too many of them would refuse the next start. With none, systemd answers that the unit is not loaded."""
        run("systemctl", "--user", "reset-failed", self._unit, allowed=(1,))


def _systemctl(*arguments: str) -> str:
    return run("systemctl", "--user", *arguments)


def _command_line(command: list[str]) -> str:
    # systemd takes these characters in an argument, but not in the program's own path.
    if re.search(r"[\"'\\$\n\t]", command[0]):
        command = ["/bin/sh", "-c", 'exec "$@"', "sh", *command]
    return " ".join(_word(argument.replace("$", "$$")) for argument in command)


def _word(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else f'"{text.translate(_ESCAPES)}"'
