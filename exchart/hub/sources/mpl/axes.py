"""A plot's axes as drawn, in pixels from the figure's top left corner."""

import math
import re
from collections.abc import Callable

import numpy as np
from matplotlib import dates
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as PlotAxis
from matplotlib.cbook import is_math_text
from matplotlib.colors import to_rgba
from matplotlib.projections.polar import PolarAxes, ThetaFormatter
from matplotlib.text import Text
from numpy.typing import ArrayLike

from exchart.core.axes import Axis, Polar, Tick
from exchart.core.record import Floats, point
from exchart.hub.sources.scales import SAME_PLACE
from exchart.hub.sources.sketch import DrawnAxis, Label, one_line
from exchart.hub.sources.skipping import UnusableSourceError

AUTOMATIC_DATES = (dates.AutoDateFormatter, dates.ConciseDateFormatter)


def flipped(artist: Artist, display: ArrayLike) -> Floats:
    """From matplotlib's pixels, which count upwards, to ours, and back."""
    figure = artist.get_figure(root=True)
    assert figure
    return np.asarray(display, float) * (1, -1) + (0, figure.bbox.height)


def pixels(ax: Axes, points: ArrayLike) -> Floats:
    return flipped(ax, ax.transData.transform(np.asarray(points, float)))


def plain_text(text: Text) -> str:
    """Without the TeX that matplotlib's own formatters wrap around numbers."""
    written = text.get_text()
    if r"\mathdefault" in written or (is_math_text(written) and not re.search(r"[^\W\d]", written)):
        written = re.sub(r"\\mathdefault|[${}]", "", written).replace(r"\times", "×")
    return written.replace(r"\$", "$")


def cartesian_axis(ax: Axes, along: int) -> DrawnAxis:
    axis, corners = (ax.xaxis, ax.yaxis)[along], flipped(ax, ax.bbox.corners())
    ruled = _axis(ax, axis, along, corners[0], corners[2 - along])
    formatter = axis.get_major_formatter()
    if to_days := _to_days(formatter):
        return DrawnAxis(ruled.but(scale="date"), "", to_days, whole_labels=isinstance(formatter, dates.DateFormatter))
    return DrawnAxis(ruled, plain_text(axis.get_offset_text()))


def polar_frame(ax: PolarAxes) -> tuple[Polar, DrawnAxis, list[Label]]:
    """The circle, the radial axis and the named spokes."""
    (low, high), way = ax.get_ylim(), math.radians(ax.get_rlabel_position())
    centre, end, opposite = pixels(ax, [(way, low), (way, high), (way + math.pi, low)])
    if math.dist(centre, opposite) > SAME_PLACE or not math.isclose(abs(np.ptp(ax.get_xlim())), math.tau, rel_tol=1e-3):
        raise UnusableSourceError("its polar plot is not a whole disc")
    spokes: list[Label] = []
    for angle, text in {} if isinstance(ax.xaxis.get_major_formatter(), ThetaFormatter) else _shown(ax, ax.xaxis, 0):
        rim = point(pixels(ax, [(angle, high)])[0])
        # The closing corner often brings the first spoke's label a second time.
        if not any(math.dist(rim, spoke.at) < SAME_PLACE and spoke.text == text for spoke in spokes):
            spokes.append(Label(text, rim))
    drawn = DrawnAxis(_axis(ax, ax.yaxis, 1, centre, end), plain_text(ax.yaxis.get_offset_text()))
    return Polar(centre=point(centre), radius=math.dist(centre, end)), drawn, spokes


def _axis(ax: Axes, axis: PlotAxis, along: int, start: Floats, end: Floats) -> Axis:
    if axis.get_scale() not in ("linear", "log"):
        raise UnusableSourceError(f"it has a {axis.get_scale()} axis, which is neither linear nor logarithmic")
    first, last = axis.get_view_interval()
    ruled = Axis(
        scale="log" if axis.get_scale() == "log" else "linear",
        start=point(start),
        end=point(end),
        start_value=first,
        end_value=last,
        title=one_line(axis.get_label_text()),
    )
    shown = [(value, text) for value, text in sorted(_shown(ax, axis, along)) if value > 0 or ruled.scale != "log"]
    inside = [(value, text) for value, text in shown if -1e-9 <= ruled.share_of(value) <= 1 + 1e-9]
    return ruled.but(ticks=tuple(Tick(at=ruled.pixel_of(value), text=text, value=value) for value, text in inside))


def _shown(ax: Axes, axis: PlotAxis, along: int) -> list[tuple[float, str]]:
    """The place and the text of each tick label that can be seen."""
    ground = (ax if isinstance(ax, PolarAxes) else ax.figure).get_facecolor()
    labels = [
        (float(label.get_position()[along]), plain_text(label))
        for label in (axis.get_ticklabels(which="both") if ax.axison and axis.get_visible() else [])
        if (ink := to_rgba(label.get_color(), label.get_alpha()))[3] and ink != ground and plain_text(label).strip()
    ]
    return list(dict.fromkeys(labels))


def _to_days(formatter: object) -> Callable[[Floats], Floats] | None:
    if isinstance(formatter, (dates.DateFormatter, *AUTOMATIC_DATES)):
        return lambda values: values - dates.date2num(np.datetime64("1970-01-01"))
    if type(formatter).__name__ != "TimeSeries_DateFormatter":
        return None
    import pandas as pd

    def from_periods(ordinals: Floats) -> Floats:
        periods = pd.PeriodIndex.from_ordinals(ordinals.round().astype(int), freq=vars(formatter)["freq"])
        # pandas labels a week with its last day, and any other period with its first.
        times = periods.end_time.normalize() if periods.freqstr.startswith("W") else periods.start_time
        return np.asarray((times - pd.Timestamp(0)) / pd.Timedelta(days=1))

    return from_periods
