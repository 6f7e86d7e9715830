"""Before a label on the right of the plot, its tick's stroke looks just like a minus sign."""

import re
from dataclasses import replace

import numpy as np

from exchart.core.numbers import parse_number
from exchart.core.record import Floats
from exchart.reader.interpret.labels import Label
from exchart.reader.raster.axes.spines import FAINTEST, STEP, Spine, greys
from exchart.reader.raster.network.layout import Layout

DASH = re.compile(r"^[-−–] ?")


def without_strokes(layout: Layout, spine: Spine, labels: list[Label], places: Floats) -> list[Label]:
    """A dash is the stroke if it starts on the axis, and would make the axis run backwards.

    Negative numbers that do run backwards, as isotope ratios often do, have their signs clear of the axis.
    """
    if not spine.along or spine.inward > 0 or not any(DASH.match(label.text) for label in labels):
        return labels
    bare = [parse_number(DASH.sub("", labels[index].text)) for index in np.argsort(-places)]
    if (np.diff([number.value for number in bare if number]) <= 0).any():
        return labels
    size = float(np.median([label.height for label in labels]))
    outs = np.arange(2 * STEP, size, STEP)
    ink = np.median(abs(greys(layout, spine, places, -outs) - greys(layout, spine, places + 0.7 * size, -outs)), axis=1)
    length = outs[np.argmax(np.append(ink[:-1] < max(0.5 * ink[:2].max(), 3 * FAINTEST), True))]
    return [
        replace(label, text=DASH.sub("", label.text), second_text=DASH.sub("", label.second_text))
        if length > outs[0] and label.centre[0] - label.width / 2 < spine.level + length + 0.1 * size
        else label
        for label in labels
    ]
