import io
import json
import tarfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from exchart import Chart, InputError
from exchart.core.axes import Axis
from exchart.core.chart import ErrorBar, Mark, Series, Stated
from exchart.core.issues import noted
from exchart.core.long_layout import long_table
from exchart.core.parts import OUT_OF_ORDER
from exchart.core.record import Move
from exchart.formats.wpd import project_json, project_tar, read_project
from exchart.review.edits import edited
from tests.made_charts import CHARTS, at, made

ORIGIN = (100.4082, 540.6122)


def axes(kind, *points, name="axes", **flags):
    calibration = [{"px": x, "py": y, "dx": dx, "dy": dy, "dz": None} for (x, y), dx, dy in points]
    return {"name": name, "type": kind, "calibrationPoints": calibration, **flags}


def xy(x=("0", "6"), y=("-2", "2"), **flags):
    corner, right, top = (101.0204, 540.6122), (693.0612, 540), (100.4082, 60.6122)
    return axes("XYAxes", (corner, x[0], y[0]), (right, x[1], y[0]), (corner, x[0], y[0]), (top, x[1], y[1]), **flags)


BAR = axes("BarAxes", ((100.4082, 540.9184), 0, "-2"), ((100.4082, 60.6122), 0, "2"))
POLAR = axes("PolarAxes", (ORIGIN, 0, 0), ((720.6122, 300.6122), 10, 30), ((297.5510, 61.2245), 8, 60))


@pytest.fixture
def load(tmp_path):
    def imported(content, name="project.json"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return read_project(tmp_path / name)

    return imported


def project(frame, *data, **dataset):
    return {
        "version": [4, 2],
        "axesColl": [frame],
        "datasetColl": [{"name": "d", "axesName": "axes", "data": data, **dataset}],
    }


def recomputed(frame, point):
    """An XY project's values from its pixels: the affine map through its calibration, which may be oblique."""
    x1, x2, y1, y2 = (np.array([one["px"], one["py"]]) for one in frame["calibrationPoints"])
    basis, at = np.column_stack([x2 - x1, y2 - y1]), np.array([point["x"], point["y"]])
    shares = np.linalg.solve(basis, at - x1)[0], np.linalg.solve(basis, at - y1)[1]
    ends = [
        [float(one[key]) for one in pair]
        for key, pair in zip(("dx", "dy"), np.reshape(frame["calibrationPoints"], (2, 2)), strict=True)
    ]
    logs = frame.get("isLogX"), frame.get("isLogY")
    return [a * (b / a) ** s if log else a + s * (b - a) for (a, b), s, log in zip(ends, shares, logs, strict=True)]


@pytest.mark.parametrize(
    ("frame", "pixel", "row"),
    [
        (xy(), (116.5, 299.3182), [0.159996, 0.010648]),
        (BAR, (199.5918, 361.2245), [1, -0.503505]),
        (POLAR, (546.7347, 254.6939), [41.48886, 8.159694]),
        (xy(y=("1e-2", "100"), isLogY=True, noRotation=True), (397.0408, 300.6122), [3, 1]),
    ],
)
def test_each_type_of_axes_gives_the_documented_values(load, frame, pixel, row):
    [chart] = load(project(frame, dict(zip("xy", pixel, strict=True))))
    assert [float(cell) for cell in chart.table.rows[0][-2:]] == approx(row, abs=1e-5)


def test_dates_keep_their_time_of_day(load):
    frame = xy(x=("2020/01/01", "2020/01/04 00:00"), noRotation=True)
    [chart] = load(project(frame, {"x": 397.0408, "y": 9, "value": [1577966400000, None]}))
    assert chart.table.column("x") == ["2020-01-02T12:00:00"]
    assert json.loads(project_json([chart]))["datasetColl"][0]["data"][0]["value"][0] == approx(1577966400000, abs=1)


def test_stored_values_come_out_whole_and_win_over_their_pixels(load):
    point = {"x": 333.3, "y": 222.2}
    stored = recomputed(xy(), point)
    [chart] = load(project(xy(), point | {"value": stored}, point | {"value": [7, 0.123456789012345]}))
    assert [list(row[1:]) for row in chart.table.rows] == [approx(stored, rel=1e-13), [7, 0.123456789012345]]
    assert [mark.stated is None for mark in chart.series[0].marks] == [True, False]
    assert chart.long_table.column("source") == ["imported"] * 2


def test_format_3_and_labels_as_lists_are_read(load):
    bars = [{"x": 9, "y": 60.6122, "metadata": [label]} for label in ("a", "a")]
    old = {"axesType": "BarAxes", "calibration": BAR["calibrationPoints"], "axesParameters": {"isLog": False}}
    [chart] = load({"wpd": old | {"dataSeries": [{"name": "d", "metadataKeys": ["Label"], "data": bars}]}})
    assert chart.table.rows == (("a", 2), ("a", 2))


def test_axes_that_we_lack_are_named_with_their_datasets(load):
    fields = project(xy(), {"x": 1, "y": 1})
    fields["axesColl"].append({"name": "soil", "type": "TernaryAxes"})
    fields["datasetColl"].append({"name": "clay", "axesName": "soil", "data": [{"x": 1, "y": 1}]})
    read, lacking = load(fields)
    assert (read.status, lacking.status) == ("ok", "failed")
    assert all(word in " ".join(lacking.reasons) for word in ("TernaryAxes", "soil", "clay"))


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.floats(-40, 40), st.floats(-40, 40), st.booleans(), st.floats(0, 600), st.floats(0, 500))
def test_an_exported_pixel_gives_our_value_on_any_tilted_axes(rise, lean, log, x, y):
    chart = Chart(
        kind="scatter",
        x=Axis(start=(50, 450), end=(550, 450 + rise), start_value=-5, end_value=10),
        y=Axis(start=(40, 440), end=(40 + lean, 50), start_value=1, end_value=1000, scale="log" if log else "linear"),
        series=(Series(marks=(mark := Mark(at=(x, y)),)),),
    )
    fields = json.loads(project_json([chart]))
    [point] = fields["datasetColl"][0]["data"]
    assert point["value"] == [chart.position(mark), chart.value(chart.series[0], mark)]
    assert recomputed(fields["axesColl"][0], point) == approx(point["value"], abs=1e-7)


