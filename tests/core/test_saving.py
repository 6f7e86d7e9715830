import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart.core.chart import Chart, ErrorBar, Guide, Mark, Series, Source, Stated
from exchart.core.errors import InputError
from exchart.core.issues import noted
from exchart.core.saving import chart_json, chart_of
from exchart.core.table import Table
from tests.made_charts import CHARTS, made

THIRD = ("boxes", "broken", "bubbles", "combined", "panel")

numbers = st.floats(-1e9, 1e9)
points = st.tuples(numbers, numbers)
marks = st.builds(
    Mark,
    at=points,
    base=st.none() | points,
    doubt=st.text(),
    stated=st.none() | st.builds(Stated, value=numbers, source=st.sampled_from(["printed", "typed", "confirmed"])),
    y_error=st.none() | st.builds(ErrorBar, low=points),
)
series = st.builds(Series, name=st.text(), marks=st.lists(marks, max_size=3), on_second_axis=st.booleans())


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.builds(Chart, title=st.text(), series=st.lists(series, max_size=2)))
def test_any_chart_comes_back_as_it_was(chart):
    assert Chart.model_validate_json(chart_json(chart, Path())) == chart


def test_a_saved_chart_has_the_same_table(bars, tmp_path):
    mark = bars.series[0].marks[0].but(category=np.int64(1), at=(np.float32(1), np.float32(250)))
    chart = bars.but(series=(*bars.series, Series(marks=(mark,)))).with_picture(np.zeros((9, 9, 3), np.uint8))
    chart.save(tmp_path / "chart.json")
    assert Chart.load(tmp_path / "chart.json") == chart
    assert Chart.load(tmp_path / "chart.json").table.to_csv() == chart.table.to_csv()
    assert [path.name for path in tmp_path.iterdir()] == ["chart.json"]


def test_the_picture_is_found_from_any_working_directory(bars, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path)
    bars.but(source=Source(file="figure.png")).save("out/chart.json")
    monkeypatch.chdir("out")
    assert Path(Chart.load("chart.json").source.file) == Path("../figure.png")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda saved: saved.update(version=7, novelty=1), "version 7"),
        (lambda saved: saved.pop("version"), "no format version"),
        (lambda saved: saved.update(colour="red"), "colour"),
        (lambda saved: saved["y"].update(end_value=float("nan")), "y.end_value"),
        (lambda saved: saved["y"].update(end=[50, 450]), "two different pixels"),
        (lambda saved: saved["y"].update(scale="log"), "cannot reach zero"),
        (lambda saved: saved["categories"].pop(), "no category 2"),
        (lambda saved: saved["series"][0]["marks"][0].update(cell=[1, 1]), "no blank at"),
        (lambda saved: saved.update(template=[["a"]]), "needs a header"),
    ],
)
def test_a_damaged_document_is_refused_with_its_cause(bars, tmp_path, damage, cause):
    saved = json.loads(chart_json(bars, tmp_path))
    damage(saved)
    (tmp_path / "chart.json").write_text(json.dumps(saved))
    with pytest.raises(InputError, match=f"chart.json: .*{cause}"):
        Chart.load(tmp_path / "chart.json")


@pytest.mark.parametrize("content", [b"", b'{"version": 1', b"[1]", b"\x89PNG"])
def test_another_kind_of_file_is_refused(tmp_path, content):
    (tmp_path / "chart.json").write_bytes(content)
    with pytest.raises(InputError, match="not a saved chart"):
        Chart.load(tmp_path / "chart.json")


def test_the_documented_example_loads(tmp_path):
    page = (Path(__file__).parents[2] / "docs/format.md").read_text(encoding="utf-8")
    (tmp_path / "chart.json").write_text(page.split("```json")[1].split("```")[0])
    assert Chart.load(tmp_path / "chart.json").table.to_csv() == "category,North\n2023,30.00\n2024,45.2\n"


def test_a_chart_has_the_oldest_version_that_holds_it(bars, tmp_path):
    moved = bars.but(series=(Series(marks=(Mark(at=(1, 1), category=0, origin="corrected"),)),))
    assert [json.loads(chart_json(chart, tmp_path))["version"] for chart in (bars, moved)] == [1, 2]


