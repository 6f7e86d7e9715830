"""The paper's pipeline for one chart (its section 5.2), which the benchmark and the chart-table pairs share."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from exchart.core.chart import Kind
from exchart.hub.legibility import USUAL_MARKER, IllegibleError, layout_flaw, tone_flaw
from exchart.hub.tables import canonical, with_round_values
from exchart.hub.value_labels import with_values
from exchart.synth import mpl, vega
from exchart.synth.augment import augment
from exchart.synth.chance import between, often, pick
from exchart.synth.data import data_of
from exchart.synth.drawing import Drawing
from exchart.synth.spec import Data, Form, Style
from exchart.synth.style import mix, random_style
from exchart.synth.vocabulary import is_reserved

# 8 bar charts to 7 of each other type, as in the paper's table 3, in an order that keeps any first rows balanced.
ROUND: tuple[Kind, ...] = ("bar", "line", "scatter", "pie", "radar") * 7 + ("bar",)
# Of the charts that are not radars, which Vega-Lite lacks.
VEGA_SHARE = 0.2
# About four pictures in five then get at least one augmentation.
STRENGTH = 1.5
# An augmentation that spoils a legible chart is drawn again so many times.
AUGMENTATION_TRIES = 3
# Pixels. Smaller text is legible when clean, but not once it is turned or noisy.
SMALLEST_FONT = 10
# Pixels. A smaller marker looks like a speck of noise.
SMALLEST_MARKER = 6
# RGB distance, in shares of white, from a polar grid to its ground. Without its rings, a radius cannot be read.
FAINTEST_WEB = 0.25


@dataclass(frozen=True)
class Specimen:
    data: Data
    drawing: Drawing
    # The same picture with its values printed, where that was asked for and they fit.
    printed: Drawing | None = None
    origin: str = ""
    style: Style | None = None


def generated(rng: Generator, index: int, for_benchmark: bool) -> Specimen:
    """The chart at this place of a set. Its type, size and renderer are settled first, so that no filter skews them."""
    form = paper_form(rng, ROUND[index % len(ROUND)])
    back_end = vega if form.kind != "radar" and often(rng, VEGA_SHARE) else mpl
    while True:
        data = with_round_values(data_of(rng, form, reserved=for_benchmark))
        style = legible_style(rng, data)
        data = replace(data, names=("",)) if style.legend == "none" else data
        # Every possible table belongs to the benchmark or to training, by its checksum, so none is in both.
        if is_reserved(canonical(data).table) != for_benchmark or np.isnan(np.concatenate(data.values)).any():
            continue
        if back_end is vega and not vega.can_draw(data, style):
            continue
        drawing, marker = back_end.draw(data, style, rng), style.marker_size if style.markers else style.line_width
        try:
            specimen = finished(data, drawing, rng, style.font.regular if for_benchmark else None, marker)
        except IllegibleError:
            continue
        if specimen.printed or not for_benchmark:
            return replace(specimen, origin="vega-lite" if back_end is vega else "matplotlib", style=style)


def legible_style(rng: Generator, data: Data) -> Style:
    style = random_style(rng, data)
    if data.kind == "radar" and math.dist(style.grid, style.panel) < FAINTEST_WEB:
        style = replace(style, grid=mix(style.panel, style.ink, FAINTEST_WEB / math.dist(style.panel, style.ink)))
    return replace(
        style,
        print_values=False,
        font_size=max(style.font_size, SMALLEST_FONT),
        marker_size=max(style.marker_size, SMALLEST_MARKER),
    )


def paper_form(rng: Generator, kind: Kind) -> Form:
    """Sizes whose means are those of the paper's table 3: 11.9, 13.6, 12.0, 4.4 and 4.7 values."""
    if kind == "bar":
        if often(rng, 1 / 3):
            return Form(kind, (between(rng, 3, 12),))
        return Form(kind, (between(rng, 3, 7),) * pick(rng, [2, 3, 4], [4, 4, 2]), stacked=often(rng, 0.5))
    if kind == "line":
        several = (between(rng, 4, 10),) * pick(rng, [2, 3, 4], [6, 3, 1])
        return Form(kind, several if often(rng, 0.5) else (between(rng, 5, 14),))
    if kind == "scatter":
        several = tuple(between(rng, 2, 4) for _ in range(pick(rng, [2, 3], [3, 1])))
        return Form(kind, several if often(rng, 0.4) else (between(rng, 3, 8),))
    if kind == "pie":
        return Form(kind, (pick(rng, range(2, 9), [12, 22, 24, 19, 12, 7, 4]),))
    return Form(
        kind, (between(rng, 3, 5),) * 2 if often(rng, 0.1) else (pick(rng, range(3, 9), [24, 36, 28, 8, 2, 2]),)
    )


def finished(
    data: Data, drawing: Drawing, rng: Generator, label_font: Path | None = None, marker_size: float = USUAL_MARKER
) -> Specimen:
    """A clean drawing filtered and augmented. With a font, a copy has its values printed, and is augmented alike."""
    if flaw := layout_flaw(drawing, marker_size):
        raise IllegibleError(flaw)
    for seed in rng.integers(2**63, size=AUGMENTATION_TRIES):
        worn = augment(drawing, np.random.default_rng(seed), STRENGTH, with_jpeg=False)
        if not (flaw := tone_flaw(worn)):
            printed = with_values(drawing, data, label_font) if label_font else None
            return Specimen(
                data, worn, printed and augment(printed, np.random.default_rng(seed), STRENGTH, with_jpeg=False)
            )
    raise IllegibleError(flaw)


def variant_of(data: Data) -> str:
    shape = "basic" if len(data.names) == 1 else "stacked" if data.stacked else "grouped"
    return f"{shape} horizontal" if data.horizontal else shape


def encoded(drawing: Drawing) -> dict[str, bytes | None]:
    """The picture as `datasets` stores one. Noise makes a PNG ten times as large, so a noisy one is a fine JPEG."""
    suffix, options = (".png", [cv2.IMWRITE_PNG_COMPRESSION, 2])
    if "noise" in drawing.augmentations:
        suffix = ".jpg"
        options = [cv2.IMWRITE_JPEG_QUALITY, 90, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    picture = cv2.cvtColor(drawing.image, cv2.COLOR_RGB2BGR)
    return {"bytes": cv2.imencode(suffix, picture, options)[1].tobytes(), "path": None}
