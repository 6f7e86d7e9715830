"""Putting a variation into the user's own figure. The table is then taken afresh from what is drawn."""

import math
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Wedge
from matplotlib.text import Annotation, Text
from matplotlib.ticker import NullFormatter
from scipy.spatial.distance import cdist

from exchart.core.record import Move, heading, point
from exchart.hub.sources.bars import take_bars
from exchart.hub.sources.mpl import artists
from exchart.hub.sources.mpl.axes import pixels
from exchart.hub.sources.pies import is_at
from exchart.hub.sources.scales import SAME_PLACE
from exchart.hub.sources.sketch import Sketch
from exchart.hub.sources.taking import Taken
from exchart.hub.sources.variation import Variation
from exchart.synth.spec import Colour, Data, Ruler

PAINTS = ("color", "markerfacecolor", "markeredgecolor"), ("facecolor", "edgecolor")


def apply_variation(ax: Axes, taken: Taken, variation: Variation) -> None:
    data, sketch = variation.data, artists.sketch_of(ax)
    if data.kind == "pie":
        _move_wedges(ax, sketch, data)
    else:
        if data.kind == "bar":
            _move_bars(ax, sketch, data, regroup=data.stacked != taken.data.stacked)
        else:
            _move_points(ax, taken, data)
        _remove_notes(ax)
        values = ax.xaxis if data.horizontal else ax.yaxis
        for axis, ruler in ((values, data.value_ruler), (ax.xaxis, data.x_ruler)):
            if ruler:
                _rule(ax, axis, ruler)
        values.grid(variation.grid or data.kind == "radar")
        ax.set_axisbelow(True)
    colours = dict.fromkeys(look.colour for look in sketch.looks)
    palette = dict(zip(colours, cycle(variation.colours)))
    in_legends = [
        part for legend in artists.legends_of(ax) for part in legend.findobj() if part is not legend.get_frame()
    ]
    for artist in (*artists.bars_of(ax), *artists.marks_of(ax), *in_legends):
        _repaint(artist, palette)
    for file in (variation.font.regular, variation.font.bold):
        fontManager.addfont(file)
    for text in ax.figure.findobj(Text):
        # A character that the new font lacks is still found in the old one.
        text.set_fontfamily([variation.font.family, *text.get_fontfamily()])


def _move_bars(ax: Axes, sketch: Sketch, data: Data, regroup: bool) -> None:
    along, count = int(data.horizontal), len(data.names)
    bars = dict(sorted(zip(take_bars(sketch)[2], artists.bars_of(ax), strict=True)))
    sides = {cell: np.sort(bar.get_bbox().get_points()[:, along]) for cell, bar in bars.items()}
    reached = np.zeros((2, len(data.categories)))
    for (series, category), bar in bars.items():
        value, (low, high) = data.values[series][category], sides[series, category]
        if regroup:
            group = np.array([own for cell, own in sides.items() if cell[1] == category])
            edges = np.linspace(group.min(), group.max(), count + 1)
            low, high = edges[[0, -1]] if data.stacked else edges[series : series + 2]
        base = reached[int(value < 0), category] * data.stacked
        reached[int(value < 0), category] += value
        bar.set_bounds((base, low, value, high - low) if data.horizontal else (low, base, high - low, value))


def _move_points(ax: Axes, taken: Taken, data: Data) -> None:
    """Lines, the markers on them and a radar's fills all follow the marks that they pass through."""
    old = [np.array([mark.at for mark in series.marks]) for series in taken.chart.series]
    new = [
        np.column_stack([data.xs[i] if data.xs else own, own])[np.isfinite(own)] for i, own in enumerate(data.values)
    ]
    for artist in artists.marks_of(ax):
        vertices = artists.vertices_of(artist)
        present = np.isfinite(vertices).all(axis=1)
        if not present.any():
            continue
        if not isinstance(artist, Line2D | PathCollection | Polygon):
            _remove(ax, artist)
            continue
        # Lines may meet, so an artist follows one series if it can.
        for places, values in (*zip(old, new, strict=True), (np.vstack(old), np.vstack(new))):
            distances = cdist(pixels(ax, vertices[present]), places)
            if distances.min(axis=1).max() < SAME_PLACE:
                moving = slice(0 if data.xs else 1, 2)
                vertices[present, moving] = values[distances.argmin(axis=1), moving]
                break
        if isinstance(artist, Line2D):
            artist.set_data(*vertices.T)
        else:
            (artist.set_xy if isinstance(artist, Polygon) else artist.set_offsets)(vertices)


def _move_wedges(ax: Axes, sketch: Sketch, data: Data) -> None:
    wedges, labels = [one for one in artists.marks_of(ax) if isinstance(one, Wedge)], artists.labels_of(ax)
    way = 1 if wedges[1].theta1 > wedges[0].theta1 else -1
    edges = (wedges[0].theta1 if way > 0 else wedges[0].theta2) + way * 3.6 * np.cumsum([0, *data.values[0]])
    for index, (wedge, drawn) in enumerate(zip(wedges, sketch.wedges, strict=True)):
        first, last = sorted(edges[index : index + 2])
        turn = Move.of(turn=math.radians(first + last - wedge.theta1 - wedge.theta2) / 2)
        wedge.set(theta1=first, theta2=last, center=turn(wedge.center))
        for text in (text for text, label in labels.items() if is_at(label, drawn)):
            if isinstance(text, Annotation):
                text.xy = turn(text.xy)
            if not isinstance(text, Annotation) or text.anncoords == "data":
                text.set_position(turn(text.get_position()))
            if text.get_horizontalalignment() != "center":
                text.set_horizontalalignment(
                    "left" if point(heading(math.radians(first + last) / 2))[0] > 0 else "right"
                )


def _remove_notes(ax: Axes) -> None:
    """Error bars, reference lines and remarks were about the old values."""
    for artist in (*artists.whiskers_of(ax), *artists.guides_of(ax), *artists.labels_of(ax)):
        _remove(ax, artist)


def _remove(ax: Axes, artist: Artist) -> None:
    artist.set_visible(False)
    for legend in artists.legends_of(ax):
        for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
            if handle and text.get_text() == artist.get_label():
                handle.set_visible(False)
                text.set_visible(False)
        legend.set_visible(any(text.get_visible() for text in legend.get_texts()))


def _rule(ax: Axes, axis: Axis, ruler: Ruler) -> None:
    limits = (ruler.last, ruler.first) if axis.get_inverted() else (ruler.first, ruler.last)
    axis.set_ticks(ruler.ticks, ruler.labels)
    axis.set_minor_formatter(NullFormatter())
    (ax.set_xlim if axis is ax.xaxis else ax.set_ylim)(limits)


def _repaint(artist: Artist, palette: dict[str, Colour]) -> None:
    if isinstance(artist, PathCollection):
        # Or else a colour map paints over the new colours.
        artist.set_array(None)
    for paint in PAINTS[not isinstance(artist, Line2D)]:
        if getter := getattr(artist, f"get_{paint}", None):
            old = to_rgba_array(getter())
            new = [(*palette.get(to_hex(colour), colour[:3]), colour[3]) for colour in old]
            if not np.array_equal(old, np.reshape(new, (-1, 4))):
                artist.set(**{paint: new if isinstance(artist, PathCollection) else new[0]})
