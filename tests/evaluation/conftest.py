import json
import shutil
from pathlib import Path

import pytest

from exchart.evaluation.folders import open_folder
from exchart.evaluation.journal import Crew, Journal

EXAMPLES = Path(__file__).parents[2] / "examples"
CHARTS = {
    "00000": (
        "bars",
        "bar",
        "class,North,East,South,West,Valley\nApples,412,297,538,173,461\nPears,188,341,264,226,395\n",
    ),
    "00001": ("pie", "pie", "Car,Train,Bus,Bicycle,On foot\n41.5,22.8,16.1,12.4,7.2\n"),
    "00002": ("scatter", "scatter", (EXAMPLES / "scatter.csv").read_text().replace("series", "class")),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Three charts with 10, 5 and 24 values in the authors' layout, as `dataset` in the current folder."""
    monkeypatch.chdir(tmp_path)
    folder = Path("dataset")
    for part in ("image", "csv"):
        (folder / part).mkdir(parents=True)
    for name, (example, _, table) in CHARTS.items():
        shutil.copy(EXAMPLES / f"{example}.png", folder / "image" / f"{name}.png")
        (folder / "csv" / f"{name}.csv").write_text(table)
    metadata = {f"{name}.png": {"chart_type": kind} for name, (_, kind, _) in CHARTS.items()}
    (folder / "metadata.json").write_text(json.dumps(metadata))
    return folder


@pytest.fixture
def dataset(folder):
    return open_folder(folder, limit=None, printed=False)


@pytest.fixture
def journal(tmp_path):
    return Journal(tmp_path / "journal", Crew(), lambda items, *_: items)
