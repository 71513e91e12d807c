"""The tools. Each is its arguments, a docstring that the model reads, and the operation that answers it.

The first six have OpenMem's names, arguments and results.
"""

import datetime
import time
from collections import defaultdict
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from paramemd.errors import Problem
from paramemd.model.fact import MEMORY_CATEGORIES
from paramemd.model.refs import is_entity
from paramemd.operations.client import Client
from paramemd.operations.methods import Result

MOST_FOUND = 50
MOST_LISTED = 100
MOST_TOKENS = 8000

Id = Annotated[int | str, Meta(description="The id from a search or list result.")]
Importance = Annotated[float, Meta(description="0 to 1.")]
Number = TypeVar("Number", int, float)


class Tool(Struct):
    effect: ClassVar[Literal["reads", "adds", "overwrites"]] = "reads"

    def run(self, client: Client) -> Result:
        raise NotImplementedError


class Search(Tool):
    """Search long-term memory for people, projects, decisions and preferences. Ask in plain words."""

    query: str
    limit: int = 10
    category: str = ""

    def run(self, client: Client) -> Result:
        limit = _within(self.limit, 1, MOST_FOUND)
        return client.call("rows.search", {"query": self.query, "limit": limit, "category": self.category or None})


class Add(Tool):
    """Remember one thing for later conversations."""

    effect = "adds"

    content: Annotated[str, Meta(description="One sentence that is clear by itself.")]
    category: Annotated[str, Meta(extra_json_schema={"enum": list(MEMORY_CATEGORIES)})] = "general"
    importance: Importance = 0.5
    source: str = "agent"
    session_id: str = ""

    def run(self, client: Client) -> Result:
        params = {"text": self.content, "category": self.category, "importance": _within(self.importance, 0, 1)}
        memory = client.call("add", params | {"source": self.source, "session_id": self.session_id or None})
        if memory["added"]:
            return {key: memory[key] for key in ("added", "id", "category", "importance")}
        note = "Known already. Its importance was raised." if memory["updated"] else "Known already."
        return {"added": False, "updated": memory["updated"], "id": memory["id"], "note": note}


class List(Tool):
    """List what is in long-term memory."""

    limit: int = 10
    category: str = ""
    order: Literal["importance", "recent", "access"] = "importance"

    def run(self, client: Client) -> Result:
        limit = _within(self.limit, 1, MOST_LISTED)
        return client.call("rows.list", {"limit": limit, "category": self.category or None, "order": self.order})


class Update(Tool):
    """Correct one memory. Give its id and what should change."""

    effect = "overwrites"

    id: Id
    content: str | UnsetType = UNSET
    category: str | UnsetType = UNSET
    importance: Importance | UnsetType = UNSET

    def run(self, client: Client) -> Result:
        importance = UNSET if self.importance is UNSET else _within(self.importance, 0, 1)
        changes = {"text": self.content, "category": self.category or UNSET, "importance": importance}
        given = {key: value for key, value in changes.items() if value is not UNSET}
        if not given:
            raise Problem("Nothing to change. Give content, category or importance.")
        return client.call("rows.update", {"ref": _ref(self.id), **given})


class Delete(Tool):
    """Forget one memory for good."""

    effect = "overwrites"

    id: Id

    def run(self, client: Client) -> Result:
        ref = _ref(self.id)
        still_in = client.call("delete", {"ref": ref})["still_in"]
        return {"deleted": True, "id": int(ref) if ref.isdecimal() else ref} | (
            {"still_in": still_in} if still_in else {}
        )


class Stats(Tool):
    """Count what is in long-term memory, by category."""

    def run(self, client: Client) -> Result:
        stats = client.call("stats")
        # Facts and memories have a category in common.
        groups = defaultdict(list)
        for group in stats["by_category"]:
            groups[group["category"]].append(group)
        return {
            "total_memories": stats["total"],
            "by_category": sorted(map(_summed, groups.values()), key=lambda row: -row["count"]),
            "oldest_memory": stats["oldest"],
            "newest_memory": stats["newest"],
            "db_path": str(client.settings.openmem_db),
        }


class Context(Tool):
    """Get a short briefing from long-term memory: on a topic, or with no query on what matters most."""

    query: str = ""
    budget: Annotated[int, Meta(description="Most tokens.")] = 1000

    def run(self, client: Client) -> Result:
        context = client.call("context", {"query": self.query, "budget": _within(self.budget, 20, MOST_TOKENS)})
        return {"text": context["text"], "tokens": context["tokens"]}


class Entity(Tool):
    """Get the current facts about one person, company or project. With no name, list the known ones."""

    name: str = ""

    def run(self, client: Client) -> Result:
        if not self.name.strip():
            entities = client.call("entity.list")["entities"]
            entities.sort(key=lambda entity: (entity["hot"], entity["active"]), reverse=True)
            names = [{"name": one["name"], "type": one["type"], "count": one["active"]} for one in entities]
            return {"count": len(names), "entities": names[:MOST_LISTED]}
        entity = client.call("entity.show", {"entity": self.name})
        facts = [{"id": fact["ref"], "content": fact["text"], "date": fact["date"]} for fact in entity["facts"]]
        about = {key: entity[key] for key in ("name", "path", "type", "aliases", "links", "notes")}
        return about | {"count": len(facts), "facts": facts[:MOST_LISTED]}


TOOLS: dict[str, type[Tool]] = {
    f"memory_{tool.__name__.lower()}": tool for tool in (Search, Add, List, Update, Delete, Stats, Context, Entity)
}


def _within(value: Number, least: int, most: int) -> Number:
    return max(least, min(value, most))


def _ref(given: int | str) -> str:
    """OpenMem writes a number as `#7`."""
    ref = str(given).strip().removeprefix("#")
    if is_entity(ref):
        raise Problem(f"{ref[:80]!r} is not the id of one memory. Use an id from memory_search or memory_list.")
    return ref


def _summed(groups: list[Result]) -> dict[str, Any]:
    count = sum(group["n"] for group in groups)
    latest = datetime.date.fromisoformat(max(group["latest"] for group in groups))
    return {
        "category": groups[0]["category"],
        "count": count,
        "avg_importance": round(sum(group["n"] * group["avg_imp"] for group in groups) / count, 2),
        "latest": int(time.mktime(latest.timetuple())),
    }
