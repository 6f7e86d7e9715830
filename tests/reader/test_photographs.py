"""A photograph may have axes round it, and a chart may be blurred or grainy."""

import cv2
import numpy as np
import pytest

from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.photographs import is_photograph


@pytest.mark.parametrize("seed", range(3))
def test_soft_shades_within_axes_are_a_photograph(drawn, seed):
    shades = cv2.GaussianBlur(np.random.default_rng(seed).normal(size=(200, 300)), None, 8)
    assert is_photograph(locate(drawn(lambda axes: axes.imshow(shades, "gray")), 1))


def test_a_blurred_and_grainy_chart_is_none(drawn):
    chart = cv2.GaussianBlur(drawn(lambda axes: axes.bar(list("ABCD"), [3, 5, 2, 4], color="0.5")), None, 1)
    grain = np.random.default_rng(0).normal(0, 4, chart.shape)
    assert not is_photograph(locate((chart + grain).clip(0, 255).astype(np.uint8), 1))
