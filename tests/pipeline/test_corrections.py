"""A person's corrections in an output folder, and `extract` coming by again."""

import csv
import shutil
from pathlib import Path

import pytest

from exchart import Chart
from exchart.core.issues import noted
from exchart.pipeline.batch.run import Options, read_into
from exchart.pipeline.output.corrections import save_correction
from exchart.pipeline.output.folder import OutputFolder

OUT, PICTURE = Path("out"), Path("bars.png")


@pytest.fixture(autouse=True)
def picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parents[2] / "examples/bars.png", PICTURE)


def extract(**options):
    [result] = read_into(OUT, [PICTURE], Options(workers=1, **options))
    return result


def correct(**changes):
    before = Chart.load(OUT / "bars.json")
    chart = before.but(categories=("Mended", *before.categories[1:]), **changes)
    return save_correction(OutputFolder(OUT, []), "bars", chart, before)


def contents():
    return {path.name: path.read_bytes() for path in OUT.iterdir() if path.is_file()}


def summary():
    [row] = csv.DictReader((OUT / "summary.csv").read_text().splitlines())
    return row["status"], row["reason"], row["table"]


def test_the_table_and_the_summary_follow_a_correction():
    extract()
    correct(status="check", issues=noted("edited", "half done"))
    assert (OUT / "bars.csv").read_text().splitlines()[1].startswith("Mended,")
    assert summary() == ("check", "half done.", "bars.csv")
    correct(status="failed", issues=noted("edited", "cleared"))
    assert (set(contents()), summary()) == ({"bars.json", "summary.csv"}, ("failed", "cleared.", ""))
    correct(status="ok", reviewed=True)
    assert summary() == ("ok", "Reviewed.", "bars.csv")


def test_the_summary_ends_in_the_confidence():
    extract()
    correct(confidence=0.8125)
    extract()
    header, row = csv.reader((OUT / "summary.csv").read_text().splitlines())
    assert (header[-1], row[-1]) == ("confidence", "0.812")


@pytest.mark.parametrize("options", [{}, {"layout": "long"}, {"debug": Path("stages")}])
def test_extract_leaves_corrected_work_as_it_is(options):
    extract()
    correct()
    before = contents()
    extract(**options)
    assert contents() == before


def test_a_reviewed_chart_outlasts_a_change_of_its_picture_which_is_named():
    extract()
    correct(reviewed=True)
    PICTURE.write_bytes(PICTURE.read_bytes() + b"\0")
    assert "the picture has changed" in extract().outcome.reason
    assert (Chart.load(OUT / "bars.json").reviewed, summary()[0]) == (True, "check")
    (OUT / "bars.json").unlink()
    assert extract().outcome.status == "ok"
    assert b"Mended" not in contents()["bars.csv"]


def test_the_long_layout_stays_long_and_an_overlay_is_never_stale():
    extract(layout="long", overlay=True)
    correct()
    assert contents()["bars.csv"].startswith(b"file,page,")
    assert "bars.overlay.png" not in contents()
    correct(reviewed=True)
    assert "bars.overlay.png" in contents()


def test_a_table_that_was_edited_by_hand_is_set_aside():
    extract()
    (OUT / "bars.csv").write_text("mine")
    assert correct() == [OUT / "bars.edited.csv"]
    assert contents()["bars.edited.csv"] == b"mine"


def test_a_table_that_an_interruption_lost_is_written_again():
    extract()
    correct()
    before = contents()
    (OUT / "bars.csv").unlink()
    extract()
    assert contents() == before


def test_without_receipts_the_charts_own_table_is_known_and_another_is_left_alone():
    extract()
    shutil.rmtree(OUT / ".exchart")
    correct(reviewed=True)
    assert (b"Mended" in contents()["bars.csv"], summary()[1]) == (True, "Reviewed.")
    shutil.rmtree(OUT / ".exchart")
    (OUT / "bars.csv").write_text("the true table")
    correct()
    assert contents()["bars.csv"] == b"the true table"
    assert b"Mended" in contents()["bars.exchart.csv"]


def test_a_review_made_while_extract_runs_stays_in_the_summary():
    for _ in read_into(OUT, [PICTURE], Options(workers=1)):
        correct(reviewed=True)
    assert summary() == ("ok", "Reviewed.", "bars.csv")
