"""Adaptive MAPE of a chart that was read blind, where every end of an error bar and every box statistic is a value."""

from dataclasses import dataclass

import numpy as np
from cases import Case, Layer

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats
from exchart.core.template import given_x
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.labels import likeness

# A mark's values by name: x, y, low, high, x_low, x_high, q1, q3, and its uncertainty.
Values = dict[str, float]
# A name that is less like the true one is another name.
SAME_NAME = 0.6


@dataclass(frozen=True)
class Score:
    # From 0 to 1, for each true value and each surplus one.
    errors: list[float]
    # For each mark that was found, whether its error is within its `Chart.uncertainty`.
    covered: list[bool]


def score(case: Case, chart: Chart) -> Score:
    """Series are paired by name, or by their values where they have no names."""
    found = [values_of(case, chart, series) for series in chart.series] if chart.status != "failed" else []
    scores = [[layer_score(case, layer, marks) for marks in found] for layer in case.layers]
    costs = np.array([[np.mean(one.errors) for one in row] for row in scores]).reshape(len(scores), len(found))
    if found and len(case.layers) > 1:
        costs -= 10 * (likeness([one.name for one in case.layers], [one.name for one in chart.series]) > 0.9)
    pairs = pair_up(costs)
    own = [scores[i][pairs[i]] if i in pairs else layer_score(case, layer, []) for i, layer in enumerate(case.layers)]
    surplus = sum(count(mark) for i, marks in enumerate(found) if i not in pairs.values() for mark in marks)
    errors = [error for one in own for error in one.errors] + [1.0] * surplus
    return Score(errors, [inside for one in own for inside in one.covered])


def count(mark: Values) -> int:
    return len(mark.keys() - {"category", "uncertainty"})


def values_of(case: Case, chart: Chart, series: Series) -> list[Values]:
    """Its marks. A box's outliers are marks of their own."""
    axis, rows = chart.value_axis(series), []
    for mark in series.marks if axis else ():
        place, box = place_of(case, chart, mark), mark.box
        along, across = (mark.x_error, mark.y_error) if chart.horizontal else (mark.y_error, mark.x_error)
        ends = {name: getattr(box or along, name, None) for name in ("low", "high", "q1", "q3")}
        row = place | {"y": chart.value(series, mark), "uncertainty": chart.uncertainty(series, mark) or 0}
        row |= {name: axis.value_at(end) for name, end in ends.items() if end}
        row |= {f"x_{name}": chart.position_axis.value_at(end) for name, end in across or () if end}
        rows += [row, *(place | {"outlier": axis.value_at(at)} for at in (box.outliers if box else ()))]
    return rows


def place_of(case: Case, chart: Chart, mark: Mark) -> Values:
    """A category is known by its name or, if that is misread and there are as many, by its place."""
    if mark.category is None:
        return {"category": np.nan} if case.categories else {"x": chart.position(mark)}
    if not case.categories:
        x = given_x(list(chart.categories))[mark.category]
        return {"x": np.nan if x is None else x}
    named = pair_up(1 - likeness(chart.categories, case.categories), 1 - SAME_NAME)
    in_order = len(case.categories) - 1 - mark.category if chart.horizontal else mark.category
    return {"category": named.get(mark.category, in_order if len(chart.categories) == len(case.categories) else np.nan)}


def layer_score(case: Case, layer: Layer, marks: list[Values]) -> Score:
    place = "category" if case.categories else "x"
    columns = {place: layer.x, "y": layer.y} | layer.more
    true = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    true += [{"category": category, "outlier": value} for category, value in layer.outliers]
    if layer.mark == "line" and not case.categories and len(marks) > 1:
        marks = on_line(marks, layer.x)
    errors = [[mark_errors(case, layer, one, mark) for mark in marks] for one in true]
    gains = np.array([[sum(error - 1 for error in one) for one in row] for row in errors]).reshape(len(true), -1)
    pairs = pair_up(gains, 0)
    missing = sum(count(one) for i, one in enumerate(true) if i not in pairs)
    surplus = sum(count(one) for i, one in enumerate(marks) if i not in pairs.values())
    values = [(true[i]["y"], marks[j]) for i, j in pairs.items() if "y" in true[i].keys() & marks[j].keys()]
    return Score(
        [error for i, j in pairs.items() for error in errors[i][j]] + [1.0] * (missing + surplus),
        [abs(value - mark["y"]) <= mark["uncertainty"] for value, mark in values],
    )


def on_line(marks: list[Values], xs: Floats) -> list[Values]:
    """A line without markers need not show its vertices, so it is asked for its y at each true x that it reaches."""
    x, y, uncertainty = np.array(sorted((mark["x"], mark["y"], mark["uncertainty"]) for mark in marks)).T
    reached = (xs > x[0] - 0.01 * np.ptp(xs)) & (xs < x[-1] + 0.01 * np.ptp(xs))
    return [{"x": at, "y": np.interp(at, x, y), "uncertainty": np.interp(at, x, uncertainty)} for at in xs[reached]]


def mark_errors(case: Case, layer: Layer, true: Values, found: Values) -> list[float]:
    names = (true.keys() | found.keys()) - {"category", "uncertainty"}
    if true.get("category") != found.get("category"):
        return [1.0] * len(names)
    return [error_of(case, layer, name, true.get(name, np.nan), found.get(name, np.nan)) for name in names]


def error_of(case: Case, layer: Layer, name: str, true: float, found: float) -> float:
    """A share of the largest true value on its axis, or of the dates' span.

    That would hide any error in a log axis's small values, so there the share of the decades counts if it is larger.
    """
    if name.startswith("x"):
        scale, values = case.x_scale, np.concatenate([one.x for one in case.layers])
    else:
        scale, values = case.y_scale, np.concatenate([one.y for one in case.layers if one.second == layer.second])
    error = abs(found - true) / (np.ptp(values) if scale == "date" else abs(values).max())
    if scale == "log":
        error = max(error, abs(np.log(found / true)) / np.ptp(np.log(values))) if found > 0 else 1
    return float(np.fmin(error, 1))
