from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageDraw, ImageOps
from pytest import approx

from exchart import extract
from exchart.synth import BENCHMARK_SEEDS, generate
from exchart.synth.augment import augment

EXAMPLES = Path(__file__).parents[2] / "examples"
BARS = pd.read_csv(EXAMPLES / "bars.csv")


def pears(chart):
    return chart.table.column("Pears")


@pytest.mark.parametrize(
    "change",
    [
        lambda picture: picture.rotate(3, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
        lambda picture: picture.rotate(-1.2, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
        ImageOps.invert,
        lambda picture: ImageOps.scale(picture, 0.6),
        lambda picture: ImageOps.scale(picture, 5),
        lambda picture: ImageOps.expand(picture, 900, "white"),
    ],
    ids=["tilted", "tilted back", "inverted", "small", "large", "wide margins"],
)
def test_a_changed_picture_gives_the_same_table(change):
    chart = extract(change(Image.open(EXAMPLES / "bars.png").convert("RGB")))
    assert pears(chart) == approx(list(BARS["Pears"]), abs=4)


def test_a_template_may_lie_either_way_round_in_any_order():
    template = [["fruit", "West", "North"], ["pears", "", ""], ["apples", "", ""]]
    table = extract(EXAMPLES / "bars.png", template).table
    assert table.column("fruit") == ["pears", "apples"]
    assert table.column("West") + table.column("North") == approx([226, 173, 188, 412], abs=3)


@pytest.mark.parametrize(
    "template",
    [[["category", "value"], ["Cats", ""], ["Dogs", ""]], [["series", "x", "y"], ["Apples", "", ""]]],
    ids=["other labels", "points"],
)
def test_a_template_for_another_chart_is_refused(template):
    chart = extract(EXAMPLES / "bars.png", template)
    assert chart.status == "failed"
    assert "template" in chart.reasons[0]


def test_a_label_that_the_chart_lacks_gets_no_other_labels_value():
    template = [["category", "Apples", "Pears"], ["North", "", ""], ["Moon", "", ""], ["West", "", ""]]
    chart = extract(EXAMPLES / "bars.png", template)
    assert pears(chart) == [approx(188, abs=3), None, approx(226, abs=3)]
    assert chart.status == "check"


def test_one_tick_label_gives_no_table(drawn):
    chart = extract(drawn(lambda axes: (axes.bar(list("abcd"), [30, 70, 45, 12]), axes.set_yticks([50]))))
    assert chart.status == "failed"
    assert 'y axis has one readable tick label ("50")' in chart.reasons[0]


def test_a_second_axis_is_never_ok(drawn):
    def paint(axes):
        axes.plot(list("abcde"), [3, 7, 4, 9, 6])
        axes.twinx().plot(list("abcde"), [800, 500, 650, 200, 300], "C1")

    assert extract(drawn(paint)).status != "ok"


def test_a_line_over_bars_is_never_ok(drawn):
    def paint(axes):
        axes.bar(list("abcde"), [3, 7, 4, 9, 6])
        axes.plot(list("abcde"), [8, 10, 7, 12, 11], "o-C1")

    assert extract(drawn(paint)).status != "ok"


def test_two_panels_are_never_ok():
    picture = np.array(Image.open(EXAMPLES / "bars.png").convert("RGB"))
    assert extract(np.hstack([picture, picture])).status != "ok"
    assert extract(np.vstack([picture, picture])).status != "ok"


def prose():
    page = Image.new("RGB", (700, 500), "white")
    ImageDraw.Draw(page).multiline_text(
        (30, 30), "Rain fell on 12 of the 30 days in the valley.\n" * 14, "black", font_size=22
    )
    return page


@pytest.mark.parametrize(
    "picture",
    [
        prose(),
        Image.new("RGB", (600, 400), "white"),
        Image.new("RGB", (1, 1)),
        Image.linear_gradient("L").resize((9000, 3)),
        np.random.default_rng(0).integers(0, 256, (400, 600, 3), np.uint8),
    ],
    ids=["prose", "blank", "one pixel", "strip", "noise"],
)
def test_a_picture_that_is_no_chart_gives_no_table(picture):
    chart = extract(picture)
    assert chart.status == "failed" and not chart.series


@pytest.mark.parametrize("kind", ["bar", "line", "scatter", "pie", "radar"])
def test_most_generated_marks_are_found_within_a_pixel_and_a_half(kind):
    """On seeds that nothing was trained on, augmented as the paper's charts are."""
    found = []
    for seed in BENCHMARK_SEEDS[:8]:
        drawing = augment(generate(seed, kind), np.random.default_rng(seed))
        chart = extract(drawing.image)
        true, read = (
            np.array([m.at for s in one.series for m in s.marks]).reshape(-1, 2) for one in (drawing.chart, chart)
        )
        apart = abs(true[:, None] - read)
        if kind == "bar":
            # Across the bar, its middle need not be exact.
            apart[..., int(drawing.chart.horizontal)] /= 4
        found.append(np.mean(np.linalg.norm(apart, axis=2).min(axis=1, initial=99) < 1.5))
    assert np.median(found) > 0.8


def test_each_stage_leaves_a_picture(tmp_path):
    extract(EXAMPLES / "lines.png", debug=tmp_path)
    assert {file.name[0] for file in tmp_path.glob("*.png")} == set("123")


def test_hollow_markers_are_told_apart_by_their_rims(drawn):
    points = {"Treated": ([1, 3, 6], [2, 8, 4]), "Placebo": ([2, 5, 8], [6, 1, 7]), "Control": ([4, 7, 9], [5, 9, 3])}

    def paint(axes):
        for (name, (xs, ys)), colour in zip(points.items(), ["#8060c0", "#208090", "#e08030"], strict=True):
            axes.scatter(xs, ys, s=130, facecolors="none", edgecolors=colour, label=name)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    table = extract(drawn(paint)).table
    assert table.column("series") == [name for name in points for _ in range(3)]
    assert table.column("y") == pytest.approx([y for _, ys in points.values() for y in ys], abs=0.05)


def test_a_template_lists_points_by_x_also_on_a_reversed_axis(drawn):
    image = drawn(lambda axes: (axes.scatter([10, 40, 70], [3, 9, 5]), axes.invert_xaxis()))
    table = extract(image, [["x", "y"], *[["____", "____"]] * 3]).table
    assert table.column("x") == pytest.approx([10, 40, 70], abs=0.3)


def test_a_few_markers_along_their_fitted_line_fill_a_template_of_points(drawn):
    xs, ys = [1, 2, 7, 8], [257, 243, 207, 199]
    image = drawn(lambda axes: (axes.scatter(xs, ys), axes.plot([1, 8], [254, 199])))
    assert extract(image, [["x", "y"], *[["", ""]] * 4]).table.column("y") == pytest.approx(ys, abs=0.5)


def test_a_chart_with_very_large_text_is_read(drawn):
    image = drawn(lambda axes: axes.bar(["Wool", "Eggs", "Oil"], [22, 75, 48]), style={"font.size": 26})
    assert extract(image).table.column("value") == pytest.approx([22, 75, 48], abs=0.8)


def test_a_kind_that_is_not_read_fails_by_its_name(drawn):
    chart = extract(drawn(lambda axes: axes.contourf(np.sin(np.mgrid[0:5:0.1, 0:6:0.1]).prod(axis=0))))
    reason = "this seems to be a contour plot or a map, which is not read."
    assert (chart.status, chart.reasons) == ("failed", (reason,))


def test_a_picture_of_a_heat_map_is_read_through_its_colour_bar(drawn):
    values = np.random.default_rng(0).random((8, 12))
    chart = extract(drawn(lambda axes: axes.figure.colorbar(axes.imshow(values))))
    assert np.array([row[1:] for row in chart.table.rows]) == pytest.approx(values, abs=0.01)
