"""Bars, boxes and violins with dots, dot plots and survival curves, read from their pictures."""

import numpy as np
import pytest
import seaborn
from pytest import approx

from exchart import extract
from exchart.core.source import Source
from exchart.formats.meta.groups import groups_of
from exchart.reader.raster.lines.staircases import best_staircase
from exchart.synth.tools.statistical.survival import TIMES, draw_trial, trial

NAMES = ["Sham", "Vehicle", "Treated"]
SAMPLES = np.random.default_rng(3).normal([[30], [48], [41]], 6, (3, 9))
JITTER = np.tile(np.linspace(-0.22, 0.22, 9), (3, 1))
MEANS, SDS = SAMPLES.mean(axis=1), SAMPLES.std(axis=1, ddof=1)
QUARTILES = np.percentile(SAMPLES, [25, 50, 75], axis=1)


def label(axes, names=NAMES):
    axes.set_xticks(range(len(names)), names)
    axes.set(xlim=(-0.6, len(names) - 0.4), ylim=(0, 75), ylabel="Mass (g)")


def strew(axes, jitter=JITTER, **look):
    axes.plot((np.arange(3)[:, None] + jitter).ravel(), SAMPLES.ravel(), "o", **{"color": "k", "ms": 5} | look)


def rows(chart, statistic=None, column="value"):
    long = chart.long_table
    return [one for one, own in zip(long.column(column), long.column("statistic"), strict=True) if own == statistic]


def assert_means_and_sds(chart):
    assert rows(chart, column="category") == NAMES
    for column, true in (("value", MEANS), ("low", MEANS - SDS), ("high", MEANS + SDS)):
        assert rows(chart, column=column) == approx(true, abs=0.3)


def test_black_dots_on_coloured_bars_are_all_found_and_counted(drawn):
    def paint(axes):
        axes.bar(range(3), MEANS, yerr=SDS, capsize=6, color="tab:orange")
        strew(axes)
        label(axes)

    chart = extract(drawn(paint))
    assert_means_and_sds(chart)
    assert sorted(rows(chart, "sample")) == approx(np.sort(SAMPLES.ravel()), abs=0.3)
    assert rows(chart, column="n") == [9, 9, 9]


@pytest.mark.parametrize("apart", [0.012, 0.025])
def test_a_dot_that_lies_mostly_under_another_is_counted(drawn, apart):
    def paint(axes):
        values = np.array([[20, 26, 33, 33, 41], [35, 44, 50, 58, 63]])
        places = np.arange(2)[:, None] + [[-0.2, 0.1, -0.15, -0.15 + apart, 0.2], [0.2, -0.1, 0.15, -0.2, 0.1]]
        axes.plot(places.ravel(), values.ravel(), "ko", ms=7)
        axes.hlines(values.mean(axis=1), [-0.3, 0.7], [0.3, 1.3], "k")
        label(axes, NAMES[:2])

    assert rows(extract(drawn(paint)), column="n") == [5, 5]


def test_a_dot_that_is_wholly_hidden_gives_no_n(drawn):
    def paint(axes):
        values = np.array([[20, 20, 26, 33, 41], [35, 44, 50, 58, 63]])
        places = np.arange(2)[:, None] + [[-0.2, -0.2, 0.1, -0.15, 0.2], [0.2, -0.1, 0.15, -0.2, 0.1]]
        axes.plot(places.ravel(), values.ravel(), "ko", ms=7)
        axes.hlines(values.mean(axis=1), [-0.3, 0.7], [0.3, 1.3], "k")
        label(axes, NAMES[:2])

    assert rows(extract(drawn(paint)), column="n") == [None, 5]


def test_a_group_without_the_mean_line_that_the_others_have_gives_check(drawn):
    def paint(axes):
        for aside, colour, name in ((-0.22, "tab:blue", "Male"), (0.22, "tab:red", "Female")):
            places, values = np.arange(3) + aside, SAMPLES + 30 * aside
            axes.plot((places[:, None] + JITTER / 2).ravel(), values.ravel(), "o", color=colour, ms=4, label=name)
            shown = np.s_[: 2 if aside > 0 else 3]
            axes.hlines(values.mean(axis=1)[shown], places[shown] - 0.17, places[shown] + 0.17, "k")
        label(axes)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    assert any("fewer mean lines" in reason for reason in extract(drawn(paint)).reasons)


