"""Time the metrics on 3,600 answers and on noise, and `exchart evaluate` on a file of answers."""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from exchart import scoring
from exchart.formats.answers import csv_text
from exchart.models.prompts import fenced

ROOT = Path(__file__).parent.parent
# The paper's table 3: a type, its number of charts, and a shape with about as many values as theirs.
CHARTS = (
    ("bar", 800, (2, 6)),
    ("line", 700, (2, 7)),
    ("scatter", 700, (6, 2)),
    ("pie", 700, (1, 4)),
    ("radar", 700, (1, 5)),
)
METRICS = ("adaptive_mape", "rnss", "rms")


def charts() -> tuple[list[str], list[str], list[str]]:
    """Answers that are a few percent off, their true tables and their types."""
    rng, answers, tables, kinds = np.random.default_rng(0), [], [], []
    for kind, count, shape in CHARTS:
        header = ["class", *(["x", "y"] if kind == "scatter" else (f"Region {j}" for j in range(shape[1])))]
        for true in rng.uniform(0, 100, (count, *shape)):
            table, answer = (
                csv_text([header, *([f"Series {i}", *row] for i, row in enumerate(values.round(1).tolist()))])
                for values in (true, true + rng.normal(0, 3, shape))
            )
            answers.append(fenced(answer)), tables.append(table), kinds.append(kind)
    return answers, tables, kinds


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def report(name: str, action: Callable[[], object], times: int = 3) -> None:
    """The median of several runs."""
    runs = []
    for _ in range(times):
        wall, cpu = time.perf_counter(), cpu_seconds()
        action()
        runs.append((time.perf_counter() - wall, cpu_seconds() - cpu))
    print("{:52}{:7.2f} s{:7.2f} s of CPU".format(name, *np.median(runs, axis=0)))


def command(folder: Path, answers: list[str], tables: list[str], kinds: list[str]) -> None:
    for part in ("csv", "image"):
        (folder / part).mkdir()
    for index, table in enumerate(tables):
        (folder / "csv" / f"{index}.csv").write_text(table)
        shutil.copy(ROOT / "examples" / "bars.png", folder / "image" / f"{index}.png")
    (folder / "metadata.json").write_text(json.dumps({i: {"chart_type": kind} for i, kind in enumerate(kinds)}))
    (folder / "results.json").write_text(json.dumps({i: {"response": text} for i, text in enumerate(answers)}))
    line = [sys.executable, "-m", "exchart", "evaluate", ".", "--answers", "results.json", "--worst", "0"]
    report(
        "exchart evaluate --answers --worst 0, cold start",
        partial(subprocess.run, line, cwd=folder, check=True, capture_output=True),
    )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"{'  its peak memory':52}{peak / (2**20 if sys.platform == 'darwin' else 2**10):7.0f} MB")


def main() -> None:
    answers, tables, kinds = charts()
    with tempfile.TemporaryDirectory() as scratch:
        command(Path(scratch), answers, tables, kinds)

    import evaluate

    noise = [fenced(",".join(map(str, range(170_000)))), np.random.default_rng(0).bytes(10**6).decode("latin-1")]
    for name in METRICS:
        function, module = getattr(scoring, name), evaluate.load(str(ROOT / "metrics" / name))
        report(f"{name}, {len(answers):,} answers", partial(function, answers, tables))
        report("  through evaluate", partial(module.compute, predictions=answers, references=tables))
        report("  two answers, each a megabyte of noise", partial(function, noise, tables[:2]))


if __name__ == "__main__":
    main()
