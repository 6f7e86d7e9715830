"""Series are told apart by their looks, and named by a legend, by labels or by the caption."""

import numpy as np
import pytest

import exchart
from tests.made_drawings import FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, points, xy
from tests.made_papers import PROSE, figure, typeset

MIDDLE = np.array([50.3, 54.9, 47.2, 62.4, 58.8, 51.6, 44.1, 49.7])
LINES = {"Treated": RISING, "Control": FALLING, "Sham": MIDDLE}
READ = {name: xy(X, values) for name, values in LINES.items()}


@pytest.mark.parametrize(
    "looks",
    [["k-", "k--", "k:"], ["ko-", "ks-", "k^-"], ["ko", "k+", "kx"], ["k^", "kv", "kD"], ["r-", "ro-", "ro"]],
    ids=["dashes", "markers on lines", "crosses", "triangles", "with and without"],
)
def test_keys_of_one_colour(looks):
    with drawing() as made:
        for (name, values), look in zip(LINES.items(), looks, strict=True):
            made.axes.plot(X, values, look, label=name)
        made.axes.legend(loc="upper center")
    assert points(made.read()) == READ


def test_keys_that_differ_by_fill_alone():
    with drawing() as made:
        for (name, values), fill in zip(LINES.items(), ("k", "w", "0.6"), strict=True):
            made.axes.plot(X, values, "ko-", markerfacecolor=fill, label=name)
        made.axes.legend(loc="upper center", frameon=False)
    assert points(made.read()) == READ


def test_keys_that_differ_by_width_alone():
    with drawing() as made:
        for (name, values), width in zip(LINES.items(), (0.6, 1.5, 3), strict=True):
            made.axes.plot(X, values, "k", linewidth=width, label=name)
        made.axes.legend(loc="upper center", reverse=True)
    assert points(made.read()) == READ


@pytest.mark.parametrize("form", ["truetype", "svg"])
@pytest.mark.parametrize(
    "looks",
    [
        [("w", ""), ("0.6", ""), ("k", "")],
        [("w", "///"), ("w", "\\\\\\"), ("w", "..")],
        [("w", ""), ("w", "xx"), ("0.7", "xx")],
    ],
    ids=["greys", "hatches", "both"],
)
def test_grey_and_hatched_bars(form, looks):
    bars = {"North": NORTH, "South": SOUTH, "West": NORTH[::-1]}
    with drawing(form) as made:
        for index, ((name, values), (fill, hatch)) in enumerate(zip(bars.items(), looks, strict=True)):
            made.axes.bar(np.arange(4) + index / 4, values, 0.25, color=fill, hatch=hatch, edgecolor="k", label=name)
        made.axes.set(xticks=np.arange(4) + 0.25, xticklabels=TREES, ylim=(0, 70))
        made.axes.legend(ncols=3, reverse=True)
    assert grid(made.read()) == {name: near(values, 70) for name, values in bars.items()}


@pytest.mark.parametrize(
    "place",
    [
        {"loc": "center left", "bbox_to_anchor": (0.9, 0.5), "title": "Group"},
        {"loc": "upper center", "bbox_to_anchor": (0.5, 0.08), "ncols": 3, "frameon": False},
        {"loc": "lower center", "bbox_to_anchor": (0.5, 0.9), "ncols": 2},
        {"loc": "center", "framealpha": 0.5},
        {"loc": "center left", "bbox_to_anchor": (0.9, 0.5), "markerfirst": False, "frameon": False},
        {"loc": "center left", "bbox_to_anchor": (0.9, 0.5), "numpoints": 2, "shadow": True},
    ],
    ids=["right", "below", "two columns", "over the data", "names first", "two markers and a shadow"],
)
def test_a_legend_anywhere(place):
    with drawing() as made:
        for name, values in LINES.items():
            made.axes.plot(X, values, "o-", label=name)
        made.figure.legend(**place)
    assert points(made.read()) == READ


@pytest.mark.parametrize("names", [["Treated with\na low dose", "Control", "Sham"], ["10", "20", "50"], [*"ABC"]])
def test_names_that_are_wrapped_or_like_ticks(names):
    with drawing() as made:
        for name, values in zip(names, LINES.values(), strict=True):
            made.axes.plot(X, values, label=name)
        made.figure.legend(loc="center left", bbox_to_anchor=(0.88, 0.5), frameon=False)
    assert points(made.read()) == {name.replace("\n", " "): one for name, one in zip(names, READ.values(), strict=True)}


def test_a_series_of_one_point_is_kept():
    with drawing() as made:
        made.axes.plot(X, RISING, "o-", label="Earlier")
        made.axes.plot([2.2], [71.3], "r*", markersize=10, label="Ours")
        made.axes.legend(loc="lower right")
    assert points(made.read()) == {"Earlier": xy(X, RISING), "Ours": xy([2.2], [71.3])}


@pytest.mark.parametrize("colour", [None, "k"])
def test_labels_at_the_ends_of_lines(colour):
    with drawing() as made:
        for name, values in LINES.items():
            [line] = made.axes.plot(X, values, color=colour)
            made.axes.text(X[-1] + 0.15, values[-1], name, color=line.get_color(), va="center")
        made.axes.spines[["top", "right"]].set_visible(False)
    assert points(made.read()) == READ


def test_labels_beside_lines():
    with drawing() as made:
        made.axes.plot(X, RISING, "k-", X, FALLING, "k--")
        made.axes.text(1.3, 14, "Treated")
        made.axes.text(1.6, 81, "Control")
    assert points(made.read()) == {"Treated": READ["Treated"], "Control": READ["Control"]}


