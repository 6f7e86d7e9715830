"""Labels and keys that the network has run together, or has pointed at the wrong place."""

from dataclasses import replace

import numpy as np
import pytest

from exchart.core.words import Role
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.text import read_text
from exchart.reader.read import interpreted
from tests.made_drawings import NORTH, SOUTH

PLACES = np.arange(4)


def seen(pixels):
    layout = locate(pixels, 1)
    words = read_text(layout, 1)
    return layout, words, sorted((word for word in words if word.role == Role.X_TICK), key=lambda word: word.centre[0])


def grouped(axes, names):
    axes.bar(PLACES - 0.2, NORTH, 0.4, label="North")
    axes.bar(PLACES + 0.2, SOUTH, 0.4, label="South")
    axes.set_xticks(PLACES, names)
    axes.legend()


def test_labels_that_were_read_as_one_are_parted_at_their_bars(drawn):
    names = ["All", "propranolol", "placebo drug", "amisulpride"]
    layout, words, (_, *run) = seen(drawn(lambda axes: grouped(axes, names), size=(4.6, 4)))
    left, right = run[0].corners()[0, 0], run[-1].corners()[1, 0]
    whole = replace(run[1], text=" ".join(names[1:]), width=right - left, centre=((left + right) / 2, run[1].centre[1]))
    layout.heat[Heat.X_TICK] = 0
    chart = interpreted(layout, [*(word for word in words if word not in run), whole], None)
    assert chart.categories == tuple(names)


@pytest.mark.parametrize("align", ["right", "center"])
def test_slanted_labels_keep_their_order_though_two_point_at_one_bar(drawn, align):
    names = ["Oak", "Norway maple", "Ash", "Silver birch", "Elm", "Scots pine", "Yew", "Rowan"]

    def paint(axes):
        axes.bar(names, [*NORTH, *SOUTH])
        axes.set_xticks(range(8), names, rotation=45, ha=align)

    layout, words, ticks = seen(drawn(paint))
    astray = replace(ticks[2], anchor=ticks[4].anchor)
    assert interpreted(layout, [astray if word is ticks[2] else word for word in words], None).categories == tuple(
        names
    )
