"""Which values an edit names. It may change those without a word."""

from collections.abc import Iterable, Iterator
from typing import Any

from exchart.core.chart import Chart
from exchart.core.parts import ALONG_X, is_outlier, parts_of
from exchart.review.edits.extras import is_sample
from exchart.review.edits.spots import Spot, marks_at, spots_of
from exchart.review.edits.stacks import is_floating

# The numbers that a mark can have, by the names of their cells.
PARTS = (
    "low",
    "q1",
    "q3",
    "high",
    "outliers",
    "x_low",
    "x_high",
    "from",
    "to",
    "size",
    "samples",
    "n",
    "weight",
    "colour",
)
NUMBERS = ("value", "x", *PARTS)
# Stands for the series and category that a mark belongs to.
PLACE = "place"

_OF_X = ("x", *ALONG_X)
_OF_VALUE = ("value", "low", "q1", "q3", "high", "outliers", "samples")


def named_by(chart: Chart, edit: str, arguments: dict[str, Any]) -> Iterator[tuple[Iterable[Spot], Iterable[str]]]:
    """Marks, and which of their numbers. The chart is the one that the edit is made on."""
    spots = [(spot[0], spot[1]) for spot in arguments.get("spots") or [arguments.get("spot")] if spot]
    every = (spot for spot, _ in spots_of(chart))
    # A floating bar's two ends and its length go together, and so do a cell's colour and its value.
    value = ("value", *("from", "to") * is_floating(chart), *["colour"] * (chart.kind == "heatmap"))
    match edit:
        case "move" | "use_measurement":
            yield spots, (*value, "x")
        case "delete" | "enter_value" if not arguments.get("text", "").strip():
            yield spots, NUMBERS
        case "enter_value" | "type_value":
            yield spots, value
        case "type_x":
            yield spots, ("x",)
        case "reassign" | "recategorise":
            yield spots, (PLACE,)
        case "move_part" | "type_part" if not _drops_outliers(chart, spots, arguments):
            part = arguments["part"]
            yield (
                spots,
                value
                if part in value
                else ("outliers" if is_outlier(part) else "samples" if is_sample(part) else part,),
            )
        case "add_sample":
            yield spots, ("samples",)
        case "add_part":
            for spot, mark in spots_of(chart):
                yield [spot], {*PARTS} - {"size", *parts_of(chart, chart.series[spot[0]], mark)}
        case "make_bubble":
            yield spots, ("size",)
        case "drop_sizes":
            yield every, ("size",)
        case "drop_error_bars":
            yield spots, ("x_low", "x_high") if arguments.get("along_x") else ("low", "high")
        case "delete_series" | "choose_axis" | "make_fit" | "sample_evenly":
            yield (spot for spot in every if spot[0] == arguments["series"]), NUMBERS
        case "keep_only":
            yield (spot for spot in every if spot[0] != arguments["series"]), NUMBERS
        case "drop_ends" | "type_counts":
            yield (spot for spot in every if spot[0] == arguments["series"]), (arguments.get("end", "n"),)
        case "drop_samples":
            yield (spot for spot in every if spot[0] == arguments["series"]), ("samples",)
        case "delete_category":
            yield (spot for spot in every if spot[1] == arguments["category"]), NUMBERS
        case "set_axis" | "move_line" | "drop_break" | "drop_second_axis" | "set_scale_bar" | "set_zero":
            yield from _on_axis(chart, every, arguments.get("name", "y2"))
        case "stack" | "set_rim" | "move_centre":
            yield every, _OF_VALUE
        case "clear" | "drop_perspective":
            yield every, NUMBERS


def _drops_outliers(chart: Chart, spots: list[Spot], arguments: dict[str, Any]) -> bool:
    """Whoever types fewer outliers or samples than a mark has may have meant only one of them."""
    marks, part = marks_at(chart, spots).values(), arguments["part"]
    lists = [mark.samples if part == "samples" else mark.box.outliers if mark.box else () for mark in marks]
    return part in ("outliers", "samples") and any(len(arguments.get("text", "").split()) < len(own) for own in lists)


def _on_axis(chart: Chart, spots: Iterable[Spot], name: str) -> Iterator[tuple[Iterable[Spot], Iterable[str]]]:
    if name == ("y" if chart.horizontal else "x"):
        yield spots, _OF_X
    elif name == "colours":
        yield spots, ("colour", *["value"] * (chart.kind == "heatmap"))
    else:
        own = ["y3" if one.on_third_axis else "y2" if one.on_second_axis else "y" for one in chart.series]
        fields = (*_OF_VALUE, *("from", "to") * is_floating(chart))
        yield (spot for spot in spots if name in ("x", "radial", own[spot[0]])), fields
