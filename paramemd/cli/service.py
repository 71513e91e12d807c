"""Commands that keep the daemon running as a service."""

import click

from paramemd.cli.command import place_options, prints, settings, settings_loader
from paramemd.cli.output import fields, safe, say
from paramemd.errors import StartRefused
from paramemd.operations.methods import Result
from paramemd.service import control

_manager = click.option("--manager", type=click.Choice(("systemd", "launchd"), False), help="If not this system's own.")


@click.group()
def service() -> None:
    """Run the daemon at each login, under systemd or launchd.

    Each workspace has a service of its own.

    \b
    Example:
      paramemd service install
    """


def _show_status(result: Result) -> None:
    if "content" in result:
        click.echo(result["content"], nl=False)
    else:
        daemon = f"process {result['pid']}" if result["pid"] else "not running"
        fields({"Service": f"{result['name']}, {result['state']}", "Daemon": daemon, "Workspace": result["workspace"]})
        if result["state"] == "not installed":
            say("Install it with `paramemd service install`.")
        elif result["state"] != "running":
            say(f"See why with `{result['log_command']}`. `paramemd service install` starts it again.")
        else:
            say(" ".join([f"Its file is {result['file']}.", *result.get("advice", ())]))
    if result["cron"]:
        warning = "These cron lines still run the old scripts on your files. Remove them with `crontab -e`:"
        click.echo("\n  ".join([warning, *map(safe, result["cron"])]), err=True)


@service.command()
@prints(_show_status)
@click.option("--print", "only_print", is_flag=True, help="Show the file and change nothing.")
@_manager
def install(only_print: bool, manager: str | None) -> Result:
    """Install the service with the settings in force, and start it.

    \b
    Example:
      PARA_MODEL=qwen2.5:3b paramemd service install
    """
    return (control.preview if only_print else control.install)(control.manager_for(settings(), manager))


def _show_removal(result: Result) -> None:
    removed = f"Stopped the service and removed {result['file']}. Your memory is untouched."
    say(removed if result["removed"] else f"No service is installed for {result['workspace']}.")


@service.command()
@prints(_show_removal)
@_manager
def uninstall(manager: str | None) -> Result:
    """Stop the service and remove its file.

    \b
    Example:
      paramemd service uninstall
    """
    return control.uninstall(control.manager_for(settings(), manager))


@service.command()
@prints(_show_status)
@_manager
def status(manager: str | None) -> Result:
    """Show whether the service is installed and running.

    \b
    Example:
      paramemd service status
    """
    return control.status(control.manager_for(settings(), manager))


@service.command(hidden=True)
@place_options
def run() -> None:
    """Run the daemon for launchd, which starts it again after any exit code but 0.

    \b
    Example:
      paramemd service run
    """
    from paramemd.daemon import server

    try:
        server.run(settings_loader())
    except StartRefused as refusal:
        click.echo(f"paramemd: {safe(refusal)}", err=True)
