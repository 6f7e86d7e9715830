"""The plot that a front end has located: its sides with their scales, and its chart."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.core.issues import noted
from exchart.core.record import Point
from exchart.core.styles import Style
from exchart.core.words import Role
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.rows import LabelRow
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.axes.top_axis import is_another_axis, restates
from exchart.reader.interpret.cartesian import chart_of
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.figure import Figure, Rule
from exchart.reader.interpret.labels import quoted, text_of
from exchart.reader.interpret.plot import Plot, Side
from exchart.reader.interpret.printed import with_printed
from exchart.reader.interpret.traced import traced_pie, traced_radar
from exchart.reader.located import Located
from exchart.reader.scene import BLACK, Shape, Text

# Pixels along an axis that has yet to get its scale from printed values.
UNIT = 100


def located_plot(figure: Figure, located: Located) -> Plot:
    plot = Plot(figure, located.area, located.em, shapes=figure.free(figure.scene.shapes), issues=[*located.issues])
    if located.polar:
        return plot
    plot.sides = [_side(located, ticks, along) for along, ticks in enumerate(located.ticks[:2])]
    along = int(located.horizontal)
    plot.sides[along] = replace(plot.sides[along], slots=located.slots)
    if located.slots and not all(located.slots.names) and plot.sides[along].axis:
        # The categories without a label get their names from this scale.
        plot.doubt("axis", *plot.sides[along].doubts)
    if not plot.sides[1 - along].axis and located.kind != "scatter" and _has_printed_values(located):
        plot.sides[1 - along] = replace(plot.sides[1 - along], axis=_unscaled(plot, located), doubts=())
    if first := plot.sides[1].axis:
        further = [one for one in located.ticks[2:] if one.given or is_another_axis(one, first)]
        plot.second, plot.third, *_ = [*(replace(_side(located, one, 1), row=None) for one in further), None, None]
    titles = {word.centre[0] > located.area.right: word.text for word in located.words if word.role == Role.Y_TITLE}
    if len(located.ticks) < 3 and len(set(titles.values())) > 1 and len(located.names) > 1:
        plot.doubt("second axis", "there is a second y axis, which was not read: values that belong to it are wrong")
    x = plot.sides[0].axis
    if (
        located.top
        and x
        and len(located.names) > 1
        and is_another_axis(located.top, x)
        and not restates(located.top, x)
    ):
        plot.doubt("second axis", "there is a second x axis, which was not read: values that belong to it are wrong")
    return plot


def located_chart(plot: Plot, located: Located) -> Chart:
    """With the values that are printed on its marks, where those bear them out."""
    read = traced_pie if located.kind == "pie" else traced_radar if located.polar else None
    chart = read(plot, located) if read else chart_of(plot)
    title = text_of((word for word in located.words if word.text not in chart.categories), Role.TITLE)
    chart = chart.but(title=title, sizes=located.sizes or chart.sizes)
    if empty := [name for name in located.names.values() if name and all(name != one.name for one in chart.series)]:
        lost = [name for name in empty if all(name != guide.name for guide in chart.guides)]
        chart = chart.but(issues=noted("unused text", *(f'no marks were found for "{name}"' for name in lost)))
    if unused := [] if plot.figure.template else _unused_labels(plot, located, chart):
        reason = f"the label {quoted(unused, 3)} is in no name: a series or part of a name may be missing"
        chart = chart.but(issues=chart.issues + noted("unused text", reason))
    try:
        return with_printed(chart, located.words)
    except UnreadableError:
        ticks = located.ticks[0 if located.polar else 1 - located.horizontal]
        raise UnreadableError(next(iter(calibrate(ticks).doubts), "the values have no scale")) from None


def _unused_labels(plot: Plot, located: Located, chart: Chart) -> list[str]:
    """Among the names of the categories, and among the labels that name lines from beside them."""
    names = [one.name for one in chart.series] + [one.name for one in chart.guides]
    beside = [word.text for word in located.words if word.role == Role.SERIES]
    labels = beside * (sum(text in names for text in beside) > len(beside) / 2)
    if chart.categories and plot.sides and not (side := plot.sides[int(chart.horizontal)]).axis:
        labels += side.axis_ticks.texts
    used = " ".join((*names, *chart.categories))
    return [text for text in labels if text not in used and sum(map(str.isalpha, text)) > 1]


def _side(located: Located, ticks: AxisTicks, along: int) -> Side:
    calibration = calibrate(ticks)
    # Names of months or days are categories to dots.
    named = located.kind == "scatter" and not ticks.given and not any(map(str.isdigit, "".join(ticks.texts)))
    tints = dict(zip((one.name for one in located.ticks[1:]), located.tints, strict=False))
    labels = tuple(
        Text(text, ticks.pixel(place), 0, located.em, colour=tints.get(ticks.name, BLACK))
        for place, text in zip(ticks.places.tolist(), ticks.texts, strict=True)
    )
    level, places = ticks.origin[1 - along], tuple(ticks.places.tolist())
    stroke = Shape.through(np.array([ticks.origin]), Style())
    row = LabelRow(along, labels, tuple(Rule(place, level, level, stroke) for place in places), 0, places)
    axis = None if named else calibration.axis
    return Side(ticks, row if labels else None, axis, calibration.doubts, calibration.miss, labels)


def _has_printed_values(located: Located) -> bool:
    return sum(word.role == Role.VALUE for word in located.words) > 1


def _unscaled(plot: Plot, located: Located) -> Axis:
    """An axis without ticks, from the line on which most bars stand."""
    across, area = 1 - int(located.horizontal), located.area
    columns: dict[int, list[float]] = defaultdict(list)
    for shape in (one for one in plot.shapes if one.is_rectangle and not one.symbol):
        columns[round(shape.box.centre[1 - across])] += shape.box[across::2]
    # The joints of stacks may be level with each other too.
    ends = [end(sides) for sides in columns.values() for end in (min, max)]
    foot = max(sorted(ends, reverse=bool(across)), key=ends.count) if ends else area.bottom
    start: Point = (area.left, foot) if across else (foot, area.bottom)
    end = (start[0], start[1] - UNIT) if across else (start[0] + UNIT, start[1])
    return Axis(start=start, end=end, start_value=0, end_value=1, title=located.ticks[across].title)
