"""Charts as authors draw them for papers."""

import numpy as np
import pytest
from matplotlib import patheffects
from pytest import approx

from tests.made_drawings import (
    ERRORS,
    FALLING,
    NORTH,
    RISING,
    SOUTH,
    TREES,
    X,
    drawing,
    grid,
    near,
    numbers,
    points,
    xy,
)

PLACES = np.arange(4)
DAYS = np.array([0, 7, 14, 21])


@pytest.mark.parametrize(
    "style", ["classic", "ggplot", "bmh", "grayscale", "fivethirtyeight", "dark_background", "seaborn-v0_8-whitegrid"]
)
def test_style_sheets(style):
    with drawing(size=(9, 3.5), style=style, ncols=2) as made:
        made.axes[0].bar(PLACES - 0.2, NORTH, 0.4, yerr=ERRORS, color="C0", label="North")
        made.axes[0].bar(PLACES + 0.2, SOUTH, 0.4, yerr=ERRORS, color="C1", label="South")
        made.axes[0].set(xticks=PLACES, xticklabels=TREES, ylim=(0, 80))
        made.axes[1].plot(X, RISING, "o-", label="Treated")
        made.axes[1].plot(X, FALLING, "s--", label="Control")
        for axes in made.axes:
            axes.legend(loc="upper center")
    bars, lines = made.read_all()
    assert (bars.status, grid(bars)) == ("ok", {"North": near(NORTH, 80), "South": near(SOUTH, 80)})
    assert numbers(bars.table_with_error_bars, "North high", "South low") == near([NORTH + ERRORS, SOUTH - ERRORS], 80)
    assert (lines.status, points(lines)) == ("ok", {"Treated": xy(X, RISING), "Control": xy(X, FALLING)})


def test_a_curve_with_a_marker_at_every_tenth_vertex_keeps_them_all():
    x = np.linspace(0, 10, 101)
    curves = {"Fast": 90 * (1 - np.exp(-x / 2)), "Slow": 50 + 30 * np.sin(x)}
    with drawing() as made:
        for (name, y), marker in zip(curves.items(), "os", strict=True):
            made.axes.plot(x, y, marker=marker, markevery=(3, 10), label=name)
        made.axes.legend()
    assert points(made.read()) == {name: xy(x, y) for name, y in curves.items()}


@pytest.mark.parametrize("look", ["o", "o-"])
def test_dodged_points_are_in_their_categories(look):
    with drawing() as made:
        made.axes.errorbar(PLACES - 0.12, NORTH, ERRORS, fmt=look, capsize=3, label="North")
        made.axes.errorbar(PLACES + 0.12, SOUTH, ERRORS, fmt=look, capsize=3, label="South")
        made.axes.set_xticks(PLACES, TREES)
        made.axes.legend()
    chart = made.read()
    assert (chart.categories, grid(chart)) == (tuple(TREES), {"North": near(NORTH, 50), "South": near(SOUTH, 50)})
    assert numbers(chart.table_with_error_bars, "North high", "South low") == near([NORTH + ERRORS, SOUTH - ERRORS], 50)


def test_a_time_course_with_error_bars_that_point_away_from_each_other():
    with drawing() as made:
        made.axes.errorbar(DAYS, NORTH + 20, [0 * ERRORS, ERRORS], fmt="ko-", capsize=3, label="Treated")
        made.axes.errorbar(DAYS, SOUTH, [ERRORS, 0 * ERRORS], fmt="ko-", mfc="w", capsize=3, label="Control")
        made.axes.set_xticks(DAYS)
        made.axes.legend(frameon=False)
    assert points(made.read(), "value", "low", "high") == {
        "Treated": near([NORTH + 20, np.nan * NORTH, NORTH + 20 + ERRORS], 70),
        "Control": near([SOUTH, SOUTH - ERRORS, np.nan * SOUTH], 70),
    }


def test_an_error_bar_whose_lower_arm_is_behind_its_bar():
    with drawing() as made:
        made.axes.bar(TREES, NORTH, color="k", zorder=3, yerr=ERRORS, capsize=4)
    assert numbers(made.read().table_with_error_bars, "value", "value high") == near([NORTH, NORTH + ERRORS], 60)


