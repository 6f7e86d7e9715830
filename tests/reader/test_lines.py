import datetime
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.dates import DateFormatter, MonthLocator
from PIL import Image
from pytest import approx

from exchart import extract
from exchart.core.words import Role
from exchart.reader import read_chart
from exchart.reader.raster.legend import without_pieces_of_keys
from exchart.reader.raster.lines.x_grid import course_of
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.network.maps import peaks
from exchart.reader.raster.ocr.text import read_text

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]
RISING, FALLING = [12, 18, 25, 41, 38, 55], [50, 44, 36, 22, 27, 9]


def crossing(axes):
    axes.plot(MONTHS, RISING, label="Rising")
    axes.plot(MONTHS, FALLING, "--", label="Falling")


def test_crossing_lines_keep_their_names(drawn):
    table = extract(drawn(lambda axes: (crossing(axes), axes.legend(loc="upper center")))).table
    assert table.column("category") == MONTHS
    assert table.column("Rising") == approx(RISING, abs=0.4)
    assert table.column("Falling") == approx(FALLING, abs=0.4)


def test_a_label_beside_a_line_names_it(drawn):
    def paint(axes):
        crossing(axes)
        axes.spines[["top", "right"]].set_visible(False)
        for line in axes.lines:
            axes.text(5.1, line.get_ydata()[-1], line.get_label(), color=line.get_color(), va="center")

    assert extract(drawn(paint)).table.column("Falling") == approx(FALLING, abs=0.4)


def test_a_series_that_starts_late_has_empty_cells(drawn):
    def paint(axes):
        axes.plot(MONTHS, RISING, "o-", label="Early")
        axes.plot(MONTHS[2:], [60, 66, 58, 70], "s-", label="Late")
        axes.legend()

    late = extract(drawn(paint)).table.column("Late")
    assert late[:2] == [None, None]
    assert late[2:] == approx([60, 66, 58, 70], abs=0.4)


def test_a_curve_is_traced_as_points(drawn):
    xs = np.linspace(0, 10, 300)
    table = extract(drawn(lambda axes: axes.plot(xs, 5 + 3 * np.sin(xs)))).table
    x, y = np.array(table.column("x")), np.array(table.column("y"))
    assert len(x) > 50 and x.min() < 0.1 and x.max() > 9.9
    assert y == approx(5 + 3 * np.sin(x), abs=0.1)


def test_a_template_samples_a_curve_at_its_x(drawn):
    xs = np.linspace(0, 10, 300)
    template = [["series", "x", "y"], *(["wave", x, "____"] for x in (1.5, 4, 7.25))]
    table = extract(drawn(lambda axes: axes.plot(xs, 5 + 3 * np.sin(xs))), template).table
    assert table.column("y") == approx(5 + 3 * np.sin([1.5, 4, 7.25]), abs=0.08)


def test_dates_between_the_ticks_are_dates(drawn):
    days = [datetime.date(2021, 1, 10) + datetime.timedelta(n) for n in (0, 45, 110, 190, 230, 340)]

    def paint(axes):
        axes.plot(days, RISING, "o-")
        axes.xaxis.set(major_locator=MonthLocator(interval=2), major_formatter=DateFormatter("%Y-%m"))

    table = extract(drawn(paint)).table
    read = [datetime.date.fromisoformat(text[:10]) for text in table.column("x")]
    assert [(one - day).days for one, day in zip(read, days, strict=True)] == approx([0] * 6, abs=2)


def test_markers_get_their_series_and_keys_are_no_data(drawn):
    first, second = ([1, 3, 5, 8], [20, 35, 31, 52]), ([2, 4, 6, 9], [8, 12, 21, 17])

    def paint(axes):
        axes.scatter(*first, label="Wet")
        axes.scatter(*second, marker="^", label="Dry")
        axes.legend(loc="upper left")

    table = extract(drawn(paint)).table
    assert table.column("series") == ["Wet"] * 4 + ["Dry"] * 4
    assert table.column("x") == approx(first[0] + second[0], abs=0.04)
    assert table.column("y") == approx(first[1] + second[1], abs=0.3)


