import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from exchart import Chart

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def figures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("figures").mkdir()
    for name in ("bars.png", "pie.png"):
        shutil.copy(EXAMPLES / name, "figures")


def exchart(line, *python_options):
    command = [sys.executable, *python_options, "-m", "exchart", *line.split()]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)


def rows(text):
    return list(csv.reader(text.splitlines()))


def summary():
    with Path("out/summary.csv").open(encoding="utf-8") as file:
        return {Path(row["file"]).name: row for row in csv.DictReader(file)}


def imported(run):
    return {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}


def test_help_loads_nothing_heavy():
    run = exchart("extract --help", "-X", "importtime")
    assert "--template" in run.stdout
    assert not imported(run) & {"numpy", "PIL", "rich", "onnxruntime"}


def test_one_chart_goes_to_standard_output_without_pandas_rich_or_torch():
    run = exchart("extract figures/bars.png --overlay", "-X", "importtime")
    assert run.returncode == 0
    assert rows(run.stdout)[0] == rows((EXAMPLES / "bars.csv").read_text(encoding="utf-8"))[0]
    assert Path("bars.overlay.png").exists()
    assert not imported(run) & {"pandas", "pypdfium2", "rich", "scipy", "torch"}


def test_several_charts_share_one_long_table():
    header, *body = rows(exchart("extract figures --format long").stdout)
    assert header[0] == "file"
    assert list(dict.fromkeys(row[header.index("chart_type")] for row in body)) == ["bar", "pie"]


def test_a_batch_goes_on_past_bad_files_with_a_line_for_each():
    Path("figures/empty.png").touch()
    Path("figures/drawing.eps").touch()
    Path("figures/cut.png").write_bytes(Path("figures/bars.png").read_bytes()[:2000])
    Image.new("RGB", (400, 300), "white").save("figures/blank.png")
    run = exchart("extract figures missing.png --out out --overlay --debug stages")
    bad = {"empty.png", "cut.png", "blank.png", "missing.png"}
    assert run.returncode == 1
    assert {name for name, row in summary().items() if row["status"] == "failed" and row["reason"]} == bad
    assert all(run.stderr.count(name) == 1 for name in bad)
    assert "drawing.eps: passed over" in run.stderr
    assert "Traceback" not in run.stderr
    assert {path.name for path in Path("out").glob("*.csv")} == {"bars.csv", "pie.csv", "summary.csv"}
    assert Chart.load("out/bars.json").table.to_csv() == Path("out/bars.csv").read_text(encoding="utf-8")
    assert Path("out/pie.overlay.png").exists()
    assert any(Path("stages/bars").iterdir())


def test_a_second_run_keeps_what_is_done_and_drops_the_table_of_a_picture_that_is_now_no_chart():
    assert exchart("extract figures --out out").returncode == 0
    Path("out/bars.csv").write_text("corrected")
    Image.new("RGB", (400, 300), "white").save("figures/pie.png")
    assert "1 unchanged" in exchart("extract figures --out out").stderr
    assert Path("out/bars.csv").read_text() == "corrected"
    assert not Path("out/pie.csv").exists()
    assert [row["table"] for row in summary().values()] == ["bars.csv", ""]


def test_templates_are_matched_by_stem_and_never_overwritten():
    header, *body = rows((EXAMPLES / "bars.csv").read_text(encoding="utf-8"))
    template = "\n".join([";".join(header), *(row[0] + ";____" * len(row[1:]) for row in reversed(body))])
    Path("out").mkdir()
    Path("out/bars.csv").write_text(template, encoding="utf-8")
    exchart("extract figures --templates out --out out")
    assert Path("out/bars.csv").read_text(encoding="utf-8") == template
    filled = rows(Path("out", summary()["bars.png"]["table"]).read_text(encoding="utf-8"))
    assert [row[0] for row in filled[1:]] == [row[0] for row in reversed(body)]
    assert "pie.csv" in summary()["pie.png"]["reason"]


@pytest.mark.parametrize(
    "line",
    [
        "figures",
        "figures --out figures/bars.png",
        "figures --out figures/bars.png/out",
        "figures/bars.png --format wide",
        "figures/bars.png --template nowhere.csv",
        "figures --template figures/pie.png --templates figures",
    ],
)
def test_a_wrong_call_exits_with_2(line):
    run = exchart(f"extract {line}")
    assert (run.returncode, run.stdout) == (2, "")
    assert "Error" in run.stderr
    assert "Traceback" not in run.stderr


def test_a_batch_gets_the_axes_of_a_saved_chart_and_another_frame_is_doubted():
    exchart("extract figures/bars.png --out first")
    saved = Chart.load("first/bars.json")
    saved.but(y=saved.y.but(start_value=2 * saved.y.start_value, end_value=2 * saved.y.end_value)).save(
        "first/bars.json"
    )
    with Image.open("figures/bars.png") as picture:
        picture.resize((picture.width + 40, picture.height + 30)).save("figures/larger.png")
    exchart("extract figures/bars.png figures/larger.png --like first/bars.json --out out")
    same, larger = Chart.load("out/bars.json"), Chart.load("out/larger.json")
    assert same.y.end_value == 2 * saved.y.end_value and not same.has_issue("axis")
    assert larger.status == "check" and larger.has_issue("axis")
