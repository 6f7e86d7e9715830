"""Whatever the data, the limits, the size and the looks, what was drawn is read back."""

import numpy as np
import pytest

from tests.made_drawings import drawing, grid, near, numbers, points

NAMES = ["Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple"]
SERIES = ["Spring", "Summer", "Autumn", "Winter"]


def any_drawing(rng):
    settings = {
        "font.size": rng.uniform(6, 11),
        "lines.linewidth": rng.uniform(0.5, 2.5),
        "lines.markersize": rng.uniform(3, 8),
        "axes.grid": rng.random() < 0.3,
        **dict.fromkeys(("axes.spines.top", "axes.spines.right"), rng.random() < 0.5),
        **dict.fromkeys(("xtick.direction", "ytick.direction"), str(rng.choice(["in", "out"]))),
        **dict.fromkeys(("xtick.minor.visible", "ytick.minor.visible"), rng.random() < 0.2),
        "legend.frameon": rng.random() < 0.5,
    }
    form, size = rng.choice(["truetype", "type 3", "svg"]), rng.uniform((4.5, 2.8), (8, 6))
    return drawing(form, size, settings=settings, cropped=True)


def any_numbers(rng, shape):
    return (rng.random(shape) + rng.choice([0, -0.5, -1, 3])) * 10 ** rng.uniform(-3, 7)


def add_legend(rng, made):
    if rng.random() < 0.5:
        made.figure.legend(loc="center left", bbox_to_anchor=(0.95, 0.5))
    else:
        made.axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1.07), ncols=2)


@pytest.mark.parametrize("seed", range(20))
def test_any_bars(seed):
    rng = np.random.default_rng([1, seed])
    count, places, stacked, upright = rng.integers(1, 5), np.arange(rng.integers(2, 7)), *(rng.random(2) < (0.3, 0.7))
    values = rng.uniform(0.05, 1, (count, len(places))) * 10 ** rng.uniform(-3, 7)
    values *= 1 if stacked else rng.choice([1, -1], values.shape, p=(0.85, 0.15))
    errors = abs(values) * rng.uniform(0.1, 0.3, values.shape) if not stacked and rng.random() < 0.5 else None
    with any_drawing(rng) as made:
        width, cap, edge = rng.uniform(0.5, 0.9), rng.choice([0, 2]), rng.choice(["none", "k", "w"])
        for index, own in enumerate(values):
            shift = 0 if stacked else (index - (count - 1) / 2) * width / count
            base = values[:index].sum(axis=0) * stacked
            error = {"yerr" if upright else "xerr": None if errors is None else errors[index], "capsize": cap}
            draw = made.axes.bar if upright else made.axes.barh
            draw(places + shift, own, width / (1 if stacked else count), base, label=SERIES[index], ec=edge, **error)
        (made.axes.xaxis if upright else made.axes.yaxis).set_ticks(places, NAMES[: len(places)])
        made.axes.yaxis.set_inverted(not upright)
        add_legend(rng, made)
        span = np.ptp(made.axes.get_ylim() if upright else made.axes.get_xlim())
    chart = made.read()
    assert chart.categories == tuple(NAMES[: len(places)])
    assert grid(chart) == {name: near(own, span) for name, own in zip(SERIES, values, strict=False)}
    assert chart.has_error_bars == (errors is not None)
    if errors is not None:
        highs = [numbers(chart.table_with_error_bars, f"{name} high") for name in SERIES[:count]]
        assert np.array(highs) == near(values + errors, span)


@pytest.mark.parametrize("seed", range(30))
def test_any_points_and_lines(seed):
    rng = np.random.default_rng([2, seed])
    shape, joined, marked, log = (rng.integers(1, 5), rng.integers(4, 40)), *(rng.random(3) < (0.6, 0.5, 0.25))
    x, y = np.sort(any_numbers(rng, shape)), rng.uniform(-2, 3, shape) if log else any_numbers(rng, shape)
    with any_drawing(rng) as made:
        looks = zip(rng.permutation([*"os^Dvx"]), rng.permutation(["-", "--", "-.", ":"]), strict=False)
        colour = rng.choice([None, "k"], p=(0.7, 0.3))
        for name, own_x, own_y, (marker, dash) in zip(SERIES, x, y, looks, strict=False):
            look = marker * int(marked or not joined) + dash * int(joined)
            made.axes.plot(own_x, 10**own_y if log else own_y, look, color=colour, label=name)
        made.axes.set_yscale("log" if log else "linear")
        made.axes.margins(*rng.uniform(0.02, 0.4, 2))
        made.axes.locator_params("x", nbins=5)
        add_legend(rng, made)
        x_span, y_span = np.ptp(made.axes.get_xlim()), 5 if log else np.ptp(made.axes.get_ylim())
    read = points(made.read())
    assert list(read) == SERIES[: len(x)]
    for (read_x, read_y), own_x, own_y in zip(read.values(), x, y, strict=True):
        assert (read_x, np.log10(read_y) if log else read_y) == (near(own_x, x_span), near(own_y, y_span))


@pytest.mark.parametrize("seed", range(8))
def test_any_pie(seed):
    rng = np.random.default_rng([3, seed])
    shares = rng.uniform(0.2, 1, rng.integers(2, 7))
    with any_drawing(rng) as made:
        look = {"width": rng.choice([None, 0.5]), "edgecolor": rng.choice(["none", "w", "k"])}
        made.axes.pie(shares, labels=NAMES[: len(shares)], startangle=rng.uniform(0, 360), wedgeprops=look)
    read = dict(made.read().table.rows)
    assert sorted(read) == NAMES[: len(shares)]
    assert np.array([read[name] for name in sorted(read)]) == near(100 * shares / shares.sum())
