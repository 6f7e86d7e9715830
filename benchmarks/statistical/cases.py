"""Random tables for each of the five groups of charts, with what the two drawing tools need to know of them."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats

CATEGORIES = (
    "Control Low Medium High Extreme Recovery",
    "Liver Kidney Heart Lung Spleen Brain",
    "WT KO Het Rescue Sham Mock",
    "Forest Meadow Marsh Dune Heath Field",
    "CK N P NP NK NPK",
    "Spring Summer Autumn Winter Mean Total",
)
SERIES = ("Placebo,Low dose,High dose", "Male,Female,Juvenile", "Site A,Site B,Site C", "Ambient,Warmed,Shaded")
QUANTITIES = ("Biomass (g)", "Concentration (mg/l)", "Response", "Yield (t/ha)", "Rainfall (mm)", "Activity (U)")
X_TITLES = ("Time (h)", "Dose (mg)", "Distance (m)", "Age (days)", "Temperature")
GREYS = ("#FFFFFF", "#A0A0A0", "#505050")
PALETTES = (("#E69F00", "#56B4E9", "#009E73"), ("#F8766D", "#00BA38", "#619CFF"), ("#9400D3", "#009E73", "#D55E00"))


@dataclass(frozen=True)
class Layer:
    """A series. Over categories its `x` are their indices; dates are days since 1970."""

    name: str
    # bar, box, points, line, or both (points on a line)
    mark: str
    x: Floats
    y: Floats
    # Any of low, high, x_low, x_high, q1 and q3, with a value for each mark.
    more: dict[str, Floats] = field(default_factory=dict)
    # Rows of category and value.
    outliers: Floats = field(default_factory=lambda: np.empty((0, 2)))
    second: bool = False
    # How far it is drawn beside its categories, and how wide a bar or a box is, in categories.
    dodge: float = 0
    width: float = 0


@dataclass(frozen=True)
class Case:
    layers: tuple[Layer, ...]
    categories: tuple[str, ...] = ()
    x_scale: str = "linear"
    y_scale: str = "linear"
    horizontal: bool = False

    @property
    def log_axes(self) -> str:
        return "x" * (self.x_scale == "log") + "y" * (self.y_scale == "log")


def magnitude(rng: Generator) -> float:
    return float(10 ** rng.uniform(-0.5, 3.3))


def names_of(rng: Generator, count: int) -> list[str]:
    return str(rng.choice(SERIES)).split(",")[:count] if count > 1 else [""]


def categories_of(rng: Generator, least: int = 2, most: int = 6) -> tuple[str, ...]:
    return tuple(str(rng.choice(CATEGORIES)).split()[: rng.integers(least, most + 1)])


def dodged(rng: Generator, layers: list[Layer], span: float, fill: float = 1) -> tuple[Layer, ...]:
    pitch = span * rng.uniform(0.85, 1.1) / len(layers)
    middle = (len(layers) - 1) / 2
    return tuple(replace(one, dodge=(i - middle) * pitch, width=pitch * fill) for i, one in enumerate(layers))


def courses(rng: Generator, count: int, length: int) -> Floats:
    """Series between 0.1 and 1 that wander, and may cross, but mostly keep apart."""
    t = np.linspace(0, 1, length)
    shared = 0.2 * np.sin(t * rng.uniform(2, 7) + rng.uniform(0, 6))
    own = np.array([level + rng.uniform(-0.25, 0.25) * t for level in rng.permutation(count) * 0.4])
    values = shared + own + rng.normal(0, 0.05, own.shape)
    return np.asarray(0.15 + 0.85 * (values - values.min()) / np.ptp(values))


def with_errors(rng: Generator, layer: Layer, size: float, style: str) -> Layer:
    up, down = np.minimum(size * rng.uniform(0.4, 1.3, (2, len(layer.y))), 0.8 * layer.y)
    ends = {"high": layer.y + up, "low": layer.y - (down if style == "asymmetric" else up)}
    return replace(layer, more={"high": ends["high"]} if style == "one-sided" else ends)


def error_bars(rng: Generator) -> Case:
    form, count, top = rng.choice(["bar", "bar", "dots", "both", "points"]), rng.integers(1, 4), magnitude(rng)
    style = str(rng.choice(["symmetric", "symmetric", "asymmetric", "one-sided"]))
    size = top * rng.uniform(0.06, 0.13)
    if form in ("bar", "dots"):
        categories = categories_of(rng, most=5)
        x, mark = np.arange(len(categories)), "bar" if form == "bar" else "points"
        layers = [Layer(name, mark, x, top * rng.uniform(0.2, 1, len(x))) for name in names_of(rng, count)]
        layers = [with_errors(rng, layer, size, style) for layer in layers]
        span, fill = (0.78, rng.choice([1, 0.88])) if form == "bar" else (0.45, 1)
        return Case(dodged(rng, layers, span, fill), categories, horizontal=rng.random() < 0.25)
    length, step, layers = rng.integers(5, 10), rng.choice([1, 2, 5, 10]), []
    across = form == "points" and rng.random() < 0.6
    for name, y in zip(names_of(rng, count), courses(rng, count, length), strict=True):
        x = step * (np.arange(1.0, length + 1) + (rng.uniform(-0.3, 0.3, length) if form == "points" else 0))
        layer = with_errors(rng, Layer(name, str(form), x, top * y), size, style)
        reach = step * rng.uniform(0.2, 0.4, length)
        layers.append(replace(layer, more=layer.more | {"x_low": x - reach, "x_high": x + reach}) if across else layer)
    return Case(tuple(layers))


def box_plots(rng: Generator) -> Case:
    """Tukey's boxes of random samples."""
    count, top, categories, layers = rng.choice([1, 1, 2, 3]), magnitude(rng), categories_of(rng, most=5), []
    for name in names_of(rng, count):
        shape = len(categories), rng.integers(15, 50)
        noise = rng.standard_t(7, shape).clip(-4, 4) * rng.uniform(0.06, 0.13, (shape[0], 1))
        samples = top * (rng.uniform(0.55, 1, (shape[0], 1)) + noise)
        q1, median, q3 = np.percentile(samples, [25, 50, 75], axis=1)
        out = abs(samples - (q1 + q3)[:, None] / 2) > 2 * (q3 - q1)[:, None]
        low, high = samples.min(1, where=~out, initial=np.inf), samples.max(1, where=~out, initial=-np.inf)
        outliers = np.column_stack([np.nonzero(out)[0], samples[out]])
        more = {"low": low, "q1": q1, "q3": q3, "high": high}
        layers.append(Layer(name, "box", np.arange(shape[0]), median, more, outliers))
    return Case(dodged(rng, layers, 0.72, rng.uniform(0.7, 0.9)), categories, horizontal=rng.random() < 0.3)


