"""The tools, through the official client."""

import asyncio
import contextlib
import json
import sqlite3

import pytest

from paramemd.store.openmem import COLUMNS
from tests.support.home import days_ago
from tests.support.mcp_tools import in_process, on_stdio

ROW = {*COLUMNS, "created_at_human", "updated_at_human"}
DANA = "areas/people/dana"


async def test_every_tool_is_listed_and_answers_on_stdio_through_the_daemon(home):
    home.entity(DANA, "Dana is allergic to walnuts")
    calls = {
        "add": ({"content": "Backups are tested monthly"}, '"added": true'),
        "search": ({"query": "nut allergy"}, "walnuts"),
        "list": ({}, "monthly"),
        "update": ({"id": 1, "content": "Backups are tested weekly"}, "weekly"),
        "stats": ({}, '"total_memories": 2'),
        "context": ({}, "## Long-term memory (paramemd)"),
        "entity": ({"name": "dana"}, "walnuts"),
        "delete": ({"id": 1}, '"deleted": true'),
    }
    with home.daemon():
        async with on_stdio(home, mode="legacy") as tools:
            home.settle()
            listed = (await tools.client.list_tools()).tools
            assert {tool.name for tool in listed} == {f"memory_{name}" for name in calls}
            assert all(len(tool.description) <= 110 and "$ref" not in str(tool.input_schema) for tool in listed)
            for name, (arguments, expected) in calls.items():
                assert expected in json.dumps(await tools(name, **arguments))


async def test_several_clients_share_one_memory_with_no_daemon(home):
    async with on_stdio(home) as first, in_process(home) as second, in_process(home) as third:
        clients = (first, second, third)
        added = await asyncio.gather(*(clients[n % 3]("add", content=f"Shelf {n} holds jars") for n in range(12)))
        assert sorted(memory["id"] for memory in added) == list(range(1, 13))
        assert [(await tools("list", limit=50))["count"] for tools in clients] == [12] * 3


async def test_it_carries_on_when_the_daemon_comes_and_goes(home):
    async with in_process(home) as tools:
        await tools("add", content="Before")
        with home.daemon():
            await tools("add", content="During")
        await tools("add", content="After")
        assert {row["content"] for row in (await tools("list"))["memories"]} == {"Before", "During", "After"}


async def test_a_memory_has_openmems_results(home):
    async with in_process(home) as tools:
        text = "The kiln fires at cone six"
        added = await tools("add", content=text, category="fact", session_id="s1", check_duplicate=False)
        assert added == {"added": True, "id": 1, "category": "fact", "importance": 0.5}
        assert (await tools("add", content=text))["updated"] is False
        again = await tools("add", content=text, importance=7)
        assert again.pop("note") and again == {"added": False, "updated": True, "id": 1}

        (row,) = (await tools("list"))["memories"]
        with contextlib.closing(sqlite3.connect(home.settings.openmem_db)) as db:
            db.row_factory = sqlite3.Row
            stored = dict(db.execute("select * from memories").fetchone())
        assert row.keys() == ROW and {key: row[key] for key in COLUMNS} == stored
        assert (row["importance"], row["source"], row["session_id"]) == (1, "agent", "s1")
        assert row["created_at_human"][:10] == days_ago(0)

        (hit,) = (await tools("search", query="what's the kiln's cone?"))["memories"]
        assert hit.keys() == ROW - {"session_id"} | {"fts_rank"}
        updated = await tools("update", id="#1", importance=0)
        assert updated["updated"] and updated["memory"].keys() == ROW and updated["memory"]["importance"] == 0
        assert await tools("delete", id="1") == {"deleted": True, "id": 1}
        assert await tools("list") == {"count": 0, "memories": []}


