"""What a panel is to show: its genre, names and axes. The values are drawn later, as shares of the plot."""

import string
import textwrap
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Kind
from exchart.synth.chance import between, often, pick
from exchart.synth.journal.rulers import any_ruler, broken_ruler, log_ruler, plain_ruler
from exchart.synth.spec import Data, Ruler
from exchart.synth.vocabulary import Vocabulary

# Its kind, how often it is drawn, and how often it has one, two, three ... series.
GENRES: dict[str, tuple[Kind, float, tuple[float, ...]]] = {
    "cloud": ("scatter", 15, (4, 4, 2, 1)),
    "fitted": ("scatter", 11, (3, 3, 2, 2, 1)),
    "course": ("line", 18, (3, 5, 2, 2, 0.5)),
    "profile": ("line", 5, (2, 4, 2, 1, 0.5)),
    "dots": ("scatter", 9, (4, 4, 2)),
    "bubbles": ("scatter", 1.5, (3, 1, 1)),
    "curves": ("line", 15, (2, 5, 4, 1, 1)),
    "steps": ("line", 2.5, (1, 5, 2, 1)),
    "loops": ("line", 1, (3, 1)),
    "areas": ("area", 2.5, (0, 2, 3, 2, 1)),
    "bars": ("bar", 16, (4, 4, 2.5, 1.5, 0.6, 0.5)),
    "combined": ("bar", 10, (0, 5, 2)),
    "boxes": ("box", 8.5, (5, 3, 1.5)),
    "histogram": ("histogram", 3, (1,)),
}
# The genre whose axes it has, how often it is drawn, and its least and most series.
BUSY_GENRES: dict[str, tuple[str, float, tuple[int, int]]] = {
    "signals": ("curves", 14, (1, 3)),
    "bundles": ("curves", 20, (2, 8)),
    "orbits": ("curves", 1.5, (1, 3)),
    "courses": ("course", 10, (3, 7)),
    "profiles": ("profile", 7, (3, 7)),
    "chains": ("cloud", 10, (1, 3)),
    "swarms": ("dots", 12, (1, 2)),
    "sampled bars": ("bars", 18, (1, 3)),
    "grouped boxes": ("boxes", 9, (1, 3)),
    "clusters": ("bars", 8, (4, 8)),
    "shares": ("bars", 4, (2, 7)),
}
SYMBOLS = ("α", "β", "γ", "δ", "λ", "μ", "σ", "τ", "ω", "Δ", "k", "n", "N", "t", "T", "V", "x", "h", "I", "L")
OVER_CATEGORIES = ("profile", "dots", "bars", "combined", "boxes")
TREATMENTS = (("C", "N", "P", "NP", "K", "NK", "PK"), ("I", "II", "III", "IV", "V"), ("Low", "Mid", "High", "Max"))
RAISED_UNITS = ("g m⁻²", "µmol m⁻² s⁻¹", "kg ha⁻¹", "m² s⁻¹", "K⁻¹", "µg ml⁻¹", "cm³")


@dataclass(frozen=True)
class Plan:
    genre: str
    # Without values.
    data: Data
    # The axis on the right, which the last series belongs to.
    second: Ruler | None = None
    second_title: str = ""
    # One that says x again in other units.
    top: Ruler | None = None


def random_genre(rng: Generator) -> str:
    return pick(rng, list(GENRES), [weight for _, weight, _ in GENRES.values()])


def random_plan(rng: Generator, genre: str, words: Vocabulary, count: int = 0) -> Plan:
    kind, _, counts = GENRES[genre]
    count = count or 1 + pick(rng, range(len(counts)), counts)
    categories = random_categories(rng, genre, count, words) if genre in OVER_CATEGORIES else ()
    horizontal = often(rng, {"dots": 0.55, "bars": 0.22, "boxes": 0.3}.get(genre, 0))
    stacked = genre == "bars" and count > 1 and often(rng, 0.2 if count < 5 else 0.6)
    if genre == "bars" and not stacked:
        values = pick(
            rng, [plain_ruler(rng, "zero"), plain_ruler(rng), broken_ruler(rng), log_ruler(rng)], [75, 16, 6, 3]
        )
    else:
        values = (
            plain_ruler(rng, "zero")
            if kind in ("bar", "histogram", "area") or genre == "steps"
            else any_ruler(rng, False)
        )
    along = None if categories else plain_ruler(rng) if genre in ("histogram", "steps") else any_ruler(rng, True)
    if along and kind in ("line", "scatter") and genre != "steps" and often(rng, 0.06):
        along, values = plain_ruler(rng, "across"), plain_ruler(rng, "across")
    x_title, value_title = (
        measure(rng, words) if often(rng, share) else "" for share in (0.45 if categories else 0.9, 0.92)
    )
    title = words.sentence(between(rng, 1, 2)) if often(rng, 0.2) else ""
    data = Data(
        kind, words.series(count), (), categories, (), values, along, stacked, horizontal, title, x_title, value_title
    )
    twin = count > 1 and often(rng, {"combined": 0.75, "course": 0.2, "profile": 0.15, "curves": 0.2}.get(genre, 0))
    top = plain_ruler(rng) if often(rng, {"fitted": 0.3, "cloud": 0.03, "curves": 0.03}.get(genre, 0)) else None
    return Plan(genre, data, plain_ruler(rng) if twin else None, words.measure() if twin else "", top)


