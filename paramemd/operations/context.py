"""`context`: the most useful memory for the start of a conversation, or for a question, within a budget."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Annotated, NamedTuple

from msgspec import Meta

from paramemd.model.names import ARCHIVES, OWNER
from paramemd.model.summary import inline
from paramemd.operations.methods import Request, Result
from paramemd.operations.workspace import Workspace
from paramemd.search import ranking
from paramemd.search.query import Query

HEADING = "## Long-term memory (paramemd)"
LONGEST_LINE = 600
_ENTITIES = 40
_HITS = 12
_FROM_EACH_NEIGHBOUR = 3
_PIECE = re.compile(r"[A-Za-z]{1,5}|\d{1,2}|\S")


class Context(Request):
    query: str = ""
    budget: Annotated[int, Meta(ge=20, le=1_000_000)] = 1000


class _Line(NamedTuple):
    ref: str
    group: str
    """An entity's path, or the title of a section."""
    text: str


def context(ws: Workspace, request: Context) -> Result:
    """It is not an access, or memory would keep itself warm."""
    sections: dict[str, list[str]] = {}
    refs: dict[str, None] = {}
    used = tokens(HEADING)
    for line in _answers(ws, request.query) if request.query.strip() else _opening(ws, request.budget):
        text = inline(line.text)
        bullet = f"- {text if len(text) <= LONGEST_LINE else text[:LONGEST_LINE] + '…'}"
        opening = [] if line.group in sections else [f"### {_title(ws, line.group)}"]
        cost = sum(map(tokens, (*opening, bullet)))
        if line.ref not in refs and used + cost <= request.budget:
            sections.setdefault(line.group, opening).append(bullet)
            refs[line.ref] = None
            used += cost
    text = "\n\n".join([HEADING, *map("\n".join, sections.values())]) + "\n"
    return {"text": text if refs else "", "tokens": used if refs else 0, "refs": list(refs)}


def tokens(line: str) -> int:
    """An estimate that errs high, since the agent's tokenizer is not known."""
    return max(len(_PIECE.findall(line)), len(line) // 4) + 2


def _opening(ws: Workspace, budget: int) -> Iterator[_Line]:
    scored = []
    for path in dict.fromkeys([OWNER, *ws.roster.prominent(_ENTITIES)]):
        # Each further fact from one entity counts for less, so that one busy project leaves room for the rest.
        for rank, (score, ref, text) in enumerate([] if _is_archived(path) else ws.roster.highlights(path)):
            scored.append((score + (path == OWNER) - rank / 20, _Line(ref, path, text)))
    for rank, record in enumerate(ws.index.listing.select(kind="memory", limit=budget // 10)):
        scored.append(
            (1.5 + 4 * record.importance**2 - rank / 20, _Line(record.ref, "Lessons and other memories", record.text))
        )
    return (line for _, line in sorted(scored, key=lambda pair: pair[0], reverse=True))


def _answers(ws: Workspace, question: str) -> Iterator[_Line]:
    hits = [hit for hit in ranking.search(ws.index, Query(question, _HITS), ws.today) if not hit.superseded]
    lines = []
    for hit in hits:
        group = hit.entity or ("Lessons and other memories" if hit.kind == "memory" else "From notes and conversations")
        lines.append(_Line(hit.ref, group, f"{hit.text} ({hit.date})"))
    entities = list(dict.fromkeys(hit.entity for hit in hits if hit.entity))[:3]
    linked = chain.from_iterable((*ws.roster.linked_to(path), *ws.roster.linked_from(path))[:5] for path in entities)
    neighbours = [
        [_Line(ref, path, text) for _, ref, text in ws.roster.highlights(path)[:_FROM_EACH_NEIGHBOUR]]
        for path in dict.fromkeys((*linked, *entities))
    ]
    # The best hits, then one step along their links, and only then the weaker hits.
    best = _HITS // 2
    return chain(lines[:best], filter(None, chain.from_iterable(zip_longest(*neighbours))), lines[best:])


def _title(ws: Workspace, group: str) -> str:
    return next((inline(entity.name) for entity in ws.roster.entities(group)), group)


def _is_archived(path: str) -> bool:
    return path.startswith(f"{ARCHIVES}/")
