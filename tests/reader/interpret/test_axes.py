"""Scales of every sort, from the ticks' own paths."""

from datetime import date, timedelta

import numpy as np
import pytest
from matplotlib import dates, ticker
from pytest import approx

from tests.made_drawings import FALLING, FORMS, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, points, xy


@pytest.mark.parametrize("form", FORMS)
def test_log_axes_with_raised_powers(form):
    with drawing(form) as made:
        made.axes.loglog(10 ** (X / 2), 10 ** (RISING / 15 - 4), "o")
    chart = made.read()
    assert (chart.x.scale, chart.y.scale) == ("log", "log")
    assert np.log10(points(chart)["value"]) == xy(X / 2, RISING / 15 - 4, 5, 6)


@pytest.mark.parametrize("top", [1.5, 0.6], ids=["one power", "no whole power"])
def test_a_short_log_axis(top):
    with drawing() as made:
        made.axes.semilogy(X, 10 ** (powers := 0.1 + RISING / 100 * top), "o")
    x, y = points(made.read())["value"]
    assert (x, np.log10(y)) == (near(X, 10), near(powers, top))


def test_a_log_axis_of_base_two():
    with drawing() as made:
        made.axes.plot(2**X, RISING, "o")
        made.axes.set_xscale("log", base=2)
    x, y = points(made.read())["value"]
    assert (np.log2(x), y) == (near(X, 10), near(RISING))


def test_bars_on_a_log_axis():
    with drawing() as made:
        made.axes.bar(TREES, 10 ** (NORTH / 12), log=True)
    assert np.log10(grid(made.read())["value"]) == near(NORTH / 12, 3)


@pytest.mark.parametrize("scale", ["symlog", "logit"])
def test_a_scale_that_is_not_known_is_never_passed_with_other_values(scale):
    values = (RISING - 45) * 20 if scale == "symlog" else 1 / (1 + np.exp(5 - RISING / 10))
    with drawing() as made:
        made.axes.plot(X, values, "o")
        made.axes.set_yscale(scale)
    [chart] = made.read_all()
    assert chart.status != "ok" or points(chart)["value"][1] == approx(values, rel=1e-3)


@pytest.mark.parametrize(
    ("days", "labels"),
    [(6, "%Y-%m-%d"), (60, "%b %Y"), (400, "%Y"), (40, "concise")],
)
def test_dates(days, labels):
    drawn = [date(2019, 8, 14) + timedelta(round(x * days)) for x in X]
    with drawing(size=(7, 3.2)) as made:
        made.axes.plot(drawn, RISING, "o-")
        made.axes.xaxis.set_major_locator(ticks := dates.AutoDateLocator(maxticks=8))
        concise = labels == "concise"
        made.axes.xaxis.set_major_formatter(
            dates.ConciseDateFormatter(ticks) if concise else dates.DateFormatter(labels)
        )
        if days == 6:
            made.figure.autofmt_xdate(bottom=0.25)
    table = made.read().table
    assert table.column("y") == near(RISING)
    if labels == "%Y":
        years = [one.year + (one - date(one.year, 1, 1)).days / 365.25 for one in drawn]
        assert table.column("x") == approx(years, abs=0.005)
    else:
        assert table.column("x") == [one.isoformat() for one in drawn]


def test_axes_that_run_backwards():
    with drawing() as made:
        made.axes.plot(X, RISING, "o")
        made.axes.set(xlim=(10, 0), ylim=(100, 0))
    assert points(made.read()) == {"value": xy(X, RISING)}


def test_ticks_inside_on_the_right_and_at_the_top():
    with drawing() as made:
        made.axes.plot(X, RISING, "o")
        made.axes.minorticks_on()
        made.axes.tick_params(which="both", direction="in", top=True, right=True)
        made.axes.tick_params(labelleft=False, labelright=True, labelbottom=False, labeltop=True)
    assert points(made.read()) == {"value": xy(X, RISING)}


def test_axes_that_cross_at_zero():
    with drawing() as made:
        made.axes.plot(X - 5, RISING - 50, "o")
        made.axes.spines[["left", "bottom"]].set_position("zero")
        made.axes.spines[["top", "right"]].set_visible(False)
    assert points(made.read()) == {"value": xy(X - 5, RISING - 50)}


@pytest.mark.parametrize("told_by", ["colour", "legend"])
def test_a_second_axis(told_by):
    with drawing() as made:
        lines = made.axes.plot(X, RISING, "o-", color="C0", label="Rain")
        lines += (right := made.axes.twinx()).plot(X, FALLING / 50, "s-", color="C3", label="Heat")
        made.axes.set_ylabel("Rain (mm)", color="C0" if told_by == "colour" else "k")
        right.set_ylabel("Heat (kJ)", color="C3" if told_by == "colour" else "k")
        if told_by == "legend":
            right.legend(handles=lines, loc="upper center")
    chart = made.read(status="ok" if told_by == "legend" else None)
    assert [series.on_second_axis for series in chart.series] == [False, True]
    assert list(points(chart).values()) == [xy(X, RISING), xy(X, FALLING / 50, 10, 2)]


