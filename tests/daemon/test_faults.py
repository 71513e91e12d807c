"""The machine lets paramemd down: each fault is named, loses nothing, and heals without a restart."""

import contextlib
import errno
import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from paramemd.errors import Problem
from tests.support import kills
from tests.support.home import wait_for

NOTE = "memory/2026-03-02.md"
FOODS = ["walnuts", "celery", "sesame", "mustard", "shellfish", "peanuts"]


def test_being_killed_at_random_moments_changes_nothing():
    facts, active = kills.disturbed(seed=7, kills=5)
    assert facts and (facts, active) == kills.undisturbed(seed=7, kills=5)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_full_disk(home):
    home.note("2026-03-02", "Ilse lives in Bonn.")
    with home.daemon() as daemon:
        home.settle()
        # No file may grow, which is what a full disk comes to.
        usual = resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        home.append(NOTE, "- Ilse plays the cello.\n")
        wait_for(lambda: "room" in " ".join(home.call("status")["problems"]))
        with pytest.raises(Problem, match="room"):
            home.call("add", text="Ilse keeps bees.", entity="Ilse")
        assert [fact["fact"] for fact in home.facts()] == ["Ilse lives in Bonn."]
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, usual)
        wait_for(lambda: len(home.facts()) == 2 and not home.call("status")["problems"])


def test_a_read_only_folder_holds_up_its_own_facts_alone(home, monkeypatch):
    # Modes would not stop root, whom CI runs as.
    def refusing(path, *arguments, real=os.open, **options):
        if "/ilse/" in str(path):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, *arguments, **options)

    home.entity("areas/people/ana")
    home.note("2026-03-02", "Ilse lives in Bonn.", "Ana lives in Graz.")
    with monkeypatch.context() as patch, pytest.raises(Problem, match="Make it writable"):
        patch.setattr(os, "open", refusing)
        home.call("checkpoint")
    assert home.active() == ["Ana lives in Graz."]
    home.call("checkpoint")
    assert home.active() == ["Ana lives in Graz.", "Ilse lives in Bonn."]


def test_a_corrupt_index_and_ledger_are_made_again(home):
    home.note("2026-03-02", "Ilse lives in Bonn.")
    with home.daemon():
        home.settle()
        for file in (*home.settings.cache.glob("index.db*"), *home.settings.state_dir.glob("ledger.db*")):
            if not file.name.endswith("-shm"):
                file.write_bytes(b"rot" * (file.stat().st_size // 3))
        home.append(NOTE, "- Ilse plays the cello.\n")
        wait_for(lambda: len(home.facts()) == 2)
        assert home.call("checkpoint")["problems"] == []
        assert home.active() == ["Ilse lives in Bonn.", "Ilse plays the cello."]


def test_git_checkout_over_the_workspace(home):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *identity, *arguments], cwd=home.root, env=home.env, check=True, capture_output=True)

    def commit(name):
        home.settle()
        for command in (["add", "-A"], ["commit", "-m", name], ["tag", name]):
            git(*command)
        return home.active()

    git("init")
    home.note("2026-03-02", "Ilse lives in Bonn.")
    with home.daemon():
        home.call("add", text="The kiln fires on Fridays")
        before = commit("before")
        home.note("2026-03-09", "Ilse moved to Bern.")
        home.call("add", text="Backups run nightly")
        after = commit("after")
        for name, expected in (("before", before), ("after", after)):
            git("checkout", "--force", name)
            wait_for(lambda expected=expected: home.active() == expected)
            assert home.call("checkpoint")["problems"] == []
            assert home.active() == expected


@pytest.mark.parametrize("note_goes_too", [True, False])
def test_facts_that_a_checkout_took_back_return_from_their_note(home, note_goes_too):
    home.note("2026-03-02", "Ilse lives in Bonn.")
    home.call("checkpoint")
    facts = home.root / "para/areas/people/ilse/facts.json"
    committed = facts.read_bytes()
    later = home.note("2026-03-09", "Ilse moved to Bern.")
    home.call("checkpoint")
    if note_goes_too:
        later.unlink()
    facts.write_bytes(committed)
    home.call("checkpoint")
    home.note("2026-03-09", "Ilse moved to Bern.")
    home.call("checkpoint")
    assert home.active() == ["Ilse moved to Bern."]


@pytest.mark.parametrize("with_daemon", [True, False])
def test_many_commands_and_an_editor_at_once(home, with_daemon):
    def work(number):
        home.note(f"2026-03-{number + 1:02}", f"Ilse is allergic to {FOODS[number]}.")
        home.call("add", text=f"Locker {number} holds the spare parts")
        home.call("add", text=f"Owns boat{number}x", entity="Ilse")
        return home.found(FOODS[number])

    with home.daemon() if with_daemon else contextlib.nullcontext():
        with ThreadPoolExecutor(len(FOODS)) as pool:
            list(pool.map(work, range(len(FOODS))))
        home.call("checkpoint")
        assert len(home.active()) == 3 * len(FOODS)
    assert len({fact["id"] for fact in home.facts()}) == 2 * len(FOODS)
