"""The control socket: JSON-RPC 2.0, one message a line, for the owner alone."""

import asyncio
import contextlib
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any

import msgspec
import structlog

from paramemd.errors import BadRequest, Problem, StartRefused, UnknownMethod
from paramemd.files import make_folder
from paramemd.operations.client import OTHER_WORKSPACE, Progress
from paramemd.operations.methods import Result
from paramemd.settings import Settings

MAX_MESSAGE_BYTES = 1_000_000

PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR, FAILED = -32700, -32600, -32603, -32000
_CODES = {UnknownMethod: -32601, BadRequest: -32602}

Handler = Callable[[str, dict[str, Any], Progress], Awaitable[Result]]

log = structlog.get_logger()


class _Call(msgspec.Struct):
    method: str
    params: dict[str, Any] | list[Any] | None = None
    id: int | float | str | msgspec.UnsetType | None = msgspec.UNSET
    workspace: str | None = None
    db: str | None = None


class Control:
    def __init__(self, settings: Settings, handle: Handler) -> None:
        self._settings = settings
        self._handle = handle
        self._clients: set[asyncio.Task[Any] | None] = set()

    @contextlib.asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        path = self._settings.socket
        try:
            _clear(path)
            listener = socket.socket(socket.AF_UNIX)
            listener.bind(str(path))
            path.chmod(0o600)
        except OSError as error:
            raise StartRefused(
                f"Cannot listen on {path} ({error}). Set PARA_SOCKET to a short, private path."
            ) from error
        server = await asyncio.start_unix_server(self._serve, sock=listener, limit=MAX_MESSAGE_BYTES, backlog=512)
        try:
            yield
        finally:
            server.close()
            path.unlink(missing_ok=True)
            for client in filter(None, self._clients):
                client.cancel()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def send(message: object) -> None:
            if not writer.is_closing():
                writer.write(msgspec.json.encode(message) + b"\n")

        self._clients.add(asyncio.current_task())
        with contextlib.suppress(ConnectionError, asyncio.CancelledError), contextlib.closing(writer):
            try:
                while line := await reader.readline():
                    if line.strip() and (reply := await self._answer(line, send)):
                        send(reply)
                    await writer.drain()
            except ValueError:
                send(_error(None, INVALID_REQUEST, f"The message is over {MAX_MESSAGE_BYTES:,} bytes. Send less."))
                await _discard_line(reader)
        self._clients.discard(asyncio.current_task())

    async def _answer(self, line: bytes, send: Callable[[object], None]) -> object:
        try:
            message = msgspec.json.decode(line)
        except (ValueError, RecursionError):
            return _error(None, PARSE_ERROR, "That is not JSON. Send one JSON-RPC message a line.")
        if isinstance(message, list) and message:
            return [reply for part in message if (reply := await self._call(part, send))]
        return await self._call(message, send)

    async def _call(self, message: object, send: Callable[[object], None]) -> Result | None:
        def progress(backlog: dict[str, int]) -> None:
            send({"jsonrpc": "2.0", "method": "progress", "params": backlog})

        try:
            call = msgspec.convert(message, _Call)
        except msgspec.ValidationError as error:
            return _error(None, INVALID_REQUEST, f"That is not a JSON-RPC request: {error}.")
        if call.workspace not in (None, str(self._settings.workspace)):
            return _error(call.id, OTHER_WORKSPACE, "This daemon serves another workspace.")
        try:
            if call.db and call.method != "stop" and Path(call.db).resolve() != self._settings.openmem_db.resolve():
                raise Problem(
                    f"The daemon uses {self._settings.openmem_db}. Run `paramemd stop` to use another database."
                )
            if call.params and isinstance(call.params, list):
                raise BadRequest("Give the parameters by name, in an object.")
            reply = {
                "jsonrpc": "2.0",
                "id": call.id,
                "result": await self._handle(call.method, dict(call.params or {}), progress),
            }
        except Problem as problem:
            reply = _error(call.id, _CODES.get(type(problem), FAILED), str(problem))
        except Exception as error:
            log.exception("request failed", method=call.method)
            reply = _error(call.id, INTERNAL_ERROR, f"That failed ({type(error).__name__}). See `paramemd logs`.")
        return None if call.id is msgspec.UNSET else reply


def _error(call_id: object, code: int, message: str) -> Result:
    return {
        "jsonrpc": "2.0",
        "id": call_id,
        "error": {"code": code, "message": message.encode(errors="replace").decode()},
    }


async def _discard_line(reader: asyncio.StreamReader) -> None:
    """A client that is still sending would see a broken pipe instead of the refusal."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(2):
            while (chunk := await reader.read(65536)) and b"\n" not in chunk:
                pass


def _clear(path: Path) -> None:
    """Make the socket's folder, and remove a socket that nobody listens on."""
    make_folder(path.parent)
    if path.parent.stat().st_uid not in (os.getuid(), 0):
        raise PermissionError("its folder belongs to another user")
    if path.is_socket():
        with socket.socket(socket.AF_UNIX) as probe:
            if probe.connect_ex(str(path)) == 0:
                raise FileExistsError("another workspace's daemon listens there")
        path.unlink()
