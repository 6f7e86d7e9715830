"""A small chart of each kind that has more to it than marks, on axes of 0 to 10 across and 0 to 100 up."""

from exchart.core.axes import Axis
from exchart.core.chart import Box, Chart, ErrorBar, Mark, Series

SIZE = (600, 500)


def at(x, y):
    return 50 + 50 * x, 450 - 4 * y


X = Axis(start=at(0, 0), end=at(10, 0), start_value=0, end_value=10)
Y = Axis(start=at(0, 0), end=at(0, 100), start_value=0, end_value=100, title="Rain")


def points(kind, *marks, **fields):
    return Chart(kind=kind, x=X, y=Y, series=(Series(marks=marks),)).but(**fields)


def grid(kind, *marks, name="", **fields):
    marks = tuple(mark.but(category=i) for i, mark in enumerate(marks))
    return Chart(kind=kind, y=Y, categories=("a", "b"), series=(Series(name=name, marks=marks),)).but(**fields)


def box(x, low, q1, median, q3, high, *outliers):
    ends = {"low": low and at(x, low), "q1": at(x, q1), "q3": at(x, q3), "high": at(x, high)}
    return Mark(at=at(x, median), box=Box(**ends, outliers=tuple(at(x, y) for y in outliers)))


def bin_(start, end, height):
    return Mark(at=at((start + end) / 2, height), edges=(at(start, height), at(end, height)))


def band(name, tops, bases=(None,) * 3):
    ends = zip((0, 5, 10), tops, bases, strict=True)
    return Series(name=name, marks=tuple(Mark(at=at(x, top), base=base and at(x, base)) for x, top, base in ends))


_ERROR = ErrorBar(low=at(2, 25), high=at(2, 40))
_BARS = grid("bar", Mark(at=at(2, 30)), Mark(at=at(6, 50)), name="Rain")
_RATE = grid("line", Mark(at=at(2, 50)), Mark(at=at(6, 80)), name="Rate").series[0]
_ABOVE = Axis(start=at(0, 60), end=at(0, 100), start_value=900, end_value=1000)

CHARTS = {
    "boxes": grid("box", box(2, 10, 20, 30, 45, 60, 80, 2), box(6, None, 40, 50, 55, 70)),
    "bins": points("histogram", bin_(0, 2, 10), bin_(2, 4, 35), bin_(4, 8, 20)),
    "bubbles": points(
        "scatter",
        *(Mark(at=at(x, 10 * x), radius=radius) for x, radius in ((2, 5), (5, 15), (8, 30))),
        sizes=((10, 100), (20, 400)),
    ),
    "bands": points("area", series=(band("Oil", (10, 20, 15)), band("Gas", (40, 25, 15), (10, 20, 15)))),
    "dots": grid(
        "scatter",
        Mark(at=at(2, 30), y_error=_ERROR),
        Mark(at=at(6, 50), y_error=ErrorBar(high=at(6, 55))),
        name="A",
        error_bars="SD",
    ),
    "crosses": points(
        "scatter",
        Mark(at=at(2, 30), y_error=_ERROR, x_error=ErrorBar(low=at(1.5, 30), high=at(3, 30))),
        Mark(at=at(6, 50)),
    ),
    "combined": _BARS.but(
        y2=Axis(start=at(10, 0), end=at(10, 100), start_value=0, end_value=5, title="Rate"),
        series=(*_BARS.series, _RATE.but(kind="line", on_second_axis=True)),
    ),
    "broken": grid(
        "bar",
        Mark(at=at(2, 20)),
        Mark(at=at(6, 80)),
        y=Y.but(end=at(0, 40), end_value=40, break_at=at(0, 50), beyond=_ABOVE),
    ),
}


def made(name):
    return CHARTS[name]
