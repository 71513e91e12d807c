"""Commands that take a memory out of a workspace, and bring one in."""

from pathlib import Path

import click
import msgspec

from paramemd.cli.command import call, fail_afterwards, prints, whole_path
from paramemd.cli.output import counted, problems, safe, say, table
from paramemd.operations.methods import Result

MOST_ROWS = 20


def _show_export(result: Result) -> None:
    if click.get_current_context().params["form"] == "json":
        for record in result["records"]:
            click.echo(msgspec.json.encode(record))
        return
    from paramemd.cli.export_page import markdown

    for block in markdown(result["records"]):
        click.echo("\n".join([*map(safe, block.split("\n")), ""]))


@click.command()
@prints(_show_export)
@click.option(
    "--format",
    "form",
    type=click.Choice(("json", "md"), False),
    default="json",
    help="json (the default) is a record a line, and can be imported. md is for reading.",
)
def export(form: str) -> Result:
    """Print every fact and memory, with its history.

    \b
    Example:
      paramemd export > backup.jsonl
    """
    result = call("export")
    if result["problems"]:
        fail_afterwards(f"The export is incomplete. {' '.join(result['problems'])}")
    return result


def _show_import(result: Result) -> None:
    if 0 < len(result["added_to"]) <= MOST_ROWS or (result["added_to"] and result["dry_run"]):
        table(("Entity", "New facts"), result["added_to"].items())
    kinds = {"entities": "entity", "facts": "fact", "memories": "memory", "notes": "note"}
    added = ", ".join(counted(result[many], one, many) for many, one in kinds.items() if result[many]) or "nothing"
    known = f" {result['known']:,} known already." if result["known"] else ""
    say(f"{'Would add' if result['dry_run'] else 'Added'} {added}.{known}")
    if result["notes"] and not result["dry_run"]:
        say("The daemon makes facts of the notes, or `paramemd checkpoint` does.")
    problems(result["problems"])


@click.command("import")
@prints(_show_import)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Show what would be added, and change nothing.")
def import_store(folder: Path, dry_run: bool) -> Result:
    """Take in another PARA store, an OpenMem database or an export.

    FOLDER can also be one file. The originals are kept, and what is known already is not added again.

    \b
    Example:
      paramemd import ~/clawd --dry-run
    """
    result = call("import", path=str(whole_path(folder).resolve()), dry_run=dry_run)
    if result["problems"]:
        fail_afterwards("Not all of it could be imported. The rest is not affected.")
    return result
