"""A plan's table, in the layouts that a chart's own table has."""

import numpy as np

from exchart.core.dates import iso_date
from exchart.core.layouts import BOX_STATISTICS
from exchart.core.table import Entry, Table
from exchart.synth.tools.plan import Plan, Series


def true_table(plan: Plan, error_bars: bool = False) -> Table:
    named = {one.name or "value": one for one in plan.series}
    categories = [label.replace("\n", " ") for label in plan.categories]
    error_bars = error_bars and "error-bars" in plan.tags
    rows: list[tuple[Entry, ...]] = []
    if plan.kind == "pie":
        return Table(("category", "value"), tuple((name, float(one.values[0])) for name, one in named.items()))
    if plan.kind == "box":
        for name, one in named.items():
            boxes = zip(categories, one.boxes, strict=True)
            rows += [(name, category, *five, " ".join(map(str, outliers))) for category, (five, outliers) in boxes]
        return Table(("series", "category", *BOX_STATISTICS, "outliers"), tuple(rows))
    if plan.kind == "histogram":
        ((name, one),) = named.items()
        bins = np.column_stack([one.places - one.width / 2, one.places + one.width / 2, one.values]).round(14)
        return Table(("series", "from", "to", "value"), tuple((name, *row) for row in bins.tolist()))
    if categories:
        endings = ("", " low", " high") if error_bars else ("",)
        columns = [dict(marks(one, error_bars)) for one in plan.series]
        for index, category in enumerate(categories):
            rows.append((category, *(cell for own in columns for cell in own.get(index, [None] * len(endings)))))
        return Table(("category", *(name + ending for name in named for ending in endings)), tuple(rows))
    for name, one in named.items():
        for index, (place, cells) in enumerate(marks(one, error_bars)):
            size = [] if one.sizes is None else [float(one.sizes[index]) / size_unit(plan)]
            rows.append((name, iso_date(place) if plan.along.scale == "date" else place, *cells, *size))
    header = ("series", "x", "y", *("y_low", "y_high") * error_bars, *("size",) * ("bubbles" in plan.tags))
    return Table(header, tuple(rows))


def size_unit(plan: Plan) -> float:
    """Without a legend of sizes, the largest bubble is 1."""
    return 1 if "size-legend" in plan.tags else plan.largest_size


def marks(series: Series, error_bars: bool) -> list[tuple[float, list[float | None]]]:
    """Each place, with its value and the ends of its error bar. A step has both of its corners."""
    places, values = series.places, series.values
    if series.shape == "step":
        places, values = places.repeat(2)[1:], values.repeat(2)[:-1]
    ends = series.ends.T.tolist() if error_bars and series.ends is not None else [()] * len(places)
    rows = zip(places.tolist(), values.tolist(), ends, strict=True)
    return [(place, [value, *(None if end == value else end for end in own)]) for place, value, own in rows]
