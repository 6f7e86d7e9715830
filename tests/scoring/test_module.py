import json
import re
import subprocess
import sys
from pathlib import Path

import evaluate
import pytest
from pytest import approx

METRICS = Path(__file__).parents[2] / "metrics"


@pytest.fixture(autouse=True)
def beside_the_metrics(monkeypatch):
    monkeypatch.chdir(METRICS)


@pytest.mark.parametrize("name", ["adaptive_mape", "rnss", "rms"])
def test_the_example_on_a_card_gives_what_it_says(name):
    code = re.search(r"````python\n(.*?)````", (METRICS / name / "README.md").read_text("utf-8"), re.DOTALL)[1]
    exec(code, names := {})
    assert names["scores"] == approx(json.loads(code.rpartition("\n# ")[2]))


WITHOUT_EXCHART = """
import sys
import evaluate

sys.modules["exchart"] = None
for name in ("adaptive_mape", "rnss", "rms"):
    try:
        evaluate.load(name)
    except ImportError as error:
        print(error)
"""


def test_without_exchart_a_module_names_its_clone_and_no_package_on_an_index():
    said = subprocess.run([sys.executable, "-c", WITHOUT_EXCHART], capture_output=True, text=True, check=True).stdout
    assert said.count("install the clone") == 3
    assert "pip install" not in said


def test_chart_types_and_batches_pass_through():
    metric = evaluate.load("adaptive_mape")
    metric.add(prediction="```csv\na,b\n3,100\n```", reference="a,b\n2,100")
    metric.add_batch(predictions=["```csv\na,b\n3,100\n```"], references=["a,b\n2,100"])
    assert metric.compute(chart_types=["scatter", "bar"])["adaptive_mape"] == approx((50 + 1) / 4)


def test_answers_that_arrow_cannot_store_are_failed_charts():
    scores = evaluate.load("adaptive_mape").compute(predictions=[None, "\ud83d", float("nan")], references=["a\n1"] * 3)
    assert scores["adaptive_mape"] == 100
