"""What only some marks have: samples, the size of their group, a weight, a colour, and the ends of a floating bar."""

from exchart.core import digits
from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.entries import Entries
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, level_with, shows
from exchart.core.parts import Parts
from exchart.core.record import Point
from exchart.core.table import Entry
from exchart.review.edits.dots import first_rows, gathered
from exchart.review.edits.marks import moved
from exchart.review.edits.spots import Pixel, Spot, mark_at, spots_of, with_marks
from exchart.review.edits.stacks import is_floating
from exchart.review.edits.typed import typed_value


def is_sample(name: str) -> bool:
    return name.startswith("sample ")


def is_extra(chart: Chart, name: str) -> bool:
    floating = name in ("from", "to") and is_floating(chart)
    return floating or is_sample(name) or name in ("samples", "n", "weight", "colour")


def extra_pixels(chart: Chart, mark: Mark) -> Parts:
    samples = {f"sample {number}": at for number, at in enumerate(mark.samples, 1)}
    return samples | ({"colour": mark.colour} if mark.colour and chart.colours else {})


def numbers_of(entries: Entries, series: Series, mark: Mark) -> dict[str, Entry]:
    """All that the mark has besides its value and its x, by the names of their cells."""
    numbers = entries.further(series, mark)
    samples = {f"sample {number}": entries.level(series, mark, at) for number, at in enumerate(mark.samples, 1)}
    numbers |= samples | ({"samples": " ".join(map(str, samples.values()))} if samples else {})
    if mark.colour and entries.chart.colours and entries.chart.kind == "heatmap":
        numbers["colour"] = entries.value(series, mark)
    return numbers | ({"n": digits.exact(mark.n)} if mark.n else {})


def add_sample(chart: Chart, spot: Spot, at: Pixel) -> Chart:
    mark = mark_at(chart, spot)
    _axis(chart, spot, "samples")
    return with_marks(chart, {spot: mark.but(samples=(*mark.samples, at))})


def move_extra(chart: Chart, spot: Spot, name: str, to: Point) -> Chart:
    """A heat map's cell is measured again where its colour now is."""
    mark, axis = mark_at(chart, spot), _axis(chart, spot, name)
    if name == "colour":
        own = mark.but(stated=None, origin="corrected", doubt="") if chart.kind == "heatmap" else mark
        return with_marks(chart, {spot: own.but(colour=level_with(axis, mark.colour or axis.start, to))})
    if name in ("from", "to"):
        return moved(chart, spot, level_with(axis, mark.at, to), "base" if name == "from" else "at", followed=False)
    if name not in (pixels := extra_pixels(chart, mark)):
        raise InputError(f"the mark has no `{name}` to move.")
    return with_marks(chart, {spot: mark.but(samples=_samples(pixels | {name: to}))})


def with_extra_typed(chart: Chart, spot: Spot, name: str, texts: list[str]) -> Chart:
    """No text removes it."""
    mark = mark_at(chart, spot)
    if name == "n":
        return with_count(chart, _group_of(chart, spot), "".join(texts))
    if name == "weight":
        return with_marks(chart, {spot: mark.but(weight=typed_value(texts[0], None) if texts else None)})
    axis, pixels = _axis(chart, spot, name), extra_pixels(chart, mark)
    if name == "samples":
        places = [*mark.samples, *[mark.at] * len(texts)]
        samples = tuple(pixel_for(axis, at, text) for at, text in zip(places, texts, strict=False))
        return with_marks(chart, {spot: mark.but(samples=samples)})
    if texts:
        return move_extra(chart, spot, name, pixel_for(axis, pixels.get(name, mark.at), texts[0]))
    if name in ("from", "to") or chart.kind == "heatmap":
        raise InputError(f"`{name}` cannot be left empty. To delete the whole mark, select its value.")
    pixels.pop(name, None)
    return with_marks(chart, {spot: mark.but(samples=_samples(pixels), colour=pixels.get("colour"))})


def with_count(chart: Chart, spots: list[Spot], text: str) -> Chart:
    count = typed_value(text, None) if text.strip() else None
    if count is not None and (count < 1 or count != int(count)):
        raise InputError(f'"{text.strip()}" is no n. Write a whole number from 1.')
    return with_marks(chart, {spot: mark_at(chart, spot).but(n=count and int(count)) for spot in spots})


def pixel_for(axis: Axis, near: Point, text: str, offset: float = 0) -> Point:
    value = typed_value(text, axis) + offset
    if not shows(axis, value):
        raise InputError(f"the axis has no place for {text.strip()}.")
    return at_value(axis, near, value)


def _samples(pixels: Parts) -> tuple[Point, ...]:
    return tuple(at for name, at in pixels.items() if is_sample(name))


def _axis(chart: Chart, spot: Spot, name: str) -> Axis:
    axis = chart.colours if name == "colour" else None if chart.polar else chart.value_axis(chart.series[spot[0]])
    if axis is None or axis.scale == "category" or (chart.kind == "heatmap" and name != "colour"):
        raise InputError(f"these marks can have no `{name}`.")
    return axis


def _group_of(chart: Chart, spot: Spot) -> list[Spot]:
    """Dots that no bar or line sums up share their n."""
    if not (whole := gathered(chart)).are_samples(whole.series[spot[0]]):
        return [spot]
    firsts = first_rows(chart)
    return [one for one, _ in spots_of(chart) if one[0] == spot[0] and firsts[one[1]] == firsts[spot[1]]]
