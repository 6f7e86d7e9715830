"""Ticks, dots and bands that lie on each other, and thin lines, are read right or the chart points at the place."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx

from tests.reader.verify.test_traces import pointed_at, read

TIMES, SHARES = [0, 1.3, 2.4, 4.5, 5.2, 7.7, 10], [1, 0.9, 0.72, 0.6, 0.45, 0.3, 0.3]
TREES = ["Oak", "Ash", "Elm", "Pine", "Birch", "Yew"]
JITTER = np.array([-0.2, 0.15, -0.1, 0.2, -0.15, 0.1, -0.2, 0.18])


def survival(times, marker="|"):
    def paint(axes):
        axes.step(TIMES, SHARES, where="post")
        axes.plot(times, np.take(SHARES, np.searchsorted(TIMES, times) - 1), marker, color="C0", ms=8)
        axes.set(xlabel="Years", ylabel="Overall survival", ylim=(0, 1.05))

    return paint


def test_censoring_ticks_that_stand_apart_are_ok(drawn):
    chart = read(drawn(survival([3.2, 6, 6.6, 9])))
    assert chart.status == "ok"
    assert [chart.x.value_at(at) for at in chart.series[0].censored] == approx([3.2, 6, 6.6, 9], abs=0.05)


def test_censoring_ticks_that_run_together_give_check(drawn):
    chart = read(drawn(survival([3.2, 6, 6.6, 6.62, 9])))
    assert pointed_at(chart, "censoring tick") == approx((6.6, 0.45), abs=0.05)


def test_round_censoring_marks_that_are_not_read_give_check(drawn):
    assert pointed_at(read(drawn(survival([6.4], "o"))), "mark on the curve") == approx((6.4, 0.45), abs=0.15)


def test_bands_of_one_colour_that_overlap_give_check(drawn):
    def paint(axes):
        x = np.linspace(0, 10, 40)
        for name, y in (("North", 10 + np.sin(x / 2)), ("South", 17 - 4 * np.sin(x / 3.2))):
            axes.fill_between(x, y - 1.5, y + 1.5, color="0.7", alpha=0.3, lw=0)
            axes.plot(x, y, label=name)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    assert 2 < pointed_at(read(drawn(paint)), "bands run together")[0] < 7


@pytest.mark.parametrize("apart", [0.4, 9])
def test_dots_on_a_colour_scale_are_ok_unless_they_overlap(drawn, apart):
    def paint(axes):
        x, y = [12, 20, 31, 38, 47, 47 + apart, 63, 72, 80, 88], [40, 75, 22, 58, 85, 83.5, 66, 15, 48, 80]
        axes.figure.colorbar(axes.scatter(x, y, c=np.linspace(0, 300, 10)), label="Depth (m)")

    chart = read(drawn(paint))
    if apart > 1:
        assert chart.status == "ok"
    else:
        assert pointed_at(chart, "dots overlap") == approx((47, 84), abs=1.5)


def test_dots_that_overlap_and_that_nothing_sums_up_give_check(drawn):
    def paint(axes):
        values = np.add.outer([0, 12, 5], [20, 24, 29, 33, 38, 41, 47, 52]).astype(float)
        axes.plot((np.arange(3)[:, None] + JITTER).ravel(), values.ravel(), "o", ms=7)
        axes.plot(1.2, 45.6, "o", color="C0", ms=7)
        axes.set_xticks(range(3), TREES[:3])

    assert pointed_at(read(drawn(paint)), "dots overlap") == approx((1.2, 45.3), abs=0.5)


@pytest.mark.parametrize("summary", ["line", "box"])
def test_hidden_dots_that_hardly_move_the_average_give_no_n(drawn, summary):
    seen = np.array([20, 24, 29, 33, 38, 41, 47, 52.0])
    groups = [np.append(seen, [38] if summary == "line" else [20, 20, 52, 52]), seen + 12, seen + 5]

    def paint(axes):
        axes.plot((np.arange(3)[:, None] + JITTER).ravel(), np.concatenate([one[:8] for one in groups]), "ko")
        if summary == "line":
            axes.hlines([one.mean() for one in groups], np.arange(3) - 0.3, np.arange(3) + 0.3, "k")
        else:
            axes.boxplot(groups, positions=range(3), widths=0.7)
        axes.set_xticks(range(3), TREES[:3])
        axes.set(xlim=(-0.6, 2.6), ylim=(0, 75))

    long = read(drawn(paint)).long_table
    rows = [dict(zip(long.header, row, strict=True)) for row in long.rows]
    assert {row["category"]: row["n"] for row in rows if row["n"]} == {"Ash": 8, "Elm": 8}


def test_a_zigzag_over_level_bars_is_no_fit(drawn):
    def paint(axes):
        axes.barh(TREES, [30, 25, 38, 20, 34, 28])
        axes.plot([50, 60, 50, 60, 50, 60], TREES, color="C1", lw=1)

    assert any(reason.startswith("the line") for reason in read(drawn(paint)).reasons)


@pytest.mark.parametrize("at", [29.5, 60])
def test_a_thin_peak_on_a_flank_or_at_a_tick_is_read_or_gives_check(drawn, at):
    x = np.linspace(0, 100, 2001)

    def paint(axes):
        axes.plot(x, 8 + 3 * np.sin(x / 9) + 25 * np.exp(-(((x - 25) / 4) ** 2)), "k", lw=1)
        axes.vlines(at, 8 + 3 * np.sin(at / 9) + 25 * np.exp(-(((at - 25) / 4) ** 2)), 100, "k", lw=1)
        axes.set_ylim(0, 100)

    chart = read(drawn(paint))
    if max(chart.y.value_at(mark.at) for mark in chart.series[0].marks) < 95:
        assert pointed_at(chart, "may be a peak")[0] == approx(at, abs=0.5)


def test_a_first_tick_that_lies_along_a_step_is_read_in_a_pdf(tmp_path):
    figure = Figure()
    axes = figure.add_subplot()
    axes.step([0, 2, 2.001, 6, 10], [1, 0.8, 0.6, 0.4, 0.4], where="post")
    axes.plot([2.0005, 4, 8], [0.8, 0.6, 0.4], "|", color="C0")
    axes.set(xlabel="Years", ylabel="Overall survival", ylim=(0, 1.05))
    figure.savefig(tmp_path / "trial.pdf")
    chart = read(tmp_path / "trial.pdf")
    assert [chart.x.value_at(at) for at in chart.series[0].censored] == approx([2, 4, 8], abs=0.02)
