"""How facts, memories and lines of notes are shown."""

import click

from paramemd.cli.output import fields, paint, safe, say, say_lines, table
from paramemd.operations.methods import Result


def show_hits(result: Result) -> None:
    for hit in result["results"]:
        source = place(hit["source"])
        details = [hit["date"], source != hit["ref"] and source, hit["superseded"] and "superseded"]
        click.echo(paint(hit["text"], dim=hit["superseded"]))
        click.echo(f"  {paint(hit['ref'], 'cyan')}  {paint('  '.join(filter(None, details)), dim=True)}")
    if not result["results"]:
        say("Nothing found.")


def show_list(result: Result) -> None:
    rows = [(row["ref"], row["date"], row["category"], marked(row)) for row in result["results"]]
    if rows:
        table(("Ref", "Date", "Category", "Text"), rows)
    else:
        say("Nothing is stored that fits.")


def show_record(record: Result) -> None:
    say_lines(record["text"])
    click.echo()
    marks = [record.get("tier") or record.get("status"), *filter(record.get, ("pinned", "provisional"))]
    fields(
        {
            "Ref": record["ref"],
            "Date": record["date"],
            "Category": record.get("category"),
            "State": ", ".join(filter(None, marks)),
            "Superseded by": record.get("superseded_by"),
            "Importance": record.get("importance"),
            "Accesses": record.get("access_count"),
            "Links": ", ".join(record.get("links", ())),
            "Source": place(record["source"]),
            "Written as": record["source"].get("wording"),
            "Repeated": ", ".join(place(repeat) or repeat["date"] for repeat in record.get("repeats", ())),
        }
    )
    if history := record.get("history"):
        click.echo(f"\n{paint('Earlier values', bold=True)}")
        for old in history:
            click.echo(f"  {old['date']} to {old['superseded_on']}  {safe(old['text'])}  {paint(old['ref'], 'cyan')}")


def marked(record: Result) -> str:
    return f"{record['text']}{' (superseded)' * record['superseded']}"


def place(source: Result) -> str:
    return ":".join(str(source[key]) for key in ("path", "line") if source["path"] and source[key])
