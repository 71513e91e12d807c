"""Commands that set up a workspace, and start, steer and stop its daemon."""

from pathlib import Path

import click

from paramemd.cli.command import call, place_options, prints, settings, settings_loader
from paramemd.cli.output import say
from paramemd.errors import Problem
from paramemd.operations.methods import Result

STOP_WAIT_SECONDS = 10


def _show_init(result: Result) -> None:
    for path in result["created"]:
        say(f"Made {path}")
    say(f"{result['workspace']} is ready. Start the daemon with `paramemd run` or `paramemd service install`.")


@click.command()
@prints(_show_init)
def init() -> Result:
    """Make the folders that a workspace lacks. Nothing is overwritten.

    \b
    Example:
      paramemd init --workspace ~/.openclaw/workspace
    """
    from paramemd.operations import setup

    return setup.init(settings_loader(fallback=Path.cwd())())


@click.command()
@place_options
def run() -> None:
    """Run the daemon in the foreground.

    \b
    Example:
      PARA_EXTRACTOR=builtin paramemd run
    """
    from paramemd.daemon import server

    server.run(settings_loader())


@click.command()
@prints(lambda _: say("Paused. New lines are still indexed, and become facts after `paramemd resume`."))
def pause() -> Result:
    """Stop making facts for now, to free the machine.

    \b
    Example:
      paramemd pause
    """
    return call("pause")


@click.command()
@prints(lambda _: say("Resumed."))
def resume() -> Result:
    """Go on after a pause.

    \b
    Example:
      paramemd resume
    """
    return call("resume")


def _show_reload(result: Result) -> None:
    say(f"Reloaded. Changed: {', '.join(result['changed']) or 'nothing'}.")
    if result["needs_restart"]:
        say(f"Restart the daemon for: {', '.join(result['needs_restart'])}.")


@click.command()
@prints(_show_reload)
def reload() -> Result:
    """Have the daemon read its config file again.

    \b
    Example:
      paramemd reload
    """
    return call("reload")


@click.command()
@prints(lambda _: say("Stopped."))
def stop() -> Result:
    """Stop the daemon, and wait until it is gone.

    \b
    Example:
      paramemd stop
    """
    from filelock import FileLock

    result = call("stop")
    try:
        with FileLock(settings().daemon_lock, timeout=STOP_WAIT_SECONDS, mode=0o600):
            return result
    except TimeoutError as error:
        raise Problem(f"The daemon (process {result['pid']}) has not stopped yet. See `paramemd logs`.") from error
