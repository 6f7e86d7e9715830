"""What a template asks for, in the chart's terms. The tracers take it as a hint."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Kind
from exchart.core.record import Floats
from exchart.core.template import Template, given_x
from exchart.core.words import Role, Word
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import labels_of, likeness


@dataclass(frozen=True)
class Wanted:
    template: Template | None = None
    series: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    # The template's rows are its series, and its columns its categories.
    turned: bool = False
    # Points: how many each series has, and every x that is given, which a grid's categories may be too.
    counts: tuple[int, ...] = ()
    xs: tuple[float, ...] = ()

    def places(self, axis: Axis, xs: Sequence[float]) -> Floats:
        """The x pixels of values that the template gives. One that a log axis lacks is far off the picture."""
        factor = axis.suffix_factor if self.template and self.template.as_on_ticks else 1
        return np.array([axis.pixel_of(x * factor)[0] if x > 0 or axis.scale != "log" else -1e6 for x in xs])


def wanted_of(template: Template | None, kind: Kind | None, horizontal: bool, words: Sequence[Word]) -> Wanted:
    if template is None:
        return Wanted()
    if kind == "scatter" and not names_ticks(template, words):
        template = template.as_points() or template
    if template.layout == "points":
        if kind not in ("scatter", "line", "area"):
            raise UnreadableError(
                f"the template asks for x and y, but this is a {kind} chart. Use the header `category,<series>`"
            )
        counts = Counter(point.series for point in template.points)
        xs = sorted({point.x for point in template.points if point.x is not None})
        return Wanted(template, tuple(counts), counts=tuple(counts.values()), xs=tuple(xs))
    rows, columns = template.row_labels, template.column_labels
    turned = is_turned(kind, horizontal, rows, columns, words)
    series, categories = (rows, columns) if turned else (columns, rows)
    given = tuple(x for x in given_x(list(categories)) if x is not None)
    return Wanted(template, series, categories, turned, xs=given if len(given) == len(categories) else ())


def names_ticks(template: Template, words: Sequence[Word]) -> bool:
    """Whether a grid's rows or columns are an axis's labels, as they are for dots over categories."""
    ticks = [label.text for label in labels_of(words, Role.X_TICK, Role.Y_TICK)]
    sides = (labels for labels in (template.row_labels, template.column_labels) if len(set(labels)) > 1)
    return any((likeness(labels, ticks).max(axis=1, initial=0) > 0.8).mean() > 0.4 for labels in sides)


def is_turned(
    kind: Kind | None, horizontal: bool, rows: Sequence[str], columns: Sequence[str], words: Sequence[Word]
) -> bool:
    if kind == "pie":
        return len(rows) == 1 and len(columns) > 1
    axes = [Role.RIM] if kind == "radar" else [Role.Y_TICK] if horizontal else [Role.X_TICK]
    # Dots may lie either way, which their kind does not say.
    axes += [Role.Y_TICK] * (kind == "scatter")
    ticks, names = ([label.text for label in labels_of(words, *roles)] for roles in (axes, [Role.LEGEND, Role.SERIES]))

    def fit(categories: Sequence[str], series: Sequence[str]) -> float:
        alike = sum(
            (likeness(a, b).max(axis=1, initial=0) ** 4).sum() for a, b in ((categories, ticks), (series, names))
        )
        return float(alike + 0.4 * (len(categories) == len(ticks)) + 0.4 * (len(series) == max(len(names), 1)))

    return fit(columns, rows) > fit(rows, columns) + 0.2
