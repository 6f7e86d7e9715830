import csv
import os
import shutil
import subprocess
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from PIL import Image
from typer.testing import CliRunner

from exchart import Chart
from exchart.cli.app import app
from exchart.core.axes import Axis
from exchart.core.chart import Mark, Series, Source, Stated
from exchart.pipeline.batch.jobs import digest
from exchart.review.queue import Queue
from exchart.review.reading import Drafter
from tests.made_charts import at, made


@pytest.fixture(autouse=True)
def charts(tmp_path, monkeypatch):
    """`work/out` has a reviewed chart with a value from each source, and one that is not reviewed."""
    monkeypatch.chdir(tmp_path)
    Path("work/out").mkdir(parents=True)
    Image.new("RGB", (600, 500), "white").save(picture := tmp_path / "work/fig.png")
    marks = (
        Mark(at=(100, 462), category=0),
        Mark(at=(200, 370), category=1, stated=Stated(value=20.5, source="printed")),
        Mark(at=(300, 250), category=2, origin="corrected"),
    )
    chart = Chart(
        kind="bar",
        source=Source(file=str(picture), sha256=digest(picture), size=(600, 500)),
        y=Axis(start=(50, 450), end=(50, 50), start_value=0, end_value=100),
        categories=("=1+1", "<script>", "https://charts.example"),
        series=(Series(name="@sum", marks=marks),),
    )
    chart.but(reviewed=True).save("work/out/a.json")
    chart.save("work/out/b.json")
    Path("work/out/package.json").write_text('{"version": 1}')


def export(line):
    return CliRunner().invoke(app, ["export", *line.split()])


def test_one_charts_csv_says_where_each_value_came_from():
    assert export("work/out/a.json --out a.csv").exit_code == 0
    rows = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert [(row["value"], row["source"], row["reviewed"]) for row in rows] == [
        ("-3.00", "measured", "true"),
        ("20.5", "printed", "true"),
        ("50.00", "corrected", "true"),
    ]


def test_the_table_alone_is_for_one_chart_and_comes_with_a_sentence_for_the_methods():
    wrong = export("work --format table")
    assert wrong.exit_code == 2 and "2 charts can share only the layouts long and meta" in wrong.stderr
    run = export("work/out/a.json --format table")
    assert run.stdout == "category,'@sum\n'=1+1,-3.00\n<script>,20.5\nhttps://charts.example,50.00\n"
    assert "1 measured from the picture, 1 read from printed labels, 1 placed or corrected by a person" in run.stderr
    assert "was reviewed" in run.stderr


def test_several_charts_say_where_each_value_came_from():
    assert export("work --out all.csv").exit_code == 0
    rows = list(csv.DictReader(Path("all.csv").read_text().splitlines()))
    assert [row["source"] for row in rows] == ["measured", "printed", "corrected"] * 2
    assert [row["reviewed"] for row in rows] == ["true"] * 3 + ["false"] * 3


def test_in_a_workbook_labels_stay_text_and_numbers_numbers():
    export("work --out all.xlsx")
    book = openpyxl.load_workbook("all.xlsx")
    assert book.sheetnames == ["fig", "fig~2", "Values", "Charts"]
    assert [(cell.value, cell.data_type) for cell in book["fig"][2]] == [("=1+1", "s"), (-3, "n")]
    assert not any(cell.data_type == "f" or cell.hyperlink for sheet in book for row in sheet for cell in row)
    about = dict(zip(*list(book["Charts"].values)[:2], strict=True))
    assert (about["reviewed"], about["corrected"]) == ("true", 1)


@pytest.mark.parametrize("name", ["all.json", "all.tar", "all.wpd.json"])
def test_an_export_can_be_read_again_and_is_not_taken_for_more_charts(name):
    assert export(f"work --out work/{name}").exit_code == 0
    for inputs in (f"work/{name}", "work"):
        values = [float(row["value"]) for row in csv.DictReader(export(inputs).stdout.splitlines())]
        assert values == pytest.approx([-3, 20.5, 50] * 2)


def test_a_picture_with_an_absolute_path_is_found_after_a_move_and_named_when_it_changes():
    shutil.move("work", "moved")
    assert export("moved/out --out all.tar").exit_code == 0
    shutil.move("moved", "work")
    Image.new("RGB", (600, 500), "black").save("work/fig.png")
    assert "fig.png: the picture has changed" in export("work/out --out all.tar").stderr


def test_a_chart_that_cannot_be_exported_is_named_and_the_rest_go_on():
    Path("work/out/c.json").write_text('{"version": 99, "series": []}')
    Chart.failed("no chart", "no chart was found.").save("work/out/d.json")
    run = export("work")
    assert (run.exit_code, len(run.stdout.splitlines())) == (1, 7)
    assert "c.json: its format is version 99" in run.stderr
    assert "no chart was found" in run.stderr


@pytest.mark.parametrize("line", ["work --out all.ods", "work/fig.png", "work --out work/out/a.json", "nowhere"])
def test_a_wrong_call_exits_with_2_and_changes_nothing(line):
    before = Path("work/out/a.json").read_bytes()
    assert (export(line).exit_code, Path("work/out/a.json").read_bytes()) == (2, before)


