"""Saving charts, and opening them again."""

from pathlib import Path
from typing import Any

from exchart.core.chart import Chart
from exchart.core.document import MAX_BYTES, chart_json, parsed, read_json, read_within_limit

__all__ = ["MAX_BYTES", "chart_json", "chart_of", "load_chart", "read_json", "read_within_limit"]


def load_chart(path: Path) -> Chart:
    return Chart.load(path)


def chart_of(fields: Any, path: Path) -> Chart:
    """The chart in a document that was read from this path."""
    return parsed(Chart, fields, path)
