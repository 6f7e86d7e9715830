"""Times of day as charts print them, in hours."""

import re
from collections.abc import Sequence

_TIME = re.compile(
    r"(?P<hour>\d\d?)(?:(?P<colon>:|\.(?=\d\d ?[ap]))(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)?"
    r"(?:z| ?(?P<half>[ap])\.?(?: ?m\.?)?)?",
    re.ASCII,
)
# Among times of day, D3 and Vega put the new day's name at midnight.
_NEW_DAY = re.compile(
    r"(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]* ?\w?\d?|\d{4}"
)
_WORDS = {"noon": "12 pm", "midday": "12 pm", "midnight": "12 am"}


def parse_clocks(texts: Sequence[str]) -> list[float | None]:
    """Labels such as `18:30` or `6 PM` as hours, counted on past midnight. Minutes and seconds give minutes."""
    plain = [_WORDS.get(own := text.strip().lower(), own) for text in texts]
    halves = has_halves(texts)
    times = [_TIME.fullmatch("12 am" if halves and _NEW_DAY.fullmatch(text) else text) for text in plain]
    times = [time if time and (halves or time["colon"]) else None for time in times]
    # `12:00, 1:00` are an hour apart.
    on_a_dial = all(1 <= int(time["hour"]) <= 12 for time in times if time)
    hours: list[float | None] = []
    last = -1.0
    for time in times:
        if time:
            hour = int(time["hour"]) + int(time["minute"] or 0) / 60 + int(time["second"] or 0) / 3600
            hour = hour % 12 + 12 * (time["half"] == "p") if time["half"] else hour
            turn = 12 if on_a_dial and not time["half"] else 24
            last = hour + turn * ((last - hour) // turn + 1) if hour <= last else hour
        hours.append(last if time else None)
    return hours


def has_halves(texts: Sequence[str]) -> bool:
    """Whether the labels tell the hours by AM and PM. `1a, 2a` and `3p` may be names, unless both letters come."""
    times = [time for text in texts if (time := _TIME.fullmatch(text.strip().lower())) and time["half"]]
    return any("m" in time[0] for time in times) or len({time["half"] for time in times}) > 1
