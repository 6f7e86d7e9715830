"""A seed's plan: a genre, its data, and what its author chose."""

import textwrap
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.chance import often, pick
from exchart.synth.rulers import linear_ruler, log_ruler
from exchart.synth.spec import Data, LegendPlace, Ruler
from exchart.synth.tools.notes import headroom, with_notes
from exchart.synth.tools.plan import LETTER_WIDTH, Plan, Series, Style
from exchart.synth.tools.series import GENRES, random_table, series_of, told_apart
from exchart.synth.vocabulary import Vocabulary

# How often each choice is made, by genre.
CHOICES = {
    "horizontal": {"bars": 0.25, "stacked": 0.35, "boxes": 0.25},
    "stacked": {"areas": 0.7},
    "markers": {"scatter": 1, "bubbles": 1, "course": 0.8, "profile": 0.75, "combined": 0.7, "radar": 0.4},
    "second-axis": {"combined": 0.7, "course": 0.45, "profile": 0.4, "dense-curve": 0.45},
    "error-bars": {"bars": 0.5, "course": 0.4, "profile": 0.45, "scatter": 0.15},
    "printed": {"bars": 0.25, "profile": 0.3, "pie": 0.5},
    "monochrome": dict.fromkeys(GENRES.keys() - {"pie", "bubbles", "areas"}, 0.27),
    "hatched": {"bars": 0.25, "stacked": 0.25, "combined": 0.15},
    "log-y": {"bars": 0.35, "course": 0.1, "dense-curve": 0.12, "scatter": 0.1},
    "reversed-x": {"dense-curve": 0.1, "scatter": 0.04},
    "reversed-y": {"course": 0.05, "dense-curve": 0.05, "scatter": 0.05},
    "donut": {"pie": 0.4},
    "filled": {"radar": 0.6},
    "size-legend": {"bubbles": 0.7},
    "fit-line": {"scatter": 0.35},
    "rule": {"bars": 0.15, "course": 0.15, "profile": 0.15, "dense-curve": 0.15, "scatter": 0.15, "boxes": 0.1},
    "bracket": {"bars": 0.3, "boxes": 0.3},
    "arrow": {"course": 0.15, "dense-curve": 0.2, "scatter": 0.1},
    "period": {"course": 0.15, "dense-curve": 0.2, "steps": 0.1},
}
# The first of each pair rules out the others.
CONFLICTS = {
    "second-axis": {"error-bars", "printed", "log-y", "reversed-y", "rule", "arrow"},
    "horizontal": {"bracket"},
    "log-x": {"fit-line"},
    "log-y": {"fit-line", "printed"},
    "reversed-y": {"arrow"},
    "printed": {"bracket"},
}


def random_plan(seed: int, lacks: Collection[str] = ()) -> Plan:
    """`lacks` names what a tool cannot draw: genres, choices, and a genre's choices such as `horizontal boxes`."""
    rng, reserved = np.random.default_rng(seed), seed in BENCHMARK_SEEDS
    genres = [genre for genre in GENRES if genre not in lacks]
    genre = pick(rng, genres, [GENRES[genre][2] for genre in genres])
    data, words = random_table(rng, genre, reserved), Vocabulary(rng, reserved)
    tags = random_tags(rng, genre, data, lacks)
    series = told_apart(rng, series_of(rng, genre, data, tags), tags)
    style, labels = random_style(rng, data, series, tags)
    if style.legend == "none":
        series = [replace(series[0], name="")]
    along = data.x_ruler or Ruler(-0.6, len(labels) - 0.4, tuple(range(len(labels))), labels, "category")
    if data.x_ruler:
        along = ticked(rng, along, "reversed-x" in tags)
    first, second = ([one for one in series if one.on_second_axis == side] for side in (False, True))
    room = headroom(style, tags)
    value_axis = ticked(rng, value_ruler(rng, first, tags, room), "reversed-y" in tags)
    second_axis = ticked(rng, value_ruler(rng, second, tags, room), False) if second else None
    if genre == "radar" and data.value_ruler:
        value_axis = replace(data.value_ruler, labels=tuple(f"{tick:.10g}" for tick in data.value_ruler.ticks))
    along_title, value_title = (words.measure() if often(rng, share) else "" for share in (0.4 if labels else 0.9, 0.9))
    # Only the axes' titles say which series is read on which.
    value_title = first[0].name if second and len(first) == 1 else value_title
    title = data.title if often(rng, 0.5) and len(data.title) * style.font_size * 0.8 < style.width else ""
    tags |= {f"legend-{style.legend}", f"ticks-{style.ticks}"}
    axes, titles = (along, value_axis, second_axis), (title, along_title, value_title)
    plan = Plan(GENRES[genre][0], tuple(series), style, *axes, *titles, frozenset(tags))
    return with_notes(rng, plan, words)


