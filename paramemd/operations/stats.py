"""`stats`: how much is remembered, and of what kind."""

import datetime
from collections import Counter

from paramemd.model.names import group_of
from paramemd.operations.methods import Request, Result
from paramemd.operations.workspace import Workspace


def stats(ws: Workspace, request: Request) -> Result:
    query = """
        select kind, category, count(*), avg(importance), min(day), max(day) from records
        where active group by kind, category order by count(*) desc
    """
    groups = ws.index.db.rows(query)
    entities = ws.roster.entities()
    counts: Counter[str] = Counter()
    for kind, _, count, *_ in groups:
        counts[kind] += count
    days = [datetime.date.fromordinal(day) for group in groups for day in group[4:]]
    return {
        "total": counts.total(),
        "facts": counts["fact"],
        "memories": counts["memory"],
        "superseded": sum(entity.superseded for entity in entities),
        "entities": Counter(group_of(entity.path, entity.type) for entity in entities),
        "tiers": {tier: sum(getattr(entity, tier) for entity in entities) for tier in ("hot", "warm", "cold")},
        "by_category": [
            {
                "kind": kind,
                "category": category,
                "n": count,
                "avg_imp": round(importance, 2),
                "latest": datetime.date.fromordinal(last),
            }
            for kind, category, count, importance, _, last in groups
        ],
        "oldest": min(days, default=None),
        "newest": max(days, default=None),
    }
