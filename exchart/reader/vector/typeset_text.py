"""Lines of text from the letters of a text layer, with their raised and lowered parts."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import median
from typing import NamedTuple

import numpy as np

from exchart.core.numbers import RAISED_DIGITS
from exchart.core.record import Pixels
from exchart.core.rects import around
from exchart.formats.pdf.page import Letter
from exchart.reader.scene import CAPITALS, Shape, Text, boxes_of
from exchart.reader.vector.formulas import with_fractions, with_tex_letters
from exchart.reader.vector.ocr import read_in_picture

# In font sizes: the narrowest and the widest space of a line, and how far a power or an index leaves the baseline.
NARROWEST_SPACE, WIDEST_SPACE, SHIFTED = 0.15, 0.75, 0.12
_RAISED = RAISED_DIGITS | str.maketrans("−–", "⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SYMBOLIC = re.compile(r"Symbol|Greek|Gr[ek]k?\b|Math\w*Pi|AdvPSMP|AdvPi", re.IGNORECASE)
_NUMBER = re.compile(r"[-−]?\d+(\.\d+)?")
_UNNAMED = re.compile(r"[\ufffd\ue000-\uf8ff]")


class _Placed(NamedTuple):
    """A letter, along and across its own direction of reading."""

    text: str
    start: float
    end: float
    # Where its ink begins and ends.
    first: float
    last: float
    baseline: float
    size: float
    letter: Letter


def typeset_texts(
    letters: Sequence[Letter], shapes: list[Shape], pixels: Callable[[], Pixels], threads: int
) -> tuple[list[Text], list[Shape]]:
    """And the shapes, without the minus signs that are drawn as paths."""
    runs: list[list[_Placed]] = []
    joined, shapes = with_fractions(_with_true_sizes(_with_ligatures(with_tex_letters(_each_once(letters)))), shapes)
    for placed in map(_placed, joined):
        if runs and _follows(runs[-1], placed):
            runs[-1].append(placed)
        else:
            runs.append([placed])
    texts, unnamed = [], _unnamed_fonts(letters)
    for run in (part for whole in _spliced(runs) for part in _numbers_apart(whole)):
        texts.append(text := _line(run))
        if _UNNAMED.search(text.text) or any(one.letter.setting.font in unnamed or _is_misnamed(one) for one in run):
            texts[-1] = read_in_picture(text, _raised_at_end(run), pixels(), threads)
    return _with_drawn_signs([text for text in texts if text.text], shapes)


def _raised_at_end(run: list[_Placed]) -> int:
    return len(list(takewhile(lambda one: run[0].baseline - one.baseline > 1.5 * SHIFTED * run[0].size, run[::-1])))


def _each_once(letters: Sequence[Letter]) -> list[Letter]:
    """A line may be printed over itself, as a legend that panels share often is."""
    first: dict[object, int] = {}
    return [
        letter
        for letter in letters
        if first.setdefault(
            (letter.text.strip(), *(round(place, 1) for place in letter.origin)), order := letter.setting.order
        )
        == order
    ]


def _with_ligatures(letters: Sequence[Letter]) -> list[Letter]:
    """The letters of a glyph such as ffi all stand at its origin."""
    done: list[Letter] = []
    for letter in letters:
        if done and (last := done[-1]).text.endswith("f") and math.dist(last.origin, letter.origin) < 0.01:
            rect = around((last.rect, letter.rect))
            width = rect.width if abs(math.cos(last.angle)) > 0.7 else rect.height
            done[-1] = last._replace(text=last.text + letter.text, rect=rect, advance=1.1 * width)
        else:
            done.append(letter)
    return done


def _is_misnamed(placed: _Placed) -> bool:
    """A font of Greek letters and signs has no Latin ones, though it may call its own so."""
    letter, font = placed.text[0], placed.letter.setting.font
    latin = (letter.isascii() and letter.isalpha()) or letter in "¢£¥"
    return (letter in "¼þðÞ" and "Adv" in font) or (latin and bool(_SYMBOLIC.search(font)))


def _unnamed_fonts(letters: Sequence[Letter]) -> set[str]:
    """A font that has no names for many of its letters has wrong ones for the rest."""
    counts = Counter(letter.setting.font for letter in letters)
    unnamed = Counter(letter.setting.font for letter in letters if _UNNAMED.match(letter.text))
    return {font for font, count in unnamed.items() if count > 0.2 * counts[font]}


def _with_true_sizes(letters: Sequence[Letter]) -> list[Letter]:
    """A Type 3 font may have any unit, so its size is then taken from the height of its letters."""
    heights: dict[str, list[float]] = {}
    for letter in letters:
        if letter.size and (letter.text[0].isalnum() or _UNNAMED.match(letter.text)):
            heights.setdefault(letter.setting.font, []).append(max(letter.rect.width, letter.rect.height) / letter.size)
    ratios = {font: sorted(own)[len(own) * 3 // 4] / CAPITALS for font, own in heights.items()}
    return [
        letter
        if 0.5 < (ratio := ratios.get(letter.setting.font, 1)) < 1.6
        else letter._replace(size=letter.size * ratio)
        for letter in letters
        if letter.size
    ]


def _placed(letter: Letter) -> _Placed:
    cos, sin, (x, y), rect, size = (
        math.cos(letter.angle),
        math.sin(letter.angle),
        letter.origin,
        letter.rect,
        letter.size,
    )
    start, baseline, text = x * cos + y * sin, y * cos - x * sin, letter.text
    middle, rise = rect.centre[0] * cos + rect.centre[1] * sin, baseline - rect.centre[1] * cos + rect.centre[0] * sin
    width, height = (rect.width, rect.height) if abs(cos) > abs(sin) else (rect.height, rect.width)
    if abs(sin * cos) > 0.05:
        width = 1.7 * (middle - start)
    elif 0 < height < 0.14 * size and width > 0.4 * size and 0.15 < rise / size < 0.5 and text[0] not in "-–—":
        # Publishers' fonts call their minus sign anything, such as 2 or À.
        text = "−" + text[1:]
    end = start + letter.advance if abs(sin * cos) < 0.05 and 0 < letter.advance < 2 * size else 2 * middle - start
    return _Placed(text, start, end, middle - width / 2, middle + width / 2, baseline, size, letter)


def _follows(run: list[_Placed], placed: _Placed) -> bool:
    last = run[-1]
    if abs(math.remainder(placed.letter.angle - last.letter.angle, math.tau)) > 0.03:
        return False
    size, shift = max(last.size, placed.size), abs(placed.baseline - last.baseline)
    if shift > (0.65 if min(last.size, placed.size) < 0.92 * size else 0.42) * size or size > 2.2 * min(
        last.size, placed.size
    ):
        return False
    if (
        shift > SHIFTED * size
        and min(last.size, placed.size) > 0.92 * size
        and abs(placed.start - last.end) > 0.08 * size
    ):
        return False
    # An index may come before its letter, as in ¹⁴C, but not a space away from it.
    if (
        shift > SHIFTED * size
        and placed.start - last.end > NARROWEST_SPACE * size
        and max(one.size for one in run) < 0.92 * size
    ):
        return False
    # The last label of one facet may touch the first of the next.
    later = placed.letter.setting.order - last.letter.setting.order > 3
    if later and shift < SHIFTED * size and (last.text + placed.text).strip().isdigit():
        return False
    same = placed.letter.setting is last.letter.setting
    widest = WIDEST_SPACE if same or last.text.endswith(" ") else 0.5
    return placed.start > last.start - 0.15 * size and -0.6 * size < placed.start - last.end < widest * size


def _spliced(runs: list[list[_Placed]]) -> list[list[_Placed]]:
    """A line's parts may be written in any order, and its indices into gaps that were left for them."""
    if len(runs) > 3000:
        return runs
    facts = np.reshape([(r[0].start, r[-1].end, r[0].baseline, r[0].size, r[0].letter.angle) for r in runs], (-1, 5))
    start, end, baseline, size, angle = facts.T
    near = (abs(baseline[:, None] - baseline) < 0.7 * size) & (abs(angle[:, None] - angle) < 0.03)
    near &= (start > start[:, None]) & (start < end[:, None] + 0.5 * size)
    owners = list(range(len(runs)))
    for first, second in sorted(np.argwhere(near).tolist(), key=lambda pair: start[pair[1]]):
        if owners[second] != second or (first := owners[first]) == second:
            continue
        before = [placed for placed in runs[first] if placed.start <= runs[second][0].start]
        touching = runs[second][0].first > before[-1].last - 0.15 * size[first] if before else False
        # Numbers that merely stand close are two labels.
        numbers = before and before[-1].text[0].isdigit() and abs(size[first] / size[second] - 1) < 0.08
        numbers = numbers and runs[second][0].start - before[-1].end > 0.1 * size[first]
        level = abs(baseline[first] - baseline[second]) < 0.06 * size[first] or size[second] < 0.9 * size[first]
        together = before and abs(before[-1].letter.setting.order - runs[second][0].letter.setting.order) < 6
        if (
            touching
            and (level or together)
            and _follows(before, runs[second][0])
            and not (numbers and not together)
            and not (numbers and runs[second][0].text[0] in "0123456789-−")
        ):
            runs[first] = sorted(runs[first] + runs[second], key=lambda placed: placed.start)
            owners = [first if owner == second else owner for owner in owners]
    return [run for index, run in enumerate(runs) if owners[index] == index]


