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
def test_symmetric_log_and_logit_axes(scale):
    values = (RISING - 45) * 20 if scale == "symlog" else 1 / (1 + np.exp(5 - RISING / 10))
    with drawing() as made:
        made.axes.plot(X, values, "o")
        made.axes.set_yscale(scale)
    assert points(made.read())["value"][1] == approx(values, rel=1e-3)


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
        ["Red\noak", "Mountain\nash", "Elm", "Rest of\nthe\nwood"],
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


def test_a_line_over_numbers_and_a_word_has_categories():
    with drawing() as made:
        made.axes.plot(ages := ["0", "7", "14", "21", "28", "adult"], RISING[:6], "o-")
    chart = made.read()
    assert (chart.categories, grid(chart)) == (tuple(ages), {"value": near(RISING[:6], 70)})


def test_a_title_close_under_the_labels_is_no_part_of_one():
    with drawing() as made:
        made.axes.bar(TREES[:3], NORTH[:3])
        made.axes.set_xlabel("Species", labelpad=1)
    chart = made.read()
    assert (chart.categories, chart.x.title) == (tuple(TREES[:3]), "Species")


def test_numbers_over_the_bars_are_not_their_categories():
    quarters = ["Q3 1993", "Q4 1993", "Q1 1994", "Q2 1994"]
    with drawing("outlines") as made:
        made.axes.bar_label(made.axes.bar(quarters, NORTH), fmt="%.2f")
        made.axes.tick_params(bottom=False)
    assert made.read().categories == tuple(quarters)


def test_a_title_of_the_second_axis_that_is_close_to_a_name_in_the_legend():
    with drawing() as made:
        lines = made.axes.plot(X, RISING, "ko-", label="Temperature")
        lines += (right := made.axes.twinx()).plot(X, FALLING / 50, "ks--", label="pH")
        made.axes.set_ylabel("Temp. (°C)")
        right.set_ylabel("pH value")
        right.legend(handles=lines[::-1], loc="upper center")
    assert points(made.read()) == {"Temperature": xy(X, RISING), "pH": xy(X, FALLING / 50, 10, 2)}


def test_a_third_axis_is_never_passed_over():
    with drawing(size=(6, 3.2)) as made:
        made.figure.subplots_adjust(right=0.7)
        drawn, lines = {"Rain": RISING, "Heat": FALLING / 50, "Wind": RISING[::-1] * 9}, []
        for index, (name, values) in enumerate(drawn.items()):
            axes = made.axes.twinx() if index else made.axes
            lines += axes.plot(X, values, f"C{index}", label=name)
            axes.set_ylabel(name, color=f"C{index}")
        axes.spines.right.set_position(("axes", 1.25))
        axes.legend(handles=lines, loc="upper center")
    for chart in made.read_all():
        assert chart.status != "ok" or points(chart) == {name: xy(X, y, 10, y.max()) for name, y in drawn.items()}


def test_a_second_x_axis_with_data_of_its_own_is_never_passed_over():
    with drawing() as made:
        lines = made.axes.plot(X, RISING, label="Salinity")
        lines += (top := made.axes.twiny()).plot(X * 30, FALLING, "r", label="Oxygen")
        top.legend(handles=lines, loc="upper center")
    for chart in made.read_all():
        assert chart.status != "ok" or points(chart) == {"Salinity": xy(X, RISING), "Oxygen": xy(X * 30, FALLING, 300)}


def test_a_break_that_only_the_labels_and_two_slashes_show():
    with drawing() as made:
        made.axes.bar(TREES, [31.27, 72.83, 18.46, 64.09])
        made.axes.set_yticks([0, 20, 40, 60, 70, 80], ["0", "20", "40", "500", "600", "700"])
        for level in (49, 51):
            made.axes.plot(
                [-0.02, 0.02], [level - 1, level + 1], "k", transform=made.axes.get_yaxis_transform(), clip_on=False
            )
    assert grid(made.read(status=None)) == {"value": near([31.27, 628.3, 18.46, 540.9], 800)}


def test_times_of_day_are_not_passed_as_other_numbers():
    with drawing() as made:
        made.axes.plot(X + 8, RISING, "o")
        made.axes.xaxis.set_major_formatter("{x:02.0f}:00")
    [chart] = made.read_all()
    assert chart.status != "ok" or points(chart) == {"value": xy(X + 8, RISING)}


def test_points_between_the_names_of_months_are_not_passed_as_categories():
    with drawing() as made:
        made.axes.plot(X / 2, RISING, "o")
        made.axes.set_xticks(range(6), ["Jan", "Feb", "Mar", "Apr", "May", "Jun"])
    [chart] = made.read_all()
    assert chart.status != "ok" or not chart.categories