def test_reversed_and_log_axes_are_read_as_drawn(drawn):
    def paint(axes):
        axes.scatter([2, 30, 400, 5000], [20, 35, 31, 52])
        axes.set_xscale("log")
        axes.invert_yaxis()

    table = extract(drawn(paint)).table
    assert table.column("x") == approx([2, 30, 400, 5000], rel=0.03)
    assert table.column("y") == approx([20, 35, 31, 52], abs=0.2)


def test_a_line_without_markers_is_read_beside_one_with_them(drawn):
    xs = [0, 2, 4, 6, 8, 10]

    def paint(axes):
        axes.plot(xs, RISING, "k-", label="Model")
        axes.plot(xs, FALLING, "ks--", label="Field")
        axes.figure.legend(loc="outside right upper")

    table = extract(drawn(paint)).table
    assert table.column("category") == list(map(str, xs))
    assert [table.column("Model"), table.column("Field")] == [approx(RISING, abs=0.5), approx(FALLING, abs=0.5)]


def test_a_series_that_stands_in_two_legends_is_one(drawn):
    def paint(axes):
        rising, falling = axes.plot(MONTHS, RISING, "-", MONTHS, FALLING, "^-")
        axes.figure.legend([rising, falling], ["Rising", "Falling"], loc="outside right upper", frameon=False)
        axes.figure.legend(axes.plot([], [], "k^"), ["Falling"], loc="outside right center", frameon=False)

    table = extract(drawn(paint)).table
    assert table.header == ("category", "Rising", "Falling")
    assert table.column("Falling") == approx(FALLING, abs=0.5)


def test_keys_may_stand_after_their_names(drawn):
    def paint(axes):
        axes.plot(MONTHS, RISING, "k-", lw=1, label="Rising")
        axes.plot(MONTHS, FALLING, "k", lw=1, dashes=(9, 11), label="Falling")
        axes.figure.legend(loc="outside lower center", ncols=2, markerfirst=False, frameon=False, handlelength=3)

    table = extract(drawn(paint)).table
    assert [table.column("Rising"), table.column("Falling")] == [approx(RISING, abs=1), approx(FALLING, abs=1)]


def test_ticks_between_the_markers_of_a_line_get_no_rows(drawn):
    def paint(axes):
        axes.plot([1, 2, 3, 4, 5], RISING[:5], "s-", mfc="none")
        axes.set_xticks(np.arange(1, 5.1, 0.5))

    assert extract(drawn(paint)).table.column("x") == approx([1, 2, 3, 4, 5], abs=0.02)


def test_a_thin_line_of_far_dashes_has_its_vertices_even_in_the_gaps(drawn):
    xs, dashed = np.arange(0, 60, 5), [31, 34, 22, 24, 23, 11, 28, 30, 31, 40, 52, 58]
    solid = [48, 55, 59, 56, 60, 50, 33, 19, 18, 10, 9, 12]

    def paint(axes):
        axes.plot(xs, solid, "k^-", lw=1, label="Fed")
        axes.plot(xs, dashed, "k", lw=0.9, dashes=(19, 19), label="Fasted")
        axes.figure.legend(loc="outside right upper", handlelength=3, frameon=False)

    rows = extract(drawn(paint)).table.rows
    assert {row[0] for row in rows} == {"Fed", "Fasted"}
    found = np.array([row[1:] for row in rows if row[0] == "Fasted"], float)
    assert np.interp(xs, *found.T) == approx(dashed, abs=1.5)


def test_a_ridge_that_runs_on_past_the_last_marker_does_not_move_the_lines_end(drawn):
    layout = locate(drawn(lambda axes: axes.plot([0, 2, 4, 6, 8, 10], RISING, "^-", mfc="none")), 1)
    x, y = max(peaks(layout.heat[Heat.MARKER], 0.4)[0].tolist())
    layout.heat[Heat.LINE, int(y / STRIDE), int(x / STRIDE) : int((x + 14) / STRIDE)] = 0.7
    assert course_of(layout, []).high == approx(x, abs=1)


