"""`add`, `get`, `update` and `delete`."""

import shutil

import pytest

from paramemd.errors import Problem

ILSE = "areas/people/ilse"


@pytest.fixture
def moved(home):
    home.entity(ILSE)
    home.note("2026-02-01", "Ilse lives in Bonn.")
    home.note("2026-03-01", "Ilse is allergic to walnuts.", "Ilse moved to Winterthur.")
    home.call("checkpoint")
    return next(hit["ref"] for hit in home.call("list")["results"] if "Winterthur" in hit["text"])


def test_get_shows_the_source_line_and_earlier_values(home, moved):
    fact = home.call("get", ref=moved)
    assert (fact["source"]["path"], fact["source"]["line"]) == ("memory/2026-03-01.md", 2)
    assert [(old["text"], old["superseded_on"]) for old in fact["history"]] == [("Ilse lives in Bonn.", "2026-03-01")]


def test_delete_is_final(home, moved):
    assert home.call("delete", ref=moved)["still_in"] == ["memory/2026-03-01.md:2"]
    assert home.holding("Winterthur") == []
    for folder in (home.root / ".paramemd", home.path / "cache"):
        shutil.rmtree(folder)
    home.call("checkpoint")
    assert home.active() == ["Ilse is allergic to walnuts."]
    assert home.holding("Winterthur") == []


def test_a_deleted_memory_leaves_every_file(home):
    ref = home.call("add", text="The spare key is under the xylophone")["ref"]
    assert home.found("xylophone")
    home.call("delete", ref=ref)
    assert home.holding("xylophon") == []


def test_a_correction_outlives_another_reading_of_the_note(home, moved):
    home.call("update", ref=moved, text="Ilse moved to Wil.")
    shutil.rmtree(home.root / ".paramemd")
    home.call("checkpoint")
    assert home.active() == ["Ilse is allergic to walnuts.", "Ilse moved to Wil."]


def test_moving_a_misfiled_fact_revives_what_it_had_retired(home, moved):
    home.entity("areas/people/ana")
    assert home.call("update", ref=moved, entity="Ana")["entity"] == "areas/people/ana"
    assert "Ilse lives in Bonn." in home.active()


def test_a_fact_added_by_hand_replaces_an_older_value(home, moved):
    added = home.call("add", text="Ilse moved to Oslo.", entity="ilse")
    assert added["history"][0]["ref"] == moved


def test_the_same_memory_is_stored_once_and_its_importance_can_rise(home):
    results = [home.call("add", text="Back up first", importance=weight) for weight in (0, 0.8, 0.3)]
    assert [(r["ref"], r["added"], r["updated"], r["importance"]) for r in results] == [
        ("1", True, False, 0),
        ("1", False, True, 0.8),
        ("1", False, False, 0.8),
    ]


def test_a_secret_that_is_added_by_hand_is_masked(home):
    home.call("add", text="The router password is hunter2-Blue!")
    assert home.active() and home.holding("hunter2") == []


@pytest.mark.parametrize(
    ("method", "params", "cause"),
    [
        ("add", {"text": " "}, "empty"),
        ("add", {"text": "x" * 20_001}, "length"),
        ("add", {"text": "x", "category": "gossip"}, "Use one of"),
        ("add", {"text": "x", "importance": 2}, "importance"),
        ("add", {"text": "x", "entity": "Ilsa"}, "Did you mean areas/people/ilse"),
        ("get", {"ref": 99}, "no fact or memory"),
        ("get", {"ref": "../../etc#x"}, "No entity"),
        ("update", {"ref": "ilse#ils-001"}, "Nothing to change"),
        ("delete", {"ref": "ilse"}, "--yes"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(home, method, params, cause):
    home.entity(ILSE, "Plays the cello")
    before = home.files()
    with pytest.raises(Problem, match=cause):
        home.call(method, **params)
    assert home.files() == before


def test_a_list_comes_in_the_order_that_is_asked_for(home):
    home.entity(
        ILSE,
        {"fact": "Weighty", "created": "2026-01-01", "importance": 0.9},
        {"fact": "Much used", "created": "2026-01-02", "accessCount": 7},
    )
    home.call("add", text="Latest", importance=0.1)
    orders = ("importance", "access", "recent")
    firsts = [home.call("list", order=order, limit=1)["results"][0]["text"] for order in orders]
    assert firsts == ["Weighty", "Much used", "Latest"]
