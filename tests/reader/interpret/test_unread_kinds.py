"""Kinds of chart that are not read are never passed as another kind."""

import numpy as np

from tests.made_drawings import (
    FALLING,
    NORTH,
    RISING,
    SOUTH,
    TREES,
    X,
    drawing,
    grid,
    near,
    points,
    xy,
)

PLACES = np.arange(4)


def test_a_pyramid_with_unsigned_ticks_is_never_passed_with_other_values():
    with drawing() as made:
        made.axes.barh(TREES, -NORTH, label="Male")
        made.axes.barh(TREES, SOUTH, label="Female")
        made.axes.invert_yaxis()
        made.axes.xaxis.set_major_formatter(lambda value, _: f"{abs(value):g}")
        made.axes.legend()
    [chart] = made.read_all()
    assert chart.status != "ok" or grid(chart) == {"Male": near(NORTH), "Female": near(SOUTH)}


def test_a_survival_curves_censoring_ticks_are_not_passed_as_its_points():
    with drawing() as made:
        for name, factor in (("Treated", 1), ("Control", 0.6)):
            [line] = made.axes.step(X, factor * np.sort(FALLING)[::-1], where="post", label=name)
            made.axes.plot(X[1:5] + 0.5, factor * np.sort(FALLING)[::-1][1:5], "|", color=line.get_color())
        made.axes.legend()
    steps = points(made.read(status=None))
    levels = np.sort(FALLING)[::-1].repeat(2)[:-1]
    assert [steps["Treated"], steps["Control"]] == [xy(X.repeat(2)[1:], factor * levels) for factor in (1, 0.6)]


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


def test_answers_that_diverge_from_a_middle_one_keep_their_lengths():
    shares = {"Against": NORTH, "Neutral": SOUTH, "For": 100 - NORTH - SOUTH}
    with drawing() as made:
        start = -NORTH - SOUTH / 2
        for name, values in shares.items():
            made.axes.barh(TREES, values, left=start, label=name)
            start = start + values
        made.axes.invert_yaxis()
        made.figure.legend(loc="upper center", ncols=3)
    assert grid(made.read()) == {name: near(values, 130) for name, values in shares.items()}


def test_a_spectrum_of_sticks_is_not_passed_with_some_of_them():
    with drawing() as made:
        made.axes.vlines(X, 0, FALLING, "k")
        made.axes.set_ylim(0, 100)
    for chart in made.read_all():
        assert chart.status != "ok" or points(chart) == {"value": xy(X, FALLING)}


def test_pies_inside_each_other_are_not_passed_as_one():
    with drawing() as made:
        made.axes.pie(NORTH, labels=TREES, wedgeprops={"width": 0.3, "edgecolor": "w"})
        made.axes.pie(SOUTH, radius=0.7, colors=["C0", "C1", "C2", "C3"], wedgeprops={"width": 0.3, "edgecolor": "w"})
    charts = made.read_all()
    assert all(chart.status != "ok" for chart in charts) or sum(len(chart.long_table.rows) for chart in charts) == 8


def test_three_dimensions_are_not_passed_as_a_flat_chart():
    with drawing(subplot_kw={"projection": "3d"}) as made:
        made.axes.scatter(X, RISING, FALLING)
    assert "ok" not in [chart.status for chart in made.read_all()]
