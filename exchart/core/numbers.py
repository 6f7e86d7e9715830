"""Numbers as charts print them: `1,200`, `$1.5B`, `40%`, `(3)`, `10⁻³`, `3π/2`."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from exchart.core.dates import month_number


@dataclass(frozen=True)
class Number:
    value: float
    unit: str = ""
    # What a suffix stands for: 1000 in `20k`. The value already includes it.
    factor: float = 1
    # The worth of the last printed digit: 100 in `1.2k`.
    step: float = 1


# A single letter means something else in its other case (`t` is a tonne, `g` a gram), while a word does not.
_LETTERS = {"k": 3, "K": 3, "M": 6, "MM": 6, "B": 9, "b": 9, "G": 9, "T": 12, "µ": -6, "万": 4, "億": 8, "亿": 8}
_WORDS = {
    word: power
    for power, words in {
        3: "thousand thousands tsd",
        6: "million millions mn mln mil mio",
        9: "billion billions bn bln mrd",
        12: "trillion trillions tn trn",
    }.items()
    for word in words.split()
}
# What a title says when a letter after its axis's numbers is their unit, and no multiplier.
_UNIT_IN_TITLE = {
    "m": r"\b(met(er|re)s?|metros|min(ute)?s?|months?|height|depth|altitude|elevation)\b|[(\[/,] ?m\b(?![/²³^])",
    "K": r"kelvin|temperatur|\btemp\b|^T\b",
    "M": r"molar|mol ?/ ?l\b|concentration.*[(\[/,] ?M\b",
    "T": r"tesla[)\]]|magnetic|^[BH]\b",
    "G": r"gauss\b|magnetic|acceleration|g-force",
}
# What it says when they count money or people, which come in thousands and millions.
_COUNT_IN_TITLE = (
    r"[$€£¥₹]|\b(USD|EUR|GBP|dollars|euros|pounds|(thousand|million)s?|population|people|revenues?|sales)\b"
)

_SPELLINGS = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014\uff0d", "-")
    | {"\u2019": "'", "\u03bc": "µ", "\uff05": "%", "\U0001d70b": "π", "\U0001d452": "e", "\u2044": "/", "\u2215": "/"}
)
RAISED_DIGITS = str.maketrans("0123456789-+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺")
LOWERED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪¢]|USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|INR|Rs\.?)"
_TIMES = r"[×xX*·⋅]"
_NUMBER = re.compile(
    rf"""(?P<sign>[-+])?\ ?(?P<currency>{_CURRENCY})?\ ?(?(sign)|(?P<late_sign>[-+])?)
    (?: (?P<base>10|2|e)\^(?P<power>[-+]?\d{{1,3}}(?:\.\d{{1,2}})?)
      | (?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)\.?
        (?:(?:[eE]|\ ?{_TIMES}\ ?10\^)(?P<exponent>[-+]?\d{{1,3}}))? )
    (?P<gap>\ )?(?P<tail>[^0-9]*)""",
    re.VERBOSE | re.ASCII,
)
_OF_PI = re.compile(r"([-+]?) ?(\d{1,3}(?:\.\d{1,3})?)?(?:/([1-9]\d?))? ?[*·]?(?:π|pi)(?: ?/ ?([1-9]\d?))?", re.ASCII)
_FRACTION = re.compile(r"([-+]?)(?:([1-9]\d?) )?([1-9]\d?) ?/ ?([1-9]\d{,4})", re.ASCII)
_SUFFIX = re.compile(r"(?P<suffix>[^\W\d]+)\.?(?: |(?=[$€£¥₹₩₽₺₪])|$)(?P<unit>.*)")
_UNIT = re.compile(rf"|{_CURRENCY}|[%‰×]|[°º] ?[A-Z]?|[^\W\d_]{{1,12}}(?:/[^\W\d_]{{1,6}})?\.?")
# These make a label of the digits before them: `1st`, `9am`.
_NOT_UNITS = {"st", "nd", "rd", "th", "am", "pm"}
# The step of a label that is not rounded.
_EXACT = 1e-9
# A thousand and two hundred in one country, and a little over one in the next.
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_PLAINLY_A_FRACTION = re.compile(r"(?:0?(?=[.,]\d{3}$)|[\d.,' ]*(?![.,]\d{3}$))([.,])\d+")


@lru_cache(maxsize=1024)
def parse_number(text: str, decimal_comma: bool = False, unit: str = "") -> Number | None:
    """The number that a label prints, or None when it is a name, a range or a date.

    `decimal_comma` only settles forms such as `1,200` and `1.200`: `1,5` is one and a half either way.
    A bare `m` is a million in `5m` and `$5 m`, and a metre in `5 m`. A known `unit` is never a multiplier.
    """
    if match := _OF_PI.fullmatch(_plain(text)):
        value = float(match[1] + (match[2] or "1")) * math.pi / int(match[3] or 1) / int(match[4] or 1)
        return Number(value + 0.0, step=_EXACT)
    if match := re.fullmatch(r"1 ?- ?10\^(-\d\d?)", _plain(text), re.ASCII):
        return Number(1 - 10.0 ** int(match[1]), step=10.0 ** int(match[1]))
    match = _NUMBER.fullmatch(_plain(text))
    if not match or re.fullmatch(r"(1\d|20)\d0s", text.strip()):
        return None
    if match["base"]:
        size = step = Decimal(math.e if match["base"] == "e" else match["base"]) ** Decimal(match["power"])
    elif (digits := _decimal(match["digits"], decimal_comma)) is not None:
        size = digits.scaleb(int(match["exponent"] or 0))
        step = Decimal(1).scaleb(int(size.as_tuple().exponent))
    else:
        return None
    power = 0
    if match["tail"] != unit:
        power, unit = _suffix(match["tail"], m_is_million=bool(match["currency"]) or not match["gap"])
    if not _UNIT.fullmatch(unit) or unit.lower() in _NOT_UNITS or month_number(unit):
        return None
    value = float(size.scaleb(power)) * (-1 if "-" in (match["sign"], match["late_sign"]) else 1)
    if not math.isfinite(value):
        return None
    return Number(value + 0.0, match["currency"] or unit, 10.0**power, float(step.scaleb(power)))


def parse_fraction(text: str) -> Number | None:
    """`3/4`, `1 1/2` or `1½`, in lowest terms. Only the other labels of its axis can show that it is no date."""
    spelled = re.sub("[¼-¾⅐-⅞]", lambda match: " " + unicodedata.normalize("NFKC", match[0]), text)
    match = _FRACTION.fullmatch(_plain(spelled).replace("- ", "-"))
    if not match or match[4] == "1" or math.gcd(int(match[3]), int(match[4])) > 1:
        return None
    # `72/73` is a season.
    if len(match[3]) == 2 and int(match[4]) % 100 == (int(match[3]) + 1) % 100 and match[4] not in ("12", "16", "32"):
        return None
    return Number((int(match[2] or 0) + int(match[3]) / int(match[4])) * (-1 if match[1] == "-" else 1), step=_EXACT)


def parse_numbers(texts: Sequence[str], beside: Sequence[str] = (), title: str = "") -> list[Number | None]:
    """The labels of one axis, each read in the light of the others, and then of the chart's numbers `beside` it.

    The axis's `title` tells a unit from a multiplier: `5m` is 5 under `Height (metres)`.
    """
    digits, letter = list(map(_digits, texts)), _lone_letter(texts)
    unit = letter if is_unit(letter, title) else ""
    fractions, _ = _three_digits_are_a_fraction(texts, beside)
    numbers = [parse_number(text, ("," in one) == fractions, unit) for text, one in zip(texts, digits, strict=True)]
    shares = list(map(parse_fraction, texts))
    if all(number or share for text, number, share in zip(texts, numbers, shares, strict=True) if "/" in text):
        numbers = [share or number for number, share in zip(numbers, shares, strict=True)]
    # D3 and Vega count `500m, 1, 1.5`: beside small plain numbers, `m` is a thousandth.
    if sum(bool(number and number.factor == 1 and 0 < abs(number.value) < 10) for number in numbers) > 1:
        return [_as_milli(text, number) for text, number in zip(texts, numbers, strict=True)]
    return numbers


def reads_either_way(texts: Sequence[str], beside: Sequence[str] = ()) -> bool:
    """Whether labels such as `1,200` could as well be a thousand times what `parse_numbers` says, or a thousandth."""
    return not _three_digits_are_a_fraction(texts, beside)[1]


def is_unit(letter: str, title: str) -> bool:
    """Whether the title says that this letter, after a number, is a unit such as metres or kelvins."""
    named = letter in _UNIT_IN_TITLE and re.search(_UNIT_IN_TITLE[letter], title, re.IGNORECASE)
    return bool(named) and not re.search(_COUNT_IN_TITLE, title, re.IGNORECASE)


def unclear_letter(texts: Sequence[str], title: str = "") -> str:
    """The letter of labels such as `5m` or `300 K`, which `parse_numbers` multiplies by though it may be a unit."""
    letter, numbers = _lone_letter(texts), parse_numbers(texts, title=title)
    multiplied = any(number and number.factor > 1 and not number.unit for number in numbers)
    # Thousands are written `20K`, and kelvins and teslas after a space.
    either = letter == "m" or (letter in ("K", "T") and any(_plain(text).endswith(f" {letter}") for text in texts))
    return letter if multiplied and either and not re.search(_COUNT_IN_TITLE, title, re.IGNORECASE) else ""


def parse_multiplier(text: str) -> tuple[float, float] | None:
    """The (factor, offset) printed at the end of an axis: a tick stands for its number * factor + offset."""
    plain = _plain(text.strip().strip("()[]")).replace(" ", "")
    # The raised dot of `·10⁷` looks like a minus sign. An offset of that size is printed as `-1e7` or `-1×10⁷`.
    plain = re.sub(r"^-(?=10\^[-+]?\d+$)", "", plain)
    match = re.fullmatch(rf"(?:{_TIMES}?(1(?:\.0)?[eE][-+]?\d+|10\^[-+]?\d+)|{_TIMES}(1[0,]+))?([-+].+)?", plain)
    if not match or not plain:
        return None
    factor, offset = parse_number(match[1] or match[2] or "1"), parse_number(match[3] or "0")
    if not factor or not offset or not factor.value or offset.unit:
        return None
    return factor.value, offset.value


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    """One spelling for minus signs, spaces, powers and accountants' brackets."""
    text = " ".join(text.translate(_SPELLINGS).split())
    text = re.sub(r"(?<=\d)-(?=[⁰¹²³⁴⁵⁶⁷⁸⁹])", "⁻", text)
    # A raised point is a decimal point, except in `2·10³`.
    text = re.sub(r"(?<=\d)[·⋅•∙](?=\d)(?!10[\^⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹*])", ".", text)
    text = re.sub(
        r"(?:(?<=\d)|(?<=\be))(?:[⁻⁺][\d⁰¹²³⁴⁵⁶⁷⁸⁹]+|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)",
        lambda match: "^" + match[0].translate(LOWERED_DIGITS),
        text,
    )
    text = re.sub(r"(?:\^|\*\*)[{(]?([-+]?[\d.]+)[})]?", r"^\1", text)
    return re.sub(rf"^({_CURRENCY}?) ?\(([^()]+)\)(%?)$", r"-\1\2\3", text)