@pytest.mark.parametrize("legend", [False, True])
def test_bars_that_each_have_a_colour_are_one_series(legend):
    with drawing() as made:
        bars = made.axes.bar(TREES, NORTH, color=["w", "0.7", "0.3", "C1"], edgecolor="k", yerr=ERRORS)
        if legend:
            made.figure.legend(bars, TREES, loc="center left", bbox_to_anchor=(0.88, 0.5))
    chart = made.read()
    assert (chart.categories, grid(chart)) == (tuple(TREES), {"value": near(NORTH, 60)})


def test_bars_that_only_the_legend_names():
    with drawing() as made:
        for place, (tree, value) in enumerate(zip(TREES, NORTH, strict=True)):
            made.axes.bar(place, value, label=tree)
        made.axes.set(xticks=[], ylim=(0, 70))
        made.axes.legend(ncols=4)
    chart = made.read(status=None)
    rows = chart.long_table.rows
    named = {tree: row[8] for tree in TREES for row in rows if tree in row[5:7]}
    assert (len(rows), named) == (4, approx(dict(zip(TREES, NORTH, strict=True)), abs=0.007))


def test_a_bar_that_a_group_lacks_is_zero_and_needs_a_check():
    with drawing() as made:
        made.axes.bar(PLACES - 0.2, NORTH, 0.4, label="North")
        made.axes.bar(PLACES[[0, 1, 3]] + 0.2, SOUTH[[0, 1, 3]], 0.4, label="South")
        made.axes.set_xticks(PLACES, TREES)
        made.axes.legend()
    assert grid(made.read(status="check")) == {"North": near(NORTH, 55), "South": near(SOUTH * [1, 1, 0, 1], 55)}


def test_bars_that_overlap_are_not_a_stack():
    with drawing() as made:
        made.axes.bar(TREES, NORTH + SOUTH, label="All")
        made.axes.bar(TREES, SOUTH, width=0.5, label="Sick")
        made.axes.legend()
    assert grid(made.read()) == {"All": near(NORTH + SOUTH), "Sick": near(SOUTH)}


def test_histograms_that_overlap():
    rng, edges = np.random.default_rng(0), np.linspace(0, 100, 16)
    with drawing() as made:
        counts = [
            made.axes.hist(rng.normal(mean, 14, 500), edges, alpha=0.5, label=name)[0]
            for name, mean in (("Young", 40), ("Old", 60))
        ]
        made.axes.legend()
    rows = made.read().table.rows
    for name, drawn in zip(("Young", "Old"), counts, strict=True):
        own = np.array([row[1:] for row in rows if row[0] == name and row[3]]).T
        assert own == near([edges[:-1][drawn > 0], edges[1:][drawn > 0], drawn[drawn > 0]])


def test_bars_at_numbers_that_are_not_all_labelled():
    years, values = np.arange(2001, 2017), np.concatenate([RISING, FALLING])
    with drawing() as made:
        made.axes.bar(years, values)
        made.axes.set_xticks([2000, 2005, 2010, 2015])
    assert points(made.read()) == {"value": xy(years, values, 16)}


def test_categories_in_two_tiers_keep_their_values():
    with drawing() as made:
        made.axes.bar([0, 1, 2.5, 3.5], NORTH, tick_label=["Wet", "Dry"] * 2)
        for place, site in ((0.5, "North"), (3, "South")):
            made.axes.text(place, -0.16, site, ha="center", transform=made.axes.get_xaxis_transform())
    chart = made.read(status=None)
    assert grid(chart) == {"value": near(NORTH, 55)}
    assert chart.status == "check" or len(set(chart.categories)) == 4


def test_a_pyramid_with_unsigned_ticks_is_never_passed_with_other_values():
    with drawing() as made:
        made.axes.barh(TREES, -NORTH, label="Male")
        made.axes.barh(TREES, SOUTH, label="Female")
        made.axes.invert_yaxis()
        made.axes.xaxis.set_major_formatter(lambda value, _: f"{abs(value):g}")
        made.axes.legend()
    [chart] = made.read_all()
    assert chart.status != "ok" or grid(chart) == {"Male": near(NORTH), "Female": near(SOUTH)}


