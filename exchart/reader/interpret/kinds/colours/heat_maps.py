"""Heat maps: a value for each cell, from the number printed in it or from the colour bar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.chart import Chart, Mark, Series, Stated
from exchart.core.numbers import parse_number
from exchart.core.record import Floats, point
from exchart.core.rects import Rect
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.categories import Slots, counted_on
from exchart.reader.interpret.axes.rows import is_number, tied_row
from exchart.reader.interpret.axes.sides import labels_beside, side_of
from exchart.reader.interpret.axes.slots import category_axis, label_places, name_at
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.colour_scale import ColourScale
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.frames import Frame
from exchart.reader.interpret.kinds.colours.grids import FEWEST_CELLS, NOISE, Grid, find_grids
from exchart.reader.interpret.labels import quoted, with_their_digits
from exchart.reader.interpret.plot import Plot, Side
from exchart.reader.scene import Text

# The share of a colour bar within which a colour tells its value.
SHARP = 0.02
# Between no two cells does the value change more than so many times as fast with the colour as it usually does.
STEEPEST = 8


@dataclass(frozen=True, eq=False)
class HeatMap:
    grid: Grid
    scale: ColourScale | None
    # For each cell: its printed number, its place on the bar, and how far that may be off.
    printed: Floats
    places: Floats
    spreads: Floats


def claim_heat_maps(figure: Figure) -> dict[Plot, HeatMap]:
    scene, found = figure.scene, dict[Plot, HeatMap]()
    numbers = [one for one in scene.texts if is_number(one)]
    numbered = any(sum(box.holds(one.box) for one in numbers) >= FEWEST_CELLS for box in scene.pictures[:40])
    for grid in find_grids(scene, bool(figure.colour_scales) or numbered) if scene.painted else ():
        if heat_map := _heat_map(figure, grid):
            room, frame = grid.box.grown(0.7 * scene.em), Frame(grid.box, scene.em)
            figure.claim(one for one in figure.texts if grid.box.holds(Rect(*one.centre * 2)))
            plot = Plot(figure, grid.box, scene.em)
            plot.sides = [_side(figure, frame, grid, along, list(found)) for along in (0, 1)]
            figure.claim(one for one in scene.shapes_in(room) if room.holds(one.shown) or one.box.gap(grid.box) <= 0)
            found[plot] = heat_map
    return found


def _heat_map(figure: Figure, grid: Grid) -> HeatMap | None:
    """Its colours lie on a bar or, without one, go with its printed numbers as those of a shaded table do not."""
    printed = np.full(len(grid.centres), np.nan)
    for word in (word for text in figure.texts for word in text.words or [text]):
        if grid.box.holds(Rect(*word.centre * 2)) and (number := parse_number(word.text.rstrip("*"))):
            cell = int(abs(grid.centres - word.centre).sum(axis=1).argmin())
            printed[cell] = number.value if np.isnan(printed[cell]) else printed[cell]
    near = sorted(
        figure.colour_scales, key=lambda one: one.box.gap(grid.box) + 0.1 * abs(one.box.centre[0] - grid.box.right)
    )
    if not near and np.isfinite(printed).mean() < 0.4:
        return None
    colours = grid.colours(figure.scene)
    painted = colours.min(axis=1) < 250
    for scale in (one for one in near if one.box.gap(grid.box) > -1 and len(np.unique(colours, axis=0)) > 1):
        places, spreads = scale.locate(colours)
        if np.isfinite(places[painted]).mean() > 0.7:
            drawn = _has_paint(figure, grid) | (painted & (figure.scene.origin == "measured"))
            return HeatMap(grid, scale, printed, np.where(drawn[:, None], places, np.nan), spreads)
    own = np.isfinite(printed)
    if own.mean() < 0.4 or len(np.unique(colours[own], axis=0)) < 3 or np.ptp(printed[own]) == 0:
        return None
    order = np.argsort(printed[own])
    steps = np.linalg.norm(np.diff(colours[own][order], axis=0), axis=1).mean()
    follows = steps < 0.9 * np.linalg.norm(colours[own] - colours[own].mean(axis=0), axis=1).mean()
    return HeatMap(grid, None, printed, np.full((len(printed), 2), np.nan), np.zeros(len(printed))) if follows else None


def _has_paint(figure: Figure, grid: Grid) -> np.ndarray:
    """A white cell is a value where it is painted, and missing where it is left out."""
    scene = figure.scene
    boxes = [
        one.box
        for one in scene.shapes_in(grid.box)
        if one.is_rectangle and one.style.fill and one.box.share_in(grid.box) > 0.8 > grid.box.share_in(one.box)
    ]
    drawn = np.zeros(len(grid.centres), bool)
    for box in (*boxes, *scene.pictures):
        drawn |= ((grid.centres > box[:2]) & (grid.centres < box[2:])).all(axis=1)
    return drawn


def _side(figure: Figure, frame: Frame, grid: Grid, along: int, others: list[Plot]) -> Side:
    """The labels may stand at the right or on top without ticks, or beside a heat map that is in line with it."""
    em, (low, high), count, way = frame.em, span_of(grid.box, along), grid.counts[along], 1 if along else -1

    def labels_at(way: int) -> list[Text]:
        edge = span_of(grid.box, 1 - along)[way > 0]
        return [
            one
            for one in figure.texts
            if low < (min(one.ends)[0] if one.is_slanted and not along else one.centre[along]) < high
            if -0.2 * em < (span_of(one.box, 1 - along)[way < 0] - edge) * way < 1.5 * em
        ]

    near, far = labels_at(-way), labels_at(way)
    row = labels_beside(figure, frame, along)
    if len(far) > max(len(row.labels) if row else 1, 0.7 * count):
        row = tied_row(figure, far, along, -way)
    elif figure.scene.origin == "measured" and len(near) == count > (len(row.labels) if row else 1):
        # Dark cells hide their ticks.
        row = tied_row(figure, near, along, way)
    side = side_of(figure, frame, along, row)
    in_line = (one for one in others if abs(np.subtract(span_of(one.area, along), (low, high))).max() < 0.5 * em)
    return side if row else next((replace(one.sides[along], texts=()) for one in in_line), side)


def heat_map_chart(plot: Plot, heat_map: HeatMap) -> Chart:
    grid, scale = heat_map.grid, heat_map.scale
    columns, rows = (_names(plot.sides[along], grid, along) for along in (0, 1))
    if plot.figure.scene.origin == "measured":
        columns, rows = (tuple(with_their_digits(names)) for names in (columns, rows))
    marks: list[list[Mark]] = [[] for _ in columns]
    for cell, at in enumerate(grid.centres):
        row, column = divmod(cell, len(columns))
        if mark := _mark(plot, heat_map, cell, Mark(at=point(at), category=row, origin=plot.figure.scene.origin)):
            marks[column].append(mark)
    plot.doubt("axis", *(scale.doubts if scale and np.isnan(heat_map.printed).any() else ()))
    if plot.figure.scene.origin == "measured":
        plot.doubt("marks", *_misread(plot, heat_map))
        plot.doubt("names", *_odd_names(columns), *_odd_names(rows))
    axes = [
        category_axis(side, Slots(grid.middles(along), names))
        for along, (side, names) in enumerate(zip(plot.sides, (columns, rows), strict=True))
    ]
    return Chart(
        kind="heatmap",
        x=axes[0].but(ticks=()),
        y=axes[1],
        colours=scale.axis if scale else None,
        horizontal=True,
        categories=rows,
        series=tuple(Series(name=name, marks=tuple(own)) for name, own in zip(columns, marks, strict=True) if own),
    )


def _misread(plot: Plot, heat_map: HeatMap) -> Iterator[str]:
    """In a picture a number may be missed or misread, and the pale end of a colour bar may be lost."""
    colours, own = heat_map.grid.colours(plot.figure.scene), np.isfinite(heat_map.printed)
    if empty := int((~own & np.isnan(heat_map.places[:, 0]) & (colours.min(axis=1) < 250)).sum()):
        yield f"no value was read for {empty} of the coloured cells"
    if heat_map.scale is None and own.any():
        printed = heat_map.printed[own]
        rates = abs(printed[:, None] - printed) / (np.linalg.norm(colours[own, None] - colours[own], axis=2) + NOISE)
        if rates.max() > STEEPEST * np.median(rates[rates > 0]):
            yield "cells of like colours have very different numbers: one may have been misread"


def _odd_names(names: tuple[str, ...]) -> Iterator[str]:
    """Letters may be read as digits, and a title of one letter as part of the label beside it."""
    for form in (r"\d+", r"\S .+", r"\d[a-z]{3,}"):
        if len(odd := [name for name in names if re.fullmatch(form, name)]) == 1 < len(names) - 1:
            yield f"{quoted(odd)} is unlike the other labels, and may have been misread"


def _mark(plot: Plot, heat_map: HeatMap, cell: int, mark: Mark) -> Mark | None:
    """What is printed wins."""
    printed, place, scale = float(heat_map.printed[cell]), heat_map.places[cell], heat_map.scale
    stated = Stated(value=printed, source="printed") if np.isfinite(printed) else None
    if not (scale and np.isfinite(place).all()):
        return mark.but(stated=stated) if stated else None
    spread, length = float(heat_map.spreads[cell]), len(scale.places)
    mark = mark.but(colour=point(place), uncertainty=spread, stated=stated)
    if stated is None:
        return mark.but(
            doubt="its colour stands for a range of values, whose middle was taken" * bool(spread > SHARP * length + 1)
        )
    value = scale.axis.value_at(point(place))
    at_end = min(abs(place - end).max() for end in scale.places[[0, -1]]) < spread + 2
    agrees = abs(value - printed) < (spread + 5 * SHARP * length) * scale.axis.per_pixel(value)
    return mark.but(doubt="its printed number is not the value of its colour" * (not agrees and not at_end))


def _names(side: Side, grid: Grid, along: int) -> tuple[str, ...]:
    middles, texts = grid.middles(along), side.axis_ticks.texts
    labels = label_places(side, middles)
    named = pair_up(abs(middles[:, None] - labels), 0.45 * grid.pitch(along)) if len(labels) else {}
    names = counted_on(tuple(texts[named[index]] if index in named else "" for index in range(len(middles))))
    if side.axis and (not all(names) or len(labels) > len(middles)):
        return tuple(
            name_at(side.axis, place, along, max(side.miss, 0.02 * grid.pitch(along))) for place in middles.tolist()
        )
    return names
