"""Vector figures drawn by matplotlib, and what is read from them in forms that compare with the data."""

import io
from collections import defaultdict
from contextlib import contextmanager

import matplotlib.style
import numpy as np
from matplotlib.figure import Figure
from pytest import approx

import exchart

# The ways of saving: a file's ending, and how its text is set.
FORMS = {
    "truetype": ("pdf", {"pdf.fonttype": 42}),
    "type 3": ("pdf", {"pdf.fonttype": 3}),
    "svg": ("svg", {"svg.fonttype": "none"}),
    "outlines": ("svg", {"svg.fonttype": "path"}),
}
# Of an axis' length.
TOLERANCE = 1e-4

TREES = ["Oak", "Ash", "Elm", "Pine"]
NORTH, SOUTH = np.array([31.27, 52.83, 18.46, 44.09]), np.array([22.51, 40.38, 27.94, 12.65])
ERRORS = np.array([2.13, 4.58, 3.36, 1.92])
# None is at a tick, where a line's x would be a category.
X = np.array([0.37, 1.62, 2.91, 4.28, 5.55, 7.13, 8.46, 9.71])
RISING = np.array([11.42, 24.87, 21.35, 43.61, 48.29, 70.74, 66.18, 88.53])
FALLING = np.array([91.26, 72.43, 77.81, 55.37, 33.92, 38.65, 19.08, 7.54])


class Drawing:
    """A figure to draw on. Once its `with` block has ended, `file` is what was saved."""

    def __init__(self, figure, axes):
        self.figure, self.axes, self.file = figure, axes, b""

    def read_all(self, *template, **options):
        return exchart.extract_all(self.file, *template, threads=1, **options)

    def read(self, *template, status="ok", **options):
        """Its one chart, which must have come from the paths."""
        [chart] = self.read_all(*template, **options)
        assert chart.status == status or status is None, chart.reasons
        assert {mark.origin for series in chart.series for mark in series.marks} == {"vector"}, chart.reasons
        return chart


@contextmanager
def drawing(form="truetype", size=(4.5, 3.2), style="default", settings=(), cropped=False, **subplots):
    ending, fonts = FORMS[form]
    with matplotlib.style.context([style, {"font.size": 9, "svg.hashsalt": "", **fonts, **dict(settings)}]):
        figure = Figure(size)
        # Fixed margins are several times faster than a layout engine.
        margins = {
            "left": 0.7 / size[0],
            "right": 1 - 0.6 / size[0],
            "bottom": 0.65 / size[1],
            "top": 1 - 0.4 / size[1],
        }
        figure.subplots_adjust(**margins, wspace=0.35, hspace=0.5)
        made = Drawing(figure, figure.subplots(**subplots))
        yield made
        figure.savefig(file := io.BytesIO(), format=ending, bbox_inches="tight" if cropped or figure.legends else None)
    made.file = file.getvalue()


def near(values, span=100):
    """On an axis of this length."""
    return approx(np.asarray(values, float), abs=TOLERANCE * span, nan_ok=True)


def numbers(table, *columns):
    """An empty cell is NaN."""
    return np.array([table.column(column) for column in columns], float).squeeze(axis=0 if len(columns) == 1 else ())


def grid(chart):
    """Each series' values."""
    return {name: numbers(chart.table, name) for name in chart.table.header[1:]}


def points(chart, *columns):
    """For each series, a row of its x and one of its y, or of the long layout's given columns."""
    series, table = defaultdict(list), chart.long_table
    for row in (dict(zip(table.header, row, strict=True)) for row in table.rows):
        if row["statistic"] is None:
            row["x"] = row["category"] if row["x"] is None else row["x"]
            series[row["series"]].append([row[column] for column in columns or ("x", "value")])
    return {name: np.array(rows, float).T for name, rows in series.items()}


def xy(x, y, x_span=10, y_span=100):
    """What `points` should give for one series."""
    return _Rows([near(x, x_span), near(y, y_span)])


class _Rows(list):
    __array_priority__, __array_ufunc__ = 100, None

    def __eq__(self, rows):
        return len(rows) == len(self) and all(row == own for row, own in zip(rows, self, strict=True))