def test_bars_under_their_samples_keep_their_values_and_error_bars():
    rng = np.random.default_rng(0)
    with drawing() as made:
        made.axes.bar(TREES, NORTH, color="w", edgecolor="k", yerr=ERRORS, capsize=5)
        made.axes.plot(PLACES.repeat(6) + rng.uniform(-0.2, 0.2, 24), rng.normal(NORTH.repeat(6), 4), "ko", ms=3)
    table = made.read(status=None).table_with_error_bars
    bars = np.array([row[1:4] for row in table.rows if row[1] is not None]).T
    assert bars == near([NORTH, NORTH - ERRORS, NORTH + ERRORS], 60)


def test_the_mean_lines_of_a_dot_plot_are_not_dropped_in_silence():
    rng = np.random.default_rng(0)
    with drawing() as made:
        made.axes.plot(PLACES.repeat(6) + rng.uniform(-0.2, 0.2, 24), dots := rng.normal(NORTH.repeat(6), 4), "o")
        made.axes.hlines(NORTH, PLACES - 0.3, PLACES + 0.3, "k")
        made.axes.set_xticks(PLACES, TREES)
    assert sorted(grid(made.read(status="check"))["value"]) == near(sorted(dots), 50)


def test_lollipops_have_no_error_bars():
    with drawing() as made:
        made.axes.vlines(TREES, 0, NORTH)
        made.axes.plot(TREES, NORTH, "o")
        made.axes.set_ylim(0, 60)
    chart = made.read(status=None)
    assert grid(chart) == {"value": near(NORTH, 60)}
    assert chart.status == "check" or not chart.has_error_bars


def test_a_forest_plot():
    odds = NORTH / 30
    with drawing() as made:
        made.axes.errorbar(odds, TREES, xerr=[odds * 0.3, odds * 0.5], fmt="ks")
        made.axes.axvline(1, color="0.5", linestyle="--")
        made.axes.set_xscale("log")
        made.axes.set_xticks([0.5, 1, 2], ["0.5", "1", "2"])
        made.axes.minorticks_off()
        made.axes.invert_yaxis()
    chart = made.read()
    table = chart.table_with_error_bars
    assert chart.categories == tuple(TREES)
    assert numbers(table, "value", "value low", "value high") == approx(np.outer([1, 0.7, 1.5], odds), rel=2e-4)


def test_a_survival_curves_censoring_ticks_are_not_passed_as_its_points():
    with drawing() as made:
        for name, factor in (("Treated", 1), ("Control", 0.6)):
            [line] = made.axes.step(X, factor * np.sort(FALLING)[::-1], where="post", label=name)
            made.axes.plot(X[1:5] + 0.5, factor * np.sort(FALLING)[::-1][1:5], "|", color=line.get_color())
        made.axes.legend()
    steps = points(made.read(status=None))
    levels = np.sort(FALLING)[::-1].repeat(2)[:-1]
    assert [steps["Treated"], steps["Control"]] == [xy(X.repeat(2)[1:], factor * levels) for factor in (1, 0.6)]


@pytest.mark.parametrize("look", [{"notch": True}, {"showmeans": True}, {"showcaps": False, "patch_artist": True}])
def test_looks_of_boxes(look):
    samples = np.random.default_rng(3).uniform(NORTH - 9, NORTH + 9, (30, 4))
    with drawing() as made:
        made.axes.boxplot(samples, tick_labels=TREES, **look)
    table = made.read(status=None if "showmeans" in look else "ok").table
    rows = [row for row in table.rows if row[3] is not None]
    assert np.array([row[2:7] for row in rows]) == near(np.percentile(samples, [0, 25, 50, 75, 100], axis=0).T, 50)
    assert not any(row[7] for row in rows)


def test_violins_are_not_passed_as_another_kind():
    with drawing() as made:
        made.axes.violinplot(np.random.default_rng(3).normal(NORTH, 5, (60, 4)), showmedians=True)
        made.axes.set_xticks(PLACES + 1, TREES)
    assert not [chart.kind for chart in made.read_all() if chart.status == "ok" and chart.kind != "box"]


