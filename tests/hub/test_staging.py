"""A staged folder, used as the docs say."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import RepoCard

from exchart.core.hub_names import staged
from exchart.hub.artifacts import chosen_artifacts
from exchart.hub.staging import stage_metrics, stage_reader

CHECKOUT = Path(__file__).parents[2]
USE = """
import json
import evaluate
from datasets import load_dataset

charts = load_dataset("exchart/bench")["test"]
printed = load_dataset("exchart/bench", "printed")["test"]
answers = [f"```csv\\n{table}```" for table in charts["table"]]
metric = evaluate.load("adaptive_mape")
right = metric.compute(predictions=answers, references=charts["table"])
blank = metric.compute(predictions=charts["prompt"], references=charts["table"])
sizes = [[row["image"].size for row in rows] for rows in (charts, printed)]
print(json.dumps([list(charts["chart_type"]), sorted(set(charts["size"])), sizes[0] == sizes[1], right, blank]))
"""


@pytest.fixture(scope="module")
def staging(tmp_path_factory):
    root = tmp_path_factory.mktemp("staging")
    script = [sys.executable, CHECKOUT / "dataset_scripts/bench.py", "--charts", "10", "--jobs", "1"]
    subprocess.run(script, cwd=root, check=True, capture_output=True)
    stage_metrics(CHECKOUT, root / "hub")
    stage_reader(CHECKOUT, root / "hub")
    return root / "hub"


def test_the_benchmark_and_its_metric_load_by_their_names(staging, tmp_path):
    offline = os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run([sys.executable, "-c", USE], cwd=staging, env=offline, check=True, capture_output=True)
    types, sizes, same_sizes, right, blank = json.loads(done.stdout)
    assert types == ["bar", "line", "scatter", "pie", "radar"] * 2 and sizes == ["larger", "smaller"] and same_sizes
    assert (right["adaptive_mape"], right["format_success_rate"]) == (0, 100)
    assert (blank["adaptive_mape"], blank["format_success_rate"]) == (100, 100)


def test_the_card_says_what_the_benchmark_is_not(staging):
    card = " ".join((staged("bench", staging) / "README.md").read_text().split())
    assert "not the authors' charts" in card and "reader learnt from the same generator" in card
    assert "`1.0.0+charts.10`" in card and "| all (0 real) | 10 |" in card


def test_each_metric_is_a_static_space_whose_page_is_its_card(staging):
    kinds = {artifact.name: artifact.kind for artifact in chosen_artifacts(staging, [])}
    assert kinds == {"bench": "dataset", "reader": "model", "adaptive_mape": "space", "rms": "space", "rnss": "space"}
    for name in ("adaptive_mape", "rms", "rnss"):
        assert RepoCard.load(staging / name / "README.md").data["sdk"] == "static"
        page = (staging / name / "index.html").read_text()
        assert "<h1>" in page and f"exchart/{name}" in page and "sdk:" not in page
