"""Printing for people. Colour goes only to a terminal, and stored text cannot drive one."""

import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence

import click

TIER_COLOURS = {"hot": "red", "warm": "yellow", "cold": "blue"}

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def safe(value: object) -> str:
    """On one line, with no control characters."""
    return _CONTROL.sub(" ", "" if value is None else str(value))


def paint(value: object, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    if os.environ.get("NO_COLOR"):
        return safe(value)
    return click.style(safe(value), fg=colour, bold=bold or None, dim=dim or None)


def say(value: object) -> None:
    click.echo(safe(value))


def say_lines(text: str) -> None:
    for line in text.splitlines():
        say(line)


def fields(values: Mapping[str, object]) -> None:
    """Labels and their values. Empty ones are left out."""
    given = {label: value for label, value in values.items() if value not in (None, "")}
    width = max(map(len, given), default=0)
    for label, value in given.items():
        click.echo(f"{paint(label.ljust(width), dim=True)}  {safe(value)}")


def problems(found: Iterable[str]) -> None:
    for problem in found:
        click.echo(f"{paint('!', 'red', bold=True)} {safe(problem)}")


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In a pipe, a row is one line with tabs between its cells."""
    cells = [list(map(safe, row)) for row in rows]
    if not sys.stdout.isatty():
        click.echo("\n".join(map("\t".join, [headings, *cells])))
        return
    # rich takes longer to load than a search takes to run.
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    drawn = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD, pad_edge=False)
    for row in cells:
        drawn.add_row(*(Text(cell, TIER_COLOURS.get(cell, "")) for cell in row))
    Console().print(drawn)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"
