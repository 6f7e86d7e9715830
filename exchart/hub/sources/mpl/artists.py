"""A plot's artists as a sketch."""

import math
from collections import defaultdict

import numpy as np
from matplotlib import patches
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import FillBetweenPolyCollection, PathCollection
from matplotlib.container import BarContainer, ErrorbarContainer
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.projections.polar import PolarAxes
from matplotlib.text import Annotation, Text
from scipy.spatial.distance import cdist

from exchart.core.record import Floats, Point, point
from exchart.hub.sources.mpl.axes import cartesian_axis, flipped, pixels, plain_text, polar_frame
from exchart.hub.sources.mpl.looks import looks_of
from exchart.hub.sources.scales import SAME_PLACE
from exchart.hub.sources.sketch import Bar, Key, Label, Look, Run, Sketch, Wedge, one_line
from exchart.hub.sources.skipping import CLIPPED, MIXED_MARKS, MOST_MARKS, UnusableSourceError


def sketch_of(ax: Axes) -> Sketch:
    if ax.name == "3d" or ax.images or ax.tables:
        raise UnusableSourceError("it is three-dimensional, or holds an image or a table")
    sketch = Sketch(one_line(ax.get_title() or ax.get_title("left")), labels=list(labels_of(ax).values()))
    if isinstance(ax, PolarAxes):
        sketch.polar, sketch.y, sketch.spokes = polar_frame(ax)
    else:
        sketch.x, sketch.y = cartesian_axis(ax, 0), cartesian_axis(ax, 1)
    ways = {group.orientation for group in ax.containers if isinstance(group, BarContainer)}
    if len(ways) > 1:
        raise UnusableSourceError(MIXED_MARKS)
    sketch.horizontal, bars = ways == {"horizontal"}, bars_of(ax)
    for bar in bars:
        sketch.bars.append(Bar(looks_of(bar)[0], *_corners(bar)))
    fills: list[Artist] = []
    for artist in marks_of(ax):
        if isinstance(artist, patches.Wedge):
            sketch.wedges.append(_wedge(ax, artist))
        elif isinstance(artist, Line2D | PathCollection):
            _add_points(ax, sketch, artist)
        elif isinstance(artist, FillBetweenPolyCollection) or (sketch.polar and isinstance(artist, patches.Polygon)):
            fills.append(artist)
        # A disc makes a pie a donut.
        elif not (isinstance(artist, patches.Circle) and any(isinstance(one, patches.Wedge) for one in ax.patches)):
            raise UnusableSourceError(f"it draws a {type(artist).__name__}, which is no bar, line, point or wedge")
    _add_fills(ax, sketch, fills)
    sketch.keys, sketch.legends = _keys(ax, sketch), list(map(_corners, legends_of(ax)))
    return sketch


def bars_of(ax: Axes) -> list[patches.Rectangle]:
    return [bar for bar in _all_bars(ax) if bar.axes and _shows(bar)]


def marks_of(ax: Axes) -> list[Artist]:
    """What is drawn in the data's coordinates, but for bars and error bars."""
    others = {*_all_bars(ax), *whiskers_of(ax), *guides_of(ax)}
    return [
        artist
        for artist in (*ax.lines, *ax.collections, *ax.patches)
        if artist not in others and _shows(artist) and not isinstance(artist, patches.Shadow | patches.FancyArrow)
    ]


def whiskers_of(ax: Axes) -> list[Artist]:
    groups = [group.lines for group in ax.containers if isinstance(group, ErrorbarContainer)]
    # seaborn draws those of bars as plain lines of two points, one above the other.
    ways = {int(group.orientation == "horizontal") for group in ax.containers if isinstance(group, BarContainer)}
    pairs = [line for line in ax.lines if len(vertices_of(line)) == 2 and line.get_marker() == "None"]
    plain = [line for line in pairs for along in ways if not np.ptp(vertices_of(line)[:, along])]
    return [*plain, *(artist for _, caps, strokes in groups for artist in (*caps, *strokes))]


def guides_of(ax: Axes) -> list[Artist]:
    """Reference lines and shaded spans, which reach across the plot whatever its data."""
    artists = [one for one in (*ax.lines, *ax.patches) if not isinstance(one, patches.Shadow)]
    return [one for one in artists if not one.get_transform().contains_branch(ax.transData) or _is_slope(one)]


def legends_of(ax: Axes) -> list[Legend]:
    found = [*ax.get_children(), *ax.figure.legends]
    return list(dict.fromkeys(one for one in found if isinstance(one, Legend) and one.get_visible()))


def labels_of(ax: Axes) -> dict[Text, Label]:
    """The text among the marks, with the place that it is about. A note beside the plot is not among them."""
    labels = {}
    for text in filter(Text.get_visible, ax.texts):
        if isinstance(text, Annotation) and text.xycoords == "data":
            at = ax.transData.transform((ax.convert_xunits(text.xy[0]), ax.convert_yunits(text.xy[1])))
        else:
            at = text.get_transform().transform(text.get_unitless_position())
            if not (any(text.get_transform().contains_branch_seperately(ax.transData)) or ax.bbox.contains(*at)):
                continue
        labels[text] = Label(plain_text(text), point(flipped(ax, at)))
    return labels


