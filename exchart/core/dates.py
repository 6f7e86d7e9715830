"""Dates as charts print them, in days since 1970-01-01, and back to ISO 8601."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise, product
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
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?z?"
_TIME = rf"(?:(?:, ?|[ t]|(?=\d\d:)){_CLOCK})?"
# Spaces are optional throughout because OCR drops them. The first form that fits counts.
_FORMS = (
    rf"{_YEAR}(?:[-/.]{_MONTH}[-/.]{_DAY}{_TIME}|[-/m]{_MONTH.replace('month', 'lone_month')})?",
    rf"{_YEAR}[-/ ]?{_NAME}(?:[-/ ]?{_DAY}{_TIME})?",
    rf"{_YEAR} ?年 ?{_MONTH} ?月(?: ?{_DAY} ?日)?",
    rf"{_MONTH}[-/ ]{_YEAR}",
    rf"{_DAY}\.{_MONTH}\.{_ANY_YEAR}{_TIME}",
    rf"(?P<one>\d\d?)[-/](?P<other>\d\d?)(?:[-/]| (?=\d{{4}})){_ANY_YEAR}{_TIME}",
    rf"{_NAME}[-/, ]*{_YEAR}",
    rf"{_NAME} ?'(?P<year>\d\d)",
    # Spreadsheets write March 2020 as `Mar-20`, and the 20th of March as `20-Mar`.
    rf"{_NAME}(?:-(?P<likely_year>\d\d)| ?(?P<likely_day>\d\d))",
    rf"{_DAY}\.?[-/ ]?{_NAME}(?:[-/, ']*{_ANY_YEAR})?{_TIME}",
    rf"{_NAME}[- ]?{_DAY}(?:[, ']*{_ANY_YEAR})?{_TIME}",
    _NAME,
    # Not `5-9`, which is a range.
    rf"(?P<one>\d\d(?=-\d\d)|\d\d?(?=/))[-/](?P<other>\d\d?){_TIME}",
    r"(?P<month>\d\d)-(?P<day>\d\d) ?(?P<hour>[0-2]\d)",
    _CLOCK,
    rf"(?P<day>\d\d?){_TIME}",
    r"'(?P<year>\d\d)",
)
# Nobody will take these for the true year. The second is a leap year, and the third comes before one.
_STAND_IN_YEARS = (1900, 1904, 1903)


class _Parts(NamedTuple):
    """What one label says of its date."""

    year: int | None
    month: int | None
    day: int | None
    seconds: int = 0
    # Its year has two digits.
    is_short: bool = False


class Dating(NamedTuple):
    """One way to read an axis's labels as dates."""

    days: list[float | None]
    day_first: bool
    # No label gives the year, so it is a stand-in.
    yearless: bool
    # No label gives more than a month's name.
    months_only: bool
    # Neither a label nor the title gives a year's first two digits.
    guesses_century: bool = False


def parse_dates(texts: Sequence[str]) -> list[float | None]:
    """The dates of one axis's labels, given in order. A label without a year takes it from its neighbours.

    All are None when no label gives a year, when none gives more than a year (those stay numbers), and when nothing
    tells whether day or month comes first, as in `01/02/2020, 01/03/2020`.
    """
    month_first, day_first = (_dates([_parts(text, order) for text in texts]) for order in (False, True))
    if month_first == day_first or _merit(month_first) > _merit(day_first):
        return month_first
    return day_first if _merit(day_first) > _merit(month_first) else [None] * len(texts)


def datings(texts: Sequence[str], last: str = "", title: str = "") -> list[Dating]:
    """Every way to read the labels as dates, the likelier first, for their places to decide between.

    Labels without a year take it from `last`, a note at the axis's end that completes the last label, or the title.
    """
    if all(re.fullmatch(r"-?\d{,3}(\.\d+)?|\d{4}", text) for text in texts) and not last:
        return []
    note, years = _parts(last, day_first=False), set(re.findall(r"\b(?:1[89]|20)\d\d\b", title))
    found: list[Dating] = []
    for day_first, short in product((False, True), ("likely", "year", "day", "mm/yy")):
        labels = [_parts(text, day_first, short) for text in texts]
        whole = [int(year) for year in years] + [one.year for one in labels if one and one.year and not one.is_short]
        labels = _in_centuries(labels, min(whole, default=None))
        read = [index for index, label in enumerate(labels) if label]
        months = [index for index in read if (label := labels[index]) and label.month]
        ways, dated = [labels], any(label and label.year for label in labels)
        if not dated and read and note and note.year and note.month:
            ways = [_with(labels, read[-1], note)]
        elif not dated and months and note and note.year:
            ways = [_with(labels, months[-1], note)]
        elif not dated and months:
            given = [int(*years)] if len(years) == 1 else _STAND_IN_YEARS
            ways = [_with(labels, months[0], _Parts(year, None, None)) for year in given]
        months_only = not any(label and (label.year or label.day) for label in labels)
        guessed = not whole and any(label and label.is_short for label in labels)
        for days in map(_dates, ways):
            if any(day is not None for day in days) and all(days != other.days for other in found):
                found.append(Dating(days, day_first, len(ways) > 1, months_only, guessed))
    return sorted(found, key=lambda one: one.yearless != _recurs(texts))


