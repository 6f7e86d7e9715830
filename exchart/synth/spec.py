"""What to draw, said once for both back ends."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from exchart.core.axes import Scale
from exchart.core.chart import Kind
from exchart.core.record import Floats

Colour = tuple[float, float, float]
LegendPlace = Literal["none", "top", "bottom", "left", "right", "inside", "direct"]


@dataclass(frozen=True)
class Ruler:
    """A continuous axis. `first` is the value at the left or the bottom, and may be the larger."""

    first: float
    last: float
    ticks: tuple[float, ...]
    labels: tuple[str, ...]
    scale: Scale = "linear"
    # Printed once at the axis's end, such as `1e6`.
    multiplier: str = ""
    unit: str = ""
    suffix_factor: float = 1
    # A broken axis is another ruler from this share of its length on. Both span the whole length.
    break_share: float = 0
    beyond: "Ruler | None" = None


@dataclass(frozen=True)
class Form:
    """A table's shape, before it has names or values."""

    kind: Kind
    # How many marks each series has.
    lengths: tuple[int, ...]
    stacked: bool = False
    # Lines over a continuous x, not over categories.
    continuous: bool = False


@dataclass(frozen=True)
class Data:
    kind: Kind
    # A lone series may have the name "". A pie has one series, of percentages.
    names: tuple[str, ...]
    # For each series: a value per category (nan where there is no mark), or per x.
    values: tuple[Floats, ...]
    categories: tuple[str, ...] = ()
    xs: tuple[Floats, ...] = ()
    value_ruler: Ruler | None = None
    x_ruler: Ruler | None = None
    stacked: bool = False
    horizontal: bool = False
    title: str = ""
    x_title: str = ""
    value_title: str = ""
    # Its names are the benchmark's, and so must be those in the notes around it.
    reserved: bool = False


@dataclass(frozen=True)
class Font:
    family: str
    regular: Path
    bold: Path


@dataclass(frozen=True)
class Style:
    """The choices that both back ends honour. Each draws its finer details from the generator that it is given."""

    size: tuple[int, int]
    font: Font
    font_size: float
    # At least one for each series, and for each category of a pie.
    colours: tuple[Colour, ...]
    paper: Colour
    panel: Colour
    ink: Colour
    grid: Colour
    # "direct" puts names beside the lines or wedges, and "none" is only for a lone series.
    legend: LegendPlace
    print_values: bool
    markers: bool
    line_width: float
    marker_size: float
    # How many times as often rare looks are drawn, such as whiskers and hatches. Training needs more of them.
    oddity: float = 1
    # Font sizes by which an exponent is raised; with 0, it is in the font's own raised digits.
    raised: float = 0
    # Whether labels may slant though they fit, gridlines lie over the bars, and the legend over the marks.
    busy: bool = False
