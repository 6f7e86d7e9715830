"""Dates as charts print them, in days since 1970-01-01, and back to ISO 8601."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

_EPOCH = datetime(1970, 1, 1)
_MONTHS = "january february march april may june july august september october november december"

# Months differ in length by a tenth, so steps within this ratio of each other count as even.
_EVEN_STEPS = 1.15

_YEAR = r"(?P<year>[12]\d{3})"
_ANY_YEAR = r"(?P<year>[12]\d{3}|\d\d)"
_MONTH = r"(?P<month>\d\d?)"
_NAME = r"(?P<name>[a-z]{3,9})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_TIME = r"(?:[ t](?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?z?)?"
# Spaces are optional throughout because OCR drops them. The first form that fits counts.
_FORMS = (
    rf"{_YEAR}(?:[-/.]{_MONTH}[-/.]{_DAY}{_TIME}|[-/m]{_MONTH.replace('month', 'lone_month')})?",
    rf"{_YEAR}[-/ ]?{_NAME}(?:[-/ ]?{_DAY})?",
    rf"{_MONTH}[-/]{_YEAR}",
    rf"{_DAY}\.{_MONTH}\.{_ANY_YEAR}{_TIME}",
    rf"(?P<one>\d\d?)[-/](?P<other>\d\d?)[-/]{_ANY_YEAR}{_TIME}",
    rf"{_NAME}[-/, ]*{_YEAR}",
    # Spreadsheets write March 2020 as `Mar-20`, and the 20th of March as `20-Mar`.
    rf"{_NAME}(?: ?'|-)(?P<year>\d\d)",
    rf"{_DAY}\.?[-/ ]?{_NAME}(?:[-/, ']*{_ANY_YEAR}{_TIME})?",
    rf"{_NAME} ?{_DAY}(?:[, ']+{_ANY_YEAR}{_TIME})?",
    _NAME,
    r"(?P<day>\d\d?)",
    r"'(?P<year>\d\d)",
)


class _Parts(NamedTuple):
    """What one label says of its date."""

    year: int | None
    month: int | None
    day: int | None
    seconds: int = 0


def parse_dates(texts: Sequence[str]) -> list[float | None]:
    """The dates of one axis's labels, given in order. A label without a year takes it from its neighbours.

    All are None when no label gives a year, when none gives more than a year (those stay numbers), and when nothing
    tells whether day or month comes first, as in `01/02/2020, 01/03/2020`.
    """
    month_first, day_first = (_dates([_parts(text, order) for text in texts]) for order in (False, True))
    if month_first == day_first or _merit(month_first) > _merit(day_first):
        return month_first
    return day_first if _merit(day_first) > _merit(month_first) else [None] * len(texts)


def iso_date(days: float, with_time: bool = False) -> str:
    """The nearest day as `2020-03-15`, or the nearest minute as `2020-03-15T06:30`; empty beyond the calendar."""
    try:
        if with_time:
            return (_EPOCH + timedelta(minutes=round(days * 24 * 60))).isoformat(timespec="minutes")
        return (_EPOCH + timedelta(days=round(days))).date().isoformat()
    except OverflowError:
        return ""


def exact_date(days: float) -> str:
    """A date that was given rather than measured: a midnight as its day, and other times down to the millisecond."""
    try:
        moment = _EPOCH + timedelta(milliseconds=round(days * 86_400_000))
    except OverflowError:
        return ""
    return moment.isoformat(timespec="milliseconds").removesuffix(".000").removesuffix("T00:00:00")


def month_number(name: str) -> int | None:
    """1 for `Jan`, `jan.` or `January`."""
    name = name.lower().rstrip(".")
    return next((i for i, month in enumerate(_MONTHS.split(), 1) if len(name) > 2 and month.startswith(name)), None)


def _parts(text: str, day_first: bool) -> _Parts | None:
    text = " ".join(re.sub("[\u2010-\u2014\u2212]", "-", re.sub("[\u2018\u2019`]", "'", text)).lower().split())
    match = next((match for form in _FORMS if (match := re.fullmatch(form, text))), None)
    if match is None:
        return None
    found = {key: int(value) for key, value in match.groupdict().items() if value and key != "name"}
    month, day = found.get("month", found.get("lone_month")), found.get("day")
    if "one" in found:
        month, day = (found["other"], found["one"]) if day_first else (found["one"], found["other"])
    if (name := match.groupdict().get("name")) and not (month := month_number(name)):
        return None
    if (month is not None and not 1 <= month <= 12) or (day is not None and not 1 <= day <= 31):
        return None
    year = found.get("year")
    if year is not None and year < 100:
        year += 1900 if year >= 69 else 2000  # as POSIX reads two digits
    return _Parts(year, month, day, 3600 * found.get("hour", 0) + 60 * found.get("minute", 0) + found.get("second", 0))


def _dates(labels: list[_Parts | None]) -> list[float | None]:
    days: list[float | None] = [None] * len(labels)
    read = [(i, label) for i, label in enumerate(labels) if label]
    anchor = next((k for k, (_, label) in enumerate(read) if label.year), None)
    if anchor is None or not any(label.month for _, label in read):
        return days
    # Seasons such as `2010/11, 2011/12, 2012/13` start out like months.
    if all(label.year and not label.day and label.month == (label.year + 1) % 100 for _, label in read):
        return days
    for direction, run in ((1, read[anchor:]), (-1, read[anchor::-1])):
        neighbour = None
        for i, label in run:
            if found := _next_date(label, neighbour, direction):
                neighbour = found
                days[i] = (found - _EPOCH.date()).days + label.seconds / 86400
    return days


def _next_date(label: _Parts, neighbour: date | None, direction: int) -> date | None:
    """The nearest date beyond the neighbour that the label can stand for."""
    if label.year:
        months = [(label.year, label.month or 1)]
    elif neighbour is None:
        return None
    elif label.month:
        months = [(neighbour.year + step, label.month) for step in (0, direction)]
    else:
        count = 12 * neighbour.year + neighbour.month - 1
        months = [((count + step) // 12, (count + step) % 12 + 1) for step in (0, direction)]
    for year, month in months:
        with suppress(ValueError):
            found = date(year, month, label.day or 1)
            if label.year or (neighbour and (found - neighbour).days * direction > 0):
                return found
    return None


def _merit(days: list[float | None]) -> tuple[int, bool, int]:
    """How much the dates look like the ticks of an axis: all valid, in order and evenly spaced."""
    known = [day for day in days if day is not None]
    steps = [b - a for a, b in pairwise(known)]
    even = sum(0 < max(a, b) <= _EVEN_STEPS * min(a, b) for a, b in pairwise(steps))
    return len(known), all(step > 0 for step in steps), even
