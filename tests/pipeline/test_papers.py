"""From a PDF or a figure of panels to tables, with the real reader."""

import csv
import math
import multiprocessing
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pytest import approx
from typer.testing import CliRunner

import exchart
from exchart.cli.app import app
from exchart.pipeline.batch.run import Options, read_into
from tests.made_papers import MEANS, PROSE, drawn, figure, typeset

DIAGRAM = "#figure(rect(width: 150pt, height: 90pt, ellipse[Sample and dry]), caption: [The method])\n\n"
PAGES = [PROSE + DIAGRAM + PROSE, figure("Two sites. Means ± SD.", "two.pdf", 432) + PROSE, figure("One", "bars.png")]
OUT, PAPER = Path("out"), Path("paper.pdf")


@pytest.fixture(autouse=True)
def paper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PAPER.write_bytes(typeset("#pagebreak()\n".join(PAGES)))
    Path("two.png").write_bytes(drawn(ending="png", panels=2))


def extract(line):
    return CliRunner().invoke(app, f"extract {line} --jobs 1", catch_exceptions=False)


def summary(*columns):
    rows = csv.DictReader((OUT / "summary.csv").read_text(encoding="utf-8").splitlines())
    return [tuple(row[column] for column in columns) for row in rows]


def test_every_chart_comes_with_its_page_and_caption_and_reopens_with_its_picture():
    charts = exchart.extract_all(PAPER, threads=1)
    assert [(one.source.page, one.source.panel, one.source.caption[:8], one.error_bars) for one in charts] == [
        (2, 1, "Figure 2", "SD"),
        (2, 2, "Figure 2", "SD"),
        (3, None, "Figure 3", ""),
    ]
    assert all(dict(chart.table.rows) == approx(MEANS, abs=0.5) for chart in charts)
    [held] = exchart.extract_all(PAPER.read_bytes(), pages=3, error_bars="CI", threads=1)
    charts[2].save("saved.json")
    assert (held.error_bars, exchart.Chart.load("saved.json").overlay()) == ("CI", held.overlay())
    PAPER.write_bytes(typeset(PROSE))
    with pytest.raises(exchart.InputError, match="has changed"):
        charts[2].overlay()
    assert (exchart.extract_all(PAPER), exchart.extract(PAPER).status) == ([], "failed")


def test_one_panel_never_passes_for_the_whole_picture():
    chart = exchart.extract("two.png", threads=1)
    assert (chart.status, chart.reasons[0][:20]) == ("check", "this is chart 1 of 2")
    refused = extract("two.png")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "several charts" in refused.stderr
    rows = csv.DictReader(extract("two.png --format long --error-bars-are se").stdout.splitlines())
    assert [(row["panel"], row["error_bars"]) for row in rows] == [("1", "SE")] * 4 + [("2", "SE")] * 4


def test_pages_error_bars_and_a_step_are_taken_from_the_command():
    def curve(axes):
        axes.plot(x := [n / 8 for n in range(81)], [50 + 40 * math.sin(one) for one in x])

    assert extract("paper.pdf --pages 3 --error-bars --out out").exit_code == 0
    assert (OUT / "paper-1.csv").read_text().startswith("category,value,value low,value high")
    wrong = extract("paper.pdf --pages 9 --out out")
    assert (wrong.exit_code, summary("table")) == (1, [("",), ("paper-1.csv",)])
    assert "its last is 3" in wrong.stderr and "its last is 3" in summary("reason")[0][0]
    Path("curve.pdf").write_bytes(drawn(curve))
    rows = csv.DictReader(extract("curve.pdf --x-step 5").stdout.splitlines())
    assert {float(row["x"]): float(row["y"]) for row in rows} == approx({0: 50, 5: 11.6, 10: 28.2}, abs=1.5)
    assert {extract(f"paper.pdf {line}").exit_code for line in ("--pages 0", "--x-step 0", "--x-step nan")} == {2}


def test_a_damaged_pdf_gets_one_line_and_one_row():
    PAPER.write_bytes(PAPER.read_bytes()[:900])
    run = extract("paper.pdf --out out")
    assert (run.exit_code, run.stderr.count("paper.pdf"), summary("status")) == (1, 1, [("failed",)])
    assert "damaged" in run.stderr


def test_a_killed_run_leaves_only_whole_files_and_is_resumed():
    command = [sys.executable, "-m", "exchart", "extract", "paper.pdf", "--out", "out", "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
        while not (OUT / ".exchart/paper-1.json").exists():
            assert run.poll() is None
            time.sleep(0.001)
        run.kill()
    (OUT / ".0123456789abcdef.part").write_text("category,val")
    left = {path: path.read_bytes() for path in OUT.glob("paper-*")}
    assert extract("paper.pdf --out out").exit_code == 0
    assert all(path.read_bytes() == content for path, content in left.items())
    assert summary("table", "page") == [("paper-1.csv", "2"), ("paper-2.csv", "2"), ("paper-3.csv", "3")]
    assert not list(OUT.rglob("*.part"))
    assert "3 unchanged" in extract("paper.pdf --out out").stderr


def test_a_killed_run_leaves_a_summary_of_what_it_finished():
    script = """if True:
        import os, pathlib
        from exchart.pipeline.batch.run import Options, read_into
        next(run := read_into(pathlib.Path("out"), [pathlib.Path("paper.pdf")], Options(workers=1)))
        os.kill(os.getpid(), 9)
    """
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert summary("table", "page") == [("paper-1.csv", "2"), ("paper-2.csv", "2")]
    assert extract("paper.pdf --pages 2 --out out").exit_code == 0
    assert not list(OUT.glob("*edited*"))


def test_a_worker_that_dies_costs_one_picture_which_the_next_run_reads():
    pictures, others = [Path(f"{name}.png") for name in "abc"], set(multiprocessing.active_children())
    for path in pictures:
        path.write_bytes(drawn(ending="png") if path.stem == "b" else b"")
    results = read_into(OUT, pictures, Options(workers=1))
    next(results)
    [worker] = set(multiprocessing.active_children()) - others
    worker.kill()
    died, after = (result.outcome.reason for result in results)
    assert ("died" in died, after) == (True, "the file is empty.")
    assert extract("b.png --out out").exit_code == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_ends_the_run_with_one_line_and_no_partial_file(monkeypatch):
    opened = Path.open
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda path, *how, **more: opened(_full(path), *how, **more))
        run = extract("paper.pdf --pages 3 --out out")
    assert (run.exit_code, "No space left on device" in run.stderr) == (1, True)
    assert [path.name for path in OUT.iterdir()] == [".exchart"]
    assert (extract("paper.pdf --pages 3 --out out").exit_code, summary("table")) == (0, [("paper-1.csv",)])


def _full(path):
    return Path("/dev/full") if path.suffix == ".part" and path.parent == OUT else path
