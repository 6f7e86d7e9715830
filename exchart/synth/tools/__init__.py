"""Vector charts drawn by the tools that authors use, from seeded plans, with the data that was drawn."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from exchart.core.chart import Kind
from exchart.core.errors import InputError
from exchart.core.extras import needs_extra
from exchart.core.table import Table
from exchart.synth.chance import pick
from exchart.synth.tools.choices import random_plan
from exchart.synth.tools.plan import Job, Plan
from exchart.synth.tools.truth import true_table

# Each has a module of its name, with `LACKS`, `DEVICES` and `draw(jobs)`.
TOOLS = ("pyplot", "seaborn", "altair", "ggplot2", "base-r", "gnuplot", "pgfplots")


@dataclass(frozen=True)
class Drawn:
    file: Path
    kind: Kind
    table: Table
    # The same as `table` where there are none.
    table_with_error_bars: Table
    # The genre, the author's choices and the tool's device.
    tags: tuple[str, ...]
    plan: Plan


def draw_with(tool: str, seeds: Iterable[int], folder: Path) -> list[Drawn]:
    """Writes `<tool>-<seed>.pdf` or `.svg` for each seed. The tool's program is started once for them all."""
    if tool not in TOOLS:
        raise InputError(f"There is no tool {tool!r}. The tools are {', '.join(TOOLS)}.")
    with needs_extra("hub", f"Drawing with {tool}"):
        module = import_module(f"{__name__}.{tool.replace('-', '_')}")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="exchart-tool-") as scratch:
        jobs = []
        for seed in dict.fromkeys(seeds):
            rng = np.random.default_rng([seed, TOOLS.index(tool) + 1])
            device, ending = pick(rng, module.DEVICES)
            jobs.append(Job(random_plan(seed, module.LACKS), Path(scratch, f"{tool}-{seed}.{ending}"), device, rng))
        if jobs:
            module.draw(jobs)
        return [kept(job, folder) for job in jobs]


def kept(job: Job, folder: Path) -> Drawn:
    plan, tags = job.plan, tuple(sorted({*job.plan.tags, job.device, job.file.suffix[1:]}))
    file = Path(shutil.move(job.file, folder / job.file.name))
    return Drawn(file, plan.kind, true_table(plan), true_table(plan, error_bars=True), tags, plan)
