"""The MCP server on stdio. It hands each call to the daemon, or with none does the work itself."""

import asyncio
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from paramemd import __version__
from paramemd.errors import Problem
from paramemd.mcp.tools import TOOLS, Tool
from paramemd.operations.client import Client
from paramemd.operations.methods import Result
from paramemd.settings import Settings

Guard = Callable[[dict[str, Any]], None]
"""Given a call's arguments, it raises a `Problem` if the caller may not use the memory."""


def serve(settings: Settings, guard: Guard | None = None) -> None:
    """Until the client closes the input."""

    async def run() -> None:
        async with stdio_server() as (incoming, outgoing):
            await service.server.run(incoming, outgoing, service.server.create_initialization_options())

    # Otherwise Ctrl-C would wait for the thread that reads stdin. The stores survive an end at any moment.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    service = Service(settings, guard)
    try:
        asyncio.run(run())
    finally:
        service.close()


class Service:
    def __init__(self, settings: Settings, guard: Guard | None = None) -> None:
        self.server = Server("paramemd", version=__version__, on_list_tools=self._list, on_call_tool=self._call)
        self._client = Client(settings)
        self._guard = guard
        # One thread, as the client needs. The loop stays free to answer pings.
        self._worker = ThreadPoolExecutor(1)

    def close(self) -> None:
        self._worker.submit(self._client.close)
        self._worker.shutdown()

    async def _list(self, _context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_describe(name, tool) for name, tool in TOOLS.items()])

    async def _call(
        self, _context: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        loop = asyncio.get_running_loop()
        try:
            result = await loop.run_in_executor(self._worker, self._answer, call.name, call.arguments or {})
        except Problem as problem:
            result = {"error": str(problem)}
        text = types.TextContent(type="text", text=msgspec.json.encode(result).decode())
        return types.CallToolResult(content=[text], is_error="error" in result)

    def _answer(self, name: str, arguments: dict[str, Any]) -> Result:
        if self._guard:
            self._guard(arguments)
        if name not in TOOLS:
            raise Problem(f"There is no tool {name[:80]!r}. Use one of: {', '.join(TOOLS)}.")
        # Models write null for an argument that they mean to leave out, and numbers as text.
        given = {key: value for key, value in arguments.items() if value is not None}
        try:
            tool = msgspec.convert(given, TOOLS[name], strict=False)
        except msgspec.ValidationError as error:
            raise Problem(f"Bad arguments for {name}: {error}.") from error
        return tool.run(self._client)


def _describe(name: str, tool: type[Tool]) -> types.Tool:
    schema = msgspec.json.schema(tool)["$defs"][tool.__name__]
    return types.Tool(
        name=name,
        description=schema["description"],
        input_schema={key: schema[key] for key in ("type", "properties", "required")},
        annotations=types.ToolAnnotations(
            read_only_hint=tool.effect == "reads", destructive_hint=tool.effect == "overwrites", open_world_hint=False
        ),
    )
