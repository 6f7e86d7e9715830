"""Whatever a model writes or a file holds, it is read, scored or refused with a message, within a cap on memory."""

import json
import math
import random
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from exchart.core.errors import InputError
from exchart.core.template import Template
from exchart.evaluation.answers import _entries
from exchart.formats.answers import csv_rows
from exchart.formats.templates import read_template
from exchart.formats.true_tables import read_true_table
from exchart.models.draft import draft_of
from exchart.models.tables import table_in
from exchart.scoring import adaptive_mape, failure_modes, point_mape, rms, rnss
from exchart.scoring.structure import structure_of
from exchart.scoring.truth import Truth

TABLES = [
    "class,2019,2020\nCafé,1200.5,2\nSouth,15000,-3\n",
    "series,x,y\na,1,2\na,3,4.5\nb,2020-01-02,6\n",
    "x,y\n1,2\n3,4\n",
    "Car,Bus\n60,40\n",
    'category;value\n"a, b";1,5\nc;____\n',
    "| a | b | class |\n|---|---|---|\n| 1 | 2% | x |\n",
]
TEMPLATES = [None, *(Template.of(Truth.of(table).template()) for table in TABLES[:4])]
PIECES = [
    *",;|\t\n\r\"' :*-_()\\\0\ufeff\ud800.",
    *["```", "```csv\n", "<think>", "</think>", "____", "class", "series", "x", "y", "value", "category", "title"],
    *[
        "000",
        ",000",
        "1e999",
        "9" * 400,
        "nan",
        "-inf",
        "10^999",
        "2020-13-45",
        "0",
        "٣",
        "²",
        "~",
        "\n\n",
        "a,1\n",
        " | ",
    ],
]
# Bytes, and seconds of CPU for all the rounds together. Only a runaway comes near either.
MEMORY, SECONDS = 2**31, 60


def mangled(rng, most_repeats):
    text = rng.choice(TABLES)
    text = f"```csv\n{text}```" if rng.random() < 0.5 else text
    for _ in range(rng.randrange(1, 5)):
        start = rng.randrange(len(text) + 1)
        piece = "".join(rng.choices(PIECES, k=rng.randrange(3))) or text[start : start + rng.randrange(12)]
        repeats = most_repeats // max(len(piece), 1) if rng.random() < 0.05 else rng.randrange(3)
        text = text[:start] + piece * repeats + text[start + rng.randrange(4) :]
    return text


def read_in_every_way(text, rng, path):
    table = rng.choice(TABLES[:4])
    with suppress(InputError):
        draft = draft_of(table_in(text), rng.choice(TEMPLATES), rng.choice([None, "bar", "line", "scatter"]))
        assert all(map(math.isfinite, draft.values.values()))
    scores = adaptive_mape([text], [table]) | rnss([text], [table]) | rms([text], [table])
    assert all(0 <= score <= 100 + 1e-9 for score in [*scores.values(), point_mape([text], [(1, 2)])])
    structure_of(text, Truth.of(table))
    path.write_bytes(text.encode(errors="replace"))
    with suppress(InputError):
        read_template(path).as_points()
    with suppress(InputError):
        failure_modes(true := read_true_table(path), rng.choice(["line", "pie", "radar"]))
        assert len(set(map(len, csv_rows(true)))) == 1
    path.write_text(
        rng.choice([text, json.dumps({"a": {"response": text, "chart": text, "identity": [text]}})]), errors="replace"
    )
    with suppress(InputError):
        _entries(path)


def fuzz(seeds, most_repeats):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            print(seed, flush=True)
            rng = random.Random(seed)
            read_in_every_way(mangled(rng, most_repeats), rng, Path(folder, "table.csv"))


def test_no_text_crashes_a_parser_or_makes_it_run_away(monkeypatch):
    # Each thread reserves memory that it never uses.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    run = subprocess.run([sys.executable, __file__, "300", "30000"], capture_output=True, text=True)
    assert run.returncode == 0, f"seed {run.stdout.split()[-1:]}: {run.stderr[-3000:]}"


if __name__ == "__main__":
    fuzz(range(int(sys.argv[1])), int(sys.argv[2]))