@pytest.mark.parametrize("name", CHARTS)
def test_version_3_is_written_only_for_what_is_new_in_it(name, tmp_path):
    made(name).save(path := tmp_path / "chart.json")
    assert json.loads(path.read_bytes())["version"] == (1 if name in ("dots", "crosses") else 3)
    assert Chart.load(path) == made(name)


@pytest.mark.parametrize(
    "place",
    [{"source": Source(letter="b")}, {"source": Source(page=1, region=(0, 0, 9, 9))}, {"bounds": ((0, 0), (9, 9))}],
)
def test_a_panels_place_needs_version_3(bars, place):
    assert json.loads(chart_json(bars.but(**place), Path()))["version"] == 3


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("broken", lambda saved: saved["y"].pop("break_at"), "both `break_at` and `beyond`"),
        ("broken", lambda saved: saved["y"]["beyond"].update(end_value=900), "two different values"),
        ("broken", lambda saved: saved["y"]["beyond"].update(scale="category"), "must all have numbers"),
        ("bubbles", lambda saved: saved["series"][0]["marks"][0].update(radius=-1), "radius"),
        ("bubbles", lambda saved: saved.update(sizes=[[5, 1], [5, 2]]), "a radius of its own"),
        ("boxes", lambda saved: saved["series"][0]["marks"][0]["box"].pop("q1"), "q1"),
        ("boxes", lambda saved: saved["series"][0]["marks"][0]["box"].update(q3=[0, 1e200]), "too far"),
        ("combined", lambda saved: saved["series"][1].update(kind="pie"), "cannot be drawn in a bar chart"),
        ("dots", lambda saved: saved.update(source={"region": [9, 9, 0, 0], "page": 1}), "region"),
    ],
)
def test_damage_to_what_is_new_in_version_3_is_named(name, damage, cause, tmp_path):
    damage(saved := json.loads(chart_json(made(name), tmp_path)))
    with pytest.raises(InputError, match=cause):
        chart_of(saved, tmp_path / "chart.json")


FOURTH = {
    "origin": {"series": (Series(marks=(Mark(at=(1, 1), category=0, origin="vector"),)),)},
    "a mark's waived doubt": {"series": (Series(marks=(Mark(at=(1, 1), category=0, waived="hidden"),)),)},
    "waived": {"waived": noted("axis", "a label is unsure.")},
    "guides": {"guides": (Guide(role="fit", name="Trend", points=((1, 2), (3, 4))),)},
    "unexplained": {"unexplained": (((1, 2), (3, 4)),)},
}


@pytest.mark.parametrize("name", FOURTH)
def test_what_is_new_in_version_4_needs_it_and_comes_back(bars, name, tmp_path):
    bars.but(**FOURTH[name]).save(path := tmp_path / "chart.json")
    assert (json.loads(path.read_bytes())["version"], Chart.load(path)) == (4, bars.but(**FOURTH[name]))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"guides": [{"role": "note", "points": [[1, 2], [3, 4]]}]}, "guides.0.role"),
        ({"guides": [{"role": "fit", "points": [[1, 2], [3, 1e200]]}]}, "too far"),
        ({"unexplained": [[[1, 2]]]}, "unexplained"),
        ({"unexplained": [[[1, 2], [3, 1e200]]]}, "too far"),
    ],
)
def test_damage_to_what_is_new_in_version_4_is_named(bars, fields, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        chart_of(json.loads(chart_json(bars, tmp_path)) | fields | {"version": 4}, tmp_path / "chart.json")


@pytest.mark.parametrize(
    "name", ["1/bars", "1/points", "1/pie", "1/radar", "2/corrected", "2/imported", *(f"3/{name}" for name in THIRD)]
)
def test_a_chart_that_an_earlier_version_saved_opens_whole(name, monkeypatch):
    """The files and their tables were written by the code of that version, and must never be written anew."""
    folder, stem = name.split("/")
    monkeypatch.chdir(Path(__file__).with_name(f"version{folder}"))
    chart = Chart.load(path := Path(f"{stem}.json"))
    if folder != "1":
        saved = path.with_suffix(".long.csv").read_text()
        long, width = chart.long_table, saved.partition("\n")[0].count(",") + 1
        assert Table(long.header[:width], tuple(row[:width] for row in long.rows)).to_csv() == saved
    assert json.loads(chart_json(chart, path.parent)) == json.loads(path.read_bytes())
    assert chart.table.to_csv() == path.with_suffix(".csv").read_text()
