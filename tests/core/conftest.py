import pytest

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series


@pytest.fixture
def bars():
    """Two series over three categories, at a quarter of a unit a pixel. The second lacks its middle bar."""

    def bar(category, value):
        return Mark(at=(100 + 100 * category, 450 - 4 * value), category=category, uncertainty=0.3)

    return Chart(
        kind="bar",
        y=Axis(start=(50, 450), end=(50, 50), start_value=0, end_value=100, title="Share", unit="%"),
        categories=("a", "b", "c"),
        series=(
            Series(name="North", marks=(bar(0, 30.004), bar(1, -0.05), bar(2, 45.678))),
            Series(name="South", marks=(bar(2, 80), bar(0, -3))),
        ),
    )


@pytest.fixture
def scatter():
    """The points (8, 5k) and (2, 15k)."""
    return Chart(
        kind="scatter",
        x=Axis(start=(50, 450), end=(550, 450), start_value=0, end_value=10),
        y=Axis(start=(50, 450), end=(50, 50), start_value=0, end_value=20_000, suffix_factor=1000),
        series=(Series(marks=(Mark(at=(450, 350)), Mark(at=(150, 150)))),),
    )
