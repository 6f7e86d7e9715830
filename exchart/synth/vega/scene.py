"""Vega's scene graph as a flat list of items in the picture's pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import vl_convert

from exchart.core.record import Move, Point
from exchart.core.words import Role, Word
from exchart.synth.spec import Font
from exchart.synth.vega.channels import Json
from exchart.synth.vega.lettering import text_width

# How far under a text's y Vega puts the baseline, in font sizes, before it rounds to a pixel.
BASELINE_DROP = {"top": 0.79, "middle": 0.30, "bottom": -0.21}
# How far the middle of a `Word` lies over its baseline, in font sizes.
MIDDLE_RISE = 0.28
ALIGN_SHIFT = {"left": 0.5, "center": 0, "right": -0.5}


@dataclass(frozen=True)
class Item:
    # The type of one of the chart's marks, such as "rect", or else Vega's role, such as "axis-label".
    kind: str
    # The name of the Vega-Lite layer that drew it, if it is a mark.
    layer: str
    # The same for the vertices of one line.
    owner: int
    # The side of the axis that it belongs to, if any.
    orient: str
    at: Point
    fields: Json

    @property
    def text(self) -> str:
        text = self.fields.get("text")
        return " ".join(map(str, text)) if isinstance(text, list) else "" if text is None else str(text)

    @property
    def mark_id(self) -> tuple[int, int]:
        """Of a generated chart's mark: its series, and its index in that series."""
        series, index = self.fields["description"].split()
        return int(series), int(index)

    def words(self, role: Role, font: Font, anchor: Point | None = None) -> list[Word]:
        """A word for each line of a text item, placed as Vega's SVG renderer does."""
        text, size = self.fields["text"], self.fields["fontSize"]
        file = font.bold if self.fields.get("fontWeight") == "bold" else font.regular
        angle = math.radians((self.fields.get("angle", 0) + 180) % 360 - 180)
        origin = around(self.at, self.fields.get("radius", 0), self.fields.get("theta", 0))
        to_picture = Move.of(turn=angle, target=origin)
        drop = math.floor(BASELINE_DROP.get(self.fields.get("baseline", ""), 0) * size + 0.5)
        words = []
        for index, line in enumerate([text] if isinstance(text, str) else text):
            shown = " ".join(line.split())
            width = text_width(shown, file, size)
            x = self.fields.get("dx", 0) + ALIGN_SHIFT[self.fields.get("align", "left")] * width
            y = self.fields.get("dy", 0) + drop + index * (size + 2) - MIDDLE_RISE * size
            if shown:
                words.append(Word(shown, role, to_picture((x, y)), width, size, angle, anchor))
        return words


@dataclass(frozen=True)
class SceneGraph:
    width: int
    height: int
    # In the order drawn, so the first is the plot's frame.
    items: list[Item]


def around(centre: Point, radius: float, angle: float) -> Point:
    """Vega's angles run clockwise from twelve o'clock."""
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def read_scene(vega: Json) -> SceneGraph:
    """Nothing is fetched."""
    scene = vl_convert.vega_to_scenegraph(vega, allowed_base_urls=[])
    return SceneGraph(scene["width"], scene["height"], list(_walk(scene["scenegraph"], tuple(scene["origin"]), "")))


def _walk(mark: Json, origin: Point, orient: str) -> Iterator[Item]:
    is_data = mark["role"] == "mark"
    kind = mark["marktype"] if is_data else mark["role"]
    layer = mark.get("name", "").removesuffix("_marks") if is_data else ""
    for fields in mark["items"]:
        at = origin[0] + (fields.get("x") or 0), origin[1] + (fields.get("y") or 0)
        yield Item(kind, layer, id(mark), orient, at, fields)
        for child in fields.get("items", ()):
            yield from _walk(child, at, fields["orient"] if kind == "axis" else orient)
