"""Commands that change the memory by hand."""

from typing import Any

import click

from paramemd.cli.command import ENTITY_TYPES, call, is_watched, prints
from paramemd.cli.output import counted, safe, say
from paramemd.model.refs import is_entity
from paramemd.operations.methods import Result

_category = click.option("--category", metavar="NAME", help="One of a fact's five categories, or a memory's six.")
_importance = click.option("--importance", type=click.FloatRange(0, 1), help="How readily it comes up.")
_type = click.option("--type", type=click.Choice(ENTITY_TYPES, False), help="Of the entity, if it is new.")


def _show_added(result: Result) -> None:
    if result["added"]:
        say(f"Added {result['ref']} [{result['category']}].")
    else:
        raised = f" Its importance is now {result['importance']:.2f}." if result["updated"] else ""
        say(f"Known already, as {result['ref']}.{raised}")
    for old in result["history"]:
        if old["superseded_by"] == result["ref"]:
            say(f"It replaces {old['ref']}: {old['text']}")


@click.command()
@prints(_show_added)
@click.argument("text")
@click.option("-e", "--entity", metavar="NAME", help="Store it as a fact about this entity.")
@_type
@_category
@_importance
@click.option("--pin", is_flag=True, help="Keep it hot.")
@click.option("--source", metavar="TEXT", help="Where a memory came from (manual).")
@click.option("--session-id", metavar="ID", help="The conversation that a memory came from.")
def add(**options: Any) -> Result:
    """Remember something, as a memory or as a fact about an entity.

    \b
    Examples:
      paramemd add "Restore a backup once a month, to test it" --category insight --importance 0.8
      paramemd add "Dana is allergic to walnuts" --entity Dana
    """
    return call("add", **options)


@click.command()
@prints(lambda result: say(f"Updated {result['ref']}: {result['text']}"))
@click.argument("ref")
@click.argument("text", required=False)
@click.option("-e", "--entity", metavar="NAME", help="Move it to this entity.")
@_type
@_category
@_importance
@click.option("--pin/--unpin", default=None, help="Keep it hot, or let it cool.")
@click.option("--revive", is_flag=True, help="It was superseded by mistake, and still holds.")
def update(**options: Any) -> Result:
    """Put a fact or memory right, pin it, or move it to another entity.

    \b
    Examples:
      paramemd update dana#dan-002 "Dana lives in Bern"
      paramemd update 12 --entity kilnbook --pin
    """
    return call("update", **options)


def _show_deleted(result: Result) -> None:
    if result["entity"]:
        say(f"Deleted {result['entity']} with {counted(len(result['deleted']), 'fact')}.")
    else:
        say(f"Deleted {', '.join(result['deleted']) or 'the line from the index'}.")
    if result["still_in"]:
        say(
            f"The text is still in {', '.join(result['still_in'])}, which paramemd never edits and will not read again."
        )


@click.command()
@prints(_show_deleted)
@click.argument("ref")
@click.option("-y", "--yes", is_flag=True, help="Delete a whole entity without being asked.")
def delete(ref: str, yes: bool) -> Result:
    """Forget a fact, a memory, a line or a whole entity, for good.

    \b
    Examples:
      paramemd delete dana#dan-002
      paramemd delete areas/people/dana --yes
    """
    if is_entity(ref) and not yes and is_watched():
        entity = call("entity.show", entity=ref)
        facts = counted(entity["active"] + entity["superseded"], "fact")
        yes = click.confirm(f"Delete {safe(entity['path'])} with {facts}, for good?", abort=True, err=True)
    return call("delete", ref=ref, confirm=yes)
