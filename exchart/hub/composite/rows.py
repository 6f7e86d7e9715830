"""Building the configuration, into the folder of a training set whose own files stay as they are."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from exchart.formats.answers import csv_text
from exchart.hub import cspe, cta
from exchart.hub.artifacts import COMPOSITE
from exchart.hub.building import build
from exchart.hub.composite.charts import VARIANTS, composite_chart
from exchart.hub.composite.marks import lone_mark
from exchart.hub.examples import VALIDATION, conversation, training_plan, training_rng
from exchart.hub.plan import Outcome, generator_version
from exchart.hub.specimens import encoded
from exchart.models.prompts import COMPOSITE_PROMPT, PARTS, LoneMark, fenced, parts_prompt, template_prompt
from exchart.scoring.truth import Truth

# A quarter of each standard set, or about.
TRAIN = {"cspe": 20_000, "cta": 13_500}


def build_composite(
    name: str,
    folder: Path,
    train: int | None = None,
    validation: int = VALIDATION,
    seed: int = 0,
    workers: int = 0,
    shard: tuple[int, int] = (1, 1),
) -> bool:
    """`name` is `cspe` or `cta`. The rows have that set's columns, and `variant`."""
    from datasets import Value

    standard, row = {"cspe": (cspe, mark_row), "cta": (cta, pair_row)}[name]
    columns, whole = standard.columns() | {"variant": Value("string")}, TRAIN[name]
    chart, version = partial(row, seed), generator_version(COMPOSITE, Path(__file__).parent.glob("*.py"))
    plan = training_plan(name, version, standard.CONFIGS, columns, chart, whole, train or whole, validation, seed)
    return build(replace(plan, extra=COMPOSITE), folder, workers, shard)


def mark_row(seed: int, split: str, index: int) -> Outcome:
    variant = get_args(LoneMark)[index % len(PARTS)]
    drawing, numbers = lone_mark(training_rng(f"cspe {COMPOSITE}", seed, split, index), variant)
    row = {
        "id": f"{COMPOSITE}-{split}-{index:05}",
        "image": encoded(drawing),
        "coordinates": "cartesian",
        "values": list(map(float, numbers)),
        "variant": variant,
    }
    return {COMPOSITE: row | conversation(parts_prompt(variant), fenced(csv_text([PARTS[variant], numbers])))}


def pair_row(seed: int, split: str, index: int) -> Outcome:
    variant = list(VARIANTS)[index % len(VARIANTS)]
    drawing, table = composite_chart(training_rng(f"cta {COMPOSITE}", seed, split, index), variant)
    template = csv_text(Truth.of(table, drawing.chart.kind).template())
    row = {
        "id": f"{COMPOSITE}-{split}-{index:05}",
        "image": encoded(drawing),
        "table": table,
        "template": template,
        "chart_type": drawing.chart.kind,
        "variant": variant,
    }
    prompt = COMPOSITE_PROMPT if split == "train" else template_prompt(template)
    return {COMPOSITE: row | conversation(prompt, fenced(table))}
