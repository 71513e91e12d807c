"""The newest value comes first, and the old one is still there for those who ask."""

import datetime

import pytest

OLD, NEW = "Dana lives in Lisbon.", "Dana moved to Berlin."


def test_a_move_hides_the_old_city_except_from_history(home):
    home.entity("areas/people/dana", "Dana plays the oboe.")
    home.note("2026-01-05", OLD)
    home.note("2026-03-09", NEW)
    home.call("checkpoint")

    now = home.found("Where does Dana live?")
    assert now[0] == NEW
    assert OLD not in now
    then = home.found("Where does Dana live?", as_of="2026-02-01")
    assert then[0] == OLD
    assert NEW not in then
    history = home.call("search", query="Where does Dana live?", history=True)["results"]
    assert [(hit["text"], hit["superseded"]) for hit in history[:2]] == [(NEW, False), (OLD, True)]


def test_a_stored_successor_stands_in_for_the_value_that_was_asked_about(home):
    old = {"fact": "Lives in Lisbon", "created": "2026-01-05", "status": "superseded", "supersededBy": "dan-002"}
    home.entity("areas/people/dana", old, {"fact": "Has a flat in Berlin", "created": "2026-03-09"}, "Plays the oboe")
    assert home.found("Where does Dana live?") == ["Has a flat in Berlin", "Plays the oboe"]
    assert home.found("Where does Dana live?", as_of="2026-03-08") == ["Lives in Lisbon"]


def test_a_line_that_is_not_extracted_yet_comes_before_the_fact_it_replaces(home):
    home.env["PARA_EXTRACTOR"] = "off"
    home.entity("areas/people/dana", {"fact": "Lives in Lisbon", "created": "2026-01-05"})
    home.note("2026-01-06", NEW)
    home.call("checkpoint")
    assert home.found("Dana lives") == [NEW, "Lives in Lisbon"]
    assert home.found("Where does Dana live?") == [NEW]


@pytest.mark.parametrize("model", [True, False])
@pytest.mark.parametrize(
    ("query", "old", "new"),
    [
        ("Where does Dana live?", OLD, NEW),
        ("Which city does Dana live in?", OLD, "Dana relocated to Berlin last week."),
        ("Where does Dana live?", "Dana lives in Lisbon with her two cats.", "Dana moved to Berlin."),
        ("Where does Dana live?", OLD, "Call with Dana: she has moved to Berlin."),
        ("Who does Omar work for?", "Omar works at Verano.", "Omar joined Halden Labs."),
        ("When is the deadline?", "The deadline is 14 April.", "The deadline moved to 2 July."),
    ],
)
def test_the_newer_line_comes_first_with_no_extractor(make_library, model, query, old, new):
    library = make_library(model)
    library.note("2026-01-05", "Watered the office plants.", old, "Dana likes rowing.")
    library.note("2026-01-12", new, "Sent the invoices.")
    library.note("2026-06-16", "Lunch with Dana and Omar.")
    assert library.found(query, limit=1) == [new]
    assert library.found(query, as_of=datetime.date(2026, 1, 8))[0] == old


def test_a_replaced_line_is_left_out_of_a_question_about_now_and_marked_in_others(library):
    library.note("2026-01-05", OLD)
    library.note("2026-02-02", OLD)
    library.note("2026-03-09", NEW)
    assert library.found("Where does Dana live?") == [NEW]
    marked = [(NEW, False), (OLD, True), (OLD, True)]
    assert [(hit.text, hit.superseded) for hit in library.hits("Where has Dana lived?")] == marked
    assert [(hit.text, hit.superseded) for hit in library.hits("Where does Dana live?", history=True)] == marked


def test_an_old_value_can_be_asked_for(library):
    library.note("2026-01-05", OLD)
    library.note("2026-03-09", NEW)
    assert library.found("Dana Lisbon")[0] == OLD


def test_every_earlier_home_is_left_out(library):
    cities = "Lisbon Porto Graz Bern Bonn Lyon Turin Leeds Cork Ghent Osaka Lima Perth Oslo".split()  # noqa: SIM905
    for day, city in enumerate(cities, 1):
        library.note(f"2026-01-{day:02}", f"Dana lives in {city}.")
    library.note("2026-03-09", NEW)
    assert library.found("Where does Dana live?") == [NEW]


def test_a_move_back_is_current(library):
    library.note("2026-01-05", OLD)
    library.note("2026-02-02", NEW)
    library.note("2026-03-09", "Dana moved back to Lisbon.")
    assert library.found("Where does Dana live?") == ["Dana moved back to Lisbon."]


@pytest.mark.parametrize(
    "later",
    [
        "Dana might move to Oslo.",
        "Dana moved to Oslo?",
        "Dana has not moved to Oslo.",
        "Dana used to live in Oslo.",
        "Dana's brother moved to Oslo.",
        "Omar moved to Oslo.",
        "Wondered whether Dana moved to Oslo.",
        "Met Dana and her sister, and she moved to Oslo.",
    ],
)
def test_other_news_leaves_the_home_current(library, later):
    library.note("2026-01-05", OLD)
    library.note("2026-03-09", later)
    assert OLD in library.found("Where does Dana live?")
