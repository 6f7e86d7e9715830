"""What a person types, as a value. Text that could mean two values, or that has a slip in it, is refused."""

import re
from collections.abc import Sequence

from exchart.core import digits
from exchart.core.axes import Axis
from exchart.core.dates import exact_date, written_dates
from exchart.core.errors import InputError
from exchart.core.numbers import Number, is_unit, parse_number, unclear_letter

# A typed `1,250` is in the thousands, unless that is so many times what its axis reaches.
_FAR_OFF = 10
_TAIL = re.compile(r"(?P<digits>.*\d)\.?(?P<gap>\s*)(?P<letters>[^\W\d]*)\D*")


def is_date(text: str) -> bool:
    """A bare year is a number."""
    return parse_number(text) is None and bool(written_dates([text]))


def typed_dates(texts: Sequence[str], span: tuple[float, float] | None = None) -> Sequence[float]:
    """The dates are written alike, so one may settle how to read the other. So may the `span` of their axis."""
    for text in texts:
        if not written_dates([text]):
            raise InputError(f'"{text}" is no date. Write it as 2020-03-15.')
    ways = written_dates(texts, span)
    ways = [days for days in ways if span and span[0] <= min(days) and max(days) <= span[1]] or ways
    if len(ways) == 1:
        return ways[0]
    if not ways:
        raise InputError("the two dates are not written alike. Write them as 2020-03-15.")
    text, days = next((text, set(days)) for text, *days in zip(texts, *ways, strict=True) if len(set(days)) > 1)
    if re.search("[a-z]", text, re.IGNORECASE):
        raise InputError(f'the number in "{text}" could be a year or a day. Write the date as 2020-03-15.')
    either = " or ".join(map(exact_date, sorted(days)))
    raise InputError(f'"{text}" could have the day or the month first. Write it as {either}.')


def typed_value(text: str, axis: Axis | None) -> float:
    text = text.strip()
    ends = [value for part in axis.parts for value in (part.start_value, part.end_value)] if axis else [0]
    if axis and axis.scale == "date":
        return typed_dates([text], (min(ends), max(ends)))[0]
    number, comma = _number(text, axis), _number(text, axis, decimal_comma=True)
    if abs(comma.value) < abs(number.value) and 0 < _FAR_OFF * max(map(abs, ends)) < abs(number.value):
        raise InputError(f'"{text}" could be thousands or decimals. Write {_text(number)} or {_text(comma)}.')
    if not number.step or digits.exact(number.value) != number.value:
        raise InputError(f'"{text}" has more digits than can be stored.')
    return number.value


def _number(text: str, axis: Axis | None, decimal_comma: bool = False) -> Number:
    """Letters that touch the digits are a multiplier, the axis's own unit, or else a slip, as in `41o`."""
    title, tail = f"{axis.title} {axis.unit}" if axis else "", _TAIL.fullmatch(text)
    letters, apart = (tail["letters"], bool(tail["gap"])) if tail else ("", False)
    # Kelvins and teslas stand apart from their number, as the SI has it.
    known = (axis and letters == axis.unit) or is_unit(letters, title) or (apart and letters in ("K", "T"))
    number = parse_number(text, decimal_comma, letters if known else "")
    if number and number.factor == 1 and letters and not known:
        named = letters in re.findall(r"\w+", title)
        number = number if (apart or named) and not re.fullmatch("[oO]+", letters) else None
    if number is None:
        raise InputError(f'"{text}" is no number. Write it as 12.5, 1e-3 or 20k.')
    if tail and not known and unclear_letter([text], title):
        bare = tail["digits"]
        raise InputError(f'is the "{letters}" of "{text}" a unit, or millions? Write {bare} or {bare}M.')
    return number


def _text(number: Number) -> str:
    return str(digits.exact(number.value))
