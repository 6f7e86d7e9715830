"""Which of the reader's marks each of a model's estimates means."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark
from exchart.core.record import Floats
from exchart.pipeline.drafts.estimates import Estimate
from exchart.reader import UnreadableError, Wanted, match, pair_up

# A series goes with the marks that bear its name, unless others fit it this many times better, and by this share of
# the largest value besides.
OTHER_SERIES_RATIO, OTHER_SERIES_MARGIN = 3, 0.02
# What it costs to take a marker from another series: as much as one about three of the model's usual errors away.
OTHER_SERIES_COST = 2.5


@dataclass(frozen=True)
class Pairing:
    # For each estimate: the reader's series, and its mark.
    marks: list[tuple[int, Mark] | None]
    # From the draft's categories to the reader's.
    categories: dict[int, int] = field(default_factory=dict)
    # The draft's series whose marks the reader had taken for another's.
    renamed: tuple[int, ...] = ()
    # The estimates that took a marker from another series than the one of their name.
    strays: tuple[int, ...] = ()


def pair(estimates: Sequence[Estimate], wanted: Wanted, reading: Chart) -> Pairing:
    """`reading` has the cells of the draft's template on its marks, unless that did not fit."""
    by_cell = {mark.cell: (i, mark) for i, one in enumerate(reading.series) for mark in one.marks if mark.cell}
    filled = [by_cell.get(one.cell) for one in estimates]
    named = {one.series: found[0] for one, found in zip(estimates, filled, strict=True) if found}
    if any(one.x_cell for one in estimates):
        markers = _markers(estimates, named, reading)
        strays = (i for i, found in enumerate(markers) if found and found[0] != named.get(estimates[i].series))
        return Pairing(markers, strays=tuple(strays) if len(reading.series) > 1 else ())
    categories = _categories(estimates, filled, wanted, reading)
    grid = [{mark.category: mark for mark in one.marks if mark.category is not None} for one in reading.series]

    def mark_in(index: int, series: int) -> Mark | None:
        """At the estimate's category or, on a curve, at its x, where the reader looked for the named series alone."""
        if (category := estimates[index].category) is not None:
            return grid[series].get(categories.get(category, -1))
        return found[1] if (found := filled[index]) and found[0] == series else None

    options = [[mark_in(index, series) for series in range(len(grid))] for index in range(len(estimates))]
    chosen = _series(estimates, options, named, reading)
    marks = [
        (chosen[one.series], mark) if one.series in chosen and (mark := row[chosen[one.series]]) else None
        for one, row in zip(estimates, options, strict=True)
    ]
    return Pairing(marks, categories, tuple(own for own, series in chosen.items() if named.get(own) != series))


def _categories(
    estimates: Sequence[Estimate], filled: Sequence[tuple[int, Mark] | None], wanted: Wanted, reading: Chart
) -> dict[int, int]:
    if not reading.template and wanted.categories and reading.categories:
        with suppress(UnreadableError):
            return match(wanted.categories, reading.categories, "categories")[0]
    pairs = ((one.category, found[1].category) for one, found in zip(estimates, filled, strict=True) if found)
    return {own: theirs for own, theirs in pairs if own is not None and theirs is not None}


def _series(
    estimates: Sequence[Estimate], options: list[list[Mark | None]], named: dict[int, int], reading: Chart
) -> dict[int, int]:
    """The reader's series for each of the draft's. A legend may be missing or misread, and then the values tell."""
    rows = [
        [mark and reading.value(one, mark) for one, mark in zip(reading.series, row, strict=True)] for row in options
    ]
    measured = np.array(rows, float)
    values, owners = np.array([one.value for one in estimates], float), np.array([one.series for one in estimates])
    largest = np.nanmax(abs(measured), initial=0) or 1
    misses = np.nan_to_num(abs(measured - values[:, None]) / largest, nan=1).clip(max=1)
    costs = np.ones((owners.max() + 1, len(reading.series)))
    for own in np.unique(owners[np.isfinite(values)]):
        costs[own] = misses[(owners == own) & np.isfinite(values)].mean(axis=0)
    costs += OTHER_SERIES_MARGIN
    for own, series in named.items():
        costs[own, series] = (costs[own, series] - OTHER_SERIES_MARGIN) / OTHER_SERIES_RATIO
    return pair_up(costs, 0.5)


def _markers(estimates: Sequence[Estimate], named: dict[int, int], reading: Chart) -> list[tuple[int, Mark] | None]:
    """The closest pairing, with distances in the model's own errors along each axis, as a first pairing shows them."""
    marks = [(i, mark) for i, one in enumerate(reading.series) for mark in one.marks]
    given = [i for i, one in enumerate(estimates) if one.value is not None]
    if not (marks and given and reading.x and reading.y) or reading.kind not in ("scatter", "line"):
        return [None] * len(estimates)
    xs, ys = [estimates[i].x for i in given], [estimates[i].value for i in given]
    pixels = [mark.at for _, mark in marks]
    apart = np.stack([_apart(reading.x, xs, pixels), _apart(reading.y, ys, pixels)], axis=-1)
    others = np.array([named.get(estimates[i].series, -1) for i in given])[:, None] != [series for series, _ in marks]
    usual = np.full(2, 0.02)
    for _ in range(3):
        # The logarithm lets one estimate without a marker go far, rather than push many others along.
        costs = np.log1p(np.square(apart / usual).sum(axis=-1) / 4) * 3 + OTHER_SERIES_COST * others
        pairs = pair_up(costs)
        usual = 1.5 * np.median([apart[both] for both in pairs.items()], axis=0) + 0.002
    found = {given[own]: marks[mark] for own, mark in pairs.items()}
    return [found.get(i) for i in range(len(estimates))]


def _apart(axis: Axis, values: Sequence[float | None], pixels: Sequence[tuple[float, float]]) -> Floats:
    """From each value to each pixel, in lengths of the axis, as if the model had counted the digits right."""
    own, theirs = np.array(values, float), np.array([axis.value_at(pixel) for pixel in pixels])
    if (sizes := np.percentile(abs(own), 75)) and (their_sizes := np.percentile(abs(theirs), 75)):
        own = own * 10.0 ** np.round(np.log10(their_sizes / sizes))
    if axis.scale == "log":
        own, theirs = (np.log(np.maximum(one / axis.start_value, 1e-3)) for one in (own, theirs))
        return np.asarray(abs(own[:, None] - theirs) / abs(np.log(axis.end_value / axis.start_value)))
    return np.asarray(abs(own[:, None] - theirs) / abs(axis.end_value - axis.start_value)).clip(max=1e6)