def _decimal(digits: str, decimal_comma: bool) -> Decimal | None:
    for mark in ",." if decimal_comma else ".,":
        whole, _, fraction = digits.partition(mark)
        # The second form is Indian: 12,34,567.
        grouped = re.fullmatch(r"\d*|[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}", whole)
        if grouped and re.fullmatch(r"\d*", fraction):
            return Decimal(re.sub(r"\D", "", whole) + "." + fraction)
    return None


def _suffix(tail: str, m_is_million: bool) -> tuple[int, str]:
    """The power of ten that the text after the digits starts with, and the unit that is left."""
    if match := _SUFFIX.fullmatch(tail):
        suffix, unit = match["suffix"], match["unit"]
        if suffix == "m" and (m_is_million or unit):
            return 6, unit
        if power := _LETTERS.get(suffix) or _WORDS.get(suffix.lower()):
            return power, unit
    return 0, tail


def _lone_letter(texts: Sequence[str]) -> str:
    """What stands after the labels' digits. There is none where `500k, 1m` or `$5m` show it to be a multiplier."""
    matches = [match for text in texts if (match := _NUMBER.fullmatch(_plain(text)))]
    tails = {match["tail"] for match in matches} & {"m", *_LETTERS, *_WORDS}
    return tails.pop() if len(tails) == 1 and not any(match["currency"] for match in matches) else ""