def written_dates(texts: Sequence[str], span: tuple[float, float] | None = None) -> list[tuple[float, ...]]:
    """Every way to read dates that a person has written alike, each of them whole. A bare year is its first day.

    The 19 of `Sep 19` is a year, or else a day in one of the years of the `span`, or in a stand-in year.
    """
    first, last = (int(iso_date(day)[:4] or 0) for day in span) if span else _STAND_IN_YEARS[1:2] * 2
    ways: dict[tuple[float, ...], None] = {}
    for day_first, short in product((False, True), ("year", "likely")):
        labels = [_parts(text, day_first, short) for text in texts]
        twins = [_parts(text, day_first, "year") for text in texts]
        for year in range(max(first, 1), last + 1) or [1]:
            whole = [
                _next_date(label._replace(year=label.year or year), None, 1) if label and twin and twin.year else None
                for label, twin in zip(labels, twins, strict=True)
            ]
            if all(whole):
                ways[tuple((moment - _EPOCH) / timedelta(days=1) for moment in whole if moment)] = None
    return list(ways)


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


def _recurs(texts: Sequence[str]) -> bool:
    """Whether the last numbers are days and no years, as in `Jan 01, Feb 01`, `01/15, 02/15` and `03/10, 03/17`."""
    in_one_month = len({text.partition("/")[0] for text in texts}) == 1
    return in_one_month or all(re.fullmatch(r"(?:[^\W\d]+\.?[- ]?|\d\d?/)(01|15)", text) for text in texts)


def _in_centuries(labels: list[_Parts | None], known: int | None) -> list[_Parts | None]:
    """Years of two digits lie nearest to a year that is `known`, or else each to the one after it."""
    done = []
    for label in reversed(labels):
        if label and label.year and label.is_short:
            known = label.year + 100 * round(((known or label.year) - label.year) / 100)
        done.append(label._replace(year=known) if label and label.is_short else label)
    return done[::-1]


def _with(labels: list[_Parts | None], index: int, known: _Parts) -> list[_Parts | None]:
    own = labels[index] or known
    day = own.day or (None if own.month else known.day)
    return [*labels[:index], _Parts(known.year, own.month or known.month, day, own.seconds), *labels[index + 1 :]]


@lru_cache(maxsize=1024)
def _parts(text: str, day_first: bool, short: str = "likely") -> _Parts | None:
    """`short` says what the number in `Mar 20` or `Mar-20` is: the `year`, the `day`, or the `likely` one.

    With `mm/yy`, `03/20` is a month of a year.
    """
    text = " ".join(re.sub("[\u2010-\u2014\u2212]", "-", re.sub("[\u2018\u2019`]", "'", text)).lower().split())
    text = re.sub(r"(?<=\d[ ,]) ?(\d\d?)((?::\d\d){,2}) ?([ap])\.?m\.?$", _in_24_hours, text)
    match = next((match for form in _FORMS if (match := re.fullmatch(form, text))), None)
    if match is None:
        return None
    found = {key: int(value) for key, value in match.groupdict().items() if value and key != "name"}
    for likely in ("year", "day"):
        if f"likely_{likely}" in found:
            found[likely if short == "likely" else short] = found[f"likely_{likely}"]
    month, day = found.get("month", found.get("lone_month")), found.get("day")
    if short == "mm/yy" and re.fullmatch(r"\d\d?/\d\d", text):
        month, found["year"] = found["one"], found["other"]
    elif "one" in found:
        month, day = (found["other"], found["one"]) if day_first else (found["one"], found["other"])
    if (name := match.groupdict().get("name")) and not (month := month_number(name)):
        return None
    if (month is not None and not 1 <= month <= 12) or (day is not None and not 1 <= day <= 31):
        return None
    year = found.get("year")
    is_short = year is not None and year < 100
    if year is not None and is_short:
        year += 1900 if year >= 69 else 2000  # as POSIX reads two digits
    seconds = 3600 * found.get("hour", 0) + 60 * found.get("minute", 0) + found.get("second", 0)
    return _Parts(year, month, day, seconds, is_short)


def _in_24_hours(time: re.Match[str]) -> str:
    return f"{int(time[1]) % 12 + 12 * (time[3] == 'p'):02}{time[2] or ':00'}"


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
                days[i] = (found - _EPOCH) / timedelta(days=1)
    return days


def _next_date(label: _Parts, neighbour: datetime | None, direction: int) -> datetime | None:
    """The nearest moment beyond the neighbour that the label can stand for."""
    if label.year:
        days = [(label.year, label.month or 1, label.day or 1)]
    elif neighbour is None:
        return None
    elif label.month:
        days = [(neighbour.year + step, label.month, label.day or 1) for step in (0, direction)]
    elif label.day:
        count = 12 * neighbour.year + neighbour.month - 1
        days = [((count + step) // 12, (count + step) % 12 + 1, label.day) for step in (0, direction)]
    else:
        days = [(neighbour + timedelta(step)).timetuple()[:3] for step in (0, direction)]
    for day in days:
        with suppress(ValueError):
            found = datetime(*day) + timedelta(seconds=label.seconds)
            if label.year or (neighbour and (found - neighbour).total_seconds() * direction > 0):
                return found
    return None


def _merit(days: list[float | None]) -> tuple[int, bool, int]:
    """How much the dates look like the ticks of an axis: all valid, in order and evenly spaced."""
    known = [day for day in days if day is not None]
    steps = [b - a for a, b in pairwise(known)]
    even = sum(0 < max(a, b) <= _EVEN_STEPS * min(a, b) for a, b in pairwise(steps))
    return len(known), all(step > 0 for step in steps), even
