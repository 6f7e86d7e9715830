"""Notices move nothing that is clicked, and a doubt's rings cover no ink."""

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from exchart.core.chart import Mark, Series
from exchart.core.issues import noted
from tests.made_charts import SIZE

STILL = "document.getElementById('still').getContext('2d').getImageData({}, {}, 40, 40).data.join()"


def test_nothing_that_is_clicked_moves_when_notices_come_or_go(review, points):
    plain = points.but(series=(*points.series, Series(name="q", marks=(Mark(at=(300, 300)),))))
    doubted = points.series[0].but(marks=tuple(mark.but(doubt="faint") for mark in points.series[0].marks))
    issues = noted("names", "the legend was not read, " * 9)
    doubtful = plain.but(series=(doubted, plain.series[1]), status="check", issues=issues)
    tab, places = review(plain=plain, doubtful=doubtful), []
    for name in ("plain", "doubtful"):
        tab.turn_to(name)
        places.append([tab[one].bounding_box() for one in ("#series-1", "#axes-tab", "#sheet", "#clear", "#undo")])
    expect(tab["#notices"]).to_contain_text("legend")
    expect(tab["#doubts"]).to_contain_text("2 values to check")
    assert places[0] == places[1]


def test_the_rings_of_a_doubtful_value_pass_behind_the_ink(review, points):
    picture = Image.new("RGB", SIZE, "white")
    ImageDraw.Draw(picture).rectangle((270, 247, 330, 253), fill="teal")
    tab = review(picture, chart=points.but(series=(Series(marks=(Mark(at=(300, 250), doubt="faint"),)),)))
    x, y = tab.page.evaluate("import('/viewport.js').then((module) => module.toScreen([300, 250]))")

    def shown():
        tab.settled()
        return np.array(tab.page.evaluate(STILL.format(round(x) - 20, round(y) - 20)).split(","), int).reshape(-1, 4)

    ringed = shown()
    tab.page.keyboard.down("h")
    bare = shown()
    is_ink, changed = bare[:, 0] < 128, abs(ringed - bare).max(axis=1) > 20
    assert is_ink.any() and changed.sum() > 50 and not changed[is_ink].any()


def test_the_count_of_doubts_leaves_room_for_accepting_in_a_small_window(review, points):
    tab = review(chart=points.but(series=(Series(marks=(Mark(at=(300, 250), doubt="faint"),)),)))
    for width in (1120, 900):
        tab.page.set_viewport_size({"width": width, "height": 640})
        expect(tab.settled()["#accept"]).to_be_in_viewport(ratio=1, timeout=5000)