def busy_plan(rng: Generator, words: Vocabulary, genre: str | None = None) -> Plan:
    """Of a busy genre or a plain one. It may have symbols for names, and a title or names in two lines."""
    busy = pick(rng, list(BUSY_GENRES), [weight for _, weight, _ in BUSY_GENRES.values()])
    genre = genre or pick(rng, [busy, random_genre(rng)])
    if genre in BUSY_GENRES:
        like, _, counts = BUSY_GENRES[genre]
        plan = random_plan(rng, like, words, between(rng, *counts))
        data = replace(plan.data, stacked=genre == "shares", horizontal=plan.data.horizontal and often(rng, 0.4))
        data = replace(data, value_ruler=plain_ruler(rng, "zero")) if genre in ("shares", "clusters") else data
        plan = Plan(genre, data)
    else:
        plan = random_plan(rng, genre, words)
    data = plan.data
    if data.categories and often(rng, 0.35):
        data = replace(data, categories=terse_labels(rng, len(data.categories)))
    if often(rng, 0.2):
        data = replace(data, names=terse_labels(rng, len(data.names)))
    elif len(data.names) < 5 and often(rng, 0.12):
        data = replace(data, names=tuple(textwrap.fill(f"{one} {words.measure()}", 24) for one in data.names))
    if often(rng, 0.15):
        x_title, value_title = (pick(rng, SYMBOLS) + pick(rng, ["", "₁", "₀", " (ms)", "²", "/N"]) for _ in "xy")
        data = replace(data, x_title=x_title, value_title=value_title)
    elif not data.horizontal and often(rng, 0.18):
        data = replace(data, value_title=f"{words.measure()}\n({pick(rng, RAISED_UNITS)})")
    return replace(plan, data=data)


def terse_labels(rng: Generator, count: int) -> tuple[str, ...]:
    """Settings of an experiment, doses or letters."""
    digits, first, symbol = between(rng, 1, 3), between(rng, 0, 5), pick(rng, SYMBOLS)
    forms = [
        [f"{value:.{digits + (count > 8)}f}" for value in np.sort(rng.random(count))],
        [f"{2 ** (first + index % 14)}" for index in range(count)],
        [f"{symbol} = {first + index}" for index in range(count)],
        [f"{(1, 3)[index % 2] * 10.0 ** (index % 12 // 2 - first % 3):g}" for index in range(count)],
        [string.ascii_uppercase[index] for index in rng.permutation(max(count, 26))[:count] % 26],
        [
            pick(rng, ["WT", "KO", "Ctrl", "Sham", "Veh", "+/+", "−/−", "−", "+", "0", "Pre", "Post"])
            for _ in range(count)
        ],
    ]
    return tuple(pick(rng, forms))


def measure(rng: Generator, words: Vocabulary) -> str:
    name = words.measure()
    return f"{name} ({pick(rng, RAISED_UNITS)})" if "(" not in name and often(rng, 0.4) else name


def random_categories(rng: Generator, genre: str, count: int, words: Vocabulary) -> tuple[str, ...]:
    if genre in ("profile", "combined"):
        return words.sequence(between(rng, 4, pick(rng, [7, 14])))
    length = between(rng, 2, max(4, 12 // count) if often(rng, 0.3) else pick(rng, [3, 5]))
    length = between(rng, 6, max(6, 36 // max(count, 2))) if genre == "bars" and often(rng, 0.12) else length
    short = pick(rng, TREATMENTS)
    if length <= len(short) and often(rng, 0.3):
        return short[:length]
    return words.sequence(length) if often(rng, 0.3) else words.names(length, ("groups", "codes", "places"))