def second_axes(rng: Generator) -> Case:
    names = [str(name).split(" (")[0] for name in rng.permutation(QUANTITIES)[:2]]
    categories = categories_of(rng, least=4) if rng.random() < 0.5 else ()
    x = np.arange(len(categories)) if categories else np.arange(rng.integers(6, 14)) * float(rng.choice([1, 2, 5]))
    marks = ("bar" if categories else str(rng.choice(["both", "line"])), str(rng.choice(["both", "both", "line"])))
    layers = (
        Layer(name, mark, x, magnitude(rng) * courses(rng, 1, len(x))[0], second=bool(i), width=0.65 * (mark == "bar"))
        for i, (name, mark) in enumerate(zip(names, marks, strict=True))
    )
    return Case(tuple(layers), categories)


def dates(rng: Generator) -> Case:
    count, length, top = rng.integers(1, 3), rng.integers(8, 25), magnitude(rng)
    mark = str(rng.choice(["both", "points", "line"]))
    days = rng.choice([2, 7, 14, 30, 90]) * (np.arange(length) + (mark == "points") * rng.uniform(-0.3, 0.3, length))
    x = np.round(rng.integers(11_000, 19_000) + days)
    ys = top * courses(rng, count, length)
    return Case(tuple(Layer(name, mark, x, y) for name, y in zip(names_of(rng, count), ys, strict=True)), (), "date")


def log_axes(rng: Generator) -> Case:
    logs, count, length = str(rng.choice(["y", "y", "x", "xy", "bar"])), rng.integers(1, 4), rng.integers(6, 13)
    first, decades = rng.uniform(-3, 2), rng.uniform(1.3, 5)
    if logs == "bar":
        categories = categories_of(rng, least=3)
        y = 10 ** (0.3 + decades * rng.permutation(np.linspace(0.1, 1, len(categories))))
        return Case((Layer("", "bar", np.arange(len(y)), y, width=0.7),), categories, y_scale="log")
    mark, steps = str(rng.choice(["both", "points", "points"])), np.arange(1.0, length + 1)
    x = 10 ** (rng.uniform(-3, 1) + steps / length * rng.uniform(1.5, 5)) if "x" in logs else steps * 2
    ys = courses(rng, count, length)
    ys = 10 ** (first + decades * ys) if "y" in logs else magnitude(rng) * ys
    layers = tuple(Layer(name, mark, x, y) for name, y in zip(names_of(rng, count), ys, strict=True))
    return Case(layers, (), *("log" if axis in logs else "linear" for axis in "xy"))


GROUPS = {"error-bars": error_bars, "boxes": box_plots, "second-axes": second_axes, "dates": dates, "logs": log_axes}
