"""Stage one: the network finds the chart's parts."""

import math

import numpy as np

from exchart.core.chart import Chart, Kind
from exchart.core.record import Floats, Move, Pixels
from exchart.formats.warp import inked_box, warp
from exchart.reader.raster.network import channels
from exchart.reader.raster.network.channels import GRAIN, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.runtime import session
from exchart.reader.raster.network.tables import without_tables
from exchart.reader.raster.network.tilt import tilt_of
from exchart.reader.raster.network.weights import FIRST, Weights
from exchart.reader.raster.ocr.fellows import with_fellows
from exchart.reader.raster.ocr.text_boxes import find_words

# Pixels in the first look, a little more than the network was trained on, and in the closest one.
FIRST_AREA, LARGEST_AREA = 330_000, 1_000_000
# Text that can be read at all is large enough when doubled.
FIRST_ZOOM = 2
# The network knows text of this height, in pixels. Outside that range it looks again, at text just inside it.
SMALL_TEXT, LARGE_TEXT, INSIDE = 8.8, 21, 1.3
# A strip of a picture is not stretched further than this many pixels.
LONGEST_SIDE = 2400
# The log odds that a kind gains where all of its own parts are clear.
PARTS_ODDS = 7
OWN_PARTS: dict[Kind | None, list[Heat]] = {
    "radar": [Heat.CENTRE, Heat.SPOKE, Heat.LINE],
    "pie": [Heat.CENTRE, Heat.BODY, Heat.EDGE],
    "box": [Heat.MEDIAN, Heat.BODY, Heat.END],
}


def locate(image: Pixels, threads: int = 0, frame: Chart | None = None) -> Layout:
    left, top, right, bottom = inked_box(image)
    box = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)
    area, longest = (right - left) * (bottom - top), max(right - left, bottom - top)
    zoom = min(math.sqrt(FIRST_AREA / area), LONGEST_SIDE / longest, FIRST_ZOOM)
    layout = look(image, box, zoom, 0, threads, frame)
    if not (layout.kind or layout.unread):
        return layout
    text, closer = float(np.median([word.height for word in layout.words] or [SMALL_TEXT])), zoom
    if not SMALL_TEXT <= text <= LARGE_TEXT:
        closer = min(
            zoom * (LARGE_TEXT / INSIDE if text > LARGE_TEXT else SMALL_TEXT * INSIDE) / text,
            math.sqrt(LARGEST_AREA / area),
            LONGEST_SIDE / longest,
        )
    tilt = tilt_of(layout)
    return look(image, box, closer, -tilt, threads, frame) if tilt or closer != zoom else layout


def borne_out(chances: Floats, heat: Floats) -> Floats:
    """The kind is judged from afar, so the parts that only one kind has, seen close up, count too."""
    seen = {kind: float(heat[parts].max(axis=(1, 2)).min()) for kind, parts in OWN_PARTS.items()}
    # No kind that is not read has markers between two axes.
    plotted = float(heat[[Heat.MARKER, Heat.X_TICK, Heat.Y_TICK]].max(axis=(1, 2)).min())
    signs = [seen.get(kind, 0) ** 2 for kind, _ in channels.KINDS] + [-(plotted**2)] * len(channels.UNREAD)
    odds = np.exp(PARTS_ODDS * np.array(signs))
    return np.asarray(chances * odds / (chances @ odds))


def likeliest(chances: Floats) -> int:
    """Kinds that are easily taken for each other pool their chances, so that a third does not win by their split."""
    alike = {"scatter": "line", "histogram": "bar"}
    families = np.array([alike.get(kind or "", kind or "") for kind, _ in channels.KINDS] + list(channels.UNREAD))
    return int(((families[:, None] == families) @ chances + 1e-3 * chances).argmax())


def outputs_for(picture: Pixels, threads: int, weights: Weights) -> list[Floats]:
    ink = channels.prepare(picture).transpose(2, 0, 1)[None]
    return [output[0] for output in session(weights.reader, threads).run(None, {"ink": ink})]


def look(
    image: Pixels, box: Floats, zoom: float, turn: float, threads: int, frame: Chart | None, weights: Weights = FIRST
) -> Layout:
    corners = Move.of(zoom, turn).many(box)
    width, height = (np.ceil(np.ptp(corners, axis=0) / GRAIN + 0.1) * GRAIN).astype(int).tolist()
    move = Move.of(zoom, turn, target=np.round(np.divide((width, height), 2) - corners.mean(axis=0)))
    picture = warp(image, move, (width, height))
    heat, embedding, attributes, kinds = outputs_for(picture, threads, weights)
    kinds = borne_out(kinds, heat)
    best = likeliest(kinds)
    sure = float(kinds[best])
    kind, horizontal = channels.KINDS[best if best < len(channels.KINDS) else 0]
    if frame and frame.kind:
        kind, horizontal, sure = frame.kind, frame.horizontal, 1
    words = with_fellows(find_words(kind, heat, attributes), heat) if kind or best else ()
    words = without_tables(heat, words)
    return Layout(
        image,
        move,
        picture,
        kind,
        horizontal,
        sure,
        heat,
        embedding.transpose(1, 2, 0),
        words,
        frame and frame.moved(move),
        kinds,
        threads=threads,
        weights=weights,
    )