def test_a_dash_of_its_key_is_no_part_of_a_name_but_a_sign_is(drawn):
    def paint(axes):
        axes.plot(MONTHS, RISING, label="- Fe")
        axes.plot(MONTHS, FALLING, "--", label="Control")
        axes.figure.legend(loc="outside right upper")

    layout = locate(drawn(paint), 1)
    sign, name = sorted((word for word in read_text(layout, 1) if word.role == Role.LEGEND), key=lambda w: w.centre[1])
    wide = replace(name, text="– Control", centre=(name.centre[0] - 7, name.centre[1]), width=name.width + 14)
    words = without_pieces_of_keys(layout, [replace(sign, text="- Fe"), wide])
    assert [word.text for word in words] == ["- Fe", "Control"]


def test_a_line_may_go_on_for_a_step_beyond_anothers_last_marker(drawn):
    days = np.arange(1, 31)

    def paint(axes):
        axes.plot(days, 20 + days + 3 * (days % 2), label="Target")
        axes.plot(days[:-1], 5 + days[:-1] + 2 * (days[:-1] % 3), "o-", label="Actual")
        axes.legend()

    rows = extract(drawn(paint)).table.rows
    assert max(row[1] for row in rows if row[0] == "Target") == approx(30, abs=0.2)


@pytest.mark.parametrize("marker", "sD")
def test_markers_that_the_sides_of_the_plot_cut_in_half(drawn, marker):
    values = np.array([21.0, 24.5, 23.0, 27.5, 26.0, 31.0, 29.5, 34.0, 32.0])

    def paint(axes):
        axes.plot(np.arange(9) * 3, values, marker=marker, color="k", mfc="w", ms=7, lw=1)
        axes.set_xlim(0, 24)

    chart = read_chart(drawn(paint))
    assert chart.table.column("y") == approx(values, abs=0.2)


def test_the_pale_flanks_of_a_thick_line_in_a_coarse_picture_are_no_band(drawn):
    xs = np.linspace(0, 20, 80)
    pixels = drawn(lambda axes: axes.plot(xs, np.tanh(xs / 4 - 3), "r", lw=4), size=(3, 3))
    coarse = Image.fromarray(pixels).resize((190, 190), Image.Resampling.LANCZOS)
    chart = read_chart(np.array(coarse.resize((640, 640), Image.Resampling.BILINEAR)))
    assert (len(chart.series), chart.has_error_bars) == (1, False)


@pytest.mark.parametrize("dashes", ["--", "-"])
def test_thin_lines_to_both_sides_of_a_named_one_are_its_limits(drawn, dashes):
    xs = np.linspace(0.3, 9.7, 60)

    def paint(axes):
        for name, ys in (("Control", 6 + np.sin(xs / 2)), ("Treated", 12 + xs / 2)):
            [line] = axes.plot(xs, ys, label=name, lw=2)
            axes.plot(xs, ys - 1.2, xs, ys + 1.2, color=line.get_color(), ls=dashes, lw=0.9)
        axes.legend(loc="upper left")

    chart = read_chart(drawn(paint))
    assert [series.name for series in chart.series] == ["Control", "Treated"]
    low, high = (np.array(chart.long_table.column(end), float) for end in ("low", "high"))
    assert np.nanmedian(high - low) == approx(2.4, abs=0.1)


def test_a_shaded_period_is_no_band(drawn):
    xs = np.arange(11)

    def paint(axes):
        axes.plot(xs, 50 + 12 * np.sin(xs), "o-", xs, 20 + xs, "s-")
        axes.axvspan(3, 6.5, color="0.85")

    chart = read_chart(drawn(paint))
    assert (len(chart.series), chart.has_error_bars) == (2, False)
