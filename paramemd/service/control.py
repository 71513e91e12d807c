"""Installing and removing a workspace's service, and telling how it is."""

import sys
import time

from paramemd.errors import Problem
from paramemd.files import write_file
from paramemd.operations.client import NoDaemon, ask_daemon
from paramemd.operations.methods import Result
from paramemd.service.cron import leftover_lines
from paramemd.service.launchd import Launchd
from paramemd.service.manager import Manager
from paramemd.service.systemd import Systemd
from paramemd.settings import Settings

START_SECONDS = 30


def manager_for(settings: Settings, name: str | None = None) -> Manager:
    """The one that is named, or this system's."""
    launchd = name == "launchd" if name else sys.platform == "darwin"
    return Launchd(settings) if launchd else Systemd(settings)


def preview(manager: Manager) -> Result:
    return _identity(manager) | {"content": manager.render(), "cron": leftover_lines()}


def install(manager: Manager) -> Result:
    """It returns once the daemon answers. Installing again brings the file up to date and restarts the daemon."""
    settings = manager.settings
    if not settings.workspace.is_dir():
        raise Problem(f"{settings.workspace} does not exist. Run `paramemd init`, or change PARA_WORKSPACE.")
    content = manager.render()
    if manager.state() != "running" and _daemon_pid(settings):
        raise Problem("A daemon that was started by hand is running. End it with `paramemd stop`, and install again.")
    try:
        write_file(manager.file, content.encode())
    except OSError as error:
        raise Problem(f"Cannot write {manager.file} ({error.strerror}). Make its folder writable.") from error
    manager.start()
    deadline = time.monotonic() + START_SECONDS
    while not _daemon_pid(settings):
        if manager.state() == "failed" or time.monotonic() > deadline:
            raise Problem(f"The service is installed, but the daemon did not start. See `{manager.log_command}`.")
        time.sleep(0.2)
    return status(manager) | {"advice": manager.advice()}


def uninstall(manager: Manager) -> Result:
    if installed := manager.file.exists():
        manager.remove()
    return _identity(manager) | {"removed": installed}


def status(manager: Manager) -> Result:
    return _identity(manager) | {
        "state": manager.state() if manager.file.exists() else "not installed",
        "pid": _daemon_pid(manager.settings),
        "log_command": manager.log_command,
        "cron": leftover_lines(),
    }


def _identity(manager: Manager) -> Result:
    return {"name": manager.name, "file": str(manager.file), "workspace": str(manager.settings.workspace)}


def _daemon_pid(settings: Settings) -> int | None:
    try:
        return int(ask_daemon(settings, "status", timeout=START_SECONDS)["pid"])
    except NoDaemon:
        return None
