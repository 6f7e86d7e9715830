"""Gels, scans of tissue and other photographs, which may have axes round them and still are no chart."""

import cv2
import numpy as np

from exchart.reader.raster.network.layout import Layout

# Levels of 255 by which a soft shade changes over a few pixels. A flat fill changes less, and an edge more.
SOFT = 3, 45
# The share of a photograph that is shaded so. Scanned or compressed charts stay under a third.
SHADED = 0.5


def is_photograph(layout: Layout) -> bool:
    left, top, right, bottom = np.clip(layout.plot, 0, None).astype(int)
    if not (plot := layout.picture[top:bottom, left:right]).size:
        return False
    # Without lines, letters and grain.
    smooth = cv2.medianBlur(cv2.cvtColor(plot, cv2.COLOR_RGB2GRAY), 7)
    changes = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8))
    return bool(((changes > SOFT[0]) & (changes < SOFT[1])).mean() > SHADED)
