"""Dates as people write them, and relative dates made absolute."""

import datetime
import re

from paramemd.model import lexicon

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905

MONTH_PATTERN = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|sept"
_SPELLINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!\d)(?P<year>(?:19|20)\d\d)[-_./ 年](?P<month>\d\d?)[-_./ 月](?P<day>\d\d?)(?!\d)",
        r"(?<!\d)(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)",
        rf"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[-_ ](?P<month>{MONTH_PATTERN})\.?,?[-_ ](?P<year>\d{{4}})",
        rf"\b(?P<month>{MONTH_PATTERN})\.?[-_ ](?P<day>\d\d?)(?:st|nd|rd|th)?,?[-_ ](?P<year>\d{{4}})",
        r"(?<![\d.])(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    )
]
_EITHER_ORDER = re.compile(r"(?<!\d)(\d\d?)[-_/](\d\d?)[-_/](\d{4})")


class AmbiguousDate(ValueError):
    """Day and month could be either way round."""


def find_date(text: str) -> datetime.date | None:
    """The first full date in a text."""
    for spelling in _SPELLINGS:
        if found := spelling.search(text):
            month = found["month"].lower()
            number = int(month) if month.isdigit() else [name[:3] for name in MONTHS].index(month[:3]) + 1
            if date := _valid(int(found["year"]), number, int(found["day"])):
                return date
    if found := _EITHER_ORDER.search(text):
        one, other, year = map(int, found.groups())
        readings = {_valid(year, one, other), _valid(year, other, one)} - {None}
        if len(readings) > 1:
            raise AmbiguousDate(f"{found[0]} could be day first or month first; write it as YYYY-MM-DD")
        return readings.pop() if readings else None
    return None


def loose_date(value: object) -> datetime.date | None:
    """A date from a stored value of any shape, or None."""
    text = str(value or "")
    try:
        return datetime.date.fromisoformat(text[:10])
    except ValueError:
        try:
            return find_date(text)
        except AmbiguousDate:
            return None


def _valid(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


_COUNTS = lexicon.COUNTS | {"a": 1}
_DAYS = {"the day before yesterday": -2, "the day after tomorrow": 2, "yesterday": -1, "last night": -1, "tomorrow": 1}
_RELATIVE = re.compile(
    rf"(?P<lead>\b(?:from|since|until|by|of|for|to|before|after|starting) )?"
    rf"\b(?:(?P<day>{'|'.join(_DAYS)}|today|tonight)"
    rf"|(?P<side>last|next|this) (?P<unit>week|month|year|{'|'.join(WEEKDAYS)})"
    rf"|(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)}) (?P<span>day|week|month|year)s? ago)\b(?!['’]s|[-_./]\w| of )",
    re.IGNORECASE,
)
_PART_OF_MORE = re.compile(
    r"(?:\b(?:the|every|my|his|her|its|our|your|their|or|half|over|almost|nearly|than|\w+ty|hundred)[ -]"
    r"|['’]s |\d(?:[.,/–-]| to ))$",
    re.IGNORECASE,
)
"""After these it tells no date by itself: "her last week", "1.5 years ago", "two or three days ago"."""
_OTHER_LANGUAGES = {
    **dict.fromkeys(("gestern", "gisteren", "ieri", "ayer", "ontem", "вчера", "昨天", "昨日", "어제"), -1),
    **dict.fromkeys(("heute", "vandaag", "oggi", "hoy", "hoje", "aujourd'hui", "сегодня", "今天", "今日", "오늘"), 0),
    **dict.fromkeys(("domani", "demain", "amanhã", "завтра", "明天", "明日", "내일"), 1),
}
_OTHER = re.compile(f"(?<![a-zа-я])(?:{'|'.join(_OTHER_LANGUAGES)})(?![a-zа-я])", re.IGNORECASE)


def resolve_relative(text: str, day: datetime.date) -> str:
    """Replace "yesterday" and its like, so that the text is still true when it is read next year."""

    def english(found: re.Match[str]) -> str:
        start = found.start("count") if found["count"] else found.start()
        is_name = found.start() and found[0][0].isupper()  # "USA Today"
        if is_name or (not found["day"] and _PART_OF_MORE.search(text, max(0, start - 12), start)):
            return found[0]
        preposition, when = _absolute(found, day)
        phrase = f"{found['lead']}{when}" if found["lead"] else f"{preposition} {when}"
        return phrase[0].upper() + phrase[1:] if found[0][0].isupper() else phrase

    def other(found: re.Match[str]) -> str:
        return f"{found[0]} ({day + datetime.timedelta(_OTHER_LANGUAGES.get(found[0].lower(), 0))})"

    return _OTHER.sub(other, _RELATIVE.sub(english, text))


def _absolute(found: re.Match[str], day: datetime.date) -> tuple[str, str]:
    if found["day"]:
        return "on", str(day + datetime.timedelta(_DAYS.get(found["day"].lower(), 0)))
    if found["side"]:
        unit, steps = found["unit"].lower(), {"last": -1, "this": 0, "next": 1}[found["side"].lower()]
    else:
        unit, steps = found["span"].lower(), -(_COUNTS.get(found["count"].lower()) or int(found["count"]))
    if unit == "day":
        return "on", str(day + datetime.timedelta(steps))
    if unit == "week":
        return "in", f"the week of {day + datetime.timedelta(7 * steps - day.weekday())}"
    if unit == "month":
        year, month = divmod(day.year * 12 + day.month - 1 + steps, 12)
        return "in", f"{MONTHS[month].title()} {year}"
    if unit == "year":
        return "in", str(day.year + steps)
    ahead = WEEKDAYS.index(unit) - day.weekday()
    offset = ahead if steps == 0 else (ahead % 7 or 7) if steps > 0 else -(-ahead % 7 or 7)
    return "on", f"{unit.title()} {day + datetime.timedelta(offset)}"


def clock(moment: datetime.datetime) -> str:
    """A sighting's time of day."""
    return moment.time().isoformat("milliseconds")
