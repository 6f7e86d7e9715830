import numpy as np
import pytest
from pytest import approx

import exchart
from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, TREES, X


def rows(series, places, *columns):
    return [(series, place, *values) for place, *values in zip(places, *columns, strict=True)]


# What the tools draw, as rows of a series, a category or an x, a value, and the ends of its error bar.
TABLES = {
    "north": rows("value", TREES, NORTH),
    "signed": rows("value", TREES, NORTH - 35),
    "sites": rows("North", TREES, NORTH) + rows("South", TREES, SOUTH),
    "errors": rows("value", TREES, NORTH, NORTH - ERRORS, NORTH + ERRORS),
    "upper": rows("value", TREES, NORTH, [None] * 4, NORTH + ERRORS),
    "site errors": rows("North", TREES, NORTH, NORTH - ERRORS, NORTH + ERRORS)
    + rows("South", TREES, SOUTH, SOUTH - ERRORS, SOUTH + ERRORS),
    "shares": rows("value", TREES, 100 * NORTH / NORTH.sum()),
    "rising": rows("value", X, RISING),
    "band": rows("value", X, RISING, RISING - 5, RISING + 7),
    "groups": rows("Treated", X, RISING) + rows("Control", X, FALLING),
}


@pytest.fixture
def check():
    """That a file's one chart is `ok` and has a table, to within what its tool's rounding allows."""

    def compare(file, table, tolerance=0.02):
        [chart] = exchart.extract_all(file, threads=1)
        assert chart.status == "ok", chart.reasons
        long = chart.long_table
        columns = map(long.column, ("series", "category", "x", "value", "low", "high", "source"))
        read = [
            (name, category or x, value, low, high, source)
            for name, category, x, value, low, high, source in zip(*columns, strict=True)
        ]
        drawn = [(*row, None, None)[:5] for row in TABLES[table]]
        assert sorted(read, key=_place) == [
            approx((*row, "vector"), abs=tolerance) for row in sorted(drawn, key=_place)
        ]

    return compare


def _place(row):
    return row[0], row[1] if isinstance(row[1], str) else f"{np.round(row[1], 1):9}"
