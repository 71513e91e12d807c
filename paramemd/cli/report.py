"""The `report` command."""

from pathlib import Path

import click

from paramemd.cli.command import call, prints, whole_path
from paramemd.cli.output import counted, problems, say
from paramemd.errors import Problem
from paramemd.operations.methods import Result


def _show(result: Result) -> None:
    say(f"Wrote {result['file']}, with {counted(len(result['entities']), 'entity', 'entities')}.")
    problems(result["problems"])


@click.command()
@prints(_show)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="paramemd-report.html",
    show_default=True,
    help="The file to write.",
)
@click.option("--open", "in_browser", is_flag=True, help="Show it in your browser too.")
def report(output: Path, in_browser: bool) -> Result:
    """Write all that is remembered as one private web page.

    The page needs no network. Reading it does not count as a use of any fact.

    \b
    Example:
      paramemd report --open
    """
    from paramemd.report.page import write_page

    file = whole_path(output)
    if file.is_file() and file.stat().st_size and file.suffix.lower() not in (".html", ".htm"):
        raise Problem(f"{file} exists and is not a web page. Choose a name that ends in .html.")
    result = call("report")
    write_page(result, file)
    if in_browser:
        click.launch(file.as_uri())
    return result | {"file": str(file)}
