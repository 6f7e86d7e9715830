"""PDFs and figures of several panels in the queue."""

from pathlib import Path

import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from pytest import approx

from exchart import Chart
from exchart.core.errors import InputError
from exchart.review.queue import Queue
from exchart.review.requests import add_dropped, change
from exchart.review.resuming import check_readable
from tests.made_charts import made

HEIGHTS = [(30, 55, 42), (8, 3, 6)]


def figure_of_two_panels(size, box):
    figure = Figure(figsize=size)
    panels = figure.subplots(1, 2, gridspec_kw=box | {"wspace": 0.35})
    for panel, heights in zip(panels, HEIGHTS, strict=True):
        panel.bar(["North", "East", "South"], heights)
    return figure


@pytest.fixture
def paper(tmp_path, monkeypatch):
    """Its figure is on the second of three pages."""
    monkeypatch.chdir(tmp_path)
    page = figure_of_two_panels((8.27, 11.69), {"bottom": 0.6, "top": 0.85})
    page.text(0.12, 0.55, "Figure 1. Sales by region.")
    with PdfPages("paper.pdf") as pdf:
        for one in (Figure(figsize=(8.27, 11.69)), page, Figure(figsize=(8.27, 11.69))):
            pdf.savefig(one)
    return Path("paper.pdf")


def read_through(queue):
    while unread := [item for item in queue.items if item.unread]:
        queue.wait_for(unread[0], 60)
    return queue.listed()


def opened(*paths):
    (queue := Queue(Path("out"))).add(paths)
    return queue


def do(queue, item, edit, **arguments):
    return change(queue, item, item.document.state().revision, edit, arguments).chart


def test_each_chart_of_a_pdf_has_an_entry_and_a_correction_outlasts_another_reading(paper):
    queue = opened(paper)
    first, second = read_through(queue)
    assert [(row["label"], row["page"], row["caption"]) for row in (first.row(), second.row())] == [
        (f"paper-{number}", 2, "Figure 1. Sales by region.") for number in (1, 2)
    ]
    assert do(queue, second, "trace").table.column("value") == approx(HEIGHTS[1], abs=0.1)
    do(queue, second, "enter_value", spot=(0, 0), text="7.77")
    assert [(item.label, item.unread) for item in opened(paper).items] == [("paper-1", []), ("paper-2", [])]

    # Without its first chart the page is read again, as after an interruption.
    Path("out/paper-1.json").unlink()
    assert len(read_through(opened(Path()))) == 2
    assert Chart.load("out/paper-1.json").table.column("value") == approx(HEIGHTS[0], abs=0.5)
    assert Chart.load("out/paper-2.json").table.rows[0][1] == 7.77
    do(queue, second, "explain_error_bars", meaning="SE")
    again = do(queue, second, "read_again")
    assert again.table.column("value") == approx(HEIGHTS[1], abs=0.1) and again.error_bars == "SE"


def test_a_dropped_picture_gives_an_entry_for_each_panel(tmp_path):
    figure_of_two_panels((9, 3.5), {}).savefig(picture := tmp_path / "figure.png")
    add_dropped(queue := Queue(tmp_path / "out"), "figure.png", picture.read_bytes())
    made("dots").save(later := tmp_path / "later.json")
    queue.add([later])
    assert [item.label for item in read_through(queue)] == ["figure-1", "figure-2", "later"]
    left, right, _ = (item.document.state().chart for item in queue.listed())
    assert left.bounds[1][0] < right.series[0].marks[0].at[0] < right.bounds[1][0]


def test_a_pdf_without_charts_and_a_damaged_one_say_so(tmp_path):
    Figure().savefig(blank := tmp_path / "blank.pdf")
    (queue := Queue(tmp_path / "out")).add([blank])
    assert ["no chart was found" in item.problem for item in read_through(queue)] == [True]
    blank.write_bytes(b"%PDF-1.7 and no more")
    with pytest.raises(InputError, match=r"blank\.pdf: .*damaged"):
        check_readable(blank)
