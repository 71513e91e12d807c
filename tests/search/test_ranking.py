"""Which of several matching lines comes first."""

import datetime

import pytest

from paramemd.search.dates import find_period

DECISIONS = {
    "2026-03-10": "Decided to print the catalogue on recycled paper.",
    "2026-05-05": "Decided to close the shop on Mondays.",
    "2026-06-10": "Decided to hire a second driver.",
    "2026-06-16": "Decided to repaint the van.",
}


@pytest.mark.parametrize(
    ("query", "day"),
    [
        ("What did we decide last week?", "2026-06-10"),
        ("What did we decide in March?", "2026-03-10"),
        ("what did we decide yesterday", "2026-06-16"),
        ("decisions on 5 May 2026", "2026-05-05"),
        ("in March", "2026-03-10"),
        ("What happened last month?", "2026-05-05"),
    ],
)
def test_dates_in_the_query_steer_the_ranking(library, query, day):
    for date, line in DECISIONS.items():
        library.note(date, line)
    assert library.found(query)[0] == DECISIONS[day]


@pytest.mark.parametrize(
    ("query", "first", "last"),
    [
        ("last week", "2026-06-08", "2026-06-14"),
        ("in November", "2025-11-01", "2025-11-30"),
        ("on Friday", "2026-06-12", "2026-06-12"),
        ("3 days ago", "2026-06-14", "2026-06-14"),
        ("past two weeks", "2026-06-03", "2026-06-17"),
        ("March 5th, 2024", "2024-03-05", "2024-03-05"),
        ("2026-02", "2026-02-01", "2026-02-28"),
        ("in 2025", "2025-01-01", "2025-12-31"),
    ],
)
def test_a_period_is_read_from_the_query(query, first, last):
    period, rest = find_period(f"invoices {query}", datetime.date(2026, 6, 17))
    assert (str(period.first), str(period.last), rest.strip()) == (first, last, "invoices")


@pytest.mark.parametrize("query", ["May I call Jan?", "31 February", "ticket ABC-2026-03", "the protest march"])
def test_other_words_are_not_dates(query):
    assert find_period(query, datetime.date(2026, 6, 17)) == (None, query)


def test_the_exact_identifier_ranks_first(library):
    library.note(
        "2025-06-02",
        "Saw ERR_4012.",
        "The errors kept coming all afternoon, so we read the error logs of every service and found an err flag set.",
    )
    library.note("2026-06-16", "Saw ERR_4013.", "ERR_4021 hit 4012 customers.", "The err count is 4012.")
    assert library.found("ERR_4012")[0] == "Saw ERR_4012."


def test_routine_lines_do_not_crowd_a_search(library):
    lesson = "Keep one backup off site, since the flood took the drive in the cellar."
    library.note("2026-01-05", lesson)
    library.note("2026-06-16", *(f"Backup drive check {n}: {n + 7} GB free." for n in range(1500)), embed=False)
    assert lesson in library.found("backup drive")[:2]
    assert len(library.found("backup drive")) == 10
    assert library.found("backup drive check 1234")[0] == "Backup drive check 1234: 1241 GB free."


def test_repeats_come_before_loose_matches(library):
    paid = [f"Invoice {number} was paid." for number in (1041, 1042, 1043)]
    library.note("2026-03-02", *paid)
    library.note("2026-03-03", "The bank charges a fee for transfers.", "Bought a new receipt printer.")
    assert sorted(library.found("paid invoices")[:3]) == paid


def test_the_latest_of_routine_lines_stands_for_them(library):
    reading = "The backup drive is healthy and has {} GB free."
    library.note("2026-06-01", "Freed space on the backup drive.", *map(reading.format, range(100, 200)))
    library.note("2026-06-02", reading.format(871), reading.format(567))
    assert reading.format(567) in library.found("How much space is free on the backup drive?")[:2]


def test_a_line_is_found_by_its_heading(library):
    library.write("2026-03-02", "## Kilnbook\n- The deadline is 14 April.\n\n## Harbour\n- The deadline is 2 July.\n")
    assert library.found("Kilnbook deadline")[0] == "The deadline is 14 April."
    assert library.found("Harbour deadline")[0] == "The deadline is 2 July."


def test_an_answer_is_found_by_the_question_before_it(library):
    library.note("2026-03-02", "Noor: Which caterer did you book for the wedding?", "Sam: Olive Branch, from Leeds.")
    library.note("2026-03-03", "Sam: The train was late again.", "Sam: I need new boots.")
    assert "Sam: Olive Branch, from Leeds." in library.found("Which caterer did Sam book?")[:2]


def test_a_relatives_home_comes_after_the_persons_own(library):
    library.note("2026-01-05", "Dana lives in Lisbon.")
    library.note("2026-06-01", "Dana's brother lives in Graz.")
    assert library.found("Where does Dana live?")[0] == "Dana lives in Lisbon."
    assert library.found("Where does Dana's brother live?")[0] == "Dana's brother lives in Graz."
