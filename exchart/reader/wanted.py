"""What a template asks for, in the chart's terms. The tracers take it as a hint."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from exchart.core.chart import Kind
from exchart.core.template import Template
from exchart.core.words import Role, Word
from exchart.reader.labels import labels_of, likeness
from exchart.reader.layout import Layout, UnreadableError


@dataclass(frozen=True)
class Wanted:
    template: Template | None = None
    series: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    # The template's rows are its series, and its columns its categories.
    turned: bool = False
    # Points: how many each series has, and every x that is given.
    counts: tuple[int, ...] = ()
    xs: tuple[float, ...] = ()


def wanted_of(template: Template | None, layout: Layout, words: Sequence[Word]) -> Wanted:
    if template is None:
        return Wanted()
    if layout.kind == "scatter":
        template = template.as_points() or template
    if template.layout == "points":
        if layout.kind not in ("scatter", "line"):
            raise UnreadableError(
                f"the template asks for x and y, but this is a {layout.kind} chart. Use the header `category,<series>`"
            )
        counts = Counter(point.series for point in template.points)
        xs = sorted({point.x for point in template.points if point.x is not None})
        return Wanted(template, tuple(counts), counts=tuple(counts.values()), xs=tuple(xs))
    rows, columns = template.row_labels, template.column_labels
    turned = is_turned(layout.kind, layout.horizontal, rows, columns, words)
    return Wanted(template, rows if turned else columns, columns if turned else rows, turned)


def is_turned(
    kind: Kind | None, horizontal: bool, rows: Sequence[str], columns: Sequence[str], words: Sequence[Word]
) -> bool:
    if kind == "pie":
        return len(rows) == 1 and len(columns) > 1
    role = Role.RIM if kind == "radar" else Role.Y_TICK if horizontal else Role.X_TICK
    ticks, names = (
        [label.text for label in labels_of(words, *roles)] for roles in ([role], [Role.LEGEND, Role.SERIES])
    )

    def fit(categories: Sequence[str], series: Sequence[str]) -> float:
        alike = sum(
            (likeness(a, b).max(axis=1, initial=0) ** 4).sum() for a, b in ((categories, ticks), (series, names))
        )
        return float(alike + 0.4 * (len(categories) == len(ticks)) + 0.4 * (len(series) == max(len(names), 1)))

    return fit(columns, rows) > fit(rows, columns) + 0.2