def test_error_bars_join_a_charts_own_table_when_asked_for():
    made("dots").but(source=Source(file="paper.pdf", page=3, panel=2, letter="b", caption="Growth.")).save("dots.json")
    plain = export("dots.json --format table")
    assert plain.stdout.splitlines()[0] == "category,A"
    assert "--error-bars" in plain.stderr
    assert export("dots.json --format table --error-bars").stdout.splitlines()[1] == "a,30.00,25.00,40.00"
    assert export("dots.json --error-bars --out all.xlsx").exit_code == 0
    book = openpyxl.load_workbook("all.xlsx")
    assert list(book["paper-p3-b"].values)[1:] == [("a", 30, 25, 40), ("b", 50, None, 55)]
    assert list(book["Charts"].values)[1][-5:] == (3, 2, "b", "Growth.", "SD")


@pytest.mark.parametrize("name", ["all.xlsx", "all.csv", "all.json", "all.tar", "all.wpd.json"])
def test_a_file_name_that_is_not_utf_8_is_exported(name):
    chart, file = Chart.load("work/out/a.json"), os.fsdecode(b"caf\xe9.png")
    try:
        shutil.copy("work/fig.png", file)
    except OSError:
        pytest.skip("this file system has no such names")
    chart.but(source=chart.source.but(file=file)).save("odd.json")
    assert export(f"odd.json --out {name}").exit_code == 0
    if name == "all.xlsx":
        assert openpyxl.load_workbook(name)["Values"]["A2"].value == "caf?.png"


def test_one_export_has_one_kind_of_path():
    chart = Chart.load("work/out/a.json")
    assert {row["file"] for row in csv.DictReader(export("work").stdout.splitlines())} == {chart.source.file}
    chart.but(source=chart.source.but(file="work/fig.png")).save("work/out/c.json")
    assert {row["file"] for row in csv.DictReader(export("work").stdout.splitlines())} == {str(Path("work/fig.png"))}


def typed(value):
    return Stated(value=value, source="typed")


def with_marks(name, *marks, **fields):
    return made(name).but(series=(made(name).series[0].but(marks=marks),), **fields)


@pytest.mark.parametrize(
    ("chart", "shaded"),
    [
        (
            with_marks("dots", Mark(at=at(6, 50), category=1, stated=typed(7)), Mark(at=at(2, 30), category=0)),
            {"B3": 7},
        ),
        (
            with_marks(
                "crosses",
                Mark(at=at(8, 10), origin="corrected"),
                Mark(at=at(5, 20)),
                Mark(at=at(2, 30), x_stated=typed(2.25)),
            ),
            {"B2": 2.25, "B4": 8, "C4": 10},
        ),
        (
            with_marks(
                "dots",
                Mark(at=at(2, 30), category=0, cell=(1, 2), stated=typed(7)),
                Mark(at=at(6, 50), category=1, cell=(1, 1)),
                template=(("series", "b", "a"), ("A", "", "")),
            ),
            {"C2": 7},
        ),
        (made("boxes"), {}),
    ],
)
def test_a_charts_sheet_shades_the_cells_that_a_person_corrected(chart, shaded):
    chart.save("one.json")
    assert export("one.json --out one.xlsx").exit_code == 0
    sheet = openpyxl.load_workbook("one.xlsx").worksheets[0]
    assert {cell.coordinate: cell.value for row in sheet for cell in row if cell.fill.fill_type} == shaded


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_labels_as_text_and_numbers_and_dates_as_such(tmp_path):
    labels = ["=1+1", "+SUM(1,2)", "-2+3", "@A1", "Zürich µg 東京", 'a "b", c\nd']
    days = made("crosses").x.but(scale="date", start_value=18262, end_value=18272)
    series = tuple(Series(name=label, marks=(Mark(at=at(2, -3)),)) for label in labels)
    made("crosses").but(x=days, series=series).save("dated.json")
    export("dated.json --out book.xlsx")
    export("dated.json --format table --out text.csv")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "opened"]
    # Commas, double quotes and UTF-8, as chosen in its import dialog.
    for *options, file in (["book.xlsx"], ["--infilter=CSV:44,34,76", "text.csv"]):
        subprocess.run([*command, *options, file], check=True, capture_output=True, timeout=300)
        _, *rows = openpyxl.load_workbook(f"opened/{Path(file).stem}.xlsx").worksheets[0]
        assert [(row[0].value.removeprefix("'"), row[0].data_type) for row in rows] == [(one, "s") for one in labels]
        assert {(row[1].value, row[2].value) for row in rows} == {(datetime(2020, 1, 3), -3)}


@pytest.mark.parametrize("accepted", [False, True])
def test_a_project_that_changed_after_review_is_taken_again_unless_its_chart_was_worked_on(accepted):
    assert export("work/out/b.json --out projects/p.tar").exit_code == 0
    queue = Queue(Path("projects/exchart-out"), Drafter(None, None))
    queue.add([Path("projects")])
    if accepted:
        document = queue.items[0].document
        document.change(document.state().revision, lambda chart: chart.but(reviewed=True))
    Chart.load("work/out/b.json").but(categories=("new", "b", "c")).save("work/out/b.json")
    assert export("work/out/b.json --out projects/p.tar").exit_code == 0
    result = export("projects")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 4)
    assert (",new," in result.stdout, "p.tar has changed" in result.stderr) == (not accepted, accepted)
