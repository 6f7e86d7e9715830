"""`dataset_scripts/bench.py --sources`, from a folder of sources to what `exchart evaluate` opens."""

import csv
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import altair as alt
import datasets
import pandas as pd
import pyarrow.parquet as pq
import pytest

from exchart.evaluation.datasets import Selection, open_dataset
from exchart.hub.own import build_own_bench

CHECKOUT = Path(__file__).parents[2]
EXAMPLES = CHECKOUT / "examples"


def build(sources, out, *options):
    script = [sys.executable, CHECKOUT / "dataset_scripts/bench.py", "--sources", sources, "--out", out, "--jobs", "1"]
    return subprocess.run([*script, *options], capture_output=True, text=True)


def rows_in(folder, config="default"):
    return {row["origin"]: row for row in pq.read_table(folder / config).to_pylist()}


def add_real(folder, example, *names):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        for ending in (".png", ".csv"):
            shutil.copy(EXAMPLES / f"{example}{ending}", folder / f"{name}{ending}")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("own")
    sources = shutil.copytree(EXAMPLES / "sources", root / "sources", ignore=shutil.ignore_patterns("skills.py"))
    add_real(sources / "bar", "bars", "fruit")
    shutil.copy(EXAMPLES / "bars.png", sources / "bar" / "lone.png")
    (sources / "broken.py").write_text("# matplotlib\nopen(__file__ + '.data')\n")
    done = build(sources, root / "out", "--variations", "1")
    assert done.returncode == 0 and "skipped.csv says what was left out" in done.stderr, done.stderr
    return root / "out"


def test_drawn_sources_are_varied_and_real_ones_are_marked(built):
    rows = rows_in(built)
    assert {origin: (row["source"], row["variant"]) for origin, row in rows.items() if "variation" not in origin} == {
        # Its table cannot say whether its two series are stacked.
        "bar/fruit.png": ("real", ""),
        "harvest.py": ("synthetic", "grouped"),
        "pie/commute.png": ("real", "basic"),
        "visitors.vl.json": ("synthetic", "grouped"),
    }
    assert rows["bar/fruit.png"]["table"].splitlines()[1] == "Apples,412,297,538,173,461"
    assert rows["harvest.py"]["table"].splitlines()[1] == "Apples,41.2,29.7,53.8,17.3"
    assert rows["harvest.py, variation 1"]["table"] != rows["harvest.py"]["table"]
    assert {row["source"] for row in rows_in(built, "printed").values()} == {"synthetic"}


def test_what_is_skipped_has_its_reason_without_the_sources_place(built):
    text = (built / "skipped.csv").read_text()
    reasons = dict(csv.reader(text.splitlines()))
    assert "put lone.csv beside it" in reasons["bar/lone.png"]
    assert "line 2: FileNotFoundError" in reasons["broken.py"] and "'broken.py.data'" in reasons["broken.py"]
    assert built.parent.name not in text


def test_it_is_evaluated_as_someones_own_and_not_as_our_rebuild(built, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    dataset = open_dataset(Selection(str(built)), tmp_path)
    assert (dataset.total, dataset.rebuild) == (len(rows_in(built)), False)


def test_a_sample_is_balanced_over_the_types(tmp_path):
    add_real(tmp_path / "sources" / "bar", "bars", *"abcdef")
    add_real(tmp_path / "sources" / "line", "lines", *"abc")
    add_real(tmp_path / "sources" / "pie", "pie", "a")
    assert build(tmp_path / "sources", tmp_path / "out", "--charts", "5").returncode == 0
    assert Counter(row["chart_type"] for row in rows_in(tmp_path / "out").values()) == {"bar": 2, "line": 2, "pie": 1}


def test_altair_charts_are_sources_as_they_are(tmp_path):
    sales = alt.Chart(pd.DataFrame({"shop": ["North", "South", "West"], "sold": [30, 50, 45]}))
    bars = sales.mark_bar().encode(x="shop", y="sold").properties(width=200)
    assert build_own_bench({"sales 2024": bars, "two": bars | bars}, tmp_path, variations=1, workers=1)
    rows = rows_in(tmp_path)
    assert rows["sales 2024.vl.json"]["table"] == "North,South,West\n30,50,45\n"
    assert len(rows) == 2 and "several plots" in (tmp_path / "skipped.csv").read_text()
