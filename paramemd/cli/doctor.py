"""The `doctor` command."""

import os
import re
from collections.abc import Iterator
from shlex import quote

import click
import msgspec

from paramemd.cli.command import fail_afterwards, prints, settings
from paramemd.cli.output import counted, paint, safe
from paramemd.errors import StartRefused
from paramemd.operations.doctor.finding import Finding
from paramemd.operations.methods import Result
from paramemd.settings import Settings, config_path

_COLOURS = {"ok": "green", "unused": None, "warning": "yellow", "failed": "red"}


def _show(result: Result) -> None:
    for finding in result["checks"]:
        state = paint(finding["state"].ljust(7), _COLOURS[finding["state"]], dim=finding["state"] == "unused")
        click.echo(f"{state}  {finding['check']:<10}  {safe(finding['detail'])}")
        if finding["fix"]:
            click.echo(f"{'':21}Run: {paint(finding['fix'], bold=True)}")


@click.command()
@prints(_show)
def doctor() -> Result:
    """Check the whole setup, and say how to fix what is wrong.

    It changes nothing. What is optional and absent is no failure.

    \b
    Example:
      paramemd doctor
    """
    try:
        findings = list(_examine(settings()))
    except StartRefused as refusal:
        findings = [Finding("Settings", "failed", str(refusal), _mend_settings(str(refusal)))]
    if failures := sum(finding.state == "failed" for finding in findings):
        fail_afterwards(f"{counted(failures, 'check')} failed. Run the command given with each.")
    return {"ok": not failures, "checks": msgspec.to_builtins(findings)}


def _examine(settings: Settings) -> Iterator[Finding]:
    from paramemd.openclaw.health import check
    from paramemd.operations.doctor import home, programs
    from paramemd.service import control, cron

    yield from home.check_workspace(settings)
    yield from home.check_facts(settings)
    yield from home.check_memories(settings)
    yield from home.check_daemon(settings, installed=control.manager_for(settings).file.exists())
    for line in cron.leftover_lines():
        yield Finding("Cron", "warning", f"This line still runs an old script: {line}", "crontab -e")
    yield from programs.check_ollama(settings)
    yield from programs.check_embedder(settings)
    yield from programs.check_qmd(settings)
    link = check(settings)
    match link.state:
        case "connected" | "absent":
            yield Finding("OpenClaw", "ok" if link.state == "connected" else "unused", link.detail)
        case _:
            yield Finding("OpenClaw", "failed" if link.state == "outdated" else "warning", link.detail, link.fix)


def _mend_settings(refusal: str) -> str:
    """A refusal names the place that the bad setting came from."""
    if "paramemd init" in refusal:
        return "paramemd init"
    variables = [name for name in re.findall(r"\b[A-Z]+_[A-Z_]+", refusal) if name in os.environ]
    if variables and str(config_path()) not in refusal:
        return f"unset {variables[0]}"
    return f"${{EDITOR:-vi}} {quote(str(config_path()))}"
