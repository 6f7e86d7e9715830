import pytest
from pytest import approx

from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart, ErrorBar, Mark, Series, Stated
from exchart.core.errors import InputError
from exchart.core.issues import noted
from exchart.core.long_layout import long_table
from exchart.core.record import Move


def with_marks(chart, *marks, **fields):
    return chart.but(series=(Series(marks=marks),), **fields)


def test_a_grid_has_a_zero_for_a_zero_bar_and_nothing_for_an_absent_one(bars):
    assert bars.table.to_csv() == "category,North,South\na,30.00,-3.00\nb,0,\nc,45.68,80.00\n"


def test_a_tilted_picture_has_the_same_table(bars):
    assert bars.moved(Move.of(turn=0.05, target=(30, 9))).table == bars.table


def test_recalibrating_moves_measured_values_and_not_stated_ones(bars):
    stated = Mark(at=(0, 250), category=1, stated=Stated(value=50.25, source="printed"))
    chart = with_marks(bars, Mark(at=(0, 250), category=0), stated, y=bars.y.but(end_value=200))
    assert chart.table.column("value") == [100, 50.25, None]


def test_a_stacked_segment_is_its_own_size_with_two_uncertain_ends(bars):
    chart = with_marks(bars, mark := Mark(at=(0, 250), base=(0, 330), category=0, uncertainty=1))
    assert chart.table.column("value")[0] == 20
    assert chart.uncertainty(chart.series[0], mark) == approx(0.25 * 2**0.5)


def test_a_pie_is_in_percent():
    wedges = Mark(base=(100, 0), at=(200, 100), category=0), Mark(base=(200, 100), at=(100, 0), category=1)
    pie = with_marks(Chart(kind="pie", polar=Polar(centre=(100, 100), radius=100), categories=("a", "b")), *wedges)
    assert pie.table.column("value") == [25, 75]


def test_series_never_share_a_name(bars):
    assert bars.but(series=(Series(), Series())).table.header == ("category", "value", "value 2")


def test_a_scatter_is_sorted_by_x_and_a_line_keeps_its_order(scatter):
    assert scatter.table.rows == (("value", 2, 15000), ("value", 8, 5000))
    assert scatter.but(kind="line").table.column("x") == [8, 2]
    assert scatter.but(x=scatter.x.but(start_value=10, end_value=0)).table.column("y") == [5000, 15000]


def test_a_log_axis_gives_small_values_their_digits(scatter):
    y = Axis(scale="log", start=(50, 450), end=(50, 50), start_value=1e-4, end_value=1e4)
    assert [str(value) for value in scatter.but(y=y).table.column("y")] == ["100.0", "0.01000"]


def test_dates_have_a_time_only_where_the_pixels_show_one(scatter):
    days = scatter.x.but(scale="date")
    assert scatter.but(x=days).table.column("x") == ["1970-01-03", "1970-01-09"]
    assert scatter.but(x=days.but(end_value=2.5)).table.column("x") == ["1970-01-01T12:00", "1970-01-03T00:00"]


def test_a_template_keeps_its_shape_its_labels_and_its_given_cells(bars):
    template = (("", "C", "A", "Z"), ("2020", "____", "1.50", "____"), ("n/a", "", "none", "____"))
    chart = with_marks(bars, Mark(at=(0, 250), cell=(1, 1)), Mark(at=(0, 50), cell=(2, 3)), template=template)
    assert chart.table.to_csv() == ",C,A,Z\n2020,50.00,1.50,\nn/a,,none,100.00\n"
    assert chart.table.column("A") == [1.5, "none"]


@pytest.mark.parametrize(("corner", "y"), [("series", 5000), ("class", 5)])
def test_only_the_papers_layout_keeps_the_unit_of_the_ticks(scatter, corner, y):
    mark = Mark(at=(450, 350), x_cell=(1, 1), cell=(1, 2))
    chart = with_marks(scatter, mark, template=((corner, "x", "y"), ("a", "____", "____")))
    assert chart.table.rows == (("a", 8, y),)


def test_a_failed_chart_has_no_table(bars):
    failed = bars.but(status="failed", issues=noted("axis", "The y axis has no labels"))
    with pytest.raises(InputError, match="no labels"):
        failed.table.to_csv()
    assert failed.long_table.rows == ()


def test_the_long_layout_has_a_row_per_value_of_any_chart(bars, scatter):
    table = long_table([bars, scatter])
    assert table.column("value") == [30, 0, 45.68, -3, 80, 15000, 5000]
    assert table.column("category") == ["a", "b", "c", "a", "c", None, None]
    assert table.column("x")[-3:] == [None, 2, 8]
    first = dict(zip(table.header, table.rows[0], strict=True))
    assert [first[name] for name in ("uncertainty", "unit", "y_title", "source")] == [0.075, "%", "Share", "measured"]


def test_error_bars_are_in_the_long_layout_only(scatter):
    chart = with_marks(scatter, Mark(at=(450, 350), y_error=ErrorBar(high=(450, 330))))
    assert (chart.long_table.column("low"), chart.long_table.column("high")) == ([None], [6000])
    assert chart.table.header == ("series", "x", "y")


@pytest.mark.parametrize(
    ("caption", "figure"),
    [
        *(("Fig. 2. Yield", "2"), ("FIGURE 12b | Yield", "12"), ("Figure S3: Yield", "S3"), ("Abb. 4.1 Ertrag", "4.1")),
        *(("Supplementary Figure 2 Yield", "S2"), ("Fig. IV. Yield in 2020", "IV"), ("", "")),
    ],
)
def test_the_long_layout_ends_in_the_name_the_figure_the_title_and_n(bars, caption, figure):
    [series, *_] = bars.series
    typed = series.but(marks=(series.marks[0].but(n=8),))
    chart = bars.but(source=bars.source.but(caption=caption), title="Yield", series=(typed,))
    assert long_table([chart], ["paper-1"]).rows[0][-4:] == ("paper-1", figure or None, "Yield", 8)
