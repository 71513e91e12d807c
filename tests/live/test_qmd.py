import json
import subprocess

import pytest

from tests.support.home import wait_for

pytestmark = pytest.mark.live


@pytest.fixture
def home(home):
    home.env |= {"PARA_QMD": "auto", "PARA_QMD_QUIET": "0.5", "XDG_CONFIG_HOME": str(home.path / ".config")}
    home.entity("areas/people/ilse")
    return home


def qmd(home, *arguments):
    return subprocess.run(["qmd", *arguments], env=home.env, cwd=home.path, capture_output=True, text=True)


def found(home, *arguments):
    done = qmd(home, *arguments, "--json")
    return [] if done.returncode else [hit["file"] for hit in json.loads(done.stdout)]


def test_qmd_finds_a_new_fact_with_no_step_by_hand(home):
    with home.daemon():
        home.note("2026-03-02", "Ilse lives in Zürich.")
        for collection, file in (("para", "ilse/summary.md"), ("para-facts", "ilse/facts.json"), ("memory", "02.md")):
            (hit,) = wait_for(lambda name=collection: found(home, "search", "ilse zürich", "-c", name), 120)
            assert hit.endswith(file)
        assert home.call("status")["qmd"]["index"] == "index"


def test_a_users_update_hook_is_never_run(home):
    (docs := home.path / "docs").mkdir()
    qmd(home, "collection", "add", str(docs), "--name", "docs")
    assert qmd(home, "collection", "update-cmd", "docs", "touch hooked").returncode == 0
    home.note("2026-03-02", "Ilse lives in Bonn.")
    assert home.json("checkpoint")["problems"] == []
    assert found(home, "--index", f"paramemd-{home.settings.key}", "search", "ilse bonn", "-c", "para")
    assert list(home.path.rglob("hooked")) == []
