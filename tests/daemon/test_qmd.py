import asyncio
import time

import pytest

from paramemd.daemon import worker
from paramemd.daemon.qmd_queue import QmdQueue
from paramemd.errors import Problem
from paramemd.operations.qmd import Qmd
from tests.support.fake_qmd import FakeQmd
from tests.support.home import wait_for


@pytest.fixture
def qmd(home, monkeypatch):
    monkeypatch.setenv("QMD_CONFIG_DIR", str(home.path))
    return FakeQmd(home)


async def running(home, problems, condition, keep_changing=False):
    queue = QmdQueue(home.settings, problems)
    task = asyncio.create_task(queue.worker.run())
    queue.changed()
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)
            if keep_changing:
                queue.changed()
    task.cancel()
    await asyncio.wait([task])


def test_a_burst_of_writes_causes_at_most_two_updates_and_never_at_once(home, qmd):
    home.env["PARA_QMD_QUIET"] = "2"
    home.note("2026-03-02", "Ilse lives in Bonn.")
    with home.daemon():
        for number in range(50):
            home.append("memory/2026-03-02.md", f"- Heartbeat {number}: all quiet.\n")
            time.sleep(0.02)
        home.settle()
        wait_for(lambda: qmd.updates and not home.call("status")["qmd"]["pending"] and qmd.events[-1] == "end")
    assert qmd.updates <= 2
    assert set(qmd.events[1::2]) == {"end"}
    assert {event.split()[1][-3:] for event in qmd.events[::2]} == {"077"}


async def test_changes_that_never_let_up_still_get_an_update(home, qmd):
    home.env |= {"PARA_QMD_QUIET": "600", "PARA_QMD_LONGEST_WAIT": "0.1"}
    await running(home, {}, lambda: qmd.updates, keep_changing=True)
    assert qmd.updates


@pytest.mark.parametrize(("fault", "cause"), [("fails", "it broke"), ("hangs", "ran for over")])
async def test_a_fault_is_named_and_tried_again(home, qmd, monkeypatch, fault, cause):
    monkeypatch.setattr(worker, "FIRST_RETRY_SECONDS", 0.05)
    home.env["PARA_QMD_TIMEOUT"] = "0.5"
    qmd.set_fault(fault)
    problems, seen = {}, set()

    def healed():
        if problems:
            seen.update(problems.values())
            qmd.set_fault(None)
        return seen and not problems

    await running(home, problems, healed)
    assert any(cause in problem for problem in seen) and qmd.updates


async def test_the_three_collections_go_to_the_default_index(home, qmd):
    home.env["PARA_QMD_EMBED"] = "yes"
    await Qmd(home.settings).update()
    assert [call.split()[6] for call in qmd.calls[:3]] == ["para", "para-facts", "memory"]
    assert qmd.calls[3:] == ["--index index update", "--index index embed"]


@pytest.mark.parametrize(
    ("collection", "reason"),
    [("para: {path: /elsewhere}", "'para' is taken"), ("docs: {path: /docs, update: git pull}", "hook of 'docs'")],
)
async def test_the_users_names_and_hooks_are_left_alone(home, qmd, collection, reason):
    (home.path / "index.yml").write_text(f"collections:\n  {collection}\n")
    queue = QmdQueue(home.settings, {})
    await queue.qmd.update()
    assert {call.split()[1] for call in qmd.calls} == {f"paramemd-{home.settings.key}"}
    assert reason in queue.status()["note"]


async def test_a_missing_program_is_named(home):
    home.env["PARA_QMD"] = str(home.path / "absent")
    with pytest.raises(Problem, match="change PARA_QMD"):
        await Qmd(home.settings).update()
