"""A figure's panels are found from their axes, and each is given once."""

import numpy as np
import pytest

import exchart
from tests.made_drawings import FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, points, xy
from tests.made_papers import PROSE, figure, image, typeset


@pytest.mark.parametrize("form", ["truetype", "svg"])
@pytest.mark.parametrize("gap", [0.25, 0])
def test_facets_share_their_axes_and_their_legend(form, gap):
    sites = ["Coast", "Plain", "Hills", "Lakes"]
    with drawing(form, (6, 4.5), nrows=2, ncols=2, sharex=True, sharey=True) as made:
        made.figure.subplots_adjust(wspace=gap, hspace=gap)
        for index, (axes, site) in enumerate(zip(made.axes.flat, sites, strict=True)):
            axes.plot(X, RISING - 2 * index, "o-", label="Treated")
            axes.plot(X, FALLING + index, "s-", label="Control")
            axes.set_title(site, y=1 if gap else 0.85)
        made.figure.legend(handles=axes.lines, loc="center left", bbox_to_anchor=(0.91, 0.5))
    charts = made.read_all()
    assert [(chart.source.panel, chart.status) for chart in charts] == [(number, "ok") for number in (1, 2, 3, 4)]
    assert [points(chart) for chart in charts] == [
        {"Treated": xy(X, RISING - 2 * index), "Control": xy(X, FALLING + index)} for index in range(4)
    ]
    assert [chart.title for chart in charts] == sites or not gap


def test_each_panel_has_its_own_kind_scale_and_letter():
    with drawing(size=(9, 2.8), ncols=3) as made:
        made.axes[0].bar(TREES, NORTH)
        made.axes[1].plot(X, RISING * 10, "o")
        made.axes[2].pie(SOUTH, labels=TREES)
        for axes, letter in zip(made.axes, "abc", strict=True):
            axes.text(-0.2, 1.05, letter, weight="bold", size=12, transform=axes.transAxes)
    bars, dots, pie = charts = made.read_all()
    assert [(chart.kind, chart.source.letter, chart.status) for chart in charts] == [
        ("bar", "a", "ok"),
        ("scatter", "b", "ok"),
        ("pie", "c", "ok"),
    ]
    assert (grid(bars), points(dots)) == ({"value": near(NORTH, 55)}, {"value": xy(X, RISING * 10, 10, 1000)})
    assert sorted(grid(pie)["value"]) == near(sorted(100 * SOUTH / SOUTH.sum()))


def test_a_panel_without_numbers_does_not_pass_with_an_axis_that_is_not_its_own():
    with drawing(size=(7, 3), ncols=2) as made:
        made.axes[0].bar(TREES, NORTH)
        made.axes[1].bar(TREES, SOUTH * 7)
        made.axes[1].tick_params(labelleft=False)
    first, *others = made.read_all()
    assert (first.status, grid(first)) == ("ok", {"value": near(NORTH, 55)})
    assert "ok" not in [chart.status for chart in others]


def test_one_panels_legend_names_the_others():
    with drawing(size=(7, 3), ncols=2) as made:
        for axes, factor in zip(made.axes, (1, 3), strict=True):
            axes.plot(X, RISING * factor, label="Treated")
            axes.plot(X, FALLING * factor, label="Control")
        made.axes[0].legend(loc="upper center")
    assert [points(chart) for chart in made.read_all()] == [
        {"Treated": xy(X, RISING * factor, 10, 100 * factor), "Control": xy(X, FALLING * factor, 10, 100 * factor)}
        for factor in (1, 3)
    ]


@pytest.mark.parametrize("form", ["truetype", "svg"])
def test_an_inset_is_a_chart_of_its_own(form):
    with drawing(form, (5.5, 4)) as made:
        made.axes.plot(X, RISING, "o-")
        made.axes.inset_axes((0.1, 0.62, 0.35, 0.33)).plot(X * 10, FALLING / 100, "o-")
    charts = sorted(made.read_all(), key=lambda chart: chart.x.end_value)
    assert [(chart.status, points(chart)) for chart in charts] == [
        ("ok", {"value": xy(X, RISING)}),
        ("ok", {"value": xy(X * 10, FALLING / 100, 100, 1)}),
    ]


def bars_of(values):
    with drawing(size=(3.2, 2.4)) as made:
        made.axes.bar(TREES, values)
    return made.file


@pytest.mark.parametrize("caption", ["", "Harvests at the two sites."])
def test_charts_in_a_ruled_table(caption):
    drawn = [NORTH, SOUTH, NORTH / 2, SOUTH + 9]
    cells = ", ".join(image(bars_of(values), 190) for values in drawn)
    table = f"table(columns: 2, [Spring], [Autumn], {cells})"
    body = f"#figure({table}, kind: image, caption: [{caption}])" if caption else f"#{table}"
    charts = exchart.extract_all(typeset(f"{PROSE}{body}\n\n{PROSE}"), threads=1)
    assert [(chart.status, grid(chart)) for chart in charts] == [("ok", {"value": near(one, 55)}) for one in drawn]


def test_two_figures_on_a_page_are_each_given_once_with_their_captions():
    page = figure("North.", bars_of(NORTH)) + PROSE + figure("South.", bars_of(SOUTH))
    charts = exchart.extract_all(typeset(page), threads=1)
    assert [(chart.source.caption[-6:], grid(chart)) for chart in charts] == [
        ("North.", {"value": near(NORTH, 55)}),
        ("South.", {"value": near(SOUTH, 55)}),
    ]


def test_a_photograph_beside_a_chart_is_passed_over_and_the_chart_is_not_given_twice():
    with drawing(size=(7, 3), ncols=2) as made:
        made.axes[0].imshow(np.random.default_rng(0).random((12, 12)), "gray", interpolation="bicubic")
        made.axes[0].axis("off")
        made.axes[1].bar(TREES, NORTH)
    assert grid(made.read()) == {"value": near(NORTH, 55)}


def test_a_table_and_a_diagram_give_no_chart():
    numbers = ", ".join(f"[{row * 10}], [{row * 3.7:.1f}], [{row**2}]" for row in range(6))
    boxes = "stack(dir: ltr, rect(height: 60pt)[Step 1], line(length: 40pt), rect(height: 60pt)[Step 2])"
    page = f"{PROSE}#table(columns: 3, {numbers})\n\n{PROSE}#figure({boxes}, caption: [The method])\n\n{PROSE}"
    assert exchart.extract_all(typeset(page), threads=1) == []


def test_each_row_of_panels_takes_the_legend_at_its_end():
    rows = [("Oak", "Ash"), ("Rye", "Oats")]
    with drawing(size=(8, 5), nrows=2, ncols=2) as made:
        made.figure.subplots_adjust(right=0.8)
        for own, names in zip(made.axes, rows, strict=True):
            for axes in own:
                axes.plot(X, RISING, label=names[0])
                axes.plot(X, FALLING, label=names[1])
            own[1].legend(loc="upper left", bbox_to_anchor=(1.02, 1))
    expected = [("ok", {first: xy(X, RISING), second: xy(X, FALLING)}) for first, second in rows for _ in range(2)]
    assert [(chart.status, points(chart)) for chart in made.read_all()] == expected
