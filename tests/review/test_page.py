"""Each type of chart in Chromium, from opening to exporting."""

import csv
import re
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect
from pytest import approx

from exchart import Chart
from exchart.core.chart import Mark, Series, Stated
from exchart.core.geometry import placed
from exchart.formats.wpd import read_project

TYPES = ["bars", "lines", "scatter", "pie", "radar"]


def values(chart):
    return [chart.value(series, mark) for series in chart.series for mark in series.marks]


def csv_rows(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def numbers(rows):
    return [float(cell) for row in rows[1:] for cell in row[1:]]


@pytest.mark.parametrize("name", TYPES)
def test_a_chart_is_corrected_undone_saved_reopened_and_exported(name, figures, readings, serve, open_tab):
    read, truth, document = readings[name], csv_rows(figures / f"{name}.csv"), f"figures/exchart-out/{name}.json"
    series, mark = read.series[0], read.series[0].marks[1]
    right, server = read.value(series, mark), serve(figures / f"{name}.png")
    tab = open_tab(server.link)
    assert numbers(tab.rows()) == approx(numbers(truth), rel=0.02, abs=0.1)

    tab.click(mark.at)
    tab.enter(wrong := f"{right * 0.7:.0f}")
    assert float(wrong) in numbers(tab.rows())
    moved = Chart.load(document).series[0].marks[1].at
    assert moved == approx(placed(read, series, mark, float(wrong)), abs=0.2)

    # The hand misses by three pixels, and snapping finds the ink.
    pixel = read.per_pixel(series, mark)
    tab.drag(moved, placed(read, series, mark, right - 3 * pixel))
    assert values(Chart.load(document))[1] == approx(right, abs=1.2 * pixel)
    corrected = tab.rows()

    tab.press("Control+z", "Control+z")
    assert values(Chart.load(document)) == approx(values(read), abs=0.1 * pixel)
    tab.press("Control+Shift+z", "Control+Shift+z", "Enter")
    expect(tab["#status"]).to_have_text("Reviewed")

    server.kill()
    tab = open_tab(serve(figures / f"{name}.png").link)
    expect(tab["#status"]).to_have_text("Reviewed")
    assert tab.rows() == corrected
    assert numbers(csv_rows(Path(document).with_suffix(".csv"))) == numbers(corrected)
    assert csv_rows(figures / f"{name}.csv") == truth

    assert numbers(csv_rows(tab.download("table"))) == numbers(corrected)
    header, *body = csv_rows(tab.download("csv"))
    assert [row[header.index("source")] for row in body[:2]] == ["measured", "corrected"]
    assert {row[header.index("reviewed")] for row in body} == {"true"}
    assert numbers(list(openpyxl.load_workbook(tab.download("xlsx"))[name].values)) == numbers(corrected)
    assert values(Chart.load(tab.download("json"))) == values(Chart.load(document))
    assert values(read_project(tab.download("wpd"))[0]) == approx(values(Chart.load(document)))
    tab.press("Control+c")
    expect(tab["#toast"]).to_contain_text("copied")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert numbers([line.split("\t") for line in copied.splitlines()]) == numbers(corrected)


def test_the_page_and_the_core_measure_alike(readings, stack, points, saved, serve, open_tab):
    tilted = points.but(
        x=points.x.but(scale="date", end=(550, 430), start_value=18_000, end_value=19_000),
        y=points.y.but(scale="log", end=(40, 50), start_value=0.01),
    )
    lying = stack.but(x=stack.y.but(end=(550, 460)), y=None, horizontal=True)
    polar = readings["radar"].polar
    log_radar = readings["radar"].but(polar=polar.but(radial=polar.radial.but(scale="log", start_value=0.1, ticks=())))
    charts = {**readings, "stack": stack, "tilted": tilted, "lying": lying, "log-radar": log_radar}
    paths = [saved("bars", chart, name) for name, chart in charts.items()]
    tab = open_tab(serve(*paths).link)
    script = """async (id) => {
        const [{ measured, remeasure }, view] = await Promise.all([import("/geometry.js"), (await fetch(`/api/charts/${id}`)).json()]);
        return view.series.flatMap((series) => series.marks.map((mark) => {
            const core = [mark.x, mark.text];
            remeasure(view, series, mark);
            return [measured(view, series, mark), core, [mark.x, mark.text]];
        }));
    }"""  # noqa: E501
    for number, chart in enumerate(charts.values()):
        numbers, core, page = zip(*tab.page.evaluate(script, number), strict=True)
        assert numbers == approx(values(chart), rel=1e-9)
        assert [float(text) for _, text in page] == approx([float(text) for _, text in core], rel=2e-3)
        assert [x for x, _ in page] == [x for x, _ in core]


def test_values_follow_a_calibration_line_as_it_is_dragged_or_typed(points, saved, serve, open_tab):
    tab = open_tab(serve(path := saved("scatter", points)).link)
    tab.press("s", "c")
    tab.hold((300, 50), (300, 250))
    tab.page.mouse.up()
    tab.settled()
    assert values(Chart.load(path)) == approx([150, 50], abs=1)
    tab.retype("#y-end", "10k")
    tab.press("Enter")
    assert values(Chart.load(path)) == approx([15_000, 5000], abs=100)
    tab["#y-scale"].select_option("log")
    expect(tab["#refusal"]).to_contain_text("cannot reach zero")
    tab.retype("#y-start", "100")
    tab.press("Enter")
    assert values(Chart.load(path)) == approx([100_000, 1000], rel=0.05)
    tab.retype("#x-start", "2020-01-01")
    tab.retype("#x-end", "2020-01-11")
    tab.press("Enter", "c")
    assert [row[1] for row in tab.rows()[2:]] == ["2020-01-03", "2020-01-09"]


def test_a_segment_shows_its_own_size_while_its_neighbour_is_dragged(stack, saved, serve, open_tab):
    tab = open_tab(serve(saved("bars", stack)).link)
    tab.page.keyboard.down("Alt")
    tab.hold((150, 370), (170, 330))
    expect(tab["#cell-1-2"]).to_have_text(re.compile(r"19\.[89]|20\.[01]"))
    assert numbers(tab.rows()) == approx([30, 20, 10, 40], abs=0.3)
    tab.press("Escape")
    assert numbers(tab.rows()) == [20, 30, 10, 40]


def test_a_queue_starts_with_its_doubts_and_takes_one_key_a_chart(readings, saved, serve, open_tab):
    first, second = readings["lines"].series[0], readings["lines"].series[1:]
    faint = first.marks[2].but(doubt="the line is faint here")
    guessed = first.marks[5].but(doubt="no mark confirms it", stated=Stated(value=1, source="model"))
    marks = (*first.marks[:2], faint, *first.marks[3:5], guessed, *first.marks[6:])
    doubtful = readings["lines"].but(status="check", series=(first.but(marks=marks), *second))
    paths = [saved("bars"), saved("lines", doubtful), saved("pie")]
    tab = open_tab(serve("charts").link)
    expect(tab["#name"]).to_have_text("lines")
    tab.press("d")
    expect(tab["#reason"]).to_contain_text("The line is faint here.")
    tab.press("Space")
    expect(tab["#reason"]).to_contain_text("No mark confirms it.")
    tab.press("u")
    expect(tab["#notices"]).to_be_empty()
    expect(tab["#doubts"]).to_be_empty()
    assert values(Chart.load(paths[1])) == values(readings["lines"])
    for following in ("bars", "pie"):
        tab.press("Enter")
        expect(tab["#name"]).to_have_text(following)
    tab.press("Control+z")
    expect(tab["#name"]).to_have_text("bars")
    expect(tab["#tally"]).to_have_text("1 of 3 reviewed")
    assert [Chart.load(path).reviewed for path in paths] == [False, True, False]


def test_a_models_draft_without_axes_is_corrected_and_then_calibrated(readings, saved, serve, open_tab):
    marks = [Mark(at=(0, 0), category=i, stated=Stated(value=200, source="model"), doubt="no mark") for i in (0, 1)]
    draft = Chart(kind="bar", status="check", categories=("a", "b"), series=(Series(marks=marks),))
    tab, axis = open_tab(serve(path := saved("bars", draft)).link), readings["bars"].y
    tab.press("d")
    tab.enter("400")
    tab.press("y")
    for tick in (axis.ticks[0], axis.ticks[-1]):
        tab.click(tick.at)
        tab.enter(tick.text)
    assert [axis.value_at(mark.at) for mark in Chart.load(path).series[0].marks] == approx([400, 200], abs=2)


def test_marks_series_and_names_are_edited_from_the_keyboard(stack, saved, serve, open_tab):
    tab = open_tab(serve(path := saved("bars", stack)).link)
    tab.press("j", "Shift+ArrowUp", "ArrowUp")
    assert values(Chart.load(path))[0] == approx(20 + 5.5 / 4)
    tab.press("g", "ArrowLeft")
    tab.enter("<img src=x onerror=alert(1)>")
    tab.press("ArrowUp", "ArrowRight", "ArrowUp", "F2")
    tab.enter("=1+1")
    tab.press("ArrowDown", "Delete")
    tab.enter("-3")
    tab.press("Shift+N")
    tab.enter("c")
    tab.press("Escape", "n")
    tab.enter("third")
    tab.press("ArrowRight", "Space", "Escape")
    header, first, second, _ = tab.rows()
    assert (header, first[0], second[1]) == (
        ["Category", "=1+1", "high", "third"],
        "<img src=x onerror=alert(1)>",
        "-3",
    )
    assert len(Chart.load(path).series[2].marks) == 1
    expect(tab["#sheet img"]).to_have_count(0)
    assert csv_rows(path.with_suffix(".csv"))[0][1] == "'=1+1"
    tab.press("?")
    expect(tab["#help-sheet"]).to_contain_text("Accept, and open the next chart")


def test_a_box_of_points_moves_to_another_series_in_a_long_table(points, saved, serve, open_tab):
    marks = tuple(Mark(at=(50 + i / 4, 100 + i % 200)) for i in range(2000))
    tab = open_tab(serve(path := saved("scatter", points.but(series=(Series(name="p", marks=marks),)))).link)
    assert len(tab.rows()) < 40
    tab.page.keyboard.down("Shift")
    tab.drag((600, 400), (300, 70))
    tab.page.keyboard.up("Shift")
    tab["#reassign"].select_option(label="Move to a new series")
    tab.settled()
    assert [len(series.marks) for series in Chart.load(path).series] == approx([1000, 1000], abs=5)
    tab.press("k")
    expect(tab["#sheet .current"]).to_be_in_viewport()


def test_pictures_that_are_still_being_read_follow_one_another(figures, serve, open_tab):
    tab = open_tab(serve(figures / "pie.png", figures / "bars.png", figures / "radar.png").link)
    for _ in range(3):
        tab.press("Enter")
    expect(tab["#tally"]).to_have_text("3 of 3 reviewed")
