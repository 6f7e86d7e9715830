"""The benchmark's optional configuration of charts that real tools drew, each as a picture and as a vector file."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from exchart.core.chart import Chart, Kind
from exchart.core.errors import InputError
from exchart.core.record import Pixels
from exchart.formats.pdf.document import opened
from exchart.hub.artifacts import TOOLS_CONFIG
from exchart.hub.bench import bench_plan, rows_of
from exchart.hub.building import PART_SIZE, build
from exchart.hub.plan import Outcome, Row, generator_version, versioned
from exchart.hub.specimens import Specimen
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.drawing import Drawing
from exchart.synth.spec import Data
from exchart.synth.tools import TOOLS, Drawn, draw_with
from exchart.synth.tools.choices import random_plan
from exchart.synth.tools.plan import Plan

CHARTS = 700
MOST_CHARTS, MOST_SEEDS = 10_000, 10
# Each chart has so many seeds of its own, and takes the first that gives a chart of its type.
TRIES = 1000
# The genres whose tables have the benchmark's layouts.
GENRES: dict[Kind, set[str]] = {
    "bar": {"bars", "stacked"},
    "line": {"profile"},
    "scatter": {"scatter"},
    "pie": {"pie"},
    "radar": {"radar"},
}
# Printed values are no task of the benchmark, and Adaptive MAPE knows one axis of values, and no dates.
LEFT_OUT = {"printed", "second-axis", "dates"}
MOST_MARKS = 50
# Pixels: the least and the greatest height of a picture's text.
TEXT_SIZES = (11, 18)


def build_real_tools(
    folder: Path, charts: int = CHARTS, seed: int = 0, workers: int = 0, shard: tuple[int, int] = (1, 1)
) -> bool:
    """Into the folder of a finished benchmark, whose own files stay as they are."""
    from datasets import List, Value

    if not (0 < charts <= MOST_CHARTS and 0 <= seed < MOST_SEEDS):
        raise InputError(f"--real-tools draws 1 to {MOST_CHARTS:,} charts, with a seed from 0 to {MOST_SEEDS - 1}.")
    plan = bench_plan(charts, partial(tool_chart, seed, charts), None)
    plan.features.update(vector=Value("binary"), vector_format=Value("string"), tags=List(Value("string")))
    version = generator_version(TOOLS_CONFIG, [Path(__file__)])
    version = versioned(version, charts=charts * (charts != CHARTS), seed=seed)
    return build(replace(plan, version=version, extra=TOOLS_CONFIG), folder, workers, shard)


def tool_chart(seed: int, count: int, split: str, index: int) -> Outcome:
    start = index - index % PART_SIZE
    return {TOOLS_CONFIG: _part(seed, range(count)[start : start + PART_SIZE])[index]}


@lru_cache(maxsize=1)
def _part(seed: int, indices: range) -> dict[int, Row]:
    """R and LaTeX take longer to start than to draw, so each is given its share of a whole part."""
    wanted: dict[str, dict[int, int]] = defaultdict(dict)
    for index in indices:
        tool, own_seed = chosen(seed, index)
        wanted[tool][index] = own_seed
    with TemporaryDirectory(prefix="exchart-bench-") as scratch:
        return {
            index: row_of(index, tool, drawn, np.random.default_rng(seeds[index]))
            for tool, seeds in wanted.items()
            for index, drawn in zip(seeds, draw_with(tool, seeds.values(), Path(scratch)), strict=True)
        }


def chosen(seed: int, index: int) -> tuple[str, int]:
    """A chart's tool and seed. Types take turns, and for each type so do the tools that can draw it."""
    turn, place = divmod(index, len(GENRES))
    genres = list(GENRES.values())[place]
    able = [tool for tool in TOOLS if genres - _lacks(tool)]
    tool = able[(turn + place) % len(able)]
    # From the far end, since the standard benchmark and the sets that the reader is developed on start at the near one.
    seeds = BENCHMARK_SEEDS[::-1][(seed * MOST_CHARTS + index) * TRIES :][:TRIES]
    return tool, next(one for one in seeds if _fits(random_plan(one, _lacks(tool)), genres))


def _lacks(tool: str) -> set[str]:
    return set(import_module(f"exchart.synth.tools.{tool.replace('-', '_')}").LACKS)


def _fits(plan: Plan, genres: set[str]) -> bool:
    marks = sum(len(one.values) for one in plan.series)
    # Areas may have the tag `stacked` too.
    return plan.kind in GENRES and bool(plan.tags & genres) and not plan.tags & LEFT_OUT and marks <= MOST_MARKS


def row_of(index: int, tool: str, drawn: Drawn, rng: np.random.Generator) -> Row:
    content = drawn.file.read_bytes()
    if drawn.file.suffix == ".svg":
        # Vega describes each mark for screen readers, with its value.
        content = re.sub(rb' aria-label="[^"]*"', b"", content)
    picture = _rendered(content, rng.uniform(*TEXT_SIZES) / drawn.plan.style.font_size)
    row = rows_of(index, Specimen(data_of(drawn), Drawing(picture, Chart(), (), ()), origin=tool))["default"]
    own = {"vector": content, "vector_format": drawn.file.suffix[1:], "tags": list(drawn.tags)}
    return row | own | {"id": f"{TOOLS_CONFIG}-{row['id']}"}


def data_of(drawn: Drawn) -> Data:
    plan, (_, *columns), rows = drawn.plan, drawn.table.header, drawn.table.rows
    if plan.kind == "scatter":
        names = tuple(dict.fromkeys(str(row[0]) for row in rows))
        xs, ys = zip(*(np.array([row[1:3] for row in rows if row[0] == name], float).T for name in names), strict=True)
        data = Data(plan.kind, names, ys, xs=xs, x_ruler=plan.along, value_ruler=plan.value_axis)
    else:
        values, categories = np.array([row[1:] for row in rows], float).T, tuple(str(row[0]) for row in rows)
        # A pie has no ticks, and a radar's are never written as `20K`.
        ruler = plan.value_axis if plan.kind in ("bar", "line") else None
        data = Data(plan.kind, tuple(columns), tuple(values), categories, value_ruler=ruler)
    names = ("",) if data.names == ("value",) else data.names
    return replace(data, names=names, stacked="stacked" in plan.tags, horizontal=plan.horizontal)


def _rendered(content: bytes, zoom: float) -> Pixels:
    with opened(content) as document:
        return np.array(document[0].render(scale=zoom).to_pil().convert("RGB"))
