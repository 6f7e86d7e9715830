import numpy as np
import pytest
from pytest import approx

from exchart.core.template import Template
from exchart.reader import read_chart
from exchart.reader.polylines import distances
from exchart.reader.raster.markers.occlusion import neighbours

BLACK = {"color": "black", "linestyle": "none"}
HOLLOW = {"markerfacecolor": "white"}


def points_of(chart):
    return {one.name: np.array([(chart.position(m), chart.value(one, m)) for m in one.marks]) for one in chart.series}


def spread(seed, count):
    """Points from 0 to 100 that do not overlap."""
    rng = np.random.default_rng(seed)
    cells = rng.choice(81, count, replace=False)
    return np.column_stack([cells % 9, cells // 9]) * 10 + 10 + rng.uniform(-2.5, 2.5, (count, 2))


def same_points(got, wanted, within=0.6):
    apart = distances(got, wanted)
    return len(got) == len(wanted) and max(apart.min(axis=0).max(), apart.min(axis=1).max()) < within


def test_series_differ_by_shape_and_fill_alone_and_a_fit_is_none(drawn):
    looks = {"Oak": {"marker": "o"}, "Elm": {"marker": "s"}, "Ash": {"marker": "o", **HOLLOW}, "Yew": {"marker": "^"}}
    truth = dict(zip(looks, np.split(spread(0, 32), 4), strict=True))

    def paint(axes):
        for name, look in looks.items():
            axes.plot(*truth[name].T, **BLACK, **look, label=name)
        axes.plot([0, 100], [20, 70], "k--", label="Fit")
        axes.set(xlim=(0, 135), ylim=(0, 100))
        axes.legend(loc="upper right")

    got = points_of(read_chart(drawn(paint)))
    assert list(got) == list(truth)
    assert all(same_points(got[name], truth[name]) for name in truth)


@pytest.mark.parametrize("looks", ["o", "os"])
def test_without_a_legend_there_are_as_many_series_as_looks(drawn, looks):
    truth = np.split(spread(1, 30), len(looks))
    image = drawn(lambda axes: [axes.plot(*own.T, look, **BLACK) for own, look in zip(truth, looks, strict=True)])
    got = [
        np.array([(chart.position(m), chart.value(one, m)) for m in one.marks])
        for chart in [read_chart(image)]
        for one in chart.series
    ]
    assert len(got) == len(truth) and all(any(same_points(one, own) for one in got) for own in truth)


@pytest.mark.parametrize("fill", ["black", "none"])
def test_markers_that_overlap_or_lie_on_the_axes_count(drawn, fill):
    apart = spread(2, 14)
    truth = np.vstack([apart, apart[:4] + np.array([1.1, 1.2]), [[0, 33], [47, 0]]])

    def paint(axes):
        axes.plot(*truth.T, "o", **BLACK, markersize=8, markerfacecolor=fill, clip_on=False)
        axes.set(xlim=(0, 100), ylim=(0, 100))

    (got,) = points_of(read_chart(drawn(paint))).values()
    assert same_points(got, truth)


def test_a_marker_that_is_all_but_hidden_is_found_and_doubted(drawn):
    top, under = np.split(spread(3, 16), 2)
    under[0] = top[0] + [0, 0.8]

    def paint(axes):
        axes.plot(*under.T, "o", markersize=9, color="black", label="Wet")
        axes.plot(*top.T, "o", markersize=9, color="red", label="Dry")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    chart = read_chart(drawn(paint))
    assert same_points(points_of(chart)["Wet"], under) and same_points(points_of(chart)["Dry"], top)
    assert chart.status == "check" and "hid" in " ".join(chart.reasons)


def test_a_time_course_has_its_markers_at_uneven_times_and_under_each_other(drawn):
    hours = [0, 1, 2, 4, 6, 9, 12, 18, 24]
    truth = {"Fasted": [0, 42, 71, 60, 44, 30, 21, 12, 6], "Fed": [0, 14, 30, 45, 52, 46, 37, 24, 15]}

    def paint(axes):
        for (name, values), look in zip(truth.items(), ({}, HOLLOW), strict=True):
            axes.errorbar(hours, values, np.multiply(values, 0.08), fmt="ko-", capsize=3, label=name, **look)
        axes.legend()

    got = points_of(read_chart(drawn(paint)))
    assert all(same_points(got[name], np.column_stack([hours, values])) for name, values in truth.items())


@pytest.mark.parametrize("horizontal", [False, True])
def test_dodged_dots_over_categories_are_a_grid(drawn, horizontal):
    sites, truth = ["North", "South", "East", "West"], {"Male": [12, 31, 24, 18], "Female": [17, 22, 35, 9]}

    def paint(axes):
        for (name, values), shift, look in zip(truth.items(), (-0.12, 0.12), ({}, HOLLOW), strict=True):
            places = [np.arange(4) + shift, values][:: -1 if horizontal else 1]
            axes.errorbar(*places, **{"xerr" if horizontal else "yerr": 2.5}, fmt="ko", label=name, **look)
        (axes.set_yticks if horizontal else axes.set_xticks)(range(4), sites)
        axes.margins(0.15)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    image = drawn(paint)
    template = Template.of([["category", *truth], *([site, "", ""] for site in sites)])
    for table in (read_chart(image).table, read_chart(image, template).table):
        rows = {row[0]: row[1:] for row in table.rows}
        assert table.header == ("category", *truth)
        assert approx(np.array(list(truth.values())), abs=0.2) == np.array([rows[site] for site in sites]).T


def test_bubbles_take_their_sizes_from_the_legend(drawn):
    places = np.array([[10, 20], [22, 70], [35, 40], [48, 85], [60, 25], [72, 60], [85, 35], [92, 80]])
    sizes = np.array([15, 80, 30, 55, 100, 20, 65, 42])

    def paint(axes):
        axes.scatter(*places.T, s=9 * sizes, alpha=0.6, linewidths=0)
        keys = [axes.scatter([], [], s=9 * size, color="grey", linewidths=0) for size in (25, 50, 100)]
        axes.legend(keys, ["25", "50", "100"], loc="upper left", bbox_to_anchor=(1, 1), labelspacing=2, frameon=False)
        axes.set(xlim=(0, 100), ylim=(0, 100))

    table = read_chart(drawn(paint)).table
    assert same_points(np.column_stack([table.column("x"), table.column("y")]), places)
    assert table.column("size") == approx(sizes, rel=0.06)


def test_thousands_of_markers_are_read(drawn):
    rng = np.random.default_rng(4)
    truth = np.indices((50, 40)).reshape(2, -1).T * [2, 2.5] + rng.uniform(0.4, 1.6, (2000, 2))
    (got,) = points_of(read_chart(drawn(lambda axes: axes.scatter(*truth.T, s=9), size=(8, 6)))).values()
    assert len(got) == approx(len(truth), rel=0.01) and (distances(truth, got).min(axis=1) < 0.3).mean() > 0.99


@pytest.mark.parametrize("seed", range(5))
def test_neighbours_are_all_the_pairs_within_reach(seed):
    places = np.random.default_rng(seed).integers(0, 40, (seed * 30, 2)).astype(float)
    near = (distances(places, places) < 5) & ~np.eye(len(places), dtype=bool)
    assert sorted(zip(*neighbours(places, 5), strict=True)) == list(zip(*near.nonzero(), strict=True))


def test_markers_that_a_legend_of_one_entry_leaves_out_are_another_series(drawn):
    xs = np.arange(1, 9)

    def paint(axes):
        axes.plot(xs, 10 + xs % 3, "ko", label="Fed")
        axes.plot(xs, 4 + xs % 4, "ko", mfc="w")
        axes.figure.legend(loc="outside right upper")

    assert [(one.name, len(one.marks)) for one in read_chart(drawn(paint)).series] == [("Fed", 8), ("", 8)]
