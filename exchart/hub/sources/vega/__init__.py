"""Vega-Lite specifications and Altair charts: compiled to Vega, whose scene graph says what was drawn."""

import json
import re
from pathlib import Path

import altair as alt
import numpy as np
import vl_convert
from bs4.dammit import UnicodeDammit

from exchart.core.record import Move
from exchart.formats.images import load_image
from exchart.hub.sources.skipping import COVERED, SEVERAL_PLOTS, UnusableSourceError
from exchart.hub.sources.taking import Taken, take
from exchart.hub.sources.variation import random_variation
from exchart.hub.sources.vega.scene import marks_in, sketch_of
from exchart.hub.sources.vega.varying import varied_specification
from exchart.synth.drawing import Drawing
from exchart.synth.spec import Data
from exchart.synth.vega.channels import Json

# Vega's default size is that of a thumbnail, with text of 10 pixels. This is what a modern screen shows.
ZOOM = 2
# Pixels, before the zoom.
LONGEST_SIDE = 1600
MOST_DATA_BYTES = 20_000_000


def draw_specification(path: Path, seed: int | None) -> tuple[Data, Drawing]:
    """With a seed, a variation."""
    try:
        spec = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise UnusableSourceError(f"it cannot be read as JSON: {error}") from error
    if not isinstance(spec, dict) or "marks" in spec:
        raise UnusableSourceError("it is not a Vega-Lite specification")
    return _draw_or_vary(spec, path.parent, seed)


def draw_altair(chart: alt.TopLevelMixin, folder: Path, seed: int | None) -> tuple[Data, Drawing]:
    """Its data files are looked for in `folder`."""
    return _draw_or_vary(specification_of(chart), folder, seed)


def specification_of(chart: alt.TopLevelMixin) -> Json:
    """With all of its rows in it, since it may sum any number of them up in a few marks."""
    with alt.data_transformers.enable("default", max_rows=None):
        return chart.to_dict()


def _draw_or_vary(spec: Json, folder: Path, seed: int | None) -> tuple[Data, Drawing]:
    try:
        taken, drawing = _draw(spec, folder)
        if seed is not None:
            red, green, blue = (drawing.image[0, 0] / 255).tolist()
            variation = random_variation(np.random.default_rng(seed), taken.data, (red, green, blue))
            taken, drawing = _draw(varied_specification(spec, taken.chart, variation), folder)
    except ValueError as error:
        # After the message comes a stack trace.
        raise UnusableSourceError("it does not render: " + re.split(r"\n\s+at ", str(error))[0]) from error
    return taken.data, drawing


def _draw(spec: Json, folder: Path) -> tuple[Taken, Drawing]:
    vega = vl_convert.vegalite_to_vega(spec)
    if "layout" in vega or any(re.search(r"_[xy]$", scale["name"]) for scale in vega.get("scales", ())):
        raise UnusableSourceError(SEVERAL_PLOTS)
    for data in vega.get("data", ()):
        if "url" in data:
            data["values"] = _beside(folder, data.pop("url"))
    taken = take(sketch_of(vega, LONGEST_SIDE))
    if _remove_values(vega, taken):
        # Without its labels the chart may need other margins.
        taken = take(sketch_of(vega, LONGEST_SIDE))
    if taken.covered:
        raise UnusableSourceError(COVERED)
    image = load_image(vl_convert.vega_to_png(vega, scale=ZOOM, allowed_base_urls=[]))
    return taken, Drawing(image, taken.chart.moved(Move.of(zoom=ZOOM)), (), ())


def _beside(folder: Path, url: object) -> str:
    if not isinstance(url, str) or re.match(r"\w+:|[/\\]", url):
        raise UnusableSourceError(f"nothing is fetched: save {url} beside it, and give the file's name as its url")
    try:
        if (folder / url).stat().st_size > MOST_DATA_BYTES:
            raise UnusableSourceError(f"its data file {url} is larger than {MOST_DATA_BYTES // 10**6} MB")
        content = (folder / url).read_bytes()
    except OSError as error:
        raise UnusableSourceError(f"its data file {url} cannot be opened: {error.strerror}") from error
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _remove_values(vega: Json, taken: Taken) -> bool:
    """True if there were any."""
    changed = False
    if any(old != new for old, new in taken.labels.items()):
        changed = True
        # Even empty text would keep its margin.
        vega["marks"] = [mark for mark in vega["marks"] if mark["type"] != "text" or any(taken.labels.values())]
        for mark in marks_in(vega):
            if mark["type"] == "text":
                rewrite = {"type": "formula", "as": "text", "expr": _rewritten("datum.text", taken.labels)}
                mark.setdefault("transform", []).append(rewrite)
    if any(old != new for old, new in taken.keys.items()):
        changed = True
        for legend in vega["legends"]:
            update = legend.setdefault("encode", {}).setdefault("labels", {}).setdefault("update", {})
            update["text"] = {"signal": _rewritten(update.get("text", {}).get("signal", "datum.label"), taken.keys)}
    return changed


def _rewritten(text: str, texts: dict[str, str]) -> str:
    """An expression. Text that it does not know is a number that JavaScript spells in another way."""
    written = f"isArray({text}) ? join({text}, ' ') : toString({text})"
    return f"{json.dumps(['', *texts.values()])}[1 + indexof({json.dumps(list(texts))}, {written})]"
