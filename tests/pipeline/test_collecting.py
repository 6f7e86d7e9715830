"""Many files from Python, and their values as a DataFrame."""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from pytest import approx

import exchart
from exchart import reader
from exchart.core.chart import Mark
from tests.made_charts import X, at, points
from tests.made_papers import MEANS, PROSE, drawn, figure, typeset

SCRIPT = """
import exchart
print("started")
print(*(f"{chart.source.file}:{chart.status}" for chart in exchart.extract_all("papers", threads=2)))
"""


@pytest.fixture(autouse=True)
def papers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("papers").mkdir()
    Path("papers/a.pdf").write_bytes(typeset(figure("One") + PROSE + "#pagebreak()\n" + figure("Two") + PROSE))
    Path("papers/b.pdf").write_bytes(b"no paper")
    Path("papers/c.pdf").write_bytes(typeset(PROSE))


@pytest.mark.parametrize("how", [["script.py"], ["-"]], ids=["a file", "no file, as in a notebook"])
def test_a_script_needs_no_main_guard(how):
    Path("script.py").write_text(SCRIPT)
    run = subprocess.run([sys.executable, *how], input=SCRIPT, capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["started", *["papers/a.pdf:ok"] * 2, "papers/b.pdf:failed", "papers/c.pdf:failed"]


def test_a_list_mixes_files_folders_and_bytes_and_names_what_gave_nothing():
    charts = exchart.extract_all([drawn(), "papers/a.pdf", Path("papers"), "gone.png"], pages=1, threads=1)
    assert [(Path(chart.source.file).name, chart.status) for chart in charts] == [
        ("", "ok"),
        ("a.pdf", "ok"),
        *((name, "failed") for name in ("b.pdf", "c.pdf", "gone.png")),
    ]
    assert all(chart.overlay() for chart in charts[:2])
    assert [one["file"] for one in exchart.to_pandas(charts).attrs["failed"]][-1] == "gone.png"
    Path("empty").mkdir()
    with pytest.raises(exchart.InputError, match="there is no PDF"):
        exchart.extract_all("empty")


def test_the_frame_has_real_types_and_each_values_source():
    charts = exchart.extract_all("papers/a.pdf")
    frame = exchart.to_pandas(charts)
    assert frame["value"].tolist() == approx([*MEANS.values()] * 2, abs=0.01)
    assert frame["name"].unique().tolist() == ["a-p1", "a-p2"]
    assert set(frame["source"]) == {"vector"}
    types = {name: str(frame[name].dtype) for name in ("page", "n", "x", "value", "reviewed", "figure")}
    assert list(types.values()) == ["Int64", "Int64", "float64", "float64", "bool", "string"]
    assert exchart.to_pandas([]).columns.tolist() == frame.columns.tolist()
    attrs = charts[1].table.to_pandas().attrs
    assert (attrs["status"], attrs["source"]["page"]) == ("ok", 2)


def test_the_guides_python_runs():
    root = Path(__file__).parents[2]
    for folder in ("docs", "examples"):
        Path(folder).symlink_to(root / folder)
    for code in re.findall(
        r"```python\n(import exchart.*?)```", (root / "docs/python.md").read_text("utf-8"), re.DOTALL
    ):
        exec(code, names := {})
    assert names["means"]["n"].tolist()[:12] == [6] * 12


def test_dates_are_timestamps():
    chart = points("line", Mark(at=at(2, 40))).but(x=X.but(scale="date"))
    assert exchart.to_pandas(chart)["x"].dt.date.tolist() == [pd.Timestamp("1970-01-03").date()]


def test_a_fault_in_reading_the_paths_leaves_the_picture_to_be_measured(monkeypatch):
    def faulty(figure, *more, read=reader.read_drawn, **options):
        return read(figure, *more, **options) if figure.artwork is None else 1 / 0

    monkeypatch.setattr(reader, "read_drawn", faulty)
    chart = exchart.extract(drawn(), threads=1)
    assert (chart.status, chart.series[0].marks[0].source) == ("check", "measured")
    assert dict(chart.table.rows) == approx(MEANS, abs=0.5)
