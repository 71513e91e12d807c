"""`stats`: how much is remembered, and of what kind."""

from collections import Counter

from paramemd.model.names import group_of
from paramemd.operations.methods import Request, Result
from paramemd.operations.roster import tier_counts
from paramemd.operations.workspace import Workspace


def stats(ws: Workspace, request: Request) -> Result:
    tallies, entities = ws.index.listing.tallies(), ws.roster.entities()
    return {
        "total": sum(tally.number for tally in tallies),
        "facts": sum(tally.number for tally in tallies if tally.kind == "fact"),
        "memories": sum(tally.number for tally in tallies if tally.kind == "memory"),
        "superseded": sum(entity.superseded for entity in entities),
        "entities": Counter(group_of(entity.path, entity.type) for entity in entities),
        "tiers": tier_counts(entities),
        "by_category": [
            {"kind": kind, "category": category, "n": number, "avg_imp": round(importance, 2), "latest": newest}
            for kind, category, number, importance, _, newest in tallies
        ],
        "oldest": min((tally.oldest for tally in tallies), default=None),
        "newest": max((tally.newest for tally in tallies), default=None),
    }
