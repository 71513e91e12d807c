"""What a query may hold, and what it finds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramemd.errors import Problem
from paramemd.search.question import MAX_QUERY_CHARACTERS

LINES = [
    "The chat widget runs on node.js behind a proxy.",
    "The renderer is written in C++ and the launcher in C#.",
    "Acme-Corp signed the support contract.",
    "José keeps the spare keys.",
    "Ilse drives a blue Volvo estate.",
    "Priya is allergic to peanuts.",
    "Upgraded the agent to v2.3.1.",
    "Rolled back from v2.3.2 after 1 of the 3 upgrade checks failed on the agent.",
    "我们下周去杭州见供应商。",
    "来週の会議は東京で開かれます。",
    "우리는 다음 주에 부산으로 출장을 간다.",
    "Иван живёт в Казани.",
]


@pytest.fixture(scope="module", params=["with the model", "keywords alone"])
def library(request, make_library):
    library = make_library(model=request.param == "with the model")
    library.note("2026-03-02", *LINES)
    return library


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("node.js", "node.js"),
        ("C++", "C++"),
        ("Acme-Corp", "Acme-Corp"),
        ("what's Priya allergic to?", "peanuts"),
        ("jose", "José"),
        ("JOSÉ", "José"),
        ("v2.3.1", "v2.3.1"),
        ("v2.3.2", "v2.3.2"),
        ("杭州", "杭州"),
        ("東京", "東京"),
        ("부산", "부산"),
        ("иван", "Иван"),
        ("signing contracts", "Acme-Corp"),
        ('"spare keys" AND NOT (x*', "spare keys"),
    ],
)
def test_words_are_found_as_people_type_them(library, query, expected):
    assert expected in library.found(query)[0]


@pytest.mark.parametrize("query", ['"', "AND", "*", "NEAR(a b)", "text:x", "'; drop table words; --", "\0", "\ud800"])
def test_no_query_is_syntax(library, query):
    assert set(library.found(query)) <= set(LINES)


@given(st.text(min_size=1).filter(str.strip))
def test_any_text_can_be_asked(library, query):
    assert set(library.found(query)) <= set(LINES)


@pytest.mark.parametrize(
    "query",
    [
        "What is the boiling point of tungsten?",
        "quantum chromodynamics",
        "penguin habitat in Antarctica",
        "zxqv flurble",
        "ERR_9999",
        "火山是怎么形成的",
        "столица Монголии",
    ],
)
def test_a_query_about_nothing_in_the_store_finds_nothing(library, query):
    assert library.found(query) == []


@pytest.mark.parametrize(("query", "message"), [("", "empty"), (" \n", "empty"), ("x" * 2001, "over 2,000")])
def test_an_empty_or_overlong_query_is_refused(library, query, message):
    with pytest.raises(Problem, match=message):
        library.found(query)


def test_the_longest_query_is_answered(library):
    assert library.found(("Volvo " * MAX_QUERY_CHARACTERS)[:MAX_QUERY_CHARACTERS])[0] == LINES[4]


def test_an_empty_store_finds_nothing(make_library):
    assert make_library().found("Where does Dana live?") == []


def test_meaning_finds_a_line_that_shares_no_word(make_library):
    library = make_library()
    library.note("2026-03-02", *LINES)
    assert library.found("which vehicle")[0] == LINES[4]


def test_a_line_is_found_before_it_is_embedded(make_library):
    library = make_library()
    library.note("2026-03-02", *LINES)
    library.note("2026-03-03", "The locker code is kept by Noor.", embed=False)
    assert library.found("who has the locker code")[0] == "The locker code is kept by Noor."
