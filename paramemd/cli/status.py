"""The `status` command."""

import click

from paramemd.cli.command import call, prints
from paramemd.cli.output import counted, fields, problems
from paramemd.operations.methods import Result


def _show(status: Result) -> None:
    extractor, qmd, skipped = status.get("extractor"), status.get("qmd"), status.get("skipped", {})
    fields(
        {
            "Daemon": _daemon(status),
            "Workspace": status["workspace"],
            "Backlog": "{extract:,} to extract, {index:,} to index".format_map(status["backlog"]),
            "Extractor": f"ollama ({status.get('model')})" if extractor == "ollama" else extractor,
            "Search": status.get("search"),
            "qmd": qmd and ". ".join(filter(None, (qmd["state"], qmd["note"]))),
            **{job.replace("_", " ").capitalize(): _runs(status, job) for job in status.get("last_runs", ())},
            "Skipped": _skipped(skipped) if skipped.get("messages") else None,
        }
    )
    problems(status["problems"])


@click.command()
@prints(_show)
def status() -> Result:
    """Show the backlog, the extractor in use, the schedule and any problems.

    \b
    Example:
      paramemd status
    """
    return call("status")


def _daemon(status: Result) -> str:
    if not status["running"]:
        return "not running; start it with `paramemd run`"
    return f"{'paused' if status['paused'] else 'running'}, process {status['pid']}"


def _runs(status: Result, job: str) -> str:
    times = {"last": status["last_runs"][job], "next": status.get("next_runs", {}).get(job)}
    return ", ".join(f"{label} {at[:16].replace('T', ' ')}" for label, at in times.items() if at) or "never run"


def _skipped(skipped: Result) -> str:
    senders = ", ".join(skipped["senders"])
    return f"{counted(skipped['messages'], 'message')} not known to be yours, from {senders}. {skipped['fix']}"
