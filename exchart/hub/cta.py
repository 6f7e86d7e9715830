"""Chart-table pairs for the second training stage, chart-table alignment (the paper's section 6.2)."""

from functools import partial
from pathlib import Path

from exchart.hub.building import build
from exchart.hub.examples import VALIDATION, conversation, training_plan, training_rng
from exchart.hub.plan import Outcome, Row
from exchart.hub.specimens import encoded, generated, variant_of
from exchart.hub.tables import canonical
from exchart.models.prompts import TABLE_PROMPT, fenced, template_prompt

VERSION = "1.0.0"
TRAIN = 50_000
CONFIGS = ("default",)


def build_cta(
    folder: Path,
    train: int = TRAIN,
    validation: int = VALIDATION,
    seed: int = 0,
    workers: int = 0,
    shard: tuple[int, int] = (1, 1),
) -> bool:
    plan = training_plan("cta", VERSION, CONFIGS, columns(), partial(pair, seed), TRAIN, train, validation, seed)
    return build(plan, folder, workers, shard)


def columns() -> Row:
    from datasets import Value

    return dict.fromkeys(("table", "template", "chart_type", "variant"), Value("string"))


def pair(seed: int, split: str, index: int) -> Outcome:
    specimen = generated(training_rng("cta", seed, split, index), index, for_benchmark=False)
    table = canonical(specimen.data)
    prompt = TABLE_PROMPT if split == "train" else template_prompt(table.template)
    row = {
        "id": f"{split}-{index:05}",
        "image": encoded(specimen.drawing),
        "table": table.table,
        "template": table.template,
        "chart_type": specimen.data.kind,
        "variant": variant_of(specimen.data),
    }
    return {"default": row | conversation(prompt, fenced(table.table))}