def test_contours_are_not_passed_as_curves():
    x, y = np.meshgrid(np.linspace(0, 10, 30), np.linspace(0, 100, 30))
    with drawing() as made:
        made.axes.clabel(made.axes.contour(x, y, np.hypot(10 * x - 30, y - 40), colors="k"))
    assert "ok" not in [chart.status for chart in made.read_all()]


def test_a_pie_with_percentages_and_a_legend():
    with drawing() as made:
        wedges, *_ = made.axes.pie(NORTH, autopct="%.0f%%")
        made.figure.legend(wedges, TREES, loc="center right")
    shares = dict(zip(TREES, 100 * NORTH / NORTH.sum(), strict=True))
    assert dict(made.read().table.rows) == approx(shares, abs=0.01)


def test_a_curve_that_is_filled_to_the_axis_has_no_error_bars():
    with drawing() as made:
        made.axes.plot(X, RISING)
        made.axes.fill_between(X, RISING, alpha=0.3)
    chart = made.read()
    assert (points(chart), chart.has_error_bars) == ({"value": xy(X, RISING)}, False)


def test_filled_curves_that_overlap_are_not_a_stack():
    with drawing() as made:
        made.axes.fill_between(X, RISING + FALLING / 2, alpha=0.4, label="All")
        made.axes.fill_between(X, FALLING / 2, alpha=0.4, label="Sick")
        made.axes.legend()
    assert points(made.read()) == {"All": xy(X, RISING + FALLING / 2), "Sick": xy(X, FALLING / 2)}


def test_a_smooth_model_that_the_legend_names_is_not_lost():
    along = np.linspace(0, 10, 80)
    with drawing() as made:
        made.axes.plot(X, RISING, "ko", label="Observed")
        made.axes.plot(along, 10 + 0.8 * along**2, label="Simulated")
        made.axes.legend()
    assert points(made.read()) == {"Observed": xy(X, RISING), "Simulated": xy(along, 10 + 0.8 * along**2)}


def test_straight_lines_that_the_legend_names_are_data():
    with drawing() as made:
        for slope in (0, 4, 9):
            made.axes.plot([0.4, 9.7], [5 + 0.4 * slope, 5 + 9.7 * slope], label=f"k = {slope}")
        made.axes.legend()
    assert points(made.read()) == {f"k = {k}": xy([0.4, 9.7], [5 + 0.4 * k, 5 + 9.7 * k]) for k in (0, 4, 9)}


def test_points_that_each_have_a_label():
    with drawing() as made:
        made.axes.scatter(X, RISING)
        for x, y, name in zip(X, RISING, [*TREES, "12", "7", "B", "Fir"], strict=True):
            made.axes.annotate(name, (x, y), (4, 4), textcoords="offset points")
    assert points(made.read()) == {"value": xy(X, RISING)}


def test_points_on_a_colour_scale_are_one_series_that_needs_a_check():
    with drawing() as made:
        made.figure.colorbar(made.axes.scatter(X, RISING, c=FALLING))
    assert points(made.read(status="check")) == {"value": xy(X, RISING)}


def test_a_second_scale_along_the_top_does_not_replace_the_first():
    with drawing() as made:
        made.axes.plot(X, RISING, "o")
        made.axes.secondary_xaxis("top", (lambda x: 24 * x, lambda x: x / 24))
        made.axes.secondary_yaxis("right", (lambda y: 1.8 * y + 32, lambda y: (y - 32) / 1.8))
    assert points(made.read(status=None)) == {"value": xy(X, RISING)}


def test_a_power_in_the_axis_title_is_applied():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.set_ylabel(r"Cells ($\times 10^5$)")
    chart = made.read()
    assert (chart.y.title.replace(" ", ""), grid(chart)) == ("Cells(×10⁵)", {"value": near(NORTH * 1e5, 55e5)})


def test_a_dose_axis_whose_first_tick_is_a_control_is_not_passed_on_the_scale():
    with drawing() as made:
        made.axes.semilogx([0.01, 0.1, 1, 10, 100], FALLING[:5], "o-")
        made.axes.set_xticks([0.01, 0.1, 1, 10, 100], ["0", "0.1", "1", "10", "100"])
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"value": xy([0, 0.1, 1, 10, 100], FALLING[:5])}


