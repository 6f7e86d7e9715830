"""From a sketch to its table, or to the reason why it has no exact one."""

import re
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.chart import Chart
from exchart.hub.sources.bars import take_bars
from exchart.hub.sources.pies import take_pie
from exchart.hub.sources.points import take_lines, take_radar, take_scatter
from exchart.hub.sources.sketch import Sketch, one_line
from exchart.hub.sources.skipping import MIXED_MARKS, MOST_MARKS, UnusableSourceError
from exchart.synth.spec import Data


@dataclass(frozen=True)
class Taken:
    data: Data
    chart: Chart
    # What each label and legend entry should say once the values are gone, which may be nothing.
    labels: dict[str, str]
    keys: dict[str, str]
    # Whether a legend lies over a mark.
    covered: bool


def take(sketch: Sketch) -> Taken:
    families = [family for family in (sketch.bars, sketch.wedges, sketch.lines or sketch.markers) if family]
    if len(families) != 1:
        raise UnusableSourceError(MIXED_MARKS if families else "it draws no bars, lines, points, pie or radar")
    count = len(sketch.bars) + len(sketch.wedges) + sum(len(run.points) for run in sketch.lines or sketch.markers)
    if count > MOST_MARKS:
        raise UnusableSourceError(f"it has {count:,} marks, and the limit is {MOST_MARKS}")
    kept: dict[str, str] = {}
    if sketch.wedges:
        data, chart, kept = take_pie(sketch)
    elif sketch.polar and sketch.lines:
        data, chart = take_radar(sketch)
    elif sketch.polar:
        raise UnusableSourceError("it is polar, but has no lines as a radar has")
    elif sketch.bars:
        data, chart, _ = take_bars(sketch)
    else:
        data, chart = take_lines(sketch) if sketch.lines else take_scatter(sketch)

    def left_of(text: str) -> str:
        is_value = re.search(r"\d", text) and one_line(text) not in data.names
        return kept.get(text, "" if is_value else text)

    marks = np.array([mark.at for series in chart.series for mark in series.marks])
    along, across = chart.position_axis, chart.value_axis(chart.series[0])
    return Taken(
        replace(
            data, title=sketch.title, x_title=along.title if along else "", value_title=across.title if across else ""
        ),
        chart.but(title=sketch.title),
        {label.text: left_of(label.text) for label in sketch.labels},
        {key.text: kept.get(key.text, key.text) for key in sketch.keys},
        data.kind != "pie" and any(((low < marks) & (marks < high)).all(axis=1).any() for low, high in sketch.legends),
    )
