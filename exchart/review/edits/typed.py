"""What a person types, as a value."""

from exchart.core.axes import Axis
from exchart.core.dates import parse_dates
from exchart.core.errors import InputError
from exchart.core.numbers import parse_number


def typed_date(text: str) -> float | None:
    """A bare year is its first day."""
    text = text.strip()
    return parse_dates([f"{text}-01" if text.isdigit() and len(text) == 4 else text])[0]


def typed_value(text: str, axis: Axis | None) -> float:
    if axis and axis.scale == "date":
        if (days := typed_date(text)) is None:
            raise InputError(f'"{text}" is no date. Write it as 2020-03-15.')
        return days
    if (number := parse_number(text)) is None:
        raise InputError(f'"{text}" is no number. Write it as 12.5, 1e-3 or 20k.')
    return number.value
