"""Commands that run one of the daemon's timed jobs now."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from paramemd.cli.command import call, is_watched, prints
from paramemd.cli.output import counted, fields, problems, say
from paramemd.operations.client import Progress
from paramemd.operations.methods import Result


def _show_checkpoint(result: Result) -> None:
    work = {"note": result["notes"], "line": result["passages"], "model call": result["model_calls"]}
    done = ", ".join(counted(number, name) for name, number in work.items())
    say(f"Up to date: {done} (extractor: {result['extractor']}).")
    problems(result["problems"])


@click.command()
@prints(_show_checkpoint)
def checkpoint() -> Result:
    """Read everything new now, and return when the backlog is empty.

    \b
    Example:
      paramemd checkpoint
    """
    if not is_watched():
        return call("checkpoint")
    with _progress_bar() as progress:
        return call("checkpoint", progress)


def _show_decay(result: Result) -> None:
    tiers = "{hot:,} hot, {warm:,} warm, {cold:,} cold".format_map(result)
    rewritten = counted(result["summaries_rewritten"], "summary", "summaries")
    say(f"{counted(result['entities'], 'entity', 'entities')}: {tiers}. {rewritten} rewritten.")
    findings = ("promoted", "cold_projects", "broken_links", "broken_chains")
    fields({name.replace("_", " ").capitalize(): ", ".join(result.get(name, ())) for name in findings})
    problems(result["problems"])


@click.command()
@prints(_show_decay)
@click.option("--quick", is_flag=True, help="Only update the summaries.")
def decay(quick: bool) -> Result:
    """Let unused facts cool, check links and chains, and name cold projects.

    \b
    Example:
      paramemd decay --quick
    """
    return call("decay", quick=quick)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task, done, before = bar.add_task("Reading", total=None), 0, 0

        def advance(backlog: dict[str, int]) -> None:
            # The backlog grows as notes are scanned, so the whole is not known at the start.
            nonlocal done, before
            left = sum(backlog.values())
            done, before = done + max(before - left, 0), left
            bar.update(task, completed=done, total=done + left or None, description=f"{left:,} to go")

        yield advance
