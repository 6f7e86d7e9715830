"""Powers of ten that an axis's end or title gives for all of its labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from exchart.core.numbers import parse_multiplier, parse_number, unclear_letter
from exchart.reader.interpret.axes.scales import is_measurable
from exchart.reader.interpret.axes.tick_text import as_number
from exchart.reader.scene import Text

# The general recogniser may read a raised exponent as a level one.
POWER = r"(?:10\^?[-−]?[1-9]\d?|10⁻?[¹²³⁴⁵⁶⁷⁸⁹1-9][⁰¹²³⁴⁵⁶⁷⁸⁹]?|1[0,]+0)(?![\d.])"
TIMES = rf"(?:[×*·]|(?<![A-Za-z]{{2}})[xX]) ?{POWER}"


@dataclass(frozen=True)
class Multiplier:
    """A tick stands for its number * factor + offset."""

    factor: float = 1
    offset: float = 0
    doubt: str = ""


def raised(text: str) -> str:
    return re.sub(r"^([(\[]?[×xX*·] ?10)(?=[-−1-9])", r"\1^", text)


def multiplier_of(name: str, text: str, title: str) -> Multiplier:
    """From the text at the axis's end, or else from its title.

    `Cells (×10⁶)` counts millions. In `Cells (×10⁶ per ml)` and `Area (10³ km²)` the power is part of the unit, in
    which the labels are right as they stand. `D × 10⁴` may be labels times that, or the quantity times that.
    """
    if text:
        if (found := parse_multiplier(text)) and all(map(is_measurable, found)):
            return Multiplier(*found)
        # `(b)` names a panel.
        word = parse_number("1 " + text.strip("()")) if text != "(b)" else None
        if re.search(r"\d", text) or (word and word.factor != 1):
            return Multiplier(doubt=f'"{text}" at the end of the {name} axis may be a multiplier, and was not applied')
    if (alone := re.search(rf"[(\[] ?({TIMES}) ?[)\]]", title)) and (found := parse_multiplier(raised(alone[1]))):
        # Biochemists write `cpm (×10⁻³)` over thousands.
        doubt = f'"{alone[1]}" in the title of the {name} axis was applied: check that it does not mean the inverse'
        return Multiplier(found[0], doubt=doubt * (found[0] < 1))
    if loose := re.search(TIMES, re.sub(rf"[(\[] ?{TIMES}", "", title)):
        return Multiplier(
            doubt=f'"{loose[0]}" in the title of the {name} axis may be meant either way, and was not applied'
        )
    return Multiplier()


def letter_doubt(name: str, texts: Sequence[str], title: str) -> str:
    """`5m` is five million or five metres, and only a title or a currency sign says which."""
    letter = unclear_letter(texts, title)
    return letter and f'"{letter}" in the {name} axis\'s labels was taken as a multiplier: check that it is not a unit'


def is_multiplier(text: Text, plainly: bool = False) -> bool:
    """`1e6` may also be a label, unless it is `plainly` more than a number."""
    found = parse_multiplier(with_times(text.text)) and re.search(
        r"[×xX*·⋅eE]|^\+|^10[⁻⁰¹²³⁴-⁹]", with_times(text.text)
    )
    return bool(found) and not (plainly and as_number(text.text) and text.text[0] not in "+1")


def with_times(text: str) -> str:
    return re.sub(r"^[.·⋅•] ?(?=10[⁻⁰¹²³⁴-⁹])", "×", text)
