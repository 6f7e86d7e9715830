"""From marks to each group's mean, SD and n."""

import numpy as np
import pytest
from pytest import approx

from exchart.core.chart import ErrorBar, Mark, Source
from exchart.formats.meta import meta_table
from exchart.formats.meta.conversions import from_quartiles
from tests.made_charts import at, box, grid, points

DOTS = [38, 44, 50, 51, 62]
MEAN, SD = np.mean(DOTS), np.std(DOTS, ddof=1)


def bar(mean=50, low=46, high=54, dots=(), **fields):
    ends = ErrorBar(low=low and at(1, low), high=high and at(1, high)) if low or high else None
    return Mark(at=at(1, mean), y_error=ends, samples=tuple(at(1, dot) for dot in dots), origin="vector", **fields)


def rows(chart, caption=""):
    table = meta_table([chart.but(source=Source(caption=caption))])
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]


def row(mark, caption="", kind="bar", **fields):
    [only] = rows(grid(kind, mark, **fields), caption)
    return only


def numbers(one):
    return one["mean"], one["sd"], one["n"]


# With 8 degrees of freedom, t is 2.306 at 95% and 1.860 at 90%.
@pytest.mark.parametrize(
    ("meaning", "sd"), [("SD", 4), ("SE", 12), ("2 SE", 6), ("CI", 12 / 2.306), ("90% CI", 12 / 1.860), ("", None)]
)
@pytest.mark.parametrize("low", [46, None])
def test_an_error_bar_is_converted(meaning, sd, low):
    one = row(bar(low=low), "Yield (n = 9).", error_bars=meaning)
    assert (*numbers(one), one["sd_from"], one["status"]) == (50, sd and approx(sd, rel=1e-3), 9, meaning or None, "ok")


def test_a_standard_error_without_n_gives_no_sd():
    one = row(bar(), "Yield (n = 5-8).", error_bars="SE")
    assert (*numbers(one), one["n_from"], one["low"]) == (50, None, None, None, 46)


def test_a_lopsided_interval_gives_its_ends_and_no_sd():
    one = row(bar(low=47, high=56), "Yield (n = 9).", error_bars="CI")
    assert (one["sd"], one["low"], one["high"]) == (None, 47, 56)


def test_a_typed_n_counts_before_a_labels_and_that_before_a_captions():
    chart = grid("bar", bar(n=3), bar(), bar()).but(categories=("a (n = 4)", "b (n = 5)", "c"))
    assert [(one["category"], one["n"], one["n_from"]) for one in rows(chart, "Yield (n = 6).")] == [
        ("a", 3, "typed"),
        ("b", 5, "label"),
        ("c", 6, "caption"),
    ]


def test_dots_give_n_and_sd_whatever_the_error_bar_is():
    one = row(bar(MEAN, dots=DOTS))
    assert (*numbers(one), one["n_from"], one["status"]) == (MEAN, approx(SD, rel=1e-3), 5, "dots", "ok")


def test_dots_that_may_hide_others_give_no_n():
    one = row(bar(MEAN, dots=DOTS, hides_samples=True), error_bars="SE")
    assert numbers(one) == (MEAN, None, None)


@pytest.mark.parametrize("hidden", [None, *DOTS])
def test_overlapping_dots_are_counted_only_if_the_mean_and_the_error_bar_leave_room_for_no_other(hidden):
    samples = [*DOTS, hidden] if hidden else DOTS
    mean, sd = np.mean(samples), np.std(samples, ddof=1)
    one = row(bar(mean, mean - sd, mean + sd, DOTS, hides_samples=True, uncertainty=1), error_bars="SD")
    assert (one["n"], one["sd"]) == (None if hidden else 5, approx(sd, rel=0.01))


def test_a_missed_dot_shows_in_the_mean():
    one = row(bar(MEAN, dots=DOTS[1:]), error_bars="SE")
    assert (one["n"], one["sd"], one["status"]) == (None, None, "check")


@pytest.mark.parametrize(("caption", "n"), [("Yield (n = 4).", None), ("Yield (n = 7).", 7)])
def test_dots_that_contradict_the_caption_need_a_look_until_the_chart_is_accepted(caption, n):
    assert [row(bar(MEAN, dots=DOTS), caption, reviewed=seen)["status"] for seen in (False, True)] == ["check", "ok"]
    assert row(bar(MEAN, dots=DOTS), caption)["n"] == n


def test_dots_that_contradict_the_error_bar_need_a_look():
    mark = bar(MEAN, MEAN - SD, MEAN + SD, DOTS)
    assert [row(mark, error_bars=meaning)["status"] for meaning in ("SD", "SE")] == ["ok", "check"]


def test_dots_alone_are_one_group():
    chart = grid("scatter", form="dots")
    chart = chart.but(series=(chart.series[0].but(marks=tuple(Mark(at=at(1, y), category=0) for y in DOTS)),))
    assert [numbers(one) for one in rows(chart)] == [(MEAN, approx(SD, rel=1e-3), 5)]


def test_another_average_is_never_given_as_a_mean():
    assert numbers(row(bar(), "Geometric means ± SD (n = 9).", error_bars="SD")) == (None, None, 9)
    assert numbers(row(bar(), "Medians with 95% CI (n = 9).", error_bars="CI")) == (None, None, 9)
    assert numbers(row(bar(50, None, None, DOTS), kind="scatter", form="dots")) == (MEAN, approx(SD, rel=1e-3), 5)


def test_quartiles_are_converted_and_marked_as_estimated():
    boxed = row(box(1, 20, 40, 50, 64, 90), "Yield (n = 25).", kind="box")
    barred = row(bar(50, 40, 64), "Yield (n = 25).", error_bars="IQR")
    for one in (boxed, barred):
        # Wan et al.'s divisor is 1.272 for this n.
        assert numbers(one) == (approx(51.43, abs=0.01), approx(24 / 1.272, rel=1e-3), 25)
        assert (one["estimated"], one["median"]) == ("true", 50)
    assert numbers(row(box(1, 20, 40, 50, 64, 90), kind="box")) == (None, None, None)


@pytest.mark.parametrize("n", [9, 41])
def test_the_estimates_are_unbiased_for_normal_samples(n):
    quartiles = np.quantile(np.random.default_rng(0).normal(10, 2, (4000, n)), [0.25, 0.5, 0.75], axis=1)
    assert from_quartiles(*quartiles.mean(axis=1), n) == approx((10, 2), rel=0.02)


def test_points_are_groups_only_with_error_bars():
    assert [one["x"] for one in rows(points("line", bar(), Mark(at=at(2, 40))))] == [1]
    assert rows(grid("scatter", bar(), form="forest")) == []
