"""A staged folder, used as the docs say."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from exchart.core.hub_names import staged
from exchart.hub.artifacts import chosen_artifacts
from exchart.hub.staging import SPACE_REQUIREMENTS, stage_metrics, stage_reader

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
# Runs each app with a stand-in for Gradio, which only a Space has, that submits the boxes as they are first filled.
START_SPACES = """
import builtins, json, runpy, sys
from types import SimpleNamespace

scores, needed, real_import = {}, set(), builtins.__import__

def noting(name, importer=None, *more, **options):
    if (importer or {}).get("__name__", "").startswith("exchart"):
        needed.add(name.partition(".")[0])
    return real_import(name, importer, *more, **options)

def interface(function, boxes, *_, **__):
    return SimpleNamespace(launch=lambda: scores.update(function(*boxes)))

builtins.__import__ = noting
sys.modules["gradio"] = SimpleNamespace(Interface=interface, Textbox=lambda text, **_: text, JSON=dict, __spec__=None)
for name in ("adaptive_mape", "rnss", "rms"):
    runpy.run_path(f"{sys.argv[1]}/{name}/app.py")
    assert sys.path[0].startswith(f"{sys.argv[1]}/{name}/exchart-")
ours = [module.__file__ for name, module in sys.modules.items() if name.partition(".")[0] == "exchart"]
print(json.dumps([scores, ours, list(needed - sys.stdlib_module_names)]))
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


def test_a_space_carries_our_wheel_and_asks_no_index_for_it(staging):
    kinds = {artifact.name: artifact.kind for artifact in chosen_artifacts(staging, [])}
    assert kinds == {"bench": "dataset", "reader": "model", "adaptive_mape": "space", "rms": "space", "rnss": "space"}
    [wheel] = (staging / "rms").glob("exchart-*.whl")
    assert {"exchart/scoring/__init__.py", "exchart/hub/cards/bench.md"} <= set(zipfile.ZipFile(wheel).namelist())
    assert "exchart" not in (staging / "rms/requirements.txt").read_text()


def test_a_space_computes_from_its_wheel_and_its_requirements_alone(staging, tmp_path):
    offline = os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", START_SPACES, staging]
    done = subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    scores, files, needed = json.loads(done.stdout)
    assert (scores["adaptive_mape"], scores["rnss"], scores["f1"]) == pytest.approx((3.75, 87.5, 49.5))
    assert files and all(".whl" in file for file in files)
    assert set(needed) == {"exchart", "gradio", *SPACE_REQUIREMENTS}
