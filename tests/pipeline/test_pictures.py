"""Pictures as people have them: on their side, in a border, or as the pages of a TIFF."""

import csv
import io
import tarfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageOps
from pytest import approx
from typer.testing import CliRunner

from exchart import Chart, extract, extract_all
from exchart.cli.app import app
from exchart.formats.borders import without_border
from exchart.formats.images import load_image
from exchart.formats.sources import source_picture
from exchart.pipeline.drafts.fusion import measured_draft

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    return Image.open(EXAMPLES / f"{name}.png").convert("RGB")


@cache
def plain(name):
    return extract(example(name), threads=1)


def drawn(paint, **options):
    figure = Figure(figsize=(6, 4), dpi=100, layout="constrained", **options)
    paint(figure.add_subplot())
    figure.savefig(png := io.BytesIO())
    return load_image(png.getvalue())


def assert_reads_as(chart, name):
    table, true = chart.table, plain(name).table
    assert (chart.status, table.header) == ("ok", true.header)
    assert [row[0] for row in table.rows] == [row[0] for row in true.rows]
    values = np.array([row[1:] for row in true.rows], float)
    assert np.array([row[1:] for row in table.rows], float) == approx(values, abs=0.006 * values.max())


@pytest.mark.parametrize("name", ["bars", "pie", "scatter"])
@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_picture_on_its_side_or_upside_down_is_read_and_shown_upright(name, degrees, tmp_path):
    example(name).rotate(degrees, expand=True).save(tmp_path / "turned.png")
    chart = extract(tmp_path / "turned.png", threads=1)
    assert (chart.table, chart.source.turn, chart.source.size) == (plain(name).table, degrees, example(name).size)
    chart.save(tmp_path / "turned.json")
    assert chart.overlay() == Chart.load(tmp_path / "turned.json").overlay() == plain(name).overlay()


@pytest.mark.parametrize("degrees", [90, -90])
def test_many_labels_on_end_turn_no_upright_chart(degrees):
    names = ["Argentina", "Belgium", "Colombia", "Denmark", "Ethiopia", "Finland", "Germany", "Hungary", "Iceland"]

    def paint(axes):
        axes.bar(names, np.arange(100, 1000, 100))
        axes.tick_params("x", labelrotation=degrees)

    chart = extract(drawn(paint), threads=1)
    assert (chart.source.turn, chart.horizontal) == (0, False)


def test_a_models_draft_is_measured_on_the_upright_picture_without_its_border():
    picture = ImageOps.expand(example("bars"), 40, "black").rotate(90, expand=True)
    answer = "class,North,East,South,West,Valley\nApples,400,300,550,180,450\nPears,200,350,250,220,400"
    assert_reads_as(measured_draft(picture, answer, threads=1), "bars")


@pytest.mark.parametrize(
    ("name", "border", "colour", "skew"),
    [("pie", 40, "black", 0), ("bars", (150, 0), "black", 0), ("lines", 60, "#404858", 0), ("bars", 50, "black", 2)],
)
def test_a_border_changes_no_value_and_no_place(name, border, colour, skew):
    picture = ImageOps.expand(example(name), border, colour).rotate(skew, Image.Resampling.BICUBIC)
    picture.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    chart = extract(jpeg.getvalue(), threads=1)
    assert_reads_as(chart, name)
    if not skew:
        assert chart.series[0].marks[0].at == approx(np.add(plain(name).series[0].marks[0].at, border), abs=2)


def test_a_dark_ground_with_labels_on_it_is_no_border():
    def paint(axes):
        axes.bar(["Oak", "Elm", "Ash"], [3, 1, 2])
        axes.tick_params(colors="white")

    for pixels in (drawn(paint, facecolor="black"), 255 - np.array(example("bars")), np.array(example("pie"))):
        assert without_border(pixels) is pixels


def test_each_page_of_a_tiff_is_a_chart_with_its_own_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = [example("bars"), example("pie").rotate(90, expand=True), example("lines")]
    pages[0].save("scan.tif", save_all=True, append_images=pages[1:], compression="tiff_lzw")
    [last] = extract_all(Path("scan.tif").read_bytes(), pages=3, threads=1)
    assert (last.source.page, last.overlay()) == (3, plain("lines").overlay())

    def run(line):
        return CliRunner().invoke(app, line, catch_exceptions=False)

    assert run("extract scan.tif --out out --overlay --jobs 1").exit_code == 0
    rows = list(csv.DictReader(Path("out/summary.csv").read_text().splitlines()))
    assert [(row["name"], row["page"]) for row in rows] == [("scan-1", "1"), ("scan-2", "2"), ("scan-3", "3")]
    for row, name in zip(rows, ("bars", "pie", "lines"), strict=True):
        chart = Chart.load(f"out/{row['name']}.json")
        assert chart.table == plain(name).table
        assert np.array_equal(source_picture(chart.source).pixels, example(name))
    assert "its last is 3" in run("extract scan.tif --pages 4").stderr
    assert run("export out/scan-2.json --out pie.tar").exit_code == 0
    with tarfile.open("pie.tar") as tar:
        [png] = (tar.extractfile(one).read() for one in tar if one.name.endswith(".png"))
    assert np.array_equal(load_image(png), example("pie"))
