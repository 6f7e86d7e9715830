"""One gesture for marks that the reader passes over, in the browser."""

import numpy as np
from PIL import Image
from pytest import approx

from exchart import Chart
from exchart.core.chart import Mark, Series
from exchart.reader.pointing.markers import FUSED
from exchart.reader.polylines import distances
from tests.drawn_plots import FALLING, RISING, XS, bare, curves, plot, wave
from tests.made_charts import Y, at


def opened(review, axes, kind, **parts):
    chart = bare(axes, "plot.png", kind).but(**parts)
    return review(Image.open("plot.png"), chart=chart)


def saved_marks():
    return [one.marks for one in Chart.load("chart.json").series]


def marks_at(xs, ys):
    return tuple(Mark(at=at(x, y)) for x, y in zip(xs, ys, strict=True))


def test_a_line_without_markers_has_its_values_at_its_error_bars(review):
    (axes := plot()).errorbar(XS, RISING, yerr=3 + XS, color="black", linewidth=1)
    opened(review, axes, "line").drag(at(1, RISING[0] + 1), at(9, RISING[-1] - 1))
    [marks] = saved_marks()
    found = [[Y.value_at(end) for end in (mark.y_error.low, mark.at, mark.y_error.high)] for mark in marks]
    assert found == approx(np.column_stack([RISING - 3 - XS, RISING, RISING + 3 + XS]), abs=0.5)


def test_small_markers_keep_their_values_on_uneven_error_bars(review):
    (axes := plot()).errorbar(XS, RISING, yerr=(3 + 0 * XS, 3 + XS), fmt="ko", markersize=4, linewidth=1)
    opened(review, axes, "scatter").drag(at(1, RISING[0] + 1), at(9, RISING[-1] - 1))
    [marks] = saved_marks()
    assert [Y.value_at(mark.at) for mark in marks] == approx(RISING, abs=0.3)


def test_the_spikes_of_a_curve_are_no_error_bars(review):
    xs = np.linspace(0.5, 9.5, 901)
    (axes := plot()).plot(xs, 40 + 25 * (np.arange(901) % 100 == 50), "tab:blue")
    opened(review, axes, "line").drag(at(0.5, 40), at(9.5, 40))
    [marks] = saved_marks()
    assert len(marks) > 50 and not any(mark.y_error for mark in marks)


def test_a_level_black_line_is_no_gridline_to_a_stroke_and_goes_to_a_new_series(review):
    (axes := curves()).plot((0.2, 9.8), (6, 6), "k")
    tab = opened(review, axes, "line", series=(Series(name="Wave", marks=marks_at(XS, wave(XS))),))
    tab.press("n")
    tab.drag(at(0.3, 7), at(9.7, 5))
    _, level = saved_marks()
    assert [Y.value_at(mark.at) for mark in level] == approx([6] * len(level), abs=0.5)
    assert level[-1].at[0] - level[0].at[0] > 450


def test_a_stroke_from_the_end_of_a_curve_carries_it_on(review):
    xs = np.linspace(0.5, 7, 90)
    tab = opened(review, curves(), "line", series=(Series(name="Straight", marks=marks_at(xs, 10 + 8 * xs)),))
    tab.drag(at(6.8, 64.4), at(9.5, 86))
    [marks] = saved_marks()
    assert [*marks[0].at, *marks[-1].at] == approx([*at(0.5, 14), *at(9.5, 86)], abs=3)


def test_a_row_that_is_parted_from_a_shorter_one_keeps_its_ends(review):
    (axes := plot()).plot([*XS, *XS[2:]], [*FALLING, *RISING[2:]], "ko")
    tab = opened(review, axes, "scatter", series=(Series(marks=marks_at([*XS, *XS[2:]], [*FALLING, *RISING[2:]])),))
    tab.press("p")
    tab.drag(at(3, RISING[2]), at(9, RISING[-1]))
    found = [[Y.value_at(mark.at) for mark in marks] for marks in saved_marks()]
    assert found == [approx(RISING[2:], abs=0.5), approx(FALLING, abs=0.5)]


def test_a_dot_gives_those_that_run_together(review):
    random = np.random.default_rng(1)
    xs = random.normal(5, 1.3, 300)
    ys = 50 + 8 * (xs - 5) + random.normal(0, 8, 300)
    (axes := plot()).scatter([1, *xs], [80, *ys], s=36, c="k")
    opened(review, axes, "scatter").click(at(1, 80))
    [marks] = saved_marks()
    fused = [mark.at for mark in marks if mark.doubt == FUSED]
    assert len(marks) > 195 and len(fused) > 15
    assert (distances(fused, np.transpose(at(xs, ys))).min(axis=1) < 2.5).mean() > 0.9


def test_a_small_box_on_a_line_gives_all_like_it(review):
    places, medians = np.linspace(0.5, 9.5, 18), np.random.default_rng(1).uniform(25, 75, 18)
    steps = {"whislo": -7, "q1": -2.5, "med": 0, "q3": 3, "whishi": 6}
    boxes = [{name: median + step for name, step in steps.items()} for median in medians]
    looks = {"boxprops": {"facecolor": "gold"}, "medianprops": {"color": "k"}, "widths": 0.2}
    (axes := plot()).bxp(boxes, places, patch_artist=True, showfliers=False, manage_ticks=False, **looks)
    axes.plot(places, medians, "b-", linewidth=2, zorder=0)
    opened(review, axes, "box", x=None).click(at(places[0], medians[0] + 1.5))
    [marks] = saved_marks()
    found = [[Y.value_at(end) for end in (one.box.low, one.box.q1, one.at, one.box.q3, one.box.high)] for one in marks]
    assert found == approx(np.add.outer(medians, list(steps.values())), abs=0.5)