def random_tags(rng: Generator, genre: str, data: Data, lacks: Collection[str]) -> set[str]:
    tags = {genre} | {tag for tag, shares in CHOICES.items() if often(rng, shares.get(genre, 0))}
    values, count = np.array(data.values), len(data.names)
    low, high = np.nanmin(values), np.nanmax(values)
    facts = {
        "log-y": data.value_ruler and data.value_ruler.scale == "log",
        "log-x": data.x_ruler and data.x_ruler.scale == "log",
        "dates": data.x_ruler and data.x_ruler.scale == "date",
        "multi-series": count > 1,
        "negative": low < 0,
        "single-letters": data.categories and all(len(name) == 1 and name.isalpha() for name in data.categories),
    }
    tags |= {tag for tag, holds in facts.items() if holds}
    impossible = {
        "log-y": low <= 0 or high < 5 * low,
        "second-axis": count != 2 and genre != "combined",
        "stacked": count == 1,
        "error-bars": values.size > 48,
        "printed": low < 0 or not 1 < high < 1e4 or values.size > 12 or (genre == "profile" and count > 1),
        "reversed-x": facts["dates"],
    }
    tags -= {tag for tag, holds in impossible.items() if holds}
    tags = {tag for tag in tags if tag not in lacks and f"{tag} {genre}" not in lacks}
    for tag, others in CONFLICTS.items():
        tags -= others if tag in tags else set()
    if "error-bars" in tags:
        tags |= {tag for tag in ("one-sided", "capless") if often(rng, 0.3)}
    return tags


