"""Whether a table that was written without a template has the chart's rows and columns (the paper's section 4.1)."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

import numpy as np
from rapidfuzz.distance import Levenshtein

from exchart.core.numbers import parse_number
from exchart.core.template import LABEL_HEADINGS
from exchart.formats.answers import Rows, answer_rows
from exchart.scoring.pairing import cheapest_pairs, is_oversized
from exchart.scoring.truth import Truth, are_points

Verdict = Literal["correct", "missing", "redundant", "misinterpreted"]
VERDICTS: tuple[Verdict, ...] = ("correct", "missing", "redundant", "misinterpreted")

# Names are the same when at most this share of their letters differ. Numbers must agree to this share of their size.
NAME_TOLERANCE = 0.2
NUMBER_TOLERANCE = 1e-4


def structure_of(answer: str, truth: Truth) -> Verdict:
    """Any layout and any order will do, and values are not looked at. An answer without a table is `missing`."""
    rows = answer_rows(answer) or []
    if len(rows) < 2:
        return "missing"
    if is_oversized(rows, truth.rows) or len(set(map(len, rows))) > 1:
        return "misinterpreted"
    if truth.scatter or are_points(truth.rows[0][truth.labelled :]):
        return _compare_points(_series_sizes(rows), _series_sizes(truth.rows))
    true_across, true_down = _sides(truth.rows, truth.labelled)
    verdicts = (
        _together([_compare_names(across, true_across), _compare_names(down, true_down)])
        for sides in _readings(rows)
        for across, down in (sides, sides[::-1])
    )
    return min(verdicts, key=VERDICTS.index)


def _readings(rows: Rows) -> list[tuple[list[str], list[str]]]:
    """The names along a grid's two sides. Three columns may also be a row per value: series, category, value."""
    labelled = rows[0][0].casefold() in ("", *LABEL_HEADINGS) or len(rows) > 2 or not parse_number(rows[1][0])
    readings = [_sides(rows, labelled)]
    if len(rows[0]) == 3:
        first, second = (list(dict.fromkeys(row[j] for row in rows[1:])) for j in (0, 1))
        if len(first) < len(rows) - 1:
            readings.append((first, second))
    return readings


def _sides(rows: Rows, labelled: bool) -> tuple[list[str], list[str]]:
    return rows[0][labelled:], [row[0] if labelled else "" for row in rows[1:]]


def _series_sizes(rows: Rows) -> Counter[str]:
    """How many points each series has. A row holds a point for each pair of cells."""
    first = int(len(rows[0]) % 2 or rows[0][0].casefold() in LABEL_HEADINGS)
    sizes: Counter[str] = Counter()
    for row in rows[1:]:
        sizes[row[0] if first else ""] += sum(map(bool, row[first + 1 :: 2]))
    return sizes


def _compare_points(given: Counter[str], true: Counter[str]) -> Verdict:
    pairs = _same_names(list(given), list(true))
    sizes = [_by_count(given[ours], true[theirs]) for ours, theirs in pairs]
    return _together([_compare_names(list(given), list(true)), *sizes])


def _compare_names(given: Sequence[str], true: Sequence[str]) -> Verdict:
    if len(_same_names(given, true)) < min(len(given), len(true)):
        return "misinterpreted"
    return _by_count(len(given), len(true))


def _same_names(given: Sequence[str], true: Sequence[str]) -> list[tuple[str, str]]:
    """A chart need not name a lone series, so any name will do for it."""
    if not given or not true or len(given) == len(true) == 1 or list(true) == [""]:
        return list(zip(given, true, strict=False))
    ours, theirs = ([_meaning(name) for name in names] for names in (given, true))
    costs = np.array([[not _alike(one, other) for other in theirs] for one in ours], float)
    return [(given[i], true[j]) for i, j in zip(*cheapest_pairs(costs), strict=True) if not costs[i, j]]


def _meaning(name: str) -> str | float:
    return number.value if (number := parse_number(name)) else "".join(name.casefold().split())


def _alike(one: str | float, other: str | float) -> bool:
    if isinstance(one, str) and isinstance(other, str):
        digits = [[letter for letter in name if letter.isdigit()] for name in (one, other)]
        return digits[0] == digits[1] and Levenshtein.normalized_distance(one, other) <= NAME_TOLERANCE
    return isinstance(one, float) and isinstance(other, float) and math.isclose(one, other, rel_tol=NUMBER_TOLERANCE)


def _by_count(given: int, true: int) -> Verdict:
    return "correct" if given == true else "missing" if given < true else "redundant"


def _together(parts: list[Verdict]) -> Verdict:
    """Something missing here and something more there is a misreading."""
    faults = set(parts) - {"correct"}
    return "correct" if not faults else faults.pop() if len(faults) == 1 else "misinterpreted"
