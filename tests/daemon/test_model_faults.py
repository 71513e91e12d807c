import os
import shutil
from pathlib import Path

import pytest

from paramemd.errors import Problem
from paramemd.search.embedder import MODEL
from tests.support.fake_ollama import FakeOllama
from tests.support.home import wait_for

UNCLEAR = ["The shed key is kept with the neighbour", "The second printer takes the wide labels"]


def test_a_fault_shows_in_status_and_heals_by_itself(home, ollama):
    ollama.keeps = lambda asked: True
    ollama.stop()
    home.note("2026-03-02", *UNCLEAR)
    with home.daemon():
        wait_for(lambda: "ollama serve" in " ".join(home.call("status")["problems"]))
        ollama.start()
        wait_for(lambda: len(home.active()) == 2 and not home.call("status")["problems"])


@pytest.mark.parametrize("fault", ["missing", "slow", "garbage", "cut", "error"])
def test_no_fault_loses_a_line(home, ollama, fault):
    home.env["PARA_OLLAMA_TIMEOUT"] = "0.05" if fault == "slow" else "30"
    ollama.keeps, ollama.fault = lambda asked: True, fault
    home.note("2026-03-02", *UNCLEAR)
    with pytest.raises(Problem, match="No line is lost"):
        home.call("checkpoint")
    ollama.fault, home.env["PARA_OLLAMA_TIMEOUT"] = None, "30"
    home.call("checkpoint")
    assert home.active() == sorted(UNCLEAR)


def test_a_line_that_always_fails_blocks_no_other(home, ollama):
    ollama.keeps, ollama.fails_on = lambda asked: True, "shed key"
    home.note("2026-03-02", *UNCLEAR)
    assert home.call("checkpoint")["backlog"]["extract"] == 0
    assert UNCLEAR[1] in home.active()


def test_a_model_that_comes_later_withdraws_guesses_that_the_user_has_not_touched(home, ollama):
    home.env["PARA_EXTRACTOR"] = "auto"
    ollama.keeps = lambda asked: False
    ollama.stop()
    home.note("2026-03-02", "Ilse has a spare key to the shed.", "Ilse uses the wide labels for jam.")
    assert home.call("checkpoint")["extractor"] == "builtin"
    touched, other = home.facts()
    assert touched["provisional"] and other["provisional"]
    home.call("update", ref=f"ilse#{touched['id']}", importance=0.9)
    ollama.start()
    assert home.call("checkpoint")["extractor"] == "ollama"
    assert home.active() == [touched["fact"]]


def test_the_daemon_runs_without_the_embedding_model_and_tries_again(home):
    # Any server that does not have the model will do for a hub.
    with FakeOllama() as empty:
        cache, hub = home.path / "hub", Path(os.environ["HF_HOME"]) / "hub"
        home.env |= {"HF_HUB_CACHE": str(cache), "HF_ENDPOINT": empty.url}
        home.note("2026-03-02", "Ilse lives in Bonn.")
        with home.daemon():
            wait_for(lambda: "Could not download" in " ".join(home.call("status")["problems"]))
            wait_for(lambda: home.found("Bonn", kind="fact"))
            cache.mkdir(exist_ok=True)
            name = f"models--{MODEL.replace('/', '--')}"
            shutil.rmtree(cache / name, ignore_errors=True)
            (cache / name).symlink_to(Path(os.environ.get("HF_HUB_CACHE") or hub) / name)
            assert home.settle()["search"] == "keywords and meaning"
