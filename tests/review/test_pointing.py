"""Gestures and the pages of a file, through the server and in the browser."""

from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

import exchart
from exchart import Chart
from exchart.core.axes import Axis, Polar
from exchart.core.chart import ErrorBar, Mark, Series, Source
from tests.drawn_plots import FALLING, RISING, XS, bare, bars, capped_bars, curves, labelled_curves, markers, plot, wave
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


def stroked(client, *points, **options):
    return change(client, "stroke", points=[at(*one) for one in points], reach=10, **options).json()


def test_words_that_are_dragged_over_are_a_name_and_a_label_names_the_curve_beside_it():
    client = opened(bare(labelled_curves(), "plot.png", "line"))
    change(client, "point", at=at(1, 18), reach=8)
    stroked(client, *((x, wave(x)) for x in np.linspace(0.5, 9.5, 20)))
    assert [one["name"] for one in change(client, "point", at=at(7.5, 61), reach=8).json()["series"]] == ["warm", ""]
    assert stroked(client, (6.9, 6), (8.7, 6), series=1)["series"][1]["name"] == "group 2"


def test_a_stroke_along_the_axis_names_every_category_and_a_cap_gives_every_error_bar():
    client = opened(bare(capped_bars(), "plot.png", "bar"))
    change(client, "point", at=at(5, 10), reach=8)
    change(client, "batch", edits=[("drop_ends", {"series": 0, "end": end}) for end in ("low", "high")])
    assert stroked(client, (1.4, -4), (8.6, -4))["categories"] == ["North", "South", "West"]
    marks = change(client, "point", at=at(5.1, 58), reach=8).json()["series"][0]["marks"]
    ends = [float(mark["parts"][end]["text"]) for mark in marks for end in ("low", "high")]
    assert ends == approx([25, 35, 42, 58, 59, 81], abs=0.5)


def test_a_mean_line_and_those_like_it_become_the_values_of_their_dots():
    axes, xs, ys = plot(), (2.6, 3, 3.4, 6.6, 7, 7.4), (20, 30, 70, 50, 60, 85)
    axes.plot(xs, ys, "ko")
    axes.hlines((40, 65), (2, 6), (4, 8), "k")
    dots = Series(marks=tuple(Mark(at=at(x, y), category=x > 5) for x, y in zip(xs, ys, strict=True)))
    client = opened(bare(axes, "plot.png", "scatter").but(x=None, categories=("a", "b"), series=(dots,)))
    shown = change(client, "point", at=at(7.8, 65), reach=8).json()
    assert heights(shown) == [approx((40, 65), abs=0.3)]
    assert [len(mark.samples) for mark in Chart.load("chart.json").series[0].marks] == [3, 3]


def test_a_stroke_takes_the_exact_stretches_of_the_paths_that_it_follows():
    axes = plot()
    axes.plot((1, 5, 9), (90, 50, 10), "k")
    axes.plot((1, 5, 9), (10, 50, 90), "r")
    axes.figure.savefig("plot.svg")
    client = opened(chart := exchart.extract("plot.svg", threads=1))
    points = [(chart.x.pixel_of(x)[0], chart.y.pixel_of(y)[1]) for x, y in ((1, 89), (5, 51), (9, 91))]
    shown = change(client, "stroke", points=points, reach=0.02 * chart.source.size[0]).json()
    marks = shown["series"][shown["pointed"]]["marks"]
    xs, ys = ([float(mark[field]) for mark in marks] for field in ("x", "text"))
    assert ys == approx(50 + 10 * abs(np.subtract(xs, 5)), abs=1.5) and (ys[0], ys[-1]) == approx((90, 90), abs=0.01)


def round_plot():
    axes = Figure(figsize=(4, 4), dpi=100).add_axes((0, 0, 1, 1), xlim=(-2, 2), ylim=(-2, 2))
    return axes, Chart(source=Source(file="plot.png", size=(400, 400)), polar=Polar(centre=(200, 200), radius=100))


def test_a_click_gives_a_wedge_its_edges():
    axes, chart = round_plot()
    axes.pie((25, 35, 40), startangle=90, counterclock=False, frame=True)
    axes.figure.savefig("plot.png")
    whole = Series(marks=(Mark(at=(200, 100), base=(200, 100), category=0),))
    client = opened(chart.but(kind="pie", categories=("",), series=(whole,)))
    assert sorted(heights(change(client, "point", at=(220, 260), reach=8).json())[0]) == approx((25, 35, 40), abs=0.5)


def test_a_click_follows_a_radars_outline_by_its_colour():
    axes, chart = round_plot()
    axes.plot((0, 0.5, 0, -0.9, 0), (0.8, 0, -0.3, 0, 0.8), "tab:red")
    axes.plot((0, 0.9, 0, -0.4, 0), (0.4, 0, -0.7, 0, 0.4), "tab:blue")
    axes.figure.savefig("plot.png")
    radial = Axis(start=(200, 200), end=(200, 100), start_value=0, end_value=100)
    polar = chart.polar.but(radial=radial, spokes=((200, 100), (300, 200), (200, 300), (100, 200)))
    client = opened(chart.but(kind="radar", polar=polar, categories=tuple("nesw")))
    assert heights(change(client, "point", at=(155, 160), reach=8).json()) == [approx((80, 50, 30, 90), abs=2)]


