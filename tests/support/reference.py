"""docs/commands.md, made from the commands' own help. Run this module to write it."""

from pathlib import Path

import click

from paramemd.cli.main import cli

FILE = Path(__file__).parents[2] / "docs/commands.md"
SHARED = {"help", "json", "workspace", "openmem_db"}
OPENING = """# Commands

Made from `paramemd COMMAND -h`. Commands also take `--workspace FOLDER` and `--db FILE`, and each that prints a result
takes `--json`.
"""


def commands(context=None):
    """Each command that does something, in its context."""
    context = context or click.Context(cli, info_name="paramemd", terminal_width=100)
    if not isinstance(context.command, click.Group):
        yield context
        return
    for name in context.command.list_commands(context):
        yield from commands(click.Context(context.command.get_command(context, name), context, name))


def reference():
    sections = [OPENING]
    for context in commands():
        command, formatter = context.command, context.make_formatter()
        command.format_usage(context, formatter)
        command.format_help_text(context, formatter)
        records = [param.get_help_record(context) for param in command.params if param.name not in SHARED]
        if options := list(filter(None, records)):
            with formatter.section("Options"):
                formatter.write_dl(options)
        sections.append(f"## {context.command_path.removeprefix('paramemd ')}\n\n```text\n{formatter.getvalue()}```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    FILE.write_text(reference())
