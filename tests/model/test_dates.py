import datetime

import pytest

from paramemd.model.dates import AmbiguousDate, find_date, resolve_relative

TUESDAY = datetime.date(2026, 2, 10)


@pytest.mark.parametrize(
    "text", ["2026-03-23", "2026_3_23", "20260323", "23.03.2026", "23 March 2026", "Mar 23rd, 2026"]
)
def test_a_date_is_read_however_it_is_spelled(text):
    assert find_date(f"notes {text} garden") == datetime.date(2026, 3, 23)


def test_a_date_that_reads_two_ways_is_not_guessed():
    with pytest.raises(AmbiguousDate, match="03/04/2026"):
        find_date("03/04/2026")


@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        ("Started yesterday.", "Started on 2026-02-09."),
        ("Away until next Friday", "Away until Friday 2026-02-13"),
        ("Moved last month", "Moved in January 2026"),
        ("Due in the last week of May", "Due in the last week of May"),
        ("Reads USA Today", "Reads USA Today"),
        ("Left ten days ago", "Left on 2026-01-31"),
        *((text, text) for text in ("In her last year", "1.5 years ago", "twenty-two days ago", "2-3 weeks ago")),
    ],
)
def test_relative_dates_are_fixed_by_the_day_of_writing(text, resolved):
    assert resolve_relative(text, TUESDAY) == resolved