def random_style(rng: Generator, data: Data, series: list[Series], tags: set[str]) -> tuple[Style, tuple[str, ...]]:
    """Also the category labels, wrapped if need be. The plot is made large enough for its text."""
    font, width = pick(rng, [7, 8, 9, 10, 11]), rng.uniform(190, 360)
    letter, is_round, labels = font * LETTER_WIDTH, data.kind in ("pie", "radar"), data.categories
    places: list[LegendPlace] = ["none", "inside", "right", "top", "bottom", "direct"]
    weights = [
        12 * (len(series) == 1),
        5 * (not is_round and tags.isdisjoint({"horizontal", "reversed-y", "size-legend"})),
        3 * ("second-axis" not in tags),
        1.5,
        1.5,
        9 * (data.kind == "pie") + 3 * (series[0].shape == "line" and ends_apart(series, tags)),
    ]
    legend = pick(rng, places, weights)
    key = letter * (max(len(one.name) * (1.25 if one.name.isupper() else 1) for one in series) + 8)
    width = max(width, 1.3 * key, font * (3.6 * len(series) if "printed" in tags else 1.8) * len(labels))
    width = max(width, font * (42 if "dates" in tags else 28 if data.x_ruler or "horizontal" in tags else 0))
    abreast = legend in ("top", "bottom") or (legend == "inside" and often(rng, 0.35))
    columns = max(1, min(len(series), int(width // key))) if abreast else 1
    rows, height = -(-len(series) // columns), width * rng.uniform(0.55, 0.85)
    height = max(height, font * (2 * len(labels) * len(series) ** 0.7 if "horizontal" in tags else 14))
    legend_height = font * (1.6 * rows + 1)
    height = max(height, (2.5 * legend_height + 10 * font) * (legend == "inside"))
    width, height = (font * 20,) * 2 if is_round else (width, height)
    longest, slant, fitting = max(map(len, labels), default=0), 0, int(0.9 * width / max(len(labels), 1) / letter)
    if longest > fitting and not is_round and "horizontal" not in tags:
        if max(len(word) for label in labels for word in label.split()) <= fitting and often(rng, 0.7):
            labels = tuple(textwrap.fill(label, fitting, break_on_hyphens=False) for label in labels)
            tags.add("wrapped-labels")
        else:
            slant = pick(rng, [45, 45, 60, 90])
            tags.add("rotated-labels")
    lines = max((label.count("\n") for label in labels), default=0)
    below = 4 * font + (letter * longest * np.sin(np.radians(slant)) if slant else 1.3 * font * lines)
    left = 3 * font + letter * (longest if "horizontal" in tags else max(9, 0.6 * longest * bool(slant)))
    margins = [below, left, 3 * font, font * (8 if "second-axis" in tags else 3)]
    if is_round:
        margins = [3 * font, letter * (longest + 5), 4 * font, letter * (longest + 5)]
    if legend in ("bottom", "top", "right"):
        margins[{"bottom": 0, "top": 2, "right": 3}[legend]] += key if legend == "right" else legend_height
    is_veiled = not tags.isdisjoint({"bubbles", "radar"}) or ("areas" in tags and "stacked" not in tags)
    return Style(
        font_size=font,
        width=round(width),
        height=round(height),
        margins=(margins[0], margins[1], margins[2], margins[3]),
        legend=legend,
        legend_columns=columns,
        legend_height=legend_height,
        slant=slant,
        ticks=pick(rng, ("out", "in", "none"), [6, 3, 1]),
        grid=pick(rng, ("none", "values", "both"), [5, 2, 3]),
        framed=often(rng, 0.55),
        serif=often(rng, 0.25),
        outlined=not tags.isdisjoint({"monochrome", "hatched", "histogram", "boxes"}) or often(rng, 0.35),
        opacity=0.35 if is_veiled else 1,
        capped="capless" not in tags,
        line_width=round(rng.uniform(0.6, 2 if "markers" in tags else 2.8), 1),
        marker_size=round(rng.uniform(3.5, 7), 1),
    ), labels


def ends_apart(series: list[Series], tags: set[str]) -> bool:
    """Whether each curve's name would have room beside its right end."""
    if tags.isdisjoint({"course", "dense-curve"}) or not tags.isdisjoint({"second-axis", "reversed-x", "log-y"}):
        return False
    span = np.ptp(np.concatenate([one.values for one in series]))
    return bool((np.diff(sorted(one.values[-1] for one in series)) > 0.12 * span).all())


def value_ruler(rng: Generator, series: list[Series], tags: set[str], room: float) -> Ruler:
    """An axis that holds all of the series, and has the share `room` free above them."""
    drawn = [part for one in series for part in (one.tops, one.ends, one.samples) if part is not None]
    values: Floats = np.concatenate([part.ravel() for part in drawn])
    low, high = values.min(), values.max()
    if "log-y" in tags:
        foot = 10 ** np.floor(np.log10(low / 1.5))
        return log_ruler(rng, np.array([low / 1.5, foot * (1.2 * high / foot) ** (1 / (1 - room))]))
    if series[0].shape in ("bar", "area", "step") or (0 < low < 0.4 * high and often(rng, 0.3)):
        low, high = min(low, 0), max(high, 0)
    span = (high - low) / (1 - room)
    edge = span * (0.12 if "bubbles" in tags else 0.02)
    extent = np.array([low - edge * (low != 0), low + span + edge])
    return linear_ruler(rng, extent, zero=False, most=6 if "horizontal" in tags else 8)


def ticked(rng: Generator, ruler: Ruler, reverse: bool) -> Ruler:
    """Most authors leave the ticks to the tool. Those who do not, type them in ASCII."""
    ends = sorted((ruler.first, ruler.last), reverse=reverse)
    ruler = replace(ruler, first=ends[0], last=ends[1])
    typed = "".join(ruler.labels)
    if ruler.scale == "date" or (often(rng, 0.3) and typed.isascii() and len(typed) < 40 and not ruler.multiplier):
        return ruler
    return Ruler(ruler.first, ruler.last, (), (), ruler.scale)
