"""What several readings by one network may agree on, and still have wrong."""

import numpy as np
import pytest

from exchart.core.issues import Issue
from exchart.reader.raster.network.locate import locate
from exchart.reader.read import candidate_of
from exchart.reader.verify import verify
from exchart.reader.verify.agreement import agreement
from exchart.reader.verify.confidence import judged
from exchart.reader.verify.evidence import Evidence

X = np.arange(11)
TREES = ["Common oak", "Mountain ash", "Wych elm", "Scots pine"]


@pytest.fixture
def bars(drawn):
    return candidate_of(locate(drawn(lambda axes: axes.bar(TREES, [21, 34, 28, 45])), 1), None, None)


def lines(axes, place):
    for name, level in (("Treated", 80), ("Control", 50), ("Sham", 20)):
        axes.plot(X, level + 3 * np.sin(X + level), label=name)
    axes.set(ylim=(0, 140))
    axes.legend(loc="right", bbox_to_anchor=(1, place), framealpha=1)


@pytest.mark.parametrize(("place", "codes"), [(0.86, set()), (0.36, {"marks"})])
def test_a_legend_leaves_no_ink_over_but_may_hide_the_end_of_a_line(drawn, place, codes):
    reading = candidate_of(locate(drawn(lambda axes: lines(axes, place)), 1), None, None)
    found = {issue.code for issue in reading.evidence.issues}
    assert found >= codes and bool(found) == bool(codes)


@pytest.mark.parametrize(("share", "status"), [(0.02, "ok"), (0.5, "check")])
def test_agreement_excuses_only_a_little_ink(bars, share, status):
    left = Issue(code="unexplained ink", text="something is drawn.", region=((0, 0), (9, 9)), score=share)
    evidence = Evidence((left,), bars.evidence.features).among([agreement(bars.chart, bars.chart, 400)])
    assert judged(bars.chart, evidence, "picture").status == status


@pytest.mark.parametrize(("name", "code"), [("Common 0ak", "disagreement"), ("oak", "names")])
def test_a_name_that_another_reading_has_otherwise(bars, name, code):
    other = bars.chart.but(categories=(name, *TREES[1:]))
    assert [issue.code for issue in bars.evidence.among([agreement(bars.chart, other, 400)]).issues] == [code]


def test_a_bar_stands_at_its_label(bars):
    [series] = bars.chart.series
    first, second, *rest = series.marks
    aside = first.but(at=(0.6 * first.at[0] + 0.4 * second.at[0], first.at[1]))
    moved = bars.chart.but(series=(series.but(marks=(aside, second, *rest)),))
    assert [[issue.code for issue in verify(one, None).issues] for one in (bars.chart, moved)] == [[], ["categories"]]


@pytest.mark.parametrize(("side", "codes"), [("left", []), ("right", ["axis"])])
def test_an_axis_on_the_right_that_counts_downwards_may_have_lost_its_signs(drawn, side, codes):
    def paint(axes):
        axes.plot(TREES, [21, 64, 38, 85], "o-")
        axes.invert_yaxis()
        axes.yaxis.set_ticks_position(side)

    assert [issue.code for issue in candidate_of(locate(drawn(paint), 1), None, None).evidence.issues] == codes


@pytest.mark.parametrize(("nearer", "codes"), [(0, []), (0.6, ["categories"])])
def test_a_piece_of_a_label_is_no_category_with_a_bar_of_zero(bars, nearer, codes):
    [series], ticks = bars.chart.series, list(bars.chart.x.ticks)
    marks, x = list(series.marks), ticks[2].at[0] + nearer * (ticks[3].at[0] - ticks[2].at[0])
    ticks[2], foot = ticks[2].but(at=(x, ticks[2].at[1])), (x, bars.chart.y.pixel_of(0)[1])
    marks[2] = marks[2].but(at=foot)
    chart = bars.chart.but(x=bars.chart.x.but(ticks=tuple(ticks)), series=(series.but(marks=tuple(marks)),))
    assert [issue.code for issue in verify(chart, None).issues] == codes
