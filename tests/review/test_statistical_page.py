"""Error bars, boxes, bubbles, and second and broken axes, corrected in Chromium."""

import re

from playwright.sync_api import expect
from pytest import approx

from exchart import Chart
from tests.made_charts import at, made


def test_what_is_drawn_with_a_mark_is_dragged_typed_added_and_removed(review):
    tab = review(**{name: made(name) for name in ("dots", "boxes", "bubbles", "broken")})

    def rows(name):
        return [row[1:] for row in Chart.load(f"{name}.json").table_with_error_bars.rows]

    tab.turn_to("dots")
    tab.drag(at(2, 40), at(2.2, 46))
    tab.click(at(2, 25))
    tab.press("Delete", "w")
    tab.click(at(6, 42))
    tab.retype("#meaning", "SE")
    tab.press("Enter", "Escape")
    assert rows("dots") == [(30, None, approx(46, abs=0.2)), (50, approx(42, abs=0.2), 55)]
    assert Chart.load("dots.json").error_bars == "SE"
    assert tab.download("table").read_text("utf-8-sig").startswith("category,A,A low,A high")

    tab.turn_to("boxes")
    tab.click(at(2, 45))
    tab.enter("47")
    tab.click(at(2, 80))
    tab.press("Delete")
    assert rows("boxes")[0] == ("a", 10, 20, 30, 47, 60, "2.00")
    assert tab.rows()[2] == ["a", "10.00", "20.00", "30.00", "47.00", "60.00", "2.00", ""]

    tab.turn_to("bubbles")
    x, y = at(8, 80)
    tab.drag((x, y - 30), (x, y - 20))
    assert rows("bubbles")[2][-1] == approx(400, rel=0.08)

    tab.turn_to("broken")
    tab.hold(at(6, 80), at(6, 90))
    expect(tab["#cell-2-1"]).to_have_text(re.compile(r"^97[45]\."))
    tab.page.mouse.up()
    tab.settled().press("c")
    tab.retype("#y_1-end", "1100")
    tab.press("Enter")
    assert rows("broken")[1][0] == approx(1050, abs=1)
    tab["#y2-calibrate"].click()
    for y, value in ((0, "0"), (100, "5")):
        tab.click(at(10, y))
        tab.enter(value)
    tab.press("c")
    tab["#cell-0-1"].click()
    tab["#second"].check()
    expect(tab["#cell-0-1"]).to_contain_text("y₂")
    assert [row[0] for row in rows("broken")] == approx([1, 4.5], abs=0.02)
