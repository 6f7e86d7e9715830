"""Relative Number Set Similarity, with the quirks that its published figures have."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from statistics import fmean

import numpy as np

from exchart.formats.answers import Rows
from exchart.scoring.pairing import cheapest_pairs, loose_tables
from exchart.scoring.truth import check_lengths


def rnss(predictions: Sequence[str | None], references: Sequence[str]) -> dict[str, float]:
    """`rnss`, the mean over charts, of raw answers against true tables."""
    check_lengths(predictions=predictions, references=references)
    pairs = map(loose_tables, predictions, references)
    return {"rnss": 100 * fmean([number_similarity(given, true) for given, true in pairs])}


def number_similarity(given_rows: Rows, true_rows: Rows) -> float:
    """One chart's RNSS, from 0 to 1."""
    # A given `nan` stays: left out, it would leave a true number unpaired, which costs nothing.
    given = np.array(list(_numbers(given_rows)))
    true = np.array(list(filter(math.isfinite, _numbers(true_rows))))[:, None]
    if not given.size or not true.size:
        return float(given.size == true.size)
    with np.errstate(all="ignore"):
        costs = np.fmin(abs((true - given) / true), 1)
    # Backwards, as in DePlot's code: a true zero costs 1 against a zero, and nothing against another number.
    costs[true[:, 0] == 0] = (given == 0) | ~np.isfinite(given)
    return 1 - float(costs[cheapest_pairs(costs)].sum()) / max(costs.shape)


def _numbers(rows: Rows) -> Iterator[float]:
    for row in rows:
        for cell in row:
            with suppress(ValueError):
                yield float(cell)
