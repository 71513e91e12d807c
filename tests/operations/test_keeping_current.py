"""From notes to current facts, with the built-in extractor."""

import shutil

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.home import Home, days_ago

ILSE = "areas/people/ilse"


@pytest.fixture
def home(home):
    home.entity(ILSE)
    return home


def read(home, *lines):
    """One note a day, a line in each."""
    for day, line in enumerate(lines, 1):
        home.note(f"2026-02-{day:02}", line)
    home.call("checkpoint")
    return [(fact["fact"], fact["status"]) for fact in sorted(home.facts(), key=lambda fact: fact["created"])]


def test_a_line_becomes_a_fact_with_every_field_of_the_spec(home):
    read(home, "Ilse lives in Bonn.")
    (fact,) = home.facts()
    assert fact | {"source": None} == fact | {
        "id": "ils-001",
        "fact": "Ilse lives in Bonn.",
        "status": "active",
        "created": "2026-02-01",
        "lastAccessed": days_ago(0),
        "accessCount": 1,
        "supersededBy": None,
        "relatedEntities": [],
        "source": None,
    }
    assert fact["category"] in ("relationship", "milestone", "status", "preference", "context")
    assert fact["source"].keys() >= {"type", "timestamp", "channel", "hash"}
    assert (fact["source"]["path"], fact["source"]["line"]) == ("memory/2026-02-01.md", 1)
    assert "Ilse lives in Bonn." in (home.root / "para" / ILSE / "summary.md").read_text()


def test_a_change_of_heart_retires_the_old_fact(home):
    assert read(home, "Ilse loves coriander.", "Ilse can't stand coriander.") == [
        ("Ilse loves coriander.", "superseded"),
        ("Ilse can't stand coriander.", "active"),
    ]


def test_repeats_and_a_paraphrase_are_one_fact_in_the_first_wording(home):
    assert read(home, *["Ilse lives in Bonn."] * 3, "Ilse is based in Bonn.") == [("Ilse lives in Bonn.", "active")]
    assert home.facts()[0]["source"]["path"] == "memory/2026-02-01.md"


@pytest.mark.parametrize(
    "later",
    [
        "Ilse's brother lives in Graz.",
        "Ilse used to live in Bonn.",
        "Ilse might move to Oslo.",
        "Did Ilse move?",
        "Ilse is not moving to Oslo.",
    ],
)
def test_her_home_is_untouched_by(home, later):
    facts = read(home, "Ilse lives in Bern.", "Ilse is a nurse.", "Ilse plays the cello.", later)
    assert {status for _, status in facts} == {"active"}
    assert [text for text, _ in facts[:3]] == ["Ilse lives in Bern.", "Ilse is a nurse.", "Ilse plays the cello."]
    assert not [text for text, _ in facts if "Oslo" in text and " not " not in text]


def test_a_move_leaves_the_rest_of_what_a_line_said(home):
    read(home, "The user's cousin Ilse lives in Bonn.", "Ilse moved to Bern.")
    active = " ".join(home.active())
    assert "cousin" in active and "Bern" in active and "Bonn" not in active


def test_a_return_makes_a_chain_of_three(home):
    read(home, "Ilse lives in Bonn.", "Ilse moved to Bern.", "Ilse moved back to Bonn.")
    assert [(fact["status"], fact["supersededBy"]) for fact in home.facts()] == [
        ("superseded", "ils-002"),
        ("superseded", "ils-003"),
        ("active", None),
    ]


def test_a_late_note_slots_in_where_it_belongs(home):
    home.note("2026-03-01", "Ilse moved to Bern.")
    home.call("checkpoint")
    assert read(home, "Ilse lives in Bonn.") == [
        ("Ilse lives in Bonn.", "superseded"),
        ("Ilse moved to Bern.", "active"),
    ]


def test_a_corrected_line_supersedes_its_fact(home):
    read(home, "Ilse lives in Bonn")
    assert sorted(read(home, "Ilse lives in Bern")) == [
        ("Ilse lives in Bern", "active"),
        ("Ilse lives in Bonn", "superseded"),
    ]


def test_a_note_that_is_overwritten_or_deleted_leaves_its_facts(home):
    read(home, "Ilse lives in Bonn.")
    read(home, "Ilse is allergic to walnuts.")
    (home.root / "memory/2026-02-01.md").unlink()
    home.call("checkpoint")
    assert home.active() == ["Ilse is allergic to walnuts.", "Ilse lives in Bonn."]


def test_the_last_line_of_a_long_old_note_is_read(home):
    routine = [f"Heartbeat {n}: nothing new, checked the inbox and the calendar again. {'-' * 330}" for n in range(200)]
    assert home.note(days_ago(35), *routine, "Ilse lives in Bonn.").stat().st_size > 80_000
    home.call("checkpoint")
    assert home.active() == ["Ilse lives in Bonn."]


@pytest.mark.parametrize("lost", ["workspace/.paramemd", "cache"])
def test_losing_the_ledger_or_the_cache_changes_no_file(home, lost):
    read(home, "Ilse lives in Bonn.", "Ilse moved to Bern.", "Ilse is based in Bern.")
    before = home.files()
    shutil.rmtree(home.path / lost)
    home.call("checkpoint")
    assert home.files() == before
    assert home.found("where does Ilse live")[0] == "Ilse moved to Bern."


NOTES = {
    "2026-02-01": ["Ilse lives in Bonn.", "Ilse works at Verano."],
    "2026-02-02": ["Ilse plays the cello.", "The user prefers tea to coffee."],
    "2026-02-03": ["Ilse moved to Bern.", "Ilse is allergic to walnuts."],
    "2026-02-04": ["Ilse gave up the cello.", "Ilse now works at Tessera."],
    "2026-02-05": ["Ilse moved back to Bonn.", "The user prefers coffee to tea."],
}


@settings(max_examples=5, phases=[Phase.generate])
@given(order=st.permutations(list(NOTES)))
def test_notes_in_any_order_end_in_the_same_active_facts(embedder, order):
    with Home() as home:
        home.entity(ILSE)
        for day in order:
            home.note(day, *NOTES[day])
            home.call("checkpoint")
        assert home.active() == sorted([*NOTES["2026-02-04"], *NOTES["2026-02-05"], "Ilse is allergic to walnuts."])
