"""Marks as printer drivers and drawing programs write them: in strips, as outlines, or dash by dash."""

import numpy as np
import pytest
from matplotlib.patches import Ellipse, Rectangle

from exchart.core.styles import Style
from exchart.formats.pdf.figures import figures_on
from exchart.reader.drawn import scene_in
from exchart.reader.scene import BLACK, Shape
from exchart.reader.vector.outlined_text import outlined_texts
from tests.made_drawings import NORTH, RISING, X, drawing, near, numbers, points, xy

BOXES = [
    {"label": "Oak", "whislo": 12.0, "q1": 31.0, "med": 38.0, "q3": 52.0, "whishi": 66.0},
    {"label": "Ash", "whislo": 20.0, "q1": 34.0, "med": 47.0, "q3": 60.0, "whishi": 78.0},
]
STATISTICS = ("low", "q1", "median", "q3", "high")


def scene_of(made):
    [found] = figures_on(made.file, 1, lambda _: "")
    return scene_in(found)


def statistics_of(boxes):
    return near([[box[name] for box in boxes] for name in ("whislo", "q1", "med", "q3", "whishi")])


def test_dots_that_are_filled_with_strips():
    with drawing() as made:
        made.axes.set(xlim=(0, 10), ylim=(0, 100))
        for x, y in zip(X, RISING, strict=True):
            # From the rim inwards, at the top and the bottom by turns.
            for row in np.array([5, -5, 3, -3, 1, -1]) / 6:
                half = 0.12 * np.sqrt(1 - row**2)
                made.axes.add_patch(Rectangle((x - half, y + 1.8 * row - 0.3), 2 * half, 0.6, fc="0.5", lw=0))
            made.axes.add_patch(Ellipse((x, y), 0.24, 3.6, fill=False, ec="k", lw=0.5))
    assert points(made.read()) == {"value": xy(X, RISING)}
    dots = [shape for shape in scene_of(made).shapes if shape.size < 30 and shape.closed]
    assert [(dot.symbol, dot.style.fill) for dot in dots] == [("circle", (128, 128, 128, 255))] * len(X)


@pytest.mark.parametrize(("width", "height"), [(36, 12), (22, 12), (12, 22), (84, 19)])
def test_the_frame_of_a_short_bar_is_no_letter(width, height):
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    outer, inner = (corners * (width + 2 * rim, height + 2 * rim) - rim for rim in (0.9, -0.9))
    frame = Shape.through(np.vstack([outer, inner[::-1]]), Style(BLACK), closed=True)
    assert outlined_texts([frame], 4, 1) == ([], [frame])


@pytest.mark.parametrize("outlined", [True, False])
@pytest.mark.parametrize("reach", [0, 9])
def test_a_box_without_height(reach, outlined):
    flat = {"label": "Elm", "whislo": 25.0, "q1": 25.0, "med": 25.0, "q3": 25.0, "whishi": 25.0 + reach}
    with drawing() as made:
        made.axes.bxp([*BOXES, flat], showfliers=False)["boxes"][2].set_visible(outlined)
    assert numbers(made.read().table, *STATISTICS) == statistics_of([*BOXES, flat])


def test_whiskers_of_two_dashes():
    with drawing() as made:
        made.axes.bxp(BOXES, showfliers=False, whiskerprops={"linestyle": "none"})
        for place, box in enumerate(BOXES, 1):
            for end, tip in ((box["q1"], box["whislo"]), (box["q3"], box["whishi"])):
                made.axes.plot([place] * 5, end + (tip - end) * np.array([0, 0.45, np.nan, 0.55, 1]), "k", lw=1)
    assert numbers(made.read().table, *STATISTICS) == statistics_of(BOXES)


def test_the_line_of_an_axis_between_its_two_ticks_is_no_series():
    with drawing(size=(2.6, 3.2)) as made:
        made.axes.bxp(BOXES, showfliers=False)
        made.axes.plot([1, 2], [0, 0], "k", lw=0.8, transform=made.axes.get_xaxis_transform(), clip_on=False)
    chart = made.read()
    assert (len(chart.series), numbers(chart.table, *STATISTICS)) == (1, statistics_of(BOXES))


def test_level_labels_in_a_row_of_slanted_ones():
    names = ["Exon 3", "Intron 3", "Exon 4", "Intron 4", "Exon 5", "S", "N"]
    with drawing(size=(6, 3.2)) as made:
        made.axes.bar(names, [*NORTH, *NORTH[:3]])
        made.axes.tick_params(axis="x", length=0)
        for label in made.axes.get_xticklabels()[:5]:
            label.set_rotation(30)
        for label in made.axes.get_xticklabels()[5:]:
            label.set_y(-0.055)
    assert made.read().categories == tuple(names)
