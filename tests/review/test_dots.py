"""Correcting a strip plot, whose categories hold several dots of a series."""

from exchart.core.axes import Axis, Tick
from exchart.core.chart import Chart, Mark, Series
from exchart.review.edits import edited
from exchart.review.edits.categories import one_mark_a_cell
from tests.made_charts import Y, at, made


def strip(**series):
    ticks = (Tick(at=at(2, 0), text="a", value=0), Tick(at=at(6, 0), text="b", value=1))
    x = Axis(scale="category", start=at(2, 0), end=at(6, 0), start_value=0, end_value=1, ticks=ticks)
    own = (
        Series(name=name, marks=tuple(Mark(at=at(x, y), category=int(x > 4)) for x, y in dots))
        for name, dots in series.items()
    )
    return one_mark_a_cell(Chart(kind="scatter", x=x, y=Y, categories=("a", "b"), series=tuple(own)))


def dots(chart):
    return sorted(row[5:7] + row[8:9] for row in chart.long_table.rows)


CHART = strip(A=[(1.9, 10), (2.1, 20), (6, 30)], B=[(2, 40), (6.1, 50), (5.9, 60)])
DOTS = [("A", "a", 10), ("A", "a", 20), ("A", "b", 30), ("B", "a", 40), ("B", "b", 50), ("B", "b", 60)]


def test_a_click_adds_a_dot_and_moves_no_other():
    for x, category in ((1.9, "a"), (2.4, "a"), (5.6, "b"), (6, "b")):
        assert dots(edited(CHART, "add", series=0, at=at(x, 70))) == sorted([*DOTS, ("A", category, 70)])


def test_a_new_dot_takes_an_empty_cell_before_a_new_row():
    assert edited(CHART, "add", series=1, at=at(2, 70)).categories == CHART.categories == ("a", "a", "b", "b")


def test_a_click_on_a_dot_or_over_a_mean_still_moves_it():
    assert dots(edited(CHART, "add", series=0, at=at(1.9, 10.5))) == [("A", "a", 10.5), *DOTS[1:]]
    assert edited(made("dots"), "add", series=0, at=at(2, 35)).table.column("A") == [35, 50]


def test_merging_series_keeps_every_dot():
    assert dots(edited(CHART, "merge_series", series=1, into=0)) == sorted(("A", *dot[1:]) for dot in DOTS)


def test_a_dot_changes_its_series_or_category_alone():
    assert dots(edited(CHART, "reassign", spots=[(0, 0)], series=1)) == sorted([("B", "a", 10), *DOTS[1:]])
    assert dots(edited(CHART, "recategorise", spot=(0, 0), category=2)) == sorted([("A", "b", 10), *DOTS[1:]])


def test_a_category_is_renamed_in_all_its_rows():
    assert edited(CHART, "rename_categories", first=1, names=["c"]).categories == ("c", "c", "b", "b")


def test_two_labels_that_were_read_alike_are_renamed_apart():
    alike = strip(A=[(2, 10), (6, 30)]).but(categories=("2", "2"))
    assert edited(alike, "rename_categories", first=0, names=["N"]).categories == ("N", "2")
