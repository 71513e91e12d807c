"""Commands for whole entities."""

from typing import Any

import click

from paramemd.cli.command import ENTITY_TYPES, call, prints
from paramemd.cli.output import fields, paint, say, say_lines, table
from paramemd.cli.records import marked
from paramemd.operations.methods import Result


@click.group()
def entity() -> None:
    """See, join, rename and archive people, companies, projects and topics.

    An entity is given by its name, an alias or its path.

    \b
    Example:
      paramemd entity show Dana
    """


def _show_entities(result: Result) -> None:
    if rows := [[row[key] for key in ("path", "name", "hot", "warm", "cold")] for row in result["entities"]]:
        table(("Entity", "Name", "Hot", "Warm", "Cold"), rows)
    else:
        say("No entities.")


def _show_entity(result: Result) -> None:
    click.echo(paint(result["name"], bold=True))
    created = ", ".join(filter(None, (result["created"], result["reason"])))
    aliases, links = (", ".join(result[key]) for key in ("aliases", "links"))
    fields({"Path": result["path"], "Aliases": aliases, "Created": created, "Links": links})
    if rows := [(fact["ref"], fact["date"], fact["tier"], marked(fact)) for fact in result["facts"]]:
        table(("Ref", "Date", "Tier", "Fact"), rows)
    if result["notes"]:
        say_lines(result["notes"])


def _show_move(result: Result) -> None:
    say(f"{result['from']} is now {result['path']} ({result['name']}).")


@entity.command("list")
@prints(_show_entities)
@click.option("--type", type=click.Choice((*ENTITY_TYPES, "inbox", "archives"), False), help="Only these.")
def list_entities(**options: Any) -> Result:
    """List entities, with their facts by tier.

    \b
    Example:
      paramemd entity list --type projects
    """
    return call("entity.list", **options)


@entity.command()
@prints(_show_entity)
@click.argument("entity")
@click.option("--history", is_flag=True, help="Superseded facts too.")
def show(**options: Any) -> Result:
    """Show all that is known about one entity.

    \b
    Example:
      paramemd entity show Dana --history
    """
    return call("entity.show", **options)


@entity.command()
@prints(_show_move)
@click.argument("entity")
@click.argument("into")
def merge(**options: Any) -> Result:
    """Join one entity into another. Its name stays as an alias.

    \b
    Example:
      paramemd entity merge Danni "Dana Whitlock"
    """
    return call("entity.merge", **options)


@entity.command()
@prints(_show_move)
@click.argument("entity")
@click.argument("name")
@click.option("--type", type=click.Choice(ENTITY_TYPES, False), help="Move it to this type too.")
def rename(**options: Any) -> Result:
    """Give an entity a new name. The old one stays as an alias.

    \b
    Example:
      paramemd entity rename kilnbook "Kiln Diary"
    """
    return call("entity.rename", **options)


@entity.command()
@prints(_show_move)
@click.argument("entity")
def archive(**options: Any) -> Result:
    """Move an entity to the archives. Search still finds its facts.

    \b
    Example:
      paramemd entity archive kilnbook
    """
    return call("entity.archive", **options)


@entity.command()
@prints(_show_move)
@click.argument("entity")
def restore(**options: Any) -> Result:
    """Bring an entity out of the archives or the inbox.

    \b
    Example:
      paramemd entity restore kilnbook
    """
    return call("entity.restore", **options)
