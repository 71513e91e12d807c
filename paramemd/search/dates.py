"""The days that a query speaks of."""

import calendar
import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from paramemd.model.dates import MONTHS, WEEKDAYS
from paramemd.model.lexicon import COUNTS, any_of

_UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}

_TIME_WORDS = frozenset(
    {*MONTHS, *WEEKDAYS, *_UNIT_DAYS, *(f"{unit}s" for unit in _UNIT_DAYS)} - {"may", "day"}
    | {"yesterday", "today", "tonight", "tomorrow", "weekend", "ago", "last", "next", "recently", "since"}
)

_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|sept|{'|'.join(name[:3] for name in MONTHS)})\b\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_UNIT = rf"(?P<unit>{'|'.join(_UNIT_DAYS)})s?"
_COUNT = rf"(?P<count>\d{{1,3}}|a|few|{any_of(COUNTS)})"


class Period(NamedTuple):
    first: date
    last: date
    name: str = ""
    """The words that a line would use for it on any day: "March 5", but never "yesterday"."""


Parts = dict[str, str]


def tells_time(words: Iterable[str]) -> bool:
    return not _TIME_WORDS.isdisjoint(words)


def find_period(query: str, today: date) -> tuple[Period | None, str]:
    """The most exact period that the query names, and the query without it."""
    for pattern, read in _READERS:
        if match := pattern.search(query):
            parts = {name: part.lower() for name, part in match.groupdict().items() if part}
            try:
                period = read(parts, today)._replace(name=parts.get("name", ""))
                return period, f"{query[: match.start()]} {query[match.end() :]}"
            except (ValueError, OverflowError):
                continue
    return None, query


def _month(year: int, month: int) -> Period:
    return Period(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))


def _year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def _named(parts: Parts, today: date) -> Period:
    """A day, month or year. Notes are about the past, so with no year it is the latest that has begun."""
    if "month" not in parts:
        return _year(int(parts["year"]))
    name = parts["month"]
    month = int(name) if name.isdigit() else [full[:3] for full in MONTHS].index(name[:3]) + 1
    day = int(parts.get("day", 1))
    year = int(parts.get("year", today.year - ((month, day) > (today.month, today.day))))
    return Period(date(year, month, day), date(year, month, day)) if "day" in parts else _month(year, month)


def _this_or_last(parts: Parts, today: date) -> Period:
    back = parts["which"] == "last"
    if parts["unit"] == "year":
        return _year(today.year - back)
    if parts["unit"] == "month":
        inside = today - timedelta(today.day * back)
        return _month(inside.year, inside.month)
    monday = today - timedelta(today.weekday() + 7 * back)
    return Period(monday + timedelta(5 * (parts["unit"] == "weekend")), monday + timedelta(6))


def _span(parts: Parts) -> timedelta:
    word = parts.get("count", "a")
    count = int(word) if word.isdigit() else {"a": 1, "few": 3, **COUNTS}[word]
    return timedelta(count * _UNIT_DAYS[parts["unit"]])


def _ago(parts: Parts, today: date) -> Period:
    middle, slack = today - _span(parts), timedelta(_UNIT_DAYS[parts["unit"]] // 2)
    return Period(middle - slack, middle + slack)


def _up_to_now(parts: Parts, today: date) -> Period:
    return Period(today - _span(parts), today)


def _recent_day(parts: Parts, today: date) -> Period:
    day = today - timedelta("before" in parts)
    return Period(day, day)


def _weekday(parts: Parts, today: date) -> Period:
    day = today - timedelta((today.weekday() - WEEKDAYS.index(parts["name"])) % 7 or 7)
    return Period(day, day)


_READERS: list[tuple[re.Pattern[str], Callable[[Parts, date], Period]]] = [
    (re.compile(rf"(?<![\w-]){pattern}(?![\w-])", re.IGNORECASE | re.ASCII), read)
    for pattern, read in [
        (rf"(?P<name>{_YEAR}-(?P<month>\d\d)(?:-(?P<day>\d\d))?)", _named),
        (rf"(?P<name>{_DAY} (?:of )?{_MONTH})(?:,? ?{_YEAR})?", _named),
        (rf"(?P<name>{_MONTH} {_DAY})(?:,? ?{_YEAR})?", _named),
        (rf"(?P<name>{_MONTH},? (?:of )?{_YEAR})", _named),
        # Alone, "May", "March" and "Jan" are as likely to be other words.
        (rf"(?:in|during|last|this|early|late|mid|(?:start|end) of)[ -](?P<name>{_MONTH})", _named),
        (rf"{_COUNT} {_UNIT} ago", _ago),
        (rf"(?:last|past) {_COUNT} {_UNIT}", _up_to_now),
        (rf"(?:the last|past) {_UNIT}(?! of)", _up_to_now),
        (r"(?P<which>this|last) (?P<unit>weekend|week|month|year)(?! of)", _this_or_last),
        (r"(?:today|this morning|(?P<before>yesterday|last night))", _recent_day),
        (rf"(?:on|last) (?P<name>{'|'.join(WEEKDAYS)})", _weekday),
        (rf"(?:in|during|of|spring|summer|autumn|fall|winter) (?P<name>{_YEAR})", _named),
    ]
]
