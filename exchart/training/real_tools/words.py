"""Each line of a chart's text, with its role and its anchor."""

import math
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np

from exchart.core.chart import Chart
from exchart.core.record import Point, heading, point
from exchart.core.words import TICKS, TITLES, Role, Word
from exchart.reader.interpret.axes.rows import LONGEST_TICK
from exchart.reader.interpret.charts import Panel
from exchart.reader.interpret.plot import Side, pixel
from exchart.reader.scene import Scene, Text
from exchart.synth.drawing import Shape
from exchart.synth.tools.plan import Plan
from exchart.training.real_tools.agreement import plain
from exchart.training.real_tools.shapes import UnlabelledError

# In font sizes: how far the middle of a word's box lies under that of its capitals.
LOWER = 0.08
Meaning = tuple[Text, Role, Point | None]


def words_of(panel: Panel, scene: Scene, plan: Plan, shapes: Sequence[Shape]) -> tuple[Word, ...]:
    """A line has the first role that it is found in."""
    plot, chart, lines = panel.plot, panel.chart, list(panel.plot.figure.scene.texts)
    words: list[Word] = []

    def take(meanings: Iterator[Meaning]) -> None:
        for text, role, anchor in meanings:
            if text in lines:
                lines.remove(text)
                words.append(_word(text, role, anchor))

    take((line, Role.LEGEND, key.sample.centre) for key in plot.keys for line in key.lines)
    for side in (*plot.sides, *([plot.second] if plot.second else [])):
        take(_on_side(side, chart, lines))
    take(_named(lines, Role.TITLE, plan.title))
    if chart.kind == "pie":
        take(_on_wedges(lines, plan, shapes))
    elif chart.kind == "radar":
        take(_on_web(lines, chart))
    else:
        take(_named(lines, Role.X_TITLE, plan.xy(plan.along_title, plan.value_title)[0], words))
        take(_named(lines, Role.Y_TITLE, plan.xy(plan.along_title, plan.value_title)[1], words))
        take(_on_marks(lines, chart, plan))
        seconds = {plain(one.name) for one in plan.series if one.on_second_axis}
        take((line, Role.Y_TITLE, None) for line in list(lines) if plain(line.text) in seconds)
    if len(lines) > len(plan.labels) + 2 or sum(not chart.polar and text.size > 2.5 * scene.em for text in lines):
        raise UnlabelledError("some of its text has no known role")
    return (*words, *(_word(text, Role.OTHER, None) for text in lines))


def tick_places(side: Side, chart: Chart) -> list[Point]:
    """Of its labels, on the axis's line. A category without a stroke has its tick in the middle of its marks."""
    assert side.row
    along, places = side.row.along, side.row.places
    axis = chart.y if along else chart.x
    if axis and axis.scale == "category" and len(axis.ticks) == len(places) > len(side.row.tied):
        places = np.sort([tick.at[along] for tick in axis.ticks])
    edge = side.axis_ticks.origin[1 - along]
    # R sets an axis off from its plot.
    strokes = [tick for tick in side.row.tied if tick.length < LONGEST_TICK * side.row.em]
    level = min(
        (end for tick in strokes for end in (tick.low, tick.high)), key=lambda end: abs(end - edge), default=edge
    )
    return [pixel(along, place, level) for place in places.tolist()]


def _word(text: Text, role: Role, anchor: Point | None) -> Word:
    centre = point(text.centre + LOWER * text.size * heading(text.angle + math.pi / 2))
    return Word(text.text, role, centre, text.width, text.size, text.angle, anchor)


def _nearest(lines: Sequence[Text], wanted: str, place: Point) -> Text:
    own = [line for line in lines if plain(line.text) == plain(wanted)]
    if not own:
        raise UnlabelledError("a label was not found as a line of its own")
    return min(own, key=lambda line: math.dist(line.centre, place))


def _label(lines: Sequence[Text], wanted: str, place: Point) -> Iterator[Text]:
    """Its lines, of which each is nearest to the one before."""
    rest = plain(wanted)
    while rest:
        own = [line for line in lines if plain(line.text) and rest.startswith(plain(line.text))]
        if not own:
            raise UnlabelledError("a label was not found as lines of its own")
        line = min(own, key=lambda line: math.dist(line.centre, place))
        rest, place = rest.removeprefix(plain(line.text)), line.centre
        yield line


def _on_side(side: Side, chart: Chart, lines: Sequence[Text]) -> Iterator[Meaning]:
    if side.row is None:
        raise UnlabelledError("an axis has no labels")
    along = side.row.along
    for label, at in zip(side.row.labels, tick_places(side, chart), strict=True):
        own = [label] if label in lines else _label(lines, label.text, label.centre)
        yield from ((line, TICKS[along], at) for line in own)
    yield from ((line, TITLES[along], None) for line in side.texts)
    multiplier = plain(side.axis_ticks.multiplier).lstrip("×")
    yield from ((one, Role.MULTIPLIER, None) for one in list(lines) if multiplier and multiplier in plain(one.text))


def _named(lines: Sequence[Text], role: Role, wanted: str, found: Sequence[Word] = ()) -> Iterator[Meaning]:
    """A title, unless it is among the words that were `found`. Its outlines may have been misread a little."""

    def likeness(line: Text | Word) -> float:
        return SequenceMatcher(None, plain(line.text), plain(wanted)).ratio()

    if wanted and not any(word.role == role and likeness(word) > 0.8 for word in found):
        if not lines or likeness(best := max(lines, key=likeness)) < 0.8:
            raise UnlabelledError("a title was not found")
        yield best, role, None


def _on_marks(lines: Sequence[Text], chart: Chart, plan: Plan) -> Iterator[Meaning]:
    drawn = {plain(one.name): one for one in plan.series}
    for series in chart.series:
        if plan.style.legend == "direct":
            end = max(mark.at for mark in series.marks)
            yield _nearest(lines, series.name, end), Role.SERIES, end
        values = drawn.get(plain(series.name), plan.series[0]).values
        for mark in series.marks if "printed" in plan.tags else ():
            value = values[abs(values - (chart.value(series, mark) or 0)).argmin()]
            yield _nearest(lines, f"{value:g}", mark.at), Role.VALUE, mark.at


def _on_wedges(lines: Sequence[Text], plan: Plan, shapes: Sequence[Shape]) -> Iterator[Meaning]:
    for wedge in (shape for shape in shapes if shape.kind == "wedge"):
        rim, hole = (
            point(np.mean(part[(len(part) - 1) // 2 : len(part) // 2 + 1], axis=0))
            for part in np.split(wedge.points[1:], 2)
        )
        middle = point(np.mean([rim, hole], axis=0))
        for line in _label(lines, plan.wedge_label(plan.series[wedge.group]), rim):
            within = math.dist(line.centre, hole) < math.dist(rim, hole)
            named = plan.style.legend == "direct"
            yield line, Role.RIM if named else Role.VALUE, middle if within and not named else rim


def _on_web(lines: Sequence[Text], chart: Chart) -> Iterator[Meaning]:
    assert chart.polar and chart.polar.radial
    for tick in chart.polar.radial.ticks:
        yield _nearest(lines, tick.text, tick.at), Role.RADIAL_TICK, tick.at
    for name, end in zip(chart.categories, chart.polar.spokes, strict=True):
        yield from ((line, Role.RIM, end) for line in _label(lines, name, end))
