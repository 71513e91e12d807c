"""Everyone at work on one workspace at once."""

import asyncio
import contextlib
import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from paramemd.operations.workspace import Workspace
from tests.support.home import days_ago
from tests.support.mcp_tools import on_stdio

ILSE = "areas/people/ilse"
FOODS = ("walnuts", "celery", "sesame", "mustard", "peanuts", "shellfish", "kiwi", "soy", "almonds", "eggs")


def save(file, text, turn):
    """In place as nano does, or beside it and then over it as vim does."""
    draft = file.with_name(f".{file.name}.new") if turn % 2 else file
    draft.write_text(text)
    draft.replace(file)


class Crowd:
    """Each keeps a record of the writes that were acknowledged to it. The quick ones go on until the slow are done."""

    def __init__(self, home):
        self.home = home
        self.stored, self.remarks = [], []
        self.busy = True

    def turns(self):
        for turn in count():
            yield turn
            if not self.busy:
                return
            time.sleep(0.1)

    def second_daemon(self):
        assert self.home.run("run", check=False, timeout=30).returncode == 78

    def command_line(self, name):
        for text, *place in ([f"Ilse owns a {name}", "--entity", ILSE], [f"The {name} is in the attic"]):
            assert self.home.json("add", text, *place)["added"]
            self.stored.append(text)

    async def agent(self, name):
        """Both offer one memory in common, and just one may be told that it is new."""
        async with on_stdio(self.home) as tools:
            for turn in range(5):
                for text in (f"The {name} agent keeps locker {turn}", f"Shelf {turn} holds jars"):
                    if (await tools("add", content=text))["added"]:
                        self.stored.append(text)
                await tools("search", query="Ilse allergy")

    def note_writer(self):
        for food, _ in zip(FOODS, self.turns(), strict=False):
            self.home.append(f"memory/{days_ago(0)}.md", f"- Ilse is allergic to {food}.\n")
            self.stored.append(f"Ilse is allergic to {food}.")
            time.sleep(0.3)

    def editor(self):
        """Two programs that save in the very same instant cannot both win, so it waits out paramemd's writes."""
        facts, summary = (self.home.root / "para" / ILSE / name for name in ("facts.json", "summary.md"))
        with contextlib.closing(Workspace(self.home.settings)) as ws:
            for turn in self.turns():
                self.stored.append(text := f"Ilse keeps ticket {turn}")
                self.remarks.append(remark := f"Remark {turn}, by hand.")
                with ws.locked():
                    document = json.loads(facts.read_text())
                    document["facts"].append({"fact": text, "colour": "teal"})
                    save(facts, json.dumps(document), turn)
                    lines = summary.read_text().splitlines()
                    # Above the generated part, inside it, or below it.
                    lines.insert((0, len(lines) // 2, len(lines))[turn % 3], remark)
                    save(summary, "\n".join([*lines, ""]), turn)


async def test_no_write_is_lost_or_doubled_when_all_work_at_once(home):
    crowd, in_thread = Crowd(home), asyncio.to_thread
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(8))
    with home.daemon():
        home.call("decay")
        quick = asyncio.gather(in_thread(crowd.note_writer), in_thread(crowd.editor))
        try:
            commands = (in_thread(crowd.command_line, name) for name in ("cello", "kayak", "loom"))
            await asyncio.gather(in_thread(crowd.second_daemon), *commands, crowd.agent("red"), crowd.agent("blue"))
        finally:
            crowd.busy = False
            await quick
        assert not home.call("checkpoint")["problems"]
        assert home.active() == sorted(crowd.stored)

    facts = home.facts()
    assert sorted(fact["fact"] for fact in facts) == sorted(text for text in crowd.stored if text.startswith("Ilse"))
    assert all(fact["colour"] == "teal" for fact in facts if "ticket" in fact["fact"])
    summary = (home.root / "para" / ILSE / "summary.md").read_text()
    assert [summary.count(text) for text in (*crowd.remarks, "allergic to walnuts")] == [1] * (len(crowd.remarks) + 1)
