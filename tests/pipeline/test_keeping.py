"""No run loses or doubles what an output folder holds.

`earlier_folder` is as an ExChart wrote it whose ledger knew results by their paths, and which read one page of a TIFF.
The first value of `fixed`, `panels-2` and `scan` was corrected there to 99.5. `first_release` is the output
folder that release 0.1.0 wrote for two of those figures with `--format long`, with the same correction of `fixed`.
"""

import csv
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from exchart import Chart
from exchart.cli.app import app
from exchart.pipeline.batch import run as batch
from exchart.pipeline.batch.work import run_job
from exchart.pipeline.output.corrections import save_correction
from exchart.pipeline.output.folder import OutputFolder

FIRST_VALUES = {"fixed": 99.5, "panels-1": 5, "panels-2": 99.5, "plain": 30, "scan-1": 99.5, "scan-2": 36}


def run(line):
    return CliRunner().invoke(app, line, catch_exceptions=False)


@pytest.fixture(autouse=True)
def earlier_folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("earlier_folder"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    # Starting workers would take longer than these small pictures do.
    monkeypatch.setattr(batch, "in_workers", lambda work, jobs, count: ((job, run_job(job)) for job in jobs))


def summary(out="out"):
    return list(csv.DictReader(Path(out, "summary.csv").read_text().splitlines()))


def results(out="out"):
    return {path.name: path.read_bytes() for path in Path(out).glob("*.*") if path.is_file() and path.stem != "summary"}


def assert_holds(first_values, out="out"):
    """Each chart is there once: as files, in the summary and in an export. And each finds its picture."""
    assert sorted(row["name"] for row in summary(out)) == sorted(first_values)
    assert set(results(out)) == {name + ending for name in first_values for ending in (".csv", ".json")}
    assert len(run(f"export {out}").stdout.splitlines()) == 1 + 3 * len(first_values)
    for row in summary(out):
        chart = Chart.load(Path(out, row["name"] + ".json"))
        assert chart.table.rows[0][1] == pytest.approx(first_values[row["name"]], abs=0.5)
        assert Path(out, row["table"]).read_text() == chart.table.to_csv()
        assert (row["status"], Path(chart.source.file)) == ("ok", Path(row["file"]))
        assert chart.overlay()


def test_an_earlier_folder_opens_whole_and_its_tiff_gains_its_second_page():
    assert len(run("export out").stdout.splitlines()) == 1 + 3 * 5
    assert run("extract figures --out out").exit_code == 0
    assert_holds(FIRST_VALUES)
    assert "(6 unchanged" in run("extract figures --out out").stderr


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize(("figures", "out"), [("figures", "deep/er"), ("renamed", "out")])
def test_results_follow_a_folder_that_has_moved(figures, out, upgraded):
    if upgraded:
        run("extract figures --out out")
    Path("deep").mkdir()
    Path("figures").rename(figures)
    Path("out").rename(out)
    assert ("(6 unchanged" in run(f"extract {figures} --out {out}").stderr) == upgraded
    assert_holds(FIRST_VALUES, out)


def test_results_follow_a_copy_of_the_inputs_but_two_inputs_alike_each_have_their_own():
    shutil.copytree("figures", "copy")
    shutil.copy("copy/fixed.png", "copy/twin.png")
    run("extract copy --out out")
    assert_holds(FIRST_VALUES | {"twin": 20})


def test_results_follow_files_that_were_renamed_or_swapped():
    for old, new in [("fixed", "x"), ("plain", "fixed"), ("x", "plain"), ("panels", "both")]:
        Path(f"figures/{old}.png").rename(f"figures/{new}.png")
    run("extract figures --out out")
    assert_holds({"fixed": 30, "plain": 99.5, "both-1": 5, "both-2": 99.5, "scan-1": 99.5, "scan-2": 36})


def test_a_corrected_chart_takes_the_place_of_its_uncorrected_double():
    shutil.copy("figures/fixed.png", "figures/twin.png")
    run("extract figures --out out")
    Path("figures/fixed.png").unlink()
    run("extract figures --out out")
    assert_holds({name.replace("fixed", "twin"): value for name, value in FIRST_VALUES.items()})


def test_a_review_finds_the_results_of_a_picture_that_has_moved():
    Path("figures").rename("renamed")
    assert OutputFolder(Path("out"), []).claim(Path("renamed/plain.png")) == "plain"
    assert Path(Chart.load("out/plain.json").source.file) == Path("renamed/plain.png")


@pytest.mark.parametrize("fault", ["missing", "empty", "no template", "another chart's template"])
def test_a_run_that_gives_no_new_result_keeps_the_earlier_one(fault):
    files, before = sorted(Path("figures").glob("*.png")), results()
    if fault == "missing":
        shutil.rmtree("figures")
    for file in files * (fault == "empty"):
        file.write_bytes(b"")
    Path("t.csv").write_text("notes" if fault == "no template" else "category,Cats,Dogs\nMonday,,\n")
    done = run(
        f"extract {' '.join(file.as_posix() for file in files)} --out out" + " --template t.csv" * ("template" in fault)
    )
    assert (done.exit_code, results()) == (1, before)
    assert "The earlier result is kept." in done.stderr
    assert [row["status"] for row in summary() if row["file"].endswith("plain.png")] == ["failed", "ok"]


def test_the_first_releases_folder_opens_and_resumes_with_its_long_tables():
    shutil.rmtree("out")
    shutil.copytree(Path(__file__).with_name("first_release"), "out")
    before = Chart.load("out/fixed.json")
    assert len(run("export out").stdout.splitlines()) == 1 + 3 * 2
    save_correction(OutputFolder(Path("out"), []), "fixed", before.but(categories=("Yew", "Elm", "Ash")), before)
    assert (len(summary()[0]), Path("out/fixed.csv").read_text().count(",Yew,,99.5,")) == (9, 1)
    assert "(1 unchanged" in run("extract figures/fixed.png figures/plain.png --format long --out out").stderr
    assert (list(summary()[0])[-1], [row["name"] for row in summary()]) == ("confidence", ["fixed", "plain"])
    assert not list(Path("out").glob("*edited*"))
    assert Chart.load("out/fixed.json").table.rows[0] == ("Yew", 99.5)


def test_an_export_says_that_it_leaves_out_what_was_edited_in_a_csv():
    assert "edited" not in run("export out").stderr
    Path("out/plain.csv").write_text("category,value\nOak,31\nElm,10\nAsh,45\n")
    assert "plain.csv was edited, and its edits are left out" in run("export out").stderr
