"""The entry point. It loads only the command that was asked for, and turns each failure into one line."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

import click

from paramemd import __version__
from paramemd.cli.command import shared_options
from paramemd.cli.output import safe
from paramemd.errors import Problem

SECTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "Use the memory": {
        "recall": ("search", "context", "get", "list", "stats"),
        "edit": ("add", "update", "delete"),
        "entity": ("entity",),
        "report": ("report",),
        "moving": ("export", "import"),
    },
    "Connect an agent": {
        "agents": ("connect", "mcp"),
    },
    "Run the daemon": {
        "life": ("init", "run", "pause", "resume", "reload", "stop"),
        "status": ("status",),
        "jobs": ("checkpoint", "decay"),
        "logs": ("logs",),
        "service": ("service",),
        "doctor": ("doctor",),
    },
}
"""Each module's commands, under the headings of the help page."""

_MODULES = {name: module for modules in SECTIONS.values() for module, names in modules.items() for name in names}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        members = vars(import_module(f"paramemd.cli.{_MODULES[cmd_name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _MODULES and not ctx.resilient_parsing:
            raise click.NoSuchCommand(args[0], possibilities=_MODULES, ctx=ctx)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, modules in SECTIONS.items():
            commands = (self.get_command(ctx, name) for names in modules.values() for name in names)
            with formatter.section(heading):
                formatter.write_dl([(str(one.name), one.get_short_help_str(70)) for one in commands if one])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="paramemd %(version)s")
@shared_options
def cli() -> None:
    """Long-term memory for an AI agent: daily notes in, current and searchable facts out.

    \b
    Example:
      paramemd search where does Dana live
    """


def main() -> None:
    # numpy's pool of threads only competes with the embedder's, and spins while idle.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal that lacks a character still gets the rest.
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(cli.main(prog_name="paramemd", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        _fail(f"{error.format_message()} See `{error.ctx.command_path if error.ctx else 'paramemd'} -h`.", 2)
    except Problem as problem:
        _fail(str(problem), problem.exit_code)
    except OSError as error:
        _fail(f"A file could not be used ({error}). Check its path and permissions, and the room on the disk.", 1)
    except click.Abort:
        _fail("Interrupted.", 130)


def _fail(message: str, code: int) -> NoReturn:
    click.echo(f"paramemd: {safe(message)}", err=True)
    sys.exit(code)
