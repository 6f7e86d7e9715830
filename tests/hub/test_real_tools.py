import json
from collections import Counter

import datasets
import pyarrow.parquet as pq
import pytest

from exchart.core.errors import InputError
from exchart.evaluation.datasets import Selection
from exchart.evaluation.run import Plan, run_evaluation
from exchart.hub import real_tools
from exchart.hub.bench import build_bench
from exchart.hub.real_tools import build_real_tools, chosen
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.tools import TOOLS


def test_the_tools_take_turns_and_every_chart_has_a_reserved_seed_of_its_own():
    tools, seeds = zip(*(chosen(0, index) for index in range(35)), strict=True)
    assert set(tools) == set(TOOLS) and max(Counter(tools).values()) <= 8
    assert len(set(seeds)) == 35 and all(seed in BENCHMARK_SEEDS for seed in seeds)


def test_it_is_added_to_a_benchmark_and_read_as_pictures_and_as_vector_files(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr(real_tools, "TOOLS", ("altair", "pyplot"))
    folder = tmp_path / "bench"
    with pytest.raises(InputError, match="--real-tools adds to bench"):
        build_real_tools(folder, 5, workers=1)
    build_bench(folder, 1, workers=1)
    standard = (folder / "default/test-00000.parquet").read_bytes()
    assert build_real_tools(folder, 5, workers=1)
    assert (folder / "default/test-00000.parquet").read_bytes() == standard
    card = (folder / "README.md").read_text()
    assert "| `real-tools` | `test` | 5 |" in card and "| all (0 real) | 1 |" in card

    rows = pq.read_table(folder / "real-tools").to_pylist()
    assert [row["chart_type"] for row in rows] == ["bar", "line", "scatter", "pie", "radar"]
    assert rows[0]["origin"] == "altair" and b"<svg" in rows[0]["vector"] and b"aria-label" not in rows[0]["vector"]
    assert not any("printed" in row["tags"] for row in rows)

    selection, out = Selection(str(folder), "real-tools"), tmp_path / "out"
    report = run_evaluation(selection, Plan(worst=0, cpus=1), out, lambda items, *_: items)
    assert "drawn by real tools" in report.caveat
    pictures, vectors = (
        [chart["adaptive_mape"] for chart in system["charts"]]
        for system in json.loads((out / "report.json").read_text())["systems"]
    )
    # Every table is borne out by one of the two readings. How often the other fails is for the benchmark to say.
    assert max(map(min, pictures, vectors)) < 0.5
    assert min(vectors) < 0.01 and vectors != pictures
