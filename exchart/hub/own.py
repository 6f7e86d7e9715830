"""A benchmark from a folder of the user's own specifications, scripts and real images."""

import hashlib
import json
import os
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import altair as alt
import numpy as np

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.hub.bench import bench_plan, rows_of, with_sizes
from exchart.hub.building import build
from exchart.hub.legibility import IllegibleError
from exchart.hub.plan import Outcome, Row, Skip
from exchart.hub.sources import UnusableSourceError, draw_source, find_sources, real_chart
from exchart.hub.sources.vega import specification_of
from exchart.hub.specimens import Specimen, finished
from exchart.models.model import Model
from exchart.pipeline.digests import digest
from exchart.scoring.tags import balanced_sample
from exchart.synth.drawing import Drawing
from exchart.synth.fonts import fonts

VARIATIONS = 2
DRAWN_SUFFIXES = (".json", ".py")


def build_own_bench(
    sources: Path | Mapping[str, alt.TopLevelMixin],
    folder: Path,
    variations: int = VARIATIONS,
    charts: int | None = None,
    seed: int = 0,
    checker: Model | None = None,
    workers: int = 0,
    shard: tuple[int, int] = (1, 1),
) -> bool:
    """Each source as it is and, if it can be drawn, in so many `variations`. `charts` takes a balanced sample.

    `sources` is a folder, or Altair charts by their names.
    """
    if isinstance(sources, Mapping):
        with _saved(sources) as saved:
            return build_own_bench(saved, folder, variations, charts, seed, checker, workers, shard)
    if folder.resolve().is_relative_to(sources.resolve()):
        raise InputError(f"{folder} lies among the sources. Build into a folder outside {sources}.")
    if not (paths := find_sources(sources)):
        raise InputError(f"{sources} has no Vega-Lite specification, Altair or matplotlib script, or picture.")
    takes = tuple(
        (path.relative_to(sources).as_posix(), variation)
        for path in paths
        for variation in range(1 + variations * (path.suffix.lower() in DRAWN_SUFFIXES))
    )
    changes = {"sources": checksum(sources), "variations": variations, "charts": charts, "seed": seed}
    plan = bench_plan(len(takes), partial(own_chart, sources, takes, seed), checker, **changes)
    return build(replace(plan, finish=partial(balanced, charts, seed)), folder, workers, shard)


@contextmanager
def _saved(charts: Mapping[str, alt.TopLevelMixin]) -> Iterator[Path]:
    """A folder of their specifications, which any worker can open."""
    with TemporaryDirectory(prefix="exchart-charts-") as scratch:
        for name, chart in charts.items():
            if not re.fullmatch(r"\w[\w .,()+-]{0,99}", name):
                raise InputError(f"the chart {name!r} needs a name that a file could have, such as `sales 2024`.")
            Path(scratch, f"{name}.vl.json").write_text(json.dumps(specification_of(chart)), "utf-8")
        yield Path(scratch)


def checksum(sources: Path) -> str:
    """Of every file, data and tables too, so that an edit makes a new build."""
    names = (path.relative_to(sources) for path in sorted(sources.rglob("*")) if path.is_file())
    own = (name for name in names if not any(part.startswith((".", "__pycache__")) for part in name.parts))
    return hashlib.sha256(repr([(name.as_posix(), digest(sources / name)) for name in own]).encode()).hexdigest()[:8]


def own_chart(sources: Path, takes: tuple[tuple[str, int], ...], seed: int, split: str, index: int) -> Outcome:
    name, variation = takes[index]
    path, origin = sources / name, f"{name}, variation {variation}" if variation else name
    try:
        if path.suffix.lower() not in DRAWN_SUFFIXES:
            real = real_chart(path)
            return rows_of(index, Specimen(real.data, Drawing(real.picture, Chart(), (), ()), origin=origin), "real")
        rng = np.random.default_rng([seed, variation, zlib.crc32(name.encode())])
        data, drawing = draw_source(path, rng, vary=variation > 0)
        return rows_of(index, replace(finished(data, drawing, rng, next(iter(fonts())).regular), origin=origin))
    except (UnusableSourceError, IllegibleError) as error:
        # Reasons are published with the dataset, and need not say where the sources lay.
        return Skip(origin, str(error).replace(f"{sources.absolute()}{os.sep}", ""))


def balanced(count: int | None, seed: int, rows: list[Row]) -> dict[str, Row]:
    order = np.random.default_rng(seed).permutation(len(rows))
    chosen = order[balanced_sample([rows[index]["chart_type"] for index in order], count)]
    return with_sizes([rows[index] for index in sorted(chosen)])
