"""An export as Markdown, with OpenMem's headings."""

from collections.abc import Iterable, Iterator

from paramemd.model.names import title
from paramemd.model.summary import END, START, inline
from paramemd.operations.methods import Result


def markdown(records: Iterable[Result]) -> Iterator[str]:
    """Its blocks, in order. Stored text is quoted, so that none of it can pass for a heading."""
    yield "# paramemd export"
    for record in records:
        if record["kind"] == "entity":
            name = record["header"].get("name") or title(record["entity"].rpartition("/")[2])
            yield f"## {inline(str(name))} ({inline(record['entity'])})"
            if written := record["summary"].replace(f"{START}\n{END}\n", "").strip():
                yield _quoted(written)
        elif record["kind"] == "fact":
            entry = record["entry"]
            yield from _item(
                "###", record, entry.get("id"), entry.get("created") or entry.get("timestamp") or "undated"
            )
        elif record["kind"] == "memory":
            yield from _item("##", record, record["id"], f"importance: {record['entry'].get('importance', 0.5):.2f}")


def _item(level: str, record: Result, item_id: object, detail: object) -> Iterator[str]:
    superseded = ", superseded" * (record["status"] != "active")
    yield inline(f"{level} [{record['category']}] #{item_id} ({detail}{superseded})")
    yield _quoted(record["content"])


def _quoted(text: str) -> str:
    return "\n".join(f"> {inline(line)}".rstrip() for line in text.splitlines())
