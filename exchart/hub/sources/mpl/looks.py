"""How an artist looks, in terms that hold for a mark and for its legend key alike."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.colors import to_hex, to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.typing import ColorType

from exchart.hub.sources.sketch import Look


def looks_of(artist: Artist) -> list[Look]:
    """One look, or one for each of a collection's markers."""
    if isinstance(artist, Patch):
        return [_look(artist.get_facecolor(), artist.get_edgecolor(), f"hatch {artist.get_hatch()}")]
    if isinstance(artist, Line2D):
        marker = MarkerStyle(artist.get_marker())
        shape, face = _shape(marker.get_path().transformed(marker.get_transform())), artist.get_markerfacecolor()
        if artist.get_linestyle() == "None":
            return [_look(face, artist.get_markeredgecolor(), shape)]
        traits = shape, f"dashes {artist.get_linestyle()}", f"face {to_rgba(face)}", f"width {artist.get_linewidth()}"
        return [_look(artist.get_color(), face, *traits)]
    if not isinstance(artist, Collection):
        return []
    faces, edges = _colours(artist.get_facecolor()), _colours(artist.get_edgecolor())
    shapes = [_shape(path) for path in artist.get_paths()] or [""]
    count = max(len(faces), len(edges), len(shapes))
    return [_look(faces[i % len(faces)], edges[i % len(edges)], shapes[i % len(shapes)]) for i in range(count)]


def _look(face: ColorType, edge: ColorType, *traits: str) -> Look:
    """A hollow mark has the colour of its edge."""
    hollow = not to_rgba(face)[3]
    colour = to_rgba(edge if hollow else face)
    return Look(to_hex(colour), frozenset([*traits, f"hollow {hollow}", f"opacity {colour[3]:.2f}"]))


def _colours(colours: Any) -> list[ColorType]:
    return [(red, green, blue, alpha) for red, green, blue, alpha in to_rgba_array(colours)] or ["none"]


def _shape(outline: Path) -> str:
    return f"shape {np.asarray(outline.vertices, float).round(3).tolist()}"
