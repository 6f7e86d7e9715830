"""The strips that head the panels of a faceted figure."""

from collections.abc import Sequence

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.frames import Frame
from exchart.reader.scene import Text

# In sizes of the labels: the thickest strip, which has room for two lines.
THICKEST_STRIP = 3.6


def claim_strips(figure: Figure, frames: Sequence[Frame]) -> list[Text]:
    """The boxes with a heading that lie on a plot or along its right side. Their texts are claimed too, and given."""
    headings: list[Text] = []
    for frame in frames:
        for along in (0, 1):
            edge = frame.area.right if along else frame.area.top
            while found := _strip_at(figure, frame, along, edge):
                headings += found[1]
                edge = found[0].right if along else found[0].top
    return headings


def _strip_at(figure: Figure, frame: Frame, along: int, edge: float) -> tuple[Rect, list[Text]] | None:
    em, span = frame.em, span_of(frame.area, along)
    for rule in figure.rules[along].at(edge, 0.2 * em, *span):
        box, (near, far) = rule.shape.box, span_of(rule.shape.box, 1 - along)[:: 1 if along else -1]
        fits = rule.is_side and abs(np.subtract(rule[1:3], span)).max() < 0.2 * em and abs(near - edge) < 0.2 * em
        fits = fits and 0.5 * em < abs(far - near) < THICKEST_STRIP * em
        if fits and (texts := [text for text in figure.texts if box.holds(Rect(*text.centre * 2))]):
            figure.claim((rule.shape, *texts))
            return box, texts
    return None
