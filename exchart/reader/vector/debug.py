"""A picture and a list of what the vector front end saw."""

import json
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from exchart.core.record import Pixels
from exchart.reader.interpret.charts import Panel
from exchart.reader.scene import Scene

_TEXT, _MARKER, _SHAPE, _PLOT, _LEFT = "#0072b2", "#009e73", "#444444", "#e69f00", "#e11428"


def show_scene(folder: Path, pixels: Pixels, scene: Scene, panels: Sequence[Panel]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    image = Image.fromarray(pixels // 4 + 191)
    pen = ImageDraw.Draw(image)
    for shape in scene.shapes:
        points = [tuple(point) for point in shape.points.clip(-1e5, 1e5).tolist()]
        pen.line(points + points[: shape.closed], _MARKER if shape.symbol else _SHAPE)
    boxes = [(text.box, _TEXT) for text in scene.texts] + [(panel.area, _PLOT) for panel in panels]
    for box, colour in (*boxes, *(((*a, *b), _LEFT) for panel in panels for a, b in panel.chart.unexplained)):
        pen.polygon([(box[0], box[1]), (box[2], box[1]), (box[2], box[3]), (box[0], box[3])], outline=colour, width=2)
    image.save(folder / "0-scene.png")
    listed = [{"text": text.text, "centre": [round(place) for place in text.centre]} for text in scene.texts]
    (folder / "0-scene.json").write_text(json.dumps(listed, indent=1, ensure_ascii=False), encoding="utf-8")
