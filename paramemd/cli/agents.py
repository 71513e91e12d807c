"""Commands that hand the memory to agents."""

import click

from paramemd.cli.command import place_options, settings


@click.command()
@place_options
def mcp() -> None:
    """Serve the memory to an MCP client, on stdin and stdout.

    \b
    Example:
      paramemd mcp --workspace ~/.openclaw/workspace
    """
    from paramemd.mcp.server import serve

    serve(settings())
