"""A unit after an axis's numbers is not a multiplier, from the picture on."""

import pytest
from matplotlib.figure import Figure

import exchart


def read(folder, title):
    figure = Figure()
    axes = figure.add_subplot(ylabel=title, ylim=(0, 30))
    axes.bar(["Oak", "Pine", "Birch"], [18, 27, 12])
    axes.yaxis.set_major_formatter("{x:.0f}m")
    figure.savefig(folder / "trees.png")
    return exchart.extract(folder / "trees.png", threads=1)


def test_ticks_such_as_5m_are_metres_under_a_title_in_metres(tmp_path):
    chart = read(tmp_path, "Crown (metres)")
    assert (chart.status, chart.y.unit) == ("ok", "m")
    assert chart.table.column("value") == pytest.approx([18, 27, 12], abs=0.3)


def test_ticks_such_as_5m_need_a_look_where_no_title_decides(tmp_path):
    chart = read(tmp_path, "Trees")
    assert chart.status == "check"
    assert "not a unit" in " ".join(chart.reasons)
