"""The `logs` command."""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from paramemd.cli.command import settings, shared_options, wants_json
from paramemd.cli.output import paint, safe
from paramemd.errors import Problem

POLL_SECONDS = 0.2
_COLOURS = {"warning": "yellow", "error": "red"}


@click.command()
@click.option("-f", "--follow", is_flag=True, help="Keep printing new events.")
@click.option("-n", "--lines", type=click.IntRange(min=0), default=50, help="Start this many events back (50).")
@shared_options
def logs(follow: bool, lines: int) -> None:
    """Show the latest events. They never hold text from a note.

    \b
    Example:
      paramemd logs -f
    """
    file = settings().log_file
    if not (follow or file.exists()):
        raise Problem("There is no log yet. `paramemd run` and `paramemd checkpoint` write one.")
    tail = Tail(file)
    earlier = list(tail.read())
    for line in earlier[max(len(earlier) - lines, 0) :]:
        _show(line)
    while follow:
        time.sleep(POLL_SECONDS)
        for line in tail.read():
            _show(line)


class Tail:
    """It follows files and not their names, so nothing is missed or repeated when the log rotates."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._offsets: dict[tuple[int, bytes], int] = {}

    def read(self) -> Iterator[bytes]:
        for file in sorted(self._file.parent.glob(f"{self._file.name}*"), reverse=True):
            with contextlib.suppress(FileNotFoundError), file.open("rb") as stream:
                # A new file can be given a deleted one's inode.
                identity = os.fstat(stream.fileno()).st_ino, stream.readline()
                stream.seek(self._offsets.get(identity, 0))
                for line in stream:
                    if line.endswith(b"\n"):
                        self._offsets[identity] = self._offsets.get(identity, 0) + len(line)
                        yield line


def _show(line: bytes) -> None:
    with contextlib.suppress(ValueError, KeyError):
        event = msgspec.json.decode(line, type=dict)
        when, level, name = event.pop("timestamp")[:19].replace("T", " "), event.pop("level"), event.pop("event")
        details = " ".join(f"{paint(key, 'cyan')}={safe(value)}" for key, value in event.items())
        readable = f"{paint(when, dim=True)} {paint(level.ljust(7), _COLOURS.get(level))} {safe(name)}  {details}"
        click.echo(line.rstrip() if wants_json() else readable.rstrip())