async def test_facts_and_lines_are_rows_whose_id_is_their_ref(home):
    home.entity(DANA, "Lives in Bern")
    note = home.note("2026-03-02", "The greenhouse vent sticks in frost")
    async with in_process(home) as tools:
        fact = (await tools("search", query="where does Dana live"))["memories"][0]
        assert (fact["id"], fact["entity"]) == (f"{DANA}#dan-001", "Dana")
        assert (await tools("update", id=fact["id"], content="Lives in Graz"))["memory"]["content"] == "Lives in Graz"
        assert [fact["content"] for fact in (await tools("entity", name="Dana"))["facts"]] == ["Lives in Graz"]
        assert (await tools("entity"))["entities"] == [{"name": "Dana", "type": "people", "count": 1}]

        line = (await tools("search", query="greenhouse vent"))["memories"][0]
        assert (line["id"], line["created_at_human"]) == ("memory/2026-03-02.md:1", "2026-03-02 00:00")
        assert (await tools("delete", id=line["id"]))["still_in"] == [line["id"]]
        await tools("delete", id=fact["id"])
        assert (await tools("search", query="greenhouse Graz"))["count"] == 0
    assert "greenhouse" in note.read_text()


async def test_stats_count_a_category_once_for_facts_and_memories(home):
    home.entity(DANA, {"fact": "Likes oolong", "category": "preference", "created": "2026-01-05"})
    async with in_process(home) as tools:
        await tools("add", content="Short answers are best", category="preference", importance=0.9)
        stats = await tools("stats")
    (group,) = stats["by_category"]
    assert (group["category"], group["count"], group["avg_importance"]) == ("preference", 2, 0.7)
    assert (stats["total_memories"], stats["oldest_memory"], stats["newest_memory"]) == (2, "2026-01-05", days_ago(0))


async def test_no_tool_deletes_a_whole_entity(home):
    home.entity(DANA, "Lives in Bern")
    async with in_process(home) as tools:
        for name in (DANA, "Dana", f"{DANA}#", "#Dana", ""):
            assert "not the id of one memory" in await tools("delete", id=name, confirm=True, fails=True)
    assert len(home.facts()) == 1


async def test_loose_arguments_are_taken_as_meant(home):
    async with in_process(home) as tools:
        await tools("add", content="Tea at four", category="Preference", importance="0.8", source=None)
        for limit in ("5", 0, 10**6, None):
            assert (await tools("search", query="tea", limit=limit, category=""))["count"] == 1


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("add", {}, "content"),
        ("add", {"content": " "}, "empty"),
        ("add", {"content": "x" * 30_000}, "20000"),
        ("add", {"content": "Tea", "category": "drinks"}, "insight"),
        ("update", {"id": 1}, "Give content"),
        ("update", {"id": 9, "content": "Tea"}, "no fact or memory"),
        ("list", {"order": "random"}, "order"),
        ("entity", {"name": "Nobody"}, "No entity"),
        ("forget", {}, "memory_delete"),
    ],
)
async def test_a_bad_call_is_refused_with_the_reason(home, tool, arguments, advice):
    async with in_process(home) as tools:
        assert advice in await tools(tool, fails=True, **arguments)


async def test_a_secret_is_neither_stored_nor_handed_back(home):
    secret = "ghp_" + "a1B2" * 9
    async with in_process(home) as tools:
        await tools("add", content=f"The deploy token is {secret}")
        assert secret not in json.dumps(await tools("search", query="deploy token"))
    assert not home.holding(secret)


async def test_the_file_that_openmems_hook_reads_follows_every_change(home):
    def cached():
        return [row["content"] for row in json.loads((home.root / "memory/openmem-cache.json").read_text())["memories"]]

    async with in_process(home) as tools:
        await tools("add", content="Minor", importance=0.2)
        await tools("add", content="Major", importance=0.9)
        assert cached() == ["Major", "Minor"]
        await tools("update", id=1, content="Urgent", importance=1)
        assert cached() == ["Urgent", "Major"]
        await tools("delete", id=2)
        assert cached() == ["Urgent"]


async def test_a_placeholder_for_a_date_or_a_category_fails_no_call(home):
    home.entity(DANA, {"fact": "Dana rows", "created": "0001-01-01"})
    async with in_process(home) as tools:
        assert (await tools("stats"))["total_memories"] == 1
        assert (await tools("update", id=f"{DANA}#dan-001", content="Dana sails", category=""))["updated"]
