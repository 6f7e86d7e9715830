"""Labels that should be numbers, as a recogniser may have read them."""

import re
from collections.abc import Sequence

from exchart.core.clocks import has_halves
from exchart.core.numbers import Number, parse_fraction, parse_number

POWER = re.compile(r"(?P<sign>[-−]?)(?P<base>10|2|e)(?:⁻[\d⁰¹²³⁴⁵⁶⁷⁸⁹]*|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
LEVEL_POWER = re.compile(r"(\d(?:\.\d+)? ?[x×] ?)?[1lI][0O] ?([-−]? ?\d\d?|[°º])")
DIGIT_LIKE = str.maketrans("OoОо〇○°lI|", "0000000111")


def as_digits(text: str) -> str:
    """A label that should be a number, without the letters and specks that the recogniser mistakes in one."""
    if re.fullmatch(r"[-−$\d.,%OoОо〇○lI|]+|°", text):
        text = text.translate(DIGIT_LIKE)
    return re.sub(r"(?<=[.,]) (?=\d)", "", text).rstrip("-–—_·.,:;' ").lstrip("_·,:;' ")


def as_number(text: str) -> Number | None:
    return parse_number(as_digits(text)) or parse_fraction(text)


def are_formulas(texts: Sequence[str]) -> bool:
    """Whether labels such as `2⁵`, `π/2` or `6 PM` stand for numbers that they do not write out."""
    return has_halves(texts) or any(POWER.fullmatch(text) or "π" in text or parse_fraction(text) for text in texts)


def as_power(text: str) -> Number | None:
    """`10-3` or `103`, as the general recogniser reads a raised exponent."""
    match = LEVEL_POWER.fullmatch(text)
    return match and parse_number(f"{match[1] or ''}10^{match[2].replace(' ', '').strip('°º') or 0}")
