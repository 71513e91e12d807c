"""Search over facts, memories and lines together."""

import contextlib
import datetime
import sqlite3

import pytest

from paramemd.model.passage import Passage
from tests.support.home import Home, days_ago, wait_for

ILSE, OMAR = "Ilse prefers invoices as PDF.", "Omar sends invoices on Fridays."
MEMORY, LINE = "Never pay invoices twice.", "Filed the invoices for April."


@pytest.fixture(scope="module")
def office(embedder):
    with Home(PARA_EXTRACTOR="off") as home:
        home.entity("areas/people/ilse", {"fact": ILSE, "category": "preference", "created": "2026-01-05"})
        home.entity("areas/people/omar", {"fact": OMAR, "created": "2026-02-02"})
        home.note("2026-05-04", LINE)
        home.call("add", text=MEMORY)
        home.call("checkpoint")
        yield home


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, {ILSE, OMAR, MEMORY, LINE}),
        ({"entity": "Ilse"}, {ILSE}),
        ({"category": "Preference"}, {ILSE}),
        ({"kind": "fact"}, {ILSE, OMAR}),
        ({"kind": "memory"}, {MEMORY}),
        ({"kind": "passage"}, {LINE}),
        ({"since": "2026-02-02", "until": "2026-05-04"}, {OMAR, LINE}),
        ({"as_of": "2026-01-31"}, {ILSE}),
        ({"entity": "Omar", "category": "preference"}, set()),
    ],
)
def test_filters(office, filters, expected):
    assert set(office.found("invoices", track=False, **filters)) == expected


def test_a_fact_its_line_and_its_summary_are_one_hit(home):
    home.entity("areas/people/ilse", "Ilse is a nurse.")
    home.note("2026-03-02", "Restarted the gateway.", "Ilse is allergic to peanuts.")
    home.note("2026-03-09", "Ilse is allergic to peanuts.")
    home.call("checkpoint")
    assert "peanuts" in (home.root / "para/areas/people/ilse/summary.md").read_text()
    (hit,) = [hit for hit in home.json("search", "peanuts")["results"] if "peanuts" in hit["text"]]
    assert (hit["kind"], hit["entity"], hit["date"]) == ("fact", "areas/people/ilse", "2026-03-02")
    assert hit["source"] == {"path": "memory/2026-03-02.md", "line": 2}


@pytest.mark.parametrize("older", [1, 2])
def test_of_two_equal_memories_the_newer_ranks_first(home, older):
    for colour in ("red", "blue"):
        home.call("add", text=f"Label the archive boxes with a {colour} pen.")
    with contextlib.closing(sqlite3.connect(home.settings.openmem_db)) as db, db:
        earlier = "created_at = created_at - :year, updated_at = updated_at - :year"
        db.execute(f"update memories set {earlier} where id = :id", {"year": 365 * 86400, "id": older})
    hits = home.call("search", query="archive boxes")["results"]
    assert [hit["ref"] for hit in hits] == [str(3 - older), str(older)]


def test_the_more_important_of_two_equal_memories_ranks_first(home):
    for colour, importance in (("red", 0.9), ("blue", 0.3)):
        home.call("add", text=f"Label the archive boxes with a {colour} pen.", importance=importance)
    assert "red" in home.found("archive boxes")[0]


def test_the_agents_replies_are_hits_only_when_asked_for(library):
    day = datetime.date(2026, 3, 2)
    said = {"user": "Is the ferry still running?", "assistant": "The ferry probably runs hourly."}
    passages = [
        Passage("openclaw/main/1", line, day, text, speaker, speaker=speaker)
        for line, (speaker, text) in enumerate(said.items(), 1)
    ]
    library.index.put_passages("openclaw/main/1", "stamp", passages)
    assert [hit.speaker for hit in library.hits("ferry")] == ["user"]
    assert {hit.speaker for hit in library.hits("ferry", kind="passage")} == {"user", "assistant"}


def test_a_daemon_with_no_model_serves_keywords(home):
    home.env |= {"HF_HUB_CACHE": str(home.path / "hub"), "HF_HUB_OFFLINE": "1", "PARA_EXTRACTOR": "off"}
    with home.daemon():
        home.note(days_ago(0), "The spare key is under the geranium.")
        assert wait_for(lambda: home.found("Where is the spare key?")) == ["The spare key is under the geranium."]
        wait_for(lambda: any("keywords alone" in problem for problem in home.call("status")["problems"]))
