"""The MCP tools through the official client, with the server in this process or in one of its own."""

import contextlib
import json
import sys

from mcp import Client, StdioServerParameters

from paramemd.mcp.server import Service


class Tools:
    def __init__(self, client):
        self.client = client

    async def __call__(self, tool, /, *, fails=False, **arguments):
        result = await self.client.call_tool(f"memory_{tool}", arguments)
        (block,) = result.content
        assert result.is_error == fails, block.text
        return json.loads(block.text)["error"] if fails else json.loads(block.text)


@contextlib.asynccontextmanager
async def in_process(home):
    with contextlib.closing(Service(home.settings)) as service:
        async with Client(service.server) as client:
            yield Tools(client)


@contextlib.asynccontextmanager
async def on_stdio(home, **options):
    server = StdioServerParameters(command=sys.executable, args=["-m", "paramemd", "mcp"], env=home.env)
    async with Client(server, **options) as client:
        yield Tools(client)