def test_a_second_axis_that_nothing_assigns_needs_a_check():
    with drawing() as made:
        lines = made.axes.plot(X, RISING, "o-", color="k", label="Alpha")
        lines += (right := made.axes.twinx()).plot(X, FALLING / 50, "s--", color="k", label="Beta")
        right.legend(handles=lines, loc="upper center")
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"Alpha": xy(X, RISING), "Beta": xy(X, FALLING / 50, 10, 2)}


def test_bars_with_a_line_on_a_second_axis():
    with drawing() as made:
        bars = made.axes.bar(TREES, NORTH, color="0.7", label="Mass")
        [line] = (right := made.axes.twinx()).plot(TREES, SOUTH / 10, "ko-", label="Height")
        made.axes.set_ylabel("Mass (g)")
        right.set(ylabel="Height (m)", ylim=(0, 6))
        right.legend(handles=[bars, line])
    assert grid(made.read()) == {"Mass": near(NORTH, 55), "Height": near(SOUTH / 10, 6)}


@pytest.mark.parametrize("kind", ["bar", "scatter"])
def test_a_broken_axis(kind):
    values = [31.27, 952.83, 18.46, 914.09]
    with drawing(nrows=2, sharex=True, gridspec_kw={"hspace": 0.08}) as made:
        upper, lower = made.axes
        slash = {"marker": [(-1, -0.5), (1, 0.5)], "markersize": 10, "ls": "", "color": "k", "clip_on": False}
        for axes, limits, side, level in ((upper, (890, 970), "bottom", 0), (lower, (0, 55), "top", 1)):
            getattr(axes, kind)(TREES, values)
            axes.set_ylim(limits)
            axes.spines[side].set_visible(False)
            axes.plot([0, 1], [level, level], transform=axes.transAxes, **slash)
        upper.tick_params(bottom=False)
    chart = made.read()
    assert (len(chart.y.parts), grid(chart)) == (2, {"value": near(values, 135)})


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("factor", "raised"), [(1e6, False), (1e-8, True)], ids=["1e7", "×10⁻⁷"])
def test_a_multiplier_at_the_axis_end(form, factor, raised):
    with drawing(form, settings={"axes.formatter.use_mathtext": raised}) as made:
        made.axes.plot(X * 1e7, RISING * factor, "o")
    assert points(made.read()) == {"value": xy(X * 1e7, RISING * factor, 1e8, 100 * factor)}


def test_an_offset_at_the_axis_end():
    with drawing() as made:
        made.axes.plot(X, 52000 + RISING / 100, "o")
    assert points(made.read()) == {"value": xy(X, 52000 + RISING / 100, 10, 1)}


@pytest.mark.parametrize(
    ("labels", "factor"),
    [
        (ticker.PercentFormatter(), 1),
        (ticker.StrMethodFormatter("{x:,.0f}"), 1000),
        (ticker.StrMethodFormatter("${x:,.0f}"), 100),
        (ticker.EngFormatter(sep=""), 1000),
        (ticker.FormatStrFormatter("%.1e"), 1e-5),
        (lambda value, _: f"{value:.1f}".replace(".", ","), 0.01),
    ],
    ids=["20%", "20,000", "$2,000", "20k", "2.0e-04", "0,2"],
)
def test_tick_labels_as_people_write_them(labels, factor):
    with drawing() as made:
        made.axes.bar(TREES, NORTH * factor)
        made.axes.yaxis.set_major_formatter(labels)
    assert grid(made.read()) == {"value": near(NORTH * factor, 55 * factor)}


def test_labels_that_are_rounded_are_never_passed_with_other_values():
    with drawing() as made:
        made.axes.bar(TREES, NORTH / 45)
        made.axes.set_yticks(ticks := np.arange(6) / 4, [f"{tick:.1f}" for tick in ticks])
    chart = made.read(status=None)
    assert chart.status == "check" or grid(chart) == {"value": near(NORTH / 45, 1.25)}


def test_ticks_that_fit_no_scale_are_not_passed():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.set_yticks([0, 10, 20, 30, 40, 50], ["0", "10", "25", "30", "70", "75"])
    assert [chart.status != "ok" for chart in made.read_all()] == [True]


@pytest.mark.parametrize("turn", [30, 45, 90])
def test_turned_labels(turn):
    names = ["Red oak", "Mountain ash", "Elm", "Scots pine"]
    with drawing() as made:
        made.figure.subplots_adjust(bottom=0.35)
        made.axes.bar(range(4), NORTH)
        made.axes.set_xticks(range(4), names, rotation=turn, ha="center" if turn == 90 else "right")
        made.axes.set_xlabel("Species")
    chart = made.read()
    assert (chart.categories, chart.x.title, grid(chart)) == (tuple(names), "Species", {"value": near(NORTH, 55)})


@pytest.mark.parametrize(
    "labels",
    [
        ["Red\noak", "Mountain\nash", "Elm", "Scots\npine"],
        ["0", "7", "14", "adult"],
        ["0", "0.1", "1", "50"],
        [*"HILO"],
    ],
    ids=["wrapped", "mostly numbers", "doses", "letters"],
)
def test_labels_of_categories(labels):
    with drawing() as made:
        made.axes.bar(range(4), NORTH, tick_label=labels)
    assert made.read().categories == tuple(label.replace("\n", " ") for label in labels)