def test_an_axis_without_tick_marks_or_gridlines_is_read_within_its_uncertainty():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.tick_params(length=0)
    table = made.read(status=None).long_table
    assert (abs(numbers(table, "value") - NORTH) <= numbers(table, "uncertainty")).all()
    assert numbers(table, "value") == approx(NORTH, abs=0.55)


def test_floating_bars_are_not_passed_as_standing_on_the_axis():
    steps = np.array([40.3, 12.5, -20.7, 9.4])
    with drawing() as made:
        made.axes.bar(TREES, steps, bottom=steps.cumsum() - steps)
    [chart] = made.read_all()
    assert chart.status == "check" or grid(chart) == {"value": near(steps, 55)}


def test_answers_that_diverge_from_a_middle_one_keep_their_lengths_or_need_a_check():
    shares = {"Against": NORTH, "Neutral": SOUTH, "For": 100 - NORTH - SOUTH}
    with drawing() as made:
        start = -NORTH - SOUTH / 2
        for name, values in shares.items():
            made.axes.barh(TREES, values, left=start, label=name)
            start = start + values
        made.axes.invert_yaxis()
        made.figure.legend(loc="upper center", ncols=3)
    [chart] = made.read_all()
    lengths = {name: abs(values) for name, values in grid(chart).items()}
    assert chart.status == "check" or lengths == {name: near(values, 130) for name, values in shares.items()}


def test_stacks_side_by_side():
    drawn = {"Old leaf": NORTH, "Old root": SOUTH, "New leaf": SOUTH + 5, "New root": NORTH / 2}
    with drawing() as made:
        for index, (name, values) in enumerate(drawn.items()):
            base = list(drawn.values())[index - 1] if index % 2 else 0
            made.axes.bar(PLACES - 0.2 + index // 2 * 0.4, values, 0.38, base, label=name)
        made.axes.set_xticks(PLACES, TREES)
        made.figure.legend(loc="upper center", ncols=4)
    assert grid(made.read()) == {name: near(values) for name, values in drawn.items()}


def test_unfilled_bars_with_letters_and_counts():
    with drawing() as made:
        made.axes.bar(PLACES - 0.2, NORTH, 0.4, fill=False, label="North")
        made.axes.bar(PLACES + 0.2, SOUTH, 0.4, color="k", label="South")
        made.axes.bar_label(made.axes.containers[0], ["a", "b", "a", "ab"])
        made.axes.bar_label(made.axes.containers[1], ["n=8", "n=7", "n=9", "n=8"], label_type="center", color="w")
        made.axes.set_xticks(PLACES, TREES)
        made.axes.legend(frameon=False)
    chart = made.read()
    assert (chart.categories, grid(chart)) == (tuple(TREES), {"North": near(NORTH, 55), "South": near(SOUTH, 55)})


def test_a_bracket_over_a_time_course_is_no_series():
    with drawing() as made:
        made.axes.plot(X, RISING, "ko-", label="Treated")
        made.axes.plot(X, FALLING, "ks--", label="Control")
        made.axes.plot([10.1, 10.3, 10.3, 10.1], [7.5, 7.5, 88.5, 88.5], "k", linewidth=0.8)
        made.axes.text(10.4, 48, "**")
        made.axes.plot([1, 4], [3, 3], "k", linewidth=4)
        made.axes.text(2.5, 6, "Drug", ha="center")
        made.axes.legend(loc="upper center")
    assert points(made.read()) == {"Treated": xy(X, RISING), "Control": xy(X, FALLING)}


def test_dashed_limits_round_a_fit_are_no_data():
    along = np.linspace(0, 10, 50)
    with drawing() as made:
        made.axes.plot(X, RISING, "ko")
        for side, look in ((-1, "k--"), (0, "k-"), (1, "k--")):
            made.axes.plot(along, 8 + 7.7 * along + side * np.hypot(9, 2 * (along - 5)), look)
    assert points(made.read()) == {"value": xy(X, RISING)}


def test_a_jagged_line_beside_markers_is_not_dropped_as_a_fit():
    along, noise = np.linspace(0, 10, 40), np.random.default_rng(0).normal(50, 12, 40)
    with drawing() as made:
        made.axes.plot(X, RISING, "o")
        made.axes.plot(along, noise)
    chart = made.read(status=None)
    assert chart.status == "check" or len(chart.series) == 2


def test_paired_points_keep_their_pairs_or_need_a_check():
    with drawing() as made:
        made.axes.plot(["Before", "After"], [RISING, FALLING], "ko-")
        made.axes.margins(0.4, 0.1)
    chart = made.read(status=None)
    pairs = sorted(map(tuple, grid(chart).values()))
    assert chart.status == "check" or np.array(pairs) == near(sorted(zip(RISING, FALLING, strict=True)))


def test_a_spectrum_of_sticks_is_not_passed_with_some_of_them():
    with drawing() as made:
        made.axes.vlines(X, 0, FALLING, "k")
        made.axes.set_ylim(0, 100)
    for chart in made.read_all():
        assert chart.status != "ok" or points(chart) == {"value": xy(X, FALLING)}


def test_a_forecast_that_goes_on_from_its_line_is_a_series_of_its_own():
    with drawing() as made:
        made.axes.plot(X[:5], RISING[:5], "C0-", label="Recorded")
        made.axes.plot(X[4:], RISING[4:], "C0--", label="Forecast")
        made.axes.fill_between(X[4:], RISING[4:] - 5, RISING[4:] + 5, alpha=0.2, label="95% CI")
        made.axes.legend()
    assert points(made.read()) == {"Recorded": xy(X[:5], RISING[:5]), "Forecast": xy(X[4:], RISING[4:])}


def test_a_ring_round_a_point_is_no_second_point():
    with drawing() as made:
        made.axes.plot(X, RISING, "o", label="Trials")
        made.axes.plot(X[5], RISING[5], "ro", markersize=16, fillstyle="none")
        made.axes.legend()
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"Trials": xy(X, RISING)}


