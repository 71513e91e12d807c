"""The real Ollama, with a model far too small for the job."""

import pytest

from paramemd.errors import Problem
from tests.support import labelled_note
from tests.support.home import Home, wait_for

pytestmark = pytest.mark.live

TINY = {"PARA_EXTRACTOR": "ollama", "PARA_MODEL": "smollm2:135m"}


def test_a_weak_model_is_tested_once_and_does_no_harm(home):
    home.write(labelled_note.PATH, labelled_note.TEXT)
    home.call("checkpoint")
    with Home(**TINY) as other:
        with other.daemon():
            other.write(labelled_note.PATH, labelled_note.TEXT)
            wait_for(lambda: other.call("status")["model_calls"], 120)
            wait_for(lambda: not any(other.call("status")["backlog"].values()), 120)
            status = other.call("status")
            assert (status["extractor"], status["problems"]) == ("ollama", [])
            assert labelled_note.stored(other) == labelled_note.stored(home) != {}
        assert not any(fact.get("provisional") for fact in other.facts())

        other.note("2026-03-03", "Thread: waxed, from the market")
        assert other.call("checkpoint")["model_calls"] == 0


def test_a_model_that_is_not_pulled_is_named_with_its_fix(home):
    home.env |= TINY | {"PARA_MODEL": "smollm2:absent"}
    home.write(labelled_note.PATH, labelled_note.TEXT)
    with pytest.raises(Problem, match="ollama pull smollm2:absent"):
        home.call("checkpoint")
