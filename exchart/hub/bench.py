"""ExChart-Bench: charts without printed values, each with its table, template and prompt."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from exchart.core.errors import InputError
from exchart.hub.building import build
from exchart.hub.plan import Outcome, Plan, Row, versioned
from exchart.hub.specimens import Specimen, encoded, generated, variant_of
from exchart.hub.tables import canonical
from exchart.models.model import Model
from exchart.models.prompts import template_prompt
from exchart.scoring import failure_modes, size_classes
from exchart.synth import BENCHMARK_SEEDS

if TYPE_CHECKING:
    from datasets import Features

# Raise it whenever a change gives other charts. A test holds a checksum of a sample of each version.
VERSION = "1.0.0"
CHARTS = 3600
# Each seed of a build has so many of the reserved seeds for its charts.
MOST_CHARTS = 1_000_000
MOST_SEEDS = len(BENCHMARK_SEEDS) // MOST_CHARTS


def build_bench(
    folder: Path,
    charts: int = CHARTS,
    seed: int = 0,
    checker: Model | None = None,
    workers: int = 0,
    shard: tuple[int, int] = (1, 1),
) -> bool:
    """A smaller build is the start of a larger one. `checker` drops the charts that it finds wrong."""
    if not (0 < charts <= MOST_CHARTS and 0 <= seed < MOST_SEEDS):
        raise InputError(f"a benchmark has 1 to {MOST_CHARTS:,} charts, and a seed from 0 to {MOST_SEEDS - 1}.")
    plan = bench_plan(charts, partial(generated_chart, seed), checker, charts=charts * (charts != CHARTS), seed=seed)
    return build(plan, folder, workers, shard)


def bench_plan(count: int, chart: "partial[Outcome]", checker: Model | None, **changes: object) -> Plan:
    """`changes` are how it differs from the standard benchmark."""
    from exchart.hub.screening import name_of, screened

    return Plan(
        name="bench",
        version=versioned(VERSION, **changes, checked=checker and name_of(checker)),
        features=features(),
        configs=("default", "printed"),
        splits={"test": count},
        chart=chart,
        summary=("id", "chart_type", "value_count", "source"),
        finish=with_sizes,
        screen=partial(screened, checker) if checker else None,
    )


def features() -> "Features":
    from datasets import Features, Image, List, Value

    texts = ("table", "template", "prompt", "chart_type", "variant", "source", "origin", "size")
    return Features(
        id=Value("string"),
        image=Image(),
        **dict.fromkeys(texts, Value("string")),
        value_count=Value("int32"),
        failure_modes=List(Value("string")),
        augmentations=List(Value("string")),
        version=Value("string"),
    )


def bench_specimen(index: int, seed: int = 0) -> Specimen:
    return generated(np.random.default_rng(BENCHMARK_SEEDS[seed * MOST_CHARTS + index]), index, for_benchmark=True)


def generated_chart(seed: int, split: str, index: int) -> Outcome:
    return rows_of(index, bench_specimen(index, seed))


def rows_of(index: int, specimen: Specimen, source: str = "synthetic") -> dict[str, Row]:
    data, table = specimen.data, canonical(specimen.data)
    row = {
        "id": f"{index:05}",
        "table": table.table,
        "template": table.template,
        "prompt": template_prompt(table.template),
        "chart_type": data.kind,
        # A real chart's table does not say whether its bars are stacked, or which way they point.
        "variant": "" if source == "real" and data.kind == "bar" else variant_of(data),
        "source": source,
        "origin": specimen.origin,
        "value_count": table.value_count,
        "failure_modes": failure_modes(table.table, data.kind),
        "augmentations": list(specimen.drawing.augmentations),
    }
    pictures = {"default": specimen.drawing, "printed": specimen.printed}
    return {config: row | {"image": encoded(drawing)} for config, drawing in pictures.items() if drawing}


def with_sizes(rows: list[Row]) -> dict[str, Row]:
    sizes = size_classes([row["chart_type"] for row in rows], [row["value_count"] for row in rows])
    return {row["id"]: {"size": size} for row, size in zip(rows, sizes, strict=True)}
