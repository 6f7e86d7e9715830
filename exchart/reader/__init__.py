"""The built-in reader: it takes a chart from a file's paths, or measures it on its picture with a small network.

These names are all that the pipeline uses of it. The pixel reader takes a while to load, so each is imported when it is
first asked for.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exchart.reader.drawn import read_drawn as read_drawn
    from exchart.reader.interpret.assignment import pair_up as pair_up
    from exchart.reader.interpret.charts import interpret
    from exchart.reader.interpret.doubts import NoChartError as NoChartError
    from exchart.reader.interpret.doubts import UnreadableError as UnreadableError
    from exchart.reader.interpret.doubts import mark_doubts as mark_doubts
    from exchart.reader.interpret.filling import ALIKE as ALIKE
    from exchart.reader.interpret.filling import match as match
    from exchart.reader.interpret.labels import labels_of as labels_of
    from exchart.reader.interpret.labels import likeness as likeness
    from exchart.reader.interpret.labels import quoted as quoted
    from exchart.reader.interpret.wanted import Wanted as Wanted
    from exchart.reader.interpret.wanted import wanted_of as wanted_of
    from exchart.reader.panels.split import panel_pictures as panel_pictures
    from exchart.reader.panels.split import read_figure as read_figure
    from exchart.reader.panels.split import turn_of as turn_of
    from exchart.reader.raster.network.loading import start_loading as start_loading
    from exchart.reader.raster.ocr.recogniser import recognise as recognise
    from exchart.reader.read import read_chart as read_chart
    from exchart.reader.vector import scene_of as scene_of

    interpret_scene = interpret

_HOMES = {
    # From a picture or a figure to its charts.
    "read_chart": "exchart.reader.read:read_chart",
    "read_drawn": "exchart.reader.drawn:read_drawn",
    "read_figure": "exchart.reader.panels.split:read_figure",
    "start_loading": "exchart.reader.raster.network.loading:start_loading",
    "NoChartError": "exchart.reader.interpret.doubts:NoChartError",
    "UnreadableError": "exchart.reader.interpret.doubts:UnreadableError",
    # Single stages.
    "interpret_scene": "exchart.reader.interpret.charts:interpret",
    "mark_doubts": "exchart.reader.interpret.doubts:mark_doubts",
    "panel_pictures": "exchart.reader.panels.split:panel_pictures",
    "recognise": "exchart.reader.raster.ocr.recogniser:recognise",
    "scene_of": "exchart.reader.vector:scene_of",
    "turn_of": "exchart.reader.panels.split:turn_of",
    # Matching a table's names with a chart's labels.
    "ALIKE": "exchart.reader.interpret.filling:ALIKE",
    "Wanted": "exchart.reader.interpret.wanted:Wanted",
    "labels_of": "exchart.reader.interpret.labels:labels_of",
    "likeness": "exchart.reader.interpret.labels:likeness",
    "match": "exchart.reader.interpret.filling:match",
    "pair_up": "exchart.reader.interpret.assignment:pair_up",
    "quoted": "exchart.reader.interpret.labels:quoted",
    "wanted_of": "exchart.reader.interpret.wanted:wanted_of",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(_HOMES[name])