def test_half_filled_markers_are_not_passed_as_two_points():
    with drawing() as made:
        made.axes.plot(X, RISING, "ko", fillstyle="left", markersize=8, markerfacecoloralt="w")
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"value": xy(X, RISING)}


def test_a_line_with_a_halo_is_not_passed_as_two():
    with drawing() as made:
        made.axes.plot(X, RISING, path_effects=[patheffects.withStroke(linewidth=4, foreground="k")], label="Treated")
        made.axes.plot(X, FALLING, path_effects=[patheffects.withStroke(linewidth=4, foreground="w")], label="Control")
        made.axes.legend(loc="upper center")
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"Treated": xy(X, RISING), "Control": xy(X, FALLING)}


def test_pies_inside_each_other_are_not_passed_as_one():
    with drawing() as made:
        made.axes.pie(NORTH, labels=TREES, wedgeprops={"width": 0.3, "edgecolor": "w"})
        made.axes.pie(SOUTH, radius=0.7, colors=["C0", "C1", "C2", "C3"], wedgeprops={"width": 0.3, "edgecolor": "w"})
    charts = made.read_all()
    assert all(chart.status != "ok" for chart in charts) or sum(len(chart.long_table.rows) for chart in charts) == 8


@pytest.mark.parametrize("kind", ["3d", "polar"])
def test_other_projections_are_not_passed_as_flat_charts(kind):
    with drawing(subplot_kw={"projection": kind}) as made:
        made.axes.scatter(*(X, RISING, FALLING)[: 3 if kind == "3d" else 2])
    assert "ok" not in [chart.status for chart in made.read_all()]


def test_rows_of_signs_under_the_bars_tell_them_apart_or_need_a_check():
    with drawing(cropped=True) as made:
        made.axes.bar(PLACES, NORTH, tick_label=["−", "+", "−", "+"])
        for place, sign in zip(PLACES, "−−++", strict=True):
            made.axes.text(place, -9, sign, ha="center")
        made.axes.text(-0.7, -4.5, "Drug", ha="right")
        made.axes.text(-0.7, -9, "Light", ha="right")
    chart = made.read(status=None)
    assert grid(chart) == {"value": near(NORTH, 55)}
    assert chart.status == "check" or len(set(chart.categories)) == 4
