"""Markers that were read as letters are still pointed at as markers."""

import pytest

from exchart.core.chart import Mark, Series
from exchart.core.errors import InputError
from exchart.core.rects import Rect
from exchart.reader.pointing.found import Found, Label
from exchart.review.pointing.gestures import gestured
from tests.made_charts import at

ROW = [at(x, 40) for x in (3, 4, 5, 6)]
GESTURES = {"point": {"at": ROW[1]}, "stroke": {"points": ROW}}


class Misreading:
    """A sight of a row of markers, which it has also read as this text."""

    def __init__(self, text):
        self.label = Label(text, Rect(*at(2.8, 42), *at(6.2, 38)))
        self.found = Found(Series(kind="scatter", marks=tuple(Mark(at=one) for one in ROW)), slack=4)

    def label_at(self, *_, **__):
        return self.label

    def words_along(self, _):
        return [self.label]

    def like(self, *_):
        return self.found

    along = under = like

    def crossbars(self, _):
        return self

    def at(self, *_):
        return None

    tip_at = shading_at = keys_along = stems = at


@pytest.mark.parametrize("gesture", GESTURES)
@pytest.mark.parametrize(("text", "selected"), [("\ufffd\ufffd\ufffd", 0), ("0", None), ("ooOo", None), ("••", None)])
def test_what_is_illegible_or_looks_like_markers_gives_a_series(points, gesture, text, selected):
    arguments = {**GESTURES[gesture], "reach": 8, "series": selected}
    after = gestured(points.but(kind="line"), Misreading(text), gesture, arguments).chart
    assert [(one.name, len(one.marks)) for one in after.series] == [("p", 2), ("", 4)]


@pytest.mark.parametrize("gesture", GESTURES)
def test_a_zero_still_names_the_selected_series_and_a_word_is_never_markers(points, gesture):
    arguments = {**GESTURES[gesture], "reach": 8}
    [named] = gestured(points, Misreading("0"), gesture, {**arguments, "series": 0}).chart.series
    assert named.name == "0"
    with pytest.raises(InputError, match="as a name"):
        gestured(points, Misreading("box"), gesture, arguments)
