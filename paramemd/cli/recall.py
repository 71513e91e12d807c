"""Commands that read the memory."""

from typing import Any

import click

from paramemd.cli.command import Day, F, call, prints
from paramemd.cli.output import fields, say_lines, table
from paramemd.cli.records import show_hits, show_list, show_record
from paramemd.operations.methods import Result


def _filters(function: F) -> F:
    options = (
        click.option("-n", "--limit", type=click.IntRange(min=1), default=10, help="At most this many (10)."),
        click.option("-e", "--entity", metavar="NAME", help="Only what is about this entity."),
        click.option("--category", metavar="NAME", help="Only this category."),
        click.option("--kind", type=click.Choice(("fact", "memory", "passage"), False), help="Only this kind."),
        click.option("--since", type=Day(), help="From this day on."),
        click.option("--until", type=Day(), help="Up to and including this day."),
        click.option("--history", is_flag=True, help="Superseded values too."),
    )
    for option in reversed(options):
        function = option(function)
    return function


@click.command()
@prints(show_hits)
@click.argument("query", nargs=-1, required=True)
@_filters
@click.option("--as-of", type=Day(), help="What was held true on this day.")
@click.option("--track/--no-track", default=True, help="Whether hits count as accesses (they do).")
def search(query: tuple[str, ...], **options: Any) -> Result:
    """Find facts, memories and lines of notes, by keywords and meaning.

    \b
    Examples:
      paramemd search where does Dana live
      paramemd search "deploy target" --entity kilnbook --as-of 2026-03-01
    """
    return call("search", query=" ".join(query), **options)


@click.command()
@prints(lambda result: say_lines(result["text"]))
@click.argument("query", nargs=-1)
@click.option("--budget", type=int, metavar="TOKENS", help="At most this many tokens (1000).")
def context(query: tuple[str, ...], budget: int | None) -> Result:
    """Print the most useful memory for a prompt, as Markdown.

    With no question, it is what a new conversation should know.

    \b
    Example:
      paramemd context --budget 400 plan a dinner with Dana
    """
    return call("context", query=" ".join(query), budget=budget)


@click.command()
@prints(show_record)
@click.argument("ref")
def get(ref: str) -> Result:
    """Show a fact or memory with its source line and earlier values.

    \b
    Example:
      paramemd get areas/people/dana#dan-002
    """
    return call("get", ref=ref)


@click.command("list")
@prints(show_list)
@_filters
@click.option("--order", type=click.Choice(("importance", "recent", "access")), help="By importance unless given.")
def list_records(**options: Any) -> Result:
    """List active facts and memories.

    \b
    Example:
      paramemd list --order recent --limit 20
    """
    return call("list", **options)


def _show_stats(result: Result) -> None:
    fields(
        {
            "Facts": f"{result['facts']:,} ({', '.join(f'{n:,} {tier}' for tier, n in result['tiers'].items())})",
            "Superseded": f"{result['superseded']:,}",
            "Memories": f"{result['memories']:,}",
            "Entities": ", ".join(f"{n:,} {kind}" for kind, n in result["entities"].items()) or "0",
            "Dates": result["oldest"] and f"{result['oldest']} to {result['newest']}",
        }
    )
    if rows := [[row[key] for key in ("kind", "category", "n", "avg_imp", "latest")] for row in result["by_category"]]:
        table(("Kind", "Category", "Count", "Importance", "Latest"), rows)


@click.command()
@prints(_show_stats)
def stats() -> Result:
    """Count what is remembered, by tier and category.

    \b
    Example:
      paramemd stats --json
    """
    return call("stats")
