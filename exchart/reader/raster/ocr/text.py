"""Stage two: cut out each line of text that the network found, and read it."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from exchart.core.numbers import parse_multiplier, parse_number
from exchart.core.record import Pixels
from exchart.core.words import TICKS, Role, Word
from exchart.reader.interpret.axes.tick_text import POWER, as_digits, as_power
from exchart.reader.interpret.doubts import UNREAD
from exchart.reader.interpret.labels import with_their_digits
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample
from exchart.reader.raster.ocr.alphabets import in_one_script
from exchart.reader.raster.ocr.crops import cleaned, line_in, patch_in
from exchart.reader.raster.ocr.numerals import read_numeral
from exchart.reader.raster.ocr.powers import read_powers
from exchart.reader.raster.ocr.recogniser import CHINESE, SURE, Reading, recognise
from exchart.reader.raster.ocr.text_layer import from_letters

TICK_ROLES = (Role.X_TICK, Role.Y_TICK, Role.RADIAL_TICK)
TITLE_ROLES = (Role.X_TITLE, Role.Y_TITLE, Role.TITLE)
NUMERIC_ROLES = (*TICK_ROLES, Role.VALUE, Role.MULTIPLIER)
# Chances at which a reading is better than the other recogniser's, and in no need of the other's.
LIKELY, CERTAIN = 0.6, 0.97
# Radians by which labels that lie one way may seem to differ.
ALIGNED = 0.3
# In its heights.
WIDEST_VALUE = 6
# What a number may carry that only the general recogniser knows.
FOREIGN = re.compile(r"\d{4} ?[*†‡]|\d ?[万億亿年月日µμ‰₽₺₪¢]|[₹₩₽₺₪] ?\d")
# The recogniser of numbers takes this dash for a decimal point.
YEAR_AND_MONTH = re.compile(r"[12]\d{3}[-/][01]\d")
# What a capital among capitals may be read as.
CAPITALS = str.maketrans("l|1ocsuvwxz", "IIIOCSUVWXZ")
LATIN = re.compile("[A-Za-z]")
MULTIPLIER = re.compile("1e|×10")
PLAIN_NUMBER = re.compile(r"-?[$€£]?\d[\d.,]*[%kKM]?")


def read_text(layout: Layout, threads: int = 0) -> tuple[Word, ...]:
    words = [word for word in layout.words if word.role != Role.OTHER or may_name_a_wedge(layout, word)]
    words += (*noted_numbers(layout, threads), *noted_multipliers(layout, threads))
    texts: dict[int, tuple[str, str]] = {}
    for role in dict.fromkeys(word.role for word in words):
        own = {index: word for index, word in enumerate(words) if word.role == role}
        found = from_letters(layout, list(own.values()), lambda some: read_role(layout, some, threads))
        texts |= zip(own, found, strict=True)
    firsts = in_one_script([texts[index][0] for index in range(len(words))])
    read = (replace(word, text=firsts[index], second_text=texts[index][1]) for index, word in enumerate(words))
    words = with_lone_letters(layout, [word for word in read if word.text], threads)
    return with_shares(layout, words) if layout.kind == "pie" else tuple(words)


def with_lone_letters(layout: Layout, words: list[Word], threads: int) -> list[Word]:
    """On a chart without Chinese words, a lone `工` is an `H` that seemed to lie on its side, or an `I`."""
    if any(len(CHINESE.findall(word.text)) > 1 for word in words):
        return words

    def latin(word: Word) -> Word:
        patch = patch_in(layout, replace(word, angle=0))
        readings = (one for one in (read_label(patch, threads), read_numeral(patch, threads)) if one.chance > LIKELY)
        return replace(word, text=next((one.text for one in readings if LATIN.fullmatch(one.text)), word.text))

    return [latin(word) if CHINESE.fullmatch(word.text) else word for word in words]


def may_name_a_wedge(layout: Layout, word: Word) -> bool:
    """Whether it stands beside a pie, and not over or under it as notes do."""
    room = 4 * word.height
    return layout.kind == "pie" and layout.plot[1] - room < word.centre[1] < layout.plot[3] + room / 2


def with_shares(layout: Layout, words: list[Word]) -> tuple[Word, ...]:
    """A number on a wedge stands where a name might. It is a value if it is a percentage, or the names are words."""
    named = any(word.role in (Role.RIM, Role.LEGEND) and sum(map(str.isalpha, word.text)) > 2 for word in words)

    def is_share(word: Word) -> bool:
        number = word.role == Role.RIM and PLAIN_NUMBER.fullmatch(word.text) and (named or word.text.endswith("%"))
        return bool(number and sample(layout.heat[Heat.BODY], word.centre) > 0.5)

    return tuple(replace(word, role=Role.VALUE) if is_share(word) else word for word in words)


def noted_numbers(layout: Layout, threads: int) -> Iterator[Word]:
    """Over a bar, a number looks like a letter of significance. These may be printed values, and point at nothing."""
    for word in layout.words if layout.kind in ("bar", "line", "radar") else ():
        if word.role == Role.OTHER and word.width < WIDEST_VALUE * word.height and is_in_plot(layout, word):
            numeral = read_numeral(patch_in(layout, word), threads)
            if PLAIN_NUMBER.fullmatch(numeral.text) and (len(numeral.text) > 2 or numeral.chance > SURE):
                yield replace(word, role=Role.VALUE, anchor=None)


def noted_multipliers(layout: Layout, threads: int) -> Iterator[Word]:
    """`1e-4` at the far end of an axis may have been taken for a note."""
    left, top, right, bottom = layout.plot
    for word in layout.words if layout.kind not in (None, "pie", "radar") else ():
        apart = min(math.dist(word.centre, end) for end in ((left, top), (right, bottom)))
        if word.role == Role.OTHER and max(apart, word.width) < WIDEST_VALUE * word.height:
            numeral = read_numeral(patch_in(layout, word), threads)
            if numeral.chance > LIKELY and MULTIPLIER.match(numeral.text) and parse_multiplier(numeral.text):
                yield replace(word, role=Role.MULTIPLIER)


def is_in_plot(layout: Layout, word: Word) -> bool:
    low, high = np.reshape(layout.plot, (2, 2))
    return bool(abs(np.clip(word.centre, low, high) - word.centre).max() < word.height)


def read_role(layout: Layout, words: list[Word], threads: int) -> list[tuple[str, str]]:
    """The lines of one role, which are all numbers or all names, each with its second reading."""
    role = words[0].role
    if role not in NUMERIC_ROLES:
        return [(name, "") for name in with_their_digits([read_name(layout, word, threads) for word in words])]
    patches, numerals = read_numerals(layout, words, threads)
    powers = read_powers(layout, words, numerals, threads)
    if len(powers) == len(words):
        return [(powers[index], "") for index in range(len(words))]
    readings = read_labels(patches, numerals, threads)
    for word, reading in zip(words, readings, strict=True):
        keep_if_sure(layout, word, reading)
    pairs = list(zip(readings, numerals, strict=True))
    if role == Role.MULTIPLIER:
        return [((numeral if parse_multiplier(numeral.text) else reading).text, "") for reading, numeral in pairs]
    if 2 * sum(bool(YEAR_AND_MONTH.fullmatch(reading.text)) for reading in readings) > len(words):
        return [(reading.text, "") for reading in readings]
    numbers = sum(
        bool(parse_number(reading.text) or (parse_number(numeral.text) and numeral.chance > reading.chance * SURE))
        for reading, numeral in pairs
    )
    if role != Role.RADIAL_TICK and not powers and 2 * numbers <= len(words):
        return [(name, "") for name in with_their_digits(as_letters(layout, words, readings, threads))]
    return [(powers[index], "") if index in powers else likelier(*pair) for index, pair in enumerate(pairs)]


def keep_if_sure(layout: Layout, word: Word, reading: Reading) -> None:
    if reading.chance > SURE and len(reading.text) > 2 and (line := line_in(layout, word)) not in layout.sure_lines:
        layout.sure_lines.append(line)


def as_letters(layout: Layout, words: list[Word], readings: list[Reading], threads: int) -> list[str]:
    """Labels of one letter each do not show how they lie, and are read in the direction that suits them all best."""
    if (
        len(words) < 3
        or words[0].role not in TICKS
        or np.mean([word.width < 1.4 * word.height for word in words]) < 0.6
    ):
        return [reading.text for reading in readings]

    def merit(own: list[Reading]) -> float:
        return sum(one.chance / (1 + one.text.isdigit()) for one in own if one.text.isascii() and one.text.isalnum())

    if merit(readings) < SURE * len(words):
        size = float(np.median([word.height for word in words]))
        for angle in (0, -math.pi / 2) if words[0].role == Role.X_TICK else (0,):
            turned = (replace(word, angle=angle, height=size, width=max(word.width, 0.8 * size)) for word in words)
            readings = max(readings, [read_label(patch_in(layout, word), threads) for word in turned], key=merit)
    texts = [reading.text for reading in readings]
    capitals = sum(len(text) == 1 and text.isupper() for text in texts) > 0.6 * len(texts)
    return [text.translate(CAPITALS) if capitals and len(text) == 1 else text for text in texts]


def read_name(layout: Layout, word: Word, threads: int) -> str:
    """A title that stands on end may run upwards or downwards."""
    crop = cleaned(patch_in(layout, word))
    reading = recognise(crop, threads)
    keep_if_sure(layout, word, reading)
    if abs(math.sin(word.angle)) > 0.9 and (reading.chance < LIKELY or UNREAD in reading.text):
        turned = recognise(crop[::-1, ::-1], threads)
        reading = max(reading, turned, key=lambda one: one.chance * sum(map(str.isalnum, one.text)))
    # Markers or censoring ticks that crowd on a curve pass for a label of a letter or two.
    if word.role == Role.SERIES and len(reading.text) < 4 and reading.chance < LIKELY:
        return ""
    # A title names no value, so one that cannot be read is left out.
    return "" if word.role in TITLE_ROLES and not reading.text.strip(UNREAD) else reading.text


def read_numerals(layout: Layout, words: list[Word], threads: int) -> tuple[list[Pixels], list[Reading]]:
    """Each word's patch, and what it says if it is a number.

    Where all labels are a digit or two and read badly, they may lie in another direction than they seemed to.
    """

    def read(some: list[Word]) -> tuple[list[Pixels], list[Reading]]:
        patches = [patch_in(layout, word) for word in some]
        return patches, [read_numeral(patch, threads) for patch in patches]

    def merit(numerals: list[Reading]) -> float:
        # A power's exponent is often unsure, and `01` is a `10` upside down.
        chances = [max(one.chance, LIKELY * bool(POWER.fullmatch(one.text))) for one in numerals]
        return float(
            np.mean(
                np.multiply(
                    chances, [bool(parse_number(one.text)) and not re.match(r"0\d", one.text) for one in numerals]
                )
            )
        )

    found = read(words)
    # An axis's labels all lie one way, however well they read in several.
    own = merit(found[1]) * (np.ptp([word.angle for word in words]) < ALIGNED)
    settled = own > CERTAIN or (own > SURE and count_evenly(layout, words, found[1]))
    if words[0].role not in TICK_ROLES or settled or any(word.width > 2.5 * word.height for word in words):
        return found
    height = float(np.median([word.height for word in words]))
    angles = {0, -math.pi / 2, float(np.median([word.angle for word in words]))}
    others = [read([replace(word, angle=angle, height=height) for word in words]) for angle in sorted(angles)]
    others = [one for one in others if count_evenly(layout, words, one[1])] or [found]
    best = max(others, key=lambda one: merit(one[1]))
    better = best is not found and merit(best[1]) > max(own, LIKELY)
    return best if better and not all(is_name(read_label(patch, threads)) for patch in found[0]) else found


def is_name(reading: Reading) -> bool:
    return reading.text.isascii() and reading.text.isalpha() and reading.chance > LIKELY


def count_evenly(layout: Layout, words: list[Word], numerals: list[Reading]) -> bool:
    """Short names on their sides pass for digits, such as `N` for `2`, but not for digits in even steps."""
    centres, along = np.array([word.centre for word in words]), int(words[0].role != Role.X_TICK)
    order = np.lexsort((centres[:, along], centres[:, 1 - along] > np.mean(layout.plot[1 - along :: 2])))
    values = [number.value for index in order if (number := parse_number(numerals[index].text))]
    if 2 * sum(bool(POWER.fullmatch(one.text)) for one in numerals) > max(len(numerals), 3):
        return True
    steps = np.diff(values)
    if len(values) == len(numerals) == 2:
        return bool(steps[0] and values[0] % steps[0] == 0)
    return bool((np.isclose(steps[1:], steps[:-1]) & (steps[1:] != 0)).any())


def read_labels(patches: list[Pixels], numerals: list[Reading], threads: int) -> list[Reading]:
    """The general recogniser is ten times as slow. Once it bears out one certain number, it is spared the others."""
    certain = [i for i, one in enumerate(numerals) if one.chance > CERTAIN and PLAIN_NUMBER.fullmatch(one.text)]
    known: dict[int, Reading] = {}
    if certain:
        longest = max(certain, key=lambda index: len(numerals[index].text))
        known[longest] = read_label(patches[longest], threads)
        if known[longest].text == numerals[longest].text:
            known = {index: numerals[index] for index in certain}
    return [known.get(index) or read_label(patch, threads) for index, patch in enumerate(patches)]


def read_label(patch: Pixels, threads: int) -> Reading:
    reading = recognise(cleaned(patch), threads)
    # A tick's stroke may be read as a last dash, which a grade such as `AA-` does have.
    return replace(reading, text=re.sub(r"(?:(?<=[\d%a-z])| )[-–—_·•]+$", "", reading.text))


def likelier(reading: Reading, numeral: Reading) -> tuple[str, str]:
    """Of a label among numbers, the general recogniser's text and that of the one for numbers, the likelier first."""
    general, special = parse_number(as_digits(reading.text)), parse_number(numeral.text)
    if FOREIGN.search(reading.text):
        return reading.text, ""
    if special is None:
        return reading.text, numeral.text
    if (general is None or general.unit) and (power := as_power(reading.text)):
        return numeral.text, reading.text * (power.value != special.value)
    if general and general.value == special.value:
        return as_digits(reading.text), ""
    trusted = numeral.chance > (LIKELY if general or reading.chance > SURE else 0.2)
    return (numeral.text, reading.text) if trusted else (reading.text, numeral.text)


def read_notes(layout: Layout, read: Sequence[Word]) -> tuple[Word, ...]:
    """The lines that are not among those that were `read`. Few charts need them."""
    known = {word.centre for word in read}
    notes = (replace(word, role=Role.SERIES) for word in layout.words if word.role == Role.OTHER)
    return read_text(replace(layout, words=tuple(word for word in notes if word.centre not in known)), layout.threads)
