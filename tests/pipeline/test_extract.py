import csv
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import exchart

EXAMPLES = Path(__file__).parents[2] / "examples"
BARS = EXAMPLES / "bars.png"


def true_rows(name):
    return list(csv.reader((EXAMPLES / f"{name}.csv").read_text(encoding="utf-8").splitlines()))


def numbers(rows):
    return np.array([[float(cell) for cell in row[1:]] for row in rows])


def assert_close(rows, truth):
    assert numbers(rows) == approx(numbers(truth), abs=0.02 * np.abs(numbers(truth)).max())


@pytest.mark.parametrize("name", ["bars", "lines", "pie", "radar"])
def test_a_template_is_filled_in_its_own_shape(name):
    header, *body = true_rows(name)
    table = exchart.extract(
        EXAMPLES / f"{name}.png", [header, *([row[0]] + [None] * len(row[1:]) for row in body)]
    ).table
    assert list(table.header) == header
    assert [row[0] for row in table.rows] == [row[0] for row in body]
    assert_close(table.rows, body)


def test_a_scatter_chart_gives_its_points():
    table = exchart.extract(EXAMPLES / "scatter.png").table
    assert table.header == ("series", "x", "y")
    assert len(table.rows) == len(true_rows("scatter")) - 1


def test_a_path_bytes_an_image_and_an_array_give_one_table_and_one_overlay():
    image = Image.open(BARS).convert("RGB")
    charts = [exchart.extract(one) for one in (str(BARS), BARS.read_bytes(), image, np.asarray(image))]
    assert len({chart.table.to_csv() for chart in charts}) == 1
    assert len({chart.overlay().tobytes() for chart in charts}) == 1
    assert {chart.source.size for chart in charts} == {image.size}


def test_a_saved_chart_finds_its_picture_again(tmp_path):
    chart = exchart.extract(BARS)
    chart.save(tmp_path / "bars.json")
    loaded = exchart.Chart.load(tmp_path / "bars.json")
    assert loaded.table == chart.table
    assert loaded.overlay() == chart.overlay()


def test_marks_refer_to_the_original_of_a_picture_that_was_shrunk():
    image = Image.open(BARS).convert("RGB")
    zoom = 5000 / image.width
    large = exchart.extract(image.resize((5000, round(image.height * zoom)), Image.Resampling.BICUBIC))
    first = exchart.extract(image).series[0].marks[0]
    assert np.divide(large.series[0].marks[0].at, zoom) == approx(first.at, abs=3)


def test_a_picture_that_is_no_chart_fails_with_a_reason():
    chart = exchart.extract(np.full((300, 400, 3), 255, np.uint8))
    assert chart.status == "failed"
    assert chart.reasons


def test_a_file_that_is_no_picture_is_named(tmp_path):
    (tmp_path / "empty.png").touch()
    with pytest.raises(exchart.InputError, match=r"empty\.png: the file is empty"):
        exchart.extract(tmp_path / "empty.png")
