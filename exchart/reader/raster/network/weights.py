"""The files of the networks that find a chart's parts and its markers."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "weights"


class Weights(NamedTuple):
    reader: Path
    markers: Path


# Every picture is read with the first pair. The second has learnt from other charts and makes other mistakes, so it
# reads an unclear chart again.
FIRST = Weights(FOLDER / "reader.onnx", FOLDER / "markers.onnx")
SECOND = Weights(FOLDER / "second-reader.onnx", FOLDER / "second-markers.onnx")