def test_stacks_printed_values_and_error_bars_come_back_from_a_project_of_two_pictures(load):
    marks = (
        Mark(at=(100, 370), category=0, stated=Stated(value=20.4, source="printed")),
        Mark(at=(200, 250), base=(200, 410), category=1, y_error=ErrorBar(high=(200, 230))),
    )
    y = Axis(start=(50, 450), end=(50, 50), start_value=0, end_value=100)
    chart = Chart(kind="bar", y=y, categories=("a", "b"), series=(Series(name="s", marks=marks),))
    first, second = load(project_tar([chart, chart], [b"one", b"other"]), "project.tar")
    assert second.long_table.column("value") == approx([20.4, 40])
    assert second.long_table.column("high") == [None, 45]
    assert first.source.sha256 != second.source.sha256


def test_an_archive_is_only_read_and_within_its_limit(load, tmp_path, monkeypatch):
    content = io.BytesIO(project_tar([Chart()], [b""]))
    with tarfile.open(fileobj=content, mode="a") as packed:
        packed.addfile(tarfile.TarInfo("../outside"))
    with pytest.raises(InputError, match="no axes and no points"):
        load(content.getvalue(), "project.tar")
    assert not (tmp_path.parent / "outside").exists()
    monkeypatch.setattr("exchart.core.document.MAX_BYTES", 1000)
    with pytest.raises(InputError, match="larger than"):
        load(content.getvalue(), "project.tar")


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"\x1f\x8b" + bytes(900), "project.tar", "no plain tar"),
        (bytes(10240), "project.tar", "info.json"),
        (b'{"axesColl": [{"name": 1}]}', "project.json", "axesColl.0"),
        (b'{"axesColl"', "project.json", "damaged"),
    ],
)
def test_a_damaged_project_is_refused_with_its_cause(load, content, name, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        load(content, name)


def numbers(*charts):
    columns = ("series", "chart_type", "category", "statistic", "x", "value", "low", "high", "error_bars")
    rows = zip(*map(long_table(charts).column, columns), strict=True)
    return [
        (row[0].split()[0], *(round(cell, 2) if isinstance(cell, float) else cell for cell in row[1:])) for row in rows
    ]


@pytest.mark.parametrize("name", CHARTS)
def test_every_number_of_any_kind_of_chart_survives_a_project(name, load):
    assert numbers(*load(project_json([made(name)]))) == numbers(made(name))


def test_marks_on_a_broken_axis_stay_on_their_ink_and_an_end_across_the_break_keeps_its_value(load):
    chart = made("broken")
    near, far = chart.series[0].marks
    chart = chart.but(series=(Series(marks=(near, far.but(y_error=ErrorBar(low=at(6, 30), high=at(6, 90))))),))
    below, above = load(project_json([chart]))
    assert [part.series[0].marks[0].at for part in (below, above)] == [near.at, far.at]
    assert above.table_with_error_bars.rows[0][1:] == approx((950, 30, 975))


def test_a_horizontal_histogram_and_bubbles_without_a_legend_survive_a_project(load):
    lying = made("bins").moved(Move.of(turn=np.pi / 2, target=(500, 0)))
    for chart in (lying.but(x=lying.y, y=lying.x, horizontal=True), made("bubbles").but(sizes=())):
        assert numbers(*load(project_json([chart]))) == numbers(chart)


@pytest.mark.parametrize(
    ("frame", "overrides", "row"),
    [(BAR, {"y": 99.5}, [1, 99.5]), (xy(), {"x": 7, "y": 0}, [7, 0]), (POLAR, {"r": 3, "θ": 45}, [45, 3])],
)
def test_a_typed_override_wins_over_its_pixel(load, frame, overrides, row):
    point = {"x": 300, "y": 300, "value": [1.5, 2.5], "metadata": {"overrides": overrides}}
    [chart] = load(project(frame, point, metadataKeys=["overrides"]))
    assert [float(cell) for cell in chart.table.rows[0][-2:]] == row


def test_the_typed_override_of_an_end_wins_too(load):
    bar, end = {"x": 9, "y": 300, "tuple": 0}, {"x": 9, "y": 200, "tuple": 0, "group": 1}
    [chart] = load(project(BAR, bar, end | {"metadata": {"overrides": {"y": 1.5}}}, groupNames=["mean", "SD"]))
    assert chart.table_with_error_bars.rows[0][-1] == approx(1.5)


def test_doubts_and_reasons_survive_a_project(load):
    chart = edited(
        made("dots").but(status="check", issues=noted("axis", "the axis is odd")), "type_value", spot=(0, 0), text="9"
    )
    [again] = load(project_json([chart]))
    assert (again.status, again.reasons) == ("check", chart.reasons)
    assert [mark.doubt for mark in again.series[0].marks] == [OUT_OF_ORDER, ""]
    assert numbers(again) == numbers(chart)


@pytest.mark.parametrize("flags", [{}, {"isClockwise": True}, {"isDegrees": False}], ids=str)
def test_turning_or_adding_a_point_of_a_polar_project_changes_that_angle_alone(load, flags):
    def exported(chart):
        return [point["value"][1] for point in json.loads(project_json([chart]))["datasetColl"][0]["data"]]

    pixels = [{"x": 500, "y": 400}, {"x": 300, "y": 200}, {"x": 120, "y": 100}]
    [chart], [goal] = (load(project(POLAR | flags, *own)) for own in (pixels, [{"x": 400, "y": 500}]))
    first, *others = map(float, chart.categories)
    turned = edited(chart, "move_spoke", category=0, to=(400, 500))
    assert exported(turned) == approx([float(goal.categories[0]), *others], abs=1e-5)
    assert list(map(float, turned.categories)) == approx(exported(turned), abs=1e-5)
    assert exported(edited(turned, "rename_categories", first=0, names=[str(first)])) == approx([first, *others])
    added = edited(chart, "add", series=0, at=(400, 500))
    assert sorted(exported(added)) == approx(sorted([first, *exported(turned)]), abs=1e-5)