def test_mending_without_a_tool(review):
    chart = bare(markers(), "plot.png", "scatter")
    tab = review(Image.open("plot.png"), chart=chart)

    def counts():
        return [len(one.marks) for one in Chart.load("chart.json").series]

    tab.click(at(5, 55))
    tab.click(at(3, RISING[2]))
    tab.press("Escape")
    tab.click(at(3, FALLING[2]))
    assert counts() == [9, 9]
    tab.press("Escape", "Escape")
    tab.click(at(5, FALLING[4]), "right")
    assert counts() == [9, 8]
    tab.click(at(5, FALLING[4]), "right")
    assert counts() == [9, 9]
    tab.draw(*(at(x, y) for x, y in ((0.5, 5), (2.5, 10), (2.5, 28), (0.5, 28), (0.5, 7))))
    assert counts() == [7, 9] and Chart.load("chart.json").excluded[0].loop
    tab["#series-1"].drag_to(tab["#series-0"], source_position={"x": 9, "y": 9}, target_position={"x": 9, "y": 9})
    tab.settled()
    assert counts() == [16]


def test_a_stroke_may_begin_on_a_mark(review):
    ends = Series(marks=(Mark(at=at(0.5, 14)), Mark(at=at(4, 42))))
    tab = review(
        Image.open(bare(curves(), "plot.png", "line").source.file),
        chart=bare(curves(), "plot.png", "line").but(series=(ends,)),
    )
    tab.draw(*(at(x, 10 + 8 * x) for x in np.linspace(0.5, 9.5, 10)))
    [line] = Chart.load("chart.json").series
    assert line.marks[-1].at == approx(at(9.5, 86), abs=6) and all(mark.origin == "measured" for mark in line.marks)


def test_a_cap_measures_the_one_armed_error_bars_of_its_series_past_other_markers():
    axes, xs = plot(), (2, 4, 6, 8)
    axes.errorbar(xs, [40] * 4, ([0] * 4, (10, 15, 20, 25)), fmt="ko", capsize=6)
    axes.plot(xs, [46] * 4, "ks", markerfacecolor="w", zorder=9)
    wrong = (Mark(at=at(x, 40), y_error=ErrorBar(low=at(x, 35), high=at(x, 46))) for x in xs)
    squares = Series(marks=tuple(Mark(at=at(x, 46)) for x in xs))
    client = opened(bare(axes, "plot.png", "scatter").but(series=(Series(marks=tuple(wrong)), squares)))
    dots, others = change(client, "point", at=at(8.1, 65), reach=8, series=0).json()["series"]
    assert [float(mark["parts"].pop("high")["text"]) for mark in dots["marks"]] == approx((50, 55, 60, 65), abs=0.5)
    assert not any(mark.get("parts") for one in (dots, others) for mark in one["marks"])


def test_the_tip_of_a_stem_ends_an_error_bar():
    axes = plot()
    axes.errorbar((3, 7), (40, 60), (15, 10), fmt="ko")
    dots = Series(marks=(Mark(at=at(3, 40)), Mark(at=at(7, 60))))
    client = opened(bare(axes, "plot.png", "scatter").but(series=(dots,)))
    [shown] = change(client, "point", at=at(3, 54.5), reach=8).json()["series"]
    assert float(shown["marks"][0]["parts"]["high"]["text"]) == approx(55, abs=0.4)


def test_a_cap_leaves_a_series_the_ends_whose_caps_it_cannot_see():
    axes, xs = plot(), (2, 4, 6, 8)
    axes.errorbar(xs, [50] * 4, 15, fmt="ko")
    axes.hlines(35, 7.85, 8.15, "k")
    marks = (Mark(at=at(x, 50), y_error=ErrorBar(low=at(x, 40), high=at(x, 65))) for x in xs)
    client = opened(bare(axes, "plot.png", "scatter").but(series=(Series(marks=tuple(marks)),)))
    [shown] = change(client, "point", at=at(8.1, 35), reach=8).json()["series"]
    assert [float(mark["parts"]["high"]["text"]) for mark in shown["marks"]] == approx([65] * 4)
    assert float(shown["marks"][-1]["parts"]["low"]["text"]) == approx(35, abs=0.5)


def test_a_click_on_a_legends_words_names_the_selected_series_and_swaps_names_that_were_mixed_up():
    axes = markers()
    chart = bare(axes, "plot.png", "scatter")
    pairs = ("Falling", RISING), ("Rising", FALLING)
    series = (Series(name=name, marks=tuple(Mark(at=at(*xy)) for xy in zip(XS, ys, strict=True))) for name, ys in pairs)
    x, y = axes.get_legend().get_texts()[0].get_window_extent().get_points().mean(axis=0)
    shown = change(opened(chart.but(series=tuple(series))), "point", at=(x, 500 - y), reach=8, series=0).json()
    assert [one["name"] for one in shown["series"]] == ["Rising", "Falling"]


def test_a_name_is_typed_after_one_that_was_pointed_at(review):
    chart = bare(labelled_curves(), "plot.png", "line")
    series = (Series(marks=(Mark(at=at(1, y)), Mark(at=at(2, y)))) for y in (80, 90))
    tab = review(Image.open("plot.png"), chart=chart.but(series=tuple(series)))
    tab["#series-0"].click()
    tab.click(at(7.5, 61))
    tab.press(*"sad", "Enter")
    assert [one.name for one in Chart.load("chart.json").series] == ["warm", "sad"]