def vertices_of(artist: Artist) -> Floats:
    """In the data's coordinates, with nan where a value is missing."""
    if isinstance(artist, Line2D):
        return np.array(artist.get_xydata(), float)
    if isinstance(artist, PathCollection):
        return np.ma.filled(np.ma.asarray(artist.get_offsets(), float), np.nan)
    if isinstance(artist, patches.Polygon):
        return np.array(artist.get_xy(), float)
    assert isinstance(artist, FillBetweenPolyCollection)
    return np.vstack([np.empty((0, 2)), *(path.vertices for path in artist.get_paths())])


def _all_bars(ax: Axes) -> list[patches.Rectangle]:
    return [bar for group in ax.containers if isinstance(group, BarContainer) for bar in group.patches]


def _corners(artist: Artist) -> tuple[Point, Point]:
    low, high = np.sort(flipped(artist, artist.get_window_extent().get_points()), axis=0)
    return point(low), point(high)


def _is_slope(artist: Artist) -> bool:
    return hasattr(artist, "get_slope")


def _shows(artist: Artist) -> bool:
    """Not so the bar of a missing value, nor one without any size that only lends a legend its key."""
    if isinstance(artist, patches.Rectangle):
        size = artist.get_bbox().size
        if not (np.isfinite(size).all() and any(size)):
            return False
    return artist.get_visible() and bool(np.any(artist.get_alpha() != 0))


def _wedge(ax: Axes, wedge: patches.Wedge) -> Wedge:
    apex, right, top = pixels(ax, np.add(wedge.center, [(0, 0), (wedge.r, 0), (0, wedge.r)]))
    radius = right[0] - apex[0]
    if not math.isclose(radius, apex[1] - top[1], rel_tol=1e-3) or radius < 0:
        raise UnusableSourceError('its pie is stretched or mirrored; use ax.set_aspect("equal")')
    return Wedge(looks_of(wedge)[0], point(apex), radius, -math.radians(wedge.theta2), -math.radians(wedge.theta1))


def _add_points(ax: Axes, sketch: Sketch, artist: Line2D | PathCollection | patches.Polygon) -> None:
    transform = artist.get_offset_transform() if isinstance(artist, PathCollection) else Artist.get_transform(artist)
    if transform != ax.transData:
        raise UnusableSourceError("some of its marks are moved off their values by a transform")
    vertices = vertices_of(artist)
    present = np.isfinite(vertices).all(axis=1)
    if present.sum() > MOST_MARKS:
        raise UnusableSourceError(f"it has more than {MOST_MARKS} marks, which is the limit")
    # A polar plot hides what lies under its lowest radius, or draws it on the far side of the centre.
    if sketch.polar and (vertices[present, 1] < min(ax.get_ylim())).any():
        raise UnusableSourceError(CLIPPED)
    runs: dict[Look, list[int]] = defaultdict(list)
    looks = looks_of(artist) if present.any() else []
    for index in np.flatnonzero(present).tolist():
        runs[looks[index % len(looks)]].append(index)
    joined = isinstance(artist, patches.Polygon) or (isinstance(artist, Line2D) and artist.get_linestyle() != "None")
    if not joined and isinstance(artist, Line2D) and str(artist.get_marker()).strip().lower() in ("none", ""):
        return
    for look, indices in runs.items():
        (sketch.lines if joined else sketch.markers).append(Run(look, pixels(ax, vertices[indices])))


def _add_fills(ax: Axes, sketch: Sketch, fills: list[Artist]) -> None:
    """A band or a fill only dresses a line, but a radar may be drawn with fills alone."""
    outlined = bool(sketch.lines)
    for fill in fills:
        outline = pixels(ax, vertices_of(fill))
        if not len(outline):
            continue
        if len(outline) > 4 * MOST_MARKS:
            raise UnusableSourceError(MIXED_MARKS)
        bounding = sum(cdist(line.points, outline).min(axis=1).max() < SAME_PLACE for line in sketch.lines)
        if isinstance(fill, patches.Polygon):
            if not outlined:
                _add_points(ax, sketch, fill)
            elif not bounding:
                raise UnusableSourceError(MIXED_MARKS)
        elif bounding > 1 or not outlined:
            raise UnusableSourceError("it has areas, which may be stacked, and not plain lines")


def _keys(ax: Axes, sketch: Sketch) -> list[Key]:
    """The legend's entries for marks. A reference line's entry may have the colour of a series, and is left out."""
    whiskered = {group.get_label(): group.lines[0] for group in ax.containers if isinstance(group, ErrorbarContainer)}
    bands = [one for one in ax.collections if isinstance(one, FillBetweenPolyCollection)]
    others = [*guides_of(ax), *bands]
    foreign = {looks_of(guide)[0] for guide in guides_of(ax)} - set(sketch.looks)
    keys = []
    for legend in legends_of(ax):
        for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
            sample = whiskered.get(text.get_text()) or handle
            if sample and text.get_visible() and all(one.get_label() != text.get_text() for one in others):
                keys += [Key(look, plain_text(text)) for look in looks_of(sample)[:1]]
    return [key for key in keys if key.look not in foreign]
