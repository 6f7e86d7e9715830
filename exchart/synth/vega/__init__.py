"""The Vega-Lite back end: Vega lays the chart out, and its scene graph says where everything went."""

import io
import json

import numpy as np
import vl_convert
from altair.utils.schemapi import debug_mode
from PIL import Image

from exchart.synth.drawing import Drawing
from exchart.synth.spec import Data, Style
from exchart.synth.vega.channels import Json
from exchart.synth.vega.lettering import can_set
from exchart.synth.vega.plan import Plan, random_plan
from exchart.synth.vega.scene import read_scene
from exchart.synth.vega.tidy import drop_crowded_values, move_legend_inside
from exchart.synth.vega.truth import Truth

# Vega labels every category, so more would stretch the picture far beyond its size.
MAX_CATEGORIES = 25
MAX_BARS = 80


def can_draw(data: Data, style: Style) -> bool:
    rulers = [ruler for ruler in (data.value_ruler, data.x_ruler) if ruler]
    names = data.categories if data.kind == "pie" else data.names
    labels = [label for ruler in rulers for label in ruler.labels]
    text = "".join([*data.names, *data.categories, *labels, data.title, data.x_title, data.value_title])
    if data.kind == "radar" or style.legend == "direct" or (data.kind == "pie" and style.legend == "none"):
        return False
    if data.kind == "bar":
        known = data.x_ruler is None and len(data.categories) * (1 if data.stacked else len(names)) <= MAX_BARS
    else:
        known = not (data.stacked or data.horizontal)
    return (
        known
        and len(data.categories) <= MAX_CATEGORIES
        and len(set(names)) == len(names)
        and all(any(ruler.labels) and not ruler.multiplier for ruler in rulers)
        and can_set(text, style.font)
    )


def draw(data: Data, style: Style, rng: np.random.Generator) -> Drawing:
    # Altair would check each part against its schema, which a test does instead.
    with debug_mode(False):
        plan = random_plan(data, style, rng)
    vega, truth = _lay_out(plan, data, style)
    changed = drop_crowded_values(truth)
    if style.legend == "inside":
        changed |= move_legend_inside(truth, style, rng)
    if changed:
        vega, truth = _lay_out(plan, data, style)
    image = Image.open(io.BytesIO(vl_convert.vega_to_png(vega))).convert("RGB")
    return Drawing(np.array(image), truth.chart, tuple(truth.words), tuple(truth.shapes))


def _lay_out(plan: Plan, data: Data, style: Style) -> tuple[Json, Truth]:
    vega = vl_convert.vegalite_to_vega(json.dumps(plan.chart.to_dict(validate=False), default=np.generic.item))
    return vega, Truth(read_scene(vega).items, plan, data, style.font)
