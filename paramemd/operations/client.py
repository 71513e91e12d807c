"""Asking for an operation: of the daemon if one runs, else in this process. It imports little, to start quickly."""

import os
import socket
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from paramemd.errors import Problem
from paramemd.settings import Settings

if TYPE_CHECKING:
    from paramemd.operations.direct import Direct

OTHER_WORKSPACE = -32001
DAEMON_ONLY = ("pause", "resume", "reload", "stop")
BULKY = ("export", "import", "report")
"""They hold the whole store in memory, and would keep a daemon busy for seconds."""

Progress = Callable[[dict[str, int]], None]


class NoDaemon(Problem):
    def __init__(self) -> None:
        super().__init__("No daemon is running on this workspace. Start one with `paramemd run`.")


class Client:
    """For one thread at a time."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._direct: Direct | None = None

    def call(
        self, method: str, params: Mapping[str, Any] | None = None, progress: Progress | None = None
    ) -> dict[str, Any]:
        try:
            if method not in BULKY:
                return ask_daemon(self.settings, method, params, progress)
        except NoDaemon:
            if method in DAEMON_ONLY:
                raise
        if self._direct is None:
            from paramemd.operations.direct import Direct

            self._direct = Direct(self.settings)
        return self._direct.call(method, params or {}, progress)

    def close(self) -> None:
        if self._direct:
            self._direct.close()


def ask_daemon(
    settings: Settings,
    method: str,
    params: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    timeout: float | None = None,
) -> dict[str, Any]:
    params = {**(params or {}), **({"progress": True} if progress else {})}
    # Naming the workspace keeps two that were given the same socket from seeing each other's memory.
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params, "workspace": str(settings.workspace)}
    if settings.openmem_db != settings.memory_dir / "openmem.db":
        request["db"] = str(settings.openmem_db)
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(timeout)
        try:
            if settings.socket.stat().st_uid != os.getuid():
                raise NoDaemon
            connection.connect(str(settings.socket))
        except OSError as error:
            raise NoDaemon from error
        try:
            connection.sendall(msgspec.json.encode(request) + b"\n")
            for line in connection.makefile("rb"):
                reply = msgspec.json.decode(line)
                if "id" in reply:
                    return _result(reply)
                if progress:
                    progress(reply["params"])
        except UnicodeError as error:
            raise Problem("The text is not valid UTF-8. Type it again.") from error
        except (OSError, msgspec.DecodeError):
            pass
    raise Problem("The daemon stopped before it answered. See `paramemd logs`, and try again.")


def _result(reply: dict[str, Any]) -> dict[str, Any]:
    if error := reply.get("error"):
        raise NoDaemon if error["code"] == OTHER_WORKSPACE else Problem(error["message"])
    result: dict[str, Any] = reply["result"]
    return result