def _numbers_apart(run: list[_Placed]) -> list[list[_Placed]]:
    """Tick labels that touch or overlap were still written one by one."""
    parts: dict[int, list[_Placed]] = {}
    for placed in run:
        parts.setdefault(placed.letter.setting.order, []).append(placed)
    texts = ["".join(placed.text for placed in part).strip() for part in parts.values()]
    numbers = all(_NUMBER.fullmatch(text) for text in texts) and sum(len(text) > 1 for text in texts) > 1
    alike = max(one.size for one in run) < 1.02 * min(one.size for one in run)
    several = len(texts) > 2 or not _NUMBER.fullmatch(" ".join(texts).replace(" ", ""))
    signed = any(text[0] in "-−" for text in texts[1:]) and texts[0][0] not in "-−"
    return list(parts.values()) if numbers and alike and several and not signed else [run]


def _line(run: list[_Placed]) -> Text:
    size = max(
        placed.size for placed in [one for one in run if one.text[0].isalnum() or _UNNAMED.match(one.text)] or run
    )
    baseline = next(placed.baseline for placed in run if placed.size >= 0.95 * size)
    words: list[list[_Placed]] = [[]]
    for placed, following in zip(run, [*run[1:], None], strict=True):
        rise, text = (baseline - placed.baseline) / size, placed.text.strip()
        if rise > 1.5 * SHIFTED:
            text = "°" if text == "o" else text.translate(_RAISED)
        elif rise < -SHIFTED / 2 and placed.size < 0.92 * size:
            text = text.translate(_LOWERED)
        words[-1].append(placed._replace(text=text))
        gap = following.start - placed.end if following else 0
        # A slanted letter's width is guessed from its ink, which leaves gaps that are no spaces.
        narrowest = NARROWEST_SPACE + (0.05 + 0.06 * (text == "1")) * (abs(math.sin(2 * placed.letter.angle)) > 0.1)
        if following and (
            (baseline - following.baseline > 1.5 * SHIFTED * size and (rise > SHIFTED or gap < 2 * narrowest * size))
            or (rise > SHIFTED and following.text[0] in ")]")
        ):
            continue
        if following and (gap > narrowest * size or (placed.text.endswith(" ") and gap > 0.06 * size)):
            words.append([])
    parts = tuple(_text([word], size, baseline) for word in words)
    return replace(_text(words, size, baseline), words=parts) if len(parts) > 1 else parts[0]


