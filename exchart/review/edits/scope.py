"""Which values an edit names. It may change those without a word."""

from collections.abc import Iterable, Iterator
from typing import Any

from exchart.core.chart import Chart
from exchart.core.parts import ALONG_X, is_outlier, parts_of
from exchart.review.edits.spots import Spot, marks_at, spots_of

# The numbers that a mark can have, by the names of their cells.
PARTS = ("low", "q1", "q3", "high", "outliers", "x_low", "x_high", "from", "to", "size")
NUMBERS = ("value", "x", *PARTS)
# Stands for the series and category that a mark belongs to.
PLACE = "place"

_OF_X = ("x", *ALONG_X)
_OF_VALUE = ("value", "low", "q1", "q3", "high", "outliers")


def named_by(chart: Chart, edit: str, arguments: dict[str, Any]) -> Iterator[tuple[Iterable[Spot], Iterable[str]]]:
    """Marks, and which of their numbers. The chart is the one that the edit is made on."""
    spots = [(spot[0], spot[1]) for spot in arguments.get("spots") or [arguments.get("spot")] if spot]
    every = (spot for spot, _ in spots_of(chart))
    match edit:
        case "move" | "use_measurement":
            yield spots, ("value", "x")
        case "delete" | "enter_value" if not arguments.get("text", "").strip():
            yield spots, NUMBERS
        case "enter_value" | "type_value":
            yield spots, ("value",)
        case "type_x":
            yield spots, ("x",)
        case "reassign" | "recategorise":
            yield spots, (PLACE,)
        case "move_part" | "type_part" if not _drops_outliers(chart, spots, arguments):
            yield spots, ("outliers" if is_outlier(arguments["part"]) else arguments["part"],)
        case "add_part":
            for spot, mark in spots_of(chart):
                yield [spot], {*PARTS} - {"size", *parts_of(chart, chart.series[spot[0]], mark)}
        case "make_bubble":
            yield spots, ("size",)
        case "drop_sizes":
            yield every, ("size",)
        case "drop_error_bars":
            yield spots, ("x_low", "x_high") if arguments.get("along_x") else ("low", "high")
        case "delete_series" | "choose_axis":
            yield (spot for spot in every if spot[0] == arguments["series"]), NUMBERS
        case "delete_category":
            yield (spot for spot in every if spot[1] == arguments["category"]), NUMBERS
        case "set_axis" | "move_line" | "drop_break" | "drop_second_axis":
            yield from _on_axis(chart, every, arguments.get("name", "y2"))
        case "stack" | "set_rim" | "move_centre":
            yield every, _OF_VALUE
        case "clear":
            yield every, NUMBERS


def _drops_outliers(chart: Chart, spots: list[Spot], arguments: dict[str, Any]) -> bool:
    """Whoever types fewer outliers than a box has may have meant only one of them."""
    boxes = [mark.box for mark in marks_at(chart, spots).values() if mark.box]
    return arguments["part"] == "outliers" and any(len(arguments["text"].split()) < len(box.outliers) for box in boxes)


def _on_axis(chart: Chart, spots: Iterable[Spot], name: str) -> Iterator[tuple[Iterable[Spot], Iterable[str]]]:
    if name == ("y" if chart.horizontal else "x"):
        yield spots, _OF_X
    else:
        second = name == "y2"
        yield (spot for spot in spots if name == "x" or chart.series[spot[0]].on_second_axis == second), _OF_VALUE
