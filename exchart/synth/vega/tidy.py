"""What Vega does not do itself: keep printed values apart, and an inside legend off the marks."""

from typing import cast

import numpy as np
from PIL import Image, ImageDraw

from exchart.core.record import Floats
from exchart.core.words import Role
from exchart.synth.spec import Style
from exchart.synth.vega.channels import Json
from exchart.synth.vega.truth import Truth

# Pixels between an inside legend and the plot's edge.
LEGEND_INSET = 8


def drop_crowded_values(truth: Truth) -> bool:
    """Take from the plan each printed value that covers other text or another mark. True if there was one."""
    taken = [_bounds(word.corners()) for word in truth.words if word.role != Role.VALUE]
    printed = [word for word in truth.words if word.role == Role.VALUE]
    kept = set()
    for item, word in zip(truth.items["values"], printed, strict=True):
        low, high = _bounds(word.corners(wider=1.5))
        marks = [(np.array(mark.at),) * 2 for name, mark in truth.marks.items() if name != item.mark_id]
        others = np.array(taken + marks).reshape(-1, 2, 2)
        if not ((others[:, 0] < high) & (low < others[:, 1])).all(1).any():
            taken.append((low, high))
            kept.add(item.fields["description"])
    if len(kept) == len(printed):
        return False
    table = cast(Json, truth.plan.chart.layer[-1].data)
    table["values"] = [row for row in table["values"] if row["id"] in kept]
    return True


def move_legend_inside(truth: Truth, style: Style, rng: np.random.Generator) -> bool:
    """Move the plan's legend from the right to a free corner of the plot. True if there was one."""
    if not truth.items["legend"]:
        return False
    frame, legend = truth.items["frame"][0], truth.items["legend"][0]
    plot, size = (np.array([item.fields["width"], item.fields["height"]]) for item in (frame, legend))
    slack = plot - size - 2 * LEGEND_INSET
    if slack.min() < 0:
        return False
    ink = _ink(truth, style, np.ceil(plot + frame.at))
    for corner in rng.permutation([(0, 0), (1, 0), (0, 1), (1, 1)]):
        place = LEGEND_INSET + corner * slack
        left, top, right, bottom = map(float, (*(frame.at + place - 2), *(frame.at + place + size + 2)))
        if not ink.crop((left, top, right, bottom)).getbbox():
            truth.plan.chart.config["legend"] |= {"orient": "none", "legendX": place[0], "legendY": place[1]}
            return True
    return False


def _bounds(corners: Floats) -> tuple[Floats, Floats]:
    return corners.min(0), corners.max(0)


def _ink(truth: Truth, style: Style, size: Floats) -> Image.Image:
    ink = Image.new("1", (int(size[0]), int(size[1])))
    pen = ImageDraw.Draw(ink)
    for shape in truth.shapes:
        if shape.kind == "stroke":
            pen.line(shape.points.ravel().tolist(), fill=1, width=3)
        elif shape.kind != "key":
            pen.polygon(shape.points.ravel().tolist(), fill=1)
    for mark in truth.marks.values():
        pen.circle(mark.at, style.marker_size / 2 + 1, fill=1)
    for word in truth.words:
        pen.polygon(word.corners().ravel().tolist(), fill=1)
    return ink
