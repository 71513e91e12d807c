"""Commands that hand the memory to agents."""

import os
from functools import partial
from pathlib import Path

import click

from paramemd.cli.command import place_options, prints, settings
from paramemd.cli.output import problems, say
from paramemd.operations.methods import Result

_DONE = {"add": "Added", "update": "Updated", "remove": "Removed"}


def _show_connect(result: Result) -> None:
    for change in result["changes"]:
        verb = f"Would {change['action']}" if result["dry_run"] else _DONE[change["action"]]
        say(f"{verb} {change['target']}" + " in OpenClaw's config" * (change["kind"] == "config"))
    for file in result["kept"]:
        say(f"Left {file} as you edited it")
    if not result["changes"]:
        say(f"Nothing to change. OpenClaw is {'connected' if result['connected'] else 'not connected'}.")
    elif not result["dry_run"]:
        state = "Connected. Keep the daemon running" if result["connected"] else "Disconnected. The memory is kept"
        say(f"{state}. To finish, run `openclaw gateway restart`.")
    problems(f"{limit['detail']} To change that: {limit['fix']}" for limit in result["limits"])


@click.command()
@prints(_show_connect)
@click.argument("host", type=click.Choice(["openclaw"], False))
@click.option("--remove", is_flag=True, help="Take the skill, the hook and the tools away again.")
@click.option("--dry-run", is_flag=True, help="Only show what would change.")
def connect(host: str, remove: bool, dry_run: bool) -> Result:
    """Give OpenClaw's agent its memory: a skill, a hook and tools.

    Only the owner's private conversations get it. Run it again after an upgrade or a change of settings.

    \b
    Examples:
      paramemd connect openclaw
      paramemd connect openclaw --remove
    """
    from paramemd.openclaw import connect
    from paramemd.service import launch

    given = settings()
    if remove:
        return connect.disconnect(given, dry_run=dry_run)
    environment = {name: value for name, value in launch.environment(given).items() if name != "PATH"}
    return connect.connect(given, launch.command(), environment, dry_run=dry_run)


@click.command()
@place_options
@click.option("--link", type=click.Path(path_type=Path), help="Serve OpenClaw, as `connect` sets it up.")
def mcp(link: Path | None) -> None:
    """Serve the memory to an MCP client, on stdin and stdout.

    \b
    Example:
      paramemd mcp --workspace ~/.openclaw/workspace
    """
    from paramemd.mcp.server import serve
    from paramemd.openclaw.guard import admit
    from paramemd.openclaw.link import read_link

    record = read_link(link) if link else None
    os.environ.update(record.environment if record else {})
    given = settings()
    serve(given, partial(admit, given, record) if record else None)