def _digits(text: str) -> str:
    return match["digits"] or "" if (match := _NUMBER.fullmatch(_plain(text))) else ""


def _three_digits_are_a_fraction(texts: Sequence[str], beside: Sequence[str]) -> tuple[bool, bool]:
    """Whether the labels such as `1,200` or `1.200` on this axis are a little over one, and whether that is sure."""
    labels = list(filter(None, map(_digits, texts)))
    unclear = [label for label in labels if _EITHER_WAY.fullmatch(label)]
    if not unclear:
        return False, True
    mark = Counter(label[-4] for label in unclear).most_common(1)[0][0]
    clear = [label for label in labels if label not in unclear]
    if any(label.count(mark) > 1 for label in clear):
        return False, True
    if any(re.fullmatch(rf"0?[{mark}]\d{{3}}", label) for label in clear):
        return True, True
    # A tool that pads fractions with zeros pads its whole numbers too, and would not pad every label with three.
    padded = any(label.endswith("0") for label in unclear)
    if padded and (any(map(str.isdigit, clear)) or (len(unclear) > 1 and all(u.endswith("000") for u in unclear))):
        return False, True
    for others in (clear, map(_digits, beside)):
        if points := [match[1] for label in others if (match := _PLAINLY_A_FRACTION.fullmatch(label))]:
            return mark == Counter(points).most_common(1)[0][0], True
    # Ticks are round numbers: `1.025` is one as a fraction, and `1,200` either way.
    fraction = mark == "." or any(mark in label and "." not in label for label in clear)
    return fraction, mark == "." and not all(label.endswith("00") for label in unclear)


def _as_milli(text: str, number: Number | None) -> Number | None:
    if number and not number.unit and number.factor == 1e6 and re.search(r"\dm$", text.strip()):
        return replace(number, value=number.value / 1e9, factor=1e-3, step=number.step / 1e9)
    return number