def test_an_end_that_a_dot_hides_is_as_far_as_the_other(drawn):
    def paint(axes):
        axes.bar(range(3), MEANS, yerr=SDS, color="0.8")
        strew(axes, JITTER + np.sign(JITTER) * 0.08)
        axes.plot(1, MEANS[1] + SDS[1] + 0.6, "ko", ms=5)
        label(axes)

    assert_means_and_sds(extract(drawn(paint)))


def test_bars_under_the_lines_of_paired_dots_are_bars(drawn):
    def paint(axes):
        axes.bar(range(3), MEANS, yerr=SDS, capsize=12, color="w", edgecolor="k")
        axes.plot(SAMPLES, "o-", color="0.5", mfc="tab:blue", mec="tab:blue", lw=0.7)
        label(axes)

    chart = extract(drawn(paint))
    assert chart.kind == "bar"
    assert_means_and_sds(chart)


@pytest.mark.parametrize("hatch", ["", ".."])
def test_asterisks_and_a_dotted_fill_are_no_samples(drawn, hatch):
    def paint(axes):
        axes.bar(range(3), MEANS, yerr=SDS, capsize=6, color="w", edgecolor="k", hatch=hatch)
        for place, stars in ((1, "***"), (2, "**")):
            axes.text(place, MEANS[place] + SDS[place] + 1, stars, ha="center", size=16)
        label(axes)

    chart = extract(drawn(paint))
    assert rows(chart) == approx(MEANS, abs=0.4)
    assert rows(chart, "sample") == []


def test_a_dot_plot_gives_its_mean_lines_and_not_its_bracket(drawn):
    def paint(axes):
        strew(axes, color="tab:red", mfc="w")
        axes.errorbar(range(3), MEANS, SDS, fmt="none", capsize=9, color="k")
        axes.hlines(MEANS, np.arange(3) - 0.3, np.arange(3) + 0.3, "k")
        axes.plot([0, 0, 2, 2], [70, 72, 72, 70], "k")
        label(axes)

    assert_means_and_sds(extract(drawn(paint)))


@pytest.mark.parametrize("over", ["dots", "violins"])
def test_boxes_keep_their_quartiles_under_dots_and_in_violins(drawn, over):
    def paint(axes):
        if over == "dots":
            strew(axes, color="b", mfc="none")
        else:
            axes.violinplot(SAMPLES.T, range(3), widths=0.8, showextrema=False)
        width = 0.7 if over == "dots" else 0.1
        axes.boxplot(SAMPLES.T, positions=range(3), widths=width, whis=9, medianprops={"color": "k", "lw": 2})
        label(axes)

    table = extract(drawn(paint)).table
    true = [SAMPLES.min(axis=1), *QUARTILES, SAMPLES.max(axis=1)]
    assert np.array([table.column(name) for name in ("low", "q1", "median", "q3", "high")]) == approx(
        np.array(true), abs=0.3
    )


@pytest.mark.parametrize("inner", ["lines", "stem"])
def test_a_violin_gives_the_quartiles_of_its_lines_or_its_thick_stem(drawn, inner):
    samples = np.random.default_rng(5).normal([30, 45, 38], 8, (60, 3))
    q1, median, q3 = np.percentile(samples, [25, 50, 75], axis=0)

    def paint(axes):
        bodies = axes.violinplot(samples, range(3), widths=0.7, showextrema=False)["bodies"]
        for place, body in enumerate(bodies):
            for own, dashes in ((q1, ":"), (median, "--"), (q3, ":")) if inner == "lines" else ():
                (line,) = axes.plot([place - 0.4, place + 0.4], [own[place]] * 2, "k" + dashes)
                line.set_clip_path(body.get_paths()[0], axes.transData)
        if inner == "stem":
            axes.vlines(range(3), q1, q3, "k", lw=5)
            axes.plot(median, "wo", ms=9, mec="k")
        label(axes)

    chart = extract(drawn(paint))
    assert chart.form == "violin"
    found = np.array([chart.table.column(name) for name in ("q1", "median", "q3")])
    assert found == approx(np.array([q1, median, q3]), abs=0.5)


SKEWED = 30 * np.random.default_rng(7).lognormal([0, 0.3, 0.1, 0.4], 0.2, (40, 4))


def box_columns(chart, *names):
    return np.array([rows(chart, name) for name in names])


