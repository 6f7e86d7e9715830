"""Relative Mapping Similarity: tables as sets of entries, each a value under the names of its row and column."""

import math
from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from exchart.formats.answers import Rows
from exchart.scoring.pairing import cheapest_pairs, loose_tables
from exchart.scoring.truth import check_lengths

# Texts and numbers further apart than this, relative to their size, do not match at all.
TEXT_TOLERANCE = 0.5
NUMBER_TOLERANCE = 0.1


class Similarity(NamedTuple):
    precision: float
    recall: float
    f1: float


def rms(predictions: Sequence[str | None], references: Sequence[str]) -> dict[str, float]:
    """`precision`, `recall` and `f1`, each the mean over charts, of raw answers against true tables."""
    check_lengths(predictions=predictions, references=references)
    charts = [mapping_similarity(given, true) for given, true in map(loose_tables, predictions, references)]
    return {name: 100 * fmean(chart[i] for chart in charts) for i, name in enumerate(Similarity._fields)}


def mapping_similarity(given_rows: Rows, true_rows: Rows) -> Similarity:
    """One chart's RMS, from 0 to 1: the better of the answer and its transpose."""
    if not given_rows:
        return Similarity(0, 0, 0)
    true = _entries(true_rows, turned=False)
    return max((_compare(_entries(given_rows, turned), true) for turned in (True, False)), key=lambda one: one.f1)


def _entries(rows: Rows, turned: bool) -> dict[str, str]:
    """The first column names the rows, whatever it holds, and of two entries with one name the last counts."""
    rows = [[cell.lower() for cell in row] for row in rows]
    entries = {}
    if rows and len(rows[0]) > 1 and rows[0][0] == "title":
        entries["title"] = " | ".join(filter(None, rows.pop(0)[1:]))
    header, *body = (list(map(list, zip_longest(*rows, fillvalue=""))) if turned else rows) or [[]]
    return entries | {f"{row[0]} {name}": cell for row in body for name, cell in zip(header[1:], row[1:], strict=False)}


def _compare(given: dict[str, str], true: dict[str, str]) -> Similarity:
    if not given or not true:
        return Similarity(float(not given), float(not true), float(not given and not true))
    costs = cdist(list(true), list(given), scorer=Levenshtein.normalized_distance, dtype=np.float64)
    costs[costs > TEXT_TOLERANCE] = 1
    true_cells, given_cells = list(true.values()), list(given.values())
    rows, columns = cheapest_pairs(costs)
    pairs = zip(rows.tolist(), columns.tolist(), costs[rows, columns].tolist(), strict=True)
    score = sum((1 - cost) * _likeness(given_cells[j], true_cells[i]) for i, j, cost in pairs if cost < 1)
    return Similarity(score / len(given), score / len(true), 2 * score / (len(given) + len(true)))


def _likeness(given: str, true: str) -> float:
    given_number, true_number = _number(given), _number(true)
    # A true zero has no relative error, so DePlot's code compares it as text.
    if given_number is not None and true_number and math.isfinite(true_number):
        error = abs((given_number - true_number) / true_number)
        return 1 - error if error < NUMBER_TOLERANCE else 0
    distance = Levenshtein.normalized_distance(given, true)
    return 0 if distance > TEXT_TOLERANCE else 1 - distance


def _number(cell: str) -> float | None:
    try:
        return float(cell.rstrip("%")) / (100 if cell.endswith("%") else 1)
    except ValueError:
        return None
