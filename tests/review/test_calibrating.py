"""Setting an axis by two clicks and two values, in Chromium."""

from playwright.sync_api import expect
from pytest import approx

from exchart import Chart
from tests.made_charts import at


def test_a_value_is_typed_after_a_pan_a_zoom_or_a_click_beside_the_picture(points, review):
    tab = review(points=points)
    tab.press("y")
    tab.type("30\n")
    tab.click(at(0, 0))
    tab.drag(at(8, 80), at(9, 70))
    tab.type("3")
    tab.push("#zoom-out")
    tab.type("0\n")
    tab.click(at(0, 100))
    tab.push("#name")
    tab.type("130\n\n")
    chart = Chart.load("points.json")
    assert (chart.kind, chart.reviewed) == ("scatter", False)
    assert chart.table.column("y") == approx([105, 55], abs=0.3)


def test_an_axis_that_is_set_again_stays_logarithmic_and_tilted(points, review):
    tab = review(points=points.but(y=points.y.but(scale="log", start_value=1, end=at(0.4, 100))))
    tab.press("c")
    tab.push("#y-calibrate")
    for pixel, text in ((at(0, 0), "10"), (at(0.4, 100), "1000")):
        tab.click(pixel)
        tab.enter(text)
    axis = Chart.load("points.json").y
    assert (axis.scale, axis.end_value, axis.end) == ("log", 1000, approx(at(0.4, 100), abs=1))


def test_a_refusal_keeps_both_clicks_and_asks_for_the_value_that_it_names(points, review):
    tab = review(points=points)
    tab.press("x")
    for pixel, text in ((at(0, 0), "21OO"), (at(10, 0), "22OO")):
        tab.click(pixel)
        tab.enter(text)
    for field, wrong, right in (("#ask-first", "21OO", "2100"), ("#ask-value", "22OO", "2200")):
        expect(tab["#refusal"]).to_contain_text(wrong)
        expect(tab[field]).to_be_focused()
        tab.press("Control+a")
        tab.enter(right)
    assert Chart.load("points.json").table.column("x") == approx([2120, 2180], abs=0.3)
    tab.press("Escape", "Enter")
    assert Chart.load("points.json").reviewed


def test_ticks_are_typed_with_units_or_as_dates_with_the_day_first(points, review):
    tab = review(points=points)
    for key, end, texts in (("y", at(0, 100), ("0 K", "300 K")), ("x", at(10, 0), ("01/09/2019", "21/09/2019"))):
        tab.press(key)
        for pixel, text in zip((at(0, 0), end), texts, strict=True):
            tab.click(pixel)
            tab.enter(text)
    tab.press("c")
    assert [(x[:10], float(y)) for _, x, y in tab.rows()[2:]] == [
        ("2019-09-05", approx(225, abs=1)),
        ("2019-09-17", approx(75, abs=1)),
    ]


def test_another_type_lists_what_it_drops_and_the_way_back_has_the_marks(points, review):
    tab = review(points=points)
    tab.press("c")
    tab.push("#kind-pie")
    expect(tab["#also"]).to_contain_text("removed")
    tab.push("#kind-scatter")
    assert Chart.load("points.json").table == points.table
    expect(tab["#hint"]).not_to_contain_text("rim")


def test_a_flat_picture_that_was_read_in_perspective_is_put_right(points, review):
    view = (1.7, 0, 0), (0.7, 1.2, 0), (0.0007, 0, 0.7)
    bent = points.but(x=points.x.but(view=view), y=points.y.but(view=view))
    assert bent.table.column("y") != approx([75, 25], abs=2)
    tab = review(points=bent)
    tab.press("c")
    tab.push("#drop-perspective")
    assert Chart.load("points.json").table == points.table
    expect(tab["#drop-perspective"]).to_have_count(0)
