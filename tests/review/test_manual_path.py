"""Charts that the reader could not read, taken to their tables in Chromium."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pytest import approx

from exchart import Chart
from exchart.core.geometry import on_circle
from exchart.core.issues import noted

FAILED = Chart(status="failed", issues=noted("no chart", "no chart was found"))


def numbers(path):
    _, *body = csv.reader(Path(path).read_text(encoding="utf-8").splitlines())
    return [float(cell) for row in body for cell in row[1:]]


def calibrate(tab, axis):
    for tick in (axis.ticks[0], axis.ticks[-1]):
        tab.click((tick.at[0] + 2, tick.at[1] - 2))
        tab.enter(tick.text)


def test_bars_are_calibrated_clicked_and_named(readings, saved, serve, open_tab):
    tab, drawn = open_tab(serve(path := saved("bars", FAILED)).link), readings["bars"]
    expect(tab["#notices"]).to_contain_text("No chart was found.")
    tab["#kind-bars"].click()
    expect(tab["#hint"]).to_contain_text("Click a labelled tick on the y axis")
    calibrate(tab, drawn.y)
    tab.press("a")
    for series in drawn.series:
        for mark in series.marks:
            tab.click((mark.at[0] + 5, mark.at[1] + 3))
        if series is drawn.series[0]:
            tab.press("n")
            tab.enter("Pears")
    tab["#cell-1-0"].click()
    for name in drawn.categories:
        tab.enter(name)
    assert numbers(path.with_suffix(".csv")) == approx(numbers("figures/bars.csv"), abs=1.5)
    assert Chart.load(path).categories == drawn.categories


def test_the_reader_traces_with_typed_axes_which_the_next_chart_reuses(readings, saved, serve, open_tab):
    paths = [saved("scatter", FAILED, name) for name in ("first", "second")]
    tab = open_tab(serve("charts").link)
    tab.press("5")
    calibrate(tab, readings["scatter"].x)
    calibrate(tab, readings["scatter"].y)
    tab.press("t", "Enter")
    expect(tab["#name"]).to_have_text("second")
    tab.press("r", "t")
    for path in paths:
        assert numbers(path.with_suffix(".csv")) == approx(numbers("figures/scatter.csv"), abs=0.06)


@pytest.mark.parametrize("name", ["pie", "radar"])
def test_polar_charts_are_calibrated_and_clicked(name, readings, saved, serve, open_tab):
    tab, drawn = open_tab(serve(path := saved(name, FAILED)).link), readings[name]
    marks, polar = drawn.series[0].marks, drawn.polar
    tab[f"#kind-{name}"].click()
    expect(tab["#hint"]).to_contain_text("Click")
    if name == "pie":
        for mark in marks[:3]:
            tab.click(mark.at)
        clicks = [on_circle(polar.centre, 0.8 * polar.radius, mark.base) for mark in marks]
    else:
        tab.click(polar.centre)
        tab.press("Enter")
        tab.click(polar.radial.end)
        tab.enter("10")
        clicks = [mark.at for mark in marks]
    tab.press("a")
    for pixel in clicks:
        tab.click(pixel)
    truth = numbers(f"figures/{name}.csv")[:: len(drawn.series)]
    assert numbers(path.with_suffix(".csv")) == approx(truth, abs=0.3)