@pytest.mark.parametrize("split", [False, True])
def test_dotted_quartiles_are_read_in_outlined_violins_and_in_both_halves_of_split_ones(drawn, split):
    groups, sexes = np.repeat(NAMES[:2], 80), np.tile(np.repeat(["Male", "Female"], 40), 2)

    def paint(axes):
        seaborn.violinplot(x=groups, y=SKEWED.T.ravel(), hue=sexes, inner="quart", split=split, ax=axes)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    chart = extract(drawn(paint))
    keys = list(zip(rows(chart, "median", "category"), rows(chart, "median", "series"), strict=True))
    order = [keys.index((name, sex)) for name in NAMES[:2] for sex in ("Male", "Female")]
    found = box_columns(chart, "q1", "median", "q3")[:, order]
    assert found == approx(np.percentile(SKEWED, [25, 50, 75], axis=0), abs=0.5)


def test_a_white_box_in_an_outlined_violin_has_its_own_whiskers_and_outliers_and_is_ok(drawn):
    samples = SKEWED[:, :3].copy()
    samples[0, 1] = 72
    drawn_boxes = []

    def paint(axes):
        for body in axes.violinplot(samples, range(3), widths=0.8, showextrema=False)["bodies"]:
            body.set(facecolor="#f8766d", edgecolor="0.2", alpha=1, linewidth=1)
        looks = {"flierprops": {"mfc": "0.2", "mec": "0.2", "ms": 4.5}, "medianprops": {"color": "0.2", "lw": 2}}
        looks |= {"patch_artist": True, "boxprops": {"facecolor": "w"}, "showcaps": False}
        drawn_boxes.append(axes.boxplot(samples, positions=range(3), widths=0.12, **looks))
        axes.set_xticks(range(3), NAMES)

    chart = extract(drawn(paint))
    ends = np.reshape([one.get_ydata()[1] for one in drawn_boxes[0]["whiskers"]], (3, 2)).T
    true = [ends[0], *np.percentile(samples, [25, 50, 75], axis=0), ends[1]]
    assert box_columns(chart, "low", "q1", "median", "q3", "high") == approx(np.array(true), abs=0.4)
    outliers = np.concatenate([one.get_ydata() for one in drawn_boxes[0]["fliers"]])
    assert sorted(rows(chart, "outlier")) == approx(sorted(outliers), abs=0.4)
    assert chart.status == "ok"


def test_the_sizes_under_two_labels_are_no_axis_title(drawn):
    def paint(axes):
        axes.bar(range(2), MEANS[:2], yerr=SDS[:2], capsize=5)
        label(axes, ["Sham\n(n = 6)", "Vehicle\n(n = 11)"])

    chart = extract(drawn(paint)).but(source=Source(caption="Mean ± SD."))
    assert [(group.category, group.n) for group in groups_of(chart)] == [("Sham", 6), ("Vehicle", 11)]


@pytest.mark.parametrize("rising", [False, True])
def test_survival_curves_give_every_step_from_time_zero_and_their_numbers_at_risk(drawn, rising):
    arms = trial(np.random.default_rng(2), (22, 30), rising=rising)

    def paint(axes):
        draw_trial(axes, arms, tick="+")
        axes.set_ylabel("Cumulative incidence" if rising else "Overall survival")

    chart = extract(drawn(paint, size=(7, 5.5)))
    assert chart.form == "survival"
    for arm, series in zip(arms, chart.series, strict=True):
        assert series.name == arm.name
        xs, ys = np.array([(chart.x.value_at(one.at), chart.y.value_at(one.at)) for one in series.marks]).T
        times, levels = arm.curve[:2]
        long = np.diff(times) > 0.5
        assert np.interp((times[1:] + times[:-1])[long] / 2, xs, ys) == approx(levels[:-1][long], abs=0.01)
        assert (xs[0], ys[0]) == approx((0, levels[0]), abs=0.1)
        assert [one.count for one in series.at_risk] == arm.at_risk[: len(TIMES)]


def test_a_staircase_keeps_to_its_ink_and_ends_with_it():
    gains = np.full((12, 20), -0.3)
    gains[2, :6] = gains[2:8, 5] = gains[7, 5:15] = 0.7
    # A tick across the lower tread.
    gains[4:11, 10] = 0.7
    assert best_staircase(gains, (0, 2), turn=1).tolist() == [[0, 2], [5, 2], [5, 7], [14, 7]]
