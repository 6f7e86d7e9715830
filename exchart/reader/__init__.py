"""The built-in reader: a small network finds a chart's parts, OCR reads its text, and geometry gives the values."""

from exchart.reader.figure import read_figure
from exchart.reader.read import read_chart

__all__ = ["read_chart", "read_figure"]
