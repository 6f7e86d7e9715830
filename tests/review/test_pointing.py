"""Gestures and the pages of a file, through the server and in the browser."""

from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

import exchart
from exchart import Chart
from exchart.core.chart import Mark, Series
from tests.drawn_plots import FALLING, RISING, XS, bare, bars, curves, markers, wave
from tests.made_charts import at
from tests.review.clients import change, client_of, labels, view


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(chart):
    chart.save("chart.json")
    return client_of("chart.json")


def heights(shown):
    return [[float(mark["text"]) for mark in series["marks"]] for series in shown["series"]]


def test_pointing_parts_merged_series_and_can_be_undone():
    marks = tuple(Mark(at=at(x, y)) for ys in (RISING, FALLING) for x, y in zip(XS.tolist(), ys.tolist(), strict=True))
    client = opened(bare(markers(), "plot.png", "scatter").but(series=(Series(marks=marks),)))
    before = Chart.load("chart.json")
    shown = change(client, "point", at=at(3, 22), reach=8).json()
    assert heights(shown) == [approx(FALLING, abs=0.6), approx(RISING, abs=0.6)] and shown["pointed"] == 1
    assert change(client, "point", at=at(5, 55), reach=8).status_code == 422
    change(client, "undo")
    assert Chart.load("chart.json") == before


def test_bars_that_are_pointed_at_share_their_categories_and_a_text_names_one():
    client = opened(bare(bars(), "plot.png", "bar"))
    change(client, "point", at=at(1.5, 10), reach=8)
    shown = change(client, "point", at=at(2.5, 10), reach=8).json()
    assert heights(shown) == [approx((30, 50, 70), abs=0.5), approx((60, 20, 40), abs=0.5)]
    assert change(client, "point", at=at(5, -4), reach=8, category=1).json()["categories"][1] == "South"


@pytest.mark.parametrize("ending", ["png", "svg"])
def test_an_area_is_left_out_and_what_was_typed_stays(ending):
    markers().figure.savefig(file := f"plot.{ending}")
    client = opened(exchart.extract(file, threads=1))
    index = [one["name"] for one in view(client)["series"]].index("Rising")
    marks = view(client)["series"][index]["marks"]
    change(client, "rename_series", series=index, name="Mine")
    change(client, "type_value", spot=(index, marks[-1]["key"]), text="47")
    (left, low), (right, high) = marks[-3]["at"], marks[-1]["at"]
    shown = change(client, "exclude", area={"points": [(left - 9, low + 9), (right + 9, high - 20)]}).json()
    found = dict(zip((one["name"] for one in shown["series"]), heights(shown), strict=True))
    assert found == {"Mine": approx([*RISING[:6], 47], abs=0.6), "Falling": approx(FALLING, abs=0.6)}
    assert len(Chart.load("chart.json").excluded) == 1


def test_a_click_on_a_vector_curve_brings_it_back_exactly():
    curves().figure.savefig("plot.svg")
    client = opened(exchart.extract("plot.svg", threads=1))
    before = view(client)
    change(client, "delete_series", series=1)
    [first, *_] = client.get("/api/charts/0/explanation").json()["leftovers"]
    shown = change(client, "point", at=first["at"], reach=8, only_new=True).json()
    assert {mark["source"] for mark in shown["series"][1]["marks"]} == {"vector"}
    assert heights(shown)[1] == approx(heights(before)[1], abs=0.01)
    assert not client.get("/api/charts/0/explanation").json()["leftovers"]


def test_a_box_on_a_page_is_read_and_a_chart_is_dismissed():
    bars().figure.savefig("plot.pdf")
    Path("out").mkdir()
    exchart.extract("plot.pdf", threads=1).save("out/plot-1.json")
    client = client_of("out")
    assert [row["page"] for row in client.get("/api/charts/0/pages").json()["charts"]] == [1]
    assert client.get("/api/charts/0/pages/1").status_code == 200 != client.get("/api/charts/0/pages/2").status_code
    [number] = client.post("/api/charts/0/pages/1", json={"shares": (0, 0.05, 0.97, 1)}).json()
    assert heights(view(client, number)) == [approx((30, 50, 70), abs=0.1), approx((60, 20, 40), abs=0.1)]
    assert change(client, "dismiss").json()["state"] == "dismissed"
    assert Chart.load("out/plot-1.json").status == "failed" and len(labels(client_of("out"))) == 2
    assert heights(change(client, "reopen").json())[0] == approx((30, 50, 70), abs=0.1)


def test_pointing_and_ignoring_by_mouse_and_by_keys(review):
    chart = bare(curves(), "plot.png", "line")
    tab = review(Image.open("plot.png"), chart=chart)
    tab.press("p")
    tab.click(at(1, 18))
    tab.press("F2")
    tab.enter("Straight")
    tab.drag(at(3, wave(3)), at(6, wave(6)))
    tab.enter("Wave")
    assert [one.name for one in Chart.load("chart.json").series] == ["Straight", "Wave"]
    tab.press("Escape", "Escape", "i")
    tab.drag(at(8, 70), at(9.9, 95))
    assert max(mark.at[0] for mark in Chart.load("chart.json").series[0].marks) < at(8.1, 0)[0]
    tab.press("Control+z", "Escape", "l")
    tab.push("#keep-only")
    [line] = Chart.load("chart.json").series
    assert line.name == "Straight" and line.marks[-1].at[0] > at(9.3, 0)[0]
    expect(tab["#verdict"]).to_contain_text("not in the table")