def test_series_that_nothing_names_need_a_check():
    with drawing() as made:
        made.axes.plot(X, RISING, X, FALLING)
    chart = made.read(status="check")
    assert list(points(chart).values()) == [READ["Treated"], READ["Control"]]


@pytest.mark.parametrize(
    "caption",
    [
        "Growth of controls (open circles) and mutants (filled circles).",
        "Growth over ten days: mutants, ●; controls, ○.",
        "Growth over ten days. ○, controls; ●, mutants.",
        "Growth of controls (dashed line) and mutants (solid line).",
        "Two courses, which correspond to controls (open circles) and mutants (filled circles).",
    ],
)
def test_keys_in_the_caption(caption):
    with drawing() as made:
        made.axes.plot(X, RISING, "ko-")
        made.axes.plot(X, FALLING, "ko--", markerfacecolor="w")
    [chart] = exchart.extract_all(typeset(PROSE + figure(caption, made.file, 300) + PROSE), threads=1)
    assert (chart.status, points(chart)) == ("ok", {"mutants": xy(X, RISING), "controls": xy(X, FALLING)})


@pytest.mark.parametrize("lettered", [True, False])
def test_each_panel_takes_its_own_keys_from_the_caption(lettered):
    with drawing(size=(7, 3), ncols=2) as made:
        for axes, letter in zip(made.axes, "ab", strict=True):
            axes.plot(X, RISING, "k-")
            axes.plot(X, FALLING, "k--")
            axes.text(-0.2, 1.05, letter * lettered, weight="bold", size=12, transform=axes.transAxes)
    caption = (
        "Growth. (a) Height of oaks (solid line) and limes (dashed line). "
        "(b) Mass of roots (solid line) and shoots (dashed line)."
    )
    charts = exchart.extract_all(typeset(PROSE + figure(caption, made.file, 450) + PROSE), threads=1)
    assert [chart.status for chart in charts] == ["ok" if lettered else "check"] * 2
    assert not lettered or points(charts[1]) == {"roots": xy(X, RISING), "shoots": xy(X, FALLING)}


def test_a_minus_sign_inside_a_name_is_a_hyphen():
    with drawing() as made:
        for name, values in zip(["Wild−type", "5−9 years", "Cre −/−"], LINES.values(), strict=True):
            made.axes.plot(X, values, label=name)
        made.axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
        made.figure.subplots_adjust(right=0.65)
    assert set(points(made.read())) == {"Wild-type", "5-9 years", "Cre −/−"}


@pytest.mark.parametrize("look", ["o", "o-"])
@pytest.mark.parametrize("name", ["Treated", "pH 7", "A"])
def test_the_one_key_of_a_legend_without_a_frame_is_no_point(look, name):
    with drawing() as made:
        made.axes.plot(X, RISING, look, label=name)
        made.axes.legend(frameon=False, loc="upper left")
    assert points(made.read()) == {name: READ["Treated"]}


def test_a_wedges_name_may_end_in_a_number():
    seasons, shares = ["65/66", "Group 2", "18–24", "CD4"], 100 * NORTH / NORTH.sum()
    with drawing() as made:
        made.axes.pie(NORTH, labels=[f"{name} {share:.1f}%" for name, share in zip(seasons, shares, strict=True)])
    assert set(made.read().categories) == set(seasons)


def test_labels_in_the_colours_of_their_series_are_a_legend():
    with drawing() as made:
        for index, (name, values) in enumerate(LINES.items()):
            made.axes.plot(X, values, "o", color=f"C{index}")
            made.axes.text(4.5, 92 - 7 * index, name, color=f"C{index}")
    assert points(made.read()) == READ


def test_colours_and_dashes_with_keys_of_their_own():
    drawn = {
        ("Wet", "North"): RISING,
        ("Wet", "South"): FALLING,
        ("Dry", "North"): MIDDLE,
        ("Dry", "South"): RISING / 3,
    }
    looks = {"Wet": "b", "Dry": "r", "North": "-", "South": "--"}
    with drawing() as made:
        for (soil, site), values in drawn.items():
            made.axes.plot(X, values, looks[soil] + looks[site])
        for name, look in looks.items():
            made.axes.plot([], [], look if look.isalpha() else f"k{look}", label=name)
        made.figure.legend(loc="center left", bbox_to_anchor=(0.88, 0.5))
    assert points(made.read()) == {", ".join(names): xy(X, values) for names, values in drawn.items()}


def test_more_series_than_colours_are_not_passed_under_other_names():
    with drawing() as made:
        for index in range(12):
            made.axes.plot(X, RISING / 4 + 6 * index, "o-", label=f"Run {index}")
        made.figure.legend(loc="center left", bbox_to_anchor=(0.88, 0.5))
    chart = made.read(status=None)
    drawn = {f"Run {index}": xy(X, RISING / 4 + 6 * index) for index in range(12)}
    assert chart.status == "check" or points(chart) == drawn


def test_boxes_are_not_named_after_some_of_their_dots():
    random = np.random.default_rng(3)
    samples = random.normal(NORTH, 4, (2, 8, len(TREES)))
    with drawing() as made:
        made.axes.boxplot(np.vstack(samples), positions=range(len(TREES)), tick_labels=TREES, showfliers=False)
        for name, own in zip(("Female", "Male"), samples, strict=True):
            made.axes.scatter(np.arange(len(TREES)) + random.uniform(-0.15, 0.15, own.shape), own, 9, label=name)
        made.axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    [chart] = made.read_all()
    assert [(one.name, [len(mark.samples) for mark in one.marks]) for one in chart.series] == [("", [16] * 4)]