def _text(words: list[list[_Placed]], size: float, baseline: float) -> Text:
    first, last = words[0][0], words[-1][-1]
    angle, along, across = first.letter.angle, (first.first + last.last) / 2, baseline - CAPITALS / 2 * size
    centre = along * math.cos(angle) - across * math.sin(angle), along * math.sin(angle) + across * math.cos(angle)
    text = " ".join("".join(placed.text for placed in word) for word in words)
    # A power such as 2.5 has a point, which has no raised form.
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+\.[⁰¹²³⁴-⁹]+", lambda match: "^" + unicodedata.normalize("NFKC", match[0]), text)
    text = re.sub(r"[\ufb00-\ufb06]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    setting = first.letter.setting
    width = max(last.last - first.first, 0.1 * size)
    return Text(unicodedata.normalize("NFC", text), centre, width, size, angle, setting.style.colour, setting.order)


def _with_drawn_signs(texts: list[Text], shapes: list[Shape]) -> tuple[list[Text], list[Shape]]:
    """matplotlib's Type 3 fonts draw a minus as a small filled rectangle before the digits, or before a power's."""
    em = median([text.size for text in texts] or [0])
    bars = [one for one in shapes if one.is_rectangle and one.style.fill and one.size < 2 * em and not one.symbol]
    boxes, used, done = boxes_of(bars), set(), list(texts)
    middles, sides = (boxes[:, :2] + boxes[:, 2:]) / 2, np.sort(boxes[:, 2:] - boxes[:, :2])
    for index, text in enumerate(texts if bars else ()):
        if not re.match(r"\d|π", text.text):
            continue
        cos, sin = math.cos(text.angle), math.sin(text.angle)
        along, across = ((middles - text.ends[0]) @ np.array([[cos, -sin], [sin, cos]]) / text.size).T
        flat = (sides[:, 0] < 0.13 * text.size) & (abs(sides[:, 1] / text.size - 0.55) < 0.2)
        for found in np.flatnonzero(flat & (abs(along + 0.5) < 0.25) & (abs(across) < 0.2)).tolist():
            if (bar := bars[found]).style.colour == text.colour and abs(bar.order - text.order) <= 3:
                more = sides[found, 1] / 2 - along[found] * text.size
                centre = text.centre[0] - cos * more / 2, text.centre[1] - sin * more / 2
                done[index] = replace(text, text="−" + text.text, centre=centre, width=text.width + more)
                used.add(bar)
    return _with_powers(done), [shape for shape in shapes if shape not in used] if used else shapes


def _with_powers(texts: list[Text]) -> list[Text]:
    """A power whose sign was a path stands apart from its base."""
    done: list[Text] = []
    for text in texts:
        base = done[-1] if done else text
        rise = base.centre[1] - text.centre[1]
        beside = re.search(r"(10|^2|^e)$", base.text) and abs(text.box.left - base.box.right) < 0.4 * base.size
        if beside and text.size < 0.9 * base.size and 0 < rise < 0.7 * base.size and re.fullmatch(r"−\d+", text.text):
            centre, width = ((base.box.left + text.box.right) / 2, base.centre[1]), text.box.right - base.box.left
            done[-1] = replace(base, text=base.text + text.text.translate(_RAISED), centre=centre, width=width)
        else:
            done.append(text)
    return done
